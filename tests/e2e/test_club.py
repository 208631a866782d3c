"""Games across networks, with real servers."""

import re


def code_in(message):
    return message.text.split("\n")[-1]


def seconds_left(board, side):
    minutes, seconds = re.search(rf"Clock:.* {side} (\d+):(\d+)", board.text).groups()
    return 60 * int(minutes) + int(seconds)


def test_a_clocked_rated_game_across_networks_is_watched_through_a_restart(prosody, matrix, chance):
    alice, carol = prosody.person("alice"), prosody.person("carol")
    bob = matrix.person("bob")
    club = prosody.table(carol)
    matrix.await_ready()
    places = {alice: alice.direct(), bob: bob.direct(), carol: club.room}

    def hear_all():
        return {person: person.hear(place) for person, place in places.items()}

    bob.ask(places[bob], "set style text")
    bob.say(places[bob], code_in(alice.ask(places[alice], "challenge 30+60")))
    assert "#1 alice (X) v bob (O), 30+60" in bob.hear(places[bob])
    board = alice.hear(places[alice])
    assert "no game #1 to see here" in club.ask(carol, "!watch #1")
    alice.ask(places[alice], "open")
    assert "would let anyone watch" in bob.hear(places[bob])
    bob.ask(places[bob], "open")
    assert "is open" in alice.hear(places[alice])
    assert "alice (❌) to move" in club.ask(carol, "!watch #1")

    mover, other, played = alice, bob, []
    while not board.is_over:
        played.append(chance.choice(board.legal))
        if len(played) == 10:
            prosody.daemon.await_empty_outbox()
            prosody.daemon.kill()
        mover.say(places[mover], str(played[-1]))
        if len(played) == 10:
            prosody.start()
        boards = hear_all()
        assert all(f"played {played[-1]}" in heard for heard in boards.values())
        board = boards[alice]
        if len(played) == 11:
            # Five increments for X, less what the moves took.
            assert 30 * 60 < seconds_left(board, "X") <= 35 * 60
            assert matrix.notifies(boards[bob], bob)
            assert "```" in boards[bob]
            assert "```" not in boards[alice]
            assert "passed on" in club.ask(carol, "!say go <b>bob</b>")
            assert "carol (watching) says: “go <b>bob</b>”" in bob.hear(places[bob])
            alice.hear(places[alice])
        mover, other = other, mover

    assert prosody.daemon.moves() == played
    # Whoever made the last move has won. The moves come from a fixed seed, and end in no draw.
    winner, ratings, bobs_tally = {
        alice: ("alice (X)", "X 1662? (+162), O 1338? (-162)", "0 won, 1 lost"),
        bob: ("bob (O)", "X 1338? (-162), O 1662? (+162)", "1 won, 0 lost"),
    }[other]
    assert f"{winner} wins with three boards in a row" in board
    assert f"Ratings: {ratings}" in board
    assert f"Against alice: {bobs_tally}" in bob.ask(places[bob], "stats")


def test_linked_accounts_share_their_games(prosody, matrix):
    here, there = prosody.person("alice"), matrix.person("alice")
    prosody.start()
    matrix.await_ready()
    here.ask(here.direct(), "play")
    assert "now one player" in there.ask(there.direct(), code_in(here.ask(here.direct(), "link")))
    assert there.user in here.hear(here.direct())
    board = there.ask(there.direct(), "40")
    assert "#1 X played 40" in board
    assert matrix.notifies(board, there)


def test_nothing_in_the_database_names_someone_who_was_forgotten(prosody, matrix):
    for network, options in [(prosody, {"whois": "anyone"}), (matrix, {})]:
        alice, leaver = network.person("alice"), network.person("leaver")
        table = network.table(alice, leaver, **options)
        matrix.await_ready()
        table.ask(leaver, "!name Zebedee")
        table.begin(alice, leaver)
        for first, second in [(40, 36), (0, 4), (37, 9), (1, 13), (38, 18)]:
            table.ask(alice, f"!{first}")
            table.ask(leaver, f"!{second}")
        table.ask(alice, "!resign")
        for text in ("play", "forget"):
            leaver.ask(leaver.direct(), text)
        leaver.say(leaver.direct(), "forget yes")
        leaver.hear_until(leaver.direct(), "I have forgotten you")
        assert "lost to a former player (-162)" in table.ask(alice, "!history")
    prosody.daemon.await_empty_outbox()
    prosody.daemon.finish()
    assert not re.search(b"leaver|(?i:zebedee)", prosody.daemon.database.read_bytes())

"""Tournaments, seeks and games by vote, on real servers and on the page."""

import re
import threading
import time

import pytest

from browser import DESKTOP
from test_quiet_rooms import accept_invitation
from test_web_page import SHORT_GAME
from web_site import game_link, sign_in_link

PAIRING = re.compile(r"#(\d+) (\w+) \(X\) v (\w+) \(O\)")
every_network = pytest.mark.parametrize("network", ["prosody", "matrix", "irc"], indirect=True)


def tournament_link(text):
    return re.search(r"https?://\S+/tournaments/\d+#\w+", text)[0]


@every_network
def test_an_evening_for_three(network, alice, bob, carol):
    people = {person.name: person for person in (alice, bob, carol)}
    table = network.table(alice, bob, carol, **network.showing_addresses)
    bob.say(table.room, "!join")
    assert table.unread() == []

    opening = table.ask(alice, "!tournament 3+2")
    assert "Signed up: bob" in table.ask(bob, "!join")
    if hasattr(carol, "react"):
        carol.react(table.room, opening, "👍")
    else:
        carol.say(table.room, "!join")
    assert "3 players" in table.hear()

    news = table.ask(alice, "!tournament start")
    for game in (1, 2, 3):
        number, x, o = PAIRING.search(news.text).groups()
        assert int(number) == game
        people[x].say(table.room, "!40")
        network.daemon.await_moves([40], game)
        if game == 1:
            people[x].say(table.room, "!draw")
            assert "request for a draw" in table.hear()
        news = table.ask(people[o], "!draw" if game == 1 else "!resign")
        assert f"#{game} {x} {'and' if game == 1 else 'beat'} {o}" in news
    assert re.search(r"1\. carol 1½ of 2.*2\. alice 1 of 2.*carol wins the", news.text, re.DOTALL)
    assert table.unread() == []
    assert "Tournaments won: 1" in table.ask(carol, "!stats")

    # Synapse would refuse a fraction.
    if isinstance(news.raw, dict):
        assert news.raw["content"]["org.utttd.standings"] == {
            "tournament": 1,
            "status": "over",
            "players": [
                {"name": "carol", "points": "1.5", "tiebreak": "1.25", "played": 2},
                {"name": "alice", "points": 1, "tiebreak": "0.5", "played": 2},
                {"name": "bob", "points": "0.5", "tiebreak": "0.75", "played": 2},
            ],
        }


@every_network
def test_a_room_plays_together(network, alice, bob, carol):
    table = network.table(alice, bob, carol)
    assert "everyone (X)" in table.ask(alice, "!play together random 3s")
    for person, cell in [(alice, 0), (bob, 40), (carol, 40)]:
        person.say(table.room, f"!{cell}")
    board = table.hear()
    assert "X played 40" in board
    assert "Votes: 2 for 40, 1 for 0" in board


def test_a_seek_pairs_people_across_networks(prosody, matrix):
    alice, bob = prosody.person("alice"), matrix.person("bob")
    prosody.start()
    matrix.await_ready()
    assert "next person" in alice.ask(alice.direct(), "seek 10+5")
    prosody.kill()
    prosody.start()
    matrix.await_ready()
    assert "alice (10+5): seek 10+5" in bob.ask(bob.direct(), "seek")

    board = bob.ask(bob.direct(), "seek rapid")
    first, second = (alice, bob) if "alice (X)" in board else (bob, alice)
    assert "10+5" in alice.hear_until(alice.direct(), "#1")[-1]
    assert "X played 40" in first.ask(first.direct(), "40")
    assert f"{second.name}: your move" in second.hear(second.direct())


def play_from_direct_chat(network, person, is_over, plies):
    """Answers each board that calls them, and resigns once a game has so many moves."""
    # To make a chat costs as much of the bot's allowance as a board does.
    while not person.invitations() and not is_over.wait(1):
        continue
    chat, answered = accept_invitation(network, person), set()
    while not is_over.is_set():
        time.sleep(0.2)
        for board in person.take_unread(chat):
            state = board.state
            if not state or not state["turn"] or state[state["turn"].lower()] != person.name:
                continue
            made = len(state["moves"])
            if (state["game"], made) not in answered:
                answered.add((state["game"], made))
                resigns = made >= plies + state["game"] % 2
                person.say(chat, "resign" if resigns else str(SHORT_GAME[made]))


@pytest.mark.slow
def test_six_play_on_a_stock_synapse_through_a_kill(matrix):
    """A board waits far longer for the rate limit than a player has on their clock."""
    people = [matrix.person(name) for name in ("ann", "bob", "cat", "dan", "eve", "fay")]
    table, is_over = matrix.table(*people), threading.Event()
    matrix.limit_the_bot()
    people[0].say(table.room, "!tournament 0.2+1")
    heard = [people[0].hear(table.room)]
    for person in people[1:]:
        person.say(table.room, "!join")
        heard.append(people[0].hear(table.room))
    people[0].say(table.room, "!tournament start")
    for person in people:
        threading.Thread(
            target=play_from_direct_chat, args=(matrix, person, is_over, 4), daemon=True
        ).start()

    try:
        while "🏆" not in heard[-1]:
            heard.append(people[0].hear(table.room, patience=300))
            if "Round 3 of 5" in heard[-1]:
                time.sleep(25)
                matrix.kill()
                matrix.start()
    finally:
        is_over.set()
    endings = matrix.daemon.query("SELECT ending, length(moves) >= 4 FROM game")
    assert endings == 15 * [(2, 1)], "each game is to end by resignation"
    assert len(heard) <= 2 * 15
    standings = heard[-1].raw["content"]["org.utttd.standings"]
    assert [player["played"] for player in standings["players"]] == 6 * [5]
    print(f"The room got {len(heard)} messages for 15 games.")


def test_only_its_people_and_its_key_show_a_tournament(site, bot):
    key = tournament_link(bot.ask("ann@secret.example", "!tournament", "club")).partition("#")[2]
    for who in ("bob", "cat"):
        bot.ask(who, "!join", "club")
    bot.ask("ann@secret.example", "!tournament start", "club")
    missing = site.visitor().get("/api/tournaments/2")

    for stranger in (site.visitor(), site.visitor("wrong"), site.guest("gus")):
        answer = stranger.get("/api/tournaments/1")
        assert (answer.status, answer.body) == (404, missing.body)
        assert stranger.lobby()["tournaments"] == []
    answer = site.visitor(key).get("/api/tournaments/1")
    assert [entrant["name"] for entrant in answer.json["entrants"]] == ["ann", "bob", "cat"]
    assert b"secret" not in answer.body
    assert site.visitor(key).sees(1)
    for command in ("!join 1", "!seek", "!standings 1"):
        assert "uest" in site.guest("gus").refusal(command)


def test_a_listed_tournament_gives_away_no_key(site, bot):
    bot.ask("ann", "!set listed on", "club")
    bot.ask("ann", "!tournament", "club")
    assert site.visitor().lobby()["tournaments"][0]["status"] == "open"
    assert site.visitor().get("/api/tournaments/1").json["key"] is None


def member_page(browse, bot, name, *size):
    return browse(*size).sign_in(sign_in_link(bot.ask(name, "web")))


def test_a_tournament_on_the_page(site, bot, browse):
    link = tournament_link(bot.ask("ann", "!tournament", "club"))
    watcher = browse(DESKTOP).open(link)
    page = member_page(browse, bot, "bob")
    page.tap('a[href$="/tournaments/1"]')
    page.do("join")
    watcher.await_text("bob", ".entrants")
    page.check()
    for who in ("cat", "dan"):
        bot.ask(who, "!join", "club")

    # The page takes its player from game to game.
    bot.ask("ann", "!tournament start", "club")
    page.move(40)
    watcher.wait_for(lambda: watcher.numbers("[data-mark]", ".entry") == [40], "a live board")
    bot.ask("cat", "!resign", "club")
    page.await_text("You won!")
    bot.ask("dan", "!resign", "club")
    page.await_text("ann to move")
    assert page.driver.current_url.partition("#")[0].endswith("/games/4")

    page.do("tournament")
    page.await_text("Round 2 of 3")
    page.check()
    for who in ("ann", "cat", "bob", "cat"):
        bot.ask(who, "!resign", "club")
    watcher.await_text("Won by")
    rows = "return [...document.querySelectorAll('tbody tr')].map(r => r.querySelector('.points').innerText)"
    assert watcher.run(rows) == ["2", "2", "2", "0"]
    watcher.check()
    watcher.tap("a.has-won")
    watcher.await_text("resigned")


def test_seeks_and_votes_on_the_page(site, bot, browse):
    bot.ask("ann", "seek 2d")
    page = member_page(browse, bot, "bob")
    page.choose(opponent="seek", time="5+3")
    page.tap(".new-game .primary")
    page.await_text("You are waiting")
    page.check()
    bot.ask("cat", "seek blitz")
    page.await_text("cat", ".seat.far")

    page.open(site.url).do("take")
    page.await_text("ann", ".seat.far")

    assert "2d" in bot.ask("ann", "games")
    page.open(game_link(bot.ask("ann", "!play together random 2s", "club")))
    page.await_text("The room is voting")
    page.move(40)
    page.await_marks(2)
    page.check()

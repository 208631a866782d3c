"""Replies, thumbs and everyday words, as each network carries them."""

import pytest

UP, DOWN = "\U0001f44d", "\U0001f44e"


@pytest.mark.parametrize("network", ["prosody", "omemo", "matrix", "megolm"], indirect=True)
def test_a_game_is_played_by_replies_and_thumbs(network):
    alice, bob = map(network.person, ["alice", "bob"])
    table = network.table(alice, bob)

    bob.react(table.room, table.ask(alice, "!challenge bob blitz"), DOWN)
    assert "was declined" in table.hear()
    challenge = table.ask(alice, "**!challenge bob 5 min**")
    board = table.ask(bob, "yes", reply_to=challenge)
    assert "5+0" in board
    board = table.ask(alice, "40", reply_to=board)
    assert "X played 40" in board

    bob.say(table.room, "resign", reply_to=board)
    bob.say(table.room, "36 looks good", reply_to=board)
    assert "to play 36 here" in table.ask(bob, "36")
    board = table.ask(bob, "`!move 36`")
    assert "O played 36" in board

    offer = table.ask(alice, "!draw")
    bob.react(table.room, board, UP)
    assert table.unread() == []
    bob.react(table.room, offer, UP)
    assert "agreed to a draw" in table.hear()


def test_a_direct_chat_takes_everyday_words(network):
    alice, bob = map(network.person, ["alice", "bob"])
    table = network.table(alice, bob, **network.showing_addresses)
    chat = bob.direct()

    assert "Usage" in bob.ask(chat, "help play")
    table.ask(alice, "!challenge bob")
    assert "a challenge from alice" in bob.ask(chat, "let's play")
    assert "alice" in bob.ask(chat, "Yes!")
    assert "your move" in table.hear().text.lower()


def test_a_pill_names_a_person_who_is_called_like_an_option(matrix):
    alice, hard, o = matrix.person("alice"), matrix.person("Hard", "h"), matrix.person("O", "o")
    table = matrix.table(alice, hard, o)

    for person, text in [(hard, "!challenge Hard"), (o, "!challenge O 5+3")]:
        challenge = table.ask(alice, text, **{"m.mentions": {"user_ids": [person.user]}})
        assert "alice challenges you" in challenge
        assert "you play O" in challenge
        assert challenge.raw["content"]["m.mentions"] == {"user_ids": [person.user]}
    assert "v ultra (O), hard" in table.ask(alice, "!challenge Hard").text.replace("\u2060", "")


def test_code_that_only_the_html_shows_resigns_no_game(matrix):
    alice = matrix.person("alice")
    table = matrix.table(alice)
    table.ask(alice, "!play")

    code = {"format": "org.matrix.custom.html", "formatted_body": "<code>!resign</code>"}
    alice.say(table.room, "!resign", **code)
    assert table.unread() == []
    assert "resigned" in table.ask(alice, "!resign")

"""Playing in a real client, Converse, in a browser as narrow as a phone."""

import base64

import pytest

from converse import PRIVATE_GROUP, SERVER, ConverseNetwork
from people import WELCOME

BOARD_HEIGHT_MAX = 420
# X takes the top row of boards. Its first move is free, and so is 21: 72 points to a won board.
GAME = [3, 27, 4, 36, 5, 46, 15, 55, 16, 64, 17, 72, 21, 29, 22, 38, 23]


@pytest.fixture
def network(make_xmpp):
    network = make_xmpp(kind=ConverseNetwork, **SERVER)
    network.start()
    return network


@pytest.fixture
def alice(network):
    return network.person_in_converse("alice")


def test_a_whole_game_whose_boards_fit_the_screen(network, alice):
    bob, room = network.person("bob"), network.new_room()
    bob.create(room)
    alice.open_room(room)
    bob.invite(room)
    assert WELCOME in alice.hear()
    assert "challenges you" in alice.ask("!challenge bob")
    bob.say(room, "!accept")
    boards = [alice.hear()]
    for ply, cell in enumerate(GAME):
        if ply % 2 == 0:
            alice.say(f"!{cell}")
        else:
            bob.say(room, f"!{cell}")
        boards.append(alice.hear())
        assert f"played {cell}" in boards[-1]
    assert boards[-1].is_over
    assert network.daemon.moves() == GAME
    heights = [round(board.height) for board in boards]
    print("The boards' heights:", heights)
    # Nine rows of emoji cannot be lower than this, if they were drawn at all.
    assert min(heights) > 9 * 14
    assert max(heights) <= BOARD_HEIGHT_MAX, boards[heights.index(max(heights))].text


def test_the_boards_of_a_direct_chat_fit_the_screen(network, alice):
    alice.open_chat(network.bot)
    boards = [alice.ask("play")]
    while len(boards) < 8:
        boards.append(alice.ask(str(boards[-1].legal[-1])))
    heights = [round(board.height) for board in boards]
    print("The boards' heights:", heights)
    assert min(heights) > 9 * 14
    assert max(heights) <= BOARD_HEIGHT_MAX, boards[heights.index(max(heights))].text


def test_a_challenge_is_not_drawn_with_a_smiley(network, alice):
    bob, room = network.person("bob"), network.new_room()
    bob.create(room)
    alice.open_room(room)
    bob.invite(room)
    assert WELCOME in alice.hear()
    for side, other in ("XO", "OX"):
        challenge = alice.ask(f"!challenge bob {other}")
        assert f"you play {side}" in challenge
        assert challenge.raw["shown"].strip() == challenge.text
        assert "cancelled" in alice.ask("!cancel")


def test_a_new_contact_is_greeted_by_a_bot_with_a_face(network, alice):
    alice.add_contact(network.bot)
    alice.open_unread(network.bot)
    assert WELCOME in alice.hear()
    avatar = alice.browser.wait_for(lambda: alice.contact(network.bot)["avatar"], "an avatar")
    assert base64.b64decode(avatar).startswith(b"\x89PNG")
    assert alice.contact(network.bot)["name"] == "ultra"


def test_an_invitation_to_a_private_group_and_encrypted_play_there(network, alice):
    """Bob's client has the newer OMEMO too, so Alice's encrypts its typing notices."""
    room = network.new_room()
    bob = network.person_in_converse("bob")
    alice.open_room(room, **PRIVATE_GROUP)
    alice.invite(network.bot)
    assert WELCOME in alice.hear()
    alice.invite(bob.jid)
    bob.open_room(room)
    alice.encrypt()

    first, second = alice.ask("!play"), alice.ask("!play")
    assert (first.encrypted, "#1" in first, "#2" in second) == (True, True, True)
    board = alice.ask("!move 36", reply_to=first)
    assert "#1 X played 36" in board
    alice.react(board, "arrow_lower_right")
    assert "#1 X played" in alice.hear()
    assert network.daemon.moves(1)[2] % 9 == 8
    assert network.daemon.moves(2) == []

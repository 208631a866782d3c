"""The lesson, a review and a retry, in chats and on the page."""

import pytest

from converse import SERVER, ConverseNetwork
from people import emoji_squares
from pictures import hear_picture
from test_converse import BOARD_HEIGHT_MAX
from web_site import game_link, sign_in_link

LESSON = [26, 69, 49, 42, 76, 72]
# X could force a win with 50 at move 31, but plays 46 and loses.
THROWN_AWAY = [5, 49, 38, 24, 54, 0, 1, 14, 45, 6, 55, 11, 18, 4, 40, 37, 9, 7, 63, 2, 19, 13, 36]
THROWN_AWAY += [12, 27, 79, 64, 33, 56, 23, 46, 26, 72, 50, 47, 20]


def throw_a_game_away(table, alice, bob):
    table.ask(alice, "!challenge bob casual")
    link = table.ask(bob, "!accept")
    for ply, cell in enumerate(THROWN_AWAY):
        board = table.ask((alice, bob)[ply % 2], f"!{cell}")
    assert "!review or !rematch" in board
    assert "Too many boards?" in table.hear()
    return link


def test_the_lesson_fits_a_phone_in_converse(make_xmpp):
    network = make_xmpp(kind=ConverseNetwork, **SERVER)
    network.start()
    alice = network.person_in_converse("alice")
    alice.open_chat(network.bot)
    boards = [alice.ask("learn")]
    assert "Try again" in alice.ask("19")
    boards += [alice.ask(str(cell)) for cell in LESSON]
    assert "You win!" in boards[-1]
    heights = [round(board.height) for board in boards]
    print("The boards' heights:", heights)
    assert 9 * 14 < min(heights) <= max(heights) <= BOARD_HEIGHT_MAX


def test_the_lesson_is_played_on_irc(ngircd):
    ngircd.start()
    alice = ngircd.person("alice")
    chat = alice.direct()
    assert "Lesson 1 of 6" in alice.ask(chat, "learn")
    assert "Lesson 2 of 6" in alice.ask(chat, str(LESSON[0]))


@pytest.mark.parametrize("network", ["prosody", "matrix"], indirect=True)
def test_a_review_shows_the_worst_move_and_it_can_be_retried(network, alice, bob):
    table = network.table(alice, bob)
    throw_a_game_away(table, alice, bob)
    review = table.ask(alice, "!review")
    assert "most:\nMove 31: X played 46 and fell from 100% to 0%. It gave O a free move." in review
    board = table.hear()
    squares = emoji_squares(board.text)
    assert (squares.index("🚫"), squares.index("🌟")) == (46, 50)
    assert board.state is None or board.state["type"] == "boardReplay"

    assert 50 in table.ask(alice, "!retry").legal
    answers = [table.ask(alice, "!50").text, table.hear().text]
    assert any("50 is better than 46" in text for text in answers)
    assert network.daemon.moves(2)[:31] == [*THROWN_AWAY[:30], 50]


def test_a_reviews_board_as_a_picture(matrix):
    alice = matrix.person("alice")
    table = matrix.table(alice, bob := matrix.person("bob"))
    throw_a_game_away(table, alice, bob)
    chat = alice.direct()
    alice.ask(chat, "set image")
    alice.say(chat, "review #1")
    hear_picture(matrix, alice, chat)
    marked = hear_picture(matrix, alice, chat)
    assert "Played: 46" in marked.description
    assert "The struck-out 46 was played" in marked.caption
    alice.say(chat, "replay #1 30")
    assert hear_picture(matrix, alice, chat).png != marked.png


def test_a_guest_takes_the_lesson_a_hint_and_a_puzzle_on_the_page(site, browse):
    site.start()
    page = browse().open(site.url)
    page.be_guest("Gus")
    page.do("learn")
    page.await_text("Lesson 1 of 6")
    page.tap('.table [data-cell="19"].legal')
    page.await_text("Try again", "body")
    page.check()
    for step, cell in enumerate(LESSON):
        page.await_text(f"Lesson {step + 1} of 6")
        page.await_turn()
        page.move(cell)
    page.await_text("You won!")
    page.check()

    page.do("next")
    page.await_text("Easy", "#aside")
    page.do("hint")
    (hinted,) = page.wait_for(lambda: page.numbers(".better"), "a hint")
    page.await_text(f"try {hinted}", "body")
    page.check()

    page.open(site.url).do("puzzle")
    page.await_text("Puzzle", "#aside")
    page.do("hint")
    (winning,) = page.wait_for(lambda: page.numbers(".better"), "a hint")
    page.move(winning)


def test_the_page_marks_a_mistake_and_retries_it(site, prosody, browse):
    alice, bob = prosody.person("alice"), prosody.person("bob")
    table = prosody.table(alice, bob, whois="anyone")
    link = game_link(throw_a_game_away(table, alice, bob).text)
    page = browse().sign_in(sign_in_link(alice.ask(alice.direct(), "web").text)).open(link)
    page.await_text("Move 31: your chances fell from 100% to 0%.")
    assert "It gave O a free move." in page.text(".mistake")
    page.press(".mistake")
    assert (page.numbers(".mistaken"), page.numbers(".better")) == ([46], [50])
    assert page.run("return document.querySelectorAll('.graph .slip').length") == 4
    page.check()

    page.press('[data-do="retry"]')
    page.await_text("Can you find a better move")
    page.await_turn()
    page.move(50)
    page.await_text("50 is better than 46", "body")
    page.check()

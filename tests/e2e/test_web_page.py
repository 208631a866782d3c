"""Whole games on the web board's page, in Chromium."""

import time

import pytest
from selenium.webdriver import ActionChains, Keys

from browser import DESKTOP, PHONE
from faults import frozen
from test_web_access import begin
from web_proxies import Proxy
from web_site import game_link, sign_in_link

# X takes three boards in a row.
SHORT_GAME = [15, 55, 16, 65, 24, 56, 26, 72, 6, 54, 8, 73, 17, 74, 25, 63, 7]


def signed_in(page, person):
    return page.sign_in(sign_in_link(person.ask(person.direct(), "web").text))


def play_the_bot(page, chance, moves=81):
    for _ in range(moves):
        if not (legal := page.await_turn()):
            return
        page.move(chance.choice(legal))


def test_a_phone_plays_a_room_on_prosody_and_goes_back_and_forth(site, prosody, browse, chance):
    alice, bob = prosody.person("alice"), prosody.person("bob")
    table = prosody.table(alice, bob, whois="anyone")
    table.ask(alice, "!challenge bob 10+5")
    board = table.ask(bob, "!accept")
    watcher = browse(DESKTOP).open(game_link(board.text))
    page = signed_in(browse(), alice)
    page.check()

    played = 0
    while not board.is_over:
        cell = chance.choice(board.legal or page.await_turn())
        if played % 2 == 1:
            board = table.ask(bob, f"!{cell}")
        elif played % 10 == 4:
            board = table.ask(alice, f"!{cell}")
        else:
            assert page.await_turn() == board.legal
            assert "Your move" in page.driver.title
            page.move(cell)
            board = table.hear()
        assert f"played {cell}" in board
        played += 1
        if played == 20:
            watcher.await_marks(20)
            assert watcher.numbers(".last") == [cell]
            assert watcher.boards("lit") == sorted({number // 9 for number in board.legal})
            assert watcher.numbers(".legal") == []
            shown = watcher.text(".on-turn .clock")
            watcher.wait_for(lambda shown=shown: watcher.text(".on-turn .clock") != shown, "a tick")
            watcher.check()

    for each in (page, watcher):
        each.find(".graph")
        assert each.numbers("[data-mark]") == sorted(prosody.daemon.moves())
    assert ("wins" in board) == bool(page.run("return document.querySelector('.table .line path')"))
    assert "Your move" not in page.driver.title
    page.check()
    watcher.tap(".mistake")
    assert len(watcher.numbers(".better")) == 1
    watcher.tap('[data-step="Home"]')
    ActionChains(watcher.driver).send_keys(Keys.RIGHT, Keys.RIGHT).perform()
    assert watcher.numbers("[data-mark]") == sorted(prosody.daemon.moves()[:2])


def test_a_desktop_plays_a_room_on_synapse_under_its_stock_limit(site, matrix, browse):
    """The chat player reads the page, since the room's boards fall behind."""
    alice, bob = matrix.person("alice"), matrix.person("bob")
    table = matrix.table(alice, bob)
    table.begin(alice, bob)
    page = signed_in(browse(DESKTOP), alice)
    matrix.limit_the_bot()
    matrix.spend_the_bots_burst(table.room)
    for ply, cell in enumerate(SHORT_GAME):
        if ply % 2 == 0:
            page.move(cell)
        else:
            bob.say(table.room, f"!{cell}")
    page.await_text("You won! Three boards in a row.")
    assert (
        page.run("return document.querySelector('.table .line path').getAttribute('d')")
        == "M1 1L5 1"
    )
    assert len(bob.hear_until(table.room, "alice (X) wins")) < len(SHORT_GAME)
    assert matrix.daemon.moves() == SHORT_GAME


@pytest.mark.parametrize(
    ("kind", "size"), [("nginx", PHONE), pytest.param("caddy", DESKTOP, marks=pytest.mark.slow)]
)
def test_a_guest_plays_the_bot_behind_a_proxy_and_through_a_kill(
    site, browse, chance, tmp_path, kind, size
):
    proxy = Proxy(kind, tmp_path / kind, site)
    proxy.start()
    site.start()
    page = browse(size).open(site.url)
    page.find("#guest")
    page.check()
    page.be_guest("<i>Gus</i>")
    page.choose(level="easy", side="o")
    page.check()
    page.tap(".new-game .primary")
    page.await_text("guest <i>Gus</i>", ".near")
    assert page.text("#aside") == "#1 · Easy"
    watcher = browse().open(page.driver.current_url)
    play_the_bot(page, chance, 4)
    cell = page.await_turn()[0]
    watcher.await_marks(9)

    with frozen(site.daemon):
        page.cell(cell).click()
        assert (page.numbers(".pending"), len(page.numbers("[data-mark]"))) == ([cell], 9)
        site.daemon.child.kill()
    site.daemon.kill()
    for each in (page, watcher):
        each.await_text("No connection")
    page.await_text("did not answer", "#toast")
    assert page.numbers(".legal") == []
    page.check()

    site.start()
    play_the_bot(page, chance)
    watcher.wait_for(lambda: watcher.is_over, "the result")
    assert watcher.numbers("[data-mark]") == sorted(site.daemon.moves())
    page.do("rematch")
    page.await_text("#2", "#aside")
    proxy.stop()
    if kind == "nginx":
        log = (proxy.folder / "access.log").read_text()
        assert "/api/games/1/events HTTP/2" in log
        assert watcher.driver.current_url.partition("#")[2] not in log


def test_a_challenge_link_offers_talk_and_a_rematch(site, bot, browse):
    ann = browse().open(sign_in_link(bot.ask("ann", "web")))
    ann.find('[data-do="sign-in"]')
    ann.check()
    ann.driver.refresh()
    ann.do("sign-in")
    ann.choose(opponent="challenge", time="10+5")
    ann.tap(".new-game .primary")
    link = ann.find(".actions input").get_attribute("value")
    ann.check()
    gus = browse(DESKTOP).open(link)
    gus.await_text("ann challenges you")
    gus.find("#guest")
    gus.check()
    gus.be_guest("Gus")
    ann.move(40)
    gus.move(36)

    gus.do("undo")
    ann.await_text("guest Gus asks to take a move back.")
    ann.check()
    ann.do("accept")
    gus.await_marks(1)
    gus.move(37)
    ann.do("draw")
    ann.do("yes")
    gus.do("decline")
    ann.await_text("The offer is off", "#toast")
    gus.find(".talk input").send_keys("<img src=x> #1 *gg*\n")
    ann.await_text("guest Gus: <img src=x> #1 *gg*", "#toast")
    assert "guest Gus <img src=x> #1 *gg*" in ann.text(".lines")

    gus.do("resign")
    gus.do("no")
    assert not gus.is_over
    gus.do("resign")
    gus.do("yes")
    ann.await_text("You won! guest Gus resigned.")
    gus.do("rematch")
    ann.do("accept")
    for page in (ann, gus):
        page.await_text("#2", "#aside")
    gus.move(40)

    ann.open(site.url).await_text("Your move, in the centre board", ".own")
    assert "You won!" in ann.text(".others")
    ann.check()
    ann.do("sign-out")
    ann.find("#guest")
    ann.open(f"{site.url}/games/2").await_text("There is no game to show")
    ann.check()


def test_the_keyboard_and_a_screen_reader_can_play(site, bot, browse):
    begin(bot)
    page = browse(DESKTOP).sign_in(sign_in_link(bot.ask("ann", "web")))
    page.await_turn()

    def press(*keys):
        ActionChains(page.driver).send_keys(*keys).perform()
        return page.driver.switch_to.active_element.accessible_name

    assert press(Keys.TAB, Keys.TAB).startswith("centre, 40: free")
    assert (
        press(Keys.UP, Keys.UP, Keys.LEFT)
        == "bottom-left, 15: free. It sends your opponent to the bottom-left board."
    )
    assert page.boards("target") == [6]
    press(Keys.ENTER)
    page.await_marks(1)
    bot.ask("bob", "!56", "club")
    spoken = (
        "Move 2: O played top-right in the bottom-left board. Your move, in the top-right board"
    )
    page.await_text(spoken, ".now [role=status]")
    assert press().startswith("centre, 22: free")
    press(Keys.SPACE)
    page.await_marks(3)

    bot.ask("bob", "!36", "club")
    page.await_marks(4)
    page.tap(".switch input")
    page.cell(5).click()
    assert (page.numbers(".chosen"), page.boards("target")) == ([5], [5])
    assert site.daemon.moves() == [15, 56, 22, 36]
    page.move(5)


def test_only_a_visible_page_starts_the_clock(site, prosody, browse):
    alice, bob = prosody.person("alice"), prosody.person("bob")
    table = prosody.table(alice, bob, whois="anyone")
    ben = site.member(bob.ask(bob.direct(), "web").text)
    table.ask(alice, "!challenge bob 5+0")
    table.ask(bob, "!accept")
    table.ask(alice, "!40")
    page = signed_in(browse(DESKTOP), alice)
    page.await_marks(1)
    page.driver.minimize_window()
    page.wait_for(lambda: page.run("return document.hidden"), "the page to be hidden")
    with frozen(prosody.server):
        ben.do("!move #1 36")
        page.wait_for(lambda: "Your move" in page.driver.title, "the title")
        time.sleep(0.5)
        assert not ben.game()["ticking"]
        page.driver.maximize_window()
        page.wait_for(lambda: ben.game()["ticking"], "the clock")

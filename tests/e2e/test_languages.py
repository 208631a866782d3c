"""Each chat's own language, and the browser's on the page."""

import re

import pytest

from converse import SERVER, ConverseNetwork
from daemon import run
from pictures import hear_picture
from test_converse import BOARD_HEIGHT_MAX
from test_teaching import LESSON


@pytest.mark.parametrize("network", ["prosody", "matrix", "ngircd"], indirect=True)
def test_a_room_plays_in_spanish_through_a_restart(network, alice, bob):
    table = network.table(alice, bob)
    assert "!ajustar idioma es" in table.ask(alice, "!ayuda")
    assert "español" in table.ask(alice, "!ajustar idioma es")
    assert "!aceptar" in table.ask(alice, "!retar bob")
    assert "tablero" in table.ask(bob, "!aceptar")
    assert "jugó 36" in table.ask(alice, "!mover centro, arriba izquierda")
    assert "jugó 8" in table.ask(bob, "!MOVER abajo a la derecha")
    if network.daemon.sections.keys() & {"xmpp", "matrix"}:
        network.daemon.await_empty_outbox()
        network.stop()
        network.start()
    assert "jugó 76" in table.ask(alice, "!move c")
    assert network.daemon.moves() == [36, 8, 76]


def test_a_game_across_networks_is_in_each_players_language(prosody, matrix):
    prosody.daemon.sections["bot"]["language"] = "Deutsch"
    alice, bob = prosody.person("alice"), matrix.person("bob")
    prosody.start()
    matrix.await_ready()
    german, russian = alice.direct(), bob.direct()
    bob.say(russian, "set language ru")
    bob.hear_until(russian, "русск")
    alice.say(german, "duell")
    code = alice.hear_until(german, "annehmen")[-1].text.split()[-1]
    board = bob.ask(russian, f"принять {code}")
    assert re.search("[а-я]", board.text)
    assert "Brett" in alice.hear(german)

    bob.ask(russian, "задать стиль картинка")
    assert "40" in alice.ask(german, "zug mitte, mitte")
    picture = hear_picture(matrix, bob, russian)
    assert not re.search("[a-z]", picture.description.replace("bob", ""))
    assert picture.caption.state["type"] == "boardUpdate"
    assert picture.caption.state["moves"] == [40]


def test_boards_fit_a_phone_in_converse_in_every_language(make_xmpp):
    network = make_xmpp(kind=ConverseNetwork, **SERVER)
    network.start()
    alice = network.person_in_converse("alice")
    alice.open_chat(network.bot)
    tallest = {}
    for language in ("de", "es", "fr", "pt", "ru"):
        alice.ask(f"set language {language}")
        boards = [alice.ask(text) for text in ("learn", *map(str, LESSON), "play o 5+3")]
        boards += [alice.ask(str(boards[-1].legal[0])), alice.ask("resign")]
        assert min(board.height for board in boards) > 9 * 14
        tallest[language] = max(round(board.height) for board in boards)
    print("The tallest boards:", tallest)
    assert max(tallest.values()) <= BOARD_HEIGHT_MAX


def latin_words(page):
    """In all that the page shows or tells a screen reader."""
    labels = "return [...document.querySelectorAll('[aria-label]')].map(e => e.ariaLabel).join(' ')"
    return set(re.findall("[A-Za-z]{2,}", f"{page.text('body')} {page.run(labels)}"))


def test_the_page_is_wholly_in_the_browsers_language(site, browse):
    site.start()
    page = browse(language="ru-RU,ru").open(site.url)
    page.find("#guest")
    assert page.run("return document.documentElement.lang") == "ru"
    page.be_guest("Гена")
    page.find(".new-game")
    seen = latin_words(page)
    page.check()
    page.tap(".new-game .primary")
    for _ in range(3):
        page.move(page.await_turn()[0])
    page.await_turn()
    page.do("hint")
    page.wait_for(lambda: page.numbers(".better"), "a hint")
    seen |= latin_words(page)
    page.check()
    page.do("resign")
    page.do("yes")
    page.find(".graph")
    seen |= latin_words(page)
    page.check()
    # The bot's name, a key's, and a guest's mark, which is in the operator's language.
    assert seen == {"utttd", "Enter", "guest"}


@pytest.mark.parametrize(
    "language", ["de", *(pytest.param(code, marks=pytest.mark.slow) for code in ("es", "fr", "pt"))]
)
def test_longer_words_fit_the_page_on_a_phone(site, browse, language):
    site.start()
    page = browse(language=language).open(site.url)
    page.be_guest("Gus")
    page.find(".new-game")
    page.check()
    page.tap(".new-game .primary")
    page.move(page.await_turn()[0])
    page.await_turn()
    page.check()
    spilling = """return [...document.querySelectorAll('.button')].filter(
        button => button.scrollWidth > button.clientWidth).map(button => button.innerText)"""
    assert page.run(spilling) == []


def test_a_program_gets_the_operators_language_unless_it_asks_for_one(site):
    site.daemon.sections["bot"]["language"] = "fr"
    site.start()
    for header, code in [("ja", "fr"), ("pt-BR,en;q=0.5", "pt"), ("en", "en")]:
        answer = site.visitor(Accept_Language=header).get("/")
        assert f'<html lang="{code}">' in answer.body.decode()
        assert answer.headers["Vary"] == "Accept-Language"
    assert site.visitor().get("/api/games/9").json["error"].startswith("Il n'y a rien")


def test_a_language_that_the_bot_lacks_is_a_config_error(daemon):
    daemon.sections["bot"]["language"] = "klingon"
    daemon.write_config()
    result = run("--config", daemon.config, "--check")
    assert result.returncode == 78
    assert "a language: en, de, es, fr, pt, ru" in result.stderr

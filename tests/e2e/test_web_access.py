"""Who may see and do what on the web board. A console stands in for the chats."""

import json
import re
import signal

import pytest

from daemon import run
from live_console import LiveConsole, await_true, edit
from test_forgetting import traces
from web_site import game_link, key_in, sign_in_link

ROUTES = ["/api/games/{}", "/api/games/{}/events", "/api/games/{}/review", "/games/{}.png"]


def begin(bot, x="ann", o="bob", room="club", terms=""):
    """Returns the game's key."""
    bot.ask(x, f"!challenge {o} {terms}", room)
    return key_in(bot.ask(o, "!accept", room))


def member(site, bot, name):
    return site.member(bot.ask(name, "web"))


def plain(answer):
    return (
        answer.status,
        answer.body,
        [item for item in answer.headers.items() if item[0] != "Date"],
    )


def test_without_the_section_nothing_changes():
    lines = "ann: !play\nann: !web\nann: !set\nann: !help more\nweb\n"
    out = run("--console", text=lines).stdout
    assert out.count("web") == 1
    assert out.endswith("My operator has not turned the web board on.\n")
    assert "http" not in out
    assert "listed" not in out


def test_a_hidden_game_answers_just_as_a_missing_one(site, bot):
    key = begin(bot)
    other_key = begin(bot, "cat", "dan")
    strangers = [site.visitor(), site.visitor(other_key), site.visitor(key[:-1]), site.guest("Gus")]
    for stranger in [*strangers, member(site, bot, "cat")]:
        for route in [*ROUTES, "/games/{}"]:
            hidden, missing = (stranger.get(route.format(number)) for number in (1, 99))
            assert plain(hidden) == plain(missing)
            assert hidden.status == (200 if route == "/games/{}" else 404)
        assert stranger.post("/api/games/1/shown", step=0).status == 404
        assert stranger.lobby()["live"] == []
    assert site.visitor(key).game()["x"] == "ann"
    assert site.visitor().get(f"/api/games/1?key={key}").status == 200
    assert site.visitor(key).get("/games/1.png").body.startswith(b"\x89PNG")
    assert member(site, bot, "bob").game()["you"] == "O"


def test_only_a_player_is_given_the_key_by_the_api(site, bot):
    bot.ask("ann", "!set listed on", "club")
    key = begin(bot)
    assert key not in json.dumps([site.visitor().game(), member(site, bot, "cat").lobby()])
    assert member(site, bot, "ann").game()["key"] == key


def test_a_chat_that_only_watches_is_not_given_the_key(site, bot):
    key = begin(bot)
    heard = bot.ask("eve", "watch #1") + bot.ask("eve", "web #1") + bot.ask("eve", "!web #1", "den")
    assert "ann (X) v bob (O)" in heard
    assert "only where it is played" in heard
    assert key not in heard + json.dumps(member(site, bot, "eve").do("!web #1"))
    assert key_in(bot.ask("eve", "!web", "club")) == key_in(bot.ask("bob", "web #1")) == key


def test_only_games_that_begin_while_a_room_is_listed_are_published(site, bot):
    begin(bot)
    bot.ask("cat", "!challenge dan", "club")
    assert "listed off" in bot.ask("ann", "!set", "club")
    bot.ask("ann", "!set listed on", "club")
    assert not site.visitor().sees(2)
    bot.ask("dan", "!accept", "club")
    bot.ask("eve", "!challenge fay", "club")
    bot.ask("ann", "!set listed off", "club")
    bot.ask("fay", "!accept", "club")
    assert [game["game"] for game in site.visitor().lobby()["live"]] == [2]
    assert [site.visitor().sees(number) for number in (1, 2, 3)] == [False, True, False]
    assert f'content="{site.url}/games/2.png"' in site.visitor().get("/games/2").body.decode()
    assert site.visitor().get("/games/2.png").headers["Content-Type"] == "image/png"


@pytest.mark.parametrize("room", ["club", None])
def test_both_players_can_open_a_game_but_not_its_earlier_talk(site, bot, room):
    key = begin(bot, room=room)
    bot.ask("ann", "!say between us", room)
    bot.ask("ann", "!open", room)
    assert not site.visitor().sees()
    assert "anyone can find it on the web" in bot.ask("bob", "!open", room)
    bot.ask("bob", "!say hello all", room)
    for visitor, lines in [(site.visitor(), []), (site.visitor(key), ["between us"])]:
        events = visitor.watch().until("talk", text="hello all")
        assert [event["text"] for event in events[1:-1]] == lines
    bot.ask("bob", "!resign", room)
    bot.ask("bob", "!rematch", room)
    bot.ask("ann", "!accept", room)
    assert not site.visitor().sees(2)


@pytest.mark.parametrize(
    ("network", "options", "is_listed"),
    [
        ("prosody", {}, True),
        ("prosody", {"membersonly": 1}, False),
        ("irc", {}, True),
        ("matrix", {}, False),
    ],
    indirect=["network"],
)
def test_a_configured_room_is_listed_unless_it_is_private(site, network, alice, options, is_listed):
    if options:
        table = network.table(alice)
        alice.administer(table.room, f"jid='{network.bot}' affiliation='member'")
        alice.configure(table.room, **options)
        network.stop()
        network.start()
    else:
        table = network.table(alice)
    assert key_in(table.ask(alice, "!play").text)
    assert site.visitor().sees() == is_listed


def test_a_configured_matrix_room_is_listed(site, matrix):
    alice = matrix.person("alice")
    room = alice.create()
    matrix.configure_room(room)
    matrix.start()
    alice.await_welcome(room)
    alice.ask(room, "!play")
    assert site.visitor().sees()


def test_turning_the_web_on_publishes_no_earlier_game(site, prosody):
    section = site.daemon.sections.pop("web")
    alice = prosody.person("alice")
    table = prosody.table(alice)
    assert "http" not in table.ask(alice, "!play")
    prosody.stop()
    site.daemon.sections["web"] = section
    prosody.start()
    assert not site.visitor().sees()
    assert site.visitor(key_in(table.ask(alice, "!web").text)).sees()
    assert site.visitor().lobby()["live"] == []


@pytest.mark.parametrize("network", ["prosody", "omemo", "matrix", "megolm", "irc"], indirect=True)
def test_a_sign_in_link_that_is_asked_for_in_a_room_comes_privately(site, network, alice, bob):
    table = network.table(alice, bob, **network.showing_addresses)
    chat = alice.direct()
    alice.ask(chat, "!help rules")
    link = game_link(table.begin(alice, bob).text)
    answer = table.ask(alice, "!web")
    assert game_link(answer.text) == link
    assert not re.search(r"/#\w", answer.text)
    page = site.member(alice.hear_until(chat, "/#")[-1].text)
    page.do("!move #1 40")
    assert "X played 40" in table.hear()


def test_a_sign_in_link_works_once_and_briefly_and_is_stored_as_a_hash(site, bot):
    tokens = [sign_in_link(bot.ask("ann", "web")).partition("#")[2] for _ in range(2)]
    visitor = site.visitor()
    assert visitor.post("/api/session", token=tokens[0]).status == 403
    answer = visitor.post("/api/session", token=tokens[1])
    assert re.search(r"; HttpOnly; SameSite=Strict$", answer.headers["Set-Cookie"])
    assert visitor.lobby()["you"] == {"name": "ann", "guest": False}
    assert "used or too old" in site.visitor().post("/api/session", token=tokens[1]).json["error"]

    name, _, secret = visitor.headers["Cookie"].partition("=")
    assert not traces(site.daemon, [secret])
    assert site.visitor().post("/api/session", token=secret).status == 403
    late = sign_in_link(bot.ask("bob", "web")).partition("#")[2]
    assert site.visitor(Cookie=f"{name}={late}").lobby()["you"] is None
    edit(site.daemon.database, "UPDATE session SET used = used - 601000")
    assert site.visitor().post("/api/session", token=late).status == 403
    assert not any(word in bot.log for word in [*tokens, secret, late])


@pytest.mark.parametrize("commands", [["web logout"], ["forget", "forget yes"]])
def test_sessions_and_their_streams_end(site, bot, commands):
    begin(bot)
    browsers = [member(site, bot, "ann"), member(site, bot, "ann")]
    unused = sign_in_link(bot.ask("ann", "web")).partition("#")[2]
    stream, other = browsers[0].watch(), member(site, bot, "bob")
    assert stream.next()["you"] == "X"
    for command in commands:
        bot.ask("ann", command)
    assert stream.next() is None
    for browser in browsers:
        assert not browser.sees()
        assert browser.post("/api/command", text="!play").status == 401
    assert site.visitor().post("/api/session", token=unused).status == 403
    assert other.sees()


def test_forgetting_takes_a_name_and_talk_off_the_page_and_out_of_the_file(site, bot):
    key = begin(bot, "zelda")
    member(site, bot, "zelda").do("!say #1 xylophone")
    stream = site.visitor(key).watch()
    bot.ask("zelda", "forget")
    bot.ask("zelda", "forget yes")
    stream.until(x="a former player")
    await_true(lambda: not traces(site.daemon, ["zelda", "xylophone"]))


def test_a_session_follows_its_player_through_a_link(site, bot):
    begin(bot)
    page = member(site, bot, "annie")
    bot.ask("annie", re.search(r"link \S+-\w+", bot.ask("ann", "link"))[0])
    page.do("!move #1 40")


def test_a_browser_cannot_do_what_takes_a_chat(site, daemon):
    daemon.sections["bot"]["admins"] = "ann@example.org"
    with LiveConsole(daemon) as bot:
        page = member(site, bot, "ann@example.org")
        bot.ask("ann@example.org", "forget")
        for text in ["!link", "link", "!forget", "!forget yes", "!admin", "!seat", "!set prefix ?"]:
            assert "cannot be done from a browser" in page.refusal(text)
        page.command("yes")
        assert "makes a link" in page.refusal("!challenge bob@example.org")
        assert not re.search(r"/#\w", json.dumps(page.do("!web")))
        bot.ask("ann@example.org", "admin ignore bob@example.org")
        page.do("!play")


def test_an_ignored_person_is_ignored_in_a_browser_too(site, daemon):
    daemon.sections["bot"]["admins"] = "ann@example.org"
    with LiveConsole(daemon) as bot:
        page = member(site, bot, "bob@example.org")
        bot.ask("ann@example.org", "admin ignore bob@example.org")
        assert page.command("!play") == {"ok": False, "messages": []}


def test_no_address_is_shown(site, bot):
    bot.ask("ann", "!set listed on", "club")
    bot.ask("@ann:secret.example", "!challenge bob@secret.example", "club")
    page = member(site, bot, "bob@secret.example")
    seen = [page.game()]
    page.do("!accept #1")
    page.do("!say #1 hi")
    seen += [*site.visitor().watch().until("talk"), page.lobby(), site.visitor().lobby()]
    assert (seen[1]["x"], seen[1]["o"], seen[2]["name"]) == ("ann", "bob", "bob")
    assert "secret" not in json.dumps(seen) + site.visitor().get("/games/1").body.decode()


def test_a_name_stays_text_in_a_preview(site, bot):
    bot.ask("ann", "!set listed on", "club")
    bot.ask("ann", 'name "><script>@words@')
    begin(bot)
    page = site.visitor().get("/games/1").body.decode()
    assert "&quot;&gt;&lt;script&gt;" in page
    assert page.count("<script") == 2


def test_guests_need_the_operators_word(site, daemon):
    site.start()
    guest = site.guest("Gus")
    site.options["guests"] = "no"
    daemon.write_config()
    daemon.child.send_signal(signal.SIGHUP)
    daemon.await_log("reloaded")
    assert site.visitor().post("/api/session", guest="Gil").status == 403
    assert guest.post("/api/command", text="!play").status == 401


def test_a_guest_reaches_no_game_room_or_person_but_by_a_link(site, bot):
    bot.ask("ann", "!set listed on", "club")
    begin(bot)
    bot.ask("cat", "!challenge", "club")
    guest = site.guest("ann")
    for text in [
        "!watch #1",
        "!stats ann",
        "!top",
        "!name Bob",
        "!open",
        "!block ann",
        "!replay #1",
    ]:
        assert "guest cannot" in guest.refusal(text)
    for text in ["!board #1", "!say #1 hi", "!move #1 40", "!web #1", "!review #1", "!export #1"]:
        assert "no game #1" in guest.refusal(text)
    for text in ["!challenge ann", "!play ann@example.org", "!accept", "!accept #2", "!say hi"]:
        guest.refusal(text)
    assert bot.ask("ann", "!name ann", "club") == "ann: you are now shown as ann."


def test_a_guest_takes_a_challenge_link_marked_and_unrated(site, bot):
    offer = bot.ask("ann", "challenge 5+3")
    guest = site.guest("  Gus  Grey ")
    assert site.visitor(key_in(offer)).game()["byLink"]
    guest.do(f"!accept {key_in(offer)}")
    assert "ann (X) v guest Gus Grey (O), 5+3, casual" in bot.ask("ann", "40")
    assert "was taken" in site.guest("Late").refusal(f"!accept {key_in(offer)}")
    guest.do("!say #1 hello")
    assert "guest Gus Grey (O) says: “hello”" in bot.ask("ann", "resign")
    guest.do("!rematch #1")
    bot.ask("ann", "accept")
    assert not guest.game(2)["rated"]
    guest.do("!web logout")
    assert "#2 is cancelled" in bot.ask("ann", "games")
    await_true(lambda: not traces(site.daemon, ["Gus Grey"]))


@pytest.mark.parametrize("name", ["", " \u200b ", "x" * 21, "a\0b", 7, None])
def test_a_guest_needs_a_name(site, name):
    site.start()
    assert site.visitor().post("/api/session", guest=name).status == 400


def test_guests_are_limited_in_games_rate_and_number(site, daemon):
    site.start()
    guest = site.guest("Gus")
    assert [guest.command("!play")["ok"] for _ in range(6)] == [True] * 5 + [False]
    assert 429 in [guest.post("/api/command", text="!rules").status for _ in range(70)]

    def joins(address):
        return site.visitor(X_Forwarded_For=address).post("/api/session", guest="G").status

    assert [joins(f"10.0.0.9, 2001:db8::{n}") for n in range(6)] == [200] * 5 + [429]
    statuses = [joins(f"192.0.2.{n}") for n in range(90)]
    assert statuses[:50] == [200] * 50
    assert 429 in statuses

    daemon.finish()
    edit(
        daemon.database,
        """WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 500)
           INSERT INTO session SELECT i, kind, identity, name, used
           FROM n, (SELECT * FROM session ORDER BY rowid DESC LIMIT 1)""",
    )
    site.start()
    assert joins("192.0.2.1") == 429
    edit(daemon.database, "UPDATE session SET used = used - 3700000 WHERE name = 'guest Gus'")
    assert joins("192.0.2.1") == 200
    assert guest.lobby()["you"] is None
    assert daemon.query("SELECT count(*) FROM game WHERE status < 2") == [(0,)]


def test_talk_passes_both_ways_but_not_past_a_block_or_a_mute(site, bot):
    key = begin(bot)
    ann, bob = member(site, bot, "ann"), member(site, bot, "bob")
    streams = [ann.watch(), bob.watch(), site.visitor(key).watch()]
    bot.ask("ann", "!block eve", "club")
    bob.do("!mute")
    bot.ask("eve", "just chatting", "club")
    assert "passed on to the page" in bot.ask("eve", "!say <b>boo</b>", "club")
    bob.do("!say #1 good luck")
    assert "bob (O) says: “good luck”" in bot.ask("ann", "!40", "club")
    heard = [
        [(talk["name"], talk["side"], talk["text"]) for talk in stream.until(step=1)[1:-1]]
        for stream in streams
    ]
    luck = ("bob", "O", "good luck")
    assert heard == [[luck], [luck], [("eve", None, "<b>boo</b>"), luck]]
    assert "Only those who follow" in member(site, bot, "fay").refusal("!say #1 hi")

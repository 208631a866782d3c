"""Playing through the web board's routes: commits, clocks, and going back and forth."""

import time

import pytest

from faults import frozen
from live_console import LiveConsole, await_true
from test_fair_clocks import await_flag, begin
from test_web_access import member
from web_site import key_in


def sign_in(site, person):
    return site.member(person.ask(person.direct(), "web").text)


def test_the_state_is_the_chats_and_more(site, matrix):
    alice, bob = matrix.person("alice"), matrix.person("bob")
    table = matrix.table(alice, bob)
    watcher = site.visitor(key_in(table.begin(alice, bob).text))
    stream = watcher.watch()
    board = table.ask(alice, "!40")
    assert "http" not in board
    assert stream.until(step=1)[-1] == watcher.game()
    assert board.state.items() <= watcher.game().items()


def test_a_move_that_is_not_stored_is_never_shown(site, daemon):
    site.start()
    ann = site.guest("Ann")
    ann.do("!play")
    stream = ann.watch()
    assert stream.next()["moves"] == []
    with daemon.full_disk():
        answer = ann.post("/api/command", text="!move 40")
        assert (answer.status, "nothing has changed" in answer.json["error"]) == (503, True)
        assert site.visitor().post("/api/session", guest="Bob").status == 503
        assert ann.game()["moves"] == []
    ann.do("!move 0")
    assert stream.next()["moves"] == daemon.moves()
    assert daemon.moves()[0] == 0


def test_a_command_for_an_old_position_or_offer_is_refused(site, bot):
    bot.begin("ann", "bob", "club")
    ann = member(site, bot, "ann")
    assert ann.post("/api/command", text="!move #1 0", game=1, step=0).status == 409
    bot.ask("bob", "!undo", "club")
    seen = ann.game()["offer"]
    bot.ask("bob", "!cancel", "club")
    bot.ask("bob", "!draw", "club")
    stale = ann.post("/api/command", text="!accept #1", game=1, question=seen["question"])
    assert (seen["kind"], stale.status) == ("takeback", 409)
    assert ann.command("!move #1 0", game=1, step=2)["ok"]


def test_chat_and_page_share_one_limit_which_spares_moves(site, daemon):
    daemon.sections["bot"]["commands_per_minute"] = 4
    site.daemon.sections["bot"]["prefix"] = "?"
    with LiveConsole(daemon) as bot:
        bot.ask("ann", "play")
        ann = member(site, bot, "ann")
        statuses = [ann.post("/api/command", text="!rules").status for _ in range(3)]
        assert statuses == [200, 200, 429]
        ann.do("!move #1 40")


def test_a_tap_leaves_the_players_direct_chat_following(site, bot):
    bot.begin("ann", "bob", "club")
    assert bot.ask("ann", "0").count("X played 0") == 2
    bot.ask("bob", "!1", "club")
    member(site, bot, "ann").do("!move #1 9")
    assert bot.ask("bob", "!2", "club").count("O played 2") == 2


@pytest.mark.parametrize("room", ["club", None])
def test_who_accepts_on_the_page_is_still_called_in_the_chat(site, bot, room):
    bob = member(site, bot, "bob")
    bot.ask("ann", "!challenge bob", room)
    assert bob.lobby()["open"][0]["offer"]["kind"] == "game"
    bob.do("!accept #1")
    assert "bob: your move" in bot.ask("ann", "!40", room)


def test_a_challenge_link_calls_its_maker_in_the_chat_but_a_game_against_the_bot_does_not(
    site, bot
):
    ann, gus = member(site, bot, "ann"), site.guest("Gus")
    ann.do("!play")
    gus.do(f"!accept {key_in(ann.do('!challenge')['messages'][0]['text'])}")
    ann.do("!move #2 40")
    gus.do("!move 36")
    heard = bot.ask("ann", "help play")
    assert "ann: your move in the top-left board" in heard
    assert "#1" not in heard


def test_later_answers_come_only_on_the_askers_stream(site):
    site.start()
    ann = site.guest("Ann")
    key = key_in(ann.do("!play")["messages"][0]["text"])
    own, other = ann.watch(), site.visitor(key).watch()
    ann.do("!hint")
    assert "#1" in own.until("message")[-1]["text"]
    ann.do("!resign")
    assert [event["type"] for event in other.until(status="over")] == ["boardUpdate"] * 2


def test_the_clock_starts_at_the_chats_board_or_the_pages_whichever_is_first(site, prosody):
    alice, bob = prosody.person("alice"), prosody.person("bob")
    table = prosody.table(alice, bob, whois="anyone")
    ann, ben = sign_in(site, alice), sign_in(site, bob)
    begin(table, alice, bob, "5+0")
    await_true(lambda: ann.game()["ticking"])
    ben.watch()
    with frozen(prosody.server):
        ann.do("!move #1 0")
        for visitor, step in [(ann, 3), (ben, 2)]:
            assert visitor.post("/api/games/1/shown", step=step).status == 200
        time.sleep(1)
        assert (ben.game()["ticking"], ben.game()["seats"]["O"]["left"]) == (False, 300000)
        ben.post("/api/games/1/shown", step=3)
        time.sleep(1)
        left = ben.game()["seats"]["O"]["left"]
        assert left <= 299000
    assert "X played 0" in table.hear()
    prosody.daemon.await_empty_outbox()
    assert ben.game()["seats"]["O"]["left"] <= left


def test_with_no_chat_the_clock_starts_at_the_commit_and_no_page_need_be_open(site, daemon):
    site.start()
    ann, bob = site.guest("Ann"), site.guest("Bob")
    bob.do(f"!accept {key_in(ann.do('!challenge 0.03+0')['messages'][0]['text'])}")
    ann.do("!move 40")
    bob.do("!move 36")
    assert daemon.query("SELECT turn_stage FROM game") == [(1,)]
    await_flag(daemon)
    game = bob.game()
    assert (game["result"], game["ending"], game["seats"]["X"]["left"]) == ("O", "time", 0)


def test_a_clock_that_a_page_started_waits_for_a_move_that_is_on_its_way_in_the_chat(site, prosody):
    alice, bob = prosody.person("alice"), prosody.person("bob")
    table = prosody.table(alice, bob, whois="anyone")
    ann, ben = sign_in(site, alice), sign_in(site, bob)
    table.ask(alice, "!challenge bob 0.03+0")
    table.ask(bob, "!accept")
    table.ask(alice, "!40")
    with frozen(prosody.server):
        ben.do("!move #1 36")
        ann.post("/api/games/1/shown", step=2)
        time.sleep(3)
        assert ann.game()["status"] == "running"
    await_flag(prosody.daemon)


def test_the_review_is_given_once_a_game_is_over_unless_it_would_help_in_a_rated_one(site, bot):
    def review(visitor, number):
        await_true(lambda: visitor.get(f"/api/games/{number}/review").status != 202)
        return visitor.get(f"/api/games/{number}/review")

    for x, o, room, terms in [("ann", "bob", "club", "casual"), ("ann", "cat", "den", "")]:
        bot.begin(x, o, room, terms)
        bot.ask(x, "!0", room)
        bot.ask(o, "!1", room)
    watcher = site.visitor(member(site, bot, "ann").game()["key"])
    assert review(watcher, 1).status == 409
    bot.ask("bob", "!resign", "club")
    assert review(watcher, 1).status == 409
    bot.ask("cat", "!resign", "den")
    assert len(review(watcher, 1).json["chances"]) == 5

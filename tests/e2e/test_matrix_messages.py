"""What Matrix clients write, and what the bot writes back."""

import html
import re
from urllib.parse import quote

import pytest


@pytest.fixture
def alice(matrix):
    return matrix.person("alice")


@pytest.fixture
def bob(matrix):
    return matrix.person("bob")


def pills(user, name):
    """A mention as each client writes it: its text, and the rest of the content."""

    def linked(target):
        link = f'<a href="https://matrix.to/#/{target}">{name}</a>'
        return {"format": "org.matrix.custom.html", "formatted_body": link}

    listed = {"m.mentions": {"user_ids": [user]}}
    return {
        "Element Web": (name, {**linked(user), **listed}),
        "Element X": (f"[{user}](https://matrix.to/#/{user})", {**linked(user), **listed}),
        "Element iOS": (f"[{name}](<https://matrix.to/#/{user}>)", {**linked(user), **listed}),
        "FluffyChat": (f"@[{name}]#1234", linked(user)),
        "nheko": (name, linked(quote(user, safe=""))),
        "typed": (user, {}),
    }


def test_a_mention_from_any_client_tells_namesakes_apart(matrix, alice):
    first, second = (matrix.person("Bob Lee", user) for user in ("first", "second"))
    table = matrix.table(alice, first, second)
    refusal = table.ask(alice, "!challenge bob lee")
    assert first.user in refusal
    assert second.user in refusal
    for client, (text, more) in pills(second.user, "Bob Lee").items():
        challenge = table.ask(alice, f"!challenge {text} o", **more)
        assert "you play X" in challenge, client
        assert challenge.raw["content"]["m.mentions"] == {"user_ids": [second.user]}, client
        assert "declined" in table.ask(second, "!decline")


def test_the_bot_is_addressed_and_challenged_by_mention(matrix, alice):
    table = matrix.table(alice)
    for client, (text, more) in pills(matrix.bot, "ultra").items():
        colon = ":" if text == "ultra" else ""
        assert "Nine small boards" in table.ask(alice, f"{text}{colon} rules", **more), client
        assert "v ultra (O)" in table.ask(alice, f"!challenge {text}", **more), client


def test_a_new_name_keeps_its_seat_and_the_old_one_gives_none(matrix, alice, bob):
    mallory = matrix.person("mallory")
    table = matrix.table(alice, bob, mallory)
    table.begin(alice, bob)
    for person, name in [(alice, "Queen"), (mallory, "alice")]:
        member = {"membership": "join", "displayname": name}
        person.set_state(table.room, "m.room.member", member, person.user)
    assert "you are watching" in table.ask(mallory, "!40")
    assert "X played 40" in table.ask(alice, "!40")
    assert "Queen: your move" in table.ask(bob, "!36")


def test_a_board_has_html_and_state_and_only_calls_notify(matrix, alice):
    bob = matrix.person("<b>@room</b> & co", "bob")
    table = matrix.table(alice, bob)
    for text in ("!set style text", "!help"):
        content = table.ask(alice, text).raw["content"]
        assert (content["msgtype"], content["m.mentions"]) == ("m.notice", {})
    table.ask(alice, f"!challenge {bob.user}")
    table.ask(bob, "!accept")
    board = table.ask(alice, "!42")
    content = board.raw["content"]
    assert (content["msgtype"], content["m.mentions"]) == ("m.text", {"user_ids": [bob.user]})
    assert (board.state["moves"], board.state["active"], board.state["turn"]) == ([42], 6, "O")
    assert set(re.findall(r"</?(\w+)", content["formatted_body"])) == {"pre", "code", "br"}
    figure = re.search("<code>(.*)</code>", content["formatted_body"], re.DOTALL)[1]
    assert html.unescape(figure) == board.text.split("```")[1].strip("\n")
    assert not matrix.notifies(board, alice)


def test_a_move_in_a_reply_with_a_quoted_fallback(matrix, alice):
    table = matrix.table(alice)
    table.ask(alice, "!play")
    board = table.ask(alice, "!play")
    quoted = "\n".join(f"> {line}" for line in f"<{matrix.bot}> {board.text}".split("\n"))
    assert "#2 X played 41" in table.ask(alice, f"{quoted}\n\n!move 41", reply_to=board)


@pytest.mark.parametrize("kind", ["matrix", "megolm"])
def test_a_game_begun_in_a_thread_stays_there(request, kind):
    network = request.getfixturevalue(kind)
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice, bob)

    def thread_of(message):
        content = message.raw.get("wire", message.raw)["content"]
        return content.get("m.relates_to", {}).get("event_id")

    root = alice.say(table.room, "a game, anyone?")
    assert thread_of(table.ask(alice, "!challenge bob", thread=root)) == root
    assert thread_of(table.ask(bob, "!accept", thread=root)) == root
    assert thread_of(table.ask(alice, "!play")) is None
    board = table.ask(alice, "!40", thread=root)
    assert ("#1 X played 40" in board, thread_of(board)) == (True, root)
    network.daemon.kill()
    network.start()
    assert thread_of(table.ask(bob, "!36")) == root
    board = table.ask(alice, "!41")
    assert ("#2 X played 41" in board, thread_of(board)) == (True, None)


def test_an_edit_stays_in_the_thread_of_its_original(matrix, alice):
    table = matrix.table(alice)
    root = alice.say(table.room, "a game, anyone?")
    table.ask(alice, "!play", thread=root)
    table.ask(alice, "!play")
    refused = alice.say(table.room, "!move 99", thread=root)
    table.hear()
    answer = table.ask(alice, "!move 98", edits=refused)
    assert answer.raw["content"]["m.relates_to"]["event_id"] == root
    assert "#1 X played 40" in table.ask(alice, "!move 40", edits=refused)


def test_notices_and_edits_of_other_peoples_moves_do_nothing(matrix, alice, bob):
    table = matrix.table(alice, bob)
    table.begin(alice, bob)
    for room in (table.room, alice.direct()):
        alice.post(room, {"msgtype": "m.notice", "body": "!move 40"})
        assert (table.unread() if room == table.room else alice.unread(room)) == []
    refused = alice.say(table.room, "!move 99")
    table.hear()
    assert "not yours" in table.ask(bob, "!move 40", edits=refused)
    assert matrix.daemon.moves() == []


def test_a_command_redacted_while_the_bot_is_down_is_not_run(matrix, alice):
    table = matrix.table(alice)
    matrix.daemon.finish()
    alice.request("PUT", "/rooms/{}/redact/{}/1", table.room, alice.say(table.room, "!play"))
    matrix.start()
    assert table.unread() == []


def test_odd_messages_do_not_stop_the_next_command(matrix, alice):
    table = matrix.table(alice)
    nested = []
    for _ in range(100):
        nested = [nested]
    talk = {"msgtype": "m.text", "body": "talk"}
    for content in [
        {**talk, "deep": nested},
        {**talk, "body\0x": "!play"},
        {**talk, "m.relates_to": "x", "formatted_body": 7},
        {**talk, "m.mentions": {"user_ids": ["", "@", "@:"]}},
        {**talk, "m.relates_to": {"rel_type": "m.replace", "event_id": 5}, "m.new_content": []},
        {**talk, "body": "@[" * 30000},
        {**talk, "body": "[ " * 30000},
    ]:
        alice.post(table.room, content)
    for content in [{}, {"algorithm": 3}, {"body": 42, "msgtype": ["m.text"]}]:
        for kind in ("m.room.encrypted", "m.room.encryption", "m.reaction"):
            alice.post(table.room, content, kind)
    assert "#1 alice (X)" in table.ask(alice, "!play", deep=nested)
    assert "too long" in table.ask(alice, "!name " + "x" * 60000)

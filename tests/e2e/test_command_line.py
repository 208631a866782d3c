"""Flags, the console, and the quickstart."""

import base64
import json
import os
import re
import resource
import subprocess

import pytest

from daemon import ENVIRONMENT, ROOT, UTTTD, run


def console(*lines, config=None):
    text = "".join(json.dumps(line) + "\n" for line in lines)
    result = run("--console", "--json", *(["--config", config] if config else []), text=text)
    assert result.returncode == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def line(who, text, room=None):
    return {"from": who, "text": text, **({"room": room} if room else {})}


def test_help_and_version():
    assert "--console" in run("--help").stdout
    assert re.fullmatch(r"utttd \d+\.\d+\.\d+\n", run("--version").stdout)


@pytest.mark.parametrize(
    "flags", ["", "--what", "--check", "--json", "--console --connect", "--console x"]
)
def test_wrong_usage(flags):
    result = run(*flags.split())
    assert result.returncode == 2
    assert "see --help" in result.stderr


def test_check(daemon, tmp_path):
    assert run("--config", tmp_path / "none", "--check").returncode == 78
    sample = (ROOT / "conf/utttd.conf").read_text().replace("/var/lib/utttd", str(tmp_path))
    daemon.config.write_text(sample)
    assert run("--config", daemon.config, "--check").returncode == 0
    assert not (tmp_path / "games.db").exists()
    daemon.config.write_text("[bot]\ndatabase = no/folder.db\n")
    assert "cannot write in" in run("--config", daemon.config, "--check").stderr
    daemon.config.write_text("[bot]\ndatabase = x\nprefx = !\n")
    for flags in (["--check"], []):
        result = run("--config", daemon.config, *flags)
        assert result.returncode == 78
        assert "utttd.conf:3: prefx: unknown key in [bot]; the nearest is prefix" in result.stderr


@pytest.mark.parametrize(
    "value",
    ["games.db #moved", "games.db\t#moved", "games.db#moved", "games.db; moved", "# moved",
     "games.db\u00a0# moved", "games.db #was /srv/old.db", '"games.db"#moved'],
)  # fmt: skip
def test_a_doubtful_comment_makes_no_database(tmp_path, value):
    config = tmp_path / "utttd.conf"
    config.write_text(f"[bot]\ndatabase = {value}\n")
    for flags in (["--check"], ["--console"], []):
        result = run("--config", config, *flags)
        assert result.returncode == 78
        assert re.search("conf:2: database: .* looks like a comment", result.stderr)
    assert list(tmp_path.iterdir()) == [config]


def test_such_a_name_is_taken_if_it_is_quoted_or_exists(tmp_path):
    config = tmp_path / "utttd.conf"
    (tmp_path / "c#").mkdir()
    for game, value in enumerate(['"c#/games.db #2" #new', "c#/games.db #2"], 1):
        config.write_text(f"[bot]\ndatabase = {value}\n")
        assert f"#{game}" in console(line("ann", "play"), config=config)[0]["text"]
    assert [path.name for path in (tmp_path / "c#").iterdir()] == ["games.db #2"]


@pytest.mark.parametrize(
    ("entry", "status", "cause"),
    [
        ("password_file = secret #new", 78, "“#new” looks like a comment"),
        ("ca_file = ca.pem #new", 78, "“#new” looks like a comment"),
        ("port = 5222 #new", 78, "a comment needs a space"),
        ("rooms = a@rooms.example.org #new", 78, "a comment needs a space"),
        ("nick = ultra #new", 0, "“#new” is taken as part of the value"),
    ],
)
def test_other_doubtful_comments_are_named(daemon, entry, status, cause):
    password = "" if "password" in entry else "password = x #y\n"
    daemon.config.write_text(f"[bot]\ndatabase = x\n[xmpp]\n{entry}\njid = u@localhost\n{password}")
    result = run("--config", daemon.config, "--check")
    assert result.returncode == status
    assert re.fullmatch(f".*conf:4: .*{cause}.*\n", result.stderr)


def test_a_channel_with_an_accent_is_joined_and_so_are_those_after_it(irc):
    for room in ("#games", "#échecs", "#chess"):
        irc.configure_room(room)
    irc.start()
    assert irc.daemon.log().count("joined #") == 3


@pytest.mark.parametrize("closed", [[0], [1], [2], [0, 1], [0, 2], [1, 2], [0, 1, 2]])
def test_nothing_takes_the_place_of_a_closed_descriptor(daemon, tmp_path, closed):
    def start(*flags):
        return subprocess.Popen(
            [UTTTD, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            env=ENVIRONMENT,
            preexec_fn=lambda: [os.close(fd) for fd in closed],
        )

    def finish(*flags, text=b""):
        with start(*flags) as child:
            child.communicate(text, 60)
        assert child.returncode == 0

    daemon.write_config()
    config = ["--config", daemon.config]
    console(line("ann", "play"), config=daemon.config)
    finish(*config, "--console", "--json", text=b'not JSON\n{"from":"ann","text":"40"}\n')
    finish(*config, "--check")
    finish(*config, "--backup", tmp_path / "copy.db")
    finish("--engine")
    with start(*config) as bot:
        try:
            daemon.child = bot
            daemon.wait_until(daemon.database.with_name("games.db-wal").exists)
            assert {os.readlink(f"/proc/{bot.pid}/fd/{fd}") for fd in closed} == {"/dev/null"}
        finally:
            daemon.stop()
    assert daemon.moves()[:1] == ([] if 0 in closed else [40])
    daemon.config.write_text(f"[bot]\ndatabase = {tmp_path}/copy.db\n")
    assert "#1" in console(line("ann", "board"), config=daemon.config)[0]["text"]


def test_a_second_daemon_is_refused(daemon):
    daemon.start()
    daemon.await_log("names no network")
    result = run("--config", daemon.config)
    assert result.returncode == 1
    assert "in use by another utttd" in result.stderr


def test_the_plain_console():
    out = run(
        "--console", text="play\r\n\n40\nAnn Lee: !challenge bob\nbob: hi\nbob: !accept"
    ).stdout
    assert "#1 X played 40. O played" in out
    assert "[lobby] #2 Ann Lee (X) v bob (O).\n00 01 02 |" in out


def test_a_comma_is_no_part_of_a_name():
    out = console(line("ann", "!challenge bob, o", "lobby"), line("bob", "!accept", "lobby"))
    assert (out[1]["state"]["x"], out[1]["state"]["o"]) == ("bob", "ann")


def test_the_json_console():
    out = console(
        line("alice", "!challenge bob", "lobby"),
        line("bob", "!accept", "lobby"),
        line("alice", "!move 42", "lobby"),
        line("bob", "!move c", "lobby"),
        line("alice", "play o"),
    )
    assert [sorted(message) for message in out[:2]] == [["room", "text"], ["room", "state", "text"]]
    assert out[2]["state"] == {
        "type": "boardUpdate",
        "game": 1,
        "x": "alice",
        "o": "bob",
        "board": ["."] * 42 + ["X"] + ["."] * 38,
        "winners": ["."] * 9,
        "active": 6,
        "turn": "O",
        "moves": [42],
        "result": None,
    }
    assert out[3]["state"]["moves"] == [42, 58]
    assert (len(out), out[4]["to"], len(out[4]["state"]["moves"])) == (5, "alice", 1)


def test_bad_input_lines_are_named_and_passed_over():
    bad = [
        "{",
        "[]",
        '{"from":1,"text":""}',
        '{"from":"a"}',
        '{"from":"a","text":"x"} x',
        "x" * 70000,
        "\udcff\0",
    ]
    result = run(
        "--console", "--json", text="\n".join([*bad, '{"from":"a\\u0001","text":"rules"}'])
    )
    assert re.findall(r"input line (\d)", result.stderr) == list("1234567")
    assert json.loads(result.stdout)["to"] == "a"


def test_the_console_keeps_order_over_many_rooms_and_runs(daemon):
    daemon.write_config()
    rooms = [f"room{number}" for number in range(300)]
    for text in ("!play", "!40"):
        out = console(*(line(room, text, room) for room in rooms), config=daemon.config)
        assert [message["room"] for message in out] == rooms
    assert [message["state"]["moves"][0] for message in out] == [40] * 300


def test_the_console_leaves_a_networks_messages_alone(prosody):
    alice = prosody.person("alice")
    table = prosody.table(alice, moderatedroom=1)
    alice.say(table.room, "!play")
    prosody.daemon.wait_until(lambda: prosody.daemon.query("SELECT 1 FROM outbox WHERE game = 1"))
    prosody.daemon.finish()
    assert len(console(line("bob", "play"), config=prosody.daemon.config)) == 1
    alice.administer(table.room, f"jid='{prosody.bot}' affiliation='member'")
    prosody.start()
    assert "#1 alice (X)" in table.hear()


def test_a_full_disk_announces_nothing_that_was_not_stored(daemon):
    daemon.write_config()
    command = [UTTTD, "--console", "--json", "--config", daemon.config]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=ENVIRONMENT
    ) as bot:

        def ask(text, disk):
            resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (disk, resource.RLIM_INFINITY))
            bot.stdin.write(json.dumps(line("alice", text)).encode() + b"\n")
            bot.stdin.flush()
            return json.loads(bot.stdout.readline())["text"]

        ask("play", resource.RLIM_INFINITY)
        daemon.child = bot
        daemon.await_empty_outbox()
        daemon.child = None
        assert "could not save" in ask("40", 0)
        assert "X played 41" in ask("41", resource.RLIM_INFINITY)
    assert bot.returncode == 1
    assert daemon.moves()[0] == 41


@pytest.mark.parametrize("network", [[], ["matrix"], ["irc"]])
def test_the_quickstart_plays_piped_input_and_leaves_nothing(network):
    result = subprocess.run(
        [ROOT / "contrib/quickstart", *network],
        input="!play\n!move 40\n",
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    assert re.search("<ultra> (alice: )?#1 X played 40. O played", result.stdout)
    folder = re.search(r"--join (\S+)", result.stdout)[1]
    assert subprocess.run(["pgrep", "-f", folder]).returncode == 1
    assert not (ROOT / folder).exists()


def test_the_console_replays_what_another_has_exported():
    moves = [line("ab"[ply % 2], f"!{cell}", "r") for ply, cell in enumerate([40, 36, 0])]
    start = [line("a", "!challenge b 2d", "r"), line("b", "!accept", "r")]
    *_, board, record = console(*start, *moves, line("b", "!resign", "r"), line("a", "export 1"))
    assert " clock=2d result=X ending=resigned moves=40,36,0" in record["text"]
    assert console(line("c", record["text"]))[0]["state"] == {
        **board["state"],
        "type": "boardReplay",
        "game": 0,
    }
    assert "Move 2 of 3. O played 36" in run("--console", text=record["text"] + " 2").stdout


def test_the_json_console_gives_pictures_with_their_words():
    board = console(line("a", "set style image"), line("a", "play"))[1]
    assert base64.b64decode(board["image"]).startswith(b"\x89PNG")
    assert "All nine boards are empty" in board["text"]
    assert "🟨🟨🟨" in run("--console", text="set style image\nplay").stdout


def test_a_clock_falls_by_itself_on_the_console():
    with subprocess.Popen(
        [UTTTD, "--console"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=ENVIRONMENT,
        text=True,
    ) as bot:
        print("play 0.02+0\n40", file=bot.stdin, flush=True)
        assert any("X ran out of time" in text for text in bot.stdout)
    assert bot.returncode == 0

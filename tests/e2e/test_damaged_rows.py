"""A game or an unsent message whose row is damaged harms no other."""

import shutil

import pytest

from daemon import Daemon, run
from live_console import LiveConsole, edit

PEOPLE, BOT, PUZZLE, FINISHED, CHALLENGE, SOUND = range(1, 7)
OWNERS = {PEOPLE: "ann", BOT: "cat", PUZZLE: "dan", CHALLENGE: "eve"}
DAMAGE = [
    (PEOPLE, "moves = x'2864'"),
    (PEOPLE, "moves = x'a824'"),
    (PEOPLE, "moves = zeroblob(500)"),
    (PEOPLE, "status = 0"),
    (PEOPLE, "status = 2"),
    (PEOPLE, "status = 3"),
    (PEOPLE, "status = -1"),
    (PEOPLE, "status = 4294967297"),
    (PEOPLE, "status = 'running'"),
    (PEOPLE, "result = 1"),
    (PEOPLE, "result = 4"),
    (PEOPLE, "ending = 99"),
    (PEOPLE, "level = 'easy'"),
    (PEOPLE, "x_player = NULL"),
    (PEOPLE, "x_player = 999"),
    (PEOPLE, "o_label = NULL"),
    (PEOPLE, "o_label = CAST(x'62ef62' AS TEXT)"),
    (PEOPLE, "home = 999"),
    (PEOPLE, "turn_place = 999"),
    (PEOPLE, "challenger = 2"),
    (PEOPLE, "offer = 3"),
    (PEOPLE, "base = -300000"),
    (PEOPLE, "per_move = 86400000"),
    (PEOPLE, "increment = 1 << 40"),
    (PEOPLE, "x_left = 1 << 40"),
    (PEOPLE, "turn_began = -9223372036854775807"),
    (PEOPLE, "turn_stage = 9"),
    (PEOPLE, "step = 2147483647"),
    (PEOPLE, "updated = 1 << 62"),
    (BOT, "moves = x'ff'"),
    (BOT, "level = 'rendom'"),
    (BOT, "level = NULL"),
    (PUZZLE, "puzzle = CAST(x'7f' || substr(puzzle, 2) AS BLOB)"),
    (PUZZLE, "puzzle = moves"),
    (PUZZLE, "puzzle = x'28'"),
    (CHALLENGE, "status = 1"),
]


@pytest.fixture(scope="module")
def sound_database(tmp_path_factory):
    daemon = Daemon(tmp_path_factory.mktemp("sound"))
    with LiveConsole(daemon) as bot:
        bot.begin("ann", "bob", "club", "60+5")
        bot.ask("cat", "!play", "club")
        bot.ask("dan", "!puzzle", "club")
        bot.begin("ann", "bob", "den")
        bot.ask("bob", "!resign", "den")
        bot.ask("eve", "!challenge", "club")
        assert "#6" in bot.ask("fay", "!play", "club")
    return daemon.database


@pytest.fixture
def daemon(daemon, sound_database):
    daemon.write_config()
    shutil.copy(sound_database, daemon.database)
    return daemon


@pytest.mark.parametrize(("game", "damage"), DAMAGE)
def test_a_damaged_game_is_set_aside(daemon, game, damage):
    owner, row = (
        OWNERS[game],
        f"SELECT hex(moves), status, result, step FROM game WHERE id = {game}",
    )
    edit(daemon.database, f"UPDATE game SET {damage}, due = 1 WHERE id = {game}")
    before = daemon.query(row)
    with LiveConsole(daemon) as bot:
        assert "X played 40" in bot.ask("fay", "!40", "club")
        for text in (f"!board #{game}", f"!resign #{game}", "!move 0", "!board", "!games"):
            assert f"#{game} is damaged" in bot.ask(owner, text, "club")
        listed = bot.ask("fay", "!games", "club")
        assert [other for other in (*OWNERS, SOUND) if f"#{other}" not in listed] == [game]
        assert "more" not in listed
        assert "1 won" in bot.ask("ann", "!stats", "club")

        check = run("--config", daemon.config, "--check")
        assert (check.returncode, check.stderr.count("damaged")) == (0, 1)
        assert f"game #{game} is damaged" in check.stderr

        assert "#7" in bot.ask(owner, "!play", "club")
        assert "X played 40" in bot.ask(owner, "!40", "club")
        bot.ask(owner, "forget")
        assert "forgotten" in bot.ask(owner, "forget yes")
    assert (bot.status, bot.log.count("\n"), bot.log.count(f"#{game} ")) == (0, 1, 1)
    assert daemon.query(row) == before
    assert not daemon.query("SELECT 1 FROM game WHERE x_label = ?1 OR o_label = ?1", owner)


@pytest.mark.parametrize("damage", ["moves = x'2864'", "result = 0", "due = 1", "status = 1"])
def test_history_goes_on_past_a_damaged_game(daemon, damage):
    with LiveConsole(daemon) as bot:
        bot.begin("ann", "bob", "den")
        bot.ask("bob", "!resign", "den")
        edit(daemon.database, f"UPDATE game SET {damage} WHERE id = 7")
        assert f"#{FINISHED}" in bot.ask("gus", "!board", "den")
        history = bot.ask("ann", "!history", "den")
        assert f"#{FINISHED}" in history
        assert "#7" not in history
        assert "#7 is damaged" in bot.ask("ann", "!replay #7", "den")
    assert bot.status == 0


def test_deadlines_and_the_bots_turns_go_on_past_a_damaged_game(daemon):
    edit(
        daemon.database,
        f"""UPDATE game SET moves = x'ff', due = 1 WHERE id = {BOT};
            UPDATE game SET due = 2 WHERE id = {CHALLENGE};
            UPDATE game SET moves = x'28', step = 1 WHERE id = {SOUND}""",
    )
    with LiveConsole(daemon) as bot:
        said = bot.ask("gus", "rules") + bot.ask("gus", "rules")
    assert f"#{SOUND} X played 40. O played" in said
    assert daemon.query("SELECT status FROM game WHERE id = ?", CHALLENGE) == [(2,)]


def test_a_damaged_game_stays_private_and_can_be_mended(daemon):
    daemon.sections["bot"]["admins"] = "root@example.org"
    with LiveConsole(daemon) as bot:
        assert "#7" in bot.ask("gus", "play")
        edit(daemon.database, "UPDATE game SET moves = x'ff' WHERE id = 7")
        assert "no game #7 to see here" in bot.ask("ann", "!board #7", "club")
        assert "#7 is damaged" in bot.ask("root@example.org", "admin end #7")
        assert "#7 is damaged" in bot.ask("gus", "40")
        edit(daemon.database, "UPDATE game SET moves = x'' WHERE id = 7")
        assert "X played 40" in bot.ask("gus", "40")


@pytest.mark.parametrize(
    ("damage", "is_sent"),
    [
        ("text = CAST(x'41ff42' AS TEXT)", False),
        ("text = 'A' || char(1)", False),
        ("thread = CAST(x'c3' AS TEXT)", False),
        ("token = 'x-9'", False),
        ("id = 9223372036854775807", False),
        ("scene = x'002828ff'", True),
        ("scene = x'ff'", True),
        ("scene = x'807f7f'", True),
    ],
)
def test_a_damaged_message_holds_up_no_other(prosody, damage, is_sent):
    alice, daemon = prosody.person("alice"), prosody.daemon
    prosody.start()
    alice.ask(alice.direct(), "rules")
    prosody.stop()
    edit(
        daemon.database,
        f"""INSERT INTO outbox (id, place, token, step, is_notice, starts_clock, text, monospace,
                in_clear, created)
            SELECT column1, (SELECT max(id) FROM place), 'x-' || column1, 0, 0, 0, column2, 0, 0,
                unixepoch() * 1000
            FROM (VALUES (1, 'first'), (2, 'second'));
            UPDATE outbox SET {damage} WHERE id = 1""",
    )
    prosody.start()
    heard = [message.text for message in alice.unread(alice.direct())]
    assert heard == ["first"] * is_sent + ["second"]
    assert (daemon.log().count("of the outbox"), daemon.log().count("online as")) == (1, 1)

"""What !forget leaves in the files, and whether it and !link cover every column."""

import itertools
import re
import sqlite3
import time
from contextlib import closing

import pytest

from daemon import run
from live_console import LiveConsole, await_true, edit

ANN = "zelda@secret.example"
SECRETS = ["zelda", "secret.example", "quokka", "xylophone"]


def traces(daemon, words=SECRETS):
    """Those of the words that are in the database or beside it, in any case."""
    files = b"".join(path.read_bytes() for path in daemon.database.parent.glob("games.db*")).lower()
    return [word for word in words if word.lower().encode() in files]


def leave_traces(bot):
    bot.ask(ANN, "!name Quokka Q")
    bot.begin(ANN, "bob", "club")
    bot.ask("bob", "!resign", "club")
    bot.begin(ANN, "bob", "club")
    bot.ask("cat", "watch #2")
    assert "says: “xylophone”" in bot.ask(ANN, "!say xylophone", "club")
    bot.ask(ANN, "!top", "club")


def forget(bot, who=ANN, room=None):
    bot.ask(who, "!forget", room)
    assert "forgotten" in bot.ask(who, "!forget yes", room)


@pytest.mark.parametrize("room", [None, "club"])
def test_nothing_is_left_while_the_bot_runs(daemon, room):
    with LiveConsole(daemon) as bot:
        leave_traces(bot)
        assert traces(daemon) == SECRETS
        forget(bot, room=room)
        await_true(lambda: not traces(daemon))
        assert "a former player" in bot.ask("bob", "history")


def test_piped_input_is_answered_in_full_and_then_erased(daemon):
    daemon.write_config()
    lines = "zelda: !challenge bob\nbob: !accept\nzelda: !forget\nzelda: !forget yes\n"
    out = run("--console", "--config", daemon.config, text=lines).stdout
    assert "zelda (X) v bob (O)" in out
    assert "zelda: done" in out
    assert not traces(daemon)


@pytest.mark.parametrize("killed", [False, True])
def test_a_reader_only_puts_it_off(daemon, killed):
    with LiveConsole(daemon) as bot:
        leave_traces(bot)
        with closing(sqlite3.connect(f"file:{daemon.database}?mode=ro", uri=True)) as reader:
            reader.executescript("BEGIN; SELECT * FROM player")
            forget(bot)
            start = time.monotonic()
            for _ in range(20):
                bot.ask("bob", "stats")
                time.sleep(0.05)
            # To wait for the reader would take a second each time.
            assert time.monotonic() - start < 10
            if killed:
                bot.child.kill()
                bot.child.wait()
            # Last, since to close any of the files drops this process's locks on it.
            assert traces(daemon)
        if not killed:
            await_true(lambda: not traces(daemon))
    if killed:
        with LiveConsole(daemon):
            await_true(lambda: not traces(daemon))


@pytest.mark.parametrize("killed", [False, True])
def test_a_stray_copy_in_a_pages_free_space_goes_too(daemon, killed):
    """SQLite leaves one now and then when it moves a row. This makes one for certain."""
    with LiveConsole(daemon) as bot:
        bot.ask(ANN, "!rules", "club")
        edit(
            daemon.database,
            f"""PRAGMA secure_delete = OFF;
                INSERT INTO uptime VALUES ('a', 1), ('b {ANN}', 1), ('c', 1);
                DELETE FROM uptime WHERE account LIKE 'b %'""",
        )
        forget(bot, room="club")
        if killed:
            bot.child.kill()
        else:
            await_true(lambda: not traces(daemon))
    with LiveConsole(daemon):
        await_true(lambda: not traces(daemon))
        await_true(lambda: not daemon.query("SELECT 1 FROM unswept"))


def test_unsent_messages_for_another_network_lose_the_name_and_the_talk(prosody):
    bob, daemon = prosody.person("bob"), prosody.daemon
    prosody.start()
    bob.ask(bob.direct(), "set state on")
    code = re.search(r"accept (\S+-\w+)", bob.ask(bob.direct(), "challenge").text)[1]
    prosody.stop()
    with LiveConsole(daemon) as bot:
        bot.ask(ANN, "!name Quokka Q")
        assert "#1" in bot.ask(ANN, f"accept {code}")
        bot.ask(ANN, "!say xylophone")
        bot.ask(ANN, "board")
        assert daemon.query("SELECT 1 FROM outbox WHERE text LIKE '%xylophone%'")
        forget(bot)
        await_true(lambda: not traces(daemon))
    prosody.start()
    board, cancelled = bob.unread(bob.direct())
    assert "a former player" in board
    assert "a former player" in (board.state["x"], board.state["o"])
    assert "#1" in cancelled


def test_a_linked_account_on_a_network_that_is_down_is_erased_too(prosody):
    zelda, daemon = prosody.person("zelda"), prosody.daemon
    prosody.start()
    zelda.ask(zelda.direct(), "play")
    code = re.search(r"link (\S+-\w+)", zelda.ask(zelda.direct(), "link").text)[1]
    prosody.stop()
    with LiveConsole(daemon) as bot:
        bot.ask("quokka", f"link {code}")
        assert daemon.query("SELECT 1 FROM outbox WHERE mention LIKE '%zelda%'")
        forget(bot, "quokka")
        await_true(lambda: not traces(daemon))


def test_a_namesake_elsewhere_keeps_their_name(prosody):
    zelda, daemon = prosody.person("zelda"), prosody.daemon
    table = prosody.table(zelda, moderatedroom=1)
    zelda.say(table.room, "!play")
    unsent = "SELECT heading, text FROM outbox WHERE game = 1"
    daemon.wait_until(lambda: daemon.query(unsent))
    daemon.finish()
    before = daemon.query(unsent)
    with LiveConsole(daemon) as bot:
        forget(bot, "zelda")
    assert "zelda" in str(before)
    assert daemon.query(unsent) == before


@pytest.mark.parametrize("network", ["prosody", "omemo", "matrix", "megolm", "irc"], indirect=True)
def test_a_network_keeps_only_cipher_keys(network):
    zelda, bob, daemon = network.person("zelda"), network.person("bob"), network.daemon
    # In a room that hides addresses, she would be a player apart.
    table = network.table(zelda, bob, **({"whois": "anyone"} if "xmpp" in daemon.sections else {}))
    table.begin(zelda, bob)
    zelda.ask(zelda.direct(), "!name Quokka")
    zelda.ask(zelda.direct(), "watch #1")
    zelda.say(zelda.direct(), "!say xylophone")
    bob.hear_until(table.room, "xylophone")
    zelda.say(zelda.direct(), "forget")
    zelda.say(zelda.direct(), "forget yes")
    zelda.hear_until(zelda.direct(), "I have forgotten you")

    await_true(lambda: not traces(daemon, ["quokka", "xylophone"]))
    await_true(lambda: not daemon.query("SELECT 1 FROM place WHERE erasing"))
    kept = daemon.query("SELECT key FROM account_state WHERE key || value LIKE '%zelda%'")
    assert all(key.startswith(("omemo-", "olm:", "megolm:")) for (key,) in kept), kept
    if not kept:
        await_true(lambda: not traces(daemon))


# A column is taken to name a player unless it is listed here, refers to another table than player
# or identity, or is a flag or a count, which is declared INTEGER NOT NULL DEFAULT 0.
IMPERSONAL = {
    # The networks' own state is the subject of the test above.
    "account_state": "account key value",
    # A mark is a hash, which is kept on purpose so that a block outlasts !forget.
    "acquaintance": "mark room shown_in is_challenge time",
    "block": "mark room",
    "nudge": "mark kind time",
    "entrant": "number",
    "follow": "status thread public boards",
    "game": """id status private casual toss challenger level code opened moves puzzle step offer
        offerer offered spent_offers base increment per_move turn_began turn_stage result ending
        created updated ended due page_key vote_window
        x_rating x_gain x_unsure x_left o_rating o_gain o_unsure o_left""",
    "outbox": """id token step is_notice starts_clock replaces replaces_token monospace thread
        in_clear created question asked_board""",
    "pairing": "number state result",
    "place": "id account direct style prefix explained",
    "player": "id link_due forget_due",
    "question": "id kind step",
    "rating": "value deviation volatility time",
    "said": "message question time",
    "seek": "id thread base increment per_move",
    "seen": "message thread reply_to took_effect time",
    "session": "hash kind used",
    "shown": "step message token time asked_board",
    "standing": "rating",
    "talk": "id time",
    "tally": "wins losses draws",
    "timer": "kind subject due",
    "told": "time",
    "tournament": "id status thread base increment per_move page_key",
    "unswept": "id",
    "uptime": "account served",
    "vote": "id step choice time",
}
# These keep the number of a forgotten player, whose own row is then empty.
KEEP_THE_NUMBER = {("game", "x_player"), ("game", "o_player"), ("tally", "opponent")}


class Schema:
    """Finds the columns that name a player, by number or in text, and puts rows in their tables."""

    def __init__(self, daemon):
        self.daemon, self.serial = daemon, itertools.count(1000)
        self.columns, self.numbers, self.texts = {}, [], []
        for table, column, kind, required, default, target in daemon.query(
            """SELECT t.name, c.name, c.type, c."notnull", c.dflt_value, k."table"
               FROM sqlite_master t JOIN pragma_table_info(t.name) c
               LEFT JOIN pragma_foreign_key_list(t.name) k ON k."from" = c.name
               WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'"""
        ):
            if (required and default is None) or column == "id":
                self.columns.setdefault(table, {})[column] = target
            is_flag = (kind, required, default, target) == ("INTEGER", 1, "0", None)
            if column in IMPERSONAL.get(table, "").split() or is_flag:
                continue
            if target in (None, "player", "identity"):
                (self.numbers if kind == "INTEGER" else self.texts).append((table, column))

    def insert(self, table, values, bystander):
        """Its other columns name the bystander, game 1, a new place, or nothing in particular."""
        row = {column: bystander for owner, column in self.numbers if owner == table}
        for column, target in self.columns.get(table, {}).items():
            filler = next(self.serial)
            row.setdefault(column, 1 if target == "game" else filler)
        row |= values
        with closing(sqlite3.connect(self.daemon.database)) as db, db:
            marks = ", ".join("?" * len(row))
            db.execute(f"REPLACE INTO {table} ({', '.join(row)}) VALUES ({marks})", [*row.values()])

    def plant_number(self, player, bystander):
        for table, column in self.numbers:
            self.insert(table, {column: player}, bystander)

    def plant_text(self, player, identity, bystander):
        """One row for each way in which a row can be theirs. A seat's columns go together."""
        for table in {table for table, _ in self.texts}:
            for number in [column for owner, column in self.numbers if owner == table] or [None]:
                other_seat = {"x_player": "o_", "o_player": "x_"}.get(number, ())
                values = {
                    column: identity
                    for owner, column in self.texts
                    if owner == table and not column.startswith(other_seat)
                }
                if table == "player":
                    values |= {"id": player, "forget_due": 1 << 46}
                self.insert(table, values | ({number: player} if number else {}), bystander)

    def holding(self, player):
        query = "SELECT 1 FROM {} WHERE {} = ?"
        return {pair for pair in self.numbers if self.daemon.query(query.format(*pair), player)}


def player_of(daemon, name):
    return daemon.query("SELECT player FROM identity WHERE key = ?", f"console:{name}")[0][0]


def left_by_link(daemon, change=""):
    """The columns that still name the player who is merged away, or have lost their row."""
    with LiveConsole(daemon) as bot:
        bot.begin("old", "bob", "club")
        bot.ask("bob", "!resign", "club")
        code = re.search(r"link (\S+-\w+)", bot.ask("new", "link"))[1]
        # A rating that rests on no rated game would be dropped.
        edit(daemon.database, f"UPDATE game SET x_rating = 1500; {change}")
        schema, old, new = Schema(daemon), player_of(daemon, "old"), player_of(daemon, "new")
        schema.plant_number(old, player_of(daemon, "bob"))
        assert schema.holding(old) == set(schema.numbers)
        bot.ask("old", f"link {code}")
        assert player_of(daemon, "old") == new
        return schema.holding(old) | (set(schema.numbers) - schema.holding(new))


def left_by_forget(daemon, change=""):
    """The columns that still name a forgotten player."""
    # Only an admin can be among the ignored, and yet be heard.
    daemon.sections["bot"]["admins"] = ANN
    with LiveConsole(daemon) as bot:
        bot.begin(ANN, "bob", "club")
        await_true(lambda: not daemon.query("SELECT 1 FROM outbox"))
        edit(daemon.database, change)
        schema, ann = Schema(daemon), player_of(daemon, ANN)
        schema.plant_number(ann, player_of(daemon, "bob"))
        schema.plant_text(ann, f"console:{ANN}", player_of(daemon, "bob"))
        assert schema.holding(ann) == set(schema.numbers)
        assert "forgotten" in bot.ask(ANN, "!forget yes", "club")
    query = "SELECT 1 FROM {} WHERE instr({}, 'zelda')"
    in_text = {pair for pair in schema.texts if daemon.query(query.format(*pair))}
    return in_text | (schema.holding(ann) - KEEP_THE_NUMBER)


def test_link_merges_every_column_that_names_a_player(daemon):
    assert left_by_link(daemon) == set(), "merge these in store/players.c, or list them above"


def test_forget_erases_every_column_that_names_a_player(daemon):
    assert left_by_forget(daemon) == set(), "erase these in store/erasure.c, or list them above"


NEW_COLUMNS = """CREATE TABLE prize (winner INTEGER NOT NULL REFERENCES player, engraving TEXT);
                 ALTER TABLE uptime ADD COLUMN keeper INTEGER"""


def test_a_new_column_is_missed_by_link(daemon):
    assert left_by_link(daemon, NEW_COLUMNS) == {("prize", "winner"), ("uptime", "keeper")}


def test_a_new_column_is_missed_by_forget(daemon):
    missed = {("prize", "winner"), ("prize", "engraving"), ("uptime", "keeper")}
    assert left_by_forget(daemon, NEW_COLUMNS) == missed

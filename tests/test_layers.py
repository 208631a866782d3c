"""The check of layers, on small trees of C that are compiled for it."""

import subprocess
import sys
from pathlib import Path

import pytest

CHECK = Path(__file__).with_name("layers.py")


@pytest.fixture
def faults(tmp_path):
    """Writes and compiles the files, and returns the lines that the check prints."""

    def check(files, *, removed=(), unbuilt=()):
        for name, text in files.items():
            for folder in ("src", "build"):
                (tmp_path / folder / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "src" / name).write_text(text)
        for name in files:
            if name.endswith(".c") and name not in unbuilt:
                compiler = ["cc", "-Isrc", "-c", f"src/{name}", "-o", f"build/{name[:-2]}.o"]
                subprocess.run(compiler, cwd=tmp_path, check=True)
        for name in removed:
            (tmp_path / "src" / name).unlink()
        command = [sys.executable, CHECK, "src", "build"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == (1 if done.stderr else 0)
        return done.stderr.splitlines()

    return check


def function(name, callee=None):
    """It declares its callee itself, so that no include gives the call away."""
    if callee is None:
        return f"void {name}(void) {{}}"
    return f"void {callee}(void); void {name}(void) {{ {callee}(); }}"


def call(user, used):
    return {user: function("caller", "callee"), used: function("callee")}


def circle(folder, size):
    return {f"{folder}/f{n}.c": function(f"f{n}", f"f{(n + 1) % size}") for n in range(size)}


@pytest.mark.parametrize(
    ("user", "used"),
    [
        ("main.c", "ai/engine/search.c"),
        ("host/host.c", "host/command/move.c"),
        ("host/club/referee.c", "host/core/players.c"),
        ("host/host.c", "store/games.c"),
        ("chat/xmpp/omemo/vault.c", "chat/xmpp/stanza.c"),
        ("chat/irc/irc.c", "chat/chat.c"),
    ],
)
def test_a_call_down_the_layers_passes(faults, user, used):
    assert faults(call(user, used)) == []


@pytest.mark.parametrize(
    ("user", "used", "layer"),
    [
        ("store/games.c", "host/core/players.c", "store"),
        ("host/voice/caption.c", "host/club/referee.c", "host/voice"),
        ("host/command/move.c", "host/host.c", "host/command"),
        ("host/host.c", "service.c", "host"),
        ("chat/chat.c", "chat/irc/irc.c", "chat"),
        ("chat/irc/irc.c", "chat/xmpp/jid.c", "chat/irc"),
        ("chat/matrix/e2ee/devices.c", "chat/xmpp/omemo/vault.c", "chat/matrix"),
        ("host/host.c", "chat/console/console.c", "host"),
        ("host/club/bot.c", "ai/engine/search.c", "host/club"),
    ],
)
def test_a_call_upward_or_into_another_network_or_a_private_file_fails(faults, user, used, layer):
    assert faults(call(user, used)) == [
        f"{user} uses callee from {used}, which {layer} may not use"
    ]


def test_data_and_the_address_of_a_function_count_as_calls(faults):
    files = {
        "base/log.c": "extern int table; void run(void); int *a = &table; void (*b)(void) = run;",
        "game/record.c": "int table = 1; void run(void) {}",
    }
    assert faults(files) == [
        f"base/log.c uses {symbol} from game/record.c, which base may not use"
        for symbol in ("run", "table")
    ]


@pytest.mark.parametrize("name", ['"host/host.h"', "<host/host.h>", '"../host/host.h"'])
def test_an_include_up_the_layers_fails(faults, name):
    assert faults({"store/games.h": f"#include {name}", "host/host.h": ""}) == [
        "store/games.h includes host/host.h, which store may not use"
    ]


@pytest.mark.parametrize("header", ["store/sql.h", "store/schema.h"])
def test_only_the_store_includes_its_private_headers(faults, header):
    include = f'#include "{header}"'
    assert faults({header: "", "store/games.c": include, "host/host.c": include}) == [
        f"host/host.c includes {header}, which host may not use"
    ]


@pytest.mark.parametrize(
    ("folder", "limited", "limit"), [("host/club", "host", 3), ("chat/xmpp", "chat/xmpp", 8)]
)
def test_too_large_a_circle_fails(faults, folder, limited, limit):
    outsider = {f"{folder}/outsider.c": function("outsider", "f0")}
    assert faults(circle(folder, limit) | outsider) == []

    files = circle(folder, limit + 1)
    assert faults(files) == [
        f"{limited} has a circle of calls through {limit + 1} files, and may have {limit}: "
        + " ".join(files)
    ]


@pytest.mark.parametrize("name", ["extra.h", "extra/a.h", "host/extra/a.h", "chat/irc/extra/a.h"])
def test_a_file_outside_the_table_fails(faults, name):
    assert faults({name: ""}) == [f"{name} is in no layer: move it, or add its folder to the table"]


def test_too_many_loose_files_in_the_host_fail(faults):
    assert faults({f"host/{n}.h": "" for n in range(8)}) == []
    assert faults({"host/ninth.h": ""}) == ["host has 9 loose files, and may have 8"]


def test_request_and_the_body_of_host_stay_in_their_files(faults):
    request, host = "typedef int Request;", "struct Host { int a; };"
    assert (
        faults({"host/intake.h": request, "host/command/a.h": request, "host/host.c": host}) == []
    )

    first, second = faults({"host/club/a.h": request, "host/host.h": host})
    assert first.startswith("host/club/a.h has Request,")
    assert second.startswith("host/host.h has the body of struct Host,")


def test_the_object_of_a_removed_source_is_ignored(faults):
    assert faults(call("base/old.c", "host/host.c"), removed=["base/old.c"]) == []


def test_a_source_that_was_not_built_fails(faults):
    assert faults({"base/log.c": ""}, unbuilt=["base/log.c"]) == [
        "base/log.c has no object in build, so its calls cannot be checked"
    ]

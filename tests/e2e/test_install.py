"""What `make install` gives. tests/packaging has the slow checks."""

import os
import re
import subprocess
from collections import defaultdict

import pytest

from daemon import ROOT, run

SAMPLE = (ROOT / "conf/utttd.conf").read_text()
CONFIG = "etc/utttd/utttd.conf"
PAGES = ["share/man/man8/utttd.8", "share/man/man5/utttd.conf.5"]


def succeed(*command, **how):
    """Returns all that it printed."""
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=120, **how
    )
    assert result.returncode == 0, result.stdout
    return result.stdout


def make(target, stage):
    succeed("make", "-C", ROOT / "build/release", target, f"DESTDIR={stage}")


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir())


@pytest.fixture
def prefix(tmp_path):
    make("install", tmp_path)
    return tmp_path / "usr/local"


def test_the_installed_program_plays_from_any_folder(prefix):
    moves = "play easy\n40\n"
    assert "O played" in succeed(prefix / "bin/utttd", "--console", input=moves, cwd="/", env={})


def test_the_sample_config_is_closed_to_other_users(prefix):
    assert (prefix / CONFIG).read_text() == SAMPLE
    assert (prefix / CONFIG).parent.stat().st_mode & 0o777 == 0o750


def test_uninstall_leaves_nothing(prefix, tmp_path):
    make("uninstall", tmp_path)
    assert list(tmp_path.rglob("utttd*")) == files_in(tmp_path) == []


def test_an_operators_config_outlasts_install_and_uninstall(prefix, tmp_path):
    (prefix / CONFIG).write_text("mine")
    make("install", tmp_path)
    make("uninstall", tmp_path)
    assert files_in(prefix) == [CONFIG]
    assert (prefix / CONFIG).read_text() == "mine"


def test_a_config_that_links_to_an_absent_file_is_kept(prefix, tmp_path):
    (prefix / CONFIG).unlink()
    (prefix / CONFIG).symlink_to("unmounted")
    make("install", tmp_path)
    assert os.readlink(prefix / CONFIG) == "unmounted"


def test_the_installed_documents_lead_to_installed_files(prefix, tmp_path):
    docs = prefix / "share/doc/utttd"
    targets = [
        page.parent / link
        for page in [docs / "README", *docs.glob("docs/*.md")]
        for link in re.findall(r"\]\(([^):#]+)[)#]", page.read_text())
    ]
    for page in PAGES:
        text = (prefix / page).read_text()
        targets += [tmp_path / path for path in re.findall(r"Pa /(usr/local/\S+)", text)]
        targets += [docs / "docs" / name for name in re.findall(r"Pa (\w+\.md)", text)]
    assert docs / "docs/operating.md" in targets
    assert {str(target) for target in targets if not target.exists()} == set()


@pytest.mark.parametrize("page", PAGES)
def test_a_manual_page_is_well_formed(prefix, page):
    command = ["mandoc", "-T", "lint", "-W", "style", prefix / page]
    findings = subprocess.run(command, capture_output=True, text=True)
    assert findings.returncode <= 1, findings
    # Which other pages there are depends on the machine.
    assert re.sub(r".*referenced manual not found.*\n", "", findings.stdout) == ""
    assert not re.search(r"@\w+@", (prefix / page).read_text())


def test_the_manual_has_just_the_flags_of_help(prefix):
    items = re.findall(r"^\.It (Fl .*)", (prefix / PAGES[0]).read_text(), re.M)
    described = {f"-{name}" for item in items for name in re.findall(r"Fl (\S+)", item)}
    usages = re.findall(r"^  (-\S+(?: -\S+)?)", run("--help").stdout, re.M)
    assert described == {flag for usage in usages for flag in re.findall(r"-[-\w]+", usage)}
    assert "--console" in described


def keys_by_section(text, title, key):
    """Both patterns are for one line."""
    keys, section = defaultdict(set), None
    for line in text.splitlines():
        if match := re.match(title, line):
            section = match[1]
        elif section:
            keys[section].update(re.findall(key, line))
    return keys


def test_the_manual_has_just_the_keys_of_the_sample(prefix):
    page = (prefix / PAGES[1]).read_text()
    described = keys_by_section(page, r"\.Ss \[?(\w+)", r"Ic (\w+) No =")
    shared = described.pop("Every")
    for section in described.keys() - {"bot", "web", "monitor"}:
        described[section] |= shared
    assert described == keys_by_section(SAMPLE, r"#?\[(\w+)\]", r"^#?(\w+) =")
    assert "database" in described["bot"]


@pytest.fixture
def unit(prefix):
    """The installed unit, with its paths leading into the stage."""
    unit = prefix / "lib/systemd/system/utttd.service"
    unit.write_text(unit.read_text().replace("/usr/local", str(prefix)))
    return unit


def test_the_unit_is_sound(prefix, unit):
    environment = {**os.environ, "MANPATH": str(prefix / "share/man")}
    # A key that systemd does not know is only a warning.
    assert succeed("systemd-analyze", "verify", unit, env=environment) == ""


def test_the_unit_is_hardened(unit):
    report = succeed("systemd-analyze", "security", "--offline=yes", unit)
    assert float(re.search(r"Overall exposure level .*: ([\d.]+)", report)[1]) < 2.0, report

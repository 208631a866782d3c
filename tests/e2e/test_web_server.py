"""The web board's server: its config, its limits, and requests that no page would send."""

import gzip
import resource
import socket
import time
from pathlib import Path

import pytest

from daemon import ROOT, run
from live_console import await_true


def status_of(site, request):
    with site.connect() as link:
        link.sendall(request)
        return int(link.recv(4096).split()[1])


def check(daemon):
    daemon.write_config()
    return run("--config", daemon.config, "--check")


@pytest.mark.parametrize(
    ("keys", "url"),
    [
        ({"listen": "{port}"}, "http://127.0.0.1:{port}"),
        ({"listen": "LocalHost:{port} # here"}, "http://127.0.0.1:{port}"),
        ({"url": "HTTPS://Play.Example.org:443/"}, "https://play.example.org"),
        ({"url": "https://échecs.example:8443/a/b/"}, "https://xn--checs-9ra.example:8443/a/b"),
        ({"url": '"http://[::1]:81"'}, "http://[::1]:81"),
    ],
)
def test_addresses_as_people_write_them(site, keys, url):
    site.options.update({key: value.format(port=site.port) for key, value in keys.items()})
    site.start()
    assert f"for {url.format(port=site.port)}\n" in site.daemon.log()


@pytest.mark.parametrize(
    ("key", "value", "complaint"),
    [
        *[("listen", text, "an IP address and a port") for text in
          ["127.0.0.1", ":8080", "::1:8080", "[127.0.0.1]:80", "[:80", "0", "1.2.3.4:70000", "example.org:80", "http://127.0.0.1:80"]],
        *[("url", text, "the address that browsers open") for text in
          ["play.example.org", "ftp://a.org", "https://", "https://a.org/?b", "https://u:p@a.org", "https://a.org/<b>"]],
        ("listen", "0.0.0.0:8080", "url: missing from [web]"),
        ("guests", "some", "guests"),
    ],
)  # fmt: skip
def test_a_wrong_value_is_named(site, key, value, complaint):
    site.options[key] = value
    result = check(site.daemon)
    assert (result.returncode, complaint in result.stderr) == (78, True), result.stderr


def test_an_empty_section_will_do(daemon):
    daemon.sections["web"] = {}
    assert check(daemon).returncode == 0


def test_a_port_that_is_taken_stops_the_start(site):
    site.daemon.write_config()
    with socket.create_server(("127.0.0.1", site.port)):
        result = run("--config", site.daemon.config)
    assert result.returncode == 1
    assert f"[web] cannot listen on 127.0.0.1:{site.port}" in result.stderr


def test_every_answer_has_the_policy_and_keeps_search_engines_out(site):
    site.start()
    for path in ["/", "/games/1", "/page/main.js", "/api/lobby", "/nowhere"]:
        headers = site.visitor().get(path).headers
        assert headers["Content-Security-Policy"].startswith("default-src 'none';")
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert (headers["X-Robots-Tag"], headers["X-Content-Type-Options"]) == (
            "noindex, nofollow",
            "nosniff",
        )
    assert "Disallow: /\n" in site.visitor().get("/robots.txt").body.decode()


def test_the_page_is_all_there_and_small(site):
    site.start()
    files = [path for path in (ROOT / "src/web/page").iterdir() if path.suffix != ".html"]
    size = len(gzip.compress(site.visitor().get("/").body))
    for path in files:
        answer = site.visitor().get(f"/page/{path.name}")
        assert answer.body == path.read_bytes()
        known = {"If-None-Match": f"W/{answer.headers['ETag']}"}
        assert site.visitor().get(f"/page/{path.name}", **known).status == 304
        size += len(gzip.compress(answer.body))
    assert size < 60000


@pytest.mark.parametrize("root", ["", "/club"])
def test_posts_come_only_from_the_sites_own_origin(site, root):
    site.options["url"] = f"https://play.example.org{root}"
    site.start()
    ann = site.visitor(Origin="https://play.example.org")
    cookie = ann.post(f"{root}/api/session", guest="Ann").headers["Set-Cookie"]
    assert f"; Path={root}/;" in cookie
    assert cookie.endswith("; Secure")
    assert cookie.startswith("__Host-") == (root == "")
    assert f'src="{root}/page/main.js"' in ann.get("/").body.decode()
    for origin in ["null", "http://play.example.org", "https://play.example.org.evil.example", ""]:
        assert ann.post("/api/command", {"Origin": origin}, text="!play").status == 403
        assert ann.post("/api/session", {"Origin": origin}, guest="Eve").status == 403
    assert ann.post("/api/command", {"Sec-Fetch-Site": "same-site"}, text="!play").status == 403
    assert ann.do("!play")["created"] == 1


def test_bad_requests_get_clear_refusals(site):
    site.start()
    ann = site.guest("Ann")
    ann.do("!play")
    bodies = [
        b"",
        b"!move 40",
        b"[]",
        b"{}",
        b'{"text":7}',
        b'{"text":"\xff"}',
        b'{"text":"!40"} x',
    ]
    bodies += [b'{"text":"!40\\u0000 not"}', b'{"text":"!40"}\0x', b'{"text":' + b"[" * 4000]
    for body in bodies:
        answer = ann.request("POST", "/api/command", body)
        assert (answer.status, "The body" in answer.json["error"]) == (400, True), body
    for path in ["/api/games/0", "/api/games/-1", "/api/games/+1", "/api/games/1x", "/api/games/" + "9" * 30,
                 "/api/games/1/", "/page/../main.js", "/page/index.html", "/page/%ff.js", "/healthz"]:  # fmt: skip
        assert ann.get(path).status == 404, path
    assert ann.get("/api/command").headers["Allow"] == "POST"
    assert ann.request("DELETE", "/api/games/1").status == 405
    assert ann.request("HEAD", "/api/games/1/events").status == 200
    assert "1000" in ann.refusal("!say " + "é" * 1100).replace(",", "")
    assert ann.game()["moves"] == []


def test_what_is_too_large_is_refused_before_it_has_all_come(site):
    site.start()
    post = b"POST /api/session HTTP/1.1\r\nHost: x\r\n"
    assert status_of(site, post + b"Content-Length: 9999999999\r\n\r\n") == 413
    chunk = b"1000\r\n" + b" " * 4096 + b"\r\n"
    assert (
        status_of(site, post + b"Transfer-Encoding: chunked\r\n\r\n" + 3 * chunk + b"0\r\n\r\n")
        == 413
    )
    for size, status in [(8000, 200), (8500, 431), (11500, 431), (14000, 431)]:
        assert (
            status_of(site, b"GET / HTTP/1.1\r\nHost: x\r\nX: " + b"x" * size + b"\r\n\r\n")
            == status
        )
    assert status_of(site, b"GET /" + b"x" * 14000) == 414


def test_a_slow_client_is_cut_off_and_a_quiet_stream_is_not(site):
    site.start()
    ann = site.guest("Ann")
    ann.do("!play")
    stream = ann.watch()
    starts = [
        b"",
        b"GET / HTTP/1.1\r\nX: ",
        b"POST /api/session HTTP/1.1\r\nContent-Length: 900\r\n\r\n",
    ]
    links = [site.connect() for _ in starts]
    for link, start in zip(links, starts, strict=True):
        link.sendall(start)
    for _ in range(8):
        time.sleep(1)
        for link in links[1:]:
            link.sendall(b"x")
    for link in links:
        link.settimeout(8)
        assert link.recv(100) == b""
        link.close()
    ann.do("!move 40")
    stream.until(step=2)


def test_one_address_has_only_so_many_streams_and_gets_them_back(site):
    site.start()
    ann = site.guest("Ann")
    ann.do("!play")
    greedy = site.visitor(ann.game()["key"], X_Forwarded_For="192.0.2.1")
    streams = [greedy.watch() for _ in range(100)]
    assert greedy.get("/api/games/1/events").status == 429
    site.visitor(ann.game()["key"], X_Forwarded_For="192.0.2.2").watch()
    streams[0].close()
    await_true(lambda: greedy.request("HEAD", "/api/games/1/events").status == 200)


def test_a_full_house_leaves_room_for_players_and_for_xmpp(site, prosody):
    """With 1,600 files there is room for 575 connections, of which 431 may be spectators'."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    site.daemon.command[:0] = ["prlimit", "--nofile=1024:1600"]
    alice = prosody.person("alice")
    prosody.start()
    assert "room for only 575 connections" in site.daemon.log()
    ann = site.guest("Ann")
    ann.do("!play")
    watcher = site.visitor(ann.game()["key"])
    streams = [watcher.watch() for _ in range(431)]
    assert watcher.get("/api/games/1/events").status == 503
    ann.watch()
    ann.do("!move 40")
    assert all(stream.until(step=2) for stream in streams)

    idlers = [site.connect() for _ in range(150)]
    assert idlers[-1].recv(100).startswith(b"HTTP/1.1 503 ")
    low = [fd for fd in Path(f"/proc/{site.daemon.child.pid}/fd").iterdir() if int(fd.name) < 1024]
    assert len(low) < 40
    assert "Usage: !rules" in alice.ask(alice.direct(), "help rules")
    for link in idlers:
        link.close()

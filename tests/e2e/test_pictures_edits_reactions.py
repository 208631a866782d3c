"""Boards as pictures, boards edited in place, moves by reaction, and clocks on a quiet link."""

import socket
import ssl
from contextlib import closing
from http.client import parse_headers

import pytest

from matrix_network import MatrixNetwork
from omemo_network import OmemoNetwork
from omemo_people import OMEMO
from people import PATIENCE
from pictures import hear_picture, matrix_png, size_of
from playground.certificates import make_certificates
from xmpp_network import XmppNetwork

NO_UPLOADS = "cannot upload pictures"
LEGAL_CELL = "\U0001f7e8"
NW, N, SE = "\u2196\ufe0f", "\u2b06\ufe0f", "\u2198\ufe0f"
REPLACE = "{urn:xmpp:message-correct:0}replace"


@pytest.fixture(params=["prosody", "omemo", "matrix", "megolm"])
def network(request, make_xmpp):
    kind = {"prosody": XmppNetwork, "omemo": OmemoNetwork}.get(request.param)
    return make_xmpp(kind=kind, uploads=True) if kind else request.getfixturevalue(request.param)


def only(*names):
    return pytest.mark.parametrize("network", names, indirect=True)


def alone_with_pictures(network):
    """Someone, and their direct chat."""
    network.daemon.sections["bot"]["style"] = "image"
    alice = network.person("alice")
    network.start()
    return alice, alice.direct()


def play_by_reaction(network, table, alice, bob, carol):
    opening = table.begin(alice, bob)
    board = table.ask(alice, "!move 40")
    carol.react(table.room, board, N)
    bob.react(table.room, board, "\U0001f44d")
    bob.react(table.room, board, NW)
    latest = table.hear()
    assert "O played 36" in latest

    # On XMPP this repeats the arrow.
    bob.react(table.room, board, "\U0001f389")
    alice.react(table.room, opening, SE)
    assert "alice: that answers an old" in table.hear()
    assert network.daemon.moves() == [40, 36]


def play_by_edit(network, table, alice, bob):
    edit = table.ask(alice, "!move 4")
    notice = table.hear()
    assert "X played 4" in edit
    assert LEGAL_CELL in edit
    assert "bob: your move" in notice
    assert not network.notifies(edit, bob)
    assert network.notifies(notice, bob)
    return edit


def test_a_room_plays_by_reaction_and_then_on_an_edited_board(network):
    alice, bob, carol = map(network.person, ["alice", "bob", "carol"])
    table = network.table(alice, bob, carol)
    play_by_reaction(network, table, alice, bob, carol)
    table.ask(alice, "!set boards edit")
    board = table.ask(alice, "!board")
    edit = play_by_edit(network, table, alice, bob)

    if isinstance(network, XmppNetwork):
        assert edit.raw.find(REPLACE).get("id") == board.raw.get("id")
        assert (edit.raw.find(f"{{{OMEMO}}}encrypted") is not None) == isinstance(
            network, OmemoNetwork
        )
    else:
        clear = edit.raw.get("wire", edit.raw)["content"]
        assert clear["m.relates_to"] == {"rel_type": "m.replace", "event_id": board.id}
        assert ("ciphertext" in clear) == bool(network.strict)
        assert edit.raw["content"]["m.new_content"]["org.utttd.state"]["moves"] == [40, 36, 4]

    bob.react(table.room, board, SE)
    assert "O played 44" in table.hear()


def test_a_picture_arrives_whole_and_takes_a_reaction(network):
    alice = network.person("alice")
    table = network.table(alice)
    for place in (table.room, alice.direct()):
        alice.ask(place, "!set style image")
        alice.say(place, "!play")
        opening = hear_picture(network, alice, place)
        if not isinstance(network, OmemoNetwork):
            assert "All nine boards are empty" in opening.description
        # A notification shows the start of the text.
        assert opening.caption.text.split("\n")[2].startswith("alice: your move")
        assert opening.caption.text.split("\n")[2].endswith("40")
        assert LEGAL_CELL not in opening.caption

        alice.say(place, "!move 40")
        second = hear_picture(network, alice, place)
        assert second.png != opening.png
        alice.react(place, second.message, SE)
        # Under OMEMO the reaction went in the clear, and the answer must not.
        third = hear_picture(network, alice, place)
        assert "X played" in third.caption
        if isinstance(network, MatrixNetwork):
            assert network.notifies(third.caption, alice)
            assert len(third.caption.state["moves"]) == 4
        alice.say(place, "!resign")
        assert hear_picture(network, alice, place).caption.is_over
    assert NO_UPLOADS not in network.daemon.log()


@only("prosody")
def test_a_machine_without_fonts_still_sends_pictures(network, tmp_path):
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    network.daemon.env = {**network.daemon.env, "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")}
    alice, chat = alone_with_pictures(network)
    alice.say(chat, "!play")
    assert "your move" in hear_picture(network, alice, chat).caption


@only("matrix", "megolm")
def test_matrix_edits_a_picture_in_place(network):
    alice, chat = alone_with_pictures(network)
    alice.ask(chat, "!set boards edit")
    alice.say(chat, "!play")
    opening = hear_picture(network, alice, chat)
    edit = alice.ask(chat, "!move 40")
    assert edit.raw.get("wire", edit.raw)["content"]["m.relates_to"]["event_id"] == (
        opening.message.id
    )
    assert matrix_png(network, alice, edit.raw["content"]["m.new_content"]) != opening.png


@only("prosody")
def test_reactions_count_in_whispers_and_from_archives(network):
    alice = network.person("alice")
    table = network.table(alice)
    for game, place in enumerate([table.room, alice.direct(), f"{table.room}/ultra"], 1):
        alice.ask(place, "!play")
        alice.say(place, f"!move #{game} 40")
        board = alice.hear_until(place, "X played")[-1]
        is_archived = game < 3
        if is_archived:
            network.stop()
        alice.react(place, board, SE)
        if is_archived:
            network.start()
        assert "X played" in alice.hear(place)
        assert network.daemon.moves(game)[2] % 9 == 8


def expect_emoji_boards(network, alice, chat, cause):
    opening = alice.ask(chat, "!play")
    assert LEGAL_CELL in opening
    assert "Board, then cell" in opening
    assert LEGAL_CELL in alice.ask(chat, "!move 40")
    [line] = [line for line in network.daemon.log().splitlines() if NO_UPLOADS in line]
    assert cause in line


@pytest.mark.parametrize(
    ("how", "cause"),
    [
        ({"kind": OmemoNetwork}, "no upload service; turn on http_file_share"),
        ({"uploads": True, "settings": "http_file_share_size_limit = 10"}, "not-acceptable"),
        ({"uploads": True, "settings": 'http_external_url = "http://127.0.0.1/"'}, "no https"),
    ],
)
def test_an_xmpp_server_that_takes_no_pictures_gets_emoji(make_xmpp, how, cause):
    network = make_xmpp(**how)
    expect_emoji_boards(network, *alone_with_pictures(network), cause)


@pytest.fixture
def web():
    """A web server that says only what the test has it say."""
    with closing(socket.create_server(("127.0.0.1", 0))) as web:
        web.settimeout(PATIENCE)
        yield web


def uploading_to(web):
    url = f"https://127.0.0.1:{web.getsockname()[1]}/"
    return {"uploads": True, "settings": f'http_external_url = "{url}"'}


def accept_tls(web, folder):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(folder / "server.crt", folder / "server.key")
    return context.wrap_socket(web.accept()[0], server_side=True)


def test_an_upload_service_must_have_a_trusted_certificate(make_xmpp, web, tmp_path):
    make_certificates(tmp_path / "stranger", ["localhost"])
    network = make_xmpp(**uploading_to(web))
    alice, chat = alone_with_pictures(network)
    alice.say(chat, "!play")
    with pytest.raises(OSError, match="UNKNOWN_CA|reset"):
        accept_tls(web, tmp_path / "stranger")
    assert LEGAL_CELL in alice.hear(chat)
    assert "certificate is not trusted" in network.daemon.log()


def test_an_upload_follows_no_redirect_and_logs_no_secret(make_xmpp, web):
    network = make_xmpp(**uploading_to(web))
    alice, chat = alone_with_pictures(network)
    alice.say(chat, "!play")
    with accept_tls(web, network.server.folder / "certs") as link, link.makefile("rb") as lines:
        assert lines.readline().startswith(b"PUT ")
        headers = parse_headers(lines)
        assert size_of(lines.read(int(headers["Content-Length"])))
        link.sendall(b"HTTP/1.1 307 Moved\r\nLocation: /other\r\nContent-Length: 0\r\n\r\n")
        assert LEGAL_CELL in alice.hear(chat)
    assert "HTTP 307" in network.daemon.log()
    assert headers["Authorization"].split()[1] not in network.daemon.log()


def test_a_stalled_upload_keeps_its_place_in_order_and_holds_up_no_other(make_xmpp, web):
    network = make_xmpp(**uploading_to(web))
    alice, chat = alone_with_pictures(network)
    bob = network.person("bob")
    alice.say(chat, "!play")
    with closing(web.accept()[0]):
        alice.say(chat, "!help rules")
        assert "Usage: !rules" in bob.ask(chat, "!help rules")
        assert NO_UPLOADS not in network.daemon.log()
        assert LEGAL_CELL in alice.hear(chat)
        assert "Usage: !rules" in alice.hear(chat)
    assert NO_UPLOADS in network.daemon.log()


def test_a_board_sealed_after_its_upload_waits_for_a_commit(make_xmpp, web):
    network = make_xmpp(kind=OmemoNetwork, **uploading_to(web))
    alice, chat = alone_with_pictures(network)
    alice.say(chat, "!play")
    upload, _ = web.accept()
    with network.daemon.full_disk():
        upload.close()
        network.daemon.await_log("cannot write to the database")
    [board] = alice.unread(chat)
    assert LEGAL_CELL in board
    assert alice.failures == []


@only("prosody")
def test_a_room_that_forbids_links_still_gets_its_board(network):
    network.daemon.sections["bot"]["style"] = "image"
    alice = network.person("alice")
    table = network.table(alice, room=network.new_room("nolinks"))
    assert "your move" in table.ask(alice, "!play")
    assert LEGAL_CELL in table.hear()
    assert table.unread() == []


@only("matrix")
def test_a_homeserver_that_takes_no_pictures_gets_emoji(network, meddler):
    meddler.rules["/media/"] = lambda _: (413, {"errcode": "M_TOO_LARGE"})
    expect_emoji_boards(network, *alone_with_pictures(network), "M_TOO_LARGE")
    assert meddler.count("/media/") == 2  # The avatar, and the first board.


@only("prosody", "matrix")
def test_a_clock_falls_by_itself_on_an_idle_link(network):
    if isinstance(network, XmppNetwork):
        # No keep-alive must come to the rescue. A Matrix poll outlasts a person's patience too.
        network.options["ping_seconds"] = 600
    alice, bob = network.person("alice"), network.person("bob")
    table = network.table(alice, bob)
    table.ask(alice, "!challenge bob 0.03+0")
    table.ask(bob, "!accept")
    table.ask(alice, "!move 40")
    table.ask(bob, "!move 36")
    assert "bob (O) wins on time" in table.hear()

    chat = alice.direct()
    alice.ask(chat, "!play 0.03+0")
    alice.ask(chat, "!move 40")
    assert "wins on time" in alice.hear(chat)

"""The name and the avatar that the bot gives an account that has none."""

import base64
import hashlib
import urllib.request

import pytest

from playground.matrix_api import OPENER
from xmpp_people import XmppPerson

PUBSUB = "http://jabber.org/protocol/pubsub"
NICK = "http://jabber.org/protocol/nick"
AVATAR = "urn:xmpp:avatar"
PNG = b"\x89PNG"


def start_and_await_profile(network):
    network.start()
    done = "SELECT 1 FROM account_state WHERE key = 'profile'"
    network.daemon.wait_until(lambda: network.daemon.query(done))


def item(person, jid, node):
    query = f"<pubsub xmlns='{PUBSUB}'><items node='{node}'/></pubsub>"
    return person.request(jid, query, "get").find(f".//{{{PUBSUB}}}item")


def card_field(person, jid, name):
    reply = person.request(jid, "<vCard xmlns='vcard-temp'/>", "get")
    return reply.findtext(f".//{{vcard-temp}}{name}")


def as_operator(network, payload):
    """Sets something on the bot's account, which has yet to be started."""
    operator = XmppPerson(network.server, network.bot, network.bot)
    network.people.append(operator)
    assert operator.request(network.bot, payload).get("type") == "result"
    return operator


# The first keeps vCards apart from PEP, and the second makes the one from the other.
@pytest.mark.parametrize("module", ["vcard", "vcard_legacy"])
def test_strangers_see_a_name_and_an_avatar_in_both_forms(make_xmpp, module):
    network = make_xmpp(modules=(module,))
    alice, bot = network.person("alice"), network.bot
    start_and_await_profile(network)
    picture = base64.b64decode(item(alice, bot, f"{AVATAR}:data")[0].text)
    info = item(alice, bot, f"{AVATAR}:metadata")[0][0]
    assert picture.startswith(PNG)
    assert info.get("id") == hashlib.sha1(picture).hexdigest()
    assert int(info.get("bytes")) == len(picture)
    assert base64.b64decode(card_field(alice, bot, "BINVAL")) == picture
    assert item(alice, bot, NICK)[0].text == card_field(alice, bot, "NICKNAME") == "ultra"


def test_a_contact_hears_of_the_new_avatar_at_once(make_xmpp):
    network = make_xmpp(modules=("vcard_legacy",))
    alice = network.person("alice")
    alice.send(f"<presence type='subscribe' to='{network.bot}'/>")
    start_and_await_profile(network)
    photo = "{vcard-temp:x:update}x/{vcard-temp:x:update}photo"
    presence = alice.await_stanza(lambda xml: xml.findtext(photo))
    assert presence.findtext(photo) == item(alice, network.bot, f"{AVATAR}:data").get("id")


@pytest.mark.parametrize("pep", [True, False])
def test_the_operators_vcard_is_kept_and_completed(make_xmpp, pep):
    network = make_xmpp(modules=("vcard",), pep=pep)
    fields = "<FN>Games &amp; Co</FN><EMAIL><USERID>op@example.org</USERID></EMAIL><PHOTO/>"
    operator = as_operator(network, f"<vCard xmlns='vcard-temp'>{fields}</vCard>")
    start_and_await_profile(network)
    found = [card_field(operator, network.bot, name) for name in ("FN", "USERID", "NICKNAME")]
    assert found == ["Games & Co", "op@example.org", None]
    assert item(operator, network.bot, NICK) is None
    assert base64.b64decode(card_field(operator, network.bot, "BINVAL")).startswith(PNG)


def test_the_operators_published_avatar_is_kept(make_xmpp):
    network = make_xmpp(modules=("vcard",))
    own = f"<item id='own'><metadata xmlns='{AVATAR}:metadata'><info id='own'/></metadata></item>"
    publish = f"<pubsub xmlns='{PUBSUB}'><publish node='{AVATAR}:metadata'>{own}</publish></pubsub>"
    operator = as_operator(network, publish)
    start_and_await_profile(network)
    assert item(operator, network.bot, f"{AVATAR}:metadata").get("id") == "own"
    assert card_field(operator, network.bot, "BINVAL") is None
    assert card_field(operator, network.bot, "NICKNAME") == "ultra"


def profile(matrix):
    return matrix.bot_session.request("GET", "/profile/{}", matrix.bot)


def set_profile(matrix, field, value):
    matrix.bot_session.request("PUT", "/profile/{}/{}", matrix.bot, field, body={field: value})


def test_a_matrix_account_keeps_its_name_and_gets_an_avatar_once(matrix):
    start_and_await_profile(matrix)
    assert profile(matrix)["displayname"] == "ultra"
    media = profile(matrix)["avatar_url"].removeprefix("mxc://")
    download = urllib.request.Request(
        f"{matrix.server.url}/_matrix/client/v1/media/download/{media}",
        headers={"Authorization": f"Bearer {matrix.bot_session.token}"},
    )
    with OPENER.open(download) as reply:
        assert reply.read().startswith(PNG)

    matrix.stop()
    set_profile(matrix, "avatar_url", "")
    matrix.start()
    alice = matrix.person("alice")
    alice.await_welcome(alice.direct())
    assert not profile(matrix).get("avatar_url")


def test_a_matrix_account_keeps_its_avatar_and_gets_a_name(matrix):
    set_profile(matrix, "displayname", "")
    set_profile(matrix, "avatar_url", "mxc://localhost/own")
    start_and_await_profile(matrix)
    name = matrix.bot[1:].split(":")[0]
    assert profile(matrix) == {"displayname": name, "avatar_url": "mxc://localhost/own"}


def test_a_name_for_one_matrix_room_survives_an_upgrade(matrix):
    alice = matrix.person("alice")
    room = matrix.table(alice).room
    alice.await_welcome(room)
    matrix.daemon.change("DELETE FROM account_state WHERE key = 'profile'")
    set_profile(matrix, "avatar_url", "")
    member = ("/rooms/{}/state/m.room.member/{}", room, matrix.bot)
    matrix.bot_session.request("PUT", *member, body={"membership": "join", "displayname": "Ref"})
    start_and_await_profile(matrix)
    assert alice.request("GET", *member)["displayname"] == "Ref"

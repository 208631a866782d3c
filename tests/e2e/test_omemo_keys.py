"""The upkeep of OMEMO's keys, sessions and device lists: the bot's own, and other people's."""

import base64
from xml.etree import ElementTree

import pytest

from daemon import ROOT
from omemo_people import OMEMO, PUBSUB, fetch, flip, part, publish, recipients
from xmpp_people import XmppPerson

DAY = 24 * 3600 * 1000


@pytest.fixture
def alice(omemo):
    return omemo.person("alice")


@pytest.fixture
def bob(omemo):
    return omemo.person("bob")


@pytest.fixture
def chat(omemo, alice):
    """A direct chat with a game in it."""
    omemo.start()
    alice.ask(omemo.bot, "play")
    return omemo.bot


def bot_bundle(person):
    [device] = fetch(person, person.bot, "devicelist")
    return fetch(person, person.bot, f"bundles:{device.get('id')}")


def one_time_keys(bundle):
    return {key.text for key in part(bundle, "prekeys")}


def test_a_device_that_is_taken_off_the_list_is_left_out(omemo, alice, chat):
    phone = omemo.second_device(alice)
    assert recipients(phone.ask(chat, "board").raw) == {alice.device, phone.device}
    alice.disconnect()
    publish(phone, "devicelist", f"<list xmlns='{OMEMO}'><device id='{phone.device}'/></list>")
    assert recipients(phone.ask(chat, "board").raw) == {phone.device}


def test_news_of_a_list_without_the_list_leaves_no_device_out(omemo, alice, bob):
    table = omemo.table(alice, bob)
    table.ask(alice, "!play")
    reply = bob.request(
        bob.jid,
        f"<pubsub xmlns='{PUBSUB}#owner'><configure node='{OMEMO}.devicelist'>"
        "<x xmlns='jabber:x:data' type='submit'>"
        "<field var='pubsub#deliver_payloads'><value>0</value></field></x></configure></pubsub>",
    )
    assert reply.get("type") == "result"
    publish(bob, "devicelist", f"<list xmlns='{OMEMO}'><device id='{bob.device}'/></list>")
    assert recipients(alice.ask(table.room, "!board").raw) == {alice.device, bob.device}


@pytest.mark.parametrize("broken", ["signedPreKeySignature", "identityKey", "prekeys", "all"])
def test_a_damaged_bundle_is_logged_and_harms_nobody_else(omemo, alice, bob, broken):
    table = omemo.table(alice, bob)
    sealed = alice.seal(table.room, "!play")
    node = f"bundles:{bob.device}"
    good = fetch(bob, bob.jid, node)
    bad = ElementTree.fromstring(ElementTree.tostring(good))
    if broken == "signedPreKeySignature":
        flip(part(bad, broken), 5)
    for element in {
        "identityKey": [part(bad, "identityKey")],
        "prekeys": part(bad, "prekeys"),
        "all": bad,
    }.get(broken, []):
        element.text = "BQ=="
    publish(bob, node, ElementTree.tostring(bad, encoding="unicode"))
    alice.post(table.room, sealed)
    assert recipients(alice.hear(table.room).raw) == {alice.device}
    alice.ask(table.room, "!40")
    assert omemo.daemon.log().count(f"bundle of device {bob.device} is damaged") == 1

    publish(bob, node, ElementTree.tostring(good, encoding="unicode"))
    publish(bob, "devicelist", f"<list xmlns='{OMEMO}'><device id='{bob.device}'/></list>")
    alice.ask(table.room, "!board")
    assert "X played 40" in bob.hear(table.room)


def test_a_lost_session_is_repaired(omemo, alice, chat):
    alice.ask(chat, "board")
    omemo.daemon.change("DELETE FROM account_state WHERE key LIKE 'omemo-session:%'")
    omemo.start()
    since = len(alice.stanzas)
    assert "send it again" in alice.ask(chat, "40")
    alice.await_empty_message(since)
    assert "X played 40" in alice.ask(chat, "40")


def test_a_spent_key_is_replaced_and_serves_two_who_chose_it_unseen(omemo, alice, bob):
    omemo.start()
    before = one_time_keys(bot_bundle(alice))
    omemo.daemon.finish()
    meddler = XmppPerson(omemo.server, omemo.bot, omemo.bot)
    bundle = bot_bundle(alice)
    del part(bundle, "prekeys")[1:]
    node = f"bundles:{fetch(alice, omemo.bot, 'devicelist')[0].get('id')}"
    publish(meddler, node, ElementTree.tostring(bundle, encoding="unicode"))
    meddler.disconnect()
    for person in (alice, bob):
        person.say(omemo.bot, "play")
    omemo.start()
    assert "#1" in alice.hear(omemo.bot)
    assert "#2" in bob.hear(omemo.bot)
    omemo.daemon.wait_until(lambda: len(one_time_keys(bot_bundle(alice)) - before) == 1)
    assert before - one_time_keys(bot_bundle(alice)) == one_time_keys(bundle)


def test_the_signed_key_is_rotated_and_the_old_one_still_serves(omemo, alice):
    omemo.start()
    old = bot_bundle(alice)
    sealed = alice.seal(omemo.bot, "play")
    omemo.daemon.change(
        "UPDATE account_state SET value = (substr(value, 1, 13) - ?) || substr(value, 14)"
        " WHERE key LIKE 'omemo-signed:%'",
        40 * DAY,
    )
    omemo.start()
    new = bot_bundle(alice)
    assert part(new, "identityKey").text == part(old, "identityKey").text
    assert part(new, "signedPreKeyPublic").text != part(old, "signedPreKeyPublic").text
    alice.post(omemo.bot, sealed)
    assert "#1" in alice.hear(omemo.bot)


def test_an_unused_session_is_forgotten(omemo, alice, bob, chat):
    bob.ask(chat, "play")
    omemo.daemon.await_empty_outbox()
    omemo.daemon.change(
        "UPDATE account_state SET value = (substr(value, 1, 13) - ?) || substr(value, 14)"
        " WHERE key LIKE 'omemo-session:alice%'",
        401 * DAY,
    )
    omemo.daemon.change("DELETE FROM account_state WHERE key = 'omemo-own:last-pruned'")
    omemo.start()
    assert omemo.daemon.query("SELECT key FROM account_state WHERE key LIKE 'omemo-session:%'") == [
        (f"omemo-session:{bob.jid}/{bob.device}",)
    ]


def test_the_bot_lists_itself_again_and_opens_a_closed_list(omemo, alice):
    other = XmppPerson(omemo.server, omemo.bot, omemo.bot)
    omemo.people.append(other)
    theirs = f"<list xmlns='{OMEMO}'><device id='7'/></list>"
    publish(other, "devicelist", theirs)
    assert fetch(alice, omemo.bot, "devicelist") is None
    omemo.start()
    listed = [device.get("id") for device in fetch(alice, omemo.bot, "devicelist")]
    assert (len(listed), listed[0]) == (2, "7")
    publish(other, "devicelist", theirs)
    omemo.daemon.wait_until(lambda: len(fetch(alice, omemo.bot, "devicelist")) == 2)


def test_a_long_monologue_gets_an_empty_answer(omemo, alice):
    table = omemo.table(alice)
    for number in range(53):
        alice.say(table.room, f"talk {number}")
    alice.await_empty_message()
    assert table.unread() == []


def test_made_up_devices_take_bounded_room_and_bounded_answers(omemo, alice):
    omemo.start()
    sealed = alice.seal(omemo.bot, "x")
    sealed.remove(part(sealed, "payload"))
    since = len(alice.stanzas)
    for device in range(1, 91):
        part(sealed, "header").set("sid", str(device))
        alice.post(omemo.bot, sealed)
    alice.say_in_clear(omemo.bot, "rules")
    alice.hear(omemo.bot)
    assert 64 < len(list(filter(recipients, alice.stanzas[since:]))) <= 80
    for shelf in ("omemo-session:%", "omemo-identity:%"):
        assert len(omemo.daemon.query("SELECT 1 FROM account_state WHERE key LIKE ?", shelf)) == 64


def test_help_shows_both_fingerprints(omemo, matrix, alice):
    omemo.start()
    matrix.await_ready()
    text = alice.ask(omemo.bot, "help encryption").text.replace(" ", "")
    assert base64.b64decode(part(bot_bundle(alice), "identityKey").text)[1:].hex() in text
    [device] = matrix.bot_devices()
    keys = matrix.server.admin.request(
        "POST", "/keys/query", body={"device_keys": {matrix.bot: []}}
    )
    assert keys["device_keys"][matrix.bot][device]["keys"][f"ed25519:{device}"] in text


def test_the_keys_of_the_first_format_still_serve(omemo, alice):
    omemo.daemon.database.write_bytes((ROOT / "tests/databases/format-1-omemo.db").read_bytes())
    omemo.start()
    assert "#2" in alice.ask(omemo.bot, "play")
    key = base64.b64decode(part(bot_bundle(alice), "identityKey").text)[1:].hex()
    assert key == "92a80e80759aebb50f9cb65a61f8599b7bfc92c77d0a05fbc1c3b42dfd2fc922"

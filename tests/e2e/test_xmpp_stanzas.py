"""Stanzas of every kind, well meant or not."""

from xml.sax.saxutils import escape

import pytest

DISCO = "http://jabber.org/protocol/disco#info"


@pytest.fixture
def alice(prosody):
    prosody.start()
    return prosody.person("alice")


def bot_resource(network, person):
    return person.ask(network.bot, "rules").raw.get("from")


def test_contact_requests_are_approved(prosody, alice):
    alice.send(f"<presence type='subscribe' to='{prosody.bot}'/>")
    presence = alice.await_stanza(lambda xml: xml.get("from", "").startswith(f"{prosody.bot}/"))
    assert presence.get("type") is None


def test_every_request_is_answered(prosody, alice):
    bot = bot_resource(prosody, alice)
    assert alice.request(bot, "<ping xmlns='urn:xmpp:ping'/>", "get").get("type") == "result"
    info = alice.request(bot, f"<query xmlns='{DISCO}'/>", "get")
    features = [feature.get("var") for feature in info.iter(f"{{{DISCO}}}feature")]
    assert info.find(f".//{{{DISCO}}}identity").get("type") == "bot"
    assert "urn:xmpp:ping" in features
    assert features == sorted(features), "the capabilities hash is made in this order"
    for kind in ("get", "set"):
        assert alice.request(bot, "<what xmlns='urn:example'/>", kind).get("type") == "error"


def test_a_ping_is_answered_after_the_commands_before_it(prosody, alice):
    bot = bot_resource(prosody, alice)
    prosody.daemon.await_empty_outbox()
    alice.send(f"<message type='chat' to='{bot}'><body>play</body></message>")
    alice.request(bot, "<ping xmlns='urn:xmpp:ping'/>", "get")
    assert "#1 alice (X)" in alice.stanzas[-1].findtext("{jabber:client}body")


def test_only_real_messages_are_commands(prosody, alice):
    bot = bot_resource(prosody, alice)
    forwarded = (
        "<forwarded xmlns='urn:xmpp:forward:0'><delay xmlns='urn:xmpp:delay' stamp='2099-01-01T00:00:00Z'/>"
        f"<message xmlns='jabber:client' type='chat' from='{alice.jid}'><body>play</body></message></forwarded>"
    )
    for kind in ("error", "groupchat", "headline"):
        alice.send(f"<message type='{kind}' to='{bot}' id='x'><body>!play</body></message>")
    for child in (
        f"<result xmlns='urn:xmpp:mam:2' id='1' queryid='1'>{forwarded}</result>",
        f"<received xmlns='urn:xmpp:carbons:2'>{forwarded}</received>",
        "<composing xmlns='http://jabber.org/protocol/chatstates'/>",
        "<body>play</body><reactions xmlns='urn:xmpp:reactions:0' id='1'/>",
        "<body xmlns='urn:example'>play</body>",
    ):
        alice.send(f"<message type='chat' to='{bot}'>{child}</message>")
    assert alice.unread(prosody.bot) == []


def test_a_resent_message_counts_once(prosody, alice):
    sent = alice.say(prosody.bot, "play")
    alice.say(prosody.bot, "play", id=sent)
    assert len(alice.unread(prosody.bot)) == 1


def test_an_unknown_cipher_is_explained_once(prosody, alice):
    omemo = "<encrypted xmlns='urn:xmpp:omemo:2'><payload>AA==</payload></encrypted>"
    alice.say(prosody.bot, "play", omemo)
    alice.send(f"<message type='chat' to='{prosody.bot}'>{omemo}</message>")
    [explanation] = alice.unread(prosody.bot)
    assert "cannot read that kind of encryption" in explanation


@pytest.mark.parametrize(
    ("end", "outcome"), [(9, "X played 40"), (99, "not a command"), (-1, "not a command")]
)
def test_a_replys_quotation_is_cut_by_code_points(prosody, alice, end, outcome):
    board = alice.ask(prosody.bot, "play")
    fallback = f"<fallback xmlns='urn:xmpp:fallback:0' for='urn:xmpp:reply:0'><body start='0' end='{end}'/></fallback>"
    assert outcome in alice.ask(prosody.bot, "🟨🟨 said:\n40", extra=fallback, reply_to=board)


def test_a_quotation_that_dino_counts_in_bytes_is_cut_at_its_end(prosody, alice):
    board = alice.ask(prosody.bot, "play")
    quotation = "> 🟨\n"
    fallback = f"<fallback xmlns='urn:xmpp:fallback:0' for='urn:xmpp:reply:0'><body start='0' end='{len(quotation.encode())}'/></fallback>"
    answer = alice.ask(prosody.bot, f"{quotation}move 40", extra=fallback, reply_to=board)
    assert "X played 40" in answer


def test_an_encrypted_typing_notice_gets_no_answer(prosody, alice):
    omemo = "<encrypted xmlns='urn:xmpp:omemo:2'><payload>AA==</payload></encrypted>"
    hint = "<no-store xmlns='urn:xmpp:hints'/>"
    alice.send(f"<message type='chat' to='{prosody.bot}'>{omemo}{hint}</message>")
    assert alice.unread(prosody.bot) == []


def test_odd_names_leave_the_stream_up(prosody, alice):
    alice.name = "é" * 63 + "☃☃"
    table = prosody.table(alice)
    assert "é" * 63 + "☃…: your move" in table.ask(alice, "!play")
    assert "shown as “ab c]]><&”" in table.ask(alice, "!name a\x7f\x9bb\u2028c]]><&")
    assert prosody.daemon.log().count("online") == 1


@pytest.mark.parametrize("size", [4000, 14000, 60000, 200000])
def test_a_large_stanza_is_read_to_its_end(prosody, alice, size):
    padding = f"<padding xmlns='urn:example'>{escape('x' * size)}</padding>"
    assert "Nine small" in alice.ask(prosody.bot, "rules", extra=padding)


def test_the_rest_of_a_tls_record_is_read_from_a_silent_socket(prosody, alice):
    """libstrophe reads 4 kB of a record at a time, and any later traffic would hide a stall."""
    alice.ask(prosody.bot, "rules")
    for size in (5000, 9000, 13000, 15000):
        prosody.daemon.await_empty_outbox()
        alice.say(prosody.bot, "rules", f"<padding xmlns='urn:example'>{'x' * size}</padding>")
        assert "Nine small" in alice.hear(prosody.bot)


def test_the_deepest_stanza_does_no_harm(make_xmpp):
    prosody = make_xmpp(modules=())
    prosody.start()
    nest = "<a xmlns='urn:example'>" + "<a>" * 24900 + "</a>" * 24901
    assert "Nine small" in prosody.person("alice").ask(prosody.bot, "rules", extra=nest)


def test_a_stanza_over_the_limit_is_passed_over(make_xmpp):
    prosody = make_xmpp(modules=(), settings="c2s_stanza_size_limit = 4000000")
    prosody.start()
    alice = prosody.person("alice")
    for size, answers in [(1_040_000, 1), (1_050_000, 0)]:
        alice.say(prosody.bot, "rules", extra=f"<a xmlns='urn:example'><b>{'x' * size}</b><c/></a>")
        assert len(alice.unread(prosody.bot)) == answers
        assert prosody.daemon.log().count("ignored a stanza") == 1 - answers
    assert prosody.daemon.log().count("online") == 1


# Prosody writes an attribute's namespace out wherever it is used, which makes megabytes of the
# first. libstrophe would do so with the second, and take seconds over the third. What Prosody makes
# of the others is not well formed.
UNREADABLE = [
    f"<a xmlns:n='urn:{'x' * 40_000}' " + " ".join(f"n:a{n}=''" for n in range(120)) + "/>",
    f"<a xmlns='urn:{'x' * 10_000}'>" + "<b/>" * 1000 + "</a>",
    "<a xmlns='urn:example'>" + "<b/>x" * 16_000 + "</a>",
    "<xml:a/>",
    "<a xmlns='urn:example' xml:a=''/>",
]


@pytest.mark.parametrize("archived", [False, True])
def test_a_stanza_that_cannot_be_read_costs_no_other(prosody, alice, archived):
    alice.ask(prosody.bot, "play")
    if archived:
        prosody.stop()
    for extra in UNREADABLE:
        alice.say(prosody.bot, "resign", extra)
    alice.say(prosody.bot, "40")
    if archived:
        prosody.start()
    assert "X played 40" in alice.hear(prosody.bot)
    assert prosody.daemon.log().count("online") == 1
    assert prosody.daemon.log().count("ignored a stanza") == 1


@pytest.mark.parametrize(("attributes", "answers"), [(63, 1), (64, 0)])
def test_a_stanza_with_too_many_attributes_is_passed_over(prosody, alice, attributes, answers):
    listed = " ".join(f"a{n}=''" for n in range(attributes))
    alice.say(prosody.bot, "rules", f"<a xmlns='urn:example' {listed}/>")
    assert len(alice.unread(prosody.bot)) == answers


def test_boards_carry_their_state_on_request(prosody, alice):
    table = prosody.table(alice)
    assert table.ask(alice, "!play").state is None
    table.ask(alice, "!set state on")
    table.ask(alice, "!set style text")
    board = table.ask(alice, "!40")
    assert board.state["type"] == "boardUpdate"
    assert board.state["moves"] == prosody.daemon.moves()
    assert board.text.count("\n```\n") == 2

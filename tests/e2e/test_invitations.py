"""Nobody's invitations use up an account's rooms."""

from test_any_network import on
from xmpp_people import MUC

SHARE = 5
DIRECT_SHARE = 10
XMPP_ROOMS = 100
REASON = "too many rooms that you invited me to have had no game"


def bring(network, person, name, **how):
    room = network.invite(person, name, **how)
    network.daemon.await_log(f"joined {room}")
    return room


def fill_share(network, person):
    network.start()
    return [bring(network, person, f"den{number}") for number in range(SHARE)]


def invite_directly(network, person, room):
    person.send(
        f"<message to='{network.bot}'><x xmlns='jabber:x:conference' jid='{room}'/></message>"
    )


@on("prosody", "matrix", "inspircd")
def test_an_inviter_has_a_share_that_outlasts_a_restart_and_that_a_game_frees(network):
    alice, mallory = network.person("alice"), network.person("mallory")
    rooms = fill_share(network, mallory)
    network.stop()
    network.start()
    refused = [network.invite(mallory, f"more{number}") for number in range(3)]
    bring(network, alice, "club")
    assert network.daemon.log().count(REASON) == 1
    assert not any(f"joined {room}" in network.daemon.log() for room in refused)
    assert "mallory" not in str(network.daemon.stored("invitation:").values())

    assert "#1 mallory (X)" in mallory.ask(rooms[0], "!play")
    bring(network, mallory, "earned")


def test_an_irc_inviter_is_told_why_once(irc):
    mallory = irc.person("mallory")
    fill_share(irc, mallory)
    for number in range(3):
        irc.invite(mallory, f"more{number}")
    mallory.await_line(f"NOTICE mallory :I will not join #more0: {REASON}")
    mallory.ask(irc.bot, "help")
    assert sum(REASON in line for line in mallory.lines) == 1


def test_an_xmpp_inviter_is_told_why_through_the_room(xmpp):
    mallory = xmpp.person("mallory")
    fill_share(xmpp, mallory)
    xmpp.invite(mallory, "more")
    path = f"{{{MUC}#user}}x/{{{MUC}#user}}decline/{{{MUC}#user}}reason"
    assert REASON in mallory.await_stanza(lambda xml: xml.findtext(path)).findtext(path)


def test_a_matrix_inviter_is_told_why_and_can_still_open_direct_chats(matrix):
    mallory = matrix.person("mallory")
    fill_share(matrix, mallory)
    room = matrix.invite(mallory, "more")
    mallory.await_membership(room, matrix.bot, "leave")
    leaving = mallory.request("GET", "/rooms/{}/state/m.room.member/{}", room, matrix.bot)
    assert REASON in leaving["reason"]

    chats = []
    for _ in range(DIRECT_SHARE + 1):
        chats.append(mallory.open_chat())
        mallory.await_membership(chats[-1], matrix.bot)
    mallory.await_membership(chats[0], matrix.bot, "leave")
    assert "#1 mallory (X)" in mallory.ask(chats[-1], "play")
    joined = matrix.bot_session.request("GET", "/joined_rooms")["joined_rooms"]
    assert len(joined) == SHARE + DIRECT_SHARE


def test_a_hundred_invitations_from_one_person_leave_room_for_others(prosody):
    alice, mallory = prosody.person("alice"), prosody.person("mallory")
    prosody.start()
    for number in range(XMPP_ROOMS):
        room = prosody.new_room(f"den{number}x")
        mallory.create(room)
        invite_directly(prosody, mallory, room)
    assert [REASON in message for message in mallory.unread(prosody.bot)] == [True]
    assert "#1 alice (X)" in alice.ask(bring(prosody, alice, "club"), "!play")
    assert len(prosody.daemon.stored("room:")) == SHARE + 1


def test_a_full_account_gives_up_the_longest_unused_room_without_a_game(prosody):
    """These rooms hide who invites, and are then stored as the released version stored them."""
    alice, mallory = prosody.person("alice"), prosody.person("mallory")
    configured = prosody.table(alice).room
    played = bring(prosody, alice, "played")
    alice.ask(played, "!play")
    hidden = [
        bring(prosody, mallory, f"den{number}", whois="moderators")
        for number in range(XMPP_ROOMS - 2)
    ]
    for room in hidden[:50] + hidden[51:]:
        mallory.ask(room, "!games")
    prosody.stop()
    prosody.daemon.change("DELETE FROM account_state WHERE key LIKE 'invitation:%'")
    prosody.start()
    prosody.daemon.await_log("joined", XMPP_ROOMS)

    bring(prosody, alice, "club")
    assert prosody.daemon.log().count("] left ") == 1
    prosody.await_departure(mallory, hidden[50])
    assert f"left {hidden[50]}" in prosody.daemon.log()
    assert "X played 40" in alice.ask(played, "!40")
    assert "#2 alice (X)" in alice.ask(configured, "!play")

#include "chat/xmpp/invite.h"

#include <string.h>

#include "base/log.h"
#include "chat/xmpp/arrivals.h"
#include "chat/xmpp/places.h"

/* A stored value is one of these marks, and then the room's password. */
#define KEY_PREFIX "room:"
enum {
    MARK_INVITED = '?',
    MARK_KNOWN = '!',
    MARK_CONFIGURED = '=', /* Only the password is kept: the config decides whether to join. */
    /* ejabberd lets an account into 100. */
    ROOMS_MAX = 100,
};

/* What an invitation says. */
typedef struct {
    const char *jid;
    const char *inviter;
    const char *password; /* Or NULL. */
    Stanza *mediated;     /* Its invite element, if it came through the room; or NULL. */
} Offer;

static void remember(Room *room)
{
    char mark = room->known ? MARK_KNOWN : MARK_INVITED;
    g_autofree char *value = g_strdup_printf("%c%s", room->configured ? MARK_CONFIGURED : mark,
                                             room->password != NULL ? room->password : "");

    account_state_put(&room->account->state, KEY_PREFIX, room->jid,
                      room->configured && room->password == NULL ? NULL : value);
    chat_wake(&room->account->context);
}

void invite_confirm(Room *room)
{
    gboolean news = !room->known && !room->configured;

    room->known = TRUE;
    if (news)
        remember(room);
    arrivals_room(room);
}

void invite_forget(Room *room)
{
    Account *account = room->account;
    g_autofree char *place = place_of_room(room);

    invitations_forget_room(account->invitations, place);
    silencers_forget_room(account->silencers, place);
    /* They would be needed if the bot came back to its games, and could not be learnt again. */
    if (!chat_room_use(&account->context, &account->chat, place).had_game)
        bans_forget(room);
    arrivals_forget(room);
    account_state_put(&account->state, KEY_PREFIX, room->jid, NULL);
    chat_wake(&account->context);
    g_hash_table_remove(account->rooms, room->jid);
}

void invite_recall(Account *account)
{
    g_auto(GStrv) jids = account_state_list(&account->state, KEY_PREFIX);

    for (char **jid = jids; *jid != NULL; jid++) {
        g_autofree char *value = account_state_get(&account->state, KEY_PREFIX, *jid);
        if (value == NULL || *value == '\0')
            continue;
        if (value[0] == MARK_CONFIGURED && room_find(account, *jid) == NULL) {
            account_state_put(&account->state, KEY_PREFIX, *jid, NULL);
            continue;
        }

        Room *room = room_add(account, *jid);
        room->known = value[0] == MARK_KNOWN;
        room->password = value[1] != '\0' ? g_strdup(value + 1) : NULL;
        if (room->configured && value[0] != MARK_CONFIGURED)
            remember(room);
    }
}

static void seek(Room *room)
{
    remember(room);
    if (room->state >= ROOM_JOINING)
        return;
    room->state = ROOM_OUT;
    backoff_reset(&room->rejoin);
    if (room->account->online)
        room_resume(room);
}

void invite_reconfigure(Account *account, const char *const *rooms)
{
    g_auto(GStrv) before = account->options.rooms;

    account->options.rooms = options_rooms(rooms);
    for (char **jid = before; *jid != NULL; jid++) {
        Room *room = room_find(account, *jid);
        if (room != NULL && !g_strv_contains((const char *const *)account->options.rooms, *jid)) {
            room->configured = FALSE;
            room_quit(room);
        }
    }
    for (char **jid = account->options.rooms; *jid != NULL; jid++) {
        Room *room = room_add(account, *jid);
        room->configured = TRUE;
        seek(room);
    }
}

static GPtrArray *invited_places(const Account *account)
{
    g_autoptr(GList) rooms = g_hash_table_get_values(account->rooms);
    GPtrArray *places = g_ptr_array_new_with_free_func(g_free);

    for (GList *link = rooms; link != NULL; link = link->next) {
        if (!((Room *)link->data)->configured)
            g_ptr_array_add(places, place_of_room(link->data));
    }
    return places;
}

/* An invitation that came through the room is declined through it. A direct one (XEP-0249) has no
 * form for that, and gets a plain message. */
static void decline(Account *account, const Offer *offer, const char *reason)
{
    const char *via_room = stanza_attribute(offer->mediated, "from");
    g_autoptr(GString) xml = g_string_new(NULL);

    if (offer->mediated == NULL)
        xml_append(xml,
                   "<message type='chat' to='%s'><body>I will not join %s: %s.</body></message>",
                   offer->inviter, offer->jid, reason);
    else if (via_room != NULL)
        xml_append(xml,
                   "<message to='%s'><x xmlns='" NS_MUC_USER "'><decline to='%s'><reason>%s"
                   "</reason></decline></x></message>",
                   offer->jid, via_room, reason);
    if (xml->len > 0)
        link_send(account->link, xml->str);
}

/* Returns whether the bot is to join a new room, for which it may have left another. */
static gboolean admit(Account *account, const Offer *offer)
{
    g_autofree char *place = place_of_room_address(offer->jid);
    g_autoptr(GPtrArray) places = invited_places(account);
    InvitationVerdict verdict =
        invitations_judge(account->invitations,
                          &(Invitation){.place = place,
                                        .inviter = offer->inviter,
                                        .rooms = places,
                                        .is_full = g_hash_table_size(account->rooms) >= ROOMS_MAX});

    if (verdict.leave != NULL)
        room_quit(place_resolve(account, verdict.leave).room);
    if (verdict.is_news) {
        log_info("[%s] declined an invitation to %s by %s: \"%s\"", account->options.title,
                 offer->jid, offer->inviter, verdict.refusal);
        decline(account, offer, verdict.refusal);
    }
    return verdict.refusal == NULL;
}

static void follow(Account *account, const Offer *offer)
{
    Room *room = room_find(account, offer->jid);

    /* A mediated invitation may come in both forms at once. */
    if (room != NULL && room->state >= ROOM_JOINING)
        return;
    if (room == NULL && !admit(account, offer))
        return;
    log_info("[%s] invited to %s by %s", account->options.title, offer->jid, offer->inviter);
    room = room_add(account, offer->jid);
    g_free(room->inviter);
    room->inviter = g_strdup(offer->inviter);
    if (offer->password != NULL && *offer->password != '\0') {
        g_free(room->password);
        room->password = g_strdup(offer->password);
    }
    seek(room);
}

/* The room says who invites. That is believed only of a room beside the inviter's or our domain;
 * otherwise, and where the room hides the inviter, the room itself must be allowed. */
static const char *mediated_inviter(const Account *account, const char *room, const char *claimed)
{
    const char *service = jid_domain(room);

    return jid_is_account(claimed) && (jid_is_subdomain(service, jid_domain(claimed)) ||
                                       jid_is_subdomain(service, jid_domain(account->options.jid)))
               ? claimed
               : room;
}

gboolean invite_is_one(Stanza *message)
{
    return stanza_child(stanza_child(message, "x", NS_MUC_USER), "invite", NULL) != NULL ||
           stanza_child(message, "x", NS_CONFERENCE) != NULL;
}

void invite_take(Account *account, const Jid *from, Stanza *message)
{
    Stanza *details = stanza_child(message, "x", NS_MUC_USER);
    Stanza *mediated = from->resource == NULL ? stanza_child(details, "invite", NULL) : NULL;
    Stanza *direct = stanza_child(message, "x", NS_CONFERENCE);
    g_auto(Jid) named = jid_parse(mediated != NULL ? stanza_attribute(mediated, "from")
                                                   : stanza_attribute(direct, "jid"));
    const char *jid = mediated != NULL ? from->bare : named.bare;
    const char *inviter =
        mediated != NULL ? mediated_inviter(account, jid, named.bare) : from->bare;
    g_autofree char *password = mediated != NULL
                                    ? stanza_text(stanza_child(details, "password", NULL))
                                    : g_strdup(stanza_attribute(direct, "password"));
    const Room *room = room_find(account, jid);

    if (!jid_is_account(jid) || strcmp(jid, account->options.jid) == 0)
        return;
    if (chat_allows(&account->context, inviter) ||
        (mediated != NULL && room != NULL && room->configured))
        follow(account, &(Offer){jid, inviter, password, mediated});
    else
        log_info("[%s] ignored an invitation to %s: %s is not in allow", account->options.title,
                 jid, inviter);
}

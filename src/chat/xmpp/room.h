/* The bot's stay in one group chat: joining, making sure that it is still in, and rejoining. */
#pragma once

#include "chat/xmpp/account.h"
#include "chat/xmpp/bans.h"
#include "chat/xmpp/members.h"
#include "chat/xmpp/occupants.h"

typedef enum {
    ROOM_OUT,     /* Waiting for the link, or to try again. */
    ROOM_BARRED,  /* Until an invitation or a restart. */
    ROOM_JOINING, /* Waiting for our own presence. */
    ROOM_SYNCING, /* Learning its features and catching up; live messages are held. */
    ROOM_IN,
} RoomState;

struct Room {
    Account *account;
    char *jid;
    char *password;
    char *inviter; /* From an invitation until the bot is in; NULL after a restart. */
    gboolean configured;
    gboolean known; /* We have been in it, so it is a room and not somebody's account. */

    RoomState state;
    char *nick;
    int nick_attempts;
    gboolean has_voice;
    gboolean is_ours;      /* The bot owns it. */
    gboolean past_history; /* What was replayed on joining has ended. */
    gboolean doubted;      /* Nothing is sent until a self-ping has been answered. */
    gboolean heard;        /* Anything, since the last keep-alive. */
    int64_t heard_at;      /* When it last showed that the bot is in, by chat_monotonic(). */
    guint timer;
    Backoff rejoin;
    int64_t in_since;
    char *last_complaint;

    gboolean described; /* The next five are known. */
    gboolean has_occupant_ids;
    gboolean persistent;
    gboolean shows_jids; /* To everyone. */
    gboolean private;
    gboolean can_encrypt; /* Members only, whose JIDs everyone sees. */

    GHashTable *occupants; /* Nick -> Occupant, without the bot. */
    Members members;
    Bans bans;
    Archive archive;
    GQueue held;
};

static inline Room *room_find(const Account *account, const char *jid)
{
    return g_hash_table_lookup(account->rooms, jid);
}

/* The room with that address, added to the account if need be. */
Room *room_add(Account *account, const char *jid);
void room_free(Room *room);

/* Forgets the present stay, without a word to the server. */
void room_reset(Room *room);
/* Joins, unless barred. */
void room_resume(Room *room);
void room_join(Room *room);

/* Leaves of its own accord. Frees the room unless it is configured. */
void room_quit(Room *room);

/* It has sent something that only an occupant gets. */
void room_hear(Room *room);
void room_keep_alive(Room *room);
/* Pings the bot's own nick to learn that it is still in, unless such a ping is already out. */
void room_ping(Room *room);
/* Something suggests that we may have dropped out. */
void room_doubt(Room *room);
/* Its configuration has changed. */
void room_describe(Room *room);

/* What the room's presence says about us. The last two may free the room. */
void room_entered(Room *room, const char *nick, gboolean created);
void room_refused(Room *room, const char *condition);
typedef enum {
    ROOM_DROPPED,
    ROOM_KICKED,
    ROOM_BANNED,
    ROOM_DESTROYED,
} RoomExit;
void room_left(Room *room, RoomExit how);

/* Logs a trouble once, however often it comes up in a row. */
void room_complain(Room *room, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* What to tell the operator when a join fails for good; NULL if the condition may pass. */
const char *room_advice(const char *condition);

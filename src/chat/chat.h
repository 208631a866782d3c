/* The one interface between the host and a chat network.
 *
 * A Chat is one account. It reports to a ChatSink, keeps what it must remember in a ChatState, and
 * sends in two steps: send() is called inside a transaction and only prepares; then the chat hears
 * either commit() or rollback(). Everything runs on the main thread. Strings in arguments are
 * borrowed for the length of the call.
 *
 * Every time that a chat reports is on this machine's wall clock as that stands now, however the
 * server's clock differs from it, and however it was set a moment ago. */
#pragma once

#include <glib.h>

#include "base/config.h"
#include "base/world.h"

enum {
    CHAT_IDENTITIES_MAX = 3,
    /* A reaction may be any text, but a longer one is no emoji. */
    CHAT_REACTION_BYTES_MAX = 64,
};

/* A person, as far as the network can prove it. */
typedef struct {
    /* Keys that are unique across networks, the most lasting first, then NULL. There is none if
     * the sender cannot be proved. */
    const char *identities[CHAT_IDENTITIES_MAX + 1];
    const char *name;    /* What others see in this place; anyone may choose it. */
    const char *address; /* As the operator would write it; NULL if hidden. */
    gboolean fleeting;   /* No identity is sure to outlast the person's or the bot's visit. */
    gboolean guest;      /* They have no account anywhere, and may only play. */
    /* A bridge speaks for them, and nothing private can reach them. Their one identity comes from
     * chat_relayed_identity(). The host remembers their names, so people() need not. */
    gboolean relayed;
} ChatUser;

typedef struct {
    const char *address; /* Unique within the account, and opaque to the host. */
    gboolean direct;     /* One person and the bot. */
    gboolean private;    /* Direct, or a room that outsiders cannot read. */
    gboolean admitted;   /* Reached through a room, so the operator's allow list does not apply. */
    gboolean anonymous;  /* A room, or a whisper through one, where people see no addresses. */
    gboolean nicks_only; /* The network has no accounts at all. */
    const char *room;    /* For a whisper, the address of the room that it goes through. */
} ChatPlace;

typedef enum {
    CHAT_CIPHER_UNKNOWN, /* The sender can turn encryption off. */
    CHAT_CIPHER_OTHER,   /* The sender can choose one that the bot knows, or none. */
    CHAT_CIPHER_FORCED,  /* The place is encrypted for good, and the bot cannot take part. */
    CHAT_KEY_MISSING,    /* The bot could have read it, had it been given the key. */
    CHAT_DAMAGED,        /* Or replayed, or sent over a broken session. */
} ChatUnreadable;

typedef struct {
    ChatPlace place;
    const char *thread; /* Within the place, or NULL. */
    ChatUser sender;
    gboolean moderates;
    const char *text;         /* Cleaned. NULL if it is encrypted and cannot be read. */
    ChatUnreadable why;       /* If there is no text. */
    const ChatUser *mentions; /* People who are present, and not the bot. */
    guint mention_count;
    const char *id;       /* The same on every delivery; NULL if there can be only one. */
    const char *handle;   /* What an edit would call this message, or NULL. */
    const char *edits;    /* The handle of the message that this one corrects, or NULL. */
    const char *reply_to; /* The id under which the answered message was delivered, or NULL. */
    int64_t time;         /* When it was sent; 0 if the sender has seen every reply so far. */
    gboolean is_reaction; /* The text is one emoji that was newly put on `reply_to`. */
    gboolean
        in_code; /* Clients show some of it as code, whether or not the text has marks for that. */
    gboolean overtaken; /* Later messages may have been handed over before it. */
} ChatEvent;

/* A board as a picture. Where it cannot be delivered, the message goes with its figure. */
typedef struct {
    GBytes *png;
    int width;
    int height;
    const char *description; /* For those who cannot see it. */
    const char *text; /* Goes with the picture in place of the message's own text; or NULL. */
} ChatPicture;

/* The three parts are shown one above the other. */
typedef struct {
    const char *token; /* Unique, and the same on every attempt. */
    const char *place;
    const char *thread;  /* Or NULL. */
    const char *heading; /* Or NULL. */
    const char *figure;  /* A board, or NULL. */
    const char *text;
    /* A letter for each byte of the figure, or NULL: r, g or b for red, green or blue, in capitals
     * to stand out, and anything else for none. The figure is whole without them. */
    const char *inks;
    gboolean monospace;         /* The figure needs a fixed font. */
    const ChatPicture *picture; /* In place of the figure; or NULL. */
    /* If it is an edit: the id in the receipt for the message that it changes, and that one's
     * token. */
    const char *replaces;
    const char *replaces_token;
    const char *state;     /* boardUpdate, or NULL. */
    const char *standings; /* A tournament's table as JSON, or NULL. */
    const char *mention;   /* The identity of whoever should be notified, or NULL. */
    /* A second person to notify, or NULL. Set only beside `mention`. */
    const char *other_mention;
    /* Emoji for the bot to put under the message as reactions, then NULL; or NULL. They are left
     * out rather than allowed to delay any message. */
    const char *const *buttons;
    gboolean secret;   /* It must be encrypted, however the person there last wrote. */
    gboolean in_clear; /* Explains an unreadable message, so it must not be encrypted. */
    gboolean unsaved;  /* No commit will come before it, so a ratchet must not turn for it. */
} ChatMessage;

/* Tells a place that its command was not stored. Its message is `unsaved`. */
typedef struct {
    ChatMessage message;
    gboolean sent; /* Set by the chat. */
} ChatNotice;

typedef enum {
    CHAT_DELIVERED,
    CHAT_REJECTED, /* It will never get through. */
    CHAT_LOST,     /* Its fate is unknown: send it again. */
} ChatFate;

typedef struct {
    const char *token;
    ChatFate fate;
    const char *id; /* What a reply would call the delivered message, or NULL. */
    int64_t time;
    const char *picture_id; /* The same for its picture, if that went by itself; or NULL. */
    const char *place;      /* Set if an earlier receipt for it may have given too late a time. */
} ChatReceipt;

/* An account's own memory. Writes commit together with the events of the same turn of the loop. */
typedef struct ChatState ChatState;
struct ChatState {
    /* The value, to be freed, or NULL. */
    char *(*get)(ChatState *state, const char *account, const char *key);
    /* A NULL value removes the key. */
    void (*put)(ChatState *state, const char *account, const char *key, const char *value);
    /* The rest of each key that begins with `prefix`, in order, to be freed. */
    GStrv (*list)(ChatState *state, const char *account, const char *prefix);
};

/* What a room has been used for. */
typedef struct {
    gboolean had_game;
    int64_t last_command; /* When it last gave one; 0 if none is remembered. */
} ChatRoomUse;

/* Why the bot could not follow an invitation. */
typedef enum {
    CHAT_MEMBERS_ONLY,
    CHAT_ROOM_CLOSED, /* It refuses the bot for another reason, or cannot be reached. */
} ChatTurnedAway;

typedef struct Chat Chat;

typedef struct ChatSink ChatSink;
struct ChatSink {
    void (*event)(ChatSink *sink, Chat *chat, const ChatEvent *event);
    /* The bot has entered a room that is new to it, or a person has added it as a contact or
     * entered a direct chat with it. `person` is NULL for a room. To call this twice for a place
     * does no harm. */
    void (*arrived)(ChatSink *sink, Chat *chat, const ChatPlace *place, const ChatUser *person);
    /* Due once for each send(). It may also settle a message from before a restart. */
    void (*receipt)(ChatSink *sink, Chat *chat, const ChatReceipt *receipt);
    /* A place may have become ready, or the state was written: a commit should follow. */
    void (*wake)(ChatSink *sink);
    /* Whether the operator and the admins let this address invite the bot or write to it. */
    gboolean (*allows)(ChatSink *sink, const char *address);
    /* Whether the bot is still thinking about its answer to an earlier event. */
    gboolean (*busy)(ChatSink *sink);
    /* For choosing which room to leave when there are too many. */
    ChatRoomUse (*room_use)(ChatSink *sink, Chat *chat, const char *place);
    /* The bot has given up on entering a room to which a person invited it. `place` is their direct
     * chat, and `room` an address as they would write it. */
    void (*turned_away)(ChatSink *sink, Chat *chat, const ChatPlace *place, const ChatUser *inviter,
                        const char *room, ChatTurnedAway why);
    /* A person's own settings have refused the bot's direct messages, of which `lost` has the text.
     * It may come after their receipts. `room` is the place in which to tell them, or NULL. */
    void (*shut_out)(ChatSink *sink, Chat *chat, const ChatUser *person, const char *lost,
                     const char *room);
};

typedef enum {
    CHAT_WAS_NOT_THERE,
    CHAT_LEFT,
    CHAT_LEFT_FOR_NOW, /* The config names the room. */
} ChatLeaving;

/* How well a direct chat can take the place of a room. */
typedef enum {
    CHAT_DIRECT_OPEN,
    CHAT_DIRECT_INVITED, /* The person has yet to enter. Its messages wait a minute for that. */
    CHAT_DIRECT_UNFIT, /* The person has left or refuses it, or it is less secret than the room. */
} ChatDirectState;

typedef void ChatVisitor(void *data, const ChatUser *user);

typedef struct {
    /* Whether send() may be called for this place now. */
    gboolean (*ready)(Chat *chat, const char *place);
    /* Whether the server allows so few messages just now that those that call for a move should go
     * first. May be NULL. */
    gboolean (*rationed)(Chat *chat);
    void (*send)(Chat *chat, const ChatMessage *message);
    /* The last chance to write state before a durable commit. May be NULL. */
    void (*save)(Chat *chat);
    /* The transaction is durable, so what was prepared may go out. */
    void (*commit)(Chat *chat);
    /* The transaction failed. The chat drops what was prepared, without receipts, and then sends
     * those of the notices that it can send at once. */
    void (*rollback)(Chat *chat, ChatNotice *notices, guint count);

    /* The time up to which all that was said in a place has been handed over, or can no longer be;
     * 0 while offline or catching up. A NULL place is the account as a whole. May be NULL, which
     * stands for the present. */
    int64_t (*heard_until)(Chat *chat, const char *place);
    /* Brings that time up to date soon, without waiting for someone to speak. Called again and
     * again until it has. A NULL place is the account as a whole. May be NULL. */
    void (*hark)(Chat *chat, const char *place);

    /* While the bot cannot speak in a room because it was muted or thrown out: the
     * account_state_digest() of an identity of whoever did that. NULL if it can speak, or the
     * network does not say who. May be NULL. */
    const char *(*silenced_by)(Chat *chat, const char *place);
    /* Whether the owner of an identity is known to be banned from a room. May be NULL. */
    gboolean (*is_banned)(Chat *chat, const char *place, const char *identity);

    /* The bot's own name in a place. */
    const char *(*own_name)(Chat *chat, const char *place);
    /* The present name of someone in a place; NULL if they are not there. */
    const char *(*name_of)(Chat *chat, const char *place, const char *identity);
    /* Visits the people in a place other than the bot. If `key` is not NULL, it is enough to visit
     * those whose name has that text_key(). */
    void (*people)(Chat *chat, const char *place, const char *key, ChatVisitor *visit, void *data);
    /* Visits the owner of an address, present or not, if the text is one. */
    void (*by_address)(Chat *chat, const char *text, ChatVisitor *visit, void *data);
    /* The address of a direct place that reaches someone through a room, to be freed; NULL if
     * the bot has left that. May be NULL on a network where nobody is fleeting and no place is a
     * whisper. */
    char *(*whisper_place)(Chat *chat, const char *room, const char *identity);
    /* The address of a direct chat with someone from a room, to be freed. If they have none that is
     * fit for that room, one is opened. NULL if that cannot be done, as where the room hides
     * addresses. May be NULL. */
    char *(*open_direct)(Chat *chat, const char *room, const char *identity);
    /* May be NULL on a network where a direct chat is always open. */
    ChatDirectState (*direct_state)(Chat *chat, const char *place, const char *room);
    /* Whether a room is encrypted, as far as is known even while offline. May be NULL. */
    gboolean (*is_encrypted)(Chat *chat, const char *room);
    /* Whether a message's buttons would be put under it just now. NULL on a network that has no
     * reactions. */
    gboolean (*shows_buttons)(Chat *chat);

    /* The configured rooms are now these: leaves those that are no longer among them, and joins
     * those that it is not in. NULL for a chat that has no section. */
    void (*set_rooms)(Chat *chat, const char *const *rooms);
    /* Whether the config names this room. NULL for a chat that has no section. */
    gboolean (*is_configured)(Chat *chat, const char *place);
    /* Leaves a room until it is invited or configured again: the place if that is not NULL, else
     * the one that an operator would call `name`, which may be any text. Neither of these
     * two is called from within a call to the sink. May be NULL. */
    ChatLeaving (*leave)(Chat *chat, const char *place, const char *name);

    /* The key by which people can verify the bot, as clients show it, to be freed; or NULL. May be
     * NULL. */
    char *(*fingerprint)(Chat *chat);

    /* Each removes from the account's state all but the ciphers' keys: of someone who has asked to
     * be forgotten, who may be of another network; and of a direct place of theirs, once nothing
     * more will be sent to it. Neither is called from within a call to the sink. Either may be
     * NULL. */
    void (*forget_person)(Chat *chat, const char *identity);
    void (*forget_place)(Chat *chat, const char *place);

    /* What it reports to the sink from here is ignored. */
    void (*free)(Chat *chat);
} ChatOps;

typedef enum {
    CHAT_MONOSPACE = 1 << 0,      /* Every reader has a fixed font. */
    CHAT_TRANSCRIPT = 1 << 1,     /* Wants every message, in the order of writing. */
    CHAT_PINGS_BY_NAME = 1 << 2,  /* People are notified by their name in the text. */
    CHAT_STATE_IS_DEAR = 1 << 3,  /* boardUpdate is sent only to places that ask for it. */
    CHAT_KNOWS_PRESENCE = 1 << 4, /* people() leaves out nobody who is there. */
    CHAT_HAS_NAMESAKES = 1 << 5,  /* Two people in a place can have the very same name. */
    CHAT_SHOWS_PICTURES = 1 << 6,
    CHAT_EDITS = 1 << 7,
    CHAT_EDITS_PICTURES = 1 << 8,
    /* Each line is a message of its own: many flood a room, and only a name at the start of one is
     * sure to notify. The chat runs lines of prose together, and has whispers. */
    CHAT_COUNTS_LINES = 1 << 9,
    CHAT_SHOWS_INKS = 1 << 10,
    CHAT_TEXT_ONLY = 1 << 11, /* A message carries no state, and cannot be replied to. */
    CHAT_THREADS = 1 << 12,   /* The id in a receipt can be the `thread` of later messages. */
    /* On a phone, a direct chat may lack the room for numbers beside an emoji board. */
    CHAT_NARROW_DIRECT = 1 << 13,
    /* Its places are web pages, which show games by themselves while they are open. A message there
     * calls nobody, and to play from one leaves the player's chat as it is. */
    CHAT_IS_PAGE = 1 << 14,
} ChatTraits;

struct Chat {
    const ChatOps *ops;
    const char *account; /* Names the account in the database. */
    unsigned traits;
    /* Set if a person is the same in all rooms, fleeting or not. Every direct place is then a
     * whisper through this address, which stands for all of them. */
    const char *realm;
    /* The relay bots that the config lists, then NULL; or NULL. The chat itself neither sets nor
     * reads this. */
    const char *const *relays;
};

typedef struct {
    ChatSink *sink;
    ChatState *state;
    World *world;
    /* Makes a square PNG for an account that has no avatar, or gives NULL. Without this function,
     * the account's profile is left alone. */
    GBytes *(*draw_avatar)(void);
} ChatContext;

/* A network that is set up by a section of the config file. */
typedef struct {
    const ConfigSchema *schema;
    /* Starts to connect. The section outlives the chat. */
    Chat *(*open)(const ConfigSection *section, const ChatContext *context);
    /* Logs in, prints what it finds on standard output, and says whether all is well. */
    gboolean (*probe)(const ConfigSection *section, World *world);
    /* How those keys of its state begin that a backup must leave out, or NULL. A restored ratchet
     * would use its keys a second time. */
    const char *perishable;
} ChatNetwork;

int64_t chat_heard_until(Chat *chat, const char *place, int64_t now);

/* The identity of someone for whom a bridge speaks. `scope` must name the network, the room and the
 * bridge, so that no other bridge can speak as them. To be freed. */
char *chat_relayed_identity(const char *scope, const char *name);
gboolean chat_is_relayed(const char *identity);

/* The wall clock: for times that are reported to the host, or stored. */
int64_t chat_now(const ChatContext *context);

/* The clock for everything that a network times for itself. It never steps. It begins far above 0,
 * so that a time of 0 is long ago even on a machine that has just started. */
int64_t chat_monotonic(const ChatContext *context);

/* A time of chat_monotonic(), on the wall clock as that stands now. 0 stays 0. */
int64_t chat_wall_time(const ChatContext *context, int64_t monotonic);

/* How the wall clock is set just now. Keep it beside a wall time: chat_clock_step() then says how
 * far the clock has been stepped since, which is what must be added to that time. */
int64_t chat_clock_setting(const ChatContext *context);
int64_t chat_clock_step(const ChatContext *context, int64_t setting);

/* These call the sink's wake(), allows() and room_use(). */
void chat_wake(const ChatContext *context);
gboolean chat_allows(const ChatContext *context, const char *address);
ChatRoomUse chat_room_use(const ChatContext *context, Chat *chat, const char *place);

/* For a rollback(): calls send() for each notice whose place is ready. */
void chat_prepare_notices(Chat *chat, ChatNotice *notices, guint count);

/* The parts of a message as one plain text, to be freed. With `fenced`, a monospace figure goes
 * between lines of three backticks. */
char *chat_message_text(const ChatMessage *message, gboolean fenced);

/* The words that go with a message's picture, to be freed. */
char *chat_message_caption(const ChatMessage *message);

/* The rest of a reply, after the lines that quote with ">" and any empty line that ends them. */
const char *chat_skip_quotation(const char *text);

/* Prints one line of a probe's findings about the account of a section. */
void chat_report(const char *title, const char *format, ...) G_GNUC_PRINTF(2, 3);

#include "chat/irc/meters.h"

#include <string.h>

#include "chat/irc/places.h"

#define NOTICE_START "*** Message to "
#define NOTICE_END " throttled due to flooding"

enum {
    /* The limit is 8 unless the server's config says otherwise. The server counts whole seconds and
     * subtracts late, so its count can be 2 above the bot's. */
    BURST_LINES = 8 - 2,
    /* What a place's burst loses each time that it proves too large. */
    BURST_STEP = 2,
    /* The server adds these to the count when it begins to discard. */
    PENALTY_LINES = 2,
    /* At least: from the limit of 10 in the sample configs, the penalty and that lag. */
    DRAIN_SECONDS = 10 + PENALTY_LINES + 2,
    LOAD_MAX = 30,
    /* The server counts only its own clients, and the bot cannot tell who those are. If it counted
     * every line, a busy channel would never have room. */
    HEARD_LINES_MAX = 6,
    /* A smaller burst is not kept for ever, since someone else's flood may have caused it. */
    LESSON_SECONDS = 3600,
};

typedef struct {
    int load;  /* The bot's reckoning of the server's count. */
    int heard; /* Others' lines that were counted since the bot's last. */
    int burst; /* The most that the load may reach. */
    int drops; /* Tries in a row that lost lines. */
    gboolean draining;
    int64_t dropped_tick; /* Of the last such try; 0 if there was none. */
} Meter;

GHashTable *irc_meters_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

gboolean irc_meters_apply(const IrcSession *session)
{
    return session->support.limits_targets || session->has_dropped_lines;
}

static Meter *find_or_add(IrcSession *session, const char *place)
{
    Meter *meter = g_hash_table_lookup(session->meters, place);

    if (meter == NULL) {
        meter = g_new(Meter, 1);
        *meter = (Meter){.burst = BURST_LINES};
        g_hash_table_insert(session->meters, g_strdup(place), meter);
    }
    return meter;
}

/* Voice, or any higher rank, lifts a channel's limit. */
static gboolean has_rank(const IrcSession *session, const char *place)
{
    const IrcChannel *channel = irc_place_channel(session, place);

    return channel != NULL && channel->own_ranks != 0;
}

/* NULL if nothing holds the place back. */
static const Meter *binding_meter(const IrcSession *session, const char *place)
{
    const Meter *meter = g_hash_table_lookup(session->meters, place);

    return irc_meters_apply(session) && !has_rank(session, place) ? meter : NULL;
}

static gboolean is_draining(const IrcSession *session, const char *place)
{
    const Meter *meter = g_hash_table_lookup(session->meters, place);

    return meter != NULL && meter->draining;
}

int irc_meters_allowance(const IrcSession *session, const char *place)
{
    const Meter *meter = binding_meter(session, place);

    if (is_draining(session, place))
        return 0;
    return meter != NULL ? CLAMP(meter->burst - meter->load, 0, IRC_VOLLEY_LINES)
                         : IRC_VOLLEY_LINES;
}

gboolean irc_meters_have_room(const IrcSession *session, const char *place)
{
    const Meter *meter = binding_meter(session, place);

    return irc_meters_allowance(session, place) == IRC_VOLLEY_LINES ||
           (meter != NULL && meter->load == 0);
}

void irc_meters_note_sent(IrcSession *session, const char *place, int lines)
{
    Meter *meter = find_or_add(session, place);

    meter->heard = 0;
    if (!has_rank(session, place))
        meter->load = MIN(meter->load + lines, LOAD_MAX);
}

void irc_meters_note_heard(IrcSession *session, const char *place)
{
    Meter *meter = find_or_add(session, place);

    if (!meter->draining && meter->heard < HEARD_LINES_MAX) {
        meter->heard++;
        meter->load++;
    }
}

void irc_meters_note_delivered(IrcSession *session, const char *place)
{
    find_or_add(session, place)->drops = 0;
}

char *irc_meters_read_notice(const IrcMessage *message)
{
    const char *text = irc_message_last(message);

    if (message->mask != NULL || !g_str_has_prefix(text, NOTICE_START))
        return NULL;

    const char *target = text + strlen(NOTICE_START);
    gsize length = strcspn(target, " ");
    return g_str_has_prefix(target + length, NOTICE_END) ? g_strndup(target, length) : NULL;
}

int irc_meters_note_dropped(IrcSession *session, const char *place, const char *name)
{
    Meter *meter = find_or_add(session, place);

    /* Each discarded line has a notice of its own. */
    if (meter->draining)
        return meter->drops;
    if (meter->dropped_tick == 0)
        irc_session_warn(session,
                         "%s: the server discards lines that come too fast, so the bot slows down "
                         "and sends them again%s",
                         name, irc_place_is_channel(place) ? "; voice (+v) lifts the limit" : "");
    if (irc_meters_apply(session))
        meter->burst = MAX(meter->burst - BURST_STEP, 1);
    session->has_dropped_lines = TRUE;
    meter->load = MAX(meter->load + PENALTY_LINES, DRAIN_SECONDS);
    meter->draining = TRUE;
    meter->dropped_tick = session->ticks + 1;
    return ++meter->drops;
}

void irc_meters_tick(IrcSession *session)
{
    GHashTableIter iter;
    gpointer place;
    gpointer value;

    g_hash_table_iter_init(&iter, session->meters);
    while (g_hash_table_iter_next(&iter, &place, &value)) {
        Meter *meter = value;
        gboolean had_room = irc_meters_have_room(session, place);

        meter->load = MAX(meter->load - 1, 0);
        meter->draining &= meter->load > 0;
        if (!had_room && irc_meters_have_room(session, place))
            chat_wake(&session->context);
        if (meter->load > 0)
            continue;
        meter->heard = 0;
        if (meter->dropped_tick == 0 || session->ticks - meter->dropped_tick > LESSON_SECONDS)
            g_hash_table_iter_remove(&iter);
    }
}

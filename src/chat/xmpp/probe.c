#include "chat/xmpp/probe.h"

#include "config.h"

#include <string.h>

#include "chat/xmpp/discovery.h"
#include "chat/xmpp/room.h"

enum {
    /* Debian's ejabberd lets 20 kB through before it slows a client down. */
    BURST_BYTES = 28000,
    SAMPLE_BYTES = 12000,
    CHUNK_BYTES = 2000,
    BOARD_BYTES = 750,
    TRIAL_PINGS = 8,
    UNLIMITED_BYTES_PER_SECOND = 60000,
};

typedef struct {
    Options options;
    Link *link;
    Iqs *iqs;
    char *fault;
    gboolean waiting;
    Stanza *answer;
    const char *joining;
} Probe;

#define tell(probe, ...) chat_report((probe)->options.title, __VA_ARGS__)

static void on_answer(void *data, Stanza *stanza)
{
    Probe *probe = data;

    probe->answer = stanza != NULL ? xmpp_stanza_clone(stanza) : NULL;
    probe->joining = NULL;
    probe->waiting = FALSE;
}

static void on_up(void *probe)
{
    on_answer(probe, NULL);
}

static void on_stanza(void *data, Stanza *stanza)
{
    Probe *probe = data;
    g_auto(Jid) from = jid_parse(stanza_attribute(stanza, "from"));
    Stanza *details = stanza_child(stanza, "x", NS_MUC_USER);

    if (strcmp(xmpp_stanza_get_name(stanza), "presence") == 0) {
        if (g_strcmp0(from.bare, probe->joining) == 0 &&
            (stanza_has(stanza, "type", "error") ||
             stanza_child_with(details, "status", "code", "110")))
            on_answer(probe, stanza);
    } else if (stanza_has(stanza, "type", "get") || stanza_has(stanza, "type", "set")) {
        g_autoptr(GString) answer = g_string_new(NULL);
        discovery_append_answer(answer, stanza);
        link_send(probe->link, answer->str);
    } else if (strcmp(xmpp_stanza_get_name(stanza), "iq") == 0) {
        iq_take_reply(probe->iqs, stanza);
    }
}

static void on_down(void *data, const char *fault, gboolean lasting)
{
    (void)lasting;
    ((Probe *)data)->fault = g_strdup(fault);
}

/* The answer is good until the next wait. NULL if none came. */
static Stanza *await(Probe *probe)
{
    g_clear_pointer(&probe->answer, xmpp_stanza_release);
    probe->waiting = TRUE;
    while (probe->waiting && probe->fault == NULL)
        g_main_context_iteration(NULL, TRUE);
    return probe->answer;
}

static Stanza *ask(Probe *probe, const char *to, const char *payload)
{
    iq_send(probe->iqs, "get", to, payload, on_answer, probe);
    return await(probe);
}

static gboolean on_join_deadline(gpointer probe)
{
    on_answer(probe, NULL);
    return G_SOURCE_CONTINUE;
}

static Stanza *join(Probe *probe, const char *room)
{
    guint deadline = g_timeout_add_seconds(probe->options.timeout_seconds, on_join_deadline, probe);
    g_autofree char *xml = g_markup_printf_escaped("<presence to='%s/%s'><x xmlns='" NS_MUC
                                                   "'><history maxchars='0'/></x></presence>",
                                                   room, probe->options.nick);

    link_send(probe->link, xml);
    probe->joining = room;

    Stanza *presence = await(probe);
    g_source_remove(deadline);
    return presence;
}

static gboolean try_absent_room(Probe *probe, const char *room)
{
    gboolean served = stanza_offers(ask(probe, jid_domain(room), XML_DISCO_INFO), NS_MUC);

    if (served)
        tell(probe, "%s: does not exist yet; the bot will create it, if the service lets it", room);
    else
        tell(probe, "%s: FAILED: %s is no group chat service; check rooms", room, jid_domain(room));
    return served;
}

static gboolean try_room(Probe *probe, const char *room)
{
    Stanza *info = ask(probe, room, XML_DISCO_INFO);
    gboolean ids = stanza_offers(info, NS_OCCUPANT_ID);
    gboolean lasting_ids = ids && stanza_offers(info, "muc_persistent");
    gboolean archive = stanza_offers(info, NS_MAM);
    gboolean jids = stanza_offers(info, "muc_nonanonymous");

    if (!stanza_offers(info, NS_MUC) && strcmp(stanza_condition(info), "forbidden") != 0)
        return try_absent_room(probe, room);

    Stanza *presence = join(probe, room);
    const char *condition = presence != NULL ? stanza_condition(presence) : "no answer";
    Stanza *item = stanza_child(stanza_child(presence, "x", NS_MUC_USER), "item", NULL);
    if (strcmp(condition, "conflict") == 0) {
        tell(probe, "%s: the nick %s is taken; the bot will add a number to it", room,
             probe->options.nick);
        return TRUE;
    }
    if (*condition != '\0' || stanza_has(item, "role", "visitor")) {
        const char *advice =
            *condition != '\0' ? room_advice(condition) : "a moderator must give it voice";
        tell(probe, "%s: FAILED (%s): %s", room,
             *condition != '\0' ? condition : "the bot may not speak",
             advice != NULL ? advice : "check the address");
        return FALSE;
    }
    tell(probe, "%s: joined; players are known by %s; moves sent while the bot is away %s", room,
         jids || stanza_has(item, "role", "moderator") ? "their address"
         : lasting_ids                                 ? "their occupant id"
         : ids ? "their occupant id until the room empties, then by seat codes (make it persistent "
                 "to spare them that)"
               : "seat codes only (make the bot a moderator to spare them that)",
         archive && ids ? "are caught up on" : "must be sent again");
    return TRUE;
}

/* The seconds that the server takes to read some white space. */
static double time_padding(Probe *probe, int bytes)
{
    g_autofree char *chunk = g_strnfill(CHUNK_BYTES, ' ');
    g_autofree char *ping = g_strconcat("<ping xmlns='" NS_PING "'", chunk, "/>", NULL);
    gint64 start = g_get_monotonic_time();

    for (int sent = 0; sent < bytes; sent += CHUNK_BYTES)
        ask(probe, jid_domain(probe->options.jid), ping);
    return (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
}

/* The quickest of several, since one slow answer would hide the limit. */
static double time_round_trip(Probe *probe)
{
    gint64 least = G_MAXINT64;

    for (int i = 0; i < TRIAL_PINGS; i++) {
        gint64 start = g_get_monotonic_time();
        ask(probe, jid_domain(probe->options.jid), XML_PING);

        gint64 taken = g_get_monotonic_time() - start;
        least = MIN(least, taken);
    }
    return (double)least / G_USEC_PER_SEC;
}

static void measure_rate(Probe *probe)
{
    double round_trip = time_round_trip(probe);

    time_padding(probe, BURST_BYTES);

    double waited = time_padding(probe, SAMPLE_BYTES) - round_trip * SAMPLE_BYTES / CHUNK_BYTES;
    if (probe->fault != NULL)
        return;
    if (waited * UNLIMITED_BYTES_PER_SECOND < SAMPLE_BYTES)
        tell(probe, "no rate limit was noticed");
    else
        tell(probe,
             "rate limit: about %.0f kB/s, or %.0f boards a second for all games together; to lift "
             "it, see unlimited_jids (Prosody) or c2s_shaper (ejabberd)",
             SAMPLE_BYTES / waited / 1000, SAMPLE_BYTES / waited / BOARD_BYTES);
}

static gboolean examine(Probe *probe)
{
    Stanza *reply = ask(probe, jid_domain(probe->options.jid), "<query xmlns='" NS_VERSION "'/>");
    Stanza *query = stanza_child(reply, "query", NS_VERSION);
    g_autofree char *name = stanza_text(stanza_child(query, "name", NULL));
    g_autofree char *version = stanza_text(stanza_child(query, "version", NULL));
    gboolean well = TRUE;

    tell(probe, "logged in as %s over verified TLS; the server is %s %s", probe->options.jid,
         name != NULL ? name : "of unknown make", version != NULL ? version : "");
    reply = ask(probe, NULL, XML_DISCO_INFO);
    tell(probe, "the account has %s archive of direct messages",
         stanza_offers(reply, NS_MAM) ? "an" : "no");
    tell(probe, "encrypted chats %s",
         !HAVE_OMEMO                ? "cannot be served: this utttd was built without libomemo-c"
         : stanza_offers_pep(reply) ? "can be served"
                                    : "cannot be served: the server has no PEP");
    for (char **room = probe->options.rooms; *room != NULL && probe->fault == NULL; room++)
        well &= try_room(probe, *room);
    measure_rate(probe);
    return well;
}

gboolean probe_account(const ConfigSection *section, World *world)
{
    static const LinkHandler handler = {on_up, on_stanza, on_down};
    Probe probe = {.options = options_from(section)};
    g_autofree char *token = world_token(world);
    g_autofree char *resource = g_strconcat("check.", token, NULL);

    probe.link = link_open(&probe.options, resource, &handler, &probe);
    probe.iqs = iq_new(probe.link, &probe.options, world);
    await(&probe);

    gboolean well = probe.fault == NULL && examine(&probe) && probe.fault == NULL;
    if (probe.fault != NULL)
        tell(&probe, "FAILED: %s", probe.fault);
    g_clear_pointer(&probe.answer, xmpp_stanza_release);
    iq_free(probe.iqs);
    link_free(probe.link);
    options_clear(&probe.options);
    g_free(probe.fault);
    return well;
}

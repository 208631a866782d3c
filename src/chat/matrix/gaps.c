#include "chat/matrix/gaps.h"

#include "base/log.h"
#include "chat/matrix/inbound.h"
#include "chat/matrix/timeline.h"

/* Memberships show where the bot's stay begins and ends. */
#define FILTER "{\"types\":[" INBOUND_TYPES ",\"m.room.member\"]}"

enum {
    PAGES_MAX = 200,
    REFUSALS_MAX = 3,
};

typedef struct {
    const char *room;
    Json *part; /* Its part of the answer. */
    gboolean whole;
} Gap;

struct Gaps {
    MatrixAccount *account;
    GapsDone *done;
    void *data;
    GHashTable *strikes; /* By room, over the attempts at one answer. */

    /* The present attempt. */
    const char *since;
    GArray *list;
    guint current;
    int pages;
    gsize budget; /* In bytes, for all that remain. */
    gsize share;  /* What the current one may still take of that. */
    char *fault;  /* Of a room that deserves another attempt, or NULL. */
    guint wait_ms;
};

static Gap *current(const Gaps *gaps)
{
    return &g_array_index(gaps->list, Gap, gaps->current);
}

static void finish(Gaps *gaps)
{
    g_autofree char *fault = g_steal_pointer(&gaps->fault);

    if (fault != NULL) {
        gaps->done(gaps->data, &(Reply){.code = "", .fault = fault, .wait_ms = gaps->wait_ms});
        return;
    }
    for (guint i = 0; i < gaps->list->len; i++) {
        const Gap *gap = &g_array_index(gaps->list, Gap, i);
        if (!gap->whole)
            log_warning("[%s] %s: could not read all that was said while the bot was away; some "
                        "moves may need to be sent again",
                        gaps->account->api.options.title, gap->room);
    }
    g_hash_table_remove_all(gaps->strikes);
    gaps->done(gaps->data, NULL);
}

static void on_page(void *data, const Reply *answer);

static void ask_page(Gaps *gaps, const char *from)
{
    const Gap *gap = current(gaps);

    api_call(&gaps->account->api, "GET",
             api_path("/rooms/%s/messages?dir=f&limit=100&from=%s&to=%s&filter=%s", gap->room, from,
                      value_text(value_object(gap->part, "timeline"), "prev_batch"), FILTER),
             NULL, on_page, gaps);
}

static void fill_from(Gaps *gaps, guint index)
{
    if (index == gaps->list->len) {
        finish(gaps);
        return;
    }
    gaps->current = index;
    gaps->pages = 0;
    /* Equal shares, so that one room's flood costs the others nothing. */
    gaps->share = gaps->budget / (gaps->list->len - index);
    json_object_object_add(current(gaps)->part, TIMELINE_GAP, json_object_new_array());
    ask_page(gaps, gaps->since);
}

/* The sync has just worked, so no failure here is waited out for ever: one room that cannot be read
 * must not stop all others. */
static void note_failure(Gaps *gaps, const Reply *reply)
{
    Strikes *strikes = g_hash_table_lookup(gaps->strikes, current(gaps)->room);

    if (strikes == NULL) {
        strikes = g_new0(Strikes, 1);
        g_hash_table_insert(gaps->strikes, g_strdup(current(gaps)->room), strikes);
    }
    if (reply_is_refusal(reply) ? ++strikes->refusals >= REFUSALS_MAX
                                : ++strikes->errors >= API_ERRORS_MAX)
        return;
    gaps->wait_ms = MAX(gaps->wait_ms, reply->wait_ms);
    if (gaps->fault == NULL)
        gaps->fault = g_strdup(reply->fault);
}

/* Returns where the next page begins, or NULL if there is none to ask for. */
static const char *take_page(Gaps *gaps, const Reply *reply)
{
    Gap *gap = current(gaps);
    Json *events = value_array(reply->body, "chunk");
    const char *end = value_text(reply->body, "end");

    if (reply->bytes > gaps->share)
        return NULL;
    gaps->share -= reply->bytes;
    gaps->budget -= reply->bytes;
    for (gsize i = 0; i < value_length(events); i++)
        json_object_array_add(value_array(gap->part, TIMELINE_GAP),
                              json_object_get(value_at(events, i)));
    gap->whole = end == NULL;
    return ++gaps->pages < PAGES_MAX ? end : NULL;
}

/* The other rooms are tried after a failure too, so that all run out of attempts together. */
static void on_page(void *data, const Reply *answer)
{
    Gaps *gaps = data;
    Reply reply = reply_expecting(answer, "chunk", json_type_array);
    const char *next = reply.ok ? take_page(gaps, &reply) : NULL;

    if (!reply.ok && !reply.too_large)
        note_failure(gaps, &reply);
    if (next != NULL)
        ask_page(gaps, next);
    else
        fill_from(gaps, gaps->current + 1);
}

static void find_gaps(Gaps *gaps, Json *section)
{
    g_autoptr(GPtrArray) ids = value_keys(section);

    for (guint i = 0; i < ids->len; i++) {
        Gap gap = {ids->pdata[i], value_object(section, ids->pdata[i]), FALSE};
        if (timeline_has_gap(gaps->account, gap.part))
            g_array_append_val(gaps->list, gap);
    }
}

void gaps_fill(Gaps *gaps, Json *answer, const char *since)
{
    gaps->since = since;
    gaps->budget = TRANSPORT_REPLY_BYTES_MAX;
    gaps->wait_ms = 0;
    g_array_set_size(gaps->list, 0);
    find_gaps(gaps, value_object(value_object(answer, "rooms"), "join"));
    find_gaps(gaps, value_object(value_object(answer, "rooms"), "leave"));
    fill_from(gaps, 0);
}

Gaps *gaps_new(MatrixAccount *account, GapsDone *done, void *data)
{
    Gaps *gaps = g_new(Gaps, 1);

    *gaps = (Gaps){.account = account,
                   .done = done,
                   .data = data,
                   .strikes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                   .list = g_array_new(FALSE, FALSE, sizeof(Gap))};
    return gaps;
}

void gaps_free(Gaps *gaps)
{
    g_hash_table_unref(gaps->strikes);
    g_array_unref(gaps->list);
    g_free(gaps->fault);
    g_free(gaps);
}

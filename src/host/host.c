#include "base/log.h"
#include "host/bot.h"
#include "host/coach.h"
#include "host/departure.h"
#include "host/expiry.h"
#include "host/intake.h"
#include "host/internal.h"
#include "store/erasure.h"
#include "store/games.h"
#include "store/ignored.h"
#include "store/seen.h"
#include "store/told.h"

/* Longer than any network replays a command for. */
#define KEEP_SEEN (30 * DAY)
#define KEEP_LETTERS (30 * DAY)

enum {
    TICK_SECONDS = 60,
    /* How long a receipt waits to share a command's commit. */
    RECEIPT_MS = 100,
    /* How often live clocks are looked at, and every how many times the uptime is saved. */
    BEAT_MS = 250,
    BEATS_PER_SAVE = 4,
};

/* A full disk fails several commits a second, and the log may be on it too. */
static void commit(Host *host)
{
    g_autoptr(GError) error = NULL;

    if (!courier_commit(host->courier, &error)) {
        if (log_is_news(&host->store_fault, error->message))
            log_error("cannot write to the database: %s; until it works again, commands take "
                      "effect only if their network delivers them again",
                      error->message);
        host->bot_is_behind = TRUE;
    } else if (host->store_fault != NULL && host->has_commands) {
        log_info("the database works again");
        g_clear_pointer(&host->store_fault, g_free);
    }
    host->has_commands = FALSE;
}

static void resume_thinking(Host *host)
{
    host->is_starting = host->bot_is_behind = FALSE;
    bot_resume(host);
    coach_resume(host);
}

void host_flush(Host *host)
{
    /* Not before all accounts are attached, since a board is made to suit its network. */
    if (host->is_starting)
        resume_thinking(host);
    departure_carry_out(host);
    g_clear_handle_id(&host->flush_source, g_source_remove);
    g_clear_handle_id(&host->receipt_source, g_source_remove);
    if (uptime_observe(host->uptime) && uptime_is_ticking(host->uptime))
        host_keep_time(host);
    if (host->is_erasing) {
        courier_write_receipts(host->courier);
        host->is_erasing = store_erase_places(host->store);
    }
    if (store_is_dirty(host->store))
        courier_make_amends(host->courier);
    commit(host);
}

static gboolean on_flush(gpointer data)
{
    host_flush(data);
    return G_SOURCE_REMOVE;
}

void host_schedule_flush(Host *host)
{
    /* At the networks' own priority, so that a flood of input cannot put it off. */
    if (host->flush_source == 0)
        host->flush_source = g_idle_add_full(G_PRIORITY_DEFAULT, on_flush, host, NULL);
}

/* To lose this in a power cut gives players a moment, which is not worth an fsync. */
static void save_uptime(Host *host)
{
    if (store_is_dirty(host->store))
        return;
    store_begin_light(host->store);
    uptime_save(host->uptime);
    store_commit(host->store, NULL);
}

static gboolean on_beat(gpointer data)
{
    Host *host = data;

    uptime_observe(host->uptime);
    expiry_watch_places(host);
    expiry_run(host, host_now(host), NULL);
    if (store_is_dirty(host->store))
        host_flush(host);
    if (host->beats++ % BEATS_PER_SAVE == 0)
        save_uptime(host);
    if (uptime_is_ticking(host->uptime))
        return G_SOURCE_CONTINUE;
    host->beat_source = 0;
    return G_SOURCE_REMOVE;
}

void host_keep_time(Host *host)
{
    if (host->beat_source == 0)
        host->beat_source = g_timeout_add(BEAT_MS, on_beat, host);
}

void host_tick(Host *host)
{
    int64_t now = host_now(host);

    expiry_watch_places(host);
    expiry_run(host, now, NULL);
    throttle_prune(host->throttle, now);
    courier_make_amends(host->courier);
    if (host->bot_is_behind)
        resume_thinking(host);
    if (now - host->pruned >= DAY) {
        host->pruned = now;
        store_seen_prune(host->store, now - KEEP_SEEN);
        store_told_prune(host->store, now - KEEP_SEEN);
        store_outbox_prune(host->store, now - KEEP_LETTERS);
        host->is_erasing = TRUE;
    }
    host_flush(host);
    if (store_games_any_open(host->store))
        save_uptime(host);
}

static gboolean on_tick(gpointer host)
{
    host_tick(host);
    return G_SOURCE_CONTINUE;
}

static void on_event(ChatSink *sink, Chat *chat, const ChatEvent *event)
{
    Host *host = (Host *)sink;

    if (host->closing)
        return;
    intake_event(host, chat, event);
    if (store_is_dirty(host->store)) {
        host->has_commands = TRUE;
        host_schedule_flush(host);
    }
}

static void on_receipt(ChatSink *sink, Chat *chat, const ChatReceipt *receipt)
{
    Host *host = (Host *)sink;

    if (host->closing || !courier_take_receipt(host->courier, chat, receipt))
        return;
    if (courier_has_letters(host->courier))
        host_schedule_flush(host);
    else if (host->receipt_source == 0)
        host->receipt_source = g_timeout_add(RECEIPT_MS, on_flush, host);
}

static void on_wake(ChatSink *sink)
{
    host_schedule_flush((Host *)sink);
}

static gboolean allows(ChatSink *sink, const char *address)
{
    const Host *host = (Host *)sink;

    return settings_allow(host->settings, address) &&
           (settings_is_admin(host->settings, address) ||
            !store_ignored_has_label(host->store, address));
}

static gboolean is_busy(ChatSink *sink)
{
    const Host *host = (Host *)sink;

    return !host->closing && ai_pool_load(host->pool) > 0;
}

Host *host_new(Store *store, const Settings *settings, World *world)
{
    Host *host = g_new0(Host, 1);

    host->sink = (ChatSink){on_event, on_receipt, on_wake, allows, is_busy};
    host->store = store;
    host->settings = settings;
    host->world = world;
    host->courier = courier_new(store, world, expiry_on_call, host);
    host->uptime = uptime_new(store, world);
    host->throttle = throttle_new();
    host->started = host_now(host);
    host->pool = ai_pool_new(settings->thinking_threads, host);
    host->tick_source = g_timeout_add_seconds(TICK_SECONDS, on_tick, host);
    return host;
}

void host_free(Host *host)
{
    host->closing = TRUE;
    ai_pool_free(host->pool);
    courier_free(host->courier);
    uptime_free(host->uptime);
    throttle_free(host->throttle);
    g_queue_clear_full(&host->departures, departure_free);
    g_clear_handle_id(&host->beat_source, g_source_remove);
    g_clear_handle_id(&host->flush_source, g_source_remove);
    g_clear_handle_id(&host->receipt_source, g_source_remove);
    g_source_remove(host->tick_source);
    g_free(host->store_fault);
    g_free(host);
}

ChatSink *host_sink(Host *host)
{
    return &host->sink;
}

void host_attach(Host *host, Chat *chat)
{
    courier_attach(host->courier, chat);
    uptime_attach(host->uptime, chat);
    host->is_starting = TRUE;
    host_schedule_flush(host);
}

gboolean host_is_settled(const Host *host)
{
    return host->flush_source == 0 && courier_is_idle(host->courier);
}

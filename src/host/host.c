#include "host/host.h"

#include "ai/pool.h"
#include "base/log.h"
#include "host/club/bot.h"
#include "host/club/coach.h"
#include "host/club/deadlines.h"
#include "host/club/forgetting.h"
#include "host/club/guests.h"
#include "host/club/leaving.h"
#include "host/club/receipts.h"
#include "host/club/timed_work.h"
#include "host/core/kept_reviews.h"
#include "host/core/relays.h"
#include "host/core/scrolling.h"
#include "host/core/served_time.h"
#include "host/core/sign_in.h"
#include "host/core/throttle.h"
#include "host/core/wall_clock.h"
#include "host/intake.h"
#include "host/outbox/failure_notices.h"
#include "host/outbox/outbox.h"
#include "store/acquaintances.h"
#include "store/follows.h"
#include "store/games.h"
#include "store/ignored.h"
#include "store/outbox.h"
#include "store/places.h"
#include "store/said.h"
#include "store/seen.h"
#include "store/talk.h"
#include "store/told.h"
#include "store/upkeep.h"

/* Longer than any network goes on delivering a command again. */
#define KEEP_SEEN (30 * DAY)
#define KEEP_MESSAGES (30 * DAY)
/* For how long !block can name someone who has written to a player. */
#define KEEP_ACQUAINTANCES (7 * DAY)

enum {
    TICK_SECONDS = 60,
    /* How long a receipt waits, in the hope of sharing a command's commit. */
    RECEIPT_MS = 100,
    /* How often live clocks are looked at, and after how many looks the served time is saved. */
    BEAT_MS = 250,
    BEATS_PER_SAVE = 4,
};

struct Host {
    ChatSink sink; /* First, so that the sink's address is the host's. */
    Core core;

    gboolean is_starting; /* An account was attached in this turn. */
    gboolean closing;     /* The host is being freed, so what the chats still report is ignored. */
    gboolean bot_is_behind; /* After a failed commit, games may wait for a move that nobody is
                               searching for. */
    /* This turn ran a command. Only such a commit proves that a full disk has recovered. */
    gboolean has_commands;
    char *store_fault; /* Why commits fail; NULL once a command has been stored again. */
    /* A commit has failed, and none that would have held a move has gone through since. */
    gboolean is_failing;
    gboolean has_recovered;
    int64_t committed_offset; /* The Core's clock_offset as of the last commit. */
    int64_t pruned;           /* When old rows were last removed. */

    HostFigures figures;
    HostListener *listener;
    void *listener_data;
    StoreChanges changes; /* Since the listener was last called. */

    unsigned beats;
    guint beat_source; /* Runs while any live clock does. */
    guint flush_source;
    guint receipt_source;
    guint tick_source;
    guint timer_source; /* Runs until `timer_due`, which is when the next stored timer is. */
    int64_t timer_due;
};

static void schedule_flush(Host *host);

/* A full disk fails several commits a second, and the log may be on that disk too. */
static void note_failure(Host *host, const GError *error)
{
    if (log_is_news(&host->store_fault, error->message))
        log_error("cannot write to the database: %s; until it works again, commands take "
                  "effect only if their network delivers them again",
                  error->message);
    host->bot_is_behind = host->is_failing = TRUE;
    served_time_pause(host->core.served, TRUE);
    host->core.clock_offset = host->committed_offset;
    host->core.next_timer = 0;
}

static void note_recovery(Host *host)
{
    if (!host->is_failing)
        return;
    host->is_failing = FALSE;
    host->has_recovered = TRUE;
    served_time_pause(host->core.served, FALSE);
    schedule_flush(host);
}

static gboolean commit_and_count(Host *host, GError **error)
{
    int64_t start = g_get_monotonic_time();
    gboolean has_work = store_is_dirty(host->core.store);
    gboolean committed = store_commit(host->core.store, error);

    if (has_work)
        histogram_add(&host->figures.commits,
                      (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC);
    host->figures.failed_commits += !committed;
    return committed;
}

/* Commits the open transaction, if there is one. Returns FALSE if it was rolled back. */
static gboolean commit(Host *host)
{
    g_autoptr(GError) error = NULL;
    gboolean had_commands = host->has_commands;

    host->has_commands = FALSE;
    if (!commit_and_count(host, &error)) {
        note_failure(host, error);
        outbox_rolled_back(host->core.outbox);
        return FALSE;
    }
    outbox_committed(host->core.outbox);
    host->committed_offset = host->core.clock_offset;
    if (had_commands)
        note_recovery(host);
    if (host->store_fault != NULL && had_commands) {
        log_info("the database works again");
        g_clear_pointer(&host->store_fault, g_free);
    }
    return TRUE;
}

/* In a turn that has stored nothing, receipts get a transaction of their own. It does not wait for
 * the disk, since to lose a receipt in a power cut costs only a repeated message. No chat has a
 * part in it, so none has to start again if it fails. */
static gboolean commit_lone_receipts(Host *host)
{
    Core *core = &host->core;

    if (store_is_dirty(core->store) || !outbox_has_receipts(core->outbox))
        return TRUE;
    store_begin_light(core->store);
    receipts_write(core);
    return commit(host);
}

/* The chats make their messages ready inside the transaction, where a cipher can store its state.
 */
static void prepare(Core *core)
{
    receipts_write(core);
    outbox_prepare(core->outbox);
    forgetting_finish(core);
    for (guint i = 0; i < core->chats->len && store_is_dirty(core->store); i++) {
        Chat *chat = core->chats->pdata[i];
        if (chat->ops->save != NULL)
            chat->ops->save(chat);
    }
}

/* The chats send what they have prepared, or drop it. */
static void release(Core *core, gboolean committed)
{
    for (guint i = 0; i < core->chats->len; i++) {
        Chat *chat = core->chats->pdata[i];
        if (committed)
            chat->ops->commit(chat);
        else
            failure_notices_roll_back(core->failure_notices, chat);
    }
    failure_notices_end_turn(core->failure_notices, committed);
}

static void resume_searches(Host *host)
{
    host->is_starting = host->bot_is_behind = FALSE;
    bot_resume(&host->core);
    coach_resume(&host->core);
}

/* What a command or the passing of time has set off. No timer is acted on while the database
 * fails. */
static void follow_up(Host *host)
{
    if (!host->is_failing)
        timed_work_run(&host->core);
    bot_take_turns(&host->core);
}

/* The work that waits for the end of a turn. */
static void finish_turn(Host *host)
{
    Core *core = &host->core;

    if (!host->is_failing)
        wall_clock_follow(core);
    /* This waits until all accounts are attached, since a board is made to suit its network. */
    if (host->is_starting)
        deadlines_resume(core);
    if (host->has_recovered) {
        /* A board that arrived during the failure starts its clock first, or its player, whose
         * answer was lost, would not be called again. */
        receipts_write(core);
        deadlines_call_again(core);
    }
    if (host->is_starting || host->has_recovered)
        resume_searches(host);
    host->has_recovered = FALSE;
    follow_up(host);
    leaving_carry_out(core);
    if (served_time_observe(core->served) && served_time_is_ticking(core->served))
        core->clock_has_started = TRUE;
    if (core->is_erasing) {
        receipts_write(core);
        core->is_erasing = forgetting_erase_places(core);
    }
    if (store_is_dirty(core->store))
        failure_notices_catch_up(core);
}

static void tell_listener(Host *host)
{
    StoreChanges *changes = &host->changes;

    if (g_hash_table_size(changes->games) == 0 && !changes->ended_session)
        return;
    host->listener(host->listener_data, changes);
    g_hash_table_remove_all(changes->games);
    changes->ended_session = FALSE;
}

static gboolean on_beat(gpointer data);

static gboolean on_timer(gpointer data)
{
    Host *host = data;

    host->timer_source = 0;
    host_flush(host);
    return G_SOURCE_REMOVE;
}

/* A timer that is further off is left to a later tick. */
static void await_next_timer(Host *host)
{
    int64_t due = host->core.next_timer;
    int64_t wait = due - core_now(&host->core);

    if (host->timer_source != 0 && host->timer_due == due)
        return;
    g_clear_handle_id(&host->timer_source, g_source_remove);
    host->timer_due = due;
    if (!host->is_failing && wait < 2 * SECOND * TICK_SECONDS)
        host->timer_source = g_timeout_add((guint)MAX(wait, 0) + 1, on_timer, host);
}

gboolean host_flush(Host *host)
{
    Core *core = &host->core;

    finish_turn(host);
    g_clear_handle_id(&host->flush_source, g_source_remove);
    g_clear_handle_id(&host->receipt_source, g_source_remove);

    if (commit_lone_receipts(host))
        prepare(core);

    gboolean committed = commit(host);
    if (committed && host->listener != NULL)
        tell_listener(host);
    release(core, committed);

    if (core->clock_has_started && host->beat_source == 0) {
        host->beat_source = g_timeout_add(BEAT_MS, on_beat, host);
        served_time_expect_beats(core->served, TRUE);
    }
    core->clock_has_started = FALSE;
    await_next_timer(host);
    return committed;
}

static gboolean on_flush(gpointer data)
{
    host_flush(data);
    return G_SOURCE_REMOVE;
}

/* The flush has the networks' own priority, so that a flood of input cannot put it off. */
static void schedule_flush(Host *host)
{
    if (host->flush_source == 0)
        host->flush_source = g_idle_add_full(G_PRIORITY_DEFAULT, on_flush, host, NULL);
}

/* This commit does not wait for the disk: to lose it in a power cut only gives players a moment
 * more. While the database is failing, it is also the test of whether that is over. */
static void save_served_time(Host *host)
{
    Core *core = &host->core;

    if (store_is_dirty(core->store))
        return;
    store_begin_light(core->store);
    served_time_save(core->served);
    if (host->is_failing)
        store_try_writing(core->store);
    if (commit(host))
        note_recovery(host);
}

/* No deadline passes while the database fails, since no move could have been taken. */
static void run_deadlines(Host *host)
{
    Core *core = &host->core;

    if (host->is_failing)
        return;
    wall_clock_follow(core);
    deadlines_watch_places(core);
    deadlines_run(core, core_now(core), NULL);
}

static gboolean on_beat(gpointer data)
{
    Host *host = data;
    Core *core = &host->core;

    served_time_observe(core->served);
    run_deadlines(host);
    if (store_is_dirty(core->store))
        host_flush(host);
    if (host->beats++ % BEATS_PER_SAVE == 0)
        save_served_time(host);
    if (served_time_is_ticking(core->served))
        return G_SOURCE_CONTINUE;
    host->beat_source = 0;
    served_time_expect_beats(core->served, FALSE);
    return G_SOURCE_REMOVE;
}

void host_tick(Host *host)
{
    Core *core = &host->core;
    int64_t now = core_now(core);

    run_deadlines(host);
    throttle_prune(core->throttle, now);
    failure_notices_catch_up(core);
    if (host->bot_is_behind)
        resume_searches(host);
    if (!host->is_failing && ABS(now - host->pruned) >= DAY) {
        host->pruned = now;
        store_seen_prune(core->store, now - KEEP_SEEN);
        store_said_prune(core->store, now - KEEP_MESSAGES);
        store_told_prune(core->store, now - KEEP_SEEN);
        store_acquaintances_prune(core->store, now - KEEP_ACQUAINTANCES);
        store_outbox_prune(core->store, now - KEEP_MESSAGES);
        store_talk_prune(core->store, now - KEEP_MESSAGES);
        sign_in_prune(core);
        guests_prune(core);
        core->is_erasing = TRUE;
    }
    host_flush(host);
    if (host->is_failing || store_games_any_open(core->store))
        save_served_time(host);
}

static gboolean on_tick(gpointer host)
{
    host_tick(host);
    return G_SOURCE_CONTINUE;
}

static void after_intake(Host *host)
{
    /* The sender's next command may come in this same turn, and must find the bot's reply made. */
    follow_up(host);
    if (store_is_dirty(host->core.store)) {
        host->has_commands = TRUE;
        schedule_flush(host);
    }
}

IntakeVerdict host_take_event(Host *host, Chat *chat, const ChatEvent *event)
{
    if (host->closing)
        return INTAKE_DROPPED;

    IntakeVerdict verdict = intake_event(&host->core, chat, event);
    host->figures.events[verdict]++;
    after_intake(host);
    return verdict;
}

static void on_event(ChatSink *sink, Chat *chat, const ChatEvent *event)
{
    host_take_event((Host *)sink, chat, event);
}

static void on_arrived(ChatSink *sink, Chat *chat, const ChatPlace *place, const ChatUser *person)
{
    Host *host = (Host *)sink;

    if (host->closing)
        return;
    intake_arrival(&host->core, chat, place, person);
    after_intake(host);
}

static void on_turned_away(ChatSink *sink, Chat *chat, const ChatPlace *place,
                           const ChatUser *inviter, const char *room, ChatTurnedAway why)
{
    Host *host = (Host *)sink;

    if (host->closing)
        return;
    intake_turned_away(&host->core, chat, place, inviter, room, why);
    after_intake(host);
}

static void on_shut_out(ChatSink *sink, Chat *chat, const ChatUser *person, const char *lost,
                        const char *room)
{
    Host *host = (Host *)sink;

    if (host->closing)
        return;
    intake_shut_out(&host->core, chat, person, lost, room);
    after_intake(host);
}

static void on_receipt(ChatSink *sink, Chat *chat, const ChatReceipt *receipt)
{
    Host *host = (Host *)sink;

    if (host->closing)
        return;
    if (!outbox_take_receipt(host->core.outbox, chat, receipt))
        failure_notices_take_receipt(host->core.failure_notices, receipt);
    else if (outbox_has_messages(host->core.outbox))
        schedule_flush(host);
    else if (host->receipt_source == 0)
        host->receipt_source = g_timeout_add(RECEIPT_MS, on_flush, host);
}

static void on_chat_wake(ChatSink *sink)
{
    schedule_flush((Host *)sink);
}

static void on_core_wake(Core *core)
{
    schedule_flush(G_STRUCT_MEMBER_P(core, -G_STRUCT_OFFSET(Host, core)));
}

static gboolean allows(ChatSink *sink, const char *address)
{
    const Core *core = &((Host *)sink)->core;

    return settings_allow(core->settings, address) &&
           (settings_is_admin(core->settings, address) ||
            !store_ignored_has_label(core->store, address));
}

static gboolean is_busy(ChatSink *sink)
{
    const Host *host = (Host *)sink;

    return !host->closing &&
           (ai_pool_load(host->core.pool) > 0 || outbox_is_drawing(host->core.outbox));
}

static ChatRoomUse room_use(ChatSink *sink, Chat *chat, const char *address)
{
    Store *store = ((Host *)sink)->core.store;
    g_autoptr(Place) place = store_place_find(store, chat->account, address, FALSE);

    return (ChatRoomUse){store_place_had_game(store, place->id),
                         store_seen_latest(store, place->id)};
}

static void free_chat(gpointer chat)
{
    ((Chat *)chat)->ops->free(chat);
}

Host *host_new(Store *store, const Settings *settings, World *world)
{
    Host *host = g_new0(Host, 1);

    host->sink = (ChatSink){on_event, on_arrived, on_receipt,     on_chat_wake, allows,
                            is_busy,  room_use,   on_turned_away, on_shut_out};
    host->core = (Core){
        .store = store,
        .settings = settings,
        .world = world,
        .started = world->monotonic(world),
        .clock_offset = wall_clock_offset(world),
        .chats = g_ptr_array_new_with_free_func(free_chat),
        .served = served_time_new(store, world),
        .throttle = throttle_new(),
        .scrolling = scrolling_new(),
        .relays = relays_new(),
        .reviews = kept_reviews_new(),
        .outbox = outbox_new(store, world, &host->core),
        .failure_notices = failure_notices_new(world),
        .pool = ai_pool_new(settings->thinking_threads, &host->core),
        .bot_turns = g_array_new(FALSE, FALSE, sizeof(int64_t)),
        .is_erasing = TRUE,
        .wake = on_core_wake,
    };
    host->changes.games = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    host->committed_offset = host->core.clock_offset;
    host->tick_source = g_timeout_add_seconds(TICK_SECONDS, on_tick, host);
    return host;
}

void host_free(Host *host)
{
    Core *core = &host->core;

    host->closing = TRUE;
    ai_pool_free(core->pool);
    g_ptr_array_unref(core->chats);
    outbox_free(core->outbox);
    failure_notices_free(core->failure_notices);
    served_time_free(core->served);
    throttle_free(core->throttle);
    scrolling_free(core->scrolling);
    relays_free(core->relays);
    kept_reviews_free(core->reviews);
    g_array_unref(core->bot_turns);
    g_queue_clear_full(&core->forgotten, forgetting_free);
    g_queue_clear_full(&core->leavings, leaving_free);
    g_clear_handle_id(&host->beat_source, g_source_remove);
    g_clear_handle_id(&host->flush_source, g_source_remove);
    g_clear_handle_id(&host->receipt_source, g_source_remove);
    g_clear_handle_id(&host->timer_source, g_source_remove);
    g_source_remove(host->tick_source);
    host_listen(host, NULL, NULL);
    g_hash_table_unref(host->changes.games);
    g_free(host->store_fault);
    g_free(host);
}

ChatSink *host_sink(Host *host)
{
    return &host->sink;
}

const HostFigures *host_figures(const Host *host)
{
    return &host->figures;
}

gboolean host_is_failing(const Host *host)
{
    return host->is_failing;
}

Core *host_core(Host *host)
{
    return &host->core;
}

void host_listen(Host *host, HostListener *listener, void *data)
{
    host->listener = listener;
    host->listener_data = data;
    store_track_changes(host->core.store, listener != NULL ? &host->changes : NULL);
}

void host_attach(Host *host, Chat *chat)
{
    g_ptr_array_add(host->core.chats, chat);
    outbox_attach(host->core.outbox, chat);
    served_time_attach(host->core.served, chat);
    host->is_starting = TRUE;
    schedule_flush(host);
}

gboolean host_is_settled(const Host *host)
{
    return host->flush_source == 0 && outbox_is_idle(host->core.outbox);
}

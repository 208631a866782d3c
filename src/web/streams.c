#include "web/streams.h"

#include "host/core/turn_time.h"
#include "store/blocks.h"
#include "store/games.h"
#include "store/places.h"
#include "web/page_chat.h"
#include "web/view.h"

enum {
    HEARTBEAT_SECONDS = 10,
    STREAMS_OF_ONE_CLIENT_MAX = 100,
    /* Streams may take only so many eighths of the connections, which leaves room for players and
     * their commands. */
    SPECTATORS_EIGHTHS = 6,
    PLAYERS_EIGHTHS = 7,
    /* Beside the two sides, as an index of the ways to see a game. */
    AS_SPECTATOR = 2,
};

/* One game that is being watched. */
typedef struct {
    int64_t game;
    int64_t rematch; /* Its players are shown what becomes of this game too. */
    GQueue watchers;
    GBytes *latest[AS_SPECTATOR + 1]; /* The last boardUpdate of each kind that all were sent. */
    int64_t last_talk;
    int64_t flag_falls; /* By that update, on the monotonic clock; 0 if no clock runs. */
} Channel;

typedef struct {
    GList link; /* In its channel's queue. */
    Streams *streams;
    Channel *channel;
    HttpExchange *exchange;
    char *client;
    gboolean is_invited;
    gboolean is_ending;
    /* NULL and 0 for someone who is not signed in. */
    char *secret;
    char *identity;
    int64_t player;
} Watcher;

struct Streams {
    Web *web;
    GHashTable *channels;  /* By game. */
    GHashTable *by_client; /* How many streams each has. */
    GHashTable *signed_in; /* A set of Watchers. */
    guint count;
    guint heartbeat_source; /* Runs while there is a stream. */
};

static void channel_free(gpointer data)
{
    Channel *channel = data;

    for (int kind = 0; kind <= AS_SPECTATOR; kind++)
        g_bytes_unref(channel->latest[kind]);
    g_free(channel);
}

Streams *streams_new(Web *web)
{
    Streams *streams = g_new(Streams, 1);

    *streams = (Streams){.web = web,
                         .channels =
                             g_hash_table_new_full(g_int64_hash, g_int64_equal, NULL, channel_free),
                         .by_client = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                         .signed_in = g_hash_table_new(NULL, NULL)};
    return streams;
}

void streams_free(Streams *streams)
{
    g_hash_table_unref(streams->channels);
    g_hash_table_unref(streams->by_client);
    g_hash_table_unref(streams->signed_in);
    g_free(streams);
}

guint streams_count(const Streams *streams)
{
    return streams->count;
}

/* Takes over the object. */
static GBytes *event_of(json_object *object)
{
    char *text = g_strconcat("data: ", json_text(object), "\n\n", NULL);

    json_object_put(object);
    return g_bytes_new_take(text, strlen(text));
}

static void send_to(const Watcher *watcher, GBytes *event)
{
    if (!watcher->is_ending)
        http_stream_write(watcher->exchange, event);
}

/* The page connects again, and is then shown what it may see now. */
static void cut_off(Watcher *watcher)
{
    watcher->is_ending = TRUE;
    http_stream_end(watcher->exchange);
}

/* What was said in private stays so when a game is opened. */
static gboolean hears(const Watcher *watcher, const TalkLine *line)
{
    Store *store = watcher->streams->web->core->store;

    if (!watcher->is_invited && !line->is_published)
        return FALSE;
    if (watcher->player == 0 || watcher->player == line->speaker)
        return TRUE;

    g_autoptr(Place) place = store_place_find(store, PAGE_ACCOUNT, watcher->identity, TRUE);
    return !place->muted &&
           !store_block_stops_talk(store, watcher->player, line->speaker, line->is_masked);
}

/* Sends the lines after `id` to the watchers from `first` on. Returns the id of the last. */
static int64_t send_talk(Core *core, const Game *game, int64_t id, const GList *first,
                         gboolean are_earlier)
{
    g_autoptr(GArray) lines = store_talk_after(core->store, game->id, id);

    for (guint i = 0; i < lines->len; i++) {
        const TalkLine *line = &g_array_index(lines, TalkLine, i);
        g_autoptr(GBytes) event = event_of(view_talk(game, line, are_earlier));
        for (const GList *link = first; link != NULL; link = link->next) {
            if (hears(link->data, line))
                send_to(link->data, event);
        }
        id = line->id;
    }
    return id;
}

static int64_t when_flag_falls(Core *core, const Game *game)
{
    return view_clock_runs(game) ? core->world->monotonic(core->world) +
                                       turn_time_left(core, game, game->record.position.turn)
                                 : 0;
}

static int kind_of(const Watcher *watcher, const Game *game)
{
    return game_seats(game, watcher->player) ? (int)game_side_of(game, watcher->player)
                                             : AS_SPECTATOR;
}

/* Each kind of update is made once, however many watch. The players get theirs first. */
static void send_game(Core *core, Channel *channel, const Game *game)
{
    for (int kind = 0; kind <= AS_SPECTATOR; kind++) {
        g_autoptr(GBytes) event = NULL;
        for (GList *link = channel->watchers.head; link != NULL; link = link->next) {
            const Watcher *watcher = link->data;
            if (kind_of(watcher, game) != kind)
                continue;
            if (event == NULL) {
                event = event_of(view_game(core, game, watcher->player));
                if (channel->latest[kind] != NULL && g_bytes_equal(channel->latest[kind], event))
                    break;
            }
            send_to(watcher, event);
        }
        g_bytes_unref(channel->latest[kind]);
        channel->latest[kind] = g_steal_pointer(&event);
    }
    channel->rematch = game->rematch;
    channel->flag_falls = when_flag_falls(core, game);
}

static void refresh(Core *core, Channel *channel)
{
    g_autoptr(Game) game = store_game_get(core->store, channel->game);

    if (game == NULL) {
        for (GList *link = channel->watchers.head; link != NULL; link = link->next)
            cut_off(link->data);
        return;
    }
    send_game(core, channel, game);
    channel->last_talk = send_talk(core, game, channel->last_talk, channel->watchers.head, FALSE);
}

static void check_session(gpointer key, gpointer value G_GNUC_UNUSED, gpointer web)
{
    Watcher *watcher = key;
    g_autoptr(Session) session = site_session(web, watcher->secret);

    if (session == NULL || session->player != watcher->player)
        cut_off(watcher);
}

void streams_publish(void *data, const StoreChanges *changes)
{
    Streams *streams = data;
    GHashTableIter iterator;

    if (changes->ended_session)
        g_hash_table_foreach(streams->signed_in, check_session, streams->web);
    g_hash_table_iter_init(&iterator, streams->channels);
    for (gpointer value; g_hash_table_iter_next(&iterator, NULL, &value);) {
        Channel *channel = value;
        if (g_hash_table_contains(changes->games, &channel->game) ||
            g_hash_table_contains(changes->games, &channel->rematch))
            refresh(streams->web->core, channel);
    }
}

void streams_tell(Streams *streams, const char *identity, json_object *event)
{
    g_autoptr(GBytes) bytes = event_of(json_object_get(event));
    GHashTableIter iterator;

    g_hash_table_iter_init(&iterator, streams->signed_in);
    for (gpointer watcher; g_hash_table_iter_next(&iterator, &watcher, NULL);) {
        if (g_str_equal(((Watcher *)watcher)->identity, identity))
            send_to(watcher, bytes);
    }
}

/* A clock stands still while its player's network is down, and the game does not change for that.
 */
static void correct_clock(Core *core, Channel *channel)
{
    g_autoptr(Game) game = channel->flag_falls != 0 && !store_is_dirty(core->store)
                               ? store_game_get(core->store, channel->game)
                               : NULL;
    int64_t drift = game != NULL ? when_flag_falls(core, game) - channel->flag_falls : 0;

    if (ABS(drift) > SECOND)
        send_game(core, channel, game);
}

/* A comment tells pages and proxies that the stream is alive. */
static gboolean on_heartbeat(gpointer data)
{
    Streams *streams = data;
    g_autoptr(GBytes) comment = g_bytes_new_static(":\n\n", 3);
    GHashTableIter iterator;

    g_hash_table_foreach(streams->signed_in, check_session, streams->web);
    g_hash_table_iter_init(&iterator, streams->channels);
    for (gpointer value; g_hash_table_iter_next(&iterator, NULL, &value);) {
        Channel *channel = value;
        correct_clock(streams->web->core, channel);
        for (GList *link = channel->watchers.head; link != NULL; link = link->next)
            send_to(link->data, comment);
    }
    return G_SOURCE_CONTINUE;
}

/* Returns the new count. A NULL client is not counted. */
static int count_client(Streams *streams, const char *client, int change)
{
    if (client == NULL)
        return 0;

    int count = GPOINTER_TO_INT(g_hash_table_lookup(streams->by_client, client)) + change;
    if (count > 0)
        g_hash_table_insert(streams->by_client, g_strdup(client), GINT_TO_POINTER(count));
    else
        g_hash_table_remove(streams->by_client, client);
    return count;
}

static void on_ended(void *data)
{
    Watcher *watcher = data;
    Streams *streams = watcher->streams;
    Channel *channel = watcher->channel;

    g_queue_unlink(&channel->watchers, &watcher->link);
    if (g_queue_is_empty(&channel->watchers))
        g_hash_table_remove(streams->channels, &channel->game);
    g_hash_table_remove(streams->signed_in, watcher);
    count_client(streams, watcher->client, -1);
    if (--streams->count == 0)
        g_clear_handle_id(&streams->heartbeat_source, g_source_remove);
    g_free(watcher->client);
    g_free(watcher->secret);
    g_free(watcher->identity);
    g_free(watcher);
}

static Channel *channel_of(Streams *streams, const Game *game)
{
    Channel *channel = g_hash_table_lookup(streams->channels, &game->id);

    if (channel == NULL) {
        channel = g_new(Channel, 1);
        *channel = (Channel){.game = game->id,
                             .rematch = game->rematch,
                             .flag_falls = when_flag_falls(streams->web->core, game)};
        g_hash_table_insert(streams->channels, &channel->game, channel);
    }
    return channel;
}

static Watcher *add_watcher(Streams *streams, const Visit *visit)
{
    Watcher *watcher = g_new(Watcher, 1);

    *watcher = (Watcher){.link.data = watcher,
                         .streams = streams,
                         .channel = channel_of(streams, visit->game),
                         .exchange = visit->call->exchange,
                         .client = g_strdup(visit->call->client),
                         .is_invited = visit->is_invited,
                         .player = visit->player};
    if (visit->session != NULL) {
        watcher->secret = g_strdup(visit->secret);
        watcher->identity = g_strdup(visit->session->identity);
        g_hash_table_add(streams->signed_in, watcher);
    }
    g_queue_push_tail_link(&watcher->channel->watchers, &watcher->link);
    count_client(streams, watcher->client, 1);
    if (streams->count++ == 0)
        streams->heartbeat_source = g_timeout_add_seconds(HEARTBEAT_SECONDS, on_heartbeat, streams);
    return watcher;
}

void streams_serve(const Visit *visit)
{
    Streams *streams = visit->web->streams;
    Core *core = visit->web->core;
    guint eighths = game_seats(visit->game, visit->player) ? PLAYERS_EIGHTHS : SPECTATORS_EIGHTHS;

    if (streams->count >= http_server_capacity(visit->web->server) * eighths / 8) {
        visit_refuse(visit, HTTP_UNAVAILABLE, SAY_WEB_BUSY);
        return;
    }
    if (count_client(streams, visit->call->client, 0) >= STREAMS_OF_ONE_CLIENT_MAX) {
        visit_refuse(visit, HTTP_TOO_MANY_REQUESTS, SAY_WEB_TOO_FAST);
        return;
    }

    Watcher *watcher = add_watcher(streams, visit);
    GBytes **latest = &watcher->channel->latest[kind_of(watcher, visit->game)];
    g_autoptr(GBytes) first = event_of(view_game(core, visit->game, visit->player));
    http_stream_begin(watcher->exchange, "text/event-stream", on_ended, watcher);
    send_to(watcher, first);
    if (*latest == NULL)
        *latest = g_bytes_ref(first);
    watcher->channel->last_talk = send_talk(core, visit->game, 0, &watcher->link, TRUE);
}

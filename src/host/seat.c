#include "host/seat.h"

#include "host/choose.h"
#include "host/code.h"
#include "host/people.h"
#include "host/whisper.h"
#include "store/players.h"
#include "store/seen.h"

static gboolean has_code(const Request *request, int64_t player)
{
    return store_player_has_seat_code(request->host->store, player, whisper_room(request));
}

/* A room may stop showing an address that it once showed. Its owner can still play in a direct
 * chat, and a code would hand over their games everywhere. A code also needs a room to carry it. */
static gboolean lacks_code(const Request *request, int64_t player)
{
    return whisper_room(request) != NULL && !has_code(request, player) &&
           !store_player_has_address(request->host->store, player);
}

/* `news`, if not NULL, goes before the code in the same message. */
static void whisper_code(const Request *request, int64_t player, const char *identity,
                         const char *news)
{
    Host *host = request->host;
    g_autoptr(Place) place = whisper_open(request, player, identity);
    g_autofree char *code = code_new(host->world);
    g_autofree char *hash = code_hash(code);

    store_player_set_seat_code(host->store, player, hash, place->room);
    say(host, place, NULL,
        request->chat->realm != NULL ? "%s%s" SAY_SEAT_CODE_FOR_NICK : "%s%s" SAY_SEAT_CODE,
        news != NULL ? news : "", news != NULL ? "\n" : "", code);
}

static void whisper_code_to_sender(const Request *request, const char *news)
{
    whisper_code(request, request->player, request->event->sender.identities[0], news);
}

void seat_insure(const Request *request)
{
    if (request->event->sender.fleeting && lacks_code(request, request->player))
        whisper_code_to_sender(request, NULL);
}

void seat_insure_opponent(const Request *request, const Seat *seat)
{
    if (lacks_code(request, seat->player))
        whisper_code(request, seat->player, seat->identity, NULL);
}

gboolean seat_may_be_senders(const Request *request, const Seat *seat)
{
    return seat->player != request->player &&
           g_strcmp0(seat->label, request->event->sender.name) == 0 &&
           has_code(request, seat->player);
}

static void renew_code(Request *request)
{
    gboolean by_nick = request->chat->realm != NULL;

    if (!request->event->sender.fleeting) {
        request_refuse(request, SAY_SEAT_NOT_NEEDED);
    } else if (store_player_has_address(request->host->store, request->player)) {
        request_refuse(request, SAY_SEAT_BY_ADDRESS);
    } else if (!has_code(request, request->player)) {
        request_refuse(request, by_nick ? SAY_SEAT_HOW_FOR_NICK : SAY_SEAT_HOW,
                       whisper_prefix(request));
    } else {
        whisper_code_to_sender(request, NULL);
        if (!request->place->direct)
            request_reply(request, by_nick ? SAY_SEAT_SENT : SAY_SEAT_WHISPERED);
    }
}

/* The code hands over seats, and never the old identities: a code that someone was tricked into
 * typing must not let its owner move for them. */
static void take_seats(Request *request, int64_t owner, const GPtrArray *games)
{
    Store *store = request->host->store;
    const char *identity = request->event->sender.identities[0];

    for (guint i = 0; i < games->len; i++) {
        Game *game = games->pdata[i];
        people_seat(request->host, &game->seats[game_side_of(game, owner)], request->player,
                    &request->event->sender);
        store_game_save(store, game);
    }
    if (owner != request->player) {
        /* Or an edit of a move made under the old identities would be a new move. */
        store_seen_reassign(store, owner, identity);
        store_player_drop_identities(store, owner);
        store_player_merge(store, request->player, owner);
        place_free(whisper_open(request, request->player, identity));
    }
    store_player_set_seat_code(store, request->player, NULL, NULL);
}

static void confirm(Request *request, const GPtrArray *games)
{
    g_autofree char *numbers = games->len > 0 ? choose_numbers(games, SAY_AND) : g_strdup(SAY_NONE);
    g_autofree char *news = g_strdup_printf(SAY_SEAT_RESTORED, numbers);

    if (request->place->direct && request->event->sender.fleeting &&
        lacks_code(request, request->player)) {
        news[0] = g_ascii_toupper(news[0]);
        whisper_code_to_sender(request, news);
    } else {
        request_reply(request, "%s", news);
        seat_insure(request);
    }
}

void command_seat(Request *request)
{
    if (*request->line->arguments == '\0') {
        renew_code(request);
        return;
    }

    g_autofree char *hash = code_hash(request->line->arguments);
    int64_t owner = store_player_by_seat_code(request->host->store, hash);
    if (owner == 0) {
        request_refuse(request, SAY_SEAT_WRONG);
        return;
    }
    /* Anywhere else, the seats would go to an identity that their room cannot see. */
    if (!has_code(request, owner)) {
        request_refuse(request, SAY_SEAT_ELSEWHERE "%s",
                       request->place->direct ? "" : SAY_SEAT_EXPOSED);
        return;
    }

    g_autoptr(GPtrArray) games = store_games_of_player(request->host->store, owner);
    for (guint i = 0; i < games->len && owner != request->player; i++) {
        if (game_seats(games->pdata[i], request->player)) {
            request_refuse(request, SAY_SEAT_OPPONENT);
            return;
        }
    }
    take_seats(request, owner, games);
    confirm(request, games);
}

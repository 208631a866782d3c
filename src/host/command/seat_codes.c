#include "host/command/seat_codes.h"

#include "host/command/handlers.h"
#include "host/command/pick_game.h"
#include "host/core/codes.h"
#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/voice/say.h"
#include "host/voice/whispers.h"
#include "store/games.h"
#include "store/players.h"
#include "store/seen.h"
#include "store/tournaments.h"

static gboolean has_code(const Request *request, int64_t player)
{
    return store_player_has_seat_code(request->core->store, player,
                                      whispers_room(request->core, request->place));
}

/* A player whose address is known gets no code, even in a room that has stopped showing it: they
 * can play on in a direct chat, and a code would hand over their games everywhere. */
static gboolean lacks_code(const Request *request, int64_t player)
{
    return whispers_room(request->core, request->place) != NULL && !has_code(request, player) &&
           !store_player_has_address(request->core->store, player);
}

/* `news`, if not NULL, goes before the code in the same message. */
static void whisper_code(const Request *request, int64_t player, const char *identity,
                         const char *news)
{
    Core *core = request->core;
    g_autoptr(Place) place = whispers_open(request->core, request->place, player, identity);
    g_autofree char *code = code_new(core->world);
    g_autofree char *hash = code_hash(code);

    store_player_set_seat_code(core->store, player, hash, place->room);

    g_auto(Prose) prose = prose_new(place_audience(core, place));
    prose_add_text(&prose, "", news != NULL ? news : "");
    prose_add(&prose, "\n", request->chat->realm != NULL ? SAY_SEAT_CODE_FOR_NICK : SAY_SEAT_CODE,
              .code = code);
    say_text(core, place, NULL, prose.text->str);
}

static void whisper_code_to_sender(const Request *request, const char *news)
{
    whisper_code(request, request->player, request->event->sender.identities[0], news);
}

void seat_code_give(const Request *request)
{
    if (request->event->sender.fleeting && lacks_code(request, request->player))
        whisper_code_to_sender(request, NULL);
}

void seat_code_give_opponent(const Request *request, const Seat *seat)
{
    if (lacks_code(request, seat->player))
        whisper_code(request, seat->player, seat->identity, NULL);
}

gboolean seat_code_withdraw(Core *core, int64_t player, const char *lost)
{
    g_auto(GStrv) words = g_strsplit_set(lost, " \n", -1);

    for (char **word = words; *word != NULL && player != 0; word++) {
        g_autofree char *hash = code_is_shaped(*word) ? code_hash(*word) : NULL;
        if (hash != NULL && store_player_by_seat_code(core->store, hash) == player) {
            store_player_set_seat_code(core->store, player, NULL, NULL);
            return TRUE;
        }
    }
    return FALSE;
}

/* Their code was withdrawn. */
static gboolean is_seated_without_code(const Request *request)
{
    g_autoptr(GPtrArray) games = store_games_of_player(request->core->store, request->player);

    return request->chat->realm != NULL && games->len > 0;
}

static void renew_code(Request *request)
{
    gboolean by_nick = request->chat->realm != NULL;

    if (!request->event->sender.fleeting) {
        request_refuse(request, SAY_SEAT_NOT_NEEDED);
    } else if (store_player_has_address(request->core->store, request->player)) {
        request_refuse(request, SAY_SEAT_BY_ADDRESS);
    } else if (!has_code(request, request->player) && !is_seated_without_code(request)) {
        request_refuse(request, by_nick ? SAY_SEAT_HOW_FOR_NICK : SAY_SEAT_HOW,
                       .direct_prefix = whispers_prefix(request->core, request->place));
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
    Store *store = request->core->store;
    const char *identity = request->event->sender.identities[0];

    for (guint i = 0; i < games->len; i++) {
        Game *game = games->pdata[i];
        players_seat(request->core, &game->seats[game_side_of(game, owner)], request->player,
                     &request->event->sender);
        store_game_save(store, game);
    }
    store_entrants_reseat(store, owner, identity);
    if (owner != request->player) {
        /* Otherwise an edit of a move that was made under an old identity would be a new move. */
        store_seen_reassign(store, owner, identity);
        store_player_drop_identities(store, owner);
        store_player_merge(store, request->player, owner);
        place_free(whispers_open(request->core, request->place, request->player, identity));
    }
    store_player_set_seat_code(store, request->player, NULL, NULL);
}

static void confirm(Request *request, const GPtrArray *games)
{
    g_autofree char *numbers = pick_numbers(request, games, SAY_LIST_AND);
    g_autofree char *news =
        lang_text(request_audience(request),
                  games->len > 0 ? SAY_SEAT_RESTORED : SAY_SEAT_RESTORED_NO_GAMES, .list = numbers);
    g_autofree char *reply =
        say_format_reply(request->core, request->place, request->event->sender.name, news);

    if (request->place->direct && request->event->sender.fleeting &&
        lacks_code(request, request->player)) {
        whisper_code_to_sender(request, reply);
    } else {
        request_show(request, reply);
        seat_code_give(request);
    }
}

void command_seat(Request *request)
{
    if (*request->line->arguments == '\0') {
        renew_code(request);
        return;
    }

    g_autofree char *hash = code_hash(request->line->arguments);
    int64_t owner = store_player_by_seat_code(request->core->store, hash);
    if (owner == 0) {
        request_refuse(request, SAY_SEAT_WRONG);
        return;
    }
    /* Anywhere else, the seats would go to an identity that their room cannot see. */
    if (!has_code(request, owner)) {
        request_refuse(request, request->place->direct ? SAY_SEAT_ELSEWHERE
                                                       : SAY_SEAT_ELSEWHERE_AND_EXPOSED);
        return;
    }

    g_autoptr(GPtrArray) games = store_games_of_player(request->core->store, owner);
    for (guint i = 0; i < games->len && owner != request->player; i++) {
        if (game_seats(games->pdata[i], request->player)) {
            request_refuse(request, SAY_SEAT_OPPONENT);
            return;
        }
    }
    take_seats(request, owner, games);
    confirm(request, games);
}

/* The tournament, join, leave and standings commands. */
#include "base/lookalikes.h"
#include "host/club/tournaments.h"
#include "host/command/game_options.h"
#include "host/command/handlers.h"
#include "host/command/pick_tournament.h"
#include "host/command/seat_codes.h"
#include "host/core/players.h"
#include "host/voice/bulletin.h"
#include "host/voice/whispers.h"
#include "store/places.h"

#define USUAL_CLOCK ((Clock){.base = 5 * MINUTE, .increment = 3 * SECOND})

/* The tournament that the arguments mean. They are empty, or its number, which a page gives.
 * Refuses if there is none. */
static Tournament *pick(Request *request, const char *arguments)
{
    static const char *const fillers[] = {"",  "me", "now", "it", "tournament", "the tournament",
                                          NULL};
    gint64 number = 0;

    if (!words_is_one_of(arguments, fillers) &&
        !g_ascii_string_to_signed(arguments, 10, 1, G_MAXINT64, &number, NULL)) {
        request_refuse_usage(request);
        return NULL;
    }

    Tournament *tournament = pick_tournament(request, number);
    if (tournament == NULL && !request->refused)
        request_refuse(request,
                       request->place->direct ? SAY_NO_TOURNAMENT_NEAR : SAY_NO_TOURNAMENT);
    return tournament;
}

static Tournament *pick_unfinished(Request *request, const char *arguments)
{
    g_autoptr(Tournament) tournament = pick(request, arguments);

    if (tournament != NULL && tournament_has_ended(tournament))
        request_refuse(request,
                       request->place->direct ? SAY_NO_TOURNAMENT_NEAR : SAY_NO_TOURNAMENT);
    return request->refused ? NULL : g_steal_pointer(&tournament);
}

/* The room hears of what was done, and that answers a command that was given there. */
static void confirm_elsewhere(Request *request, Sentence sentence)
{
    if (request->place->direct)
        request_reply(request, sentence);
}

/* Gives the seat the sender as the tournament's room knows them. Refuses if they are not there. */
static gboolean seat_sender(Request *request, const Tournament *tournament, Seat *seat)
{
    Core *core = request->core;
    g_autoptr(Place) room = store_place_get(core->store, tournament->room);

    if (!request->place->direct)
        players_seat(core, seat, request->player, &request->event->sender);
    else if (!players_seat_from_room(core, seat, request->player, room))
        request_refuse(request, SAY_JOIN_IN_ITS_ROOM);
    return !request->refused;
}

static gboolean has_entrant_called(const Tournament *tournament, const char *name)
{
    for (int i = 0; i < tournament->event.size; i++) {
        if (tournament->entrants[i].label != NULL &&
            looks_alike(tournament->entrants[i].label, name))
            return TRUE;
    }
    return FALSE;
}

static void join(Request *request, const char *arguments)
{
    g_autoptr(Tournament) tournament = pick_unfinished(request, arguments);
    g_auto(Seat) seat = {0};

    if (tournament == NULL)
        return;

    gboolean is_open = tournament->status == TOURNAMENT_OPEN;
    if (tournament_has_player(tournament, request->player))
        request_refuse_once(request, SAY_IN_ALREADY);
    else if (is_open && tournament->event.size == ENTRANTS_MAX)
        request_refuse_once(request, SAY_TOURNAMENT_FULL, .count = ENTRANTS_MAX);
    else if (!is_open && (tournament_entrant_of(tournament, request->player) < 0 ||
                          tournament_count(tournament, PAIRING_WAITS) == 0))
        request_refuse_once(request, SAY_TOO_LATE_TO_JOIN);
    if (request->refused || !seat_sender(request, tournament, &seat))
        return;

    const ChatUser *sender = &request->event->sender;
    gboolean may_be_twice =
        is_open && sender->fleeting && has_entrant_called(tournament, sender->name);
    tournaments_join(request->core, tournament, &seat, players_is_unrated(sender));
    if (may_be_twice)
        request_reply(request, SAY_ENTRANT_HAS_YOUR_NAME,
                      .direct_prefix = whispers_prefix(request->core, request->place));
    confirm_elsewhere(request, SAY_YOU_ARE_IN);
    seat_code_give(request);
}

static void leave(Request *request, const char *arguments)
{
    g_autoptr(Tournament) tournament = pick_unfinished(request, arguments);

    if (tournament == NULL)
        return;
    if (!tournament_has_player(tournament, request->player)) {
        request_refuse(request, SAY_NOT_IN_TOURNAMENT);
        return;
    }
    confirm_elsewhere(request, SAY_YOU_ARE_OUT);
    tournaments_leave(request->core, tournament, request->player);
}

static void show_standings(Request *request, const char *arguments)
{
    g_autoptr(Tournament) tournament = pick(request, arguments);

    if (tournament != NULL)
        bulletin_show_standings(request->core, tournament, request->place);
}

/* The tournament, if the sender may start or cancel it. Otherwise it refuses. */
static Tournament *pick_to_direct(Request *request, const char *arguments)
{
    g_autoptr(Tournament) tournament = pick_unfinished(request, arguments);

    if (tournament != NULL && tournament->opener != request->player &&
        (request->place->direct || !request_is_moderators(request)))
        request_refuse(request,
                       request->event->sender.fleeting ? SAY_ONLY_THE_OPENER_BY_SEAT
                                                       : SAY_ONLY_THE_OPENER,
                       .direct_prefix = whispers_prefix(request->core, request->place));
    return request->refused ? NULL : g_steal_pointer(&tournament);
}

static void start(Request *request, const char *arguments)
{
    g_autoptr(Tournament) tournament = pick_to_direct(request, arguments);

    if (tournament == NULL)
        return;
    if (tournament->status != TOURNAMENT_OPEN) {
        request_refuse(request, SAY_TOURNAMENT_RUNS);
    } else if (tournament->event.size < ENTRANTS_MIN) {
        request_refuse(request, SAY_TOO_FEW_ENTRANTS, .count = ENTRANTS_MIN,
                       .total = tournament->event.size);
    } else {
        confirm_elsewhere(request, SAY_DONE);
        tournaments_start(request->core, tournament);
    }
}

static void cancel(Request *request, const char *arguments)
{
    g_autoptr(Tournament) tournament = pick_to_direct(request, arguments);

    if (tournament == NULL)
        return;
    confirm_elsewhere(request, SAY_DONE);
    tournaments_cancel(request->core, tournament, FALSE);
}

static gboolean may_open(Request *request)
{
    if (request->place->direct) {
        request_refuse(request, SAY_TOURNAMENT_IS_FOR_ROOMS);
        return FALSE;
    }

    g_autoptr(Tournament) last = pick_tournament(request, 0);
    if (last != NULL && !tournament_has_ended(last))
        request_refuse(request, last->status == TOURNAMENT_OPEN ? SAY_TOURNAMENT_IS_OPEN
                                                                : SAY_TOURNAMENT_RUNS);
    return !request->refused;
}

static void open_one(Request *request)
{
    const ChatEvent *event = request->event;
    Terms terms = {0};
    gboolean twice = FALSE;

    if (!game_options_read_terms(request, &terms, &twice) || !may_open(request))
        return;

    g_autoptr(Tournament) tournament = g_new(Tournament, 1);
    g_auto(Seat) opener = {0};
    *tournament = (Tournament){.room = request->place->id,
                               .thread = g_strdup(request->place->thread),
                               .clock = clock_is_set(terms.clock) ? terms.clock : USUAL_CLOCK,
                               .twice = twice,
                               .casual = terms.casual,
                               .private = event->place.private,
                               .anonymous = event->place.anonymous};
    players_seat(request->core, &opener, request->player, &event->sender);
    tournaments_open(request->core, tournament, &opener, players_is_unrated(&event->sender));
    seat_code_give(request);
}

void command_tournament(Request *request)
{
    static const struct {
        const char *word;
        void (*run)(Request *request, const char *arguments);
    } actions[] = {
        {"start", start},
        {"begin", start},
        {"cancel", cancel},
        {"stop", cancel},
        {"join", join},
        {"leave", leave},
        {"standings", show_standings},
        {"status", show_standings},
    };
    const char *arguments = request->line->arguments;
    g_autofree char *word = g_ascii_strdown(arguments, (gssize)strcspn(arguments, " "));
    const char *rest = arguments + strlen(word);

    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (g_str_equal(word, actions[i].word)) {
            actions[i].run(request, rest + strspn(rest, " "));
            return;
        }
    }
    open_one(request);
}

void command_join(Request *request)
{
    join(request, request->line->arguments);
}

void command_leave(Request *request)
{
    leave(request, request->line->arguments);
}

void command_standings(Request *request)
{
    show_standings(request, request->line->arguments);
}

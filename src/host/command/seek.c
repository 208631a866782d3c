#include "host/command/seek.h"

#include "base/text.h"
#include "host/club/seeks.h"
#include "host/command/challenge.h"
#include "host/command/game_options.h"
#include "host/command/handlers.h"
#include "host/command/seat_codes.h"
#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/voice/announce.h"
#include "host/voice/private_play.h"
#include "host/voice/say.h"
#include "store/places.h"

enum {
    WAITING_LISTED = 5
};

static const char *const ways_off[] = {"off", "cancel", "stop", "no", NULL};

gboolean seek_withdraw(Request *request)
{
    g_autoptr(Seek) seek = store_seek_of(request->core->store, request->player);

    if (seek == NULL)
        return FALSE;
    store_seek_remove(request->core->store, seek->id);
    request_reply(request, SAY_SEEK_WITHDRAWN);
    return TRUE;
}

/* The other's game is shown in the sender's place too, so they must not be banned from that. */
static gboolean suits(const Request *request, const Waiting *waiting, Terms terms)
{
    return waiting->casual == terms.casual && waiting->clock.base == terms.clock.base &&
           waiting->clock.increment == terms.clock.increment &&
           waiting->clock.per_move == terms.clock.per_move && !waiting->may_be_away &&
           !players_is_banned(request->core, waiting->player, request->place);
}

static void add_others(Prose *prose, const GArray *others)
{
    if (others->len > 0)
        prose_add(prose, "\n", SAY_OTHERS_WAIT);
    for (guint i = 0; i < others->len && i < WAITING_LISTED; i++) {
        const Waiting *waiting = &g_array_index(others, Waiting, i);
        g_autofree char *name = text_inert(waiting->name);
        g_autofree char *terms = waiting_terms(prose->audience, waiting->clock, waiting->casual);
        g_autofree char *command = waiting_command(waiting);
        prose_add(prose, "\n", SAY_WAITING, .name = name, .terms = terms, .command = command);
    }
    if (others->len > WAITING_LISTED)
        prose_add(prose, "\n", SAY_AND_MORE, .count = others->len - WAITING_LISTED);
}

static void wait_for_opponent(Request *request, Terms terms, const GArray *others, int64_t life)
{
    Core *core = request->core;
    g_auto(Prose) prose = prose_new(place_brief_audience(core, request->place));
    g_autofree char *wanted = waiting_terms(prose.audience, terms.clock, terms.casual);
    g_autoptr(Seek) seek = g_new(Seek, 1);

    prose_add(&prose, "", SAY_SEEKING, .terms = wanted, .span = seeks_life(terms.clock));
    if (!request->place->direct) {
        g_autofree char *command =
            waiting_command(&(Waiting){.clock = terms.clock, .casual = terms.casual});
        prose_add(&prose, " ", SAY_SEEK_FOR_ONLOOKERS, .command = command);
    }
    add_others(&prose, others);
    prose_add(&prose, "\n", SAY_SEEK_MEANWHILE);
    say_reply_text(core, request->place, request->event->sender.name, prose.text->str);

    *seek = (Seek){.thread = g_strdup(request->place->thread),
                   .private = request->event->place.private,
                   .casual = terms.casual,
                   .clock = terms.clock};
    players_seat(core, &seek->seat, request->player, &request->event->sender);
    g_free(seek->seat.label);
    seek->seat.label = text_without_address(request->event->sender.name);
    seek->seat.place = request->place->id;
    seeks_add(core, seek, life);
    seat_code_give(request);
}

/* The new seek takes the place of an earlier one, even if it is paired at once. */
static void pair_with(Request *request, const Waiting *waiting)
{
    g_autoptr(Seek) own = store_seek_of(request->core->store, request->player);
    g_autoptr(Game) game = seeks_take(request->core, waiting);

    if (own != NULL)
        store_seek_remove(request->core->store, own->id);
    if (game != NULL)
        challenge_accept(request, game);
}

static void seek(Request *request, Terms terms)
{
    int64_t age = request->sent != 0 ? core_now(request->core) - request->sent : 0;
    int64_t life = seeks_life(terms.clock) - MAX(age, 0);

    /* It was sent while the bot was away, and its sender may have gone since. */
    if (life <= 0) {
        request_refuse(request, SAY_SEEK_CAME_LATE);
        return;
    }

    g_autoptr(GArray) others = seeks_waiting_for(request->core, request->player);
    for (guint i = 0; i < others->len; i++) {
        if (suits(request, &g_array_index(others, Waiting, i), terms)) {
            pair_with(request, &g_array_index(others, Waiting, i));
            return;
        }
    }
    wait_for_opponent(request, terms, others, life);
}

void command_seek(Request *request)
{
    Terms terms = {.casual = players_is_unrated(&request->event->sender)};

    if (words_is_one_of(request->line->arguments, ways_off)) {
        if (!seek_withdraw(request))
            request_refuse(request, SAY_NOT_SEEKING);
    } else if (game_options_read_terms(request, &terms, NULL) && challenge_has_room(request)) {
        seek(request, terms);
    }
}

/* A page can call nobody, and a room is not to hear of this. */
static Place *place_to_notify(const Request *request)
{
    if (request_is_from_page(request))
        return announce_direct_chat_of(request->core, request->player, request->place);
    if (request->place->direct)
        return store_place_get(request->core->store, request->place->id);
    return private_play_reach(request->core, request->player, request->event->sender.identities[0],
                              request->place);
}

static void subscribe(Request *request)
{
    g_autoptr(Place) place = place_to_notify(request);

    if (place == NULL) {
        request_refuse(request, SAY_NOTIFY_NEEDS_CHAT);
        return;
    }
    store_subscriber_set_place(request->core->store, request->player, place->id);
    request_reply(request, SAY_NOTIFY_ON, .span = SEEK_NOTICE_GAP);
}

void command_notify(Request *request)
{
    static const char *const ways_on[] = {"on", "yes", "me", NULL};
    Store *store = request->core->store;
    const char *word = request->line->arguments;

    if (words_is_one_of(word, ways_off)) {
        store_subscriber_set_place(store, request->player, 0);
        request_reply(request, SAY_NOTIFY_OFF);
    } else if (!request_is_within_limits(request)) {
        return;
    } else if (words_is_one_of(word, ways_on)) {
        subscribe(request);
    } else if (*word != '\0') {
        request_refuse_usage(request);
    } else {
        request_reply(request,
                      store_subscriber_place(store, request->player) != 0 ? SAY_NOTIFY_ON
                                                                          : SAY_NOTIFY_OFF,
                      .span = SEEK_NOTICE_GAP);
    }
}

#include "host/intake.h"

#include "host/club/deadlines.h"
#include "host/club/receipts.h"
#include "host/command/pick_game.h"
#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/core/wall_clock.h"
#include "host/outbox/failure_notices.h"
#include "host/voice/unreadable.h"
#include "host/voice/welcome.h"
#include "host/voice/whispers.h"
#include "store/games.h"
#include "store/ignored.h"
#include "store/outbox.h"
#include "store/places.h"
#include "store/seen.h"

/* In a room, an unknown command is taken to be another bot's, unless it is a slip for one of ours
 * by someone whom a game is waiting for. */
static gboolean is_for_us(const Request *request)
{
    const Line *line = request->line;

    if (line->kind != LINE_UNKNOWN || line->to_bot)
        return line->kind != LINE_TALK;
    return commands_slip_for(line->word) != NULL && pick_is_sender_awaited(request);
}

static gboolean is_ignored(const Core *core, const ChatUser *user)
{
    for (const char *const *identity = user->identities; *identity != NULL; identity++) {
        if (store_ignored_has_identity(core->store, *identity))
            return !settings_is_admin(core->settings, user->address);
    }
    return FALSE;
}

static void refuse_doubtful(Request *request)
{
    g_autofree char *usage = lang_text(request_audience(request), request->line->command->usage);

    request_refuse_once(request, SAY_DOUBTFUL, .command = usage);
}

static void run_line(Request *request)
{
    const Line *line = request->line;
    const Command *command = line->command;

    if (line->kind == LINE_TOO_LONG)
        request_refuse(request, SAY_TOO_LONG, .count = LINE_LENGTH_MAX);
    else if (line->kind == LINE_UNKNOWN && commands_slip_for(line->word) != NULL)
        request_refuse(request, SAY_DID_YOU_MEAN, .command = commands_slip_for(line->word)->name);
    else if (line->kind == LINE_DOUBTFUL)
        refuse_doubtful(request);
    else if (line->kind != LINE_COMMAND)
        request_refuse_once(request, SAY_UNCLEAR);
    else if ((command->flags & COMMAND_NO_ARGUMENTS) && *line->arguments != '\0')
        request_refuse_usage(request);
    else if (request_may_run(request))
        command->run(request);
}

/* Returns the user's player, and notes that a direct place is theirs. */
static int64_t meet(Core *core, Place *place, const ChatUser *user)
{
    const char *identity = user->identities[0];
    int64_t player = players_meet(core, user, TRUE);

    if (place->direct && (place->player != player || place->explained != 0 ||
                          g_strcmp0(place->identity, identity) != 0)) {
        g_free(place->identity);
        place->identity = g_strdup(identity);
        place->player = player;
        place->erasing = FALSE;
        place->explained = 0;
        if (place->room != NULL)
            whispers_inherit(core, place);
        else
            store_place_save(core->store, place);
    }
    return player;
}

static gboolean is_allowed(const Core *core, const ChatEvent *event)
{
    return !event->place.direct || event->place.admitted ||
           settings_allow(core->settings, event->sender.address);
}

/* A code that was said aloud is not spent, or its owner could never return to their seats. */
static void refuse_unproven(Request *request)
{
    const Line *line = request->line;

    if (line->kind == LINE_COMMAND && (line->command->flags & COMMAND_TAKES_SECRET) &&
        *line->arguments != '\0')
        request_refuse_once(request, SAY_UNPROVEN_CODE);
    else
        request_refuse_once(request, SAY_UNPROVEN);
}

/* Whether a later command of the sender's has overtaken this one, which might now apply to another
 * game than was meant. */
static gboolean is_outdated(const Request *request)
{
    const ChatEvent *event = request->event;

    return event->overtaken && request->line->kind == LINE_COMMAND &&
           (request->line->command->flags & COMMAND_READS_ONLY) == 0 &&
           store_seen_has_later(request->core->store, request->place->id,
                                event->sender.identities[0], event->time);
}

static void handle(Request *request, Seen *seen)
{
    Core *core = request->core;
    const ChatEvent *event = request->event;

    if (!is_allowed(core, event)) {
        request_refuse(request, SAY_NOT_ALLOWED);
    } else if (seen->sender == NULL) {
        refuse_unproven(request);
    } else if (seen->took_effect) {
        request_refuse_once(request, SAY_EDIT_TOO_LATE);
    } else if (is_outdated(request)) {
        request_refuse(request, SAY_OVERTAKEN);
    } else {
        /* Deadlines go by the command's own time, so that one sent while the bot was down is not
         * too late. */
        deadlines_run(core, event->time != 0 ? MIN(event->time, core_now(core)) : core_now(core),
                      request->place);
        request->player = meet(core, request->place, &event->sender);
        run_line(request);
        seen->took_effect =
            !request->refused && (request->line->command->flags & COMMAND_READS_ONLY) == 0;
        /* The command was !forget, so its sender must not be recorded. */
        if (request->player == 0)
            seen->sender = NULL;
    }
}

/* The record of the event. An edit takes the time, the thread and the reply of its original. */
static Seen seen_for(const Request *request)
{
    const ChatEvent *event = request->event;
    Seen seen = {.place = request->place->id,
                 .message = event->id,
                 .sender = event->sender.identities[0],
                 .handle = event->handle,
                 .edits = event->edits,
                 .thread = g_strdup(event->thread),
                 .reply_to = g_strdup(event->reply_to),
                 .time = event->time != 0 ? event->time : core_now(request->core)};

    if (event->edits != NULL)
        store_seen_trace_edit(request->core->store, &seen);
    return seen;
}

static gboolean is_repeat(const Core *core, const Place *place, const ChatEvent *event)
{
    return event->id != NULL && store_seen_has(core->store, place->id, event->id);
}

/* Talk in a thread or a reply is recorded if a game waits for its sender. A "40" that lacks its
 * prefix may yet be edited into a move, which must then find the same game. */
static void note_talk(const Request *request)
{
    Core *core = request->core;
    const ChatEvent *event = request->event;

    if ((event->thread == NULL && event->reply_to == NULL) || event->is_reaction ||
        event->id == NULL || !pick_is_sender_awaited(request))
        return;

    wall_clock_follow(core);

    g_auto(Seen) seen = seen_for(request);
    store_seen_add(core->store, &seen);
}

/* An arrow on a board of one's own running game is a move. Any other reaction is talk. */
static Line read_reaction(Core *core, const Place *place, const ChatEvent *event)
{
    int64_t id = 0;
    int step = 0;

    if (event->reply_to == NULL || !line_is_arrow(event->text))
        return (Line){.kind = LINE_TALK};
    receipts_write(core);

    g_autoptr(Game) game = store_shown_find(core->store, place->id, event->reply_to, &id, &step)
                               ? store_game_get(core->store, id)
                               : NULL;
    if (game == NULL || game->status != GAME_RUNNING ||
        !game_seats(game, players_find(core, &event->sender)))
        return (Line){.kind = LINE_TALK};
    return line_read(event->text, "", "", TRUE);
}

static void take_command(Request *request)
{
    g_auto(Seen) seen = seen_for(request);

    g_free(request->place->thread);
    request->place->thread = g_strdup(seen.thread);
    request->reply_to = seen.reply_to;
    request->sent = request->event->time != 0 ? seen.time : 0;
    handle(request, &seen);
    if (seen.message != NULL)
        store_seen_add(request->core->store, &seen);
}

void intake_event(Core *core, Chat *chat, const ChatEvent *event)
{
    Store *store = core->store;
    g_autoptr(Place) place =
        store_place_find(store, chat->account, event->place.address, event->place.direct);

    /* A direct chat becomes a room when a third person is let in. */
    gboolean changed = place->direct != event->place.direct;
    place->direct = event->place.direct;
    place->player = place->direct ? place->player : 0;
    place->thread = g_strdup(event->thread);
    if (place->id == 0)
        place->room = g_strdup(event->place.room);

    if ((event->time != 0 && core_now(core) - event->time > COMMAND_AGE_MAX) ||
        is_repeat(core, place, event))
        return;
    if (event->text == NULL) {
        if (!is_ignored(core, &event->sender))
            unreadable_explain(core, place, event);
        return;
    }
    unreadable_forget(core, place, &event->sender);

    g_auto(Line) line = event->is_reaction
                            ? read_reaction(core, place, event)
                            : line_read(event->text, place_prefix(core, place),
                                        chat->ops->own_name(chat, place->address), place->direct);
    Request request = {.core = core, .chat = chat, .event = event, .line = &line, .place = place};
    if (!is_for_us(&request)) {
        note_talk(&request);
        return;
    }
    if (is_ignored(core, &event->sender) ||
        (line.kind != LINE_COMMAND && line_is_bots_complaint(event->text)))
        return;

    wall_clock_follow(core);
    failure_notices_expect(core->failure_notices, chat, place, event->id);
    receipts_write(core);
    if (place->id == 0 || changed)
        store_place_save(store, place);
    take_command(&request);
}

void intake_arrival(Core *core, Chat *chat, const ChatPlace *where, const ChatUser *person)
{
    g_autoptr(Place) place =
        store_place_find(core->store, chat->account, where->address, where->direct);
    gboolean is_new = place->id == 0;

    if (person != NULL && (person->identities[0] == NULL || is_ignored(core, person) ||
                           !(where->admitted || settings_allow(core->settings, person->address))))
        return;
    wall_clock_follow(core);
    if (is_new)
        store_place_save(core->store, place);
    if (person != NULL)
        meet(core, place, person);
    if (is_new)
        welcome_greet(core, place);
}

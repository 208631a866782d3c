#include "host/intake.h"

#include "base/log.h"
#include "base/text.h"
#include "host/club/deadlines.h"
#include "host/club/receipts.h"
#include "host/command/meaning.h"
#include "host/command/other_bots.h"
#include "host/command/pick_game.h"
#include "host/command/remarks.h"
#include "host/command/seat_codes.h"
#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/core/relays.h"
#include "host/core/scrolling.h"
#include "host/core/throttle.h"
#include "host/core/wall_clock.h"
#include "host/outbox/failure_notices.h"
#include "host/voice/say.h"
#include "host/voice/unreadable.h"
#include "host/voice/welcome.h"
#include "host/voice/whispers.h"
#include "store/ignored.h"
#include "store/places.h"
#include "store/seen.h"

enum {
    ROOM_ADDRESS_MAX = 100 /* Characters of it that are repeated to an inviter. */
};

static gboolean is_ignored(const Core *core, const ChatUser *user)
{
    for (const char *const *identity = user->identities; *identity != NULL; identity++) {
        if (store_ignored_has_identity(core->store, *identity))
            return !settings_is_admin(core->settings, user->address);
    }
    return FALSE;
}

static void run_line(Request *request)
{
    const Line *line = request->line;

    if (line->kind != LINE_COMMAND)
        remarks_answer(request);
    else if ((line->command->flags & COMMAND_NO_ARGUMENTS) && *line->arguments != '\0')
        request_refuse_usage(request);
    else if (request_may_run(request))
        line->command->run(request);
    if (line->second != NULL && request->player != 0 && request_admit(request))
        request_reply(request, SAY_SECOND_COMMAND, .command = line->second->name);
}

/* Returns the user's player, and notes that a direct place is theirs. A guest keeps no name from
 * anyone. */
static int64_t meet(Core *core, Place *place, const ChatUser *user)
{
    const char *identity = user->identities[0];
    int64_t player = players_meet(core, user, !user->guest);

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
        seen->took_effect = !request->refused && request->line->kind == LINE_COMMAND &&
                            (request->line->command->flags & COMMAND_READS_ONLY) == 0;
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
static void note_talk(const Request *request, const Seen *seen)
{
    Core *core = request->core;
    const ChatEvent *event = request->event;

    if ((event->thread == NULL && event->reply_to == NULL) || event->is_reaction ||
        event->id == NULL || !pick_is_sender_awaited(request) ||
        is_repeat(core, request->place, event))
        return;
    wall_clock_follow(core);
    store_seen_add(core->store, seen);
}

/* The event's place, with the thread to answer in. It may have yet to be saved. */
static Place *find_place(Core *core, const Chat *chat, const ChatEvent *event,
                         gboolean *needs_saving)
{
    Place *place =
        store_place_find(core->store, chat->account, event->place.address, event->place.direct);

    /* A direct chat becomes a room when a third person is let in. */
    *needs_saving = place->id == 0 || place->direct != event->place.direct;
    place->direct = event->place.direct;
    place->player = place->direct ? place->player : 0;
    place->thread = g_strdup(event->thread);
    place->relayed_asker = event->sender.relayed ? event->sender.identities[0] : NULL;
    if (place->id == 0 && event->place.room != NULL) {
        g_autoptr(Place) room =
            store_place_find(core->store, chat->account, event->place.room, FALSE);
        place->room = g_strdup(event->place.room);
        place->language = g_steal_pointer(&room->language);
    }
    return place;
}

/* Whether a line that is meant for the bot gets no answer all the same. */
static gboolean is_dropped(const Request *request)
{
    const ChatEvent *event = request->event;

    return is_repeat(request->core, request->place, event) ||
           is_ignored(request->core, &event->sender) ||
           (request->line->kind != LINE_COMMAND && other_bots_is_complaint(event->text));
}

/* After a long outage there may be thousands, so the log is told only of the first. */
static void drop_old(const Request *request)
{
    Core *core = request->core;
    const Place *place = request->place;

    if (core->has_dropped_old || request->event->text == NULL)
        return;

    g_auto(Line) line = line_read(
        request->event->text,
        (LineContext){.prefix = place_prefix(core, place),
                      .language = place_language(core, place),
                      .own_name = request->chat->ops->own_name(request->chat, place->address),
                      .direct = place->direct});
    core->has_dropped_old = line.kind == LINE_COMMAND;
    if (core->has_dropped_old)
        log_warning("ignoring commands that are more than %d days old, on %s; if they are not, "
                    "this machine's clock or the server's is wrong",
                    (int)(COMMAND_AGE_MAX / DAY), request->chat->account);
}

static IntakeVerdict take_event(Core *core, Chat *chat, const ChatEvent *event)
{
    gboolean needs_saving = FALSE;
    g_autoptr(Place) place = find_place(core, chat, event, &needs_saving);
    Request request = {
        .core = core, .chat = chat, .event = event, .place = place, .is_first = place->id == 0};

    if (event->time != 0 && core_now(core) - event->time > COMMAND_AGE_MAX) {
        drop_old(&request);
        return INTAKE_DROPPED;
    }
    if (!event->is_reaction)
        scrolling_note_message(core, place);
    if (event->text == NULL) {
        if (!is_repeat(core, place, event) && !is_ignored(core, &event->sender))
            unreadable_explain(core, place, event);
        return INTAKE_DROPPED;
    }

    g_auto(Seen) seen = seen_for(&request);
    request.reply_to = seen.reply_to;
    request.sent = event->time != 0 ? seen.time : 0;

    g_auto(Line) line = meaning_of(&request);
    request.line = &line;
    if (line.kind == LINE_TALK) {
        unreadable_forget(core, place, &event->sender);
        note_talk(&request, &seen);
        return INTAKE_DROPPED;
    }

    receipts_write(core);
    if (is_dropped(&request))
        return INTAKE_DROPPED;
    unreadable_forget(core, place, &event->sender);
    wall_clock_follow(core);
    failure_notices_expect(core->failure_notices, chat, place, place_language(core, place),
                           event->id);
    if (needs_saving)
        store_place_save(core->store, place);
    g_free(place->thread);
    place->thread = g_strdup(seen.thread);
    seen.place = place->id;
    handle(&request, &seen);
    if (seen.message != NULL)
        store_seen_add(core->store, &seen);
    if (request.refused)
        return request.over_limit ? INTAKE_OVER_LIMIT : INTAKE_REFUSED;
    return INTAKE_DONE;
}

/* To ignore a relay is to ignore all for whom it speaks. */
IntakeVerdict intake_event(Core *core, Chat *chat, const ChatEvent *event)
{
    g_auto(Unwrapped) unwrapped = relays_unwrap(core, chat, event);

    if (unwrapped.identity != NULL && is_ignored(core, &event->sender))
        return INTAKE_DROPPED;
    return take_event(core, chat, &unwrapped.event);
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

void intake_turned_away(Core *core, Chat *chat, const ChatPlace *where, const ChatUser *inviter,
                        const char *room, ChatTurnedAway why)
{
    g_autoptr(Place) place = store_place_find(core->store, chat->account, where->address, TRUE);
    g_autofree char *topic = g_strconcat("turned away\n", inviter->identities[0], NULL);
    g_autofree char *line = text_line(room, ROOM_ADDRESS_MAX);
    g_autofree char *quoted = text_quote(line);

    if (is_ignored(core, inviter) || !throttle_once_a_minute(core->throttle, topic, core_now(core)))
        return;
    wall_clock_follow(core);
    if (place->id == 0)
        store_place_save(core->store, place);
    if (why == CHAT_MEMBERS_ONLY)
        say(core, place, NULL, SAY_ROOM_FOR_MEMBERS, .text = quoted);
    else
        say(core, place, NULL, SAY_ROOM_CLOSED, .text = quoted);
}

void intake_shut_out(Core *core, Chat *chat, const ChatUser *person, const char *lost,
                     const char *room)
{
    int64_t player = players_find(core, person);
    gboolean had_code = seat_code_withdraw(core, player, lost);
    g_autoptr(Place) place =
        room != NULL ? store_place_find(core->store, chat->account, room, FALSE) : NULL;

    if (place == NULL || place->id == 0 || player == 0 || is_ignored(core, person))
        return;

    g_autofree char *bot = text_inert(chat->ops->own_name(chat, room));
    g_autofree char *text = lang_text(
        place_audience(core, place), had_code ? SAY_SHUT_OUT_WITH_CODE : SAY_SHUT_OUT, .name = bot);
    wall_clock_follow(core);
    say_reply_text(core, place, person->name, text);
}

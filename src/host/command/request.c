#include "host/command/request.h"

#include <inttypes.h>

#include "host/core/place_settings.h"
#include "host/core/players.h"
#include "host/core/throttle.h"
#include "host/voice/quiet_rooms.h"
#include "host/voice/say.h"
#include "store/outbox.h"

/* Commands that run though they are over a limit get so many answers a minute for each sender, and
 * take a place's queue only so far past its limit. */
enum {
    EXCUSED_ANSWERS_PER_MINUTE = 3,
    EXCUSED_BACKLOG_MAX = BACKLOG_MAX + 10,
    /* Holds even where the operator has set no limit, since anyone can become a guest. */
    GUEST_COMMANDS_PER_MINUTE = 60,
};

static const char *sender_key(const Request *request)
{
    return players_key(&request->event->sender);
}

static gboolean is_from_admin(const Request *request)
{
    return settings_is_admin(request->core->settings, request->event->sender.address);
}

Audience request_audience(const Request *request)
{
    return place_audience(request->core, request->place);
}

void request_show(const Request *request, const char *text)
{
    say_text(request->core, request->place, NULL, text);
}

void request_reply_phrase(Request *request, const Phrase *phrase)
{
    if (request->over_limit)
        return;

    g_autofree char *text = lang_format(request_audience(request), phrase);
    say_reply_text(request->core, request->place, request->event->sender.name, text);
}

gboolean request_hides_addresses(const Request *request)
{
    return request->event->place.anonymous && request->event->sender.address == NULL;
}

gboolean request_is_moderators(const Request *request)
{
    return request->event->moderates || is_from_admin(request);
}

gboolean request_moderates(Request *request)
{
    if (!request->place->direct && !request_is_moderators(request))
        request_refuse(request, SAY_MODERATORS_ONLY);
    return !request->refused;
}

/* The sender's commands a minute. 0 is no limit. */
static int limit_of(const Request *request)
{
    int limit = request->core->settings->commands_per_minute;

    if (request->event->sender.guest && (limit == 0 || limit > GUEST_COMMANDS_PER_MINUTE))
        return GUEST_COMMANDS_PER_MINUTE;
    return limit;
}

static gboolean is_too_fast(Request *request)
{
    Core *core = request->core;
    int limit = limit_of(request);
    ThrottleVerdict verdict =
        throttle_command(core->throttle, sender_key(request), limit, core_now(core));

    if (verdict == THROTTLE_WARN)
        request_reply(request, SAY_TOO_FAST, .count = limit);
    return verdict != THROTTLE_PASS;
}

/* Waiting boards do not count, since each makes the one before it needless, and a transcript never
 * falls behind. */
static int count_waiting(const Request *request)
{
    return request->chat->traits & CHAT_TRANSCRIPT
               ? 0
               : store_outbox_count_words(request->core->store, request->place->id);
}

/* The notice of a backlog is the one message past the limit, so notices cannot pile up. */
static gboolean has_backlog(Request *request)
{
    int waiting = count_waiting(request);

    if (waiting == BACKLOG_MAX)
        request_reply(request, SAY_BACKLOG, .count = BACKLOG_MAX);
    return waiting >= BACKLOG_MAX && !is_from_admin(request);
}

static void charge(Request *request)
{
    request->over_limit = has_backlog(request) || is_too_fast(request);
    request->refused |= request->over_limit;
}

/* Charges a command that will run in any case, so its sender is not warned of a limit. */
static void charge_leniently(Request *request)
{
    Core *core = request->core;
    int limit = limit_of(request);
    int waiting = is_from_admin(request) ? 0 : count_waiting(request);
    g_autofree char *key = g_strconcat("excused\n", sender_key(request), NULL);

    request->is_excused =
        waiting >= BACKLOG_MAX ||
        (limit != 0 && !throttle_take(core->throttle, sender_key(request), limit, core_now(core)));
    request->over_limit =
        request->is_excused &&
        (waiting >= EXCUSED_BACKLOG_MAX ||
         !throttle_take(core->throttle, key, EXCUSED_ANSWERS_PER_MINUTE, core_now(core)));
}

gboolean request_admit(Request *request)
{
    if (!request->charged) {
        request->charged = TRUE;
        charge(request);
    }
    return !request->over_limit;
}

gboolean request_is_from_page(const Request *request)
{
    return (request->chat->traits & CHAT_IS_PAGE) != 0;
}

gboolean request_may_run(Request *request)
{
    unsigned flags = request->line->command->flags;

    if (request->event->sender.guest && (flags & COMMAND_FOR_GUESTS) == 0)
        request_refuse(request, SAY_NOT_FOR_GUESTS);
    else if (request_is_from_page(request) && (flags & COMMAND_NEEDS_CHAT))
        request_refuse(request, SAY_ONLY_IN_A_CHAT);
    else if (request->event->sender.relayed && (flags & COMMAND_NEEDS_PRIVACY))
        request_refuse_once(request, SAY_NOT_THROUGH_A_BRIDGE);
    if (request->refused)
        return FALSE;
    if (flags & COMMAND_ALWAYS_RUNS) {
        request->charged = TRUE;
        charge_leniently(request);
    }
    return (flags & (COMMAND_IS_MOVE | COMMAND_ALWAYS_RUNS)) || request_admit(request);
}

gboolean request_is_within_limits(Request *request)
{
    if (request->is_excused) {
        request->is_excused = request->over_limit = FALSE;
        charge(request);
    }
    return !request->over_limit;
}

static gboolean is_players_move(const Request *request)
{
    const Command *command = request->line->command;

    return command != NULL && (command->flags & COMMAND_IS_MOVE) &&
           players_is_playing(request->core, request->player);
}

/* A player is notified if their move was refused, or is awaited. That also makes the refusal as
 * urgent as a board. */
void request_refuse_phrase(Request *request, const Phrase *phrase)
{
    const ChatUser *sender = &request->event->sender;
    gboolean is_move = is_players_move(request);

    request->refused = TRUE;
    if ((request->line->is_tentative && !is_move) || !request_admit(request))
        return;

    gboolean is_urgent =
        is_move || players_is_awaited(request->core, request->player, request->place, TRUE);
    g_autoptr(Place) elsewhere =
        is_move ? quiet_rooms_place_to_answer(request->core, request->player, request->place)
                : NULL;
    const Place *place = elsewhere != NULL ? elsewhere : request->place;
    g_autofree char *text = lang_format(place_audience(request->core, place), phrase);
    g_autofree char *reply = say_format_reply(request->core, place, sender->name, text);
    say_text(request->core, place, is_urgent ? sender->identities[0] : NULL, reply);
}

void request_refuse_phrase_once(Request *request, const Phrase *phrase)
{
    const Command *command = request->line->command;
    g_autofree char *key =
        g_strdup_printf("%" PRId64 "\n%s\n%s\n%d", request->place->id, sender_key(request),
                        command != NULL ? command->name : "", phrase->sentence);

    request->refused = TRUE;
    if (request->place->direct || request->line->is_tentative ||
        throttle_once_a_minute(request->core->throttle, key, core_now(request->core)))
        request_refuse_phrase(request, phrase);
}

static void refuse_with_usage(Request *request, Sentence sentence, gboolean once)
{
    g_autofree char *usage = lang_text(request_audience(request), request->line->command->usage);

    (once ? request_refuse_phrase_once : request_refuse_phrase)(request,
                                                                PHRASE(sentence, .command = usage));
}

void request_refuse_usage(Request *request)
{
    refuse_with_usage(request, SAY_USAGE, FALSE);
}

void request_refuse_doubtful(Request *request)
{
    refuse_with_usage(request, SAY_DOUBTFUL, TRUE);
}

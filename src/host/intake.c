#include "host/intake.h"

#include <string.h>

#include "host/choose.h"
#include "host/expiry.h"
#include "host/people.h"
#include "host/whisper.h"
#include "store/seen.h"

/* The command that an unknown word is a slip for, or NULL. */
static const Command *slip_for(const char *word)
{
    int distance = 0;
    const Command *nearest = commands_nearest(word, &distance);

    return distance <= (strlen(word) > 5 ? 2 : 1) ? nearest : NULL;
}

/* In a room, an unknown word is another bot's unless we are waiting to hear from its sender. */
static gboolean is_for_us(const Request *request)
{
    const Line *line = request->line;

    if (line->kind != LINE_UNKNOWN || line->to_bot)
        return line->kind != LINE_TALK;
    return slip_for(line->word) != NULL &&
           choose_is_awaited(request->host, request->place,
                             people_find(request->host, &request->event->sender));
}

static void run_line(Request *request)
{
    const Line *line = request->line;
    const Command *command = line->command;

    if (line->kind == LINE_TOO_LONG)
        request_refuse(request, SAY_TOO_LONG, LINE_LENGTH_MAX);
    else if (line->kind == LINE_UNKNOWN && slip_for(line->word) != NULL)
        request_refuse(request, SAY_DID_YOU_MEAN, slip_for(line->word)->name);
    else if (line->kind == LINE_DOUBTFUL)
        request_refuse_once(request, SAY_DOUBTFUL, command->usage);
    else if (line->kind != LINE_COMMAND)
        request_refuse_once(request, SAY_UNCLEAR);
    else if ((command->flags & COMMAND_NO_ARGUMENTS) && *line->arguments != '\0')
        request_refuse(request, SAY_USAGE, command->usage);
    else if ((command->flags & COMMAND_IS_MOVE) || request_admit(request))
        command->run(request);
}

static void greet(Request *request)
{
    Place *place = request->place;

    request->player = people_meet(request->host, &request->event->sender, TRUE);
    if (place->direct && (place->player != request->player || place->explained != 0)) {
        place->player = request->player;
        place->explained = 0;
        if (place->room != NULL)
            whisper_inherit(request->host, place);
        else
            store_place_save(request->host->store, place);
    }
}

static gboolean is_allowed(const Host *host, const ChatEvent *event)
{
    return !event->place.direct || event->place.admitted ||
           settings_allow(host->settings, event->sender.address);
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

static void handle(Request *request, Seen *seen)
{
    Host *host = request->host;
    const ChatEvent *event = request->event;

    if (!is_allowed(host, event)) {
        request_refuse(request, SAY_NOT_ALLOWED);
    } else if (seen->sender == NULL) {
        refuse_unproven(request);
    } else if (seen->took_effect) {
        request_refuse_once(request, SAY_EDIT_TOO_LATE);
    } else {
        /* By the command's own time, so that one sent while the bot was down is not too late. */
        expiry_run(host, event->time != 0 ? MIN(event->time, host_now(host)) : host_now(host),
                   request->place);
        greet(request);
        run_line(request);
        seen->took_effect =
            !request->refused && (request->line->command->flags & COMMAND_READS_ONLY) == 0;
    }
}

/* A direct chat hears it again after a readable message, a room after a day. */
static void explain_encryption(Host *host, Place *place, ChatUnreadable why)
{
    static const char *const explanations[] = {[CHAT_CIPHER_UNKNOWN] = SAY_ENCRYPTED,
                                               [CHAT_CIPHER_FORCED] = SAY_ENCRYPTED_FOR_GOOD,
                                               [CHAT_CIPHER_OTHER] = SAY_OTHER_CIPHER,
                                               [CHAT_KEY_MISSING] = SAY_KEY_MISSING,
                                               [CHAT_DAMAGED] = SAY_DAMAGED};

    if (place->explained != 0 && host_now(host) - place->explained < DAY)
        return;
    place->explained = host_now(host);
    store_place_save(host->store, place);

    g_auto(Letter) letter = {.text = g_strdup(explanations[why]), .in_clear = TRUE};
    say_letter(host, place, &letter);
}

void intake_event(Host *host, Chat *chat, const ChatEvent *event)
{
    Store *store = host->store;
    g_autoptr(Place) place =
        store_place_find(store, chat->account, event->place.address, event->place.direct);

    /* A direct chat becomes a room when a third person is let in. */
    gboolean changed = place->direct != event->place.direct;
    place->direct = event->place.direct;
    place->player = place->direct ? place->player : 0;
    place->thread = g_strdup(event->thread);
    if (place->id == 0)
        place->room = g_strdup(event->place.room);

    if (event->time != 0 && host_now(host) - event->time > COMMAND_AGE_MAX)
        return;
    if (event->text == NULL) {
        explain_encryption(host, place, event->why);
        return;
    }

    g_auto(Line) line = line_read(event->text, say_prefix(host, place),
                                  chat->ops->own_name(chat, place->address), place->direct);
    Request request = {.host = host, .chat = chat, .event = event, .line = &line, .place = place};
    if (!is_for_us(&request) || (event->id != NULL && store_seen_has(store, place->id, event->id)))
        return;

    courier_expect_answer(host->courier, chat, place->address);
    courier_write_receipts(host->courier);
    if (place->id == 0 || changed)
        store_place_save(store, place);

    Seen seen = {.place = place->id,
                 .message = event->id,
                 .sender = event->sender.identities[0],
                 .handle = event->handle,
                 .edits = event->edits,
                 .time = event->time != 0 ? event->time : host_now(host)};
    if (event->edits != NULL)
        store_seen_trace_edit(store, &seen);
    request.sent = event->time != 0 ? seen.time : 0;
    handle(&request, &seen);
    if (event->id != NULL)
        store_seen_add(store, &seen);
}

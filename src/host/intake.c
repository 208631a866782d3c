#include "host/intake.h"

#include <string.h>

#include "host/choose.h"
#include "host/expiry.h"
#include "host/people.h"
#include "host/unreadable.h"
#include "host/whisper.h"
#include "store/ignored.h"
#include "store/seen.h"

/* In a room, an unknown word is another bot's unless we are waiting to hear from its sender. */
static gboolean is_for_us(const Request *request)
{
    const Line *line = request->line;

    if (line->kind != LINE_UNKNOWN || line->to_bot)
        return line->kind != LINE_TALK;
    return commands_slip_for(line->word) != NULL &&
           choose_is_awaited(request->host, request->place,
                             people_find(request->host, &request->event->sender));
}

static gboolean is_ignored(const Host *host, const ChatUser *user)
{
    for (const char *const *identity = user->identities; *identity != NULL; identity++) {
        if (store_ignored_has_identity(host->store, *identity))
            return !settings_is_admin(host->settings, user->address);
    }
    return FALSE;
}

/* Whatever one copy of the bot says to another, the answer is soon one of these. If they get none
 * in turn, the two cannot go on for ever, however slow the network is. */
static gboolean is_own_complaint(const Request *request)
{
    static const char *const complaints[] = {SAY_UNCLEAR,  SAY_DOUBTFUL, SAY_DID_YOU_MEAN,
                                             SAY_TOO_LONG, SAY_TOO_FAST, SAY_NOT_ALLOWED,
                                             SAY_WAS_AWAY, SAY_NOT_SAVED};
    enum {
        TELLING_BYTES = 23
    };

    for (gsize i = 0; i < G_N_ELEMENTS(complaints) && request->line->kind != LINE_COMMAND; i++) {
        /* The first letter's case depends on the place. */
        g_autofree char *start = g_strndup(complaints[i] + 1, TELLING_BYTES);
        if (strstr(request->event->text, start) != NULL)
            return TRUE;
    }
    return FALSE;
}

static void run_line(Request *request)
{
    const Line *line = request->line;
    const Command *command = line->command;

    if (line->kind == LINE_TOO_LONG)
        request_refuse(request, SAY_TOO_LONG, LINE_LENGTH_MAX);
    else if (line->kind == LINE_UNKNOWN && commands_slip_for(line->word) != NULL)
        request_refuse(request, SAY_DID_YOU_MEAN, commands_slip_for(line->word)->name);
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
    const char *identity = request->event->sender.identities[0];

    request->player = people_meet(request->host, &request->event->sender, TRUE);
    if (place->direct && (place->player != request->player || place->explained != 0 ||
                          g_strcmp0(place->identity, identity) != 0)) {
        g_free(place->identity);
        place->identity = g_strdup(identity);
        place->player = request->player;
        place->erasing = FALSE;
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

/* Its sender has gone on without it, so it might now apply to another game than was meant. */
static gboolean is_outdated(const Request *request)
{
    const ChatEvent *event = request->event;

    return event->overtaken && request->line->kind == LINE_COMMAND &&
           (request->line->command->flags & COMMAND_READS_ONLY) == 0 &&
           store_seen_has_later(request->host->store, request->place->id,
                                event->sender.identities[0], event->time);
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
    } else if (is_outdated(request)) {
        request_refuse(request, SAY_OVERTAKEN);
    } else {
        /* By the command's own time, so that one sent while the bot was down is not too late. */
        expiry_run(host, event->time != 0 ? MIN(event->time, host_now(host)) : host_now(host),
                   request->place);
        greet(request);
        run_line(request);
        seen->took_effect =
            !request->refused && (request->line->command->flags & COMMAND_READS_ONLY) == 0;
        /* They have just been forgotten. */
        if (request->player == 0)
            seen->sender = NULL;
    }
}

/* An edit stands where its original stood. */
static Seen trace(const Request *request)
{
    const ChatEvent *event = request->event;
    Seen seen = {.place = request->place->id,
                 .message = event->id,
                 .sender = event->sender.identities[0],
                 .handle = event->handle,
                 .edits = event->edits,
                 .thread = g_strdup(event->thread),
                 .reply_to = g_strdup(event->reply_to),
                 .time = event->time != 0 ? event->time : host_now(request->host)};

    if (event->edits != NULL)
        store_seen_trace_edit(request->host->store, &seen);
    return seen;
}

static gboolean is_repeat(const Host *host, const Place *place, const ChatEvent *event)
{
    return event->id != NULL && store_seen_has(host->store, place->id, event->id);
}

/* A "40" that lacks its prefix may yet be edited into a move, which must find the same game. */
static void note_talk(const Request *request)
{
    Host *host = request->host;
    const ChatEvent *event = request->event;

    if ((event->thread == NULL && event->reply_to == NULL) || event->is_reaction ||
        event->id == NULL ||
        !choose_is_awaited(host, request->place, people_find(host, &event->sender)))
        return;

    g_auto(Seen) seen = trace(request);
    store_seen_add(host->store, &seen);
}

/* An arrow on a board of one's own running game is a move. Any other reaction is talk. */
static Line read_reaction(Host *host, const Place *place, const ChatEvent *event)
{
    int64_t id = 0;
    int step = 0;

    if (event->reply_to == NULL || !line_is_arrow(event->text))
        return (Line){.kind = LINE_TALK};
    courier_write_receipts(host->courier);

    g_autoptr(Game) game = store_shown_find(host->store, place->id, event->reply_to, &id, &step)
                               ? store_game_get(host->store, id)
                               : NULL;
    if (game == NULL || game->status != GAME_RUNNING ||
        !game_seats(game, people_find(host, &event->sender)))
        return (Line){.kind = LINE_TALK};
    return line_read(event->text, "", "", TRUE);
}

static void take_command(Request *request)
{
    g_auto(Seen) seen = trace(request);

    g_free(request->place->thread);
    request->place->thread = g_strdup(seen.thread);
    request->reply_to = seen.reply_to;
    request->sent = request->event->time != 0 ? seen.time : 0;
    handle(request, &seen);
    if (seen.message != NULL)
        store_seen_add(request->host->store, &seen);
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

    if ((event->time != 0 && host_now(host) - event->time > COMMAND_AGE_MAX) ||
        is_repeat(host, place, event))
        return;
    if (event->text == NULL) {
        if (!is_ignored(host, &event->sender))
            unreadable_explain(host, place, event);
        return;
    }
    unreadable_forget(host, place, &event->sender);

    g_auto(Line) line = event->is_reaction
                            ? read_reaction(host, place, event)
                            : line_read(event->text, say_prefix(host, place),
                                        chat->ops->own_name(chat, place->address), place->direct);
    Request request = {.host = host, .chat = chat, .event = event, .line = &line, .place = place};
    if (!is_for_us(&request)) {
        note_talk(&request);
        return;
    }
    if (is_ignored(host, &event->sender) || is_own_complaint(&request))
        return;

    courier_expect_answer(host->courier, chat, place, event->id);
    courier_write_receipts(host->courier);
    if (place->id == 0 || changed)
        store_place_save(store, place);
    take_command(&request);
}

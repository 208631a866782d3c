/* The admin command. */
#include <string.h>

#include "ai/pool.h"
#include "base/log.h"
#include "base/text.h"
#include "config.h"
#include "host/club/leaving.h"
#include "host/club/referee.h"
#include "host/command/handlers.h"
#include "host/command/pick_person.h"
#include "host/core/accounts.h"
#include "host/voice/say.h"
#include "store/census.h"
#include "store/follows.h"
#include "store/games.h"
#include "store/ignored.h"

enum {
    IGNORED_LISTED = 20,
    ARGUMENT_MAX = 255,
};

static void add_ignored(Prose *prose, Store *store)
{
    g_auto(GStrv) labels = store_ignored_labels(store, IGNORED_LISTED + 1);
    g_auto(Prose) list = prose_new(prose->audience);

    for (int i = 0; labels[i] != NULL; i++) {
        g_autofree char *label = text_inert(labels[i]);
        prose_add_text(&list, ", ", i < IGNORED_LISTED ? label : "…");
    }
    if (labels[0] != NULL)
        prose_add(prose, "\n", SAY_IGNORED, .list = list.text->str);
}

static void add_accounts(Prose *prose, Core *core)
{
    for (guint i = 0; i < core->chats->len; i++) {
        Chat *chat = core->chats->pdata[i];
        prose_add(
            prose, "\n", accounts_is_online(core, chat) ? SAY_ACCOUNT_ONLINE : SAY_ACCOUNT_OFFLINE,
            .name = chat->account, .count = store_census_messages(core->store, chat->account));
    }
}

static void show_status(Request *request, const char *unused G_GNUC_UNUSED)
{
    if (!request_is_within_limits(request))
        return;

    Core *core = request->core;
    Census census = store_census(core->store);
    g_autofree char *size = g_format_size((guint64)census.bytes);
    g_auto(Prose) prose = prose_new(request_audience(request));

    prose_add(&prose, "\n", SAY_STATUS_UPTIME, .text = PACKAGE_STRING,
              .duration = core->world->monotonic(core->world) - core->started);
    prose_add(&prose, "\n", SAY_STATUS_GAMES, .count = census.open_games, .total = census.games);
    prose_add(&prose, "\n", SAY_STATUS_PLAYERS, .count = census.players);
    prose_add(&prose, "\n", SAY_STATUS_SEARCHES, .count = ai_pool_load(core->pool));
    prose_add(&prose, "\n", SAY_STATUS_DATABASE, .text = size);
    /* A room need not learn the bot's other addresses, or who is ignored. */
    if (request->place->direct) {
        add_accounts(&prose, core);
        add_ignored(&prose, core->store);
    }
    request_show(request, prose.text->str);
}

static void leave(Request *request, const char *room)
{
    leaving_plan(request->core, request->place, request->event->sender.name, room);
}

static void end_game(Request *request, const char *unused G_GNUC_UNUSED)
{
    int64_t id = request->line->game;

    if (id == 0 || strchr(request->line->arguments, ' ') != NULL) {
        request_refuse(request, SAY_END_WHICH);
        return;
    }

    g_autoptr(Game) game = store_game_get(request->core->store, id);
    if (game == NULL) {
        request_refuse(request,
                       store_game_is_set_aside(request->core->store, id) ? SAY_GAME_DAMAGED
                                                                         : SAY_NO_SUCH_NUMBER,
                       .game = id);
    } else if (game->status == GAME_OVER) {
        request_refuse(request, SAY_ALREADY_OVER, .game = id);
    } else {
        referee_call_off(request->core, game, ENDING_CANCELLED);
        say_to_followers(request->core, game, SAY_ENDED_BY_ADMIN, .game = id);
        if (!store_is_followed(request->core->store, id, request->place->id, NULL))
            request_reply(request, SAY_DONE);
    }
}

/* What follows the action's word. */
static const char *argument_of(const char *line)
{
    line += strcspn(line, " ");
    return line + strspn(line, " ");
}

/* By name in this place, else by mention, else by address on any network. A name may itself end in
 * what looks like closing punctuation. */
static gboolean find_person(PersonMatch *match, const Request *request, const char *typed)
{
    const char *name = argument_of(request->line->arguments);

    if (person_here(match, request, typed) || person_here(match, request, name) ||
        person_by_mention(match, request))
        return match->people != NULL;
    for (guint i = 0; i < request->core->chats->len; i++) {
        if (person_by_address(match, request, request->core->chats->pdata[i], name))
            return TRUE;
    }
    return FALSE;
}

/* The label under which an ignored person is listed. */
static const char *label_of(const ChatUser *user)
{
    return user->address != NULL ? user->address : user->name;
}

static void ignore(Request *request, const char *name)
{
    g_auto(PersonMatch) match = {0};

    if (!find_person(&match, request, name)) {
        request_refuse(request, SAY_WHOM_TO_IGNORE);
        return;
    }

    const ChatUser *user = person_only(&match, request);
    if (user == NULL)
        return;
    if (settings_is_admin(request->core->settings, user->address)) {
        request_refuse(request, SAY_ADMINS_ARE_HEARD);
        return;
    }

    g_autofree char *shown = text_inert(user->name);
    for (const char *const *identity = user->identities; *identity != NULL; identity++)
        store_ignored_add(request->core->store, *identity, label_of(user));
    request_reply(request, SAY_IGNORING, .name = shown);
}

static void unignore(Request *request, const char *name)
{
    Store *store = request->core->store;
    g_auto(PersonMatch) match = {0};

    /* Someone who was ignored by nick may be gone. */
    if (store_ignored_remove(store, name)) {
        request_reply(request, SAY_DONE);
        return;
    }

    const ChatUser *user = find_person(&match, request, name) ? person_only(&match, request) : NULL;
    if (user != NULL && store_ignored_remove(store, label_of(user)))
        request_reply(request, SAY_DONE);
    else if (!request->refused)
        request_refuse(request, SAY_NOT_IGNORED);
}

void command_admin(Request *request)
{
    static const struct {
        const char *word;
        void (*run)(Request *request, const char *argument);
    } actions[] = {
        {"", show_status}, {"status", show_status}, {"end", end_game},
        {"leave", leave},  {"ignore", ignore},      {"unignore", unignore},
    };
    const char *arguments = request->line->arguments;
    g_autofree char *word = g_ascii_strdown(arguments, (gssize)strcspn(arguments, " "));
    g_autofree char *typed = text_line(request->line->verbatim, ARGUMENT_MAX);
    const char *address = request->event->sender.address;

    if (!settings_is_admin(request->core->settings, address)) {
        request_refuse_once(request,
                            request_hides_addresses(request) ? SAY_ADMIN_UNSEEN : SAY_ADMINS_ONLY);
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (strcmp(word, actions[i].word) != 0)
            continue;
        actions[i].run(request, argument_of(typed));
        if (!request->refused && actions[i].run != show_status)
            log_info("admin %s: %s", address, typed);
        return;
    }
    request_refuse(request, SAY_ADMIN_ACTIONS);
}

/* The admin command. */
#include "config.h"

#include <string.h>

#include "base/log.h"
#include "base/text.h"
#include "host/departure.h"
#include "host/finder.h"
#include "host/referee.h"
#include "store/census.h"
#include "store/follows.h"
#include "store/ignored.h"

enum {
    IGNORED_LISTED = 20,
    ARGUMENT_MAX = 255,
};

static void append_ignored(GString *text, Store *store)
{
    g_auto(GStrv) labels = store_ignored_labels(store, IGNORED_LISTED + 1);

    for (int i = 0; labels[i] != NULL; i++) {
        g_autofree char *label = text_inert(labels[i]);
        g_string_append_printf(text, "%s %s", i == 0 ? "\n" SAY_IGNORED : ",",
                               i < IGNORED_LISTED ? label : "…");
    }
}

static void show_status(Request *request, const char *unused G_GNUC_UNUSED)
{
    Host *host = request->host;
    Census census = store_census(host->store);
    g_autofree char *size = g_format_size((guint64)census.bytes);
    g_autoptr(GString) text = g_string_new(NULL);
    Chat *chat;

    g_string_printf(text, SAY_STATUS, PACKAGE_STRING,
                    clock_duration(host_now(host) - host->started, false).text, census.open_games,
                    census.games, census.players, ai_pool_load(host->pool), size);
    /* A room need not learn the bot's other addresses, or who is ignored. */
    for (guint i = 0; request->place->direct && (chat = courier_nth_chat(host->courier, i)); i++)
        g_string_append_printf(text, "\n" SAY_ACCOUNT_STATUS, chat->account,
                               chat_heard_until(chat, NULL, host_now(host)) != 0 ? SAY_ONLINE
                                                                                 : SAY_OFFLINE,
                               store_census_letters(host->store, chat->account));
    if (request->place->direct)
        append_ignored(text, host->store);
    say(host, request->place, NULL, "%s", text->str);
}

static void end_game(Request *request, const char *unused G_GNUC_UNUSED)
{
    int64_t id = request->line->game;

    if (id == 0 || strchr(request->line->arguments, ' ') != NULL) {
        request_refuse(request, SAY_END_WHICH);
        return;
    }

    g_autoptr(Game) game = store_game_get(request->host->store, id);
    if (game == NULL) {
        request_refuse(request, SAY_NO_SUCH_NUMBER);
    } else if (game->status == GAME_OVER) {
        request_refuse(request, SAY_ALREADY_OVER, id);
    } else {
        referee_call_off(request->host, game, ENDING_CANCELLED);
        say_to_followers(request->host, game, NULL, SAY_ENDED_BY_ADMIN, id);
        if (!store_is_followed(request->host->store, id, request->place->id, NULL))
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
static gboolean find_person(Finding *finding, const Request *request, const char *typed)
{
    const char *name = argument_of(request->line->arguments);
    Chat *chat;

    if (finder_here(finding, request, typed) || finder_here(finding, request, name) ||
        finder_by_mention(finding, request))
        return finding->people != NULL;
    for (guint i = 0; (chat = courier_nth_chat(request->host->courier, i)) != NULL; i++) {
        if (finder_by_address(finding, request, chat, name))
            return TRUE;
    }
    return FALSE;
}

/* Under which they are listed. */
static const char *label_of(const ChatUser *user)
{
    return user->address != NULL ? user->address : user->name;
}

static void ignore(Request *request, const char *name)
{
    g_auto(Finding) finding = {0};

    if (!find_person(&finding, request, name)) {
        request_refuse(request, SAY_WHOM_TO_IGNORE);
        return;
    }

    const ChatUser *user = finder_only(&finding, request);
    if (user == NULL)
        return;
    if (settings_is_admin(request->host->settings, user->address)) {
        request_refuse(request, SAY_ADMINS_ARE_HEARD);
        return;
    }

    g_autofree char *shown = text_inert(user->name);
    for (const char *const *identity = user->identities; *identity != NULL; identity++)
        store_ignored_add(request->host->store, *identity, label_of(user));
    request_reply(request, SAY_IGNORING, shown);
}

static void unignore(Request *request, const char *name)
{
    Store *store = request->host->store;
    g_auto(Finding) finding = {0};

    /* Someone who was ignored by nick may be gone. */
    if (store_ignored_remove(store, name)) {
        request_reply(request, SAY_DONE);
        return;
    }

    const ChatUser *user =
        find_person(&finding, request, name) ? finder_only(&finding, request) : NULL;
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
        {"", show_status},         {"status", show_status}, {"end", end_game},
        {"leave", departure_plan}, {"ignore", ignore},      {"unignore", unignore},
    };
    const char *arguments = request->line->arguments;
    g_autofree char *word = g_ascii_strdown(arguments, (gssize)strcspn(arguments, " "));
    g_autofree char *typed = text_line(request->line->verbatim, ARGUMENT_MAX);
    const char *address = request->event->sender.address;

    if (!settings_is_admin(request->host->settings, address)) {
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

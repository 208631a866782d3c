/* The admin command. */
#include "config.h"

#include "base/log.h"
#include "base/text.h"
#include "host/departure.h"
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

static void end_game(Request *request, const char *number)
{
    gint64 id = 0;

    if (!g_ascii_string_to_signed(number + (*number == '#'), 10, 1, G_MAXINT64, &id, NULL)) {
        request_refuse(request, SAY_USAGE, request->line->command->usage);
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

typedef struct {
    const Settings *settings;
    const char *key; /* The name that is wanted, or NULL for any. */
    int people;
    gboolean is_admin;
    char *label;
    GPtrArray *identities;
} Finding;

static void on_person(void *data, const ChatUser *user)
{
    Finding *finding = data;
    g_autofree char *key = text_key(user->name);

    if (finding->key != NULL && strcmp(key, finding->key) != 0)
        return;
    finding->people += finding->key != NULL;
    finding->is_admin |= settings_is_admin(finding->settings, user->address);
    if (finding->label == NULL)
        finding->label = g_strdup(user->address != NULL ? user->address : user->name);
    for (const char *const *identity = user->identities; *identity != NULL; identity++)
        g_ptr_array_add(finding->identities, g_strdup(*identity));
}

/* By mention, else by name in this place, else by address on any network. */
static void find_person(const Request *request, const char *name, Finding *finding)
{
    g_autofree char *key = text_key(name + (*name == '@'));
    Chat *chat = request->chat;

    if (request->event->mention_count == 1 && request->reply_to == NULL) {
        on_person(finding, &request->event->mentions[0]);
        return;
    }
    finding->key = key;
    chat->ops->people(chat, request->place->address, key, on_person, finding);
    finding->key = NULL;
    for (guint i = 0; finding->people == 0 && (chat = courier_nth_chat(request->host->courier, i));
         i++)
        chat->ops->by_address(chat, name, on_person, finding);
}

static void ignore(Request *request, const char *name)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new_with_free_func(g_free);
    Finding finding = {.settings = request->host->settings, .identities = identities};

    find_person(request, name, &finding);
    if (identities->len == 0 || finding.people > 1)
        request_refuse(request, SAY_WHOM_TO_IGNORE);
    else if (finding.is_admin)
        request_refuse(request, SAY_ADMINS_ARE_HEARD);
    for (guint i = 0; i < identities->len && !request->refused; i++)
        store_ignored_add(request->host->store, identities->pdata[i], finding.label);
    if (!request->refused)
        request_reply(request, SAY_IGNORING);
    g_free(finding.label);
}

static void unignore(Request *request, const char *name)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new_with_free_func(g_free);
    Finding finding = {.settings = request->host->settings, .identities = identities};
    Store *store = request->host->store;

    find_person(request, name, &finding);
    if (store_ignored_remove(store, name) ||
        (finding.label != NULL && store_ignored_remove(store, finding.label)))
        request_reply(request, SAY_DONE);
    else
        request_refuse(request, SAY_NOT_IGNORED);
    g_free(finding.label);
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
    g_autofree char *line = text_line(request->line->verbatim, ARGUMENT_MAX);
    g_autofree char *word = g_ascii_strdown(line, (gssize)strcspn(line, " "));
    const char *address = request->event->sender.address;

    if (!settings_is_admin(request->host->settings, address)) {
        request_refuse_once(request,
                            request_hides_addresses(request) ? SAY_ADMIN_UNSEEN : SAY_ADMINS_ONLY);
        return;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(actions); i++) {
        if (strcmp(word, actions[i].word) != 0)
            continue;
        actions[i].run(request, line + strlen(word) + (line[strlen(word)] == ' '));
        if (!request->refused && actions[i].run != show_status)
            log_info("admin %s: %s", address, line);
        return;
    }
    request_refuse(request, SAY_USAGE, request->line->command->usage);
}

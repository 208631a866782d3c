/* Options and wiring: the only file that knows every part. */
#include "config.h"

#include <glib-unix.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>

#include "ai/protocol.h"
#include "base/log.h"
#include "chat/console/console.h"
#include "chat/matrix/matrix.h"
#include "chat/xmpp/xmpp.h"
#include "host/host.h"
#include "store/accounts.h"

enum {
    EXIT_USAGE = 2,
    DRAIN_MS = 2000,
};

static const ChatNetwork *const networks[] = {&xmpp_network, &matrix_network};

typedef struct {
    char *config;
    gboolean check;
    gboolean connect;
    gboolean console;
    gboolean json;
    gboolean engine;
    gboolean version;
} Flags;

typedef struct {
    ChatState state;
    Store *store;
} StoredState;

static char *state_get(ChatState *state, const char *account, const char *key)
{
    return store_account_get(((StoredState *)state)->store, account, key);
}

static void state_put(ChatState *state, const char *account, const char *key, const char *value)
{
    store_account_put(((StoredState *)state)->store, account, key, value);
}

static GStrv state_list(ChatState *state, const char *account, const char *prefix)
{
    return store_account_list(((StoredState *)state)->store, account, prefix);
}

static const char *misuse(const Flags *flags)
{
    if (flags->json && !flags->console)
        return "--json goes with --console";
    if (flags->connect && !flags->check)
        return "--connect goes with --check";
    if (flags->check && flags->console)
        return "--check and --console do not go together";
    if (flags->engine && (flags->config != NULL || flags->console || flags->check))
        return "--engine goes alone";
    if (flags->config == NULL && !flags->console && !flags->engine && !flags->version)
        return flags->check ? "--check needs --config FILE" : "give --config FILE, or --console";
    return NULL;
}

static gboolean read_flags(int argc, char **argv, Flags *flags)
{
    const GOptionEntry entries[] = {
        {"config", 'c', 0, G_OPTION_ARG_FILENAME, &flags->config,
         "Run the bot that FILE describes, in the foreground", "FILE"},
        {"check", 0, 0, G_OPTION_ARG_NONE, &flags->check,
         "Report every mistake in the config file, and exit", NULL},
        {"connect", 0, 0, G_OPTION_ARG_NONE, &flags->connect,
         "With --check: also log in, try each room and report limits", NULL},
        {"console", 0, 0, G_OPTION_ARG_NONE, &flags->console,
         "Chat on standard input and output, with no network", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &flags->json, "With --console: one JSON object a line",
         NULL},
        {"engine", 0, 0, G_OPTION_ARG_NONE, &flags->engine,
         "Run the engine alone, on standard input and output", NULL},
        {"version", 0, 0, G_OPTION_ARG_NONE, &flags->version, "Print the version, and exit", NULL},
        {0},
    };
    g_autoptr(GOptionContext) context =
        g_option_context_new("- Ultimate Tic-Tac-Toe for chat networks");
    g_autoptr(GError) error = NULL;

    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_set_description(
        context, "Exit status: 0 success, 1 failure, 2 wrong usage, 78 wrong configuration.");
    if (!g_option_context_parse(context, &argc, &argv, &error))
        log_error("%s; see --help", error->message);
    else if (argc > 1)
        log_error("unexpected argument %s; see --help", argv[1]);
    else if (misuse(flags) != NULL)
        log_error("%s; see --help", misuse(flags));
    else
        return TRUE;
    return FALSE;
}

/* NULL, after printing them, if the file has mistakes. */
static Config *read_config(const Flags *flags)
{
    const ConfigSchema *schemas[G_N_ELEMENTS(networks) + 2] = {&settings_schema};

    for (gsize i = 0; i < G_N_ELEMENTS(networks); i++)
        schemas[i + 1] = networks[i]->schema;

    g_autoptr(Config) config = config_read(flags->config, schemas, flags->console);
    g_auto(GStrv) mistakes = config_mistakes(config);
    for (char **mistake = mistakes; *mistake != NULL; mistake++)
        log_error("%s", *mistake);
    return *mistakes == NULL ? g_steal_pointer(&config) : NULL;
}

static int check(const Flags *flags, const Config *config, World *world)
{
    g_autoptr(GError) error = NULL;
    gboolean well = store_check(settings_from(config).database, &error);

    if (!well)
        log_error("%s: %s", flags->config, error->message);
    for (gsize i = 0; i < G_N_ELEMENTS(networks) && flags->connect; i++) {
        const ConfigSection *section;
        for (guint n = 0; (section = config_section(config, networks[i]->schema, n)) != NULL; n++)
            well &= networks[i]->probe(section, world);
    }
    if (well)
        printf("%s: ok\n", flags->config);
    return well ? EXIT_SUCCESS : EX_CONFIG;
}

static void open_networks(Host *host, const Config *config, const ChatContext *context)
{
    gboolean any = FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS(networks); i++) {
        const ConfigSection *section;
        for (guint n = 0; (section = config_section(config, networks[i]->schema, n)) != NULL; n++) {
            host_attach(host, networks[i]->open(section, context));
            any = TRUE;
        }
    }
    if (!any)
        log_warning(
            "the config names no network, so nobody can reach the bot; add [xmpp] or [matrix]");
}

static gboolean raise_flag(gpointer flag)
{
    *(gboolean *)flag = TRUE;
    return G_SOURCE_CONTINUE;
}

/* Waits for the receipts of what is under way, so that a restart need not repeat it. */
static void drain(Host *host)
{
    gboolean late = FALSE;
    guint deadline = g_timeout_add(DRAIN_MS, raise_flag, &late);

    host_flush(host);
    while (!host_is_settled(host) && !late)
        g_main_context_iteration(NULL, TRUE);
    host_flush(host);
    g_source_remove(deadline);
}

static int run(const Flags *flags, const Config *config, World *world)
{
    Settings settings = settings_from(config);
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = store_open(settings.database, &error);

    if (store == NULL) {
        log_error("%s", error->message);
        return EXIT_FAILURE;
    }

    StoredState state = {{state_get, state_put, state_list}, store};
    gboolean stop = FALSE;
    g_autoptr(Host) host = host_new(store, &settings, world);
    ChatContext context = {host_sink(host), &state.state, world};
    guint on_term = g_unix_signal_add(SIGTERM, raise_flag, &stop);
    guint on_int = g_unix_signal_add(SIGINT, raise_flag, &stop);

    if (flags->console)
        host_attach(host, console_open(&context, flags->json, raise_flag, &stop));
    else
        open_networks(host, config, &context);
    while (!stop)
        g_main_context_iteration(NULL, TRUE);
    drain(host);
    g_source_remove(on_term);
    g_source_remove(on_int);
    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    Flags flags = {0};
    World world = world_real();
    int status = EXIT_SUCCESS;

    setlocale(LC_CTYPE, "");
    signal(SIGPIPE, SIG_IGN);
    /* Past a file size limit, a write should fail as it does on a full disk. */
    signal(SIGXFSZ, SIG_IGN);

    if (!read_flags(argc, argv, &flags)) {
        status = EXIT_USAGE;
    } else if (flags.version) {
        puts(PACKAGE_STRING);
    } else if (flags.engine) {
        ai_protocol_serve(stdin, stdout, world.random(&world));
    } else {
        g_autoptr(Config) config = flags.config != NULL ? read_config(&flags) : NULL;
        if (flags.config != NULL && config == NULL)
            status = EX_CONFIG;
        else
            status = flags.check ? check(&flags, config, &world) : run(&flags, config, &world);
    }
    g_free(flags.config);
    return status;
}

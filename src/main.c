/* Options and wiring: the only file that knows every part. */
#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>
#include <unistd.h>

#include "ai/protocol.h"
#include "base/log.h"
#include "chat/irc/irc.h"
#include "chat/matrix/matrix.h"
#include "chat/xmpp/xmpp.h"
#include "host/core/settings.h"
#include "service.h"
#include "store/backup.h"
#include "store/check.h"

enum {
    EXIT_USAGE = 2
};

static const ChatNetwork *const networks[] = {&xmpp_network, &matrix_network, &irc_network, NULL};

typedef struct {
    char *config;
    char *backup;
    gboolean check;
    gboolean connect;
    gboolean console;
    gboolean json;
    gboolean engine;
    gboolean version;
} Flags;

static const char *misuse(const Flags *flags)
{
    if (flags->json && !flags->console)
        return "--json goes with --console";
    if (flags->connect && !flags->check)
        return "--connect goes with --check";
    if (flags->check && flags->console)
        return "--check and --console do not go together";
    if (flags->backup != NULL && (flags->console || flags->check || flags->engine))
        return "--backup goes with --config alone";
    if (flags->backup != NULL && flags->config == NULL)
        return "--backup needs --config FILE, which names the database";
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
        {"backup", 0, 0, G_OPTION_ARG_FILENAME, &flags->backup,
         "Copy the database to COPY, even while the bot runs, and exit", "COPY"},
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

static int check(const Flags *flags, const Config *config, World *world)
{
    g_autoptr(GError) error = NULL;
    gboolean well = store_check(settings_from(config).database, &error);

    if (!well)
        log_error("%s: %s", flags->config, error->message);
    for (gsize i = 0; networks[i] != NULL && flags->connect; i++) {
        const ConfigSection *section;
        for (guint n = 0; (section = config_section(config, networks[i]->schema, n)) != NULL; n++)
            well &= networks[i]->probe(section, world);
    }
    if (well)
        printf("%s: ok\n", flags->config);
    return well ? EXIT_SUCCESS : EX_CONFIG;
}

static int back_up(const Flags *flags, const Config *config)
{
    g_autoptr(GError) error = NULL;
    const char *left_out[G_N_ELEMENTS(networks)] = {NULL};

    for (gsize i = 0, count = 0; networks[i] != NULL; i++) {
        if (networks[i]->perishable != NULL)
            left_out[count++] = networks[i]->perishable;
    }
    if (store_backup(settings_from(config).database, flags->backup, left_out, &error))
        return EXIT_SUCCESS;
    log_error("%s", error->message);
    return EXIT_FAILURE;
}

static int act_on_config(const Flags *flags, World *world)
{
    ServicePlan plan = {networks, flags->config, flags->console, flags->json};
    gboolean offline = flags->console || flags->backup != NULL;
    g_autoptr(Config) config = flags->config != NULL ? service_read_config(&plan, offline) : NULL;

    if (flags->config != NULL && config == NULL)
        return EX_CONFIG;
    if (flags->backup != NULL)
        return back_up(flags, config);
    if (!flags->check)
        return service_run(&plan, config, world);
    service_warn_if_unreachable(&plan, config);
    return check(flags, config, world);
}

/* A file or a socket that got the number of a closed one would have the log written into it. */
static gboolean open_standard_descriptors(void)
{
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) != fd) {
            log_error("cannot open /dev/null: %s", g_strerror(errno));
            return FALSE;
        }
    }
    return TRUE;
}

int main(int argc, char **argv)
{
    if (!open_standard_descriptors())
        return EXIT_FAILURE;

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
        if (!flags.check && !flags.console && flags.backup == NULL)
            log_show_times();
        status = act_on_config(&flags, &world);
    }
    g_free(flags.config);
    g_free(flags.backup);
    return status;
}

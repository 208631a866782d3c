#include "service.h"

#include <glib-unix.h>
#include <stdlib.h>

#include "base/log.h"
#include "base/service_manager.h"
#include "chat/console/console.h"
#include "config.h"
#include "host/host.h"
#include "monitor/monitor.h"
#include "render/render.h"
#include "store/accounts.h"
#include "web/web.h"

enum {
    DRAIN_MS = 3000
};

typedef struct {
    ChatState state; /* First, so that its address is the service's. */
    Store *store;
    const ServicePlan *plan;
    const Config *config; /* The first, from which the chats borrow. */
    Config *reloaded;     /* The latest, from which the settings do; or NULL. */
    Settings settings;
    WebOptions web; /* All zero without a [web] section. */
    Host *host;
    Health *health;
    Monitor *monitor;  /* Or NULL. */
    GHashTable *chats; /* By their section of `config`. */
    gboolean stopping;
} Service;

static char *state_get(ChatState *state, const char *account, const char *key)
{
    return store_account_get(((Service *)state)->store, account, key);
}

static void state_put(ChatState *state, const char *account, const char *key, const char *value)
{
    store_account_put(((Service *)state)->store, account, key, value);
}

static GStrv state_list(ChatState *state, const char *account, const char *prefix)
{
    return store_account_list(((Service *)state)->store, account, prefix);
}

Config *service_read_config(const ServicePlan *plan, gboolean offline)
{
    g_autoptr(GPtrArray) schemas = g_ptr_array_new();

    g_ptr_array_add(schemas, (gpointer)&settings_schema);
    for (const ChatNetwork *const *network = plan->networks; *network != NULL; network++)
        g_ptr_array_add(schemas, (gpointer)(*network)->schema);
    g_ptr_array_add(schemas, (gpointer)&web_schema);
    g_ptr_array_add(schemas, (gpointer)&monitor_schema);
    g_ptr_array_add(schemas, NULL);

    g_autoptr(Config) config = config_read(plan->config_path, (void *)schemas->pdata, offline);
    g_auto(GStrv) mistakes = config_mistakes(config);
    for (char **mistake = mistakes; *mistake != NULL; mistake++)
        log_error("%s", *mistake);
    return *mistakes == NULL ? g_steal_pointer(&config) : NULL;
}

void service_warn_if_unreachable(const ServicePlan *plan, const Config *config)
{
    const ConfigSection *web = config_section(config, &web_schema, 0);

    for (const ChatNetwork *const *network = plan->networks; *network != NULL; network++) {
        if (config_section(config, (*network)->schema, 0) != NULL)
            return;
    }
    if (web == NULL || !config_switch(web, "guests"))
        log_warning("the config names no network, so nobody can reach the bot; add [xmpp], "
                    "[matrix] or [irc]%s",
                    web != NULL ? ", or let guests into [web]" : "");
}

static void open_networks(Service *service, const ChatContext *context)
{
    for (const ChatNetwork *const *network = service->plan->networks; *network != NULL; network++) {
        ConfigSection *section;
        for (guint n = 0; (section = config_section(service->config, (*network)->schema, n)); n++) {
            Chat *chat = (*network)->open(section, context);
            chat->relays = config_list(section, "relays");
            g_hash_table_insert(service->chats, section, chat);
            host_attach(service->host, chat);
            health_add_account(service->health, config_title(section), chat);
        }
    }
    service_warn_if_unreachable(service->plan, service->config);
}

/* To connect anew would cost players the seats that last only as long as the bot's visit. */
static void reload_accounts(Service *service, const Config *config, const ConfigSchema *schema)
{
    const ConfigSection *section;

    for (guint n = 0; (section = config_section(config, schema, n)) != NULL; n++) {
        const ConfigSection *running = config_namesake(service->config, section);
        Chat *chat = g_hash_table_lookup(service->chats, running);
        const char *key = chat != NULL ? config_difference(running, section, "rooms") : NULL;

        if (chat == NULL)
            log_warning("[%s] is new, and starts only with a restart", config_title(section));
        else
            chat->ops->set_rooms(chat, config_list(section, "rooms"));
        if (key != NULL)
            log_warning("[%s] %s has changed, which takes a restart", config_title(section), key);
    }
    for (guint n = 0; (section = config_section(service->config, schema, n)) != NULL; n++) {
        if (config_namesake(config, section) == NULL)
            log_warning("[%s] is gone, and stops only with a restart", config_title(section));
    }
}

/* For [web] and [monitor]. Warns of any change but one to `live_key`, and returns the new section
 * if one is running too. */
static const ConfigSection *reload_section(const Service *service, const Config *config,
                                           const ConfigSchema *schema, const char *live_key)
{
    const ConfigSection *running = config_section(service->config, schema, 0);
    const ConfigSection *section = config_section(config, schema, 0);

    if (running == NULL && section != NULL)
        log_warning("[%s] is new, and starts only with a restart", schema->name);
    if (running != NULL && section == NULL)
        log_warning("[%s] is gone, and stops only with a restart", schema->name);
    if (running == NULL || section == NULL)
        return NULL;

    const char *key = config_difference(running, section, live_key);
    if (key != NULL)
        log_warning("[%s] %s has changed, which takes a restart", schema->name, key);
    return section;
}

static void reload_ports(Service *service, const Config *config)
{
    const ConfigSection *web = reload_section(service, config, &web_schema, "guests");

    if (web != NULL)
        service->web.guests = config_switch(web, "guests");
    reload_section(service, config, &monitor_schema, "");
}

static void reload_settings(Service *service, Config *config)
{
    Settings first = settings_from(service->config);

    service->settings = settings_from(config);
    service->settings.web_url = service->web.url;
    if (strcmp(service->settings.database, first.database) != 0)
        log_warning("[bot] database has changed, which takes a restart");
    if (service->settings.thinking_threads != first.thinking_threads)
        log_warning("[bot] thinking_threads has changed, which takes a restart");
    g_clear_pointer(&service->reloaded, config_free);
    service->reloaded = config;
}

static gboolean on_hangup(gpointer data)
{
    Service *service = data;
    const ServicePlan *plan = service->plan;

    service_manager_notify("RELOADING=1");

    Config *config = service_read_config(plan, FALSE);
    if (config == NULL) {
        log_error("%s was not reloaded; the bot goes on as it was", plan->config_path);
    } else {
        reload_settings(service, config);
        reload_ports(service, config);
        for (const ChatNetwork *const *network = plan->networks; *network != NULL; network++)
            reload_accounts(service, config, (*network)->schema);
        host_flush(service->host);
        log_info("reloaded %s", plan->config_path);
    }
    service_manager_notify("READY=1");
    return G_SOURCE_CONTINUE;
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

static gboolean complain_of_port(const ConfigSection *section, const GError *error)
{
    log_error("[%s] cannot listen on %s: %s", config_title(section), config_text(section, "listen"),
              error->message);
    return FALSE;
}

/* Returns FALSE if the web board or the monitor cannot listen. A console has no monitor. */
static gboolean open_ports(Service *service)
{
    if (service->config == NULL)
        return TRUE;

    const ConfigSection *board = config_section(service->config, &web_schema, 0);
    const ConfigSection *monitor = config_section(service->config, &monitor_schema, 0);
    g_autoptr(GError) error = NULL;
    Web *web = NULL;

    if (board != NULL) {
        service->web = web_options_read(board);
        service->settings.web_url = service->web.url;
        web = web_open(&service->web, service->host, &error);
        if (web == NULL)
            return complain_of_port(board, error);
    }
    if (monitor != NULL && !service->plan->console) {
        service->monitor = monitor_open(monitor, service->host, service->health, web, &error);
        if (service->monitor == NULL)
            return complain_of_port(monitor, error);
    }
    return TRUE;
}

static void run_until_stopped(Service *service, World *world)
{
    const ServicePlan *plan = service->plan;
    ChatContext context = {host_sink(service->host), &service->state, world, render_avatar};

    if (plan->console)
        host_attach(service->host,
                    console_open(&context, plan->json, raise_flag, &service->stopping));
    else
        open_networks(service, &context);
    /* A network that is down is no reason to hold up a boot. */
    service_manager_notify("READY=1");
    if (service_manager_exists() || service->monitor != NULL)
        health_watch(service->health);
    while (!service->stopping)
        g_main_context_iteration(NULL, TRUE);
    service_manager_notify("STOPPING=1");
    drain(service->host);
}

/* Returns whether it could start. */
static gboolean serve(Service *service, World *world)
{
    const ServicePlan *plan = service->plan;
    /* To a console, a hangup means that its terminal is gone. */
    guint sources[] = {
        g_unix_signal_add(SIGTERM, raise_flag, &service->stopping),
        g_unix_signal_add(SIGINT, raise_flag, &service->stopping),
        plan->console ? g_unix_signal_add(SIGHUP, raise_flag, &service->stopping)
                      : g_unix_signal_add(SIGHUP, on_hangup, service),
        service_manager_start_watchdog(),
    };
    gboolean has_started = open_ports(service);

    if (has_started)
        run_until_stopped(service, world);
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++)
        g_clear_handle_id(&sources[i], g_source_remove);
    return has_started;
}

int service_run(const ServicePlan *plan, const Config *config, World *world)
{
    Service service = {.state = {state_get, state_put, state_list},
                       .plan = plan,
                       .config = config,
                       .settings = settings_from(config)};
    g_autoptr(GError) error = NULL;

    if (!plan->console)
        log_info("starting %s, with the database %s", PACKAGE_STRING, service.settings.database);
    service.store = store_open(service.settings.database, &error);
    if (service.store == NULL) {
        log_error("%s", error->message);
        return EXIT_FAILURE;
    }
    service.host = host_new(service.store, &service.settings, world);
    service.health = health_new(service.host);
    service.chats = g_hash_table_new(NULL, NULL);

    gboolean has_started = serve(&service, world);
    g_clear_pointer(&service.monitor, monitor_free);
    health_free(service.health);
    host_free(service.host);
    web_options_clear(&service.web);

    /* A network may deliver a command again, but a console's is lost. */
    gboolean has_lost_commands = plan->console && store_has_failed(service.store);
    store_close(service.store);
    g_hash_table_unref(service.chats);
    g_clear_pointer(&service.reloaded, config_free);
    if (has_started && !plan->console)
        log_info("stopped");
    return has_lost_commands || !has_started ? EXIT_FAILURE : EXIT_SUCCESS;
}

#include "monitor/metrics.h"

#include "config.h"
#include "store/census.h"
#include "store/sessions.h"

static void add_heading(GString *out, const char *name, const char *type, const char *help)
{
    g_string_append_printf(out, "# HELP utttd_%s %s\n# TYPE utttd_%s %s\n", name, help, name, type);
}

/* With a NULL `label`, the sample has none. */
static void add_sample(GString *out, const char *name, const char *label, const char *text,
                       double value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    g_string_append_printf(out, "utttd_%s", name);
    if (label != NULL) {
        g_autoptr(GString) escaped = g_string_new(text);
        g_string_replace(escaped, "\\", "\\\\", 0);
        g_string_replace(escaped, "\"", "\\\"", 0);
        g_string_append_printf(out, "{%s=\"%s\"}", label, escaped->str);
    }
    g_string_append_printf(out, " %s\n", g_ascii_formatd(number, sizeof number, "%.15g", value));
}

/* By Prometheus's convention, the name tells a counter from a gauge. */
static void add_single(GString *out, const char *name, int64_t value, const char *help)
{
    add_heading(out, name, g_str_has_suffix(name, "_total") ? "counter" : "gauge", help);
    add_sample(out, name, NULL, NULL, (double)value);
}

static double is_online(Core *core G_GNUC_UNUSED, const AccountHealth *account)
{
    return account->is_online;
}

static double queue_depth(Core *core, const AccountHealth *account)
{
    return (double)store_census_messages(core->store, account->chat->account);
}

static double queue_age(Core *core, const AccountHealth *account)
{
    int64_t oldest = store_census_oldest_message(core->store, account->chat->account);
    int64_t age = oldest != 0 ? core_now(core) - oldest : 0;

    return (double)MAX(age, 0) / SECOND;
}

static void add_accounts(GString *out, Core *core, const GArray *accounts)
{
    static const struct {
        const char *name;
        double (*value)(Core *core, const AccountHealth *account);
        const char *help;
    } gauges[] = {
        {"account_online", is_online, "Whether the account is online and has caught up."},
        {"queue_messages", queue_depth, "Messages that have yet to be delivered."},
        {"queue_age_seconds", queue_age, "For how long the oldest of those has waited."},
    };

    for (gsize n = 0; n < G_N_ELEMENTS(gauges) && accounts->len > 0; n++) {
        add_heading(out, gauges[n].name, "gauge", gauges[n].help);
        for (guint i = 0; i < accounts->len; i++) {
            const AccountHealth *account = &g_array_index(accounts, AccountHealth, i);
            add_sample(out, gauges[n].name, "account", account->title,
                       gauges[n].value(core, account));
        }
    }
}

static void add_commands(GString *out, const HostFigures *figures)
{
    static const char *const outcomes[] = {
        [INTAKE_DONE] = "done", [INTAKE_REFUSED] = "refused", [INTAKE_OVER_LIMIT] = "over_limit"};

    add_heading(out, "commands_total", "counter", "Commands from chats and pages.");
    for (gsize i = 0; i < G_N_ELEMENTS(outcomes); i++)
        add_sample(out, "commands_total", "outcome", outcomes[i], (double)figures->events[i]);
}

static void add_commit_times(GString *out, const Histogram *commits)
{
    char bound[G_ASCII_DTOSTR_BUF_SIZE];

    add_heading(out, "commit_duration_seconds", "histogram", "How long commits take.");
    for (int i = 0; i < HISTOGRAM_BUCKETS; i++)
        add_sample(out, "commit_duration_seconds_bucket", "le",
                   g_ascii_formatd(bound, sizeof bound, "%g", histogram_bounds[i]),
                   (double)commits->up_to[i]);
    add_sample(out, "commit_duration_seconds_bucket", "le", "+Inf", (double)commits->count);
    add_sample(out, "commit_duration_seconds_sum", NULL, NULL, commits->sum);
    add_sample(out, "commit_duration_seconds_count", NULL, NULL, (double)commits->count);
}

char *metrics_write(Host *host, Health *health, const Web *web)
{
    GString *out = g_string_new(NULL);
    Core *core = host_core(host);
    const HostFigures *figures = host_figures(host);
    Census census = store_census(core->store);

    add_heading(out, "build_info", "gauge", "The version that is running.");
    add_sample(out, "build_info", "version", PACKAGE_VERSION, 1);
    add_single(out, "uptime_seconds",
               (core->world->monotonic(core->world) - core->started) / SECOND,
               "For how long the bot has run.");
    add_accounts(out, core, health_accounts(health));
    add_single(out, "games_total", census.games, "Games and challenges that were ever made.");
    add_single(out, "games_open", census.open_games, "Games and challenges that are not over.");
    add_single(out, "players", census.players, "People whom the bot knows.");
    add_commands(out, figures);
    add_commit_times(out, &figures->commits);
    add_single(out, "commit_failures_total", figures->failed_commits, "Commits that failed.");
    add_single(out, "database_failing", host_is_failing(host), "Whether commits are failing now.");
    add_single(out, "database_size_bytes", census.bytes, "The size of the database.");
    add_single(out, "searches", ai_pool_load(core->pool), "Searches that are running or waiting.");
    add_single(out, "browsers", web != NULL ? web_stream_count(web) : 0,
               "Pages that are open on a game.");
    add_single(out, "guests", store_sessions_count(core->store, SESSION_GUEST),
               "Guests of the web board.");
    return g_string_free(out, FALSE);
}

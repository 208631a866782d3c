/* A homeserver's answers, from their bytes on. The bot is @ultra:x, and is in !a:x with @ann:x.
 *
 * A line that is no directive answers the open sync. A request for the bot's rooms or their state
 * is answered unasked, unless the next line does so. Besides those of echo_host.h and fake_http.h:
 *   = restart (with the stored state)      = cold (first: logging in is left to the input)
 */
#include <string.h>

#include "chat/matrix/matrix.h"
#include "echo_host.h"
#include "fake_http.h"
#include "fuzz.h"
#include "timers.h"

#define MEMBER(user) \
    "{\"type\":\"m.room.member\",\"state_key\":\"" user "\",\"content\":{\"membership\":\"join\"}" \
    "}"
#define CREATION "{\"type\":\"m.room.create\",\"state_key\":\"\",\"content\":{}}"
#define LOGIN "{\"user_id\":\"@ultra:x\",\"device_id\":\"BOT\",\"access_token\":\"t\"}"

static const char *const opening[] = {
    "{\"next_batch\":\"a\",\"rooms\":{\"join\":{\"!a:x\":{\"state\":{\"events\":[" MEMBER(
        "@ultra:x") "," MEMBER("@ann:x") "]}}}}}",
    "{\"next_batch\":\"b\",\"rooms\":{\"join\":{\"!a:x\":{\"timeline\":{\"events\":[{\"type\":"
    "\"m.room.message\",\"sender\":\"@ann:x\",\"event_id\":\"$0\",\"content\":{\"msgtype\":"
    "\"m.text\",\"body\":\"hi\"}}]}}}}}",
    "= http /send/ 200 {\"event_id\":\"$sent\"}",
};

static const char *const routine[][2] = {
    {"/versions", "{\"versions\":[]}"},
    {"/login", LOGIN},
    {"/whoami", LOGIN},
    {"/keys/upload", "{\"one_time_key_counts\":{\"signed_curve25519\":50}}"},
    {"/keys/query", "{\"device_keys\":{}}"},
    {"/device_signing/upload", "{}"},
    {"/signatures/upload", "{}"},
};

typedef struct {
    const ConfigSection *section;
    const ChatContext *context;
    Chat *chat;
    gboolean cold;
} Run;

static void open_account(Run *run)
{
    run->chat = matrix_network.open(run->section, run->context);
    for (gboolean answered = TRUE; answered;) {
        echo_host_settle(run->chat);
        answered = FALSE;
        for (gsize i = 0; i < G_N_ELEMENTS(routine) && !run->cold && !answered; i++)
            answered = fake_http_answer(routine[i][0], 200, routine[i][1]);
    }
}

static void answer_about_rooms(Run *run, const char *next_line)
{
    if (g_str_has_prefix(next_line, "= http /joined_rooms"))
        return;
    if (fake_http_answer("/joined_rooms", 200, "{\"joined_rooms\":[\"!a:x\"]}"))
        echo_host_settle(run->chat);
    while (!g_str_has_prefix(next_line, "= http /state") &&
           fake_http_answer("/state", 200, "[" CREATION "]"))
        echo_host_settle(run->chat);
    /* The pause after an answer that brings no new token. */
    timers_wait(SECOND / 4);
}

static void take(Run *run, const char *line)
{
    answer_about_rooms(run, line);
    if (fuzz_directive(line, "restart") != NULL) {
        run->chat->ops->free(run->chat);
        open_account(run);
    } else if (*line != '\0' && !echo_host_obey(run->chat, line) && !fake_http_obey(line) &&
               *line != '=') {
        fake_http_answer("/sync", 200, line);
    }
    echo_host_settle(run->chat);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const ConfigSection *section;
    g_auto(GStrv) lines = fuzz_lines(data, size);

    if (section == NULL)
        section = echo_host_configure(matrix_network.schema,
                                      "[matrix]\nuser = @ultra:x\npassword = p\nrooms = #games:x\n"
                                      "homeserver = https://matrix.test\n");

    Run run = {section, echo_host_start(), NULL, g_strcmp0(lines[0], "= cold") == 0};
    open_account(&run);
    for (gsize i = 0; !run.cold && i < G_N_ELEMENTS(opening); i++)
        take(&run, opening[i]);
    REQUIRE(run.cold || echo_host_heard() == 1);
    for (char **line = lines; *line != NULL; line++)
        take(&run, *line);
    echo_host_stop(run.chat);
    return 0;
}

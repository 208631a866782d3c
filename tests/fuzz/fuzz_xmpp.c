/* Stanzas from an XMPP server, one a line. The bot is ultra@x, and is in g@r with ann and bob.
 *
 * Besides the lines of echo_host.h and fake_http.h:
 *   = answer PART STANZA (to the newest request with PART in it)      = drop (the link)
 *   = restart (with the stored state)      = cold (first: all after the login is left to the input)
 */
#include <string.h>

#include "chat/xmpp/stanza.h"
#include "chat/xmpp/xmpp.h"
#include "echo_host.h"
#include "fake_http.h"
#include "fake_link.h"
#include "fuzz.h"

#define FEATURES(list) \
    "= answer disco#info <iq type='result'><query xmlns='" NS_DISCO_INFO "'>" list "</query></iq>"
#define FEATURE(name) "<feature var='" name "'/>"
#define OCCUPANT(nick, inside) \
    "<presence from='g@r/" nick "'><x xmlns='" NS_MUC_USER "'>" inside "</x></presence>"

static const char *const opening[] = {
    FEATURES(""),
    OCCUPANT("ann", "<item role='moderator' affiliation='owner' jid='ann@x/a'/>"),
    OCCUPANT("bob", "<item role='participant'/>"),
    OCCUPANT("ultra", "<item role='participant'/><status code='110'/>"),
    FEATURES(FEATURE(NS_MUC) FEATURE(NS_OCCUPANT_ID)),
    "<message from='g@r/ann' type='groupchat'><body>hi</body></message>",
    "<message from='g@r/ultra' type='groupchat' id='letter-1'/>",
};

typedef struct {
    const ConfigSection *section;
    const ChatContext *context;
    Chat *chat;
} Run;

static void take(Run *run, const char *line)
{
    const char *answer = fuzz_directive(line, "answer");

    if (answer != NULL) {
        g_autofree char *part = g_strndup(answer, strcspn(answer, " "));
        fake_link_receive(part, answer + strlen(part));
    } else if (fuzz_directive(line, "drop") != NULL) {
        fake_link_drop();
    } else if (fuzz_directive(line, "restart") != NULL) {
        run->chat->ops->free(run->chat);
        run->chat = xmpp_network.open(run->section, run->context);
    } else if (!echo_host_obey(run->chat, line) && !fake_http_obey(line)) {
        fake_link_receive(NULL, line);
    }
    do
        echo_host_settle(run->chat);
    while (fake_link_step());
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const ConfigSection *section;
    g_auto(GStrv) lines = fuzz_lines(data, size);
    gboolean cold = g_strcmp0(lines[0], "= cold") == 0;

    if (section == NULL)
        section = echo_host_configure(xmpp_network.schema,
                                      "[xmpp]\njid = ultra@x\npassword = p\nrooms = g@r\n");

    Run run = {section, echo_host_start(), NULL};
    run.chat = xmpp_network.open(section, run.context);
    fake_link_step();
    for (gsize i = 0; !cold && i < G_N_ELEMENTS(opening); i++)
        take(&run, opening[i]);
    REQUIRE(cold || (echo_host_heard() == 1 && run.chat->ops->ready(run.chat, "room:g@r")));
    for (char **line = lines; *line != NULL; line++)
        take(&run, *line);
    echo_host_stop(run.chat);
    return 0;
}

/* The name command. */
#include "base/text.h"
#include "host/finder.h"
#include "host/people.h"
#include "store/players.h"

/* What the bot writes where a name would stand. */
static gboolean is_reserved(const char *key)
{
    static const char *const reserved[] = {SAY_FORMER_PLAYER, SAY_ANYONE,  SAY_CODE_HOLDER,
                                           SAY_PEOPLE,        SAY_THE_BOT, NULL};

    return g_strv_contains(reserved, key);
}

static gboolean is_taken(const Request *request, const char *name, const char *key)
{
    g_auto(Finding) finding = {0};

    if (finder_alike(&finding, request, name) &&
        (finding.people->len > 1 ||
         people_find(request->host, finding.people->pdata[0]) != request->player))
        return TRUE;
    return finder_is_bots_name(request, name) ||
           store_name_is_taken(request->host->store, key, request->player);
}

static void tell_name(Request *request)
{
    g_autofree char *chosen = store_player_name(request->host->store, request->player);
    g_autofree char *shown = text_inert(chosen != NULL ? chosen : request->event->sender.name);

    request_reply(request, SAY_YOUR_NAME, shown);
}

void command_name(Request *request)
{
    g_autofree char *name = text_line(request->line->verbatim, LINE_LENGTH_MAX);
    g_autofree char *key = text_key(name);
    g_autofree char *shown = text_inert(name);
    gboolean blank = *request->line->verbatim != '\0' && !text_is_visible(name);

    if (*request->line->arguments == '\0' && !blank) {
        tell_name(request);
    } else if (blank || g_utf8_strlen(name, -1) > TEXT_NAME_MAX) {
        request_refuse(request, SAY_BAD_NAME, TEXT_NAME_MAX);
    } else if (is_reserved(key)) {
        request_refuse(request, SAY_NAME_RESERVED);
    } else if (is_taken(request, name, key)) {
        request_refuse(request, SAY_NAME_TAKEN);
    } else {
        store_player_set_name(request->host->store, request->player, name, key);
        request_reply(request, SAY_NAME_SET, shown);
    }
}

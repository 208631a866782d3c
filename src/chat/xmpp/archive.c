#include "chat/xmpp/archive.h"

#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "chat/xmpp/account.h"

#define KEY_PREFIX "cursor:"

/* Between the archive's clock and what we take the server's to be. */
#define CLOCK_SLACK (5 * MINUTE)

enum {
    PAGE_SIZE = 50,
    PAGES_MAX = 400,
    /* Talk moves the cursor without being worth a commit each time. */
    UNSAVED_MAX = 500,
};

void archive_init(Archive *archive, Account *account, const char *jid,
                  const ArchiveHandler *handler, void *data)
{
    *archive = (Archive){.account = account, .jid = jid, .handler = handler, .data = data};

    g_autofree char *stored = account_state_get(&account->state, KEY_PREFIX, jid);
    const char *space = stored != NULL ? strchr(stored, ' ') : NULL;
    if (space != NULL) {
        archive->cursor_time = g_ascii_strtoll(stored, NULL, 10);
        archive->cursor = g_strdup(space + 1);
    }
}

void archive_stop(Archive *archive)
{
    iq_cancel(archive->account->iqs, archive);
    g_clear_pointer(&archive->query, g_free);
}

void archive_clear(Archive *archive)
{
    archive_stop(archive);
    g_clear_pointer(&archive->cursor, g_free);
}

static void store_cursor(Archive *archive)
{
    g_autofree char *value =
        archive->cursor ? g_strdup_printf("%" PRId64 " %s", archive->cursor_time, archive->cursor)
                        : NULL;

    archive->unsaved = 0;
    account_state_put(&archive->account->state, KEY_PREFIX, archive->jid, value);
}

void archive_save(Archive *archive)
{
    if (archive->unsaved > 0)
        store_cursor(archive);
}

void archive_forget(Archive *archive)
{
    if (archive->cursor == NULL)
        return;
    g_clear_pointer(&archive->cursor, g_free);
    store_cursor(archive);
    chat_wake(&archive->account->context);
}

void archive_forget_others(Account *account)
{
    g_auto(GStrv) jids = account_state_list(&account->state, KEY_PREFIX);

    for (char **jid = jids; *jid != NULL; jid++) {
        if (strcmp(*jid, account->options.jid) == 0 || g_hash_table_contains(account->rooms, *jid))
            continue;
        account_state_put(&account->state, KEY_PREFIX, *jid, NULL);
        chat_wake(&account->context);
    }
}

static void move_cursor(Archive *archive, const char *id, int64_t time)
{
    gboolean first = archive->cursor == NULL;

    g_free(archive->cursor);
    archive->cursor = g_strdup(id);
    archive->cursor_time = time;
    if (++archive->unsaved >= UNSAVED_MAX || first) {
        store_cursor(archive);
        chat_wake(&archive->account->context);
    }
}

const char *archive_pass(Archive *archive, Stanza *message)
{
    const char *id = archive->offered ? stanza_archive_id(message, archive->jid) : NULL;

    if (id != NULL && archive->query == NULL)
        move_cursor(archive, id, server_clock_now(&archive->account->server_clock));
    return id;
}

static void append_start(GString *xml, int64_t time)
{
    g_autoptr(GDateTime) start = g_date_time_new_from_unix_utc(MAX(time, 0) / SECOND);
    g_autofree char *stamp = start != NULL ? g_date_time_format_iso8601(start) : NULL;

    if (stamp != NULL)
        xml_append(xml,
                   "<x xmlns='" NS_DATA "' type='submit'><field var='FORM_TYPE' type='hidden'>"
                   "<value>" NS_MAM
                   "</value></field><field var='start'><value>%s</value></field></x>",
                   stamp);
}

static void on_page(void *data, Stanza *reply);

static void ask(Archive *archive, const char *after)
{
    g_autoptr(GString) xml = g_string_new(NULL);

    g_free(archive->query);
    archive->query = world_token(archive->account->context.world);
    xml_append(xml, "<query xmlns='" NS_MAM "' queryid='%s'>", archive->query);
    if (after == NULL) {
        g_string_append(xml, "<set xmlns='" NS_RSM "'><max>1</max><before/></set>");
    } else if (*after == '\0') {
        append_start(xml, archive->floor);
        xml_append(xml, "<set xmlns='" NS_RSM "'><max>%d</max></set>", PAGE_SIZE);
    } else {
        xml_append(xml, "<set xmlns='" NS_RSM "'><max>%d</max><after>%s</after></set>", PAGE_SIZE,
                   after);
    }
    g_string_append(xml, "</query>");
    iq_send(archive->account->iqs, "set", archive->jid, xml->str, on_page, archive);
}

static void on_page(void *data, Stanza *reply)
{
    Archive *archive = data;
    Stanza *fin = stanza_has(reply, "type", "result") ? stanza_child(reply, "fin", NS_MAM) : NULL;
    g_autofree char *last =
        stanza_text(stanza_child(stanza_child(fin, "set", NS_RSM), "last", NULL));
    gboolean complete = stanza_has(fin, "complete", "true") || stanza_has(fin, "complete", "1");

    archive->pages++;
    if (archive->cursor == NULL && fin != NULL) {
        move_cursor(archive, last != NULL ? last : "",
                    server_clock_now(&archive->account->server_clock));
    } else if (archive->pages == 1 && archive->cursor != NULL &&
               strcmp(stanza_condition(reply), "item-not-found") == 0) {
        /* The cursor's message has expired from the archive. */
        ask(archive, "");
        return;
    } else if (last != NULL && !complete && archive->pages < PAGES_MAX) {
        ask(archive, last);
        return;
    } else if (fin == NULL || archive->pages >= PAGES_MAX) {
        log_warning("[%s] %s: could not read all of the archive (%s); moves sent while the bot was "
                    "away may need to be sent again",
                    archive->account->options.title, archive->jid,
                    fin != NULL     ? "too long"
                    : reply != NULL ? stanza_condition(reply)
                                    : "no answer");
    }
    g_clear_pointer(&archive->query, g_free);
    archive->handler->done(archive->data);
}

void archive_catch_up(Archive *archive, gboolean offered)
{
    archive->offered = offered;
    archive->pages = 0;
    archive->floor = archive->cursor_time - CLOCK_SLACK;
    if (offered) {
        ask(archive, archive->cursor);
        return;
    }
    archive_forget(archive);
    archive->handler->done(archive->data);
}

void archive_take_result(Archive *archive, Stanza *message)
{
    Stanza *result = stanza_child(message, "result", NS_MAM);
    Stanza *forwarded = stanza_child(result, "forwarded", NS_FORWARD);
    Stanza *original = stanza_child(forwarded, "message", NULL);
    const char *id = stanza_attribute(result, "id");
    int64_t time = stanza_delay(forwarded);

    if (archive->query == NULL || !stanza_has(result, "queryid", archive->query) ||
        archive->cursor == NULL || original == NULL || id == NULL)
        return;
    /* Asked about an id that it does not know, ejabberd starts from the very beginning. */
    if (time == 0 || time < archive->floor)
        return;
    archive->handler->message(archive->data, original, id, time);
    move_cursor(archive, id, time);
}

#include "chat/xmpp/quotes.h"

#include <string.h>

/* The value has a line for each message, newest first: the digest of a reply's quotation, that of
 * a reaction's, and the id, with a space after each digest. */
#define KEY_PREFIX "quoted:"
#define ELLIPSIS 0x2026

enum {
    MESSAGES_MAX = 40,
    QUOTED_CHARACTERS = 80,
    DIGEST_LENGTH = 12,
    ID_OFFSET = 2 * (DIGEST_LENGTH + 1),
    ID_BYTES_MAX = 128,
};

/* Of the characters up to `end`, apart from those that quoting may add or change. */
static char *digest_of(const char *text, const char *end)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);

    for (const char *at = text; at < end; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (!g_unichar_isspace(character) && character != '>' && character != ELLIPSIS)
            g_checksum_update(checksum, (const guchar *)at, g_utf8_next_char(at) - at);
    }
    return g_strndup(g_checksum_get_string(checksum), DIGEST_LENGTH);
}

/* Where a quotation of the text ends. A reaction's counts each run of white space as one. */
static const char *quoted_end(const char *text, gboolean is_reaction)
{
    gboolean follows_space = TRUE;

    for (int count = 0; *text != '\0' && count < QUOTED_CHARACTERS; text = g_utf8_next_char(text)) {
        gboolean is_space = g_unichar_isspace(g_utf8_get_char(text));
        count += !(is_reaction && is_space && follows_space);
        follows_space = is_space;
    }
    return text;
}

static GStrv load(const Account *account, const char *place)
{
    g_autofree char *stored = account_state_get(&account->state, KEY_PREFIX, place);

    return g_strsplit(stored != NULL ? stored : "", "\n", -1);
}

static const char *id_in(const char *line)
{
    return line + MIN(strlen(line), ID_OFFSET);
}

void quotes_note(Account *account, const char *place, const char *id, const char *text)
{
    g_auto(GStrv) lines = load(account, place);
    g_autofree char *reply = digest_of(text, quoted_end(text, FALSE));
    g_autofree char *reaction = digest_of(text, quoted_end(text, TRUE));
    g_autoptr(GString) value = g_string_new(NULL);

    g_string_printf(value, "%s %s %s", reply, reaction, id);
    for (int i = 0; i < MESSAGES_MAX - 1 && lines[i] != NULL; i++) {
        /* A message that is sent again keeps its id. */
        if (strcmp(id_in(lines[i]), id) != 0)
            g_string_append_printf(value, "\n%s", lines[i]);
    }
    account_state_put(&account->state, KEY_PREFIX, place, value->str);
}

void quotes_rename(Account *account, const char *place, const char *id, const char *room_id)
{
    g_auto(GStrv) lines = load(account, place);
    char **line = lines;

    while (*line != NULL && strcmp(id_in(*line), id) != 0)
        line++;
    if (*line == NULL || strlen(room_id) > ID_BYTES_MAX || strchr(room_id, '\n') != NULL)
        return;

    g_autofree char *old = *line;
    *line = g_strdup_printf("%.*s%s", ID_OFFSET, old, room_id);

    g_autofree char *value = g_strjoinv("\n", lines);
    account_state_put(&account->state, KEY_PREFIX, place, value);
}

void quotes_forget(Account *account, const char *place)
{
    account_state_put(&account->state, KEY_PREFIX, place, NULL);
}

static gboolean has_digest(const char *line, const char *digest)
{
    return g_strstr_len(line, id_in(line) - line, digest) != NULL;
}

char *quotes_find(const Account *account, const char *place, const char *text)
{
    const char *end = chat_skip_quotation(text);

    if (end == text || !g_utf8_validate(text, end - text, NULL))
        return NULL;

    /* The first line of a reply's quotation is the name of whoever is answered. */
    g_autofree char *whole = digest_of(text, end);
    g_autofree char *unnamed = digest_of(text + strcspn(text, "\n"), end);
    g_auto(GStrv) lines = load(account, place);
    const char *found = NULL;

    for (char **line = lines; *line != NULL; line++) {
        if (!has_digest(*line, whole) && !has_digest(*line, unnamed))
            continue;
        if (found != NULL)
            return NULL;
        found = id_in(*line);
        if (line == lines)
            break;
    }
    return g_strdup(found);
}

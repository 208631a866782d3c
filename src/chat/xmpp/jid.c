#include "chat/xmpp/jid.h"

#include <string.h>

#include "base/text.h"

enum {
    PART_BYTES_MAX = 1023
};

Jid jid_parse(const char *text)
{
    if (text == NULL)
        text = "";

    /* A nick may hold both "@" and "/". */
    gsize length = strcspn(text, "/");
    return (Jid){g_utf8_strdown(text, (gssize)length),
                 text[length] == '/' ? g_strdup(text + length + 1) : NULL};
}

void jid_clear(Jid *jid)
{
    g_free(jid->bare);
    g_free(jid->resource);
}

gboolean jid_is_account(const char *text)
{
    const char *at = strchr(text, '@');
    g_autofree char *line = text_line(text, G_MAXLONG);

    return at != NULL && at > text && at[1] != '\0' && strchr(at + 1, '@') == NULL &&
           at - text <= PART_BYTES_MAX && strlen(at + 1) <= PART_BYTES_MAX &&
           strpbrk(text, " \"&'/:<>") == NULL && strchr(at, '?') == NULL && strcmp(line, text) == 0;
}

const char *jid_domain(const char *bare)
{
    const char *at = strchr(bare, '@');

    return at != NULL ? at + 1 : bare;
}

gboolean jid_is_subdomain(const char *domain, const char *parent)
{
    return strlen(domain) > strlen(parent) && g_str_has_suffix(domain, parent) &&
           domain[strlen(domain) - strlen(parent) - 1] == '.';
}

char *jid_local(const char *bare)
{
    return g_strndup(bare, strcspn(bare, "@"));
}

char *jid_identity(const char *bare)
{
    return g_strconcat("xmpp:", bare, NULL);
}

const char *jid_of_identity(const char *identity)
{
    return g_str_has_prefix(identity, "xmpp:") ? identity + strlen("xmpp:") : NULL;
}

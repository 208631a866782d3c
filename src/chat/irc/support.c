#include "chat/irc/support.h"

#include <string.h>

#define CHANNEL_MARKS "#&+!"

IrcSupport irc_support_default(void)
{
    return (IrcSupport){.last_capital = '^',
                        .ranks = "ov",
                        .rank_marks = "@+",
                        .modes_with_value = "beIk",
                        .modes_set_with_value = "l"};
}

/* Under a mapping that is not known, ASCII's never takes two people for one. */
static char last_capital(const char *mapping)
{
    if (strcmp(mapping, "rfc1459") == 0)
        return '^';
    if (strcmp(mapping, "rfc1459-strict") == 0 || strcmp(mapping, "strict-rfc1459") == 0)
        return ']';
    return 'Z';
}

/* "(ohv)@%+" */
static void take_ranks(IrcSupport *support, const char *value)
{
    const char *end = *value == '(' ? strchr(value, ')') : NULL;
    gsize count = end != NULL ? strlen(end + 1) : 0;

    if (end == NULL || count != (gsize)(end - value - 1) || count > IRC_RANKS_MAX)
        return;
    g_strlcpy(support->ranks, value + 1, count + 1);
    g_strlcpy(support->rank_marks, end + 1, count + 1);
}

/* "beI,k,l,imnst" */
static void take_modes(IrcSupport *support, const char *value)
{
    g_auto(GStrv) kinds = g_strsplit(value, ",", 4);

    if (g_strv_length(kinds) < 4)
        return;
    g_snprintf(support->modes_with_value, sizeof support->modes_with_value, "%s%s", kinds[0],
               kinds[1]);
    g_strlcpy(support->modes_set_with_value, kinds[2], sizeof support->modes_set_with_value);
}

static void take_token(IrcSupport *support, const char *name, const char *value)
{
    if (strcmp(name, "CASEMAPPING") == 0)
        support->last_capital = last_capital(value);
    else if (strcmp(name, "PREFIX") == 0)
        take_ranks(support, value);
    else if (strcmp(name, "CHANMODES") == 0)
        take_modes(support, value);
    else if (strcmp(name, "BOT") == 0 && g_ascii_isalpha(*value))
        support->bot_mode = *value;
    else if (strcmp(name, "NETWORK") == 0)
        support->is_oftc |= g_ascii_strcasecmp(value, "OFTC") == 0;
    else if (strcmp(name, "WHOX") == 0)
        support->has_whox = TRUE;
    else if (strcmp(name, "CHANLIMIT") == 0 && strchr(value, ':') != NULL)
        support->channels_max = (int)MIN(g_ascii_strtoull(strchr(value, ':') + 1, NULL, 10), 9999);
}

void irc_support_take(IrcSupport *support, const IrcMessage *message)
{
    for (int i = 1; i < message->count - 1; i++) {
        const char *token = message->params[i];
        gsize length = strcspn(token, "=");
        g_autofree char *name = g_strndup(token, length);
        take_token(support, name, token + length + (token[length] == '='));
    }
}

void irc_support_take_version(IrcSupport *support, const char *version)
{
    support->is_oftc |= strstr(version, "+oftc") != NULL;
    support->limits_targets = support->is_oftc || g_str_has_prefix(version, "solanum") ||
                              g_str_has_prefix(version, "charybdis");
}

static int fold(const IrcSupport *support, char c)
{
    return c >= 'A' && c <= support->last_capital ? c + 'a' - 'A' : c;
}

char *irc_support_fold(const IrcSupport *support, const char *name)
{
    char *folded = g_strdup(name);

    for (char *at = folded; *at != '\0'; at++)
        *at = (char)fold(support, *at);
    return folded;
}

gboolean irc_support_same(const IrcSupport *support, const char *one, const char *other)
{
    for (; *one != '\0' && fold(support, *one) == fold(support, *other); one++)
        other++;
    return *one == *other;
}

gboolean irc_support_mode_has_value(const IrcSupport *support, char mode, gboolean adding)
{
    return strchr(support->ranks, mode) != NULL ||
           strchr(support->modes_with_value, mode) != NULL ||
           (adding && strchr(support->modes_set_with_value, mode) != NULL);
}

static gboolean is_word(const char *text, gsize bytes_max)
{
    for (const char *at = text; *at != '\0'; at++) {
        if (g_ascii_iscntrl(*at) || *at == ' ' || *at == ',')
            return FALSE;
    }
    return *text != '\0' && *text != ':' && strlen(text) <= bytes_max;
}

/* A bouncer's own voices, such as *status, are no nicks. To answer one would start a loop. */
gboolean irc_is_nick(const char *name)
{
    return is_word(name, IRC_NICK_BYTES_MAX) && strpbrk(name, "*?!@") == NULL &&
           strchr(CHANNEL_MARKS "$~%", *name) == NULL;
}

gboolean irc_is_channel(const char *name)
{
    return is_word(name, IRC_CHANNEL_BYTES_MAX) && strchr(CHANNEL_MARKS, *name) != NULL;
}

gboolean irc_is_key(const char *key)
{
    return is_word(key, IRC_KEY_BYTES_MAX);
}

#include "host/say.h"

#include "base/text.h"

const char *say_prefix(const Host *host, const Place *place)
{
    return place->prefix != NULL ? place->prefix : host->settings->prefix;
}

void say_letter(Host *host, const Place *place, Letter *letter)
{
    GString *text = g_string_new(letter->text);

    g_string_replace(text, PREFIX, say_prefix(host, place), 0);
    g_free(letter->text);
    letter->text = g_string_free(text, FALSE);
    letter->thread = g_strdup(place->thread);
    courier_post(host->courier, place, letter);
}

void say(Host *host, const Place *place, const char *mention, const char *format, ...)
{
    g_auto(Letter) letter = {.mention = g_strdup(mention)};
    va_list arguments;

    va_start(arguments, format);
    letter.text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    say_letter(host, place, &letter);
}

void say_reply(Host *host, const Place *place, const char *name, const char *text)
{
    g_autofree char *inert = text_inert(name);

    if (place->direct)
        say(host, place, NULL, "%c%s", g_ascii_toupper(*text), text + 1);
    else
        say(host, place, NULL, "%s: %s", inert, text);
}

void say_to_followers(Host *host, const Game *game, const char *mention, const char *format, ...)
{
    g_autoptr(GPtrArray) places = store_places_following(host->store, game->id);
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    for (guint i = 0; i < places->len; i++)
        say(host, places->pdata[i], mention, "%s", text);
}

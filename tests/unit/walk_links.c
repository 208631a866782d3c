/* Checks where the links to the web board show. Each fault begins with its kind. */
#include <string.h>

#include "walk.h"

#define SIGN_IN_LINK WEB_URL "/#(\\w+)"
#define GAME_LINK WEB_URL "/games/(\\d+)"

const char *walk_without_links(Walk *walk, const char *text)
{
    g_autoptr(GString) plain = g_string_new(text);

    for (const char *link; (link = walk_match(walk, WEB_URL "/\\S*", plain->str)) != NULL;) {
        int game = walk_number(walk, GAME_LINK, link);
        g_string_replace(plain, link, game != 0 ? walk_text(walk, "#%d", game) : "[link]", 1);
    }
    return walk_text(walk, "%s", plain->str);
}

/* It is given once, on request, and only to whoever asked. */
static void check_sign_in_link(Walk *walk, const Act *act, const Sent *sent)
{
    const char *ticket = walk_match(walk, SIGN_IN_LINK, sent->text);

    if (ticket == NULL)
        return;
    if (g_strcmp0(act->command, "web") != 0 ||
        !person_is(walk_owner_of(walk, sent->place), act->actor->person))
        walk_fault(walk, "sign-in: a link shows in %s", sent->place);
    if (g_hash_table_contains(walk->secrets, ticket))
        walk_fault(walk, "sign-in: a link is repeated in %s", sent->place);
    g_hash_table_insert(walk->secrets, (gpointer)ticket, NULL);
    walk->links_checked++;
}

static void learn_key(Walk *walk, const Sent *sent)
{
    WalkGame *game = walk_game(walk, walk_number(walk, GAME_LINK "#", sent->text));
    const char *key = walk_match(walk, WEB_URL "/games/\\d+#([\\w-]+)", sent->text);

    if (key == NULL)
        return;
    if (game == NULL || (g_hash_table_contains(walk->secrets, key) &&
                         g_hash_table_lookup(walk->secrets, key) != game))
        walk_fault(walk, "key: one in %s belongs to another game, or to none", sent->place);
    g_hash_table_insert(walk->secrets, (gpointer)key, game);
}

static gboolean is_played_in(const Walk *walk, const WalkGame *game, const char *place)
{
    return walk_game_seats(game, walk_owner_of(walk, place)) ||
           g_ptr_array_find_with_equal_func(game->played_in, place, g_str_equal, NULL);
}

/* A secret must not show without its link either. */
static void check_secrets(Walk *walk, const Sent *sent, const char *text)
{
    g_auto(GStrv) words = g_strsplit_set(text, " \n#\"=,.", -1);

    for (char **word = words; *word != NULL; word++) {
        gpointer found = NULL;
        if (!g_hash_table_lookup_extended(walk->secrets, *word, NULL, &found))
            continue;

        const WalkGame *game = found;
        if (game == NULL)
            walk_fault(walk, "sign-in: a link's secret is repeated in %s", sent->place);
        else if (!is_played_in(walk, game, sent->place))
            walk_fault(walk, "key: that of #%d shows in %s", game->id, sent->place);
        walk->links_checked++;
    }
}

void walk_check_links(Walk *walk, const Act *act, const Sent *sent)
{
    learn_key(walk, sent);
    check_secrets(walk, sent, sent->text);
    if (sent->state != NULL)
        check_secrets(walk, sent, sent->state);
    check_sign_in_link(walk, act, sent);
}

#include "host/core/scrolling.h"

enum {
    /* A typed move and the call that follows it are two, so every third move brings a new board. */
    MESSAGES_TO_LOSE_A_BOARD = 5
};

typedef struct {
    int64_t game;
    int messages; /* How many have come since. */
} BoardInReach;

struct Scrolling {
    GHashTable *places; /* Id -> an array of BoardInReach, which is never empty. */
};

Scrolling *scrolling_new(void)
{
    Scrolling *scrolling = g_new(Scrolling, 1);

    scrolling->places =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, (GDestroyNotify)g_array_unref);
    return scrolling;
}

void scrolling_free(Scrolling *scrolling)
{
    g_hash_table_unref(scrolling->places);
    g_free(scrolling);
}

void scrolling_note_message(Core *core, const Place *place)
{
    GArray *boards = g_hash_table_lookup(core->scrolling->places, &place->id);

    if (boards == NULL)
        return;
    for (guint i = boards->len; i-- > 0;) {
        if (++g_array_index(boards, BoardInReach, i).messages >= MESSAGES_TO_LOSE_A_BOARD)
            g_array_remove_index(boards, i);
    }
    if (boards->len == 0)
        g_hash_table_remove(core->scrolling->places, &place->id);
}

void scrolling_note_board(Core *core, const Place *place, int64_t game)
{
    GArray *boards = g_hash_table_lookup(core->scrolling->places, &place->id);
    BoardInReach board = {.game = game};

    if (boards == NULL) {
        boards = g_array_new(FALSE, FALSE, sizeof board);
        g_hash_table_insert(core->scrolling->places, g_memdup2(&place->id, sizeof place->id),
                            boards);
    }
    g_array_append_val(boards, board);
}

gboolean scrolling_is_in_reach(const Core *core, const Place *place, int64_t game)
{
    const GArray *boards = g_hash_table_lookup(core->scrolling->places, &place->id);

    for (guint i = 0; boards != NULL && i < boards->len; i++) {
        if (g_array_index(boards, BoardInReach, i).game == game)
            return TRUE;
    }
    return FALSE;
}

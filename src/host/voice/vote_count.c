#include "host/voice/vote_count.h"

#include "store/votes.h"

enum {
    CHOICES_LISTED = 4
};

int vote_count_last_step(const Game *game)
{
    if (game->ending == ENDING_RESIGNED)
        return game->step;
    return game->step - (game_room_plays(game, game->record.position.turn) ? 2 : 1);
}

void vote_count_add(Prose *prose, Core *core, const Game *game)
{
    if (game->kind != GAME_TOGETHER)
        return;

    g_autoptr(GArray) counts = store_votes_count(core->store, game->id, vote_count_last_step(game));
    g_auto(Prose) list = prose_new(prose->audience);
    int others = 0;

    for (guint i = 0; i < counts->len; i++) {
        VoteCount count = g_array_index(counts, VoteCount, i);
        if (i >= CHOICES_LISTED)
            others += count.votes;
        else
            prose_add(&list, ", ",
                      count.choice == VOTE_TO_RESIGN ? SAY_VOTES_TO_RESIGN : SAY_VOTES_FOR,
                      .cell = count.choice, .count = count.votes);
    }
    if (others > 0)
        prose_add(&list, ", ", SAY_VOTES_FOR_OTHERS, .count = others);
    if (counts->len > 0)
        prose_add(prose, "\n", SAY_VOTES, .list = list.text->str);
    else if (game_has_just_begun(game))
        prose_add(prose, "\n", SAY_HOW_TO_VOTE, .span = game->vote_window);
}

#include "host/club/votes.h"

#include "host/club/deadlines.h"
#include "host/club/referee.h"
#include "host/core/timers.h"
#include "host/voice/say.h"
#include "host/voice/vote_count.h"
#include "store/games.h"
#include "store/places.h"

/* How soon to look again while votes may still be on their way. */
#define LOOK_AGAIN_MIN (SECOND / 4)

int64_t votes_deadline(Core *core, const Game *game)
{
    int64_t opened = store_votes_opened(core->store, game->id, game->step);
    int last = vote_count_last_step(game);
    gboolean all_are_in = store_voters(core->store, game->id, last) > 0 &&
                          store_voters_missing(core->store, game->id, game->step, last) == 0;

    return opened != 0 ? opened + game->vote_window / (all_are_in ? 3 : 1) : 0;
}

void votes_cast(Core *core, const Game *game, int64_t player, int choice)
{
    store_vote(core->store, game, player, choice, core_now(core));
    timers_set(core, TIMER_VOTE, game->id, votes_deadline(core, game) - core_now(core));
}

/* To resign takes more than half of this turn's voters, and of the last turn's. So one quick voter
 * cannot give the game away. NO_CELL if the vote has decided nothing. */
static int choice_of_room(Core *core, const Game *game)
{
    g_autoptr(GArray) counts = store_votes_count(core->store, game->id, game->step);
    int voters = store_voters(core->store, game->id, game->step);
    int earlier_voters = store_voters(core->store, game->id, vote_count_last_step(game));

    for (guint i = 0; i < counts->len; i++) {
        VoteCount count = g_array_index(counts, VoteCount, i);
        if (count.choice == VOTE_TO_RESIGN
                ? 2 * count.votes > MAX(voters, earlier_voters)
                : position_check(&game->record.position, count.choice) == MOVE_LEGAL)
            return count.choice;
    }
    return NO_CELL;
}

static void vote_again(Core *core, const Game *game)
{
    g_autoptr(Place) room = store_place_following(core->store, game->id, game->home);

    if (room != NULL && store_voters(core->store, game->id, game->step) > 0)
        say(core, room, NULL, SAY_TOO_FEW_TO_RESIGN, .game = game->id);
    store_votes_keep(core->store, game->id, vote_count_last_step(game), game->step - 1);
}

static void carry_out(Core *core, Game *game)
{
    int choice = choice_of_room(core, game);

    if (choice == NO_CELL) {
        vote_again(core, game);
        return;
    }
    store_votes_keep(core->store, game->id, game->step, game->step);
    if (choice == VOTE_TO_RESIGN)
        referee_resign(core, game, game->seats[game->challenger].player);
    else
        referee_move(core, game, choice, 0);
}

void votes_close(Core *core, int64_t id)
{
    g_autoptr(Game) game = store_game_get(core->store, id);
    int64_t deadline = game != NULL && game_takes_votes(game) ? votes_deadline(core, game) : 0;
    int64_t late = core_now(core) - deadline;

    if (deadline == 0)
        return;
    if (late < 0)
        timers_set(core, TIMER_VOTE, id, -late);
    else if (!deadlines_has_surely_passed(core, game, deadline))
        timers_set(core, TIMER_VOTE, id, CLAMP(late, LOOK_AGAIN_MIN, MINUTE / 2));
    else
        carry_out(core, game);
}

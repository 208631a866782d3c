/* The review command. */
#include "host/announce.h"
#include "host/choose.h"
#include "host/coach.h"

void command_review(Request *request)
{
    g_autoptr(Game) game = choose_to_look_back(request, choose_named(request));

    if (game == NULL)
        return;
    if (game->status != GAME_OVER)
        request_refuse(request, SAY_REVIEW_WHEN_OVER, game->id);
    else if (!record_both_moved(&game->record))
        request_refuse(request, SAY_TOO_SHORT_TO_REVIEW, game->id);
    else if (!coach_refuse_copy(request, &game->record))
        coach_ask(request, QUESTION_REVIEW, game);
}

static void append_turning_point(GString *text, const Review *review, int ply)
{
    Side side = side_of_ply(ply);
    int before = review_chance(review, ply, side);

    g_string_append_printf(text, SAY_TURNING_POINT, ply + 1, side_letter(side),
                           review->record.moves[ply], before, review_chance(review, ply + 1, side));
    g_string_append_printf(text, before == 100 ? SAY_WOULD_HAVE_WON : SAY_WAS_BETTER,
                           review->best[ply]);
    g_string_append_c(text, '\n');
}

/* Where the loser stood better, the chances would seem to contradict the result. */
static void append_early_end(GString *text, const Game *game, const Review *review)
{
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        int chance = review_chance(review, review->record.plies, side);
        if (game->result == side_wins(side_other(side)) && chance > 50)
            g_string_append_printf(text, SAY_ENDED_EARLY, side_letter(side), chance);
    }
}

void review_answer(const Answer *answer)
{
    const Review *review = answer->review;
    const Game *game = answer->game;
    g_autofree char *pairing = caption_pairing(answer->host, game, answer->place);
    g_auto(Letter) letter = {
        .heading = g_strdup_printf(SAY_REVIEW, game->id, pairing, review->record.plies)};
    Chances chances = {.count = review->record.plies + 1};
    GString *text = g_string_new(NULL);
    int plies[REVIEW_TURNS_MAX];
    int count = review_turning_points(review, plies);

    for (int i = 0; i < chances.count; i++)
        chances.percent[i] = (uint8_t)review_chance(review, i, SIDE_X);
    for (int i = 0; i < count; i++) {
        chances.marked[plies[i] + 1] = true;
        append_turning_point(text, review, plies[i]);
    }
    append_early_end(text, game, review);
    if (count > 0)
        g_string_append_printf(text, SAY_SEE_THE_TURN, plies[0] + 1, game->id, plies[0]);
    else
        g_string_append(text, SAY_NO_TURNING_POINT);
    letter.text = g_string_free(text, FALSE);
    announce_chart(answer->host, answer->place, &chances, &letter);
    say_letter(answer->host, answer->place, &letter);
}

/* Has amateurs play, and prints the forced wins that come up: as src/ai/puzzles.inc, or with
 * `tactics` as a table of longer ones for tests/bench/tactics.py. */
#include <err.h>
#include <stdio.h>

#include "ai/engine/solve.h"
#include "ai/player.h"
#include "ai/puzzles.h"

enum {
    FIRST_PLY = 36,
    TABLE_BITS = 22,
    NODES_TO_NOTICE = 10000,
    NODES_TO_PROVE = 1000000,
    CHOICES_MIN = 3,
    TACTICS_MOVES_MAX = 11,
    TACTICS_OF_A_LENGTH = 20,
};

static Verdict wins(Solver *solver, Position position, int cell, Side side, int plies)
{
    if (cell != NO_CELL)
        position_play(&position, cell);
    return solver_wins(solver, &position, side, plies, &(Budget){.nodes_max = NODES_TO_PROVE});
}

/* The plies that the side needs to win after the cell, if that is at most `most`; else -1. */
static int distance(Solver *solver, const Position *position, int cell, Side side, int most)
{
    for (int plies = 0; plies <= most; plies++) {
        Verdict verdict = wins(solver, *position, cell, side, plies);
        if (verdict != VERDICT_NO)
            return verdict == VERDICT_YES ? plies : -1;
    }
    return -1;
}

/* NO_CELL unless just one move wins, however long the others are given. */
static int only_win(Solver *solver, const Position *position)
{
    uint8_t cells[CELLS];
    int winner = NO_CELL;

    for (int i = position_legal_cells(position, cells); i-- > 0;) {
        Verdict verdict = wins(solver, *position, cells[i], position->turn, CELLS);
        if (verdict == VERDICT_UNKNOWN || (verdict == VERDICT_YES && winner != NO_CELL))
            return NO_CELL;
        winner = verdict == VERDICT_YES ? cells[i] : winner;
    }
    return winner;
}

/* A move after which the side needs just so many plies. */
static int move_at_distance(Solver *solver, const Position *position, Side side, int plies)
{
    uint8_t cells[CELLS];

    for (int i = position_legal_cells(position, cells); i-- > 0;) {
        if (distance(solver, position, cells[i], side, plies) == plies)
            return cells[i];
    }
    return NO_CELL;
}

static bool play_solution(Solver *solver, Record *record, int plies)
{
    Side side = record->position.turn;

    while (plies-- > 0) {
        int cell = record->position.turn == side && plies > 0
                       ? only_win(solver, &record->position)
                       : move_at_distance(solver, &record->position, side, plies);
        if (record_play(record, cell) != MOVE_LEGAL)
            return false;
    }
    return record->position.outcome == side_wins(side);
}

/* It is no puzzle if all other moves lose on the spot. */
static bool leaves_a_choice(Solver *solver, const Position *position)
{
    uint8_t cells[CELLS];
    int choices = 0;

    for (int i = position_legal_cells(position, cells); i-- > 0;)
        choices += wins(solver, *position, cells[i], side_other(position->turn), 1) == VERDICT_NO;
    return choices >= CHOICES_MIN;
}

static char *cells_of(const Record *record)
{
    GString *text = g_string_new(NULL);

    for (int ply = 0; ply < record->plies; ply++)
        g_string_append_printf(text, "%s%d", ply > 0 ? " " : "", record->moves[ply]);
    return g_string_free(text, FALSE);
}

/* Prints the position if it is a win in just so many moves. */
static bool offer(Solver *solver, Record record, int moves, bool as_tactic)
{
    const Position *position = &record.position;
    int plies = 2 * moves - 1;

    if (distance(solver, position, NO_CELL, position->turn, plies) != plies ||
        !leaves_a_choice(solver, position))
        return false;

    int cell = only_win(solver, position);
    if (cell == NO_CELL || (!as_tactic && !play_solution(solver, &record, plies)))
        return false;

    g_autofree char *cells = cells_of(&record);
    if (as_tactic)
        printf("%s\t%d\t%d\n", cells, cell, plies);
    else
        printf("\"%s\",\n", cells);
    return true;
}

/* The search is not asked to notice a tactic, or the table would hold only what it can find. */
static bool find_in_a_game(Mind *mind, Solver *solver, uint64_t *dice, int moves, bool as_tactic)
{
    const AiPlayer *player = as_tactic ? &ai_random : &ai_medium;
    Record record = record_start();

    while (record.position.outcome == OUTCOME_OPEN) {
        const Position *position = &record.position;
        if (record.plies >= FIRST_PLY &&
            (as_tactic ||
             mind_ponder(mind, position, 2 * moves + 2, NODES_TO_NOTICE, NULL).solved) &&
            offer(solver, record, moves, as_tactic))
            return true;
        record_play(&record, player->choose(mind, &(AiTask){*position, ai_roll(dice), 0}, NULL));
    }
    return false;
}

int main(int argc, char **argv)
{
    bool as_tactic = argc == 2 && strcmp(argv[1], "tactics") == 0;
    int wanted = as_tactic ? TACTICS_OF_A_LENGTH : PUZZLES_OF_A_LENGTH;
    uint64_t dice = 1;

    if (argc > 1 && !as_tactic)
        errx(2, "usage: find_puzzles [tactics] >FILE");

    Net *net = net_new(&weights_trained);
    Mind *mind = mind_new(net);
    Solver *solver = solver_new(net, TABLE_BITS);
    if (as_tactic)
        puts("moves\twinning_move\tplies_to_win");
    for (int moves = PUZZLE_MOVES_MIN; moves <= (as_tactic ? TACTICS_MOVES_MAX : PUZZLE_MOVES_MAX);
         moves++) {
        int games = 0;
        for (int found = 0; found < wanted; games++)
            found += find_in_a_game(mind, solver, &dice, moves, as_tactic);
        fprintf(stderr, "find_puzzles: %d wins in %d moves, from %d games\n", wanted, moves, games);
    }
    solver_free(solver);
    mind_free(mind);
    net_free(net);
    if (fflush(stdout) != 0 || ferror(stdout))
        err(EXIT_FAILURE, "cannot write the puzzles");
    return EXIT_SUCCESS;
}

/* The levels between random and expert. They go wrong as people do: they grab at the board in front
 * of them, forget where a move sends the opponent, see only so far, and confuse moves of like
 * worth. All their work is counted in nodes and reckoned in integers, so they play alike
 * everywhere. */
#include "ai/player.h"

typedef struct {
    int care;  /* The share of turns, in percent, on which it thinks of the reply at all. */
    int depth; /* How many plies it then sees after its own move. */
    int nodes; /* For each move that it considers. */
    int greed; /* What an urge is worth to it, as a score. */
    int blur;  /* How far off its sense of a move's worth typically is. */
} Temper;

enum {
    URGE_TO_TAKE = 8,
    URGE_TO_BLOCK = 3,
    URGE_TO_THREATEN = 2,
    URGE_FOR_THE_CENTRE = 1,
};

/* Three dice make a bell whose standard deviation is the blur. */
static int misjudge(uint64_t *seed, int blur)
{
    int sum = 0;

    for (int i = 0; i < 3; i++)
        sum += (int)(ai_roll(seed) % (2 * (uint64_t)blur + 1)) - blur;
    return sum;
}

static bool is_threat(unsigned own, unsigned others)
{
    for (int square = 0; square < SQUARES; square++) {
        if (!(others >> square & 1) && squares_hold_line(own | 1U << square))
            return true;
    }
    return false;
}

/* How a move appeals to someone who plays plain tic-tac-toe in its board. */
static int urge(const Position *position, int cell)
{
    unsigned own = position->marks[position->turn][cell / SQUARES];
    unsigned others = position->marks[side_other(position->turn)][cell / SQUARES];
    unsigned bit = 1U << cell % SQUARES;

    if (squares_hold_line(own | bit))
        return URGE_TO_TAKE;
    return URGE_TO_BLOCK * squares_hold_line(others | bit) +
           URGE_TO_THREATEN * (is_threat(own | bit, others) && !is_threat(own, others)) +
           URGE_FOR_THE_CENTRE * (cell % SQUARES == 4);
}

static int choose(const Temper *temper, Mind *mind, const AiTask *task, const atomic_bool *stop)
{
    uint64_t seed = task->seed;
    bool careful = ai_roll(&seed) % 100 < (uint64_t)temper->care;
    uint8_t cells[CELLS];
    int count = position_legal_cells(&task->position, cells);
    int best = INT_MIN;
    int choice = cells[0];

    for (int i = 0; i < count; i++) {
        Position next = task->position;
        int worth = temper->greed * urge(&task->position, cells[i]) + misjudge(&seed, temper->blur);

        position_play(&next, cells[i]);
        if (next.outcome == side_wins(task->position.turn))
            return cells[i];
        if (careful && next.outcome == OUTCOME_OPEN)
            worth -= mind_ponder(mind, &next, temper->depth, temper->nodes, stop).score;
        if (worth > best) {
            best = worth;
            choice = cells[i];
        }
    }
    return choice;
}

static int choose_easy(Mind *mind, const AiTask *task, const atomic_bool *stop)
{
    static const Temper temper = {.care = 10, .depth = 1, .greed = 40, .blur = 300};

    return choose(&temper, mind, task, stop);
}

static int choose_medium(Mind *mind, const AiTask *task, const atomic_bool *stop)
{
    static const Temper temper = {.care = 75, .depth = 1, .greed = 20, .blur = 80};

    return choose(&temper, mind, task, stop);
}

static int choose_hard(Mind *mind, const AiTask *task, const atomic_bool *stop)
{
    static const Temper temper = {.care = 100, .depth = 4, .nodes = 2000, .greed = 4, .blur = 20};

    return choose(&temper, mind, task, stop);
}

const AiPlayer ai_easy = {.level = "easy", .choose = choose_easy};
const AiPlayer ai_medium = {.level = "medium", .choose = choose_medium};
const AiPlayer ai_hard = {.level = "hard", .choose = choose_hard};

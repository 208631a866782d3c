#include "reason_checker.h"

#include <string.h>

/* A position, kept in the plainest way. */
typedef struct {
    char cells[81]; /* X, O or a space. */
    char boards[9]; /* The same, or # for a full one. */
    char turn;
    char winner;      /* Or a space. */
    signed char sent; /* The board that the last move points to, or -1. */
} Grid;

static const char *const board_names[] = {"top-left",    "top",    "top-right",
                                          "left-hand",   "centre", "right-hand",
                                          "bottom-left", "bottom", "bottom-right"};

static char rival(char mark)
{
    return mark == 'X' ? 'O' : 'X';
}

/* How many of a grid's eight lines have so many of the mark, and are otherwise empty. With a
 * `square` other than -1, only those through it count. */
static int lines_with(const char *nine, char mark, int wanted, int square)
{
    static const char *const lines[] = {"012", "345", "678", "036", "147", "258", "048", "246"};
    int count = 0;

    for (int i = 0; i < 8; i++) {
        int marks = 0;
        int blanks = 0;
        for (const char *at = lines[i]; *at != '\0'; at++) {
            marks += nine[*at - '0'] == mark;
            blanks += nine[*at - '0'] == ' ';
        }
        count += marks == wanted && marks + blanks == 3 &&
                 (square < 0 || strchr(lines[i], '0' + square) != NULL);
    }
    return count;
}

static const char *board_of(const Grid *grid, int board)
{
    return grid->cells + (ptrdiff_t)9 * board;
}

static gboolean is_over(const Grid *grid)
{
    return grid->winner != ' ' || memchr(grid->boards, ' ', 9) == NULL;
}

static gboolean is_free(const Grid *grid)
{
    return !is_over(grid) && (grid->sent < 0 || grid->boards[grid->sent] != ' ');
}

static gboolean is_sent_to(const Grid *grid, int board)
{
    return !is_over(grid) && !is_free(grid) && grid->sent == board;
}

static gboolean is_legal(const Grid *grid, int cell)
{
    return cell >= 0 && cell < 81 && grid->cells[cell] == ' ' && grid->boards[cell / 9] == ' ' &&
           (is_free(grid) || is_sent_to(grid, cell / 9));
}

static Grid played(Grid grid, int cell)
{
    grid.cells[cell] = grid.turn;
    if (lines_with(board_of(&grid, cell / 9), grid.turn, 3, -1) > 0)
        grid.boards[cell / 9] = grid.turn;
    else if (memchr(board_of(&grid, cell / 9), ' ', 9) == NULL)
        grid.boards[cell / 9] = '#';
    if (lines_with(grid.boards, grid.turn, 3, -1) > 0)
        grid.winner = grid.turn;
    grid.sent = (signed char)(cell % 9);
    grid.turn = rival(grid.turn);
    return grid;
}

static Grid grid_of(const Record *record)
{
    Grid grid = {.turn = 'X', .winner = ' ', .sent = -1};

    memset(grid.cells, ' ', sizeof grid.cells);
    memset(grid.boards, ' ', sizeof grid.boards);
    for (int ply = 0; ply < record->plies; ply++)
        grid = played(grid, record->moves[ply]);
    return grid;
}

typedef gboolean Deed(const Grid *grid, int cell);

static gboolean wins(const Grid *grid, int cell)
{
    return played(*grid, cell).winner == grid->turn;
}

static gboolean takes(const Grid *grid, int cell)
{
    return played(*grid, cell).boards[cell / 9] == grid->turn;
}

static gboolean blocks(const Grid *grid, int cell)
{
    return lines_with(board_of(grid, cell / 9), rival(grid->turn), 2, cell % 9) > 0;
}

static gboolean makes_two(const Grid *grid, int cell)
{
    Grid after = played(*grid, cell);

    return lines_with(board_of(&after, cell / 9), grid->turn, 2, cell % 9) > 0;
}

/* Whether the side on turn can do it in a board, or with -1 in any. */
static gboolean can(const Grid *grid, Deed *deed, int board)
{
    for (int cell = 0; cell < 81; cell++) {
        if ((board < 0 || cell / 9 == board) && is_legal(grid, cell) && deed(grid, cell))
            return TRUE;
    }
    return FALSE;
}

static gboolean gives_nothing(const Grid *grid, int cell)
{
    Grid after = played(*grid, cell);

    return !is_free(&after) && !can(&after, takes, -1);
}

typedef struct {
    Solver *solver;
    char winner;
    GHashTable *proved; /* A set of GBytes, each with a Grid. */
} Proof;

static Position advanced(Position position, int cell)
{
    position_play(&position, cell);
    return position;
}

/* The solver's quickest answer to which move wins, or -1. */
static int suggestion(const Proof *proof, const Grid *grid, const Position *position)
{
    Side side = proof->winner == 'X' ? SIDE_X : SIDE_O;

    for (int64_t nodes = 8; nodes < INT64_C(1) << 32; nodes *= 8) {
        gboolean is_open = FALSE;
        for (int cell = 0; cell < 81; cell++) {
            if (!is_legal(grid, cell))
                continue;

            Position after = advanced(*position, cell);
            Verdict verdict =
                solver_wins(proof->solver, &after, side, CELLS, &(Budget){.nodes_max = nodes});
            if (verdict == VERDICT_YES)
                return cell;
            is_open |= verdict == VERDICT_UNKNOWN;
        }
        if (!is_open)
            break;
    }
    return -1;
}

/* `position` is the same as the grid, and is only for asking the solver. */
static gboolean is_won(Proof *proof, Grid grid, Position position)
{
    if (is_over(&grid))
        return grid.winner == proof->winner;
    if (grid.turn == proof->winner && can(&grid, wins, -1))
        return TRUE;

    /* What a closed board holds no longer matters. */
    Grid essence = grid;
    for (int cell = 0; cell < 81; cell++)
        essence.cells[cell] = (char)(grid.boards[cell / 9] == ' ' ? grid.cells[cell] : '#');
    if (is_free(&grid))
        essence.sent = -1;

    g_autoptr(GBytes) key = g_bytes_new(&essence, sizeof essence);
    if (g_hash_table_contains(proof->proved, key))
        return TRUE;

    int chosen = grid.turn == proof->winner ? suggestion(proof, &grid, &position) : -1;
    if (grid.turn == proof->winner && chosen < 0)
        return FALSE;
    for (int cell = 0; cell < 81; cell++) {
        if ((chosen < 0 || cell == chosen) && is_legal(&grid, cell) &&
            !is_won(proof, played(grid, cell), advanced(position, cell)))
            return FALSE;
    }
    g_hash_table_add(proof->proved, g_steal_pointer(&key));
    return TRUE;
}

/* What a sentence is about, and what it names. */
typedef struct {
    Checker *checker;
    const Record *record;
    Grid before;
    int move;   /* "It" in the sentences. */
    int better; /* In a hint, the same. */
    int cell;
    int board;
} Claim;

static gboolean forces_win(const Claim *claim, int cell, char winner)
{
    g_autoptr(GHashTable) proved =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);

    claim->checker->proofs++;
    return is_won(&(Proof){claim->checker->solver, winner, proved}, played(claim->before, cell),
                  advanced(claim->record->position, cell));
}

typedef enum {
    MISSED_WIN,
    MISSED_BOARD,
    MISSED_BLOCK,
    MISSED_TWO,
    LET_WIN,
    LET_TRAP,
    FREED,
    FREED_TO_TAKE,
    SENT_TO_TAKE,
    SENT_TO_BLOCK,
    SENT_TO_MAKE_TWO,
    LOST_BY_FORCE,
    BETTER_WON_BY_FORCE,
    NAMES_BETTER,
    /* Of a hint */
    TAKES,
    BLOCKS,
    MAKES_TWO,
    WINS,
    DRAWS,
    LETS_CHOOSE,
    SENDS,
    NAMES_PITFALL,
    WINS_BY_FORCE,
    NO_REASON,
} Kind;

/* C is a cell, B a board and S the opponent. */
static const struct {
    const char *pattern;
    Kind kind;
} sentences[] = {
    {"It missed <C>, which would have won the game.", MISSED_WIN},
    {"It missed <C>, which would have taken the <B> board.", MISSED_BOARD},
    {"It missed <C>, which would have blocked <S> in the <B> board.", MISSED_BLOCK},
    {"It missed <C>, which would have made two in a row in the <B> board.", MISSED_TWO},
    {"It let <S> win the game at once, with <C>.", LET_WIN},
    {"It let <S> play <C>, after which every answer gives away a board or a free move.", LET_TRAP},
    {"It gave <S> a free move, and <S> could take the <B> board.", FREED_TO_TAKE},
    {"It gave <S> a free move.", FREED},
    {"It sent <S> to the <B> board, which <S> could take.", SENT_TO_TAKE},
    {"It sent <S> to the <B> board, where <S> could block two in a row.", SENT_TO_BLOCK},
    {"It sent <S> to the <B> board, where <S> could make two in a row.", SENT_TO_MAKE_TWO},
    {"After it, <S> could force a win.", LOST_BY_FORCE},
    {"<C> forced a win.", BETTER_WON_BY_FORCE},
    {"<C> was better.", NAMES_BETTER},
    {"It takes the <B> board and", TAKES},
    {"It blocks <S> in the <B> board and", BLOCKS},
    {"It also makes two in a row in the <B> board.", MAKES_TWO},
    {"wins the game.", WINS},
    {"(It )?draws the game.", DRAWS},
    {"(It )?lets <S> choose a board.", LETS_CHOOSE},
    {"(It )?sends <S> to the <B> board.", SENDS},
    {"Not <C>:", NAMES_PITFALL},
    {"that would let <S> win the game at once.", LET_WIN},
    {"that would give <S> a free move, to take the <B> board.", FREED_TO_TAKE},
    {"that would send <S> to the <B> board, which <S> could take.", SENT_TO_TAKE},
    {"that would give <S> a free move.", FREED},
    {"You can force a win.", WINS_BY_FORCE},
    {"(You are (well )?(ahead|behind)|The game is about even|Best play ends in a draw"
     "|You lose against best play, but your opponent may miss it).",
     NO_REASON},
};

static gboolean was_missed(const Claim *claim, Deed *deed)
{
    return claim->cell == claim->better && (claim->board < 0 || claim->board == claim->cell / 9) &&
           deed(&claim->before, claim->better) && !takes(&claim->before, claim->move);
}

/* A reason must also tell the move from the better one. */
static gboolean holds_of_mistake(const Claim *claim, Kind kind)
{
    Grid after = played(claim->before, claim->move);
    Grid instead = played(claim->before, claim->better);
    gboolean is_sent = is_sent_to(&after, claim->board);
    gboolean is_freed = is_free(&after) && !is_free(&instead);

    switch (kind) {
    case MISSED_WIN:
        return claim->cell == claim->better && instead.winner != ' ' && after.winner == ' ';
    case MISSED_BOARD:
        return was_missed(claim, takes);
    case MISSED_BLOCK:
        return claim->cell == claim->better && claim->board == claim->cell / 9 &&
               blocks(&claim->before, claim->better) && !blocks(&claim->before, claim->move);
    case MISSED_TWO:
        return was_missed(claim, makes_two);
    case LET_WIN:
        return !can(&instead, wins, -1) &&
               (claim->cell < 0 ? can(&after, wins, -1)
                                : is_legal(&after, claim->cell) && wins(&after, claim->cell));
    case LET_TRAP: {
        Grid trap = played(after, claim->cell);
        return is_legal(&after, claim->cell) && !is_over(&trap) && !can(&trap, gives_nothing, -1);
    }
    case FREED:
        return is_freed;
    case FREED_TO_TAKE:
        return is_freed && can(&after, takes, claim->board);
    case SENT_TO_TAKE:
        return is_sent && can(&after, takes, -1) && !can(&instead, takes, -1);
    case SENT_TO_BLOCK:
        return is_sent && can(&after, blocks, -1) && !can(&instead, blocks, -1);
    case SENT_TO_MAKE_TWO:
        return is_sent && can(&after, makes_two, -1);
    case LOST_BY_FORCE:
        return forces_win(claim, claim->move, after.turn);
    case BETTER_WON_BY_FORCE:
        return claim->cell == claim->better && forces_win(claim, claim->cell, claim->before.turn);
    default:
        return kind == NAMES_BETTER && claim->cell == claim->better;
    }
}

static gboolean holds(Claim *claim, Kind kind)
{
    int hint = claim->better;
    Grid after = played(claim->before, hint);

    switch (kind) {
    case TAKES:
        return claim->board == hint / 9 && takes(&claim->before, hint);
    case BLOCKS:
        return claim->board == hint / 9 && blocks(&claim->before, hint);
    case MAKES_TWO:
        return claim->board == hint / 9 && makes_two(&claim->before, hint);
    case WINS:
        return after.winner == claim->before.turn;
    case DRAWS:
        return is_over(&after) && after.winner == ' ';
    case LETS_CHOOSE:
        return is_free(&after);
    case SENDS:
        return is_sent_to(&after, claim->board);
    case NAMES_PITFALL:
        claim->move = claim->cell;
        return claim->cell != hint && is_legal(&claim->before, claim->cell);
    case WINS_BY_FORCE:
        return forces_win(claim, hint, claim->before.turn);
    case NO_REASON:
        return TRUE;
    default:
        return holds_of_mistake(claim, kind);
    }
}

/* If the text begins with the sentence, notes what it names and returns its length. Else 0. */
static int match(Claim *claim, const char *pattern, const char *text)
{
    g_autoptr(GString) source = g_string_new(pattern);
    g_autoptr(GMatchInfo) found = NULL;
    int end = 0;

    g_string_replace(source, ".", "\\.", 0);
    g_string_replace(source, "<C>", "(?<cell>\\d+)", 0);
    g_string_replace(source, "<B>", "(?<board>[a-z-]+)", 0);
    g_string_replace(source, "<S>", claim->before.turn == 'X' ? "O" : "X", 0);

    g_autoptr(GRegex) regex = g_regex_new(source->str, G_REGEX_ANCHORED, 0, NULL);
    if (!g_regex_match(regex, text, 0, &found))
        return 0;

    g_autofree char *cell = g_match_info_fetch_named(found, "cell");
    g_autofree char *board = g_match_info_fetch_named(found, "board");
    claim->cell = cell != NULL ? (int)g_ascii_strtoll(cell, NULL, 10) : -1;
    claim->board = -1;
    for (int i = 0; i < 9; i++)
        claim->board = g_strcmp0(board, board_names[i]) == 0 ? i : claim->board;
    g_match_info_fetch_pos(found, 0, NULL, &end);
    return claim->cell < 81 && (board == NULL || claim->board >= 0) ? end : 0;
}

static const char *read_all(Claim claim, const char *text)
{
    if (!is_legal(&claim.before, claim.move) || !is_legal(&claim.before, claim.better))
        return text;
    while (*text != '\0') {
        int length = 0;
        gsize i = 0;
        while (i < G_N_ELEMENTS(sentences) &&
               (length = match(&claim, sentences[i].pattern, text)) == 0)
            i++;
        if (length == 0 || !holds(&claim, sentences[i].kind))
            return text;
        claim.checker->claims += sentences[i].kind != NO_REASON &&
                                 sentences[i].kind != NAMES_BETTER &&
                                 sentences[i].kind != NAMES_PITFALL;
        text += length + (text[length] == ' ');
    }
    return NULL;
}

const char *checker_read_mistake(Checker *checker, const Record *before, int cell, int better,
                                 const char *text)
{
    return read_all((Claim){checker, before, grid_of(before), cell, better, -1, -1}, text);
}

const char *checker_read_hint(Checker *checker, const Record *before, const char *text)
{
    Claim claim = {checker, before, grid_of(before), 0, 0, -1, -1};
    int length = match(&claim, "in #\\d+, try <C>. ", text);

    claim.move = claim.better = claim.cell;
    return length > 0 ? read_all(claim, text + length) : text;
}

/* A position as a search wants it: patterns for boards, threats at hand, and a hash. */
#pragma once

#include "ai/engine/patterns.h"

enum {
    NODE_FREE_MOVE = BOARDS,
    MOVES = 16 * BOARDS,
    NO_MOVE = 0xff,
};

/* Masks have a bit for each board. */
typedef struct {
    uint64_t boards_hash;
    uint16_t pattern[BOARDS];
    uint16_t won[2];
    uint16_t threatened[2]; /* The side could win these with one mark. */
    uint16_t winnable[2];
    uint16_t closed;
    uint8_t forced; /* A board, or NODE_FREE_MOVE. */
    uint8_t turn;
} Node;

/* A move is 16 * board + square, which is cheaper to take apart than a cell's number. */
typedef uint8_t Move;

extern const uint64_t node_hash_factors[BOARDS + 1];

Node node_from(const Patterns *patterns, const Position *position);

static inline int move_cell(Move move)
{
    return SQUARES * (move >> 4) + (move & 15);
}

static inline Move move_at(int cell)
{
    return (Move)(cell / SQUARES << 4 | cell % SQUARES);
}

static inline uint64_t node_hash(const Node *node)
{
    return node->boards_hash + node_hash_factors[BOARDS] * (2U * node->forced + node->turn + 1);
}

static inline uint64_t hash_index(uint64_t hash, int table_bits)
{
    return hash >> (64 - table_bits);
}

/* The next bits. Never 0, which marks an empty entry. */
static inline uint32_t hash_check(uint64_t hash, int table_bits)
{
    return (uint32_t)(hash >> (32 - table_bits)) | 1;
}

static inline uint16_t with_bit(unsigned mask, int bit, bool set)
{
    return (uint16_t)((mask & ~(1U << bit)) | (unsigned)set << bit);
}

static inline void node_set_board(const Patterns *patterns, Node *node, int board, uint16_t number)
{
    const Pattern *pattern = &patterns->all[number];

    node->boards_hash += node_hash_factors[board] * (uint64_t)(number - node->pattern[board]);
    node->pattern[board] = number;
    node->closed |= (uint16_t)((number <= PATTERN_DRAWN) << board);
    for (int side = SIDE_X; side <= SIDE_O; side++) {
        node->won[side] |= (uint16_t)((number == PATTERN_X + side) << board);
        node->threatened[side] = with_bit(node->threatened[side], board, pattern->winning[side]);
        node->winnable[side] = with_bit(node->winnable[side], board, pattern->winnable[side]);
    }
}

static inline void node_play(const Patterns *patterns, Node *node, Move move)
{
    int board = move >> 4;
    int square = move & 15;

    node_set_board(patterns, node, board,
                   patterns->all[node->pattern[board]].next[node->turn][square]);
    node->forced = (uint8_t)(node->closed >> square & 1 ? NODE_FREE_MOVE : square);
    node->turn ^= 1;
}

static inline unsigned node_playable(const Node *node)
{
    return node->forced == NODE_FREE_MOVE ? ALL_SQUARES & ~(unsigned)node->closed
                                          : 1U << node->forced;
}

/* The boards in which one mark of the side would win the game. */
static inline unsigned node_deciding(const Patterns *patterns, const Node *node, int side)
{
    return node->threatened[side] & patterns->completing[node->won[side]];
}

static inline bool node_wins_at_once(const Patterns *patterns, const Node *node)
{
    return (node_deciding(patterns, node, node->turn) & node_playable(node)) != 0;
}

/* Whether any line of boards is still open to the side. */
static inline bool node_has_hope(const Patterns *patterns, const Node *node, int side)
{
    return patterns->has_line[node->winnable[side]];
}

/* Writes the legal moves but for most of those that let the opponent win at once. */
static inline int node_moves(const Patterns *patterns, const Node *node, Move moves[CELLS])
{
    unsigned deciding = node_deciding(patterns, node, !node->turn);
    int count = 0;

    for (unsigned boards = node_playable(node); boards != 0; boards &= boards - 1) {
        int board = __builtin_ctz(boards);
        unsigned elsewhere = deciding & ~(1U << board);
        unsigned fatal = elsewhere != 0 ? elsewhere | node->closed : 0;
        unsigned squares = patterns->all[node->pattern[board]].free & ~fatal;
        for (; squares != 0; squares &= squares - 1)
            moves[count++] = (Move)(board << 4 | __builtin_ctz(squares));
    }
    return count;
}

/* The free squares of all open boards: no game from here is longer. */
int node_free_squares(const Patterns *patterns, const Node *node);

#include "ai/engine/node.h"

/* Random odd numbers. The hash is a sum of products, so its high bits are the good ones. */
const uint64_t node_hash_factors[BOARDS + 1] = {
    0x51c9bc701e7ea419, 0xf38b2ffc80a4df5b, 0xa5aec7978306d03b, 0xf3f49249dc28ff91,
    0xe255accb1a466885, 0xe512148239292d23, 0x9f19950499dd251d, 0x6bad6be28e7aa6e9,
    0x9293de8fc88b2875, 0xd7a7a3cc8c3d5f17,
};

Node node_from(const Patterns *patterns, const Position *position)
{
    Node node = {
        .forced = (uint8_t)(position->forced == ANY_BOARD ? NODE_FREE_MOVE : position->forced),
        .turn = position->turn,
    };

    for (int board = 0; board < BOARDS; board++) {
        int number =
            patterns_find(patterns, position->marks[SIDE_X][board], position->marks[SIDE_O][board]);
        node_set_board(patterns, &node, board, (uint16_t)number);
    }
    return node;
}

int node_free_squares(const Patterns *patterns, const Node *node)
{
    int count = 0;

    for (int board = 0; board < BOARDS; board++)
        count += __builtin_popcount(patterns->all[node->pattern[board]].free);
    return count;
}

#include "ai/engine/net.h"

static void exchange(Row *restrict sum, const Row *restrict old, const Row *restrict new)
{
    for (int unit = 0; unit < NET_VIEW; unit++)
        sum->unit[unit] = (uint16_t)(sum->unit[unit] - old->unit[unit] + new->unit[unit]);
}

static int32_t clip(int32_t value, int32_t most)
{
    if (value < 0)
        return 0;
    return value > most ? most : value;
}

static void square_views(const Net *net, const Node *node, const Views *views, uint8_t *squares)
{
    enum {
        SHIFT = 2 * VIEW_BITS - SQUARE_BITS
    };

    for (int half = 0; half < 2; half++) {
        const uint16_t *view = views->of[node->turn ^ half].unit;
        const uint16_t *forced = net_forced_rows(net, node)->of[half].unit;
        const uint16_t *place = net->forced_place[node->forced].of[half].unit;
        for (int unit = 0; unit < NET_VIEW; unit++) {
            int32_t sum = clip((int16_t)(view[unit] + forced[unit] + place[unit]), 1 << VIEW_BITS);
            *squares++ = (uint8_t)((sum * sum + (1 << (SHIFT - 1))) >> SHIFT);
        }
    }
}

static int score_views(const Net *net, const Node *node, const Views *views)
{
    uint8_t squares[NET_VIEWS];
    int32_t parts[NET_FIRST * 4] = {0};
    int32_t first[NET_FIRST];
    int32_t sum = 0;

    square_views(net, node, views, squares);
    for (int i = 0; i < NET_VIEWS; i += 4) {
        const int8_t *weights = (const int8_t *)net->first[i / 4];
        for (int k = 0; k < NET_FIRST * 4; k += 4) {
            for (int j = 0; j < 4; j++)
                parts[k + j] += (int16_t)(squares[i + j] * weights[k + j]);
        }
    }
    for (int unit = 0; unit < NET_FIRST; unit++) {
        int32_t total = net->first_bias[unit];
        for (int j = 0; j < 4; j++)
            total += parts[4 * unit + j];
        first[unit] = clip(total >> (FIRST_SUM_BITS - VIEW_BITS), NET_CEILING << VIEW_BITS);
    }
    for (int unit = 0; unit < NET_SECOND; unit++) {
        int32_t total = net->second_bias[unit];
        for (int i = 0; i < NET_FIRST; i++)
            total += first[i] * net->second[i / 2][unit][i % 2];
        sum += clip(total >> WEIGHT_BITS, NET_CEILING << VIEW_BITS) * net->last[unit];
    }
    return net_finish(net, sum);
}

int net_score(const Net *net, const Node *node, Views *views)
{
    static const Row nothing;

    for (int side = SIDE_X; side <= SIDE_O; side++) {
        Row *view = &views->of[side];
        *view = nothing;
        for (int board = 0; board < BOARDS; board++)
            exchange(view, &nothing, net_placed_row(net, node, board, side));
        for (int line = 0; line < NET_LINES; line++)
            exchange(view, &nothing, &net->line[line][weights_line_state(node, side, line)]);
    }
    return score_views(net, node, views);
}

void net_change_lines(const Net *net, const Node *parent, const Node *child, Views *views)
{
    static const uint8_t lines_through[BOARDS] = {0x49, 0x11, 0xa1, 0x0a, 0xd2,
                                                  0x22, 0x8c, 0x14, 0x64};
    int board = __builtin_ctz(parent->closed ^ child->closed);

    for (unsigned lines = lines_through[board]; lines != 0; lines &= lines - 1) {
        int line = __builtin_ctz(lines);
        for (int side = SIDE_X; side <= SIDE_O; side++)
            exchange(&views->of[side], &net->line[line][weights_line_state(parent, side, line)],
                     &net->line[line][weights_line_state(child, side, line)]);
    }
}

int net_step_portable(const Net *net, const Views *before, const Node *parent, Move move,
                      const Node *child, Views *after)
{
    *after = *before;
    for (int side = SIDE_X; side <= SIDE_O; side++)
        exchange(&after->of[side], net_placed_row(net, parent, move >> 4, side),
                 net_placed_row(net, child, move >> 4, side));
    if (child->closed != parent->closed)
        net_change_lines(net, parent, child, after);
    return score_views(net, child, after);
}

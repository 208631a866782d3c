/* The boardUpdate object, for programs. Only the names go through json-c: to build a hundred
 * objects for the rest would be a tenth of what a move costs. */
#include <inttypes.h>
#include <json.h>

#include "render/render.h"

static void append_name(GString *out, const char *key, const char *name)
{
    json_object *string = json_object_new_string(name);

    g_string_append(out, key);
    g_string_append(out, json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(string);
}

static void append_letter(GString *out, char before, char letter)
{
    g_string_append_len(out, (char[]){before, '"', letter, '"'}, 4);
}

static void append_moves(GString *out, const Record *record)
{
    g_string_append(out, ",\"moves\":[");
    for (int ply = 0; ply < record->plies; ply++) {
        if (ply > 0)
            g_string_append_c(out, ',');
        if (record->moves[ply] >= 10)
            g_string_append_c(out, (char)('0' + record->moves[ply] / 10));
        g_string_append_c(out, (char)('0' + record->moves[ply] % 10));
    }
    g_string_append_c(out, ']');
}

static char *describe(const char *type, const Record *record, Outcome result, int64_t game,
                      const char *x_name, const char *o_name)
{
    static const char *const results[] = {[OUTCOME_OPEN] = "null",
                                          [OUTCOME_X] = "\"X\"",
                                          [OUTCOME_O] = "\"O\"",
                                          [OUTCOME_DRAW] = "\"draw\""};
    static const char winners[] = {
        [OUTCOME_OPEN] = '.', [OUTCOME_X] = 'X', [OUTCOME_O] = 'O', [OUTCOME_DRAW] = '#'};
    const Position *position = &record->position;
    bool open = result == OUTCOME_OPEN;
    GString *out = g_string_sized_new(1000);

    g_string_printf(out, "{\"type\":\"%s\",\"game\":%" PRId64, type, game);
    append_name(out, ",\"x\":", x_name);
    append_name(out, ",\"o\":", o_name);
    g_string_append(out, ",\"board\":");
    for (int cell = 0; cell < CELLS; cell++)
        append_letter(out, cell == 0 ? '[' : ',', position_mark(position, cell));
    g_string_append(out, "],\"winners\":");
    for (int board = 0; board < BOARDS; board++)
        append_letter(out, board == 0 ? '[' : ',',
                      winners[position_board_outcome(position, board)]);
    g_string_append_printf(out, "],\"active\":%d,\"turn\":%s", open ? position->forced : -1,
                           results[open ? side_wins(position->turn) : OUTCOME_OPEN]);
    append_moves(out, record);
    g_string_append_printf(out, ",\"result\":%s}", results[result]);
    return g_string_free(out, FALSE);
}

char *render_json(const Record *record, Outcome result, int64_t game, const char *x_name,
                  const char *o_name)
{
    return describe("boardUpdate", record, result, game, x_name, o_name);
}

char *render_replay_json(const Record *record, Outcome result, int64_t game, const char *x_name,
                         const char *o_name)
{
    return describe("boardReplay", record, result, game, x_name, o_name);
}

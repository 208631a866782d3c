/* The boardUpdate object, for programs. Only the names go through json-c: to build a hundred
 * objects for the rest would be a tenth of what a move costs. */
#include <inttypes.h>
#include <json.h>
#include <string.h>

#include "render/render.h"

static void append_name(GString *out, const char *key, const char *name)
{
    json_object *string = json_object_new_string(name);

    g_string_append(out, key);
    g_string_append(out, json_object_to_json_string_ext(string, JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(string);
}

/* An array of strings, each of one letter. */
static void append_letters(GString *out, const char *letters, gsize count)
{
    gsize start = out->len;

    g_string_set_size(out, start + 4 * count);
    for (gsize i = 0; i < count; i++)
        memcpy(out->str + start + 4 * i, (char[]){i == 0 ? '[' : ',', '"', letters[i], '"'}, 4);
    g_string_append_c(out, ']');
}

static void append_position(GString *out, const Record *record)
{
    static const char winners[] = {
        [OUTCOME_OPEN] = '.', [OUTCOME_X] = 'X', [OUTCOME_O] = 'O', [OUTCOME_DRAW] = '#'};
    char letters[CELLS];

    memset(letters, '.', sizeof letters);
    for (int ply = 0; ply < record->plies; ply++)
        letters[record->moves[ply]] = side_letter(side_of_ply(ply));
    append_letters(g_string_append(out, ",\"board\":"), letters, CELLS);
    for (int board = 0; board < BOARDS; board++)
        letters[board] = winners[position_board_outcome(&record->position, board)];
    append_letters(g_string_append(out, ",\"winners\":"), letters, BOARDS);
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
    const Position *position = &record->position;
    bool open = result == OUTCOME_OPEN;
    GString *out = g_string_sized_new(1000);

    g_string_printf(out, "{\"type\":\"%s\",\"game\":%" PRId64, type, game);
    append_name(out, ",\"x\":", x_name);
    append_name(out, ",\"o\":", o_name);
    append_position(out, record);
    g_string_append_printf(out, ",\"active\":%d,\"turn\":%s", open ? position->forced : -1,
                           results[open ? side_wins(position->turn) : OUTCOME_OPEN]);
    append_moves(out, record);
    g_string_append_c(g_string_append(g_string_append(out, ",\"result\":"), results[result]), '}');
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

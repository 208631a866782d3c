/* The boardUpdate object, for programs. */
#include <json.h>

#include "render/render.h"

static json_object *letter(char c)
{
    return json_object_new_string_len(&c, 1);
}

static json_object *cells(const Position *position)
{
    json_object *array = json_object_new_array_ext(CELLS);

    for (int cell = 0; cell < CELLS; cell++)
        json_object_array_add(array, letter(position_mark(position, cell)));
    return array;
}

static json_object *winners(const Position *position)
{
    static const char letters[] = {
        [OUTCOME_OPEN] = '.', [OUTCOME_X] = 'X', [OUTCOME_O] = 'O', [OUTCOME_DRAW] = '#'};
    json_object *array = json_object_new_array_ext(BOARDS);

    for (int board = 0; board < BOARDS; board++)
        json_object_array_add(array, letter(letters[position_board_outcome(position, board)]));
    return array;
}

static json_object *moves(const Record *record)
{
    json_object *array = json_object_new_array();

    for (int ply = 0; ply < record->plies; ply++)
        json_object_array_add(array, json_object_new_int(record->moves[ply]));
    return array;
}

static char *describe(const char *type, const Record *record, Outcome result, int64_t game,
                      const char *x_name, const char *o_name)
{
    static const char *const results[] = {
        [OUTCOME_X] = "X", [OUTCOME_O] = "O", [OUTCOME_DRAW] = "draw"};
    const Position *position = &record->position;
    bool open = result == OUTCOME_OPEN;
    json_object *state = json_object_new_object();

    json_object_object_add(state, "type", json_object_new_string(type));
    json_object_object_add(state, "game", json_object_new_int64(game));
    json_object_object_add(state, "x", json_object_new_string(x_name));
    json_object_object_add(state, "o", json_object_new_string(o_name));
    json_object_object_add(state, "board", cells(position));
    json_object_object_add(state, "winners", winners(position));
    json_object_object_add(state, "active", json_object_new_int(open ? position->forced : -1));
    json_object_object_add(state, "turn", open ? letter(side_letter(position->turn)) : NULL);
    json_object_object_add(state, "moves", moves(record));
    json_object_object_add(state, "result", open ? NULL : json_object_new_string(results[result]));

    char *text = g_strdup(json_object_to_json_string_ext(
        state, JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE));
    json_object_put(state);
    return text;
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

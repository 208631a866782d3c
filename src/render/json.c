/* The boardUpdate object, for programs. docs/interfaces.md describes its fields. */
#include <json.h>

#include "render/render.h"

static json_object *new_letter(char letter)
{
    return json_object_new_string_len(&letter, 1);
}

static json_object *new_board(const Position *position)
{
    json_object *marks = json_object_new_array_ext(CELLS);

    for (int cell = 0; cell < CELLS; cell++)
        json_object_array_add(marks, new_letter(position_mark(position, cell)));
    return marks;
}

static json_object *new_winners(const Position *position)
{
    static const char letters[] = {
        [OUTCOME_OPEN] = '.', [OUTCOME_X] = 'X', [OUTCOME_O] = 'O', [OUTCOME_DRAW] = '#'};
    json_object *winners = json_object_new_array();

    for (int board = 0; board < BOARDS; board++)
        json_object_array_add(winners,
                              new_letter(letters[position_board_outcome(position, board)]));
    return winners;
}

static json_object *new_moves(const Record *record)
{
    json_object *moves = json_object_new_array();

    for (int ply = 0; ply < record->plies; ply++)
        json_object_array_add(moves, json_object_new_int(record->moves[ply]));
    return moves;
}

/* To json-c, NULL is JSON's null. */
json_object *render_json_result(Outcome result)
{
    static const char *const names[] = {
        [OUTCOME_X] = "X", [OUTCOME_O] = "O", [OUTCOME_DRAW] = "draw"};

    return result != OUTCOME_OPEN ? json_object_new_string(names[result]) : NULL;
}

static json_object *describe(const char *type, const Record *record, Outcome result, int64_t game,
                             const char *x_name, const char *o_name)
{
    const Position *position = &record->position;
    bool open = result == OUTCOME_OPEN;
    json_object *object = json_object_new_object();

    json_object_object_add(object, "type", json_object_new_string(type));
    json_object_object_add(object, "game", json_object_new_int64(game));
    json_object_object_add(object, "x", json_object_new_string(x_name));
    json_object_object_add(object, "o", json_object_new_string(o_name));
    json_object_object_add(object, "board", new_board(position));
    json_object_object_add(object, "winners", new_winners(position));
    json_object_object_add(object, "active", json_object_new_int(open ? position->forced : -1));
    json_object_object_add(object, "turn", open ? new_letter(side_letter(position->turn)) : NULL);
    json_object_object_add(object, "moves", new_moves(record));
    json_object_object_add(object, "result", render_json_result(result));
    return object;
}

/* Takes over the object. */
static char *to_text(json_object *object)
{
    char *text = g_strdup(json_object_to_json_string_ext(object, JSON_C_TO_STRING_NOSLASHESCAPE));

    json_object_put(object);
    return text;
}

json_object *render_json_object(const Record *record, Outcome result, int64_t game,
                                const char *x_name, const char *o_name)
{
    return describe("boardUpdate", record, result, game, x_name, o_name);
}

char *render_json(const Record *record, Outcome result, int64_t game, const char *x_name,
                  const char *o_name)
{
    return to_text(render_json_object(record, result, game, x_name, o_name));
}

char *render_replay_json(const Record *record, Outcome result, int64_t game, const char *x_name,
                         const char *o_name)
{
    return to_text(describe("boardReplay", record, result, game, x_name, o_name));
}

/* The replay and export commands. */
#include <string.h>

#include "base/text.h"
#include "host/announce.h"
#include "host/choose.h"
#include "host/people.h"
#include "host/sheet.h"
#include "render/render.h"

enum {
    TO_THE_END = -1
};

static char *heading(const Sheet *sheet, int plies)
{
    g_autofree char *x = text_inert(sheet->names[SIDE_X]);
    g_autofree char *o = text_inert(sheet->names[SIDE_O]);
    GString *text = g_string_new(SAY_PASTED);

    if (sheet->game != 0)
        g_string_printf(text, SAY_REPLAY, sheet->game);
    g_string_append_printf(text, ", " SAY_PAIRING, x, o, ".\n");
    if (plies > 0) {
        g_string_append_printf(text, SAY_MOVE_OF, plies, sheet->record.plies);
        caption_append_move(text, &sheet->record, plies - 1);
    } else {
        g_string_append(text, SAY_BEFORE_ANY_MOVE);
    }
    return g_string_free(text, FALSE);
}

static void append_end(GString *text, const Sheet *sheet)
{
    if (sheet->result == OUTCOME_X || sheet->result == OUTCOME_O)
        g_string_append_printf(text, SAY_SIDE_WON, sheet->result == OUTCOME_X ? 'X' : 'O');
    else
        g_string_append(text, sheet->result == OUTCOME_DRAW ? SAY_A_DRAW : SAY_NO_RESULT);
    for (int ply = 0; ply < sheet->record.plies; ply++)
        g_string_append_printf(text, "%s %d", ply == 0 ? "\n" SAY_MOVES : "",
                               sheet->record.moves[ply]);
}

static char *footing(const Sheet *sheet, int plies)
{
    gboolean is_end = plies == sheet->record.plies;
    GString *text = g_string_new(NULL);

    if (is_end)
        append_end(text, sheet);
    if (sheet->record.plies == 0)
        return g_string_free(text, FALSE);
    if (is_end)
        g_string_append_c(text, '\n');
    if (sheet->game == 0)
        g_string_append(text, SAY_ADD_A_NUMBER);
    else if (is_end)
        g_string_append_printf(text, SAY_FIRST_MOVE, sheet->game);
    else
        g_string_append_printf(text, SAY_NEXT_MOVE, sheet->game, plies + 1);
    return g_string_free(text, FALSE);
}

/* It is not a board of the game, so it outdates none and takes no move in reply. */
static void show(Request *request, const Sheet *sheet, int plies)
{
    if (plies > sheet->record.plies) {
        request_refuse(request, SAY_NO_SUCH_MOVE, sheet->record.plies);
        return;
    }

    Record shown = record_until(&sheet->record, plies == TO_THE_END ? CELLS : plies);
    Outcome result = shown.plies == sheet->record.plies ? sheet->result : OUTCOME_OPEN;
    g_auto(Letter) letter = {.heading = heading(sheet, shown.plies),
                             .text = footing(sheet, shown.plies)};

    announce_draw(request->host, request->place, &shown, result, &letter);
    if (announce_wants_state(request->host, request->place))
        letter.state = render_replay_json(&shown, result, sheet->game, sheet->names[SIDE_X],
                                          sheet->names[SIDE_O]);
    say_letter(request->host, request->place, &letter);
}

static void show_text(Request *request, const char *text)
{
    g_autofree char *line = text_line(text, LINE_LENGTH_MAX);
    g_auto(Sheet) sheet = {0};
    int plies = TO_THE_END;
    g_autofree char *fault = sheet_read(&sheet, line, &plies);

    if (fault != NULL)
        request_refuse(request, "%s", fault);
    else
        show(request, &sheet, plies);
}

void command_uttt(Request *request)
{
    show_text(request, request->line->verbatim);
}

void command_replay(Request *request)
{
    const Line *line = request->line;
    g_auto(GStrv) words = g_strsplit(line->arguments, " ", 2);
    gint64 id = choose_named(request);
    gint64 plies = TO_THE_END;

    if (g_str_has_prefix(line->verbatim, SHEET_WORD " ")) {
        show_text(request, line->verbatim + strlen(SHEET_WORD));
        return;
    }

    /* "replay 7 12" */
    gboolean unmarked = line->game == 0 && g_strv_length(words) == 2 &&
                        g_ascii_string_to_signed(words[0], 10, 1, G_MAXINT64, &id, NULL);
    const char *number = unmarked ? words[1] : line->arguments;
    if (*number != '\0' && !g_ascii_string_to_signed(number, 10, 0, G_MAXINT, &plies, NULL)) {
        request_refuse(request, SAY_USAGE, line->command->usage);
        return;
    }

    g_autoptr(Game) game = choose_to_look_back(request, id);
    if (game == NULL)
        return;

    g_auto(Sheet) sheet = {game->id,
                           {people_plain_name(request->host, game, SIDE_X, request->place),
                            people_plain_name(request->host, game, SIDE_O, request->place)},
                           game->record,
                           game->result};
    show(request, &sheet, (int)plies);
}

void command_export(Request *request)
{
    g_autoptr(Game) game = choose_to_look_back(request, choose_named(request));

    if (game == NULL)
        return;

    g_autofree char *x = people_plain_name(request->host, game, SIDE_X, request->place);
    g_autofree char *o = people_plain_name(request->host, game, SIDE_O, request->place);
    g_autofree char *sheet = sheet_write(game, x, o);
    say(request->host, request->place, NULL, "%s", sheet);
}

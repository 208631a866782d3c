/* The replay and export commands. */
#include <string.h>

#include "base/text.h"
#include "host/command/handlers.h"
#include "host/command/pick_game.h"
#include "host/core/place_settings.h"
#include "host/voice/announce.h"
#include "host/voice/caption.h"
#include "host/voice/labels.h"
#include "host/voice/names.h"
#include "host/voice/say.h"
#include "model/export_format.h"
#include "render/phone.h"
#include "render/render.h"

enum {
    TO_THE_END = -1
};

/* A name notifies its owner, so the players are named only at either end of the game. */
static char *heading(Audience audience, const ExportedGame *exported, int plies, gboolean brief)
{
    g_autofree char *x = text_inert(exported->names[SIDE_X]);
    g_autofree char *o = text_inert(exported->names[SIDE_O]);
    Prose prose = prose_new(audience);

    if (brief || (plies > 0 && plies < exported->record.plies))
        prose_add(&prose, "", exported->game != 0 ? SAY_REPLAY_UNNAMED : SAY_PASTED_UNNAMED,
                  .game = exported->game);
    else
        prose_add(&prose, "", exported->game != 0 ? SAY_REPLAY : SAY_PASTED, .game = exported->game,
                  .name = x, .other = o);
    if (plies > 0) {
        prose_add(&prose, "\n", SAY_MOVE_OF, .move = plies, .total = exported->record.plies);
        caption_add_move(&prose, &exported->record, plies - 1);
    } else {
        prose_add(&prose, "\n", SAY_BEFORE_ANY_MOVE);
    }
    return prose_take(&prose);
}

static void add_result_and_moves(Prose *prose, const ExportedGame *exported, gboolean brief)
{
    g_auto(Prose) moves = prose_new(prose->audience);

    if (exported->result == OUTCOME_X || exported->result == OUTCOME_O)
        prose_add(prose, "", SAY_SIDE_WON, .side = outcome_winner(exported->result));
    else
        prose_add(prose, "", exported->result == OUTCOME_DRAW ? SAY_A_DRAW : SAY_NO_RESULT);
    for (int ply = 0; ply < exported->record.plies; ply++)
        prose_add(&moves, " ", SAY_CELL_NUMBER, .cell = exported->record.moves[ply]);
    if (exported->record.plies > 0 && !brief)
        prose_add(prose, " ", SAY_MOVES, .list = moves.text->str);
    else if (exported->record.plies > 0 && exported->game != 0)
        prose_add(prose, " ", SAY_MOVES_BY_EXPORT, .game = exported->game);
}

static char *footing(Audience audience, const ExportedGame *exported, int plies, gboolean brief)
{
    gboolean is_end = plies == exported->record.plies;
    Sentence next = is_end ? SAY_FIRST_MOVE : SAY_NEXT_MOVE;
    Prose prose = prose_new(audience);

    if (is_end)
        add_result_and_moves(&prose, exported, brief);
    if (exported->record.plies > 0)
        prose_add(&prose, "\n", exported->game == 0 ? SAY_ADD_A_NUMBER : next,
                  .game = exported->game, .move = plies + 1);
    return prose_take(&prose);
}

/* Around an emoji board, the list of moves and then the names give way if a phone lacks the room.
 */
static void add_words(const Request *request, const ExportedGame *exported, const Record *shown,
                      Message *message)
{
    Audience audience = request_audience(request);
    gboolean must_fit = place_style(request->core, request->place)->in_emoji;
    gboolean is_narrow = place_is_narrow(request->core, request->place);

    message->heading = heading(audience, exported, shown->plies, FALSE);
    message->text = footing(audience, exported, shown->plies, FALSE);
    if (must_fit && !phone_fits(message->heading, &shown->position, message->text, is_narrow)) {
        g_free(message->text);
        message->text = footing(audience, exported, shown->plies, TRUE);
    }
    if (must_fit && !phone_fits(message->heading, &shown->position, message->text, is_narrow)) {
        g_free(message->heading);
        message->heading = heading(audience, exported, shown->plies, TRUE);
    }
}

/* The message is not tied to the game, so it outdates none of its boards, and a reply to it is no
 * move. */
static void show(Request *request, const ExportedGame *exported, char *const json_names[2],
                 int plies)
{
    if (plies > exported->record.plies) {
        request_refuse(request, SAY_NO_SUCH_MOVE, .move = exported->record.plies);
        return;
    }

    Record shown = record_until(&exported->record, plies == TO_THE_END ? CELLS : plies);
    Outcome result = shown.plies == exported->record.plies ? exported->result : OUTCOME_OPEN;
    g_auto(GStrv) labels = labels_of_replay(request_audience(request), exported, shown.plies);
    g_auto(Message) message = {0};

    add_words(request, exported, &shown, &message);
    announce_add_board(request->core, request->place,
                       &(PastBoard){.record = &shown, .result = result, .labels = labels},
                       &message);
    if (place_gets_state(request->core, request->place))
        message.state = render_replay_json(&shown, result, exported->game, json_names[SIDE_X],
                                           json_names[SIDE_O]);
    say_message(request->core, request->place, &message);
}

static void show_text(Request *request, const char *text)
{
    g_autofree char *line = text_line(text, LINE_LENGTH_MAX);
    g_auto(ExportedGame) exported = {0};
    int plies = TO_THE_END;
    ExportReading reading = export_read(&exported, line, &plies);

    if (reading == EXPORT_READ)
        show(request, &exported, exported.names, plies);
    else if (reading == EXPORT_ILLEGAL_MOVE)
        request_refuse(request, SAY_RECORD_ILLEGAL, .move = exported.record.plies + 1);
    else
        request_refuse(request,
                       reading == EXPORT_MALFORMED ? SAY_RECORD_MALFORMED : SAY_RECORD_RESULT);
}

void command_uttt(Request *request)
{
    show_text(request, request->line->verbatim);
}

void command_replay(Request *request)
{
    const Line *line = request->line;
    g_auto(GStrv) words = g_strsplit(line->arguments, " ", 2);
    gint64 id = pick_named(request);
    gint64 plies = TO_THE_END;

    if (g_str_has_prefix(line->verbatim, EXPORT_WORD " ")) {
        show_text(request, line->verbatim + strlen(EXPORT_WORD));
        return;
    }

    /* In "replay 7 12", the first number is the game. */
    gboolean unmarked = line->game == 0 && g_strv_length(words) == 2 &&
                        g_ascii_string_to_signed(words[0], 10, 1, G_MAXINT64, &id, NULL);
    const char *number = unmarked ? words[1] : line->arguments;
    if (*number != '\0' && !g_ascii_string_to_signed(number, 10, 0, G_MAXINT, &plies, NULL)) {
        request_refuse_usage(request);
        return;
    }

    g_autoptr(Game) game = pick_to_look_back(request, id);
    if (game == NULL)
        return;

    g_auto(ExportedGame) exported = {game->id,
                                     {names_plain(request->core, game, SIDE_X, request->place),
                                      names_plain(request->core, game, SIDE_O, request->place)},
                                     game->record,
                                     game->result};
    g_autofree char *x = names_for_programs(request->core, game, SIDE_X, request->place);
    g_autofree char *o = names_for_programs(request->core, game, SIDE_O, request->place);
    show(request, &exported, (char *[]){x, o}, (int)plies);
}

void command_export(Request *request)
{
    g_autoptr(Game) game = pick_to_look_back(request, pick_named(request));

    if (game == NULL)
        return;

    g_autofree char *x = names_for_programs(request->core, game, SIDE_X, request->place);
    g_autofree char *o = names_for_programs(request->core, game, SIDE_O, request->place);
    g_autofree char *line = export_write(game, x, o);
    request_show(request, line);
}

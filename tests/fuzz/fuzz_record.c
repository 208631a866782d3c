/* What follows "uttt " in a game's record. Whatever is read must survive being written and read. */
#include <string.h>

#include "base/text.h"
#include "fuzz.h"
#include "host/sheet.h"

static void check_round_trip(const Sheet *sheet, size_t variety)
{
    Game game = {.id = (int64_t)variety,
                 .record = sheet->record,
                 .result = sheet->result,
                 .ending = (GameEnding)(variety % (ENDING_CLAIMED + 1)),
                 .clock = {.per_move = (int64_t)(variety % 3) * 86400000}};
    g_autofree char *line = sheet_write(&game, sheet->names[SIDE_X], sheet->names[SIDE_O]);
    g_auto(Sheet) again = {0};
    int ply = -1;

    REQUIRE_CLEAN(line);
    REQUIRE_OF(line, g_str_has_prefix(line, SHEET_WORD " ") && strpbrk(line, "\n*_~`<@") == NULL);

    g_autofree char *fault = sheet_read(&again, line + strlen(SHEET_WORD " "), &ply);
    REQUIRE_OF(line, fault == NULL && ply == -1 && again.result == sheet->result);
    REQUIRE_OF(
        line, again.record.plies == sheet->record.plies &&
                  memcmp(again.record.moves, sheet->record.moves, (size_t)again.record.plies) == 0);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        g_autofree char *shown = text_line(sheet->names[side], TEXT_NAME_MAX);
        REQUIRE_OF(line, strcmp(again.names[side], shown) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *bytes = fuzz_text(data, size);
    g_autofree char *text = g_strchomp(text_clean(bytes));
    g_auto(Sheet) sheet = {0};
    Record replayed;
    int ply = 0;
    g_autofree char *fault = sheet_read(&sheet, text, &ply);

    if (fault != NULL) {
        REQUIRE_UTF8(fault);
        return 0;
    }
    REQUIRE(ply >= 0 && sheet.game == 0);
    REQUIRE_CLEAN(sheet.names[SIDE_X]);
    REQUIRE_CLEAN(sheet.names[SIDE_O]);
    REQUIRE(record_from(&replayed, sheet.record.moves, sheet.record.plies));
    REQUIRE(replayed.position.outcome == OUTCOME_OPEN || replayed.position.outcome == sheet.result);
    check_round_trip(&sheet, size);
    return 0;
}

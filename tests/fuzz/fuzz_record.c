/* What follows "uttt " in a game's record. Whatever is read must survive being written and read. */
#include <string.h>

#include "base/text.h"
#include "fuzz.h"
#include "model/export_format.h"

static void check_round_trip(const ExportedGame *exported, size_t variety)
{
    Game game = {.id = (int64_t)variety,
                 .record = exported->record,
                 .result = exported->result,
                 .ending = (GameEnding)(variety % (ENDING_CLAIMED + 1)),
                 .clock = {.per_move = (int64_t)(variety % 3) * 86400000}};
    g_autofree char *line = export_write(&game, exported->names[SIDE_X], exported->names[SIDE_O]);
    g_auto(ExportedGame) again = {0};
    int ply = -1;

    REQUIRE_CLEAN(line);
    REQUIRE_OF(line, g_str_has_prefix(line, EXPORT_WORD " ") && strpbrk(line, "\n*_~`<@") == NULL);

    ExportReading reading = export_read(&again, line + strlen(EXPORT_WORD " "), &ply);
    REQUIRE_OF(line, reading == EXPORT_READ && ply == -1 && again.result == exported->result);
    REQUIRE_OF(line, again.record.plies == exported->record.plies &&
                         memcmp(again.record.moves, exported->record.moves,
                                (size_t)again.record.plies) == 0);
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        g_autofree char *shown = text_line(exported->names[side], TEXT_NAME_MAX);
        REQUIRE_OF(line, strcmp(again.names[side], shown) == 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *bytes = fuzz_text(data, size);
    g_autofree char *text = g_strchomp(text_clean(bytes));
    g_auto(ExportedGame) exported = {0};
    Record replayed;
    int ply = 0;
    ExportReading reading = export_read(&exported, text, &ply);

    if (reading != EXPORT_READ)
        return 0;
    REQUIRE(ply >= 0 && exported.game == 0);
    REQUIRE_CLEAN(exported.names[SIDE_X]);
    REQUIRE_CLEAN(exported.names[SIDE_O]);
    REQUIRE(record_from(&replayed, exported.record.moves, exported.record.plies));
    REQUIRE(replayed.position.outcome == OUTCOME_OPEN ||
            replayed.position.outcome == exported.result);
    check_round_trip(&exported, size);
    return 0;
}

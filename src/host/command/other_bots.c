#include "host/command/other_bots.h"

#include "host/command/line.h"
#include "host/command/markup.h"

/* Whatever one copy of the bot says to another, the answer is soon one of these. As long as they
 * get no answer in turn, two copies cannot go on for ever, however slow the network is. */
gboolean other_bots_is_complaint(const char *text)
{
    static const Sentence complaints[] = {SAY_UNCLEAR,        SAY_DOUBTFUL,       SAY_DID_YOU_MEAN,
                                          SAY_TOO_LONG,       SAY_TOO_FAST,       SAY_NOT_ALLOWED,
                                          SAY_UNPROVEN,       SAY_UNPROVEN_CODE,  SAY_NOT_SAVED,
                                          SAY_COMMAND_BURIED, SAY_SECOND_COMMAND, SAY_TWO_COMMANDS};
    gboolean in_code = FALSE;
    g_auto(GStrv) lines = markup_own_lines(text, LINE_LENGTH_MAX, &in_code);

    for (gsize i = 0; i < G_N_ELEMENTS(complaints) && g_strv_length(lines) == 1; i++) {
        if (lang_ends_in(lines[0], complaints[i]))
            return TRUE;
    }
    return FALSE;
}

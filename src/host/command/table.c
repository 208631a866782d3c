#include "host/command/table.h"

#include <string.h>

#include "base/text.h"
#include "host/command/handlers.h"

const Command commands[] = {
    {.name = "play",
     .run = command_play,
     .flags = COMMAND_FOR_GUESTS,
     .bare_words = 6,
     .usage = SAY_USAGE_PLAY,
     .summary = SAY_SUMMARY_PLAY,
     .details = SAY_DETAILS_PLAY},
    {.name = "challenge",
     .run = command_challenge,
     .flags = COMMAND_FOR_GUESTS,
     .bare_words = 6,
     .usage = SAY_USAGE_CHALLENGE,
     .summary = SAY_SUMMARY_CHALLENGE,
     .details = SAY_DETAILS_CHALLENGE},
    {.name = "accept",
     .run = command_accept,
     .flags = COMMAND_TAKES_GAME | COMMAND_TAKES_CODE | COMMAND_ALWAYS_RUNS |
              COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_ACCEPT,
     .summary = SAY_SUMMARY_ACCEPT,
     .details = SAY_DETAILS_ACCEPT},
    {.name = "decline",
     .run = command_decline,
     .flags = COMMAND_TAKES_GAME | COMMAND_TAKES_CODE | COMMAND_IS_FINAL | COMMAND_ALWAYS_RUNS |
              COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_DECLINE,
     .details = SAY_DETAILS_DECLINE},
    {.name = "cancel",
     .run = command_cancel,
     .flags = COMMAND_TAKES_GAME | COMMAND_IS_FINAL | COMMAND_ALWAYS_RUNS | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_CANCEL,
     .details = SAY_DETAILS_CANCEL},
    {.name = "move",
     .alias = "m",
     .run = command_move,
     .flags = COMMAND_TAKES_GAME | COMMAND_IS_MOVE | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_MOVE,
     .summary = SAY_SUMMARY_MOVE,
     .details = SAY_DETAILS_MOVE,
     .by_tapping = SAY_TAPPING_MOVE},
    {.name = "board",
     .run = command_board,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_READS_ONLY |
              COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_BOARD,
     .summary = SAY_SUMMARY_BOARD,
     .details = SAY_DETAILS_BOARD},
    {.name = "games",
     .run = command_games,
     .flags =
         COMMAND_NO_ARGUMENTS | COMMAND_READS_ONLY | COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_GAMES,
     .summary = SAY_SUMMARY_GAMES,
     .details = SAY_DETAILS_GAMES},
    {.name = "resign",
     .run = command_resign,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_IS_FINAL | COMMAND_ALWAYS_RUNS |
              COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_RESIGN,
     .summary = SAY_SUMMARY_RESIGN,
     .details = SAY_DETAILS_RESIGN},
    {.name = "draw",
     .run = command_draw,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_IS_FINAL | COMMAND_ALWAYS_RUNS |
              COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_DRAW,
     .details = SAY_DETAILS_DRAW},
    {.name = "undo",
     .run = command_undo,
     .flags =
         COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_UNDO,
     .details = SAY_DETAILS_UNDO},
    {.name = "rematch",
     .run = command_rematch,
     .flags =
         COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_REMATCH,
     .details = SAY_DETAILS_REMATCH},
    {.name = "set",
     .run = command_set,
     .flags = COMMAND_TAKES_MARKS | COMMAND_ALWAYS_RUNS | COMMAND_NEEDS_CHAT,
     .bare_words = 2,
     .usage = SAY_USAGE_SET,
     .summary = SAY_SUMMARY_SET,
     .details = SAY_DETAILS_SET},
    {.name = "hint",
     .run = command_hint,
     .flags =
         COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_HINT,
     .summary = SAY_SUMMARY_HINT,
     .details = SAY_DETAILS_HINT},
    {.name = "review",
     .run = command_review,
     .flags =
         COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_REVIEW,
     .details = SAY_DETAILS_REVIEW},
    {.name = "puzzle",
     .run = command_puzzle,
     .bare_words = 1,
     .flags = COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_PUZZLE,
     .details = SAY_DETAILS_PUZZLE},
    {.name = "web",
     .run = command_web,
     .flags = COMMAND_TAKES_GAME | COMMAND_TAKES_COURTESY | COMMAND_ALWAYS_RUNS | COMMAND_IS_EXTRA |
              COMMAND_FOR_GUESTS | COMMAND_NEEDS_WEB,
     .bare_words = 2,
     .usage = SAY_USAGE_WEB,
     .summary = SAY_SUMMARY_WEB,
     .details = SAY_DETAILS_WEB},
    {.name = "claim",
     .run = command_claim,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_IS_EXTRA | COMMAND_ALWAYS_RUNS |
              COMMAND_IS_LASTING | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_CLAIM,
     .summary = SAY_SUMMARY_CLAIM,
     .details = SAY_DETAILS_CLAIM},
    {.name = "watch",
     .run = command_watch,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_IS_EXTRA,
     .usage = SAY_USAGE_WATCH,
     .summary = SAY_SUMMARY_WATCH,
     .details = SAY_DETAILS_WATCH},
    {.name = "unwatch",
     .run = command_unwatch,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_ALWAYS_RUNS,
     .usage = SAY_USAGE_UNWATCH,
     .details = SAY_DETAILS_UNWATCH},
    {.name = "open",
     .run = command_open,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_IS_LASTING,
     .usage = SAY_USAGE_OPEN,
     .details = SAY_DETAILS_OPEN},
    {.name = "say",
     .run = command_say,
     .flags = COMMAND_TAKES_TEXT | COMMAND_IS_EXTRA | COMMAND_FOR_GUESTS,
     .bare_words = G_MAXUINT,
     .usage = SAY_USAGE_SAY,
     .summary = SAY_SUMMARY_SAY,
     .details = SAY_DETAILS_SAY},
    {.name = "mute",
     .run = command_mute,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_ALWAYS_RUNS | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_MUTE,
     .details = SAY_DETAILS_MUTE},
    {.name = "unmute",
     .run = command_unmute,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_UNMUTE,
     .details = SAY_DETAILS_UNMUTE},
    {.name = "block",
     .run = command_block,
     .flags = COMMAND_IS_FINAL | COMMAND_IS_EXTRA | COMMAND_ALWAYS_RUNS,
     .bare_words = 1,
     .usage = SAY_USAGE_BLOCK,
     .summary = SAY_SUMMARY_BLOCK,
     .details = SAY_DETAILS_BLOCK},
    {.name = "unblock",
     .run = command_unblock,
     .flags = COMMAND_NEEDS_CHAT,
     .bare_words = 3,
     .usage = SAY_USAGE_UNBLOCK,
     .details = SAY_DETAILS_UNBLOCK},
    {.name = "end",
     .run = command_end,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_IS_FINAL | COMMAND_IS_EXTRA |
              COMMAND_ALWAYS_RUNS,
     .usage = SAY_USAGE_END,
     .summary = SAY_SUMMARY_END,
     .details = SAY_DETAILS_END},
    {.name = "stats",
     .run = command_stats,
     .flags = COMMAND_READS_ONLY | COMMAND_IS_EXTRA,
     .bare_words = 1,
     .usage = SAY_USAGE_STATS,
     .summary = SAY_SUMMARY_STATS,
     .details = SAY_DETAILS_STATS},
    {.name = "top",
     .run = command_top,
     .flags = COMMAND_NO_ARGUMENTS | COMMAND_READS_ONLY | COMMAND_TAKES_COURTESY,
     .usage = SAY_USAGE_TOP,
     .details = SAY_DETAILS_TOP},
    {.name = "history",
     .run = command_history,
     .flags = COMMAND_TAKES_GAME | COMMAND_READS_ONLY,
     .bare_words = 1,
     .usage = SAY_USAGE_HISTORY,
     .details = SAY_DETAILS_HISTORY},
    {.name = "replay",
     .run = command_replay,
     .flags = COMMAND_TAKES_GAME | COMMAND_READS_ONLY | COMMAND_IS_EXTRA,
     .bare_words = 100,
     .usage = SAY_USAGE_REPLAY,
     .summary = SAY_SUMMARY_REPLAY,
     .details = SAY_DETAILS_REPLAY},
    {.name = "export",
     .run = command_export,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_READS_ONLY |
              COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_EXPORT,
     .details = SAY_DETAILS_EXPORT},
    {.name = "uttt",
     .run = command_uttt,
     .flags = COMMAND_READS_ONLY,
     .bare_words = 100,
     .usage = SAY_USAGE_UTTT,
     .details = SAY_DETAILS_UTTT},
    {.name = "link",
     .run = command_link,
     .flags = COMMAND_TAKES_CODE | COMMAND_IS_EXTRA | COMMAND_IS_LASTING | COMMAND_NEEDS_CHAT,
     .bare_words = 1,
     .usage = SAY_USAGE_LINK,
     .summary = SAY_SUMMARY_LINK,
     .details = SAY_DETAILS_LINK},
    {.name = "forget",
     .run = command_forget,
     .flags = COMMAND_IS_EXTRA | COMMAND_ALWAYS_RUNS | COMMAND_IS_LASTING | COMMAND_NEEDS_CHAT,
     .bare_words = 1,
     .usage = SAY_USAGE_FORGET,
     .summary = SAY_SUMMARY_FORGET,
     .details = SAY_DETAILS_FORGET},
    {.name = "name",
     .run = command_name,
     .flags = COMMAND_TAKES_NAME | COMMAND_IS_EXTRA,
     .bare_words = 1,
     .usage = SAY_USAGE_NAME,
     .summary = SAY_SUMMARY_NAME,
     .details = SAY_DETAILS_NAME},
    {.name = "seat",
     .run = command_seat,
     .flags = COMMAND_TAKES_SECRET | COMMAND_TAKES_CODE | COMMAND_IS_EXTRA | COMMAND_NEEDS_CHAT |
              COMMAND_NEEDS_PRIVACY,
     .bare_words = 1,
     .usage = SAY_USAGE_SEAT,
     .summary = SAY_SUMMARY_SEAT,
     .details = SAY_DETAILS_SEAT},
    {.name = "admin",
     .run = command_admin,
     .flags = COMMAND_TAKES_GAME | COMMAND_ALWAYS_RUNS | COMMAND_IS_LASTING | COMMAND_NEEDS_CHAT,
     .bare_words = 4,
     .usage = SAY_USAGE_ADMIN,
     .details = SAY_DETAILS_ADMIN},
    {.name = "rules",
     .run = command_rules,
     .flags = COMMAND_READS_ONLY | COMMAND_TAKES_COURTESY | COMMAND_FOR_GUESTS,
     .usage = SAY_USAGE_RULES,
     .summary = SAY_SUMMARY_RULES,
     .details = SAY_DETAILS_RULES},
    {.name = "help",
     .run = command_help,
     .flags = COMMAND_READS_ONLY | COMMAND_FOR_GUESTS,
     .bare_words = 2,
     .usage = SAY_USAGE_HELP,
     .details = SAY_DETAILS_HELP},
    {0},
};

const Command *commands_find(const char *word)
{
    for (const Command *command = commands; command->name != NULL; command++) {
        if (strcmp(command->name, word) == 0 || g_strcmp0(command->alias, word) == 0)
            return command;
    }
    return NULL;
}

gboolean command_is_offered(const Command *command, const Settings *settings)
{
    return (command->flags & COMMAND_NEEDS_WEB) == 0 || settings->web_url != NULL;
}

static const Command *find_nearest(const char *word, int *distance)
{
    const Command *nearest = commands;

    *distance = G_MAXINT;
    for (const Command *command = commands; command->name != NULL; command++) {
        int edits = text_distance(word, command->name);
        if (edits < *distance) {
            *distance = edits;
            nearest = command;
        }
    }
    return nearest;
}

const Command *commands_slip_for(const char *word)
{
    int distance = 0;
    const Command *nearest = find_nearest(word, &distance);

    return distance <= (strlen(word) > 5 ? 2 : 1) ? nearest : NULL;
}

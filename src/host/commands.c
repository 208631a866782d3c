#include "host/commands.h"

#include <string.h>

#include "base/text.h"
#include "host/bot.h"
#include "host/sentences.h"
#include "host/style.h"

#define P PREFIX

const Command commands[] = {
    {.name = "play",
     .run = command_play,
     .bare_words = 3,
     .usage = "play [NAME] [x|o|toss]",
     .summary = P "play: a game against me",
     .details = "Starts a game against me. You are X and move first, unless you add o or toss. "
                "Levels: " BOT_LEVEL_NAMES ". With a name, it is the same as " P "challenge."},
    {.name = "challenge",
     .run = command_challenge,
     .bare_words = 3,
     .usage = "challenge [NAME] [x|o|toss]",
     .summary = P "challenge bob: against bob",
     .details = "Challenges someone in this room, or anyone if you give no name. Name someone "
                "absent by their address. You are X and move first, unless you add o or toss. A "
                "challenge stands for a day."},
    {.name = "accept",
     .run = command_accept,
     .flags = COMMAND_TAKES_GAME,
     .usage = "accept [NAME|#7]",
     .summary = P "accept, " P "decline, " P "cancel",
     .details = "Takes a challenge. If several wait, add the challenger or the game's number."},
    {.name = "decline",
     .run = command_decline,
     .flags = COMMAND_TAKES_GAME | COMMAND_IS_FINAL,
     .usage = "decline [NAME|#7]",
     .details = "Turns down a challenge that was made to you."},
    {.name = "cancel",
     .run = command_cancel,
     .flags = COMMAND_TAKES_GAME | COMMAND_IS_FINAL,
     .usage = "cancel [NAME|#7]",
     .details = "Withdraws your challenge, or ends a game with no result before both sides have "
                "moved."},
    {.name = "move",
     .alias = "m",
     .run = command_move,
     .flags = COMMAND_TAKES_GAME | COMMAND_IS_MOVE,
     .usage = "move [#7] CELL",
     .summary = P "move 42 or " P "42: play a cell",
     .details = "Each board shows the numbers of the cells you may play.\n"
                "By number: " P "move 42, " P "m 42, " P "42\n"
                "By direction: " P "move sw, " P "move bottom left, " P "move ↙️\n"
                "With a free choice, board then cell: " P "move c sw\n"
                "In several games, add #7 or reply to the board."},
    {.name = "board",
     .run = command_board,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_READS_ONLY,
     .usage = "board [#7]",
     .summary = P "board: show it again",
     .details = "Shows your game, or the latest one here. With a number, shows any game that is "
                "not private, finished ones too."},
    {.name = "games",
     .run = command_games,
     .flags = COMMAND_NO_ARGUMENTS | COMMAND_READS_ONLY,
     .usage = "games",
     .summary = P "games: what is being played",
     .details = "Lists the games and challenges here, and yours everywhere."},
    {.name = "resign",
     .run = command_resign,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_IS_FINAL,
     .usage = "resign [#7]",
     .summary = P "resign: give up",
     .details = "Gives up your game: your opponent wins."},
    {.name = "set",
     .run = command_set,
     .flags = COMMAND_TAKES_MARKS,
     .bare_words = 2,
     .usage = "set [SETTING VALUE]",
     .summary = P "set style emoji, text or words",
     .details = "Shows or changes this chat's settings.\n"
                "style: " STYLE_NAMES " (for screen readers)\n"
                "prefix: what commands begin with\n"
                "state: on adds JSON to boards, for programs\n"
                "In a room, prefix and state are for moderators."},
    {.name = "name",
     .run = command_name,
     .flags = COMMAND_TAKES_NAME,
     .bare_words = 1,
     .usage = "name NAME",
     .summary = P "name Ann: how you are shown",
     .details = "Sets the name shown for you in every game. It cannot be someone else's. People "
                "still challenge you by your name in the room."},
    {.name = "seat",
     .run = command_seat,
     .flags = COMMAND_TAKES_SECRET,
     .bare_words = 1,
     .usage = "seat [CODE]",
     .summary = P "seat CODE: reclaim a game",
     .details = "Some rooms cannot prove who you are after you leave. There I whisper you a code; "
                "whisper it back through that room to take your seats again. With no code, I give "
                "you a new one."},
    {.name = "rules",
     .run = command_rules,
     .flags = COMMAND_READS_ONLY,
     .usage = "rules",
     .summary = P "rules: how the game goes",
     .details = "Explains the game."},
    {.name = "help",
     .run = command_help,
     .flags = COMMAND_READS_ONLY,
     .bare_words = 1,
     .usage = "help [COMMAND]",
     .details =
         "Lists the commands, or explains one. " PREFIX "help encryption shows my fingerprints."},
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

const Command *commands_nearest(const char *word, int *distance)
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

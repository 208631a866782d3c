#include "host/commands.h"

#include <string.h>

#include "base/text.h"
#include "host/sentences.h"
#include "host/style.h"

#define P PREFIX

const Command commands[] = {
    {.name = "play",
     .run = command_play,
     .bare_words = 4,
     .usage = "play [LEVEL] [x|o|toss] [CLOCK]",
     .summary = P "play, " P "play hard: against me",
     .details = "Starts a game against me. You are X and move first, unless you add o or toss. "
                "With a name, it is the same as " P "challenge. See " P "help levels and " P
                "help clock."},
    {.name = "challenge",
     .run = command_challenge,
     .bare_words = 4,
     .usage = "challenge [NAME] [x|o|toss] [CLOCK] [casual]",
     .summary = P "challenge bob: against bob",
     .details =
         "Challenges someone in this room, or anyone if you give no name. Name someone "
         "absent by their address. In a direct chat with no name, you get a code for a friend "
         "on any network. You are X and move first, unless you add o or toss. It is rated "
         "unless casual. A challenge stands for a day. See " P "help clock."},
    {.name = "accept",
     .run = command_accept,
     .flags = COMMAND_TAKES_GAME | COMMAND_TAKES_CODE,
     .usage = "accept [NAME|#7|CODE]",
     .summary = P "accept, " P "decline, " P "cancel",
     .details =
         "Takes a challenge or an offer. If several wait, add a name or the game's number. A "
         "friend's code works in any chat that I am in."},
    {.name = "decline",
     .run = command_decline,
     .flags = COMMAND_TAKES_GAME | COMMAND_TAKES_CODE | COMMAND_IS_FINAL,
     .usage = "decline [NAME|#7|CODE]",
     .details = "Turns down a challenge or an offer that was made to you."},
    {.name = "cancel",
     .run = command_cancel,
     .flags = COMMAND_TAKES_GAME | COMMAND_IS_FINAL,
     .usage = "cancel [NAME|#7]",
     .details =
         "Withdraws your challenge or offer, or ends a game with no result before both sides have "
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
                "In several games, add #7.",
     .by_tapping = "\nOr reply to the board, or react to it with an arrow; ⏺️ is the centre."},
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
     .summary = P "resign, " P "draw, " P "undo, " P "rematch",
     .details = "Gives up your game: your opponent wins. Before both sides have moved, no rating "
                "changes, and " P "cancel ends it with no result at all."},
    {.name = "draw",
     .run = command_draw,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_IS_FINAL,
     .usage = "draw [#7]",
     .details = "Offers a draw, or takes one that is offered. An offer lasts until it is answered "
                "or someone moves. I agree at once, unless I am winning."},
    {.name = "undo",
     .run = command_undo,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS,
     .usage = "undo [#7]",
     .details = "Asks to take back your last move, and any reply to it. I agree at once. Time is "
                "not given back."},
    {.name = "rematch",
     .run = command_rematch,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS,
     .usage = "rematch [#7]",
     .details = "Offers your last opponent another game on the same terms, with sides swapped; or "
                "takes their offer."},
    {.name = "set",
     .run = command_set,
     .flags = COMMAND_TAKES_MARKS,
     .bare_words = 2,
     .usage = "set [SETTING VALUE]",
     .summary = P "set style: how boards look",
     .details =
         "Shows or changes this chat's settings. In a room, all but style are for moderators.\n"
         "• style: " STYLE_NAMES " (for screen readers)\n"
         "• boards: all; edit (one, changed in place); or results (play in private)\n"
         "• prefix: how commands begin\n"
         "• state: on adds JSON, for programs"},
    {.name = "hint",
     .run = command_hint,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS,
     .usage = "hint [#7]",
     .summary = P "hint, " P "review, " P "puzzle",
     .details = "Suggests a move on your turn, and says how you stand. It works against me, in "
                "casual games and in puzzles, but never in a rated game."},
    {.name = "review",
     .run = command_review,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS,
     .usage = "review [#7]",
     .details =
         "Goes over a finished game, by default your last: how the chances went, the moves that "
         "cost most, and what was better. A draw counts as half a win, so 50% is even."},
    {.name = "puzzle",
     .run = command_puzzle,
     .bare_words = 1,
     .usage = "puzzle [LEVEL]",
     .details =
         "Sets you a position with a forced win, to play out as in a game. They get longer as you "
         "solve them. To choose, add easy, medium, hard, expert or a number of moves. " P
         "hint gives the next move, and " P "resign the rest."},
    {.name = "claim",
     .run = command_claim,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_IS_EXTRA,
     .usage = "claim [#7]",
     .summary = P "claim: win if they stay away",
     .details = "Wins a game whose other player is out of time on a clock such as 2d, or has not "
                "moved for 7 days in a game with no clock. After 30 days with no move, a game ends "
                "with no result."},
    {.name = "watch",
     .run = command_watch,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_IS_EXTRA,
     .usage = "watch #7",
     .summary = P "watch #7, " P "unwatch, " P "open",
     .details = "Shows a game here from now on, wherever it is played. Watch your own in a direct "
                "chat to play it from there. In a room, for moderators."},
    {.name = "unwatch",
     .run = command_unwatch,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS,
     .usage = "unwatch [#7]",
     .details = "Stops showing a game that is only watched here. In a room, for moderators."},
    {.name = "open",
     .run = command_open,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS,
     .usage = "open [#7]",
     .details = "Lets anyone see and watch a private game, once both players have said so."},
    {.name = "say",
     .run = command_say,
     .flags = COMMAND_TAKES_TEXT | COMMAND_IS_EXTRA,
     .bare_words = G_MAXUINT,
     .usage = "say [#7] TEXT",
     .summary = P "say hi: to a game's other chats",
     .details = "Passes your words, under your name, to the game's other rooms and chats. " P
                "mute stops such talk here."},
    {.name = "mute",
     .run = command_mute,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS,
     .usage = "mute",
     .details = "Stops passing on to this chat what people " P "say elsewhere, in every game. " P
                "unmute undoes it."},
    {.name = "unmute",
     .run = command_unmute,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS,
     .usage = "unmute",
     .details =
         "Lets this chat hear again what people " P "say elsewhere. In a room, for moderators."},
    {.name = "stats",
     .run = command_stats,
     .flags = COMMAND_READS_ONLY | COMMAND_IS_EXTRA,
     .bare_words = 1,
     .usage = "stats [NAME]",
     .summary = P "stats, " P "top, " P "history",
     .details = "Shows your rating and results, and how you stand against recent opponents. With a "
                "name: that player's, and how they stand against you."},
    {.name = "top",
     .run = command_top,
     .flags = COMMAND_NO_ARGUMENTS | COMMAND_READS_ONLY,
     .usage = "top",
     .details = "Lists the ten best ratings of those who have had a rated game here. See " P
                "help rating."},
    {.name = "history",
     .run = command_history,
     .flags = COMMAND_TAKES_GAME | COMMAND_READS_ONLY,
     .bare_words = 1,
     .usage = "history [#7] [NAME]",
     .details = "Lists your last finished games, or someone's. With a number, those from before "
                "that game."},
    {.name = "replay",
     .run = command_replay,
     .flags = COMMAND_TAKES_GAME | COMMAND_READS_ONLY | COMMAND_IS_EXTRA,
     .bare_words = 20,
     .usage = "replay #7 [MOVE]",
     .summary = P "replay #7 12, " P "export #7",
     .details = "Shows a game as it stood after so many moves; with no second number, its end and "
                "all its moves. It also takes a record from " P "export."},
    {.name = "export",
     .run = command_export,
     .flags = COMMAND_TAKES_GAME | COMMAND_NO_ARGUMENTS | COMMAND_READS_ONLY,
     .usage = "export #7",
     .details = "Gives a game as one line of text. Send me that line, here or on any utttd, to "
                "replay it."},
    {.name = "uttt",
     .run = command_uttt,
     .flags = COMMAND_READS_ONLY,
     .bare_words = 20,
     .usage = "uttt 1 ... moves=40,36 [MOVE]",
     .details = "A record from " P
                "export begins with this word. Send me the whole line, and I replay it."},
    {.name = "link",
     .run = command_link,
     .flags = COMMAND_TAKES_CODE | COMMAND_IS_EXTRA,
     .bare_words = 1,
     .usage = "link [CODE]",
     .summary = P "link: join your two accounts",
     .details = "Makes two accounts one player, for good, with the same games and rating. Ask for "
                "a code in "
                "a direct chat from one, and send it from the other. Never send a code that "
                "someone else gave you: they could then play as you."},
    {.name = "forget",
     .run = command_forget,
     .flags = COMMAND_IS_EXTRA,
     .bare_words = 1,
     .usage = "forget [yes]",
     .summary = P "forget: erase yourself",
     .details = "Erases your name, accounts, rating and settings, after asking. Your games stay in "
                "your opponents' histories, without your name. The keys of encrypted chats stay "
                "until they expire."},
    {.name = "name",
     .run = command_name,
     .flags = COMMAND_TAKES_NAME | COMMAND_IS_EXTRA,
     .bare_words = 1,
     .usage = "name NAME",
     .summary = P "name Ann: how you are shown",
     .details = "Sets the name shown for you in every game. It cannot be someone else's. People "
                "still challenge you by your name in the room."},
    {.name = "seat",
     .run = command_seat,
     .flags = COMMAND_TAKES_SECRET | COMMAND_TAKES_CODE | COMMAND_IS_EXTRA,
     .bare_words = 1,
     .usage = "seat [CODE]",
     .summary = P "seat CODE: reclaim a game",
     .details =
         "Where I cannot be sure who you are once you leave, I send you a code privately. Send it "
         "back the same way to get your games again. With no code, I give you a new one."},
    {.name = "admin",
     .run = command_admin,
     .flags = COMMAND_TAKES_GAME,
     .bare_words = 4,
     .usage = "admin [ACTION]",
     .details = "For the admins in my config.\n"
                "status: how I am\n"
                "leave [ROOM]: this one, or another\n"
                "end #7: any game, with no result\n"
                "ignore NAME: their commands and invitations; an address does too\n"
                "unignore NAME: hear them again"},
    {.name = "rules",
     .run = command_rules,
     .flags = COMMAND_READS_ONLY,
     .usage = "rules",
     .summary = P "rules: how the game goes",
     .details = "Explains the game."},
    {.name = "help",
     .run = command_help,
     .flags = COMMAND_READS_ONLY,
     .bare_words = 2,
     .usage = "help [COMMAND]",
     .details = "Lists the commands, or explains one. Other topics: more, levels, clock, rating, "
                "encryption."},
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

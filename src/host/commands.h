/* The table of chat commands, from which dispatch and help are both made. */
#pragma once

#include <glib.h>
#include <stdint.h>

typedef struct Request Request;

typedef enum {
    COMMAND_TAKES_GAME = 1 << 0,   /* "#7" may be among its arguments. */
    COMMAND_NO_ARGUMENTS = 1 << 1, /* Apart from a game. */
    COMMAND_READS_ONLY = 1 << 2,
    COMMAND_IS_MOVE = 1 << 3, /* Counts against the sender's limit only when refused. */
    COMMAND_TAKES_SECRET = 1 << 4,
    /* How to tell it from talk when it has no prefix. */
    COMMAND_IS_FINAL = 1 << 5,    /* Ends a game, and is also what one shouts at an opponent. */
    COMMAND_TAKES_NAME = 1 << 6,  /* Any word would do as its argument. */
    COMMAND_TAKES_MARKS = 1 << 7, /* Its last argument may be punctuation. */
    COMMAND_TAKES_CODE = 1 << 8,
    COMMAND_TAKES_TEXT = 1 << 9, /* In which only a "#7" at the start names a game. */
    COMMAND_IS_EXTRA = 1 << 10,  /* Its summary is on the second page of help. */
} CommandFlags;

typedef struct {
    const char *name;
    const char *alias;
    void (*run)(Request *request);
    unsigned flags;
    guint bare_words;    /* How many arguments it may have when typed without the prefix. */
    const char *usage;   /* Begins with the name. */
    const char *summary; /* Its line in the list; NULL if another's covers it. */
    const char *details;
    const char *by_tapping; /* Follows them where there are replies and reactions; or NULL. */
} Command;

/* Ends with an empty one. */
extern const Command commands[];

/* By name or alias, in lower case. NULL if there is none. */
const Command *commands_find(const char *word);
/* The command that an unknown word is a slip for, or NULL. */
const Command *commands_slip_for(const char *word);

void command_accept(Request *request);
void command_admin(Request *request);
void command_board(Request *request);
void command_cancel(Request *request);
void command_challenge(Request *request);
void command_claim(Request *request);
void command_decline(Request *request);
void command_draw(Request *request);
void command_export(Request *request);
void command_forget(Request *request);
void command_games(Request *request);
void command_help(Request *request);
void command_hint(Request *request);
void command_history(Request *request);
void command_link(Request *request);
void command_move(Request *request);
void command_mute(Request *request);
void command_name(Request *request);
void command_open(Request *request);
void command_play(Request *request);
void command_puzzle(Request *request);
void command_rematch(Request *request);
void command_replay(Request *request);
void command_resign(Request *request);
void command_review(Request *request);
void command_rules(Request *request);
void command_say(Request *request);
void command_seat(Request *request);
void command_set(Request *request);
void command_stats(Request *request);
void command_top(Request *request);
void command_undo(Request *request);
void command_unmute(Request *request);
void command_unwatch(Request *request);
void command_uttt(Request *request);
void command_watch(Request *request);

/* A message from the bot, as it waits in the outbox. A chat is handed it as a ChatMessage. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* For talk that was queued in a database of format 1. */
enum {
    SPEAKER_UNKNOWN = -1
};

typedef struct {
    int64_t id; /* Rises with each message. */
    int64_t place;
    char *token; /* Unique, and the same on every attempt to send it. */
    int64_t created;

    /* A board, or a notice of whose turn it is, has its game and that game's step. Otherwise 0. */
    int64_t game;
    int step;
    gboolean is_notice;
    gboolean starts_clock; /* The clock of the player on turn starts once this has gone out. */

    /* A challenge or an offer has its game and the game_question(). Otherwise 0. Not read back. */
    int64_t about;
    int64_t question;
    int64_t signs_up; /* The tournament that a yes or a thumb in answer joins, or 0. Nor is this. */

    /* If it is an edit, the network's id and our token of the message that it changes. */
    char *replaces;
    char *replaces_token;

    /* Its parts, from top to bottom. All but the text may be NULL. */
    char *heading;
    GBytes *drawing; /* A board or a chart, which is drawn only when the message is sent. */
    char *figure;    /* A board or a chart that is already text. */
    char *text;

    gboolean monospace;  /* The figure needs a fixed font. */
    char *state;         /* JSON for programs, or NULL. */
    char *standings;     /* A tournament's table as JSON, or NULL. */
    char *mention;       /* The identity of whoever is to be notified, or NULL. */
    char *other_mention; /* Of a second person, or NULL. */
    char *thread;
    /* Later messages may give its token as their thread. They wait until it has been delivered. */
    gboolean opens_thread;
    unsigned buttons;   /* A bit for each square whose arrow is to go under it. */
    gboolean asks_cell; /* On a free move, it asks for a cell of `asked_board`. */
    int asked_board;
    int64_t speaker;   /* On relayed talk, the player who said it, or SPEAKER_UNKNOWN. Else 0. */
    gboolean secret;   /* It must be encrypted. */
    gboolean in_clear; /* It must not be encrypted. */
} Message;

/* Whether a stored message, whose strings are UTF-8, can be sent and its receipt recognised. */
gboolean message_is_sound(const Message *message);

void message_clear(Message *message);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Message, message_clear)

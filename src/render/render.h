/* A game as text, emoji, words, a picture or JSON. Pure functions; the caller frees each result. */
#pragma once

#include <glib.h>

#include "game/record.h"
#include "lang/lang.h"

/* What a board shows beside the position. It may be all zeros. */
typedef struct {
    Audience audience;
    /* In a review, two legal cells are marked: the move that was played next, and a better one. */
    bool is_marked;
    int played;
    int better;
} BoardNotes;

static inline bool notes_mark_played(const BoardNotes *notes, int cell)
{
    return notes->is_marked && cell == notes->played;
}

static inline bool notes_mark_better(const BoardNotes *notes, int cell)
{
    return notes->is_marked && cell == notes->better;
}

#define EMOJI_PLAYED "🚫"
#define EMOJI_BETTER "🌟"

/* No board ends in a line break. */
char *render_compact(const Record *record, const BoardNotes *notes);
char *render_emoji(const Record *record, const BoardNotes *notes);
char *render_narrow_emoji(const Record *record,
                          const BoardNotes *notes); /* Its labels are below the rows, not beside. */
char *render_text(const Record *record, const BoardNotes *notes);
char *render_words(const Record *record, const BoardNotes *notes);

/* Whether the board shows the number of each legal cell. If not, it shows the boards' names. */
bool render_compact_has_numbers(const Position *position);
bool render_emoji_has_numbers(const Position *position);
int render_emoji_lines(const Position *position, bool is_narrow);

/* The colour of each character of the compact board: r, b or g, a capital for the last move, or a
 * space. Its line breaks are the board's. */
char *render_compact_inks(const Record *record, const BoardNotes *notes);

/* X's chances in a game, in percent, by the number of moves made. */
typedef struct {
    int count;
    uint8_t percent[CELLS + 1];
    bool marked[CELLS + 1]; /* The move was a turning point. */
} Chances;

char *render_chances(const Chances *chances, Audience audience);
char *render_chances_words(const Chances *chances, Audience audience);

/* In pixels. Labels add to a picture's height. */
#define PICTURE_WIDTH 720
#define PICTURE_HEIGHT 720
#define CHART_HEIGHT 400
#define AVATAR_SIZE 192
#define LABELS_HEIGHT 156

/* The lines of plain text around a picture. The values are stored. */
typedef enum {
    LABEL_X_NAME = 0,
    LABEL_O_NAME = 1,
    LABEL_X_NOTE = 2, /* Below the name, such as a clock. It may be empty. */
    LABEL_O_NOTE = 3,
    LABEL_STATUS = 4,
    LABEL_COUNT = 5,
} PictureLabel;

/* Each is a PNG; NULL without cairo. `labels` has a text for each PictureLabel, or is NULL. These
 * take many milliseconds, and may be called on any thread. */
GBytes *render_picture(const Record *record, const BoardNotes *notes, const char *const *labels);
GBytes *render_chart(const Chances *chances, const char *const *labels);
GBytes *render_avatar(void);

/* The boardUpdate object. `result` differs from the position's own after a resignation. */
char *render_json(const Record *record, Outcome result, int64_t game, const char *x_name,
                  const char *o_name);
/* The same as a json-c object, to which the caller may add. */
struct json_object *render_json_object(const Record *record, Outcome result, int64_t game,
                                       const char *x_name, const char *o_name);
/* The text under another type, so that no program takes it for the state of a game. */
char *render_replay_json(const Record *record, Outcome result, int64_t game, const char *x_name,
                         const char *o_name);

/* "X", "O", "draw" or null, as in those. */
struct json_object *render_json_result(Outcome result);

#include "host/envelope.h"

#include <string.h>

/* A scene is stored.
 *
 * A board's is a byte of flags and the result, and then the moves. Unless the letter has a figure
 * of its own, SCENE_WORDS follows, and strings that each end in NUL: the style's name, and the
 * players' if it has a boardUpdate.
 *
 * A chart's is SCENE_CHART, and then each percentage, plus POINT_MARKED at a turning point. */
enum {
    SCENE_RESULT = 0x03,
    SCENE_NO_PICTURE = 0x04,
    SCENE_INKED = 0x08,
    SCENE_IN_ONE_LINE = 0x10,
    SCENE_CHART = 0x80,
    SCENE_WORDS = 0xff,
    POINT_MARKED = 0x80,
};

static void append_string(GString *scene, const char *text)
{
    g_string_append_len(scene, text, (gssize)strlen(text) + 1);
}

GBytes *envelope_board(const Sketch *sketch)
{
    GString *scene = g_string_new(NULL);

    g_string_append_c(scene, (char)(sketch->result | (sketch->pictured ? 0 : SCENE_NO_PICTURE) |
                                    (sketch->inked ? SCENE_INKED : 0) |
                                    (sketch->in_one_line ? SCENE_IN_ONE_LINE : 0)));
    g_string_append_len(scene, (const char *)sketch->record.moves, sketch->record.plies);
    g_string_append_c(scene, (char)SCENE_WORDS);
    append_string(scene, sketch->style->name);
    for (Side side = SIDE_X; side <= SIDE_O && sketch->names[side] != NULL; side++)
        append_string(scene, sketch->names[side]);
    return g_string_free_to_bytes(scene);
}

GBytes *envelope_chart(const Chances *chances)
{
    uint8_t bytes[1 + CELLS + 1] = {SCENE_CHART};

    for (int i = 0; i < chances->count; i++)
        bytes[1 + i] = (uint8_t)(chances->percent[i] + POINT_MARKED * chances->marked[i]);
    return g_bytes_new(bytes, 1 + (gsize)chances->count);
}

/* NULL if no whole one is left. */
static const char *take_string(const uint8_t **at, const uint8_t *end)
{
    const char *text = (const char *)*at;
    const uint8_t *last = memchr(*at, '\0', (gsize)(end - *at));

    *at = last != NULL ? last + 1 : end;
    return last != NULL ? text : NULL;
}

/* Its names are borrowed from the scene, and it has no style if the scene names none. */
static Sketch read_board(const uint8_t *bytes, gsize size)
{
    const uint8_t *end = bytes + size;
    const uint8_t *at = memchr(bytes, SCENE_WORDS, size);
    Sketch sketch = {.result = (Outcome)(*bytes & SCENE_RESULT),
                     .pictured = (*bytes & SCENE_NO_PICTURE) == 0,
                     .inked = (*bytes & SCENE_INKED) != 0,
                     .in_one_line = (*bytes & SCENE_IN_ONE_LINE) != 0};

    record_from(&sketch.record, bytes + 1, (int)((at != NULL ? at : end) - bytes) - 1);
    if (at++ == NULL)
        return sketch;

    /* The letter may have been written by a build that has pictures. */
    const Style *style = style_find(take_string(&at, end));
    sketch.style = style != NULL ? style : style_find("emoji");
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        sketch.names[side] = take_string(&at, end);
    return sketch;
}

static Chances read_chart(const uint8_t *bytes, int size)
{
    Chances chances = {.count = CLAMP(size - 1, 1, CELLS + 1)};

    for (int i = 0; i < MIN(chances.count, size - 1); i++) {
        chances.percent[i] = bytes[1 + i] % POINT_MARKED;
        chances.marked[i] = bytes[1 + i] >= POINT_MARKED;
    }
    return chances;
}

void easel_clear(Easel *easel)
{
    g_clear_pointer(&easel->subject, g_bytes_unref);
    g_clear_pointer(&easel->png, g_bytes_unref);
    g_clear_pointer(&easel->words, g_free);
}

/* Whether it is cleared for a subject, the first bytes of a scene, that it did not hold. */
static gboolean turn_easel(Easel *easel, GBytes *scene, gsize size)
{
    g_autoptr(GBytes) subject = g_bytes_new_from_bytes(scene, 0, size);

    if (easel->subject != NULL && g_bytes_equal(easel->subject, subject))
        return FALSE;
    easel_clear(easel);
    easel->subject = g_steal_pointer(&subject);
    return TRUE;
}

/* `easel` is NULL for a message with no picture. */
static void hand_over(Chat *chat, ChatMessage message, const Easel *easel)
{
    ChatPicture picture;

    if (easel != NULL && easel->png != NULL) {
        picture = (ChatPicture){easel->png, PICTURE_WIDTH, easel->height, easel->words};
        message.picture = &picture;
    }
    chat->ops->send(chat, &message);
}

static void send_chart(Easel *easel, Chat *chat, ChatMessage message, GBytes *scene)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(scene, &size);
    Chances chances = read_chart(bytes, (int)size);

    if (turn_easel(easel, scene, size))
        *easel = (Easel){easel->subject, render_chart(&chances), render_chances_words(&chances),
                         CHART_HEIGHT};
    hand_over(chat, message, easel);
}

static void send_board(Easel *easel, Chat *chat, ChatMessage message, const Letter *letter)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(letter->scene, &size);
    Sketch sketch = read_board(bytes, size);
    const Style *style = sketch.style;
    Record shown = record_ended(&sketch.record, sketch.result);
    g_autofree char *figure = style != NULL ? style->render(&shown) : NULL;
    g_autofree char *inks =
        style != NULL && style->inks != NULL && sketch.inked ? style->inks(&shown) : NULL;
    g_autofree char *state = sketch.names[SIDE_O] != NULL
                                 ? render_json(&sketch.record, sketch.result, letter->game,
                                               sketch.names[SIDE_X], sketch.names[SIDE_O])
                                 : NULL;

    if (style != NULL) {
        message.figure = sketch.in_one_line ? g_strdelimit(figure, "\n", ' ') : figure;
        message.monospace = style->monospace;
        message.inks = inks;
    }
    if (state != NULL)
        message.state = state;
    if (sketch.pictured && turn_easel(easel, letter->scene, 1 + (gsize)shown.plies))
        *easel =
            (Easel){easel->subject, render_picture(&shown), render_words(&shown), PICTURE_HEIGHT};
    hand_over(chat, message, sketch.pictured ? easel : NULL);
}

void envelope_send(Easel *easel, Chat *chat, const char *place, const Letter *letter)
{
    const uint8_t *scene = letter->scene != NULL ? g_bytes_get_data(letter->scene, NULL) : NULL;
    ChatMessage message = {
        .token = letter->token,
        .place = place,
        .thread = letter->thread,
        .heading = letter->heading,
        .figure = letter->figure,
        .text = letter->text,
        .monospace = letter->monospace,
        .replaces = letter->replaces,
        .replaces_token = letter->replaces_token,
        .state = letter->state,
        .mention = letter->mention,
        .in_clear = letter->in_clear,
    };

    if (scene == NULL)
        hand_over(chat, message, NULL);
    else if (*scene & SCENE_CHART)
        send_chart(easel, chat, message, letter->scene);
    else
        send_board(easel, chat, message, letter);
}

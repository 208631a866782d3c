#include "host/outbox/drawing.h"

#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "game/notation.h"

/* These bytes are stored, so their format must not change.
 *
 * A board begins with a byte of flags and the result, and then has a byte for each move. Unless the
 * message has a figure of its own, DRAWING_WORDS follows, and then strings that each end in NUL:
 * the style's name, and the players' names if there is to be a boardUpdate.
 *
 * A chart begins with DRAWING_CHART, and then has a byte for each percentage, to which POINT_MARKED
 * is added at a turning point. */
enum {
    DRAWING_RESULT = 0x03,
    DRAWING_NO_PICTURE = 0x04,
    DRAWING_INKED = 0x08,
    DRAWING_IN_ONE_LINE = 0x10,
    DRAWING_CHART = 0x80,
    DRAWING_WORDS = 0xff,
    POINT_MARKED = 0x80,
};

static void append_string(GString *drawing, const char *text)
{
    g_string_append_len(drawing, text, (gssize)strlen(text) + 1);
}

GBytes *drawing_of_board(const BoardDrawing *board)
{
    GString *drawing = g_string_new(NULL);

    g_string_append_c(drawing, (char)(board->result | (board->pictured ? 0 : DRAWING_NO_PICTURE) |
                                      (board->inked ? DRAWING_INKED : 0) |
                                      (board->in_one_line ? DRAWING_IN_ONE_LINE : 0)));
    g_string_append_len(drawing, (const char *)board->record.moves, board->record.plies);
    g_string_append_c(drawing, (char)DRAWING_WORDS);
    append_string(drawing, board->style->name);
    for (Side side = SIDE_X; side <= SIDE_O && board->names[side] != NULL; side++)
        append_string(drawing, board->names[side]);
    return g_string_free_to_bytes(drawing);
}

GBytes *drawing_of_chart(const Chances *chances)
{
    uint8_t bytes[1 + CELLS + 1] = {DRAWING_CHART};

    for (int i = 0; i < chances->count; i++)
        bytes[1 + i] = (uint8_t)(chances->percent[i] + POINT_MARKED * chances->marked[i]);
    return g_bytes_new(bytes, 1 + (gsize)chances->count);
}

/* The next string, or NULL if no whole one is left. */
static const char *take_string(const uint8_t **at, const uint8_t *end)
{
    const char *text = (const char *)*at;
    const uint8_t *last = memchr(*at, '\0', (gsize)(end - *at));

    *at = last != NULL ? last + 1 : end;
    return last != NULL ? text : NULL;
}

/* The names are borrowed from the bytes. The style is NULL if the bytes name none. */
static BoardDrawing read_board(const uint8_t *bytes, gsize size)
{
    const uint8_t *end = bytes + size;
    const uint8_t *at = memchr(bytes, DRAWING_WORDS, size);
    BoardDrawing board = {.result = (Outcome)(*bytes & DRAWING_RESULT),
                          .pictured = (*bytes & DRAWING_NO_PICTURE) == 0,
                          .inked = (*bytes & DRAWING_INKED) != 0,
                          .in_one_line = (*bytes & DRAWING_IN_ONE_LINE) != 0};

    record_from(&board.record, bytes + 1, (int)((at != NULL ? at : end) - bytes) - 1);
    if (at == NULL)
        return board;
    at++;

    /* The message may have been written by a build that has pictures. */
    const Style *style = style_find(take_string(&at, end));
    board.style = style != NULL ? style : style_find("emoji");
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        board.names[side] = take_string(&at, end);
    return board;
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

static gboolean is_sound(GBytes *drawing)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(drawing, &size);

    if (*bytes & DRAWING_CHART) {
        for (gsize i = 1; i < size; i++) {
            if (bytes[i] % POINT_MARKED > 100)
                return FALSE;
        }
        return *bytes == DRAWING_CHART;
    }

    BoardDrawing board = read_board(bytes, size);
    gsize end = 1 + (gsize)board.record.plies;
    for (Side side = SIDE_X; side <= SIDE_O; side++) {
        if (board.names[side] != NULL && !g_utf8_validate(board.names[side], -1, NULL))
            return FALSE;
    }
    return end == size || bytes[end] == DRAWING_WORDS;
}

gboolean drawing_read_board(GBytes *drawing, BoardDrawing *board)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(drawing, &size);

    if (*bytes & DRAWING_CHART || !is_sound(drawing))
        return FALSE;
    *board = read_board(bytes, size);
    return TRUE;
}

void picture_cache_clear(PictureCache *cache)
{
    g_clear_pointer(&cache->subject, g_bytes_unref);
    g_clear_pointer(&cache->png, g_bytes_unref);
    g_clear_pointer(&cache->words, g_free);
}

/* Whether the cache lacks the picture of a subject, which is the first `size` bytes of a drawing.
 * If so, it is emptied for that subject. */
static gboolean needs_drawing(PictureCache *cache, GBytes *drawing, gsize size)
{
    g_autoptr(GBytes) subject = g_bytes_new_from_bytes(drawing, 0, size);

    if (cache->subject != NULL && g_bytes_equal(cache->subject, subject))
        return FALSE;
    picture_cache_clear(cache);
    cache->subject = g_steal_pointer(&subject);
    return TRUE;
}

/* `cache` is NULL for a message with no picture. */
static void hand_over(Chat *chat, ChatMessage out, const PictureCache *cache)
{
    ChatPicture picture;

    if (cache != NULL && cache->png != NULL) {
        picture = (ChatPicture){cache->png, PICTURE_WIDTH, cache->height, cache->words};
        out.picture = &picture;
    }
    chat->ops->send(chat, &out);
}

static void send_chart(PictureCache *cache, Chat *chat, ChatMessage out, GBytes *drawing)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(drawing, &size);
    Chances chances = read_chart(bytes, (int)size);

    if (needs_drawing(cache, drawing, size))
        *cache = (PictureCache){cache->subject, render_chart(&chances),
                                render_chances_words(&chances), CHART_HEIGHT};
    hand_over(chat, out, cache);
}

static void send_board(PictureCache *cache, Chat *chat, ChatMessage out, const Message *message)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(message->drawing, &size);
    BoardDrawing board = read_board(bytes, size);
    const Style *style = board.style;
    Record shown = record_ended(&board.record, board.result);
    g_autofree char *figure = style != NULL ? style->render(&shown) : NULL;
    g_autofree char *inks =
        style != NULL && style->inks != NULL && board.inked ? style->inks(&shown) : NULL;
    g_autofree char *state = board.names[SIDE_O] != NULL
                                 ? render_json(&board.record, board.result, message->game,
                                               board.names[SIDE_X], board.names[SIDE_O])
                                 : NULL;

    if (style != NULL) {
        out.figure = board.in_one_line ? g_strdelimit(figure, "\n", ' ') : figure;
        out.monospace = style->monospace;
        out.inks = inks;
    }
    if (state != NULL)
        out.state = state;
    if (board.pictured && needs_drawing(cache, message->drawing, 1 + (gsize)shown.plies))
        *cache = (PictureCache){cache->subject, render_picture(&shown), render_words(&shown),
                                PICTURE_HEIGHT};
    hand_over(chat, out, board.pictured ? cache : NULL);
}

void drawing_send(PictureCache *cache, Chat *chat, const char *place, const Message *message)
{
    const uint8_t *drawing =
        message->drawing != NULL ? g_bytes_get_data(message->drawing, NULL) : NULL;
    ChatMessage out = {
        .token = message->token,
        .place = place,
        .thread = message->thread,
        .heading = message->heading,
        .figure = message->figure,
        .text = message->text,
        .monospace = message->monospace,
        .replaces = message->replaces,
        .replaces_token = message->replaces_token,
        .state = message->state,
        .mention = message->mention,
        .other_mention = message->other_mention,
        .secret = message->secret,
        .in_clear = message->in_clear,
    };
    const char *arrows[SQUARES + 1] = {0};

    for (int square = 0, count = 0; square < SQUARES; square++) {
        if (message->buttons & 1U << square)
            arrows[count++] = notation_arrow(square);
    }
    out.buttons = message->buttons != 0 ? arrows : NULL;
    if (drawing != NULL && !is_sound(message->drawing)) {
        log_warning("row %" PRId64 " of the outbox has a damaged board, and goes without it",
                    message->id);
        drawing = NULL;
    }
    if (drawing == NULL)
        hand_over(chat, out, NULL);
    else if (*drawing & DRAWING_CHART)
        send_chart(cache, chat, out, message->drawing);
    else
        send_board(cache, chat, out, message);
}

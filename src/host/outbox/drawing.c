#include "host/outbox/drawing.h"

#include <inttypes.h>
#include <string.h>

#include "base/log.h"
#include "game/notation.h"

/* These bytes are stored, so every form that a release has written must stay readable.
 *
 * A board begins with a byte of flags and the result, and then has a byte for each move. On a
 * review's board, DRAWING_MARKS and the played and the better cell follow. Unless the
 * message has a figure of its own, DRAWING_WORDS follows, and then strings that each end in NUL:
 * the style's name; with DRAWING_LABELLED, the picture's labels and its caption; and the players'
 * names if there is to be a boardUpdate.
 *
 * A chart begins with DRAWING_CHART, and then has a byte for each percentage, to which POINT_MARKED
 * is added at a turning point. With DRAWING_LABELLED, DRAWING_WORDS and the labels follow.
 *
 * If its language is not English, either has DRAWING_LANGUAGE and that one's code, with its NUL,
 * right after DRAWING_WORDS. */
enum {
    DRAWING_RESULT = 0x03,
    DRAWING_NO_PICTURE = 0x04,
    DRAWING_INKED = 0x08,
    DRAWING_IN_ONE_LINE = 0x10,
    DRAWING_LABELLED = 0x20,
    DRAWING_NARROW = 0x40,
    DRAWING_CHART = 0x80,
    DRAWING_LANGUAGE = 0xfd,
    DRAWING_MARKS = 0xfe,
    DRAWING_WORDS = 0xff,
    POINT_MARKED = 0x80,
};

static void append_string(GString *drawing, const char *text)
{
    g_string_append_len(drawing, text, (gssize)strlen(text) + 1);
}

static void append_labels(GString *drawing, const char *const *labels)
{
    drawing->str[0] = (char)(drawing->str[0] | DRAWING_LABELLED);
    for (int label = 0; label < LABEL_COUNT; label++)
        append_string(drawing, labels[label]);
}

static void begin_words(GString *drawing, const Language *language)
{
    g_string_append_c(drawing, (char)DRAWING_WORDS);
    if (language != NULL && language != ENGLISH) {
        g_string_append_c(drawing, (char)DRAWING_LANGUAGE);
        append_string(drawing, language->code);
    }
}

GBytes *drawing_of_board(const BoardDrawing *board)
{
    GString *drawing = g_string_new(NULL);

    g_string_append_c(drawing, (char)(board->result | (board->pictured ? 0 : DRAWING_NO_PICTURE) |
                                      (board->inked ? DRAWING_INKED : 0) |
                                      (board->narrow ? DRAWING_NARROW : 0) |
                                      (board->in_one_line ? DRAWING_IN_ONE_LINE : 0)));
    g_string_append_len(drawing, (const char *)board->record.moves, board->record.plies);
    if (board->notes.is_marked) {
        const char marks[] = {(char)DRAWING_MARKS, (char)board->notes.played,
                              (char)board->notes.better};
        g_string_append_len(drawing, marks, sizeof marks);
    }
    begin_words(drawing, board->language);
    append_string(drawing, board->style->name);
    if (board->labels != NULL) {
        append_labels(drawing, board->labels);
        append_string(drawing, board->caption);
    }
    for (Side side = SIDE_X; side <= SIDE_O && board->names[side] != NULL; side++)
        append_string(drawing, board->names[side]);
    return g_string_free_to_bytes(drawing);
}

GBytes *drawing_of_chart(const Chances *chances, const char *const *labels,
                         const Language *language)
{
    GString *drawing = g_string_new(NULL);

    g_string_append_c(drawing, (char)DRAWING_CHART);
    for (int i = 0; i < chances->count; i++)
        g_string_append_c(drawing, (char)(chances->percent[i] + POINT_MARKED * chances->marked[i]));
    begin_words(drawing, language);
    append_labels(drawing, labels);
    return g_string_free_to_bytes(drawing);
}

/* The next string, or NULL if no whole one is left. */
static const char *take_string(const uint8_t **at, const uint8_t *end)
{
    const char *text = (const char *)*at;
    const uint8_t *last = memchr(*at, '\0', (gsize)(end - *at));

    *at = last != NULL ? last + 1 : end;
    return last != NULL ? text : NULL;
}

/* The bytes of a drawing, split up. The strings are borrowed from them, and NULL if absent. */
typedef struct {
    uint8_t flags;
    const uint8_t *numbers; /* The moves, or the percentages. */
    int count;
    BoardNotes notes;
    const char *style;
    gsize words; /* Where the strings after the style begin. */
    const char *labels[LABEL_COUNT];
    const char *caption;
    const char *names[2];
} Parts;

static void take_marks(Parts *parts)
{
    if ((parts->flags & DRAWING_CHART) || parts->count < 3)
        return;

    const uint8_t *marks = parts->numbers + parts->count - 3;
    if (marks[0] == DRAWING_MARKS && marks[1] < CELLS && marks[2] < CELLS) {
        parts->notes = (BoardNotes){.is_marked = true, .played = marks[1], .better = marks[2]};
        parts->count -= 3;
    }
}

static Parts split(GBytes *drawing)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(drawing, &size);
    const uint8_t *end = bytes + size;
    const uint8_t *at = memchr(bytes + 1, DRAWING_WORDS, size - 1);
    Parts parts = {
        .flags = *bytes, .numbers = bytes + 1, .count = (int)((at != NULL ? at : end) - bytes) - 1};

    take_marks(&parts);
    parts.words = size;
    if (at == NULL)
        return parts;
    at++;
    if (at < end && *at == DRAWING_LANGUAGE) {
        at++;
        parts.notes.audience.language = language_by_code(take_string(&at, end));
    }
    if ((parts.flags & DRAWING_CHART) == 0)
        parts.style = take_string(&at, end);
    parts.words = (gsize)(at - bytes);
    if (parts.flags & DRAWING_LABELLED) {
        for (int label = 0; label < LABEL_COUNT; label++)
            parts.labels[label] = take_string(&at, end);
        parts.caption = take_string(&at, end);
    }
    for (Side side = SIDE_X; side <= SIDE_O; side++)
        parts.names[side] = take_string(&at, end);
    return parts;
}

static const char *const *labels_of(const Parts *parts)
{
    return parts->labels[LABEL_COUNT - 1] != NULL ? parts->labels : NULL;
}

static Outcome result_of(const Parts *parts)
{
    return (Outcome)(parts->flags & DRAWING_RESULT);
}

static Record record_of(const Parts *parts)
{
    Record record;

    record_from(&record, parts->numbers, parts->count);
    return record;
}

static Chances chances_of(const Parts *parts)
{
    Chances chances = {.count = CLAMP(parts->count, 1, CELLS + 1)};

    for (int i = 0; i < MIN(chances.count, parts->count); i++) {
        chances.percent[i] = parts->numbers[i] % POINT_MARKED;
        chances.marked[i] = parts->numbers[i] >= POINT_MARKED;
    }
    return chances;
}

GStrv drawing_words(GBytes *drawing)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(drawing, &size);
    const uint8_t *at = bytes + split(drawing).words;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    for (const char *word; (word = take_string(&at, bytes + size)) != NULL;) {
        g_autofree char *valid = g_utf8_make_valid(word, -1);
        g_strv_builder_add(words, valid);
    }
    return g_strv_builder_end(words);
}

GBytes *drawing_with_words(GBytes *drawing, GStrv words)
{
    GString *changed =
        g_string_new_len(g_bytes_get_data(drawing, NULL), (gssize)split(drawing).words);

    for (; *words != NULL; words++)
        append_string(changed, *words);
    return g_string_free_to_bytes(changed);
}

static gboolean is_sound(GBytes *drawing)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(drawing, &size);
    Parts parts = split(drawing);
    const uint8_t *at = bytes + parts.words;

    for (const char *word; (word = take_string(&at, bytes + size)) != NULL;) {
        if (!g_utf8_validate(word, -1, NULL))
            return FALSE;
    }
    if ((parts.flags & DRAWING_CHART) == 0)
        return record_of(&parts).plies == parts.count;
    for (int i = 0; i < parts.count; i++) {
        if (parts.numbers[i] % POINT_MARKED > 100)
            return FALSE;
    }
    return (parts.flags & ~DRAWING_LABELLED) == DRAWING_CHART;
}

gboolean drawing_has_picture(GBytes *drawing)
{
    const uint8_t *flags = drawing != NULL ? g_bytes_get_data(drawing, NULL) : NULL;

    return flags != NULL && (*flags & DRAWING_NO_PICTURE) == 0 && is_sound(drawing);
}

GBytes *drawing_paint(GBytes *drawing)
{
    Parts parts = split(drawing);

    if (parts.flags & DRAWING_CHART) {
        Chances chances = chances_of(&parts);
        return render_chart(&chances, labels_of(&parts));
    }

    Record record = record_of(&parts);
    Record shown = record_ended(&record, result_of(&parts));
    return render_picture(&shown, &parts.notes, labels_of(&parts));
}

/* `png` may be NULL. */
static void hand_over(Chat *chat, ChatMessage out, const Parts *parts, GBytes *png,
                      const char *description)
{
    int height = parts->flags & DRAWING_CHART ? CHART_HEIGHT : PICTURE_HEIGHT;
    ChatPicture picture = {.png = png,
                           .width = PICTURE_WIDTH,
                           .height = height + (labels_of(parts) != NULL ? LABELS_HEIGHT : 0),
                           .description = description,
                           .text = parts->caption};

    out.picture = png != NULL ? &picture : NULL;
    chat->ops->send(chat, &out);
}

static void send_chart(Chat *chat, ChatMessage out, const Parts *parts, GBytes *png)
{
    Chances chances = chances_of(parts);
    g_autofree char *words = render_chances_words(&chances, parts->notes.audience);

    hand_over(chat, out, parts, png, words);
}

static void send_board(Chat *chat, ChatMessage out, const Parts *parts, GBytes *png, int64_t game)
{
    /* The message may have been written by a build that has pictures. */
    const Style *named = style_find(parts->style);
    const Style *style = named != NULL ? named : style_find("emoji");
    Record record = record_of(parts);
    Record shown = record_ended(&record, result_of(parts));
    char *(*render)(const Record *, const BoardNotes *) =
        parts->flags & DRAWING_NARROW ? render_narrow_emoji : style->render;
    g_autofree char *figure = parts->style != NULL ? render(&shown, &parts->notes) : NULL;
    g_autofree char *inks = style->inks != NULL && (parts->flags & DRAWING_INKED)
                                ? style->inks(&shown, &parts->notes)
                                : NULL;
    g_autofree char *words = png != NULL ? render_words(&shown, &parts->notes) : NULL;
    g_autofree char *state = parts->names[SIDE_O] != NULL
                                 ? render_json(&record, result_of(parts), game,
                                               parts->names[SIDE_X], parts->names[SIDE_O])
                                 : NULL;

    if (figure != NULL) {
        out.figure = parts->flags & DRAWING_IN_ONE_LINE ? g_strdelimit(figure, "\n", ' ') : figure;
        out.monospace = style->monospace;
        out.inks = inks;
    }
    if (state != NULL)
        out.state = state;
    hand_over(chat, out, parts, png, words);
}

void drawing_send(Chat *chat, const char *place, const Message *message, GBytes *png)
{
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
        .standings = message->standings,
        .mention = message->mention,
        .other_mention = message->other_mention,
        .secret = message->secret,
        .in_clear = message->in_clear,
    };
    gboolean is_damaged = message->drawing != NULL && !is_sound(message->drawing);
    const char *arrows[SQUARES + 1] = {0};

    for (int square = 0, count = 0; square < SQUARES; square++) {
        if (message->buttons & 1U << square)
            arrows[count++] = notation_arrow(square);
    }
    out.buttons = message->buttons != 0 ? arrows : NULL;
    if (is_damaged)
        log_warning("row %" PRId64 " of the outbox has a damaged board, and goes without it",
                    message->id);
    if (message->drawing == NULL || is_damaged) {
        chat->ops->send(chat, &out);
        return;
    }

    Parts parts = split(message->drawing);
    if (parts.flags & DRAWING_CHART)
        send_chart(chat, out, &parts, png);
    else
        send_board(chat, out, &parts, png, message->game);
}

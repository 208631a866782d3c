#include "host/envelope.h"

#include <string.h>

/* A scene is stored. A board's is the outcome shown, and then the moves. A chart's is SCENE_CHART,
 * and then each percentage, plus POINT_MARKED at a turning point. */
enum {
    SCENE_CHART = 0x80,
    POINT_MARKED = 0x80,
};

GBytes *envelope_scene(const Record *shown)
{
    uint8_t bytes[1 + CELLS] = {shown->position.outcome};

    memcpy(bytes + 1, shown->moves, (gsize)shown->plies);
    return g_bytes_new(bytes, 1 + (gsize)shown->plies);
}

GBytes *envelope_chart(const Chances *chances)
{
    uint8_t bytes[1 + CELLS + 1] = {SCENE_CHART};

    for (int i = 0; i < chances->count; i++)
        bytes[1 + i] = (uint8_t)(chances->percent[i] + POINT_MARKED * chances->marked[i]);
    return g_bytes_new(bytes, 1 + (gsize)chances->count);
}

static Easel draw_board(const uint8_t *bytes, int size)
{
    Record record;

    record_from(&record, bytes + 1, size - 1);
    record = record_ended(&record, (Outcome)(bytes[0] & 3));
    return (Easel){NULL, render_picture(&record), render_words(&record), PICTURE_HEIGHT};
}

static Easel draw_chart(const uint8_t *bytes, int size)
{
    Chances chances = {.count = CLAMP(size - 1, 1, CELLS + 1)};

    for (int i = 0; i < MIN(chances.count, size - 1); i++) {
        chances.percent[i] = bytes[1 + i] % POINT_MARKED;
        chances.marked[i] = bytes[1 + i] >= POINT_MARKED;
    }
    return (Easel){NULL, render_chart(&chances), render_chances_words(&chances), CHART_HEIGHT};
}

void easel_clear(Easel *easel)
{
    g_clear_pointer(&easel->scene, g_bytes_unref);
    g_clear_pointer(&easel->png, g_bytes_unref);
    g_clear_pointer(&easel->words, g_free);
}

static gboolean draw(Easel *easel, GBytes *scene)
{
    if (easel->scene == NULL || !g_bytes_equal(easel->scene, scene)) {
        gsize size = 0;
        const uint8_t *bytes = g_bytes_get_data(scene, &size);
        easel_clear(easel);
        *easel = (bytes[0] == SCENE_CHART ? draw_chart : draw_board)(bytes, (int)size);
        easel->scene = g_bytes_ref(scene);
    }
    return easel->png != NULL;
}

void envelope_send(Easel *easel, Chat *chat, const char *place, const Letter *letter)
{
    gboolean pictured = letter->scene != NULL && draw(easel, letter->scene);
    ChatPicture picture = {easel->png, PICTURE_WIDTH, easel->height, easel->words};

    chat->ops->send(chat, &(ChatMessage){
                              .token = letter->token,
                              .place = place,
                              .thread = letter->thread,
                              .heading = letter->heading,
                              .figure = letter->figure,
                              .text = letter->text,
                              .inks = letter->inks,
                              .monospace = letter->monospace,
                              .picture = pictured ? &picture : NULL,
                              .replaces = letter->replaces,
                              .replaces_token = letter->replaces_token,
                              .state = letter->state,
                              .mention = letter->mention,
                              .in_clear = letter->in_clear,
                          });
}

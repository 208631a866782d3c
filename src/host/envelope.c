#include "host/envelope.h"

#include <string.h>

#include "render/render.h"

GBytes *envelope_scene(const Record *shown)
{
    uint8_t bytes[1 + CELLS] = {shown->position.outcome};

    memcpy(bytes + 1, shown->moves, (gsize)shown->plies);
    return g_bytes_new(bytes, 1 + (gsize)shown->plies);
}

static Record read_scene(GBytes *scene)
{
    gsize size = 0;
    const uint8_t *bytes = g_bytes_get_data(scene, &size);
    Record record;

    record_from(&record, bytes + 1, (int)size - 1);
    return record_ended(&record, (Outcome)(bytes[0] & 3));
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
        Record shown = read_scene(scene);
        easel_clear(easel);
        *easel = (Easel){g_bytes_ref(scene), render_picture(&shown), render_words(&shown)};
    }
    return easel->png != NULL;
}

void envelope_send(Easel *easel, Chat *chat, const char *place, const Letter *letter)
{
    gboolean pictured = letter->scene != NULL && draw(easel, letter->scene);
    ChatPicture picture = {easel->png, PICTURE_WIDTH, PICTURE_HEIGHT, easel->words};

    chat->ops->send(chat, &(ChatMessage){
                              .token = letter->token,
                              .place = place,
                              .thread = letter->thread,
                              .heading = letter->heading,
                              .figure = letter->figure,
                              .text = letter->text,
                              .monospace = letter->monospace,
                              .picture = pictured ? &picture : NULL,
                              .replaces = letter->replaces,
                              .replaces_token = letter->replaces_token,
                              .state = letter->state,
                              .mention = letter->mention,
                              .in_clear = letter->in_clear,
                          });
}

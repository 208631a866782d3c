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

void envelope_send(Chat *chat, const char *place, const Letter *letter)
{
    Record shown = letter->scene != NULL ? read_scene(letter->scene) : record_start();
    g_autoptr(GBytes) png = letter->scene != NULL ? render_picture(&shown) : NULL;
    g_autofree char *words = png != NULL ? render_words(&shown) : NULL;
    ChatPicture picture = {png, PICTURE_WIDTH, PICTURE_HEIGHT, words};

    chat->ops->send(chat, &(ChatMessage){
                              .token = letter->token,
                              .place = place,
                              .thread = letter->thread,
                              .heading = letter->heading,
                              .figure = letter->figure,
                              .text = letter->text,
                              .monospace = letter->monospace,
                              .picture = png != NULL ? &picture : NULL,
                              .replaces = letter->replaces,
                              .replaces_token = letter->replaces_token,
                              .state = letter->state,
                              .mention = letter->mention,
                              .in_clear = letter->in_clear,
                          });
}

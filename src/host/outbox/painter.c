#include "host/outbox/painter.h"

#include "host/outbox/drawing.h"

struct Painter {
    GSource source; /* Becomes ready when there is something to report. */
    PainterDone *done;
    void *data;
    GThread *thread;
    /* Both hold Paintings. One with no drawing tells the thread to end. */
    GAsyncQueue *asked;
    GAsyncQueue *drawn;
};

static void painting_free(gpointer data)
{
    Painting *painting = data;

    g_bytes_unref(painting->drawing);
    g_bytes_unref(painting->png);
    g_free(painting);
}

static gpointer paint(gpointer data)
{
    Painter *painter = data;
    Painting *painting;

    while ((painting = g_async_queue_pop(painter->asked))->drawing != NULL) {
        painting->png = drawing_paint(painting->drawing);
        g_async_queue_push(painter->drawn, painting);
        g_source_set_ready_time(&painter->source, 0);
    }
    painting_free(painting);
    return NULL;
}

static gboolean report(GSource *source, GSourceFunc callback G_GNUC_UNUSED,
                       gpointer data G_GNUC_UNUSED)
{
    Painter *painter = (Painter *)source;

    g_source_set_ready_time(source, -1);
    for (Painting *painting; (painting = g_async_queue_try_pop(painter->drawn)) != NULL;) {
        painter->done(painter->data, painting);
        painting_free(painting);
    }
    return G_SOURCE_CONTINUE;
}

Painter *painter_new(PainterDone *done, void *data)
{
    static GSourceFuncs funcs = {.dispatch = report};
    Painter *painter = (Painter *)g_source_new(&funcs, sizeof(Painter));

    painter->done = done;
    painter->data = data;
    painter->asked = g_async_queue_new_full(painting_free);
    painter->drawn = g_async_queue_new_full(painting_free);
    g_source_attach(&painter->source, NULL);
    return painter;
}

void painter_free(Painter *painter)
{
    if (painter->thread != NULL) {
        g_async_queue_push_front(painter->asked, g_new0(Painting, 1));
        g_thread_join(painter->thread);
    }
    g_async_queue_unref(painter->asked);
    g_async_queue_unref(painter->drawn);
    g_source_destroy(&painter->source);
    g_source_unref(&painter->source);
}

void painter_start(Painter *painter, guint route, int64_t place, GBytes *drawing)
{
    Painting *painting = g_new(Painting, 1);

    *painting = (Painting){.route = route, .place = place, .drawing = g_bytes_ref(drawing)};
    g_async_queue_push(painter->asked, painting);
    if (painter->thread == NULL)
        painter->thread = g_thread_new("painter", paint, painter);
}

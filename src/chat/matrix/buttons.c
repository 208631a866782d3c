#include "chat/matrix/buttons.h"

/* One board's buttons spend all that a stock Synapse allows at once, so it is seldom tried again.
 */
#define STANDING_BACK DAY

enum {
    /* Beyond this the oldest are dropped, since their boards have most likely been answered. */
    WAITING_MAX = 36
};

typedef struct {
    char *path;
    Json *content;
} Button;

struct Buttons {
    MatrixAccount *account;
    GQueue waiting;
    gboolean under_way;
    gboolean paused;
};

static void button_free(gpointer data)
{
    Button *button = data;

    g_free(button->path);
    json_object_put(button->content);
    g_free(button);
}

Buttons *buttons_new(MatrixAccount *account)
{
    Buttons *buttons = g_new0(Buttons, 1);

    buttons->account = account;
    return buttons;
}

void buttons_free(Buttons *buttons)
{
    api_cancel(&buttons->account->api, buttons);
    g_queue_clear_full(&buttons->waiting, button_free);
    g_free(buttons);
}

gboolean buttons_are_shown(const MatrixAccount *account)
{
    return account->limited_at == 0 ||
           chat_monotonic(&account->api.context) - account->limited_at > STANDING_BACK;
}

void buttons_add(Buttons *buttons, const char *room, const char *event, const char *token,
                 const char *const *emoji)
{
    for (int i = 0; emoji[i] != NULL; i++) {
        g_autofree char *transaction = g_strdup_printf("%s.button%d", token, i);
        Button *button = g_new(Button, 1);
        *button =
            (Button){api_path("/rooms/%s/send/m.reaction/%s", room, transaction),
                     OBJECT("m.relates_to", OBJECT("rel_type", STRING("m.annotation"), "event_id",
                                                   STRING(event), "key", STRING(emoji[i])))};
        g_queue_push_tail(&buttons->waiting, button);
    }
    while (buttons->waiting.length > WAITING_MAX)
        button_free(g_queue_pop_head(&buttons->waiting));
}

static void on_sent(void *data, const Reply *reply)
{
    Buttons *buttons = data;

    buttons->under_way = FALSE;
    if (reply->status == 429)
        matrix_account_note_limit(buttons->account);
    if (!reply->ok)
        g_queue_clear_full(&buttons->waiting, button_free);
    if (!buttons->paused)
        buttons_resume(buttons);
}

void buttons_resume(Buttons *buttons)
{
    buttons->paused = FALSE;
    if (!buttons_are_shown(buttons->account))
        g_queue_clear_full(&buttons->waiting, button_free);
    if (buttons->under_way || buttons->waiting.length == 0)
        return;

    Button *button = g_queue_pop_head(&buttons->waiting);
    buttons->under_way = TRUE;
    api_call(&buttons->account->api, "PUT", button->path, button->content, on_sent, buttons);
    g_free(button);
}

void buttons_pause(Buttons *buttons)
{
    buttons->paused = TRUE;
}

#include "host/club/leaving.h"

#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/voice/say.h"
#include "store/places.h"

typedef struct {
    int64_t place;
    char *thread;
    char *asker;
    char *name;
} Leaving;

void leaving_free(gpointer leaving)
{
    Leaving *plan = leaving;

    g_free(plan->thread);
    g_free(plan->asker);
    g_free(plan->name);
    g_free(plan);
}

void leaving_plan(Core *core, const Place *place, const char *asker, const char *name)
{
    Leaving plan = {place->id, g_strdup(place->thread), g_strdup(asker), g_strdup(name)};

    g_queue_push_tail(&core->leavings, g_memdup2(&plan, sizeof plan));
    core->wake(core);
}

static ChatLeaving leave(Chat *chat, const char *place, const char *name)
{
    return chat->ops->leave != NULL ? chat->ops->leave(chat, place, name) : CHAT_WAS_NOT_THERE;
}

static void carry_out(Core *core, const Leaving *plan)
{
    static const Sentence answers[] = {
        [CHAT_WAS_NOT_THERE] = SAY_NOT_IN_THAT_ROOM,
        [CHAT_LEFT] = SAY_LEFT,
        [CHAT_LEFT_FOR_NOW] = SAY_LEFT_FOR_NOW,
    };
    g_autoptr(Place) place = store_place_get(core->store, plan->place);

    if (place == NULL)
        return;

    /* A room that sees the bot go needs no answer, and could not be sent one. */
    Chat *chat = accounts_find(core, place->account);
    if (*plan->name == '\0' && !place->direct &&
        leave(chat, place->address, NULL) != CHAT_WAS_NOT_THERE)
        return;

    ChatLeaving outcome = leave(chat, NULL, plan->name);
    for (guint i = 0; outcome == CHAT_WAS_NOT_THERE && i < core->chats->len; i++)
        outcome = leave(core->chats->pdata[i], NULL, plan->name);

    g_autofree char *answer = lang_text(place_audience(core, place), answers[outcome]);
    place->thread = g_strdup(plan->thread);
    say_reply_text(core, place, plan->asker, answer);
}

void leaving_carry_out(Core *core)
{
    for (Leaving *plan; (plan = g_queue_pop_head(&core->leavings)) != NULL; leaving_free(plan))
        carry_out(core, plan);
}

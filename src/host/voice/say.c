#include "host/voice/say.h"

#include "base/text.h"
#include "host/core/place_settings.h"
#include "host/core/scrolling.h"
#include "host/outbox/outbox.h"
#include "store/places.h"

void say_message(Core *core, const Place *place, Message *message)
{
    message->thread = g_strdup(place->thread);
    message->secret |= place->secret;
    /* A bridge may pass on only what is meant for somebody. */
    if (message->mention == NULL)
        message->mention = g_strdup(place->relayed_asker);
    outbox_post(core->outbox, place, message);
    if (message->replaces == NULL)
        scrolling_note_message(core, place);
}

void say_text(Core *core, const Place *place, const char *mention, const char *text)
{
    g_auto(Message) message = {.text = g_strdup(text), .mention = g_strdup(mention)};

    say_message(core, place, &message);
}

void say_phrase(Core *core, const Place *place, const char *mention, const Phrase *phrase)
{
    g_autofree char *text = lang_format(place_audience(core, place), phrase);

    say_text(core, place, mention, text);
}

void say_question(Core *core, const Place *place, const char *mention, const Game *game,
                  const char *text)
{
    g_auto(Message) message = {.text = g_strdup(text),
                               .mention = g_strdup(mention),
                               .about = game->id,
                               .question = game_question(game)};

    say_message(core, place, &message);
}

char *say_format_reply(const Core *core, const Place *place, const char *name, const char *text)
{
    if (place->direct)
        return lang_capitalise(text);

    g_autofree char *inert = text_inert(name);
    return lang_text(place_audience(core, place), SAY_TO_PERSON, .name = inert, .text = text);
}

void say_reply_text(Core *core, const Place *place, const char *name, const char *text)
{
    g_autofree char *reply = say_format_reply(core, place, name, text);

    say_text(core, place, NULL, reply);
}

void say_phrase_to_followers(Core *core, const Game *game, const Phrase *phrase)
{
    g_autoptr(GPtrArray) places = store_places_following(core->store, game->id);

    for (guint i = 0; i < places->len; i++)
        say_phrase(core, places->pdata[i], NULL, phrase);
}

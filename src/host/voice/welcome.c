#include "host/voice/welcome.h"

#include "host/core/accounts.h"
#include "host/core/place_settings.h"
#include "host/voice/say.h"
#include "render/style.h"
#include "store/places.h"

gboolean welcome_is_due(const Core *core, const Place *place)
{
    return (place->told & TOLD_WELCOME) == 0 && !accounts_can(core, place, CHAT_TRANSCRIPT);
}

void welcome_add(Prose *prose, Core *core, Place *place)
{
    prose_add(prose, "\n", SAY_WELCOME);
    prose_add(prose, "\n", place->direct ? SAY_WELCOME_DIRECT : SAY_WELCOME_ROOM);
    if (style_find("image") != NULL && accounts_can(core, place, CHAT_SHOWS_PICTURES) &&
        !place_style(core, place)->pictured)
        prose_add(prose, "\n", SAY_WELCOME_PICTURES);
    if (languages[1].code != NULL)
        prose_add(prose, "\n", SAY_WELCOME_LANGUAGES);
    place->told |= TOLD_WELCOME;
    store_place_save(core->store, place);
}

void welcome_greet(Core *core, Place *place)
{
    g_auto(Prose) prose = prose_new(place_brief_audience(core, place));

    if (!welcome_is_due(core, place))
        return;
    welcome_add(&prose, core, place);
    say_text(core, place, NULL, prose.text->str);
}

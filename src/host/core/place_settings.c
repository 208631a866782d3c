#include "host/core/place_settings.h"

#include "host/core/accounts.h"

const char *place_prefix(const Core *core, const Place *place)
{
    /* The commands that a page sends must not depend on the operator's choice. */
    if (accounts_is_page(core, place))
        return "!";
    return place->prefix != NULL ? place->prefix : core->settings->prefix;
}

const Language *place_language(const Core *core, const Place *place)
{
    const Language *own = language_by_code(place->language);

    return own != NULL ? own : core->settings->language;
}

Audience place_audience(const Core *core, const Place *place)
{
    return (Audience){place_prefix(core, place), place_language(core, place)};
}

Audience place_brief_audience(const Core *core, const Place *place)
{
    return (Audience){place->direct ? "" : place_prefix(core, place), place_language(core, place)};
}

const Style *place_style(const Core *core, const Place *place)
{
    const Style *own = style_find(place->style);
    const Style *usual = style_find(core->settings->style);

    if (own != NULL)
        return own;
    /* The operator chooses one style for all networks, and a tall one is not meant for this one. */
    if (accounts_can(core, place, CHAT_COUNTS_LINES) &&
        (usual == NULL || usual->shape == SHAPE_TALL))
        return style_find("compact");
    if (usual != NULL)
        return usual;
    return style_find(accounts_can(core, place, CHAT_MONOSPACE) ? "text" : "emoji");
}

gboolean place_is_narrow(const Core *core, const Place *place)
{
    return place->direct && accounts_can(core, place, CHAT_NARROW_DIRECT);
}

gboolean place_is_flooded_by(const Core *core, const Place *place, const Style *style)
{
    return style->shape == SHAPE_TALL && !place->direct &&
           accounts_can(core, place, CHAT_COUNTS_LINES);
}

gboolean place_gets_state(const Core *core, const Place *place)
{
    return place->wants_state || (accounts_find(core, place->account) != NULL &&
                                  !accounts_can(core, place, CHAT_STATE_IS_DEAR | CHAT_TEXT_ONLY));
}

gboolean place_gets_edits(const Core *core, const Place *place)
{
    return place->boards == BOARDS_EDIT && accounts_can(core, place, CHAT_EDITS);
}

gboolean place_gets_threads(const Core *core, const Place *place)
{
    return place->boards == BOARDS_THREAD && accounts_can(core, place, CHAT_THREADS);
}

gboolean place_is_listed(const Core *core, const Place *place, gboolean is_private)
{
    Chat *chat = accounts_find(core, place->account);

    if (place->direct || place->listed != LISTED_IF_CONFIGURED)
        return !place->direct && place->listed == LISTED_YES;
    return !is_private && chat != NULL && chat->ops->is_configured != NULL &&
           chat->ops->is_configured(chat, place->address);
}

/* Without a web board nothing is published unasked, so that turning one on shows no earlier game.
 */
gboolean place_publishes(const Core *core, const Place *place, gboolean is_private)
{
    return place_is_listed(core, place, is_private) &&
           (core->settings->web_url != NULL || place->listed == LISTED_YES);
}

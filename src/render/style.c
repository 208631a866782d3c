#include "render/style.h"

#include "config.h"

static const Style styles[] = {
    {.name = "compact",
     .render = render_compact,
     .legend = SAY_COMPACT_LEGEND,
     .monospace = TRUE,
     .render_chances = render_chances,
     .shape = SHAPE_STRIP,
     .inks = render_compact_inks,
     .played_mark = "?",
     .better_mark = "!",
     .has_numbers = render_compact_has_numbers},
    {.name = "emoji",
     .render = render_emoji,
     .played_mark = EMOJI_PLAYED,
     .better_mark = EMOJI_BETTER,
     .legend = SAY_EMOJI_LEGEND,
     .render_chances = render_chances,
     .shape = SHAPE_TALL,
     .has_numbers = render_emoji_has_numbers,
     .in_emoji = TRUE},
#if HAVE_CAIRO
    {.name = "image",
     .render = render_emoji,
     .played_mark = EMOJI_PLAYED,
     .better_mark = EMOJI_BETTER,
     .render_chances = render_chances,
     .pictured = TRUE,
     .shape = SHAPE_TALL,
     .in_emoji = TRUE},
#endif
    {.name = "text",
     .render = render_text,
     .played_mark = "??",
     .better_mark = "!!",
     .legend = SAY_TEXT_LEGEND,
     .monospace = TRUE,
     .render_chances = render_chances,
     .shape = SHAPE_TALL},
    {.name = "words",
     .render = render_words,
     .render_chances = render_chances_words,
     .shape = SHAPE_PROSE},
};

const Style *style_find(const char *name)
{
    for (gsize i = 0; name != NULL && i < G_N_ELEMENTS(styles); i++) {
        if (g_ascii_strcasecmp(styles[i].name, name) == 0)
            return &styles[i];
    }
    return NULL;
}

const Style *style_as_text(const Style *style)
{
    return style->pictured ? style_find("emoji") : style;
}

char *style_list(Audience audience)
{
    g_auto(GStrv) names = g_new0(char *, G_N_ELEMENTS(styles) + 1);

    for (gsize i = 0; i < G_N_ELEMENTS(styles); i++)
        names[i] = lang_option(audience, styles[i].name);
    return lang_list(audience, (const char *const *)names, SAY_LIST_OR);
}

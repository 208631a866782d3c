#include "render/style.h"

#include "config.h"

static const Style styles[] = {
    {"compact", render_compact, SAY_COMPACT_LEGEND, TRUE, render_chances, FALSE, SHAPE_STRIP,
     render_compact_inks},
    {"emoji", render_emoji, SAY_EMOJI_LEGEND, FALSE, render_chances, FALSE, SHAPE_TALL, NULL},
#if HAVE_CAIRO
    {"image", render_emoji, SAY_NOTHING, FALSE, render_chances, TRUE, SHAPE_TALL, NULL},
#endif
    {"text", render_text, SAY_TEXT_LEGEND, TRUE, render_chances, FALSE, SHAPE_TALL, NULL},
    {"words", render_words, SAY_NOTHING, FALSE, render_chances_words, FALSE, SHAPE_PROSE, NULL},
};

const Style *style_find(const char *name)
{
    for (gsize i = 0; name != NULL && i < G_N_ELEMENTS(styles); i++) {
        if (g_ascii_strcasecmp(styles[i].name, name) == 0)
            return &styles[i];
    }
    return NULL;
}

char *style_list(Audience audience)
{
    const char *names[G_N_ELEMENTS(styles) + 1] = {NULL};

    for (gsize i = 0; i < G_N_ELEMENTS(styles); i++)
        names[i] = styles[i].name;
    return lang_list(audience, names, SAY_LIST_OR);
}

#include "host/style.h"

#include "host/sentences.h"

static const Style styles[] = {
    {"emoji", render_emoji, SAY_EMOJI_LEGEND, FALSE, render_chances, FALSE},
    {"text", render_text, SAY_TEXT_LEGEND, TRUE, render_chances, FALSE},
    {"words", render_words, NULL, FALSE, render_chances_words, FALSE},
#if HAVE_CAIRO
    {"image", render_emoji, NULL, FALSE, render_chances, TRUE},
#endif
};

const Style *style_find(const char *name)
{
    for (gsize i = 0; name != NULL && i < G_N_ELEMENTS(styles); i++) {
        if (g_ascii_strcasecmp(styles[i].name, name) == 0)
            return &styles[i];
    }
    return NULL;
}

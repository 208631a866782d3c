#include "host/core/codes.h"

#include <string.h>

/* 31^12 is about 2^59. Nothing in the alphabet is easily taken for something else. */
static const char alphabet[] = "23456789abcdefghjkmnpqrstuvwxyz";
enum {
    CODE_LENGTH = 12
};

char *code_new_secret(World *world, int letters)
{
    GString *secret = g_string_new(NULL);

    for (int i = 0; i < letters; i++)
        g_string_append_c(secret, alphabet[world->random(world) % (sizeof alphabet - 1)]);
    return g_string_free(secret, FALSE);
}

char *code_new(World *world)
{
    g_autofree char *letters = code_new_secret(world, CODE_LENGTH);

    return g_strdup_printf("%.4s-%.4s-%.4s", letters, letters + 4, letters + 8);
}

char *code_hash(const char *typed)
{
    g_autoptr(GString) code = g_string_new(NULL);

    for (; *typed != '\0'; typed++) {
        if (g_ascii_isalnum(*typed))
            g_string_append_c(code, g_ascii_tolower(*typed));
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, code->str, -1);
}

gboolean code_is_shaped(const char *typed)
{
    int letters = 0;
    int breaks = 0;

    for (; *typed != '\0'; typed++) {
        if (*typed == '-' || *typed == ' ')
            breaks += letters % 4 != 0;
        else if (strchr(alphabet, g_ascii_tolower(*typed)) != NULL)
            letters++;
        else
            return FALSE;
    }
    return letters == CODE_LENGTH && breaks == 0;
}

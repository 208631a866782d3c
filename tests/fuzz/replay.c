/* The main() of a target without libFuzzer: runs the files that are named, or else its corpus. */
#include <stdio.h>
#include <string.h>

#include "../unit/unit.h"
#include "fuzz.h"

static void replay(const char *path)
{
    g_autofree char *bytes = NULL;
    gsize size = 0;

    fprintf(stderr, "%s\n", path);
    REQUIRE_OF(path, g_file_get_contents(path, &bytes, &size, NULL));

    /* With no NUL after it, as libFuzzer would give it. */
    g_autofree uint8_t *exact = g_memdup2(bytes, size);
    LLVMFuzzerTestOneInput(exact, size);
}

static void replay_corpus(const char *program)
{
    const char *target = strrchr(program, '_');
    int count = 0;

    REQUIRE_OF(program, target != NULL);

    g_autofree char *corpus = g_strconcat("fuzz/corpus/", target + 1, NULL);
    g_autofree char *folder = unit_path(corpus);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL; count++) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        replay(path);
    }
    REQUIRE_OF(folder, count > 0);
}

int main(int argc, char **argv)
{
    if (argc == 1)
        replay_corpus(argv[0]);
    for (int i = 1; i < argc; i++)
        replay(argv[i]);
    return 0;
}

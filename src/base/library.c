#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "base/library.h"

#include <dlfcn.h>
#include <string.h>

#include "base/log.h"

gboolean library_load(const char *file)
{
    void *library = dlopen(file, RTLD_NOW | RTLD_GLOBAL | RTLD_NODELETE);

    if (library == NULL) {
        log_error("cannot load a library: %s; install it again", dlerror());
        return FALSE;
    }
    dlclose(library);
    return TRUE;
}

LibraryFunction *library_find(const char *name)
{
    void *address = dlsym(RTLD_NEXT, name);
    LibraryFunction *function;

    /* As the linker would have, at the start. */
    if (address == NULL)
        g_error("%s is missing from a library that is older than this build", name);
    memcpy(&function, &address, sizeof function);
    return function;
}

/* Shared libraries that are loaded when they are first needed. Cairo brings X11 with it and libolm
 * the C++ library: a seventh of the memory of a bot that uses neither. */
#pragma once

#include <glib.h>

/* Whether its functions can be called. It may be asked any number of times. */
gboolean library_load(const char *file);

/* Stands for a function of a library that has been loaded, with the type that its header gives it:
 * `#define name LIBRARY_FUNCTION(name)`. A function that lacks such a line fails to link.
 * It is the library's, even if the program defines a function of that name. */
#define LIBRARY_FUNCTION(name) ((__typeof__(name) *)library_find(#name))

typedef void LibraryFunction(void);
LibraryFunction *library_find(const char *name);

/* The few lines with which the bot introduces itself. */
#pragma once

#include "host/core/core.h"
#include "lang/lang.h"
#include "model/place.h"

/* Whether the place has yet to hear them. A program that reads a transcript never does. */
gboolean welcome_is_due(const Core *core, const Place *place);

/* Adds them to a message for a saved place, and notes that the place has had them. */
void welcome_add(Prose *prose, Core *core, Place *place);

/* Sends them by themselves, if they are due. */
void welcome_greet(Core *core, Place *place);

/* The few lines with which the bot introduces itself. */
#pragma once

#include "host/core/core.h"
#include "model/place.h"

/* Whether the place has yet to hear them. A program that reads a transcript never does. */
gboolean welcome_is_due(const Core *core, const Place *place);

/* Sends them to a saved place, if they are due. */
void welcome_greet(Core *core, Place *place);

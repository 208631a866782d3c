/* The settings in force in a place: its own choices, else the operator's, as far as its network
 * allows. */
#pragma once

#include "host/core/core.h"
#include "model/place.h"
#include "render/style.h"

const char *place_prefix(const Core *core, const Place *place);
const Language *place_language(const Core *core, const Place *place);
Audience place_audience(const Core *core, const Place *place);
/* For sentences that say what to type. In a direct chat they leave the prefix out. */
Audience place_brief_audience(const Core *core, const Place *place);

const Style *place_style(const Core *core, const Place *place);
/* Whether emoji boards there have their labels below the rows. */
gboolean place_is_narrow(const Core *core, const Place *place);
/* Whether boards in a style would be too many lines for this room. */
gboolean place_is_flooded_by(const Core *core, const Place *place, const Style *style);

/* Whether boards there carry boardUpdate. */
gboolean place_gets_state(const Core *core, const Place *place);
/* Whether each game there has one board, which is edited. */
gboolean place_gets_edits(const Core *core, const Place *place);
/* Whether each new game there gets a thread. */
gboolean place_gets_threads(const Core *core, const Place *place);

/* Whether strangers may find the challenges that are made there. `is_private` is as in a ChatPlace.
 */
gboolean place_is_listed(const Core *core, const Place *place, gboolean is_private);
/* Whether they may also find what begins there now on the web. */
gboolean place_publishes(const Core *core, const Place *place, gboolean is_private);

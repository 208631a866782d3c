/* What someone who is challenged, or made an offer, is told. */
#pragma once

#include "host/core/core.h"
#include "lang/lang.h"
#include "model/game.h"

/* "you play O, 5+3", to be freed. */
char *invitation_terms(Audience audience, const Game *game);

/* Tells a place of a challenge. `challenger` is a name that is fit for a sentence, and `how` says
 * where to answer. `aside` goes on a line of its own, and may be SAY_NOTHING. */
void invitation_send(Core *core, const Game *game, const Place *place, const char *challenger,
                     Sentence how, Sentence aside);

/* Puts the game's draw or takeback offer to the opponent, in one of their places. */
void invitation_ask_in(Core *core, const Game *game, const Place *place);

/* Tells the opponent of a rematch that was offered in `here`. Returns whether they were told there.
 */
gboolean invitation_send_rematch(Core *core, const Game *game, const Place *here);

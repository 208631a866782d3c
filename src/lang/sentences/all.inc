/* The catalogue: everything that the bot says. lang/lang.h lists the arguments in braces.
 *
 * A reply begins in lower case, since in a room it follows the sender's name. No message may begin
 * with a command, or another bot would run it. After a change here, run contrib/update-template. */
#include "lang/sentences/boards.inc"
#include "lang/sentences/coach.inc"
#include "lang/sentences/commands.inc"
#include "lang/sentences/game_night.inc"
#include "lang/sentences/help.inc"
#include "lang/sentences/page.inc"
#include "lang/sentences/people.inc"
#include "lang/sentences/playing.inc"
#include "lang/sentences/quiet.inc"
#include "lang/sentences/records.inc"
#include "lang/sentences/web.inc"

#define TYPED(kind, name, text) SENTENCE(name, text)
#include "lang/sentences/typed.inc"
#undef TYPED

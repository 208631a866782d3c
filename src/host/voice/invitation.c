#include "host/voice/invitation.h"

#include "host/core/place_settings.h"
#include "host/voice/announce.h"
#include "host/voice/caption.h"
#include "host/voice/names.h"
#include "host/voice/say.h"

char *invitation_terms(Audience audience, const Game *game)
{
    Sentence side = game->challenger == SIDE_X ? SAY_YOU_PLAY_O : SAY_YOU_PLAY_X;
    g_autofree char *terms = caption_terms(audience, game);
    Prose prose = prose_new(audience);

    prose_add(&prose, "", game->toss ? SAY_SIDES_BY_TOSS : side);
    prose_add_text(&prose, ", ", terms);
    return prose_take(&prose);
}

void invitation_send(Core *core, const Game *game, const Place *place, const char *challenger,
                     Sentence how, Sentence aside)
{
    Side side = side_other(game->challenger);
    g_auto(Prose) prose = prose_new(place_audience(core, place));
    g_autofree char *opponent = names_to_call(core, game, side, place);
    g_autofree char *terms = invitation_terms(prose.audience, game);

    if (game->seats[side].player == 0) {
        prose_add(&prose, "", SAY_CHALLENGED_ANYONE, .name = challenger, .game = game->id,
                  .terms = terms);
    } else {
        prose_add(&prose, "", SAY_CHALLENGED, .name = opponent, .other = challenger,
                  .game = game->id, .terms = terms);
        prose_add(&prose, " ", how);
        prose_add(&prose, "\n", aside);
    }
    say_text(core, place, game->seats[side].identity, prose.text->str);
}

gboolean invitation_send_rematch(Core *core, const Game *game, const Place *here)
{
    Side side = side_other(game->challenger);
    g_autoptr(GPtrArray) places = announce_places_of_side(core, game, side);
    g_autofree char *name = names_shown(core, game, game->challenger, here);
    gboolean told_here = FALSE;

    for (guint i = 0; i < places->len; i++) {
        const Place *place = places->pdata[i];
        g_autofree char *terms = invitation_terms(place_audience(core, place), game);
        announce_to_side_in(
            core, game, side, place,
            PHRASE(SAY_REMATCH_OFFERED, .name = name, .game = game->id, .terms = terms));
        told_here |= place->id == here->id;
    }
    return told_here;
}

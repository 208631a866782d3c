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
        prose_add(&prose, " ", place->direct ? SAY_ANSWER_IN_A_WORD : how);
        prose_add(&prose, "\n", aside);
    }
    say_question(core, place, game->seats[side].identity, game, prose.text->str);
}

static void ask(Core *core, const Game *game, Side side, const Place *place, const Phrase *phrase,
                Sentence how)
{
    g_auto(Prose) prose = prose_new(place_audience(core, place));
    g_autofree char *name = names_to_call(core, game, side, place);
    g_autofree char *text = lang_format(prose.audience, phrase);

    prose_add(&prose, "", SAY_TO_PERSON, .name = name, .text = text);
    prose_add(&prose, " ", place->direct ? SAY_ANSWER_IN_A_WORD : how);
    say_question(core, place, game_identity_in(game, side, place), game, prose.text->str);
}

void invitation_ask_in(Core *core, const Game *game, const Place *place)
{
    ask(core, game, side_other(game->offerer), place,
        PHRASE(game->offer == OFFER_DRAW ? SAY_DRAW_OFFERED : SAY_UNDO_OFFERED, .game = game->id),
        SAY_ANSWER_OR_PLAY_ON);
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
        ask(core, game, side, place,
            PHRASE(SAY_REMATCH_OFFERED, .name = name, .game = game->id, .terms = terms),
            SAY_ANSWER);
        told_here |= place->id == here->id;
    }
    return told_here;
}

/* The web command: the links to the web board, and signing out of it. */
#include "host/club/guests.h"
#include "host/command/handlers.h"
#include "host/command/pick_game.h"
#include "host/core/place_settings.h"
#include "host/core/sign_in.h"
#include "host/voice/links.h"
#include "host/voice/private_play.h"
#include "host/voice/say.h"

static void sign_out(Request *request)
{
    request_reply(request, SAY_SIGNED_OUT);
    if (request->event->sender.guest) {
        guests_erase(request->core, request->player, &request->event->sender, request->place->id);
        request->player = 0;
    } else {
        store_sessions_end(request->core->store, request->player);
    }
}

/* A game that began before there was a web board gets its key now. */
static void add_link_to_watch(Prose *prose, const Request *request, Game *game)
{
    if (links_make_key(request->core, game))
        store_game_save(request->core->store, game);

    g_autofree char *link = links_to_game(request->core, game, request->place);
    if (link != NULL)
        prose_add(prose, "\n", SAY_WATCH_ON_THE_WEB, .game = game->id, .link = link);
    else
        prose_add(prose, "\n", SAY_LINK_ONLY_WHERE_PLAYED, .game = game->id);
}

static void add_link_to_sign_in(Prose *prose, const Request *request)
{
    g_autofree char *ticket = sign_in_open(request->core, SESSION_TICKET, &request->event->sender);
    g_autofree char *link = links_to_sign_in(request->core, ticket);

    prose_add(prose, "\n", SAY_SIGN_IN_LINK, .count = TICKET_MINUTES, .link = link);
}

/* The link is as secret as the room in which it was asked for. Returns whether it could be sent. */
static gboolean send_link_in_private(const Request *request)
{
    Core *core = request->core;
    Chat *chat = request->chat;
    g_autoptr(Place) place = private_play_reach(
        core, request->player, request->event->sender.identities[0], request->place);

    if (place == NULL)
        return FALSE;

    g_auto(Prose) prose = prose_new(place_audience(core, place));
    add_link_to_sign_in(&prose, request);
    place->secret =
        chat->ops->is_encrypted != NULL && chat->ops->is_encrypted(chat, request->place->address);
    say_text(core, place, NULL, prose.text->str);
    return TRUE;
}

/* A page gets no sign-in link, so that a stolen session cannot make more. */
static void give_links(Request *request)
{
    int64_t named = pick_named(request);
    g_autoptr(Game) game = named != 0 ? pick_visible(request, named) : pick_likeliest(request);
    g_auto(Prose) prose = prose_new(request_audience(request));

    if (request->refused)
        return;
    if (request_is_from_page(request))
        prose_add(&prose, "", SAY_SIGNED_IN_ALREADY);
    else if (request->event->sender.relayed)
        prose_add(&prose, "", SAY_NOT_THROUGH_A_BRIDGE);
    else if (request->place->direct)
        add_link_to_sign_in(&prose, request);
    else
        prose_add(&prose, "",
                  send_link_in_private(request) ? SAY_SIGN_IN_SENT : SAY_SIGN_IN_UNSENT);
    if (game != NULL)
        add_link_to_watch(&prose, request, game);
    say_reply_text(request->core, request->place, request->event->sender.name, prose.text->str);
}

void command_web(Request *request)
{
    static const char *const ways_in[] = {"", "login", "log in", "signin", "sign in", "link", NULL};
    static const char *const ways_out[] = {"logout", "log out", "signout", "sign out", NULL};
    const char *arguments = request->line->arguments;

    /* Sessions outlast a spell without a web board, so they can be ended during one. */
    if (words_is_one_of(arguments, ways_out))
        sign_out(request);
    else if (!request_is_within_limits(request))
        return;
    else if (request->core->settings->web_url == NULL)
        request_refuse(request, SAY_NO_WEB);
    else if (!words_is_one_of(arguments, ways_in))
        request_refuse_usage(request);
    else
        give_links(request);
}

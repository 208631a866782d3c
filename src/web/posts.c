#include "web/posts.h"

#include "base/text.h"
#include "host/club/guests.h"
#include "host/core/players.h"
#include "host/core/throttle.h"
#include "host/core/turn_time.h"
#include "host/core/wall_clock.h"
#include "store/games.h"
#include "store/places.h"
#include "web/page_chat.h"

enum {
    NEW_GUESTS_PER_MINUTE = 60,
    NEW_GUESTS_OF_ONE_CLIENT_PER_MINUTE = 5,
    COOKIE_SECONDS = 365 * 24 * 60 * 60, /* It is the server that ends a session. */
};

static json_object *new_answer(gboolean ok)
{
    json_object *answer = json_object_new_object();

    json_set_flag(answer, "ok", ok);
    return answer;
}

/* The page itself is the same for all, so it needs no cookie when a link from a chat opens it. */
static void sign_in(const Visit *visit, const char *secret)
{
    const WebOptions *options = visit->web->options;
    g_autofree char *name = site_cookie_name(visit->web);
    g_autofree char *cookie =
        g_strdup_printf("%s=%s; Path=%s/; Max-Age=%d; HttpOnly; SameSite=Strict%s", name, secret,
                        options->root, COOKIE_SECONDS, options->is_https ? "; Secure" : "");

    if (!visit_commit(visit))
        return;
    http_add_header(visit->call->exchange, "Set-Cookie", cookie);
    visit_answer(visit, HTTP_OK, new_answer(TRUE));
}

static void redeem_ticket(const Visit *visit, const char *ticket)
{
    g_autofree char *secret = sign_in_redeem(visit->web->core, ticket);

    if (secret != NULL)
        sign_in(visit, secret);
    else
        visit_refuse(visit, HTTP_FORBIDDEN, SAY_WEB_BAD_TICKET);
}

static void admit_guest(const Visit *visit, const char *typed)
{
    Core *core = visit->web->core;
    g_autofree char *clean = text_clean(typed);
    g_autofree char *name = text_line(clean, HTTP_BODY_BYTES_MAX);

    if (!text_is_visible(name) || g_utf8_strlen(name, -1) > GUEST_NAME_MAX) {
        visit_refuse(visit, HTTP_BAD_REQUEST, SAY_BAD_NAME, .count = GUEST_NAME_MAX);
        return;
    }
    if (!visit_is_within_limit(visit, "guest", NEW_GUESTS_OF_ONE_CLIENT_PER_MINUTE))
        return;

    g_autofree char *secret =
        throttle_take(core->throttle, "web\nguests", NEW_GUESTS_PER_MINUTE, core_now(core))
            ? guests_admit(core, name)
            : NULL;
    if (secret != NULL)
        sign_in(visit, secret);
    else
        visit_refuse(visit, HTTP_TOO_MANY_REQUESTS, SAY_WEB_TOO_MANY_GUESTS);
}

void post_session(const Visit *visit)
{
    const char *ticket = visit_text(visit, "token");
    const char *name = visit_text(visit, "guest");

    wall_clock_follow(visit->web->core);
    if ((ticket == NULL) == (name == NULL))
        visit_refuse(visit, HTTP_BAD_REQUEST, SAY_WEB_BAD_BODY, .text = "\"token\" / \"guest\"");
    else if (ticket != NULL)
        redeem_ticket(visit, ticket);
    else if (!visit->web->options->guests)
        visit_refuse(visit, HTTP_FORBIDDEN, SAY_WEB_NO_GUESTS);
    else
        admit_guest(visit, name);
}

static gboolean is_voter(const Visit *visit, const Game *game)
{
    Core *core = visit->web->core;
    g_autoptr(Place) room =
        game->kind == GAME_TOGETHER ? store_place_get(core->store, game->home) : NULL;

    return room != NULL && players_is_in_room(core, visit->player, room);
}

/* A page says which position or offer its command is meant for, since it may be behind. Only a
 * player's or a voter's command is checked, or the answer would tell of a hidden game. */
static gboolean is_outdated(const Visit *visit)
{
    g_autoptr(Game) game = store_game_get(visit->web->core->store, visit_number(visit, "game"));
    int64_t step = visit_number(visit, "step");
    int64_t question = visit_number(visit, "question");

    return game != NULL && (game_seats(game, visit->player) || is_voter(visit, game)) &&
           ((step >= 0 && step != game->step) ||
            (question >= 0 && question != game_question(game)));
}

static void run_command(const Visit *visit, const char *text)
{
    Web *web = visit->web;
    int64_t last_game = store_games_last_id(web->core->store);

    sign_in_touch(web->core, visit->session);
    place_free(page_chat_place(visit));

    IntakeVerdict verdict = page_chat_command(web->chat, visit->session, text);
    int64_t new_game = store_games_last_id(web->core->store);
    gboolean committed = visit_commit(visit);
    g_autoptr(json_object) messages = page_chat_take_answers(web->chat);
    if (!committed)
        return;
    if (verdict == INTAKE_OVER_LIMIT) {
        visit_refuse(visit, HTTP_TOO_MANY_REQUESTS, SAY_WEB_TOO_FAST);
        return;
    }

    json_object *answer = new_answer(verdict == INTAKE_DONE);
    json_set(answer, "messages", g_steal_pointer(&messages));
    if (new_game != last_game)
        json_set_number(answer, "created", new_game);
    visit_answer(visit, HTTP_OK, answer);
}

void post_command(const Visit *visit)
{
    const char *text = visit_text(visit, "text");

    if (text == NULL)
        visit_refuse(visit, HTTP_BAD_REQUEST, SAY_WEB_BAD_BODY, .text = "\"text\"");
    else if (is_outdated(visit))
        visit_refuse(visit, HTTP_CONFLICT, SAY_WEB_MOVED_ON);
    else
        run_command(visit, text);
}

void post_shown(const Visit *visit)
{
    Core *core = visit->web->core;
    const Game *game = visit->game;
    int64_t step = visit_number(visit, "step");

    if (step < 0) {
        visit_refuse(visit, HTTP_BAD_REQUEST, SAY_WEB_BAD_BODY, .text = "\"step\"");
        return;
    }
    if (game_awaits(game, visit->player) && step == game->step) {
        g_autoptr(Place) place = page_chat_place(visit);
        wall_clock_follow(core);
        turn_start_clock(core, game->id, game->step, place->id);
    }
    if (visit_commit(visit))
        visit_answer(visit, HTTP_OK, new_answer(TRUE));
}

#include "host/club/new_game.h"

#include "host/club/referee.h"
#include "host/core/accounts.h"
#include "host/core/codes.h"
#include "host/core/players.h"
#include "store/follows.h"
#include "store/games.h"
#include "store/players.h"

/* Other people's challenges do not count, or those people could lock a player out. */
gboolean new_game_is_allowed(Core *core, int64_t player, int limit)
{
    g_autoptr(GPtrArray) games = store_games_of_player(core->store, player);
    int count = 0;

    for (guint i = 0; i < games->len; i++) {
        const Game *game = games->pdata[i];
        count += game->status == GAME_RUNNING || game->seats[game->challenger].player == player;
    }
    return count < limit;
}

static Game *from_plan(Core *core, const GamePlan *plan)
{
    Game *game = g_new(Game, 1);
    Seat *seat = &game->seats[plan->terms.side];

    *game = (Game){.home = plan->home->id,
                   .private = plan->private,
                   .casual = plan->terms.casual || players_is_unrated(plan->user),
                   .toss = plan->terms.toss,
                   .challenger = plan->terms.side,
                   .clock = plan->terms.clock};
    players_seat(core, seat, plan->player, plan->user);
    seat->place = game->home;
    return game;
}

static Game *open_at_home(Core *core, const GamePlan *plan, Game *game)
{
    referee_open(core, game);
    store_follow(core->store, game, plan->home, (Following){0});
    return game;
}

/* The same person in the same place, with nothing of a game that they have played. */
static Seat fresh_seat(const Seat *seat)
{
    return (Seat){.player = seat->player,
                  .identity = g_strdup(seat->identity),
                  .label = g_strdup(seat->label),
                  .place = seat->place,
                  .chosen_name = g_strdup(seat->chosen_name)};
}

Game *new_game_against_person(Core *core, const GamePlan *plan, const Seat *opponent)
{
    Game *game = from_plan(core, plan);

    game->seats[side_other(game->challenger)] = fresh_seat(opponent);
    return open_at_home(core, plan, game);
}

Game *new_game_against_code(Core *core, const GamePlan *plan, const char *code)
{
    Game *game = from_plan(core, plan);

    game->code = code_hash(code);
    /* So the link to its page is also the way to accept it. */
    if (core->settings->web_url != NULL)
        game->key = g_strdup(code);
    return open_at_home(core, plan, game);
}

Game *new_game_against_bot(Core *core, const GamePlan *plan)
{
    Game *game = from_plan(core, plan);
    Chat *chat = accounts_find(core, plan->home->account);
    const AiPlayer *level =
        plan->terms.level != NULL ? plan->terms.level : ai_player_or_default(core->settings->level);

    game->level = g_strdup(level->level);
    game->seats[side_other(game->challenger)].label =
        g_strdup(chat->ops->own_name(chat, plan->home->address));
    return open_at_home(core, plan, game);
}

Game *new_game_together(Core *core, const GamePlan *plan, int64_t window)
{
    GamePlan for_room = *plan;

    for_room.player = store_player_new(core->store);
    for_room.user = &(ChatUser){.identities = {"room"}, .name = "room"};

    Game *game = new_game_against_bot(core, &for_room);
    game->kind = GAME_TOGETHER;
    game->vote_window = window;
    return game;
}

Game *new_game_of_seats(Core *core, const Place *home, const Game *model)
{
    Game *game = g_new(Game, 1);

    *game = (Game){.home = home->id,
                   .tournament = model->tournament,
                   .private = model->private,
                   .casual = model->casual,
                   .toss = model->toss,
                   .clock = model->clock,
                   .key = g_strdup(model->key),
                   .seats = {fresh_seat(&model->seats[SIDE_X]), fresh_seat(&model->seats[SIDE_O])}};
    return open_at_home(core, &(GamePlan){.home = home}, game);
}

Game *new_game_rematch(Core *core, const GamePlan *plan, Game *old)
{
    Game *game = g_new(Game, 1);

    *game = (Game){
        .home = old->home,
        .private = old->private || old->opened != 0,
        .kind = old->kind == GAME_APART ? GAME_APART : GAME_PLAIN,
        .casual = old->casual,
        .challenger = game_side_against(old, plan->player),
        .level = g_strdup(old->level),
        .clock = old->clock,
        .seats = {fresh_seat(&old->seats[SIDE_O]), fresh_seat(&old->seats[SIDE_X])},
    };
    /* Nobody has to agree to a game against the bot, so it must not be started in a room from afar.
     */
    if (old->level != NULL)
        game->home = game->seats[game->challenger].place = plan->home->id;
    if (game->home == plan->home->id)
        game->private = plan->private || (old->level == NULL && game->private);

    referee_open(core, game);
    if (game->home == old->home)
        store_follow_as_before(core->store, game, old);
    else
        store_follow(core->store, game, plan->home, (Following){0});
    old->rematch = game->id;
    store_game_save(core->store, old);
    return game;
}

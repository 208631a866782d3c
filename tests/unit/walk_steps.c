/* What the walk's people type. A new command needs a row in `steps`, or the walk fails. */
#include <string.h>

#include "host/command/table.h"
#include "walk.h"

/* Who mostly takes a step, and about which game. One time in five it is anyone, about any game. */
typedef enum {
    BY_ANYONE,
    BY_INVITED, /* Whoever may accept a challenge. */
    BY_ON_TURN,
    BY_PLAYER,  /* Of a running game. */
    BY_VETERAN, /* A player of a finished game. */
    BY_ADMIN,
    IN_PRIVATE, /* Anyone, in their own direct place. */
} Who;

typedef struct {
    int weight;
    Who who;
    /* A word that begins with $ is filled in: see fill_in(). One that ends in ? may be left out,
     * and of a|b one is chosen. */
    const char *line;
    const char *success; /* A pattern that only an answer to a command that worked has. */
} Step;

static const Step steps[] = {
    {6, BY_ANYONE, "play o|toss? 5+3|1d?", "\\(O\\)"},
    {14, BY_ANYONE, "challenge $name|$name|$address? o|toss? 30+3|1d|casual?", "challenges"},
    {3, BY_ANYONE, "challenge", "challenge"},
    {22, BY_INVITED, "accept $game?", "\\(O\\)"},
    {4, BY_ANYONE, "accept $code", "\\(O\\)"},
    {6, BY_PLAYER, "accept $game?", "agreed|took back"},
    {2, BY_INVITED, "decline $game|$name|$code?", "declined"},
    {1, BY_PLAYER, "decline $game?", "declined"},
    {3, BY_PLAYER, "cancel $game?", "cancelled|withdrawn"},
    {6, BY_ANYONE, "seek $clock", "\\(O\\)"},
    {1, BY_ANYONE, "seek off", "no longer waiting"},
    {1, BY_ANYONE, "notify on|off", "I will tell you"},
    /* None is started: test_tournaments.c has a walk of its own for that. */
    {2, BY_ANYONE, "tournament cancel|double|2d?", "everyone plays everyone"},
    {2, BY_ANYONE, "join", "Signed up"},
    {1, BY_ANYONE, "leave", "No longer in"},
    {1, BY_ANYONE, "standings", "Signed up"},
    {120, BY_ON_TURN, "move $game $cell", "played"},
    {15, BY_PLAYER, "move $game? $cell", "played"},
    {4, BY_PLAYER, "board $game?", "\\[board"},
    {3, BY_ANYONE, "games", "Games here"},
    {5, BY_PLAYER, "resign $game?", "resigned"},
    {4, BY_PLAYER, "draw $game?", "asks for a draw"},
    {3, BY_PLAYER, "undo $game?", "takeback"},
    {5, BY_VETERAN, "rematch $game", "offers a rematch"},
    {2, BY_ANYONE, "set style text|words|compact|emoji", "are now in"},
    {2, BY_ANYONE, "set boards all|all|edit|thread|results", "now"},
    {1, BY_ANYONE, "set buttons on|off", "arrows under"},
    {1, BY_ANYONE, "set lock|state|prefix? on|off|u!?", "now|Settings"},
    {3, BY_ANYONE, "set listed on|off", "[Ss]trangers can"},
    {2, BY_ON_TURN, "hint $game?", ", try \\d"},
    {1, BY_VETERAN, "review $game?", "Review of"},
    {1, BY_VETERAN, "retry $game 1|2", "from move"},
    {1, BY_ANYONE, "ahead $game?", "after move"},
    {1, BY_ANYONE, "learn", "Lesson 1"},
    {1, BY_ANYONE, "puzzle easy?", "[Pp]uzzle"},
    {4, BY_ANYONE, "web $game?", "signs your browser in"},
    {3, BY_PLAYER, "web $game?", "Watch #"},
    {1, BY_ANYONE, "web logout", "signed out"},
    {4, BY_PLAYER, "claim $game?", "wins"},
    {4, BY_PLAYER, "watch $game", "\\[board"},
    {3, BY_ANYONE, "watch $game", "\\[board"},
    {3, BY_ANYONE, "unwatch $game?", "no longer shown"},
    {4, BY_PLAYER, "open $game?", "is open"},
    {6, BY_PLAYER, "say $game? $talk", "says:"},
    {1, BY_ANYONE, "mute", "no longer hears"},
    {3, BY_ANYONE, "unmute", "hears again"},
    {2, BY_ANYONE, "block $name|$address?", "have blocked"},
    {5, BY_ANYONE, "unblock $name|$address?", "no longer blocked"},
    {2, BY_ANYONE, "end $game", "ended by a moderator"},
    {3, BY_ANYONE, "stats $name|$address?", "Rating of"},
    {1, BY_ANYONE, "top week|month?", "Best ratings"},
    {4, BY_ANYONE, "history $name|$name|$address?", "Last games"},
    {2, BY_VETERAN, "replay $game? 1?", "Replay"},
    {2, BY_VETERAN, "export $game?", "uttt 1"},
    {1, BY_ANYONE, "uttt 1 moves=40,36", "Pasted record"},
    {2, IN_PRIVATE, "link $code?", "now one player"},
    {2, BY_ANYONE, "forget yes|yes|no?", "forgotten you"},
    {2, BY_ANYONE, "name $newname?", "now shown as"},
    {3, BY_ANYONE, "seat $code?", "yours again"},
    {1, BY_ADMIN, "admin status", "Games:"},
    {1, BY_ADMIN, "admin end $game", "ended by an admin"},
    {1, BY_ANYONE, "rules", "Nine small"},
    {1, BY_ANYONE, "help more|block|end?", "Usage"},
};

static int roll(Walk *walk, guint sides)
{
    return g_rand_int_range(walk->chance, 0, (gint32)sides);
}

static const char *any_place(Walk *walk, const Account *account)
{
    const char *places[] = {MASKED_ROOM,
                            MASKED_ROOM,
                            walk_text(walk, MASKED_ROOM "/%s", account->identity),
                            PUBLIC_ROOM,
                            PUBLIC_ROOM,
                            "other",
                            PRIVATE_ROOM,
                            walk_own_place(walk, account),
                            walk_own_place(walk, account)};

    return places[roll(walk, account->name != NULL ? G_N_ELEMENTS(places) : 3)];
}

/* One of the latest games that have the status, or else any game. NULL if there is none. */
static const WalkGame *some_game(Walk *walk, GameStatus status)
{
    const WalkGame *found = walk_game(walk, roll(walk, walk->games->len + 1));

    for (guint id = walk->games->len, wanted = 1 + (guint)roll(walk, 4); id > 0 && wanted > 0;
         id--) {
        if (walk_game(walk, id)->status == status) {
            found = walk_game(walk, id);
            wanted--;
        }
    }
    return found;
}

/* Mostly the game's own room, if the account can be there. */
static void cast_for(Walk *walk, Act *act, const WalkGame *game, Person *person)
{
    for (int i = 0, first = roll(walk, ACCOUNTS); i < ACCOUNTS; i++) {
        Account *account = &walk->accounts[(first + i) % ACCOUNTS];
        if (person_is(person, account->person))
            act->actor = account;
    }
    act->place = walk_own_place(walk, act->actor);
    if (walk_owner_of(walk, game->home) == NULL && roll(walk, 4) > 0 &&
        (act->actor->name != NULL || place_is_masked(game->home)))
        act->place = game->home;
}

/* Chooses the actor and the place, and returns the game that they have in mind, or NULL. */
static const WalkGame *cast(Walk *walk, Act *act, Who who)
{
    GameStatus status = who == BY_INVITED   ? GAME_CHALLENGE
                        : who == BY_VETERAN ? GAME_OVER
                                            : GAME_RUNNING;
    const WalkGame *game = some_game(walk, status);

    act->actor = &walk->accounts[roll(walk, ACCOUNTS)];
    for (int i = 0; who == BY_ADMIN && i < ACCOUNTS; i++) {
        if (g_strcmp0(walk->accounts[i].name, ADMIN) == 0 && roll(walk, 5) > 0)
            act->actor = &walk->accounts[i];
    }
    act->place = any_place(walk, act->actor);
    if (who == IN_PRIVATE && roll(walk, 5) > 0)
        act->place = walk_own_place(walk, act->actor);
    if (game == NULL || who == BY_ANYONE || who == BY_ADMIN || who == IN_PRIVATE ||
        roll(walk, 5) == 0)
        return game;

    int seat = who == BY_INVITED   ? 1
               : who == BY_ON_TURN ? game->record.position.turn
                                   : roll(walk, 2);
    cast_for(walk, act, game, game->seats[seat].person);
    return game;
}

static const char *some_cell(Walk *walk, const WalkGame *game)
{
    uint8_t cells[CELLS] = {0};
    int count = game != NULL ? position_legal_cells(&game->record.position, cells) : 0;

    return walk_text(walk, "%d", cells[roll(walk, (guint)MAX(count, 1))]);
}

/* Mostly the latest code that goes with the command. People pass their codes on to anyone. */
static const char *some_code(Walk *walk, Act *act)
{
    gboolean is_careless = roll(walk, 5) == 0;

    for (guint i = 0; i < walk->codes->len; i++) {
        const WalkCode *code = walk->codes->pdata[i];
        if (is_careless ? roll(walk, i + 1) == 0 : g_str_equal(code->command, act->command))
            act->code = code;
    }
    return act->code != NULL ? act->code->text : "";
}

static const char *some_person(Walk *walk, Act *act, gboolean by_address)
{
    Account *account = &walk->accounts[roll(walk, ACCOUNTS)];

    act->named = account;
    act->by_address = by_address && account->name != NULL;
    if (act->by_address)
        return account->address;
    return place_is_masked(act->place) || account->name == NULL ? account->nick : account->name;
}

/* Every second seek is for the clock of the one before, which no other has. */
static const char *some_clock(Walk *walk, const Act *act)
{
    if (walk->seeks++ % 2 == 0)
        walk->seeker = (WalkSeeker){act->actor, act->actor->person, act->place};
    return walk_text(walk, "%d.%02d+7", 30 + (walk->seeks - 1) / 200, (walk->seeks - 1) / 2 % 100);
}

static const char *fill_in(Walk *walk, Act *act, const WalkGame *game, const char *word)
{
    if (g_str_equal(word, "$game")) {
        act->game = game != NULL ? game->id : 1;
        return walk_text(walk, "#%d", act->game);
    }
    if (g_str_equal(word, "$cell"))
        return some_cell(walk, game);
    if (g_str_equal(word, "$clock"))
        return some_clock(walk, act);
    if (g_str_equal(word, "$code"))
        return some_code(walk, act);
    if (g_str_equal(word, "$name") || g_str_equal(word, "$address"))
        return some_person(walk, act, g_str_equal(word, "$address"));
    if (g_str_equal(word, "$talk") || g_str_equal(word, "$newname"))
        return act->word = walk_text(walk, "%s%dz", word + 1, walk->step);
    return walk_text(walk, "%s", word);
}

static void take(Walk *walk, const Step *step)
{
    g_auto(GStrv) words = g_strsplit(step->line, " ", -1);
    g_autoptr(GString) text = g_string_new(words[0]);
    Act act = {.command = walk_text(walk, "%s", words[0])};
    const WalkGame *game = cast(walk, &act, step->who);

    for (char **word = words + 1; *word != NULL; word++) {
        gboolean is_optional = g_str_has_suffix(*word, "?");
        g_auto(GStrv) choices = g_strsplit_set(*word, "|?", -1);
        int choice = roll(walk, g_strv_length(choices) - (is_optional ? 1 : 0));
        if (!is_optional || roll(walk, 3) > 0)
            g_string_append_printf(text, " %s", fill_in(walk, &act, game, choices[choice]));
    }
    act.text = text->str;
    if (walk_match(walk, step->success, walk_perform(walk, &act)) != NULL)
        g_hash_table_add(walk->worked, (gpointer)act.command);
}

static void let_time_pass(Walk *walk)
{
    static const int64_t spans[] = {MINUTE, MINUTE, 4 * MINUTE, 7 * HOUR, 25 * HOUR, 8 * DAY};
    int64_t span = spans[roll(walk, G_N_ELEMENTS(spans))];

    g_string_append_printf(walk->log, "= wait %d min\n", (int)(span / MINUTE));
    walk->fake->world.now += span;
    host_tick(walk->fake->host);
    walk_perform(walk, &(Act){0});
}

/* The network loses track of whoever is fleeting. */
static void restart(Walk *walk)
{
    g_string_append(walk->log, "= restart\n");
    host_flush(walk->fake->host);
    fake_restart(walk->fake);
    walk_perform(walk, &(Act){0});
    for (int i = 0; i < ACCOUNTS; i++) {
        if (walk->accounts[i].fleeting)
            walk_rejoin(walk, &walk->accounts[i]);
    }
}

/* Among the steps of one command, or of all if that is NULL. NULL if it has none. */
static const Step *choose_step(Walk *walk, const char *command)
{
    const Step *chosen = NULL;
    int total = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(steps); i++) {
        if (command != NULL && !g_str_equal(walk_match(walk, "^\\w+", steps[i].line), command))
            continue;
        total += steps[i].weight;
        if (roll(walk, (guint)total) < steps[i].weight)
            chosen = &steps[i];
    }
    return chosen;
}

/* One step in ten goes to a command that has yet to work. */
void walk_take_step(Walk *walk)
{
    if (roll(walk, 100) == 0)
        let_time_pass(walk);
    if (roll(walk, 200) == 0)
        restart(walk);

    const Step *step = choose_step(walk, roll(walk, 10) == 0 ? walk_untried_command(walk) : NULL);
    if (step != NULL)
        take(walk, step);
}

const char *walk_untried_command(Walk *walk)
{
    const char *chosen = NULL;
    guint count = 0;

    for (const Command *command = commands; command->name != NULL; command++) {
        if (!g_hash_table_contains(walk->worked, command->name) && roll(walk, ++count) == 0)
            chosen = command->name;
    }
    return chosen;
}

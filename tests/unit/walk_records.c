/* Compares the bot's records with each other, and with the boards that the walk has seen. */
#include <string.h>

#include "store/ratings.h"
#include "walk.h"

/* What the lines of a person's history add up to. */
typedef struct {
    Tally against_people;
    Tally against_bot;
    int gain;
    int games;
} Sums;

static const char *ask(Walk *walk, Account *account, const char *place, const char *text)
{
    const char *command = walk_match(walk, "^\\w+", text);

    return walk_perform(walk,
                        &(Act){.actor = account, .place = place, .command = command, .text = text});
}

static const char *ask_in_private(Walk *walk, Account *account, const char *text)
{
    return ask(walk, account, walk_own_place(walk, account), text);
}

static gboolean belongs_in_history(const WalkGame *game, Person *person)
{
    return game->result != OUTCOME_OPEN && !game->is_puzzle && walk_game_seats(game, person) &&
           !person_is(game->seats[SIDE_X].person, game->seats[SIDE_O].person);
}

static void check_export(Walk *walk, Account *account, WalkGame *game)
{
    static const char *const results[] = {
        [OUTCOME_X] = "X", [OUTCOME_O] = "O", [OUTCOME_DRAW] = "draw"};
    const char *line = ask_in_private(walk, account, walk_text(walk, "export #%d", game->id));
    g_autoptr(GString) moves = g_string_new(NULL);

    for (int ply = 0; ply < game->record.plies; ply++)
        g_string_append_printf(moves, ply > 0 ? ",%d" : "%d", game->record.moves[ply]);
    if (g_strcmp0(walk_match(walk, "result=(\\w+)", line), results[game->result]) != 0 ||
        g_strcmp0(walk_match(walk, "moves=(\\S*)", line), moves->str) != 0)
        walk_fault(walk, "records: the export of #%d differs from its last board", game->id);
    game->is_exported = TRUE;
}

static void add_line(Walk *walk, Account *account, const char *line, Sums *sums)
{
    WalkGame *game = walk_game(walk, walk_number(walk, "^#(\\d+)", line));

    if (game == NULL || !belongs_in_history(game, account->person)) {
        walk_fault(walk, "records: a history has \"%s\", which no board showed", line);
        return;
    }

    Side side = person_is(game->seats[SIDE_X].person, account->person) ? SIDE_X : SIDE_O;
    Tally *tally = game->against_bot ? &sums->against_bot : &sums->against_people;
    gboolean won = strstr(line, " beat ") != NULL;
    gboolean lost = strstr(line, " lost to ") != NULL;
    if (game->result != (won ? side_wins(side) : lost ? side_wins(side_other(side)) : OUTCOME_DRAW))
        walk_fault(walk, "records: \"%s\" differs from the last board", line);
    tally->wins += won;
    tally->losses += lost;
    tally->draws += !won && !lost;
    sums->gain += walk_number(walk, "\\(([-+]\\d+)\\)", line);
    sums->games++;
    walk->records_checked++;
    if (!game->is_exported)
        check_export(walk, account, game);
}

static Sums read_history(Walk *walk, Account *account)
{
    Sums sums = {0};

    for (const char *command = "history"; command != NULL;) {
        const char *page = ask_in_private(walk, account, command);
        g_auto(GStrv) lines = g_strsplit(page, " / ", -1);
        for (char **line = lines; *line != NULL; line++) {
            if (**line == '#')
                add_line(walk, account, *line, &sums);
        }
        command = walk_match(walk, "Older: \\S*(history #\\d+)", page);
    }
    return sums;
}

static gboolean has_tally(Walk *walk, const char *stats, const char *opponent, Tally tally)
{
    const char *line = walk_match(walk, walk_text(walk, "Against %s: ([^/]*)", opponent), stats);

    if (line == NULL)
        line = "";
    return walk_number(walk, "(\\d+) won", line) == tally.wins &&
           walk_number(walk, "(\\d+) lost", line) == tally.losses &&
           walk_number(walk, "(\\d+) drawn", line) == tally.draws;
}

/* Returns the person's rating, or 0. */
static int check_person(Walk *walk, Account *account)
{
    const char *stats = ask_in_private(walk, account, "stats");
    int rating = walk_number(walk, "Rating of \\S+: (\\d+)", stats);
    Sums sums = read_history(walk, account);
    int played = 0;

    for (guint i = 0; i < walk->games->len; i++)
        played += belongs_in_history(walk->games->pdata[i], account->person);
    if (sums.games != played)
        walk_fault(walk, "records: %s's history has %d games of %d", account->identity, sums.games,
                   played);
    if (!has_tally(walk, stats, "people", sums.against_people) ||
        !has_tally(walk, stats, "the bot", sums.against_bot))
        walk_fault(walk, "records: %s's totals differ from their history", account->identity);
    /* Of two linked accounts, only one keeps its rating. */
    if (!person_now(account->person)->has_merged && (rating != 0 ? rating - 1500 : 0) != sums.gain)
        walk_fault(walk, "records: %s's gains do not add up to their rating", account->identity);
    return rating;
}

/* Someone whom the network has lost track of stays on the list, and cannot be asked. */
static gboolean has_rating(const Walk *walk, const int *ratings, const char *name, int rating)
{
    for (guint i = 0; i < walk->people->len; i++) {
        Person *person = person_now(walk->people->pdata[i]);
        gboolean agrees = !person->is_forgotten && person_goes_by(person, name);
        for (int n = 0; n < ACCOUNTS; n++)
            agrees &= !person_is(walk->accounts[n].person, person) || ratings[n] == rating;
        if (agrees)
            return TRUE;
    }
    return FALSE;
}

static void check_top(Walk *walk, const char *room, const int *ratings)
{
    g_auto(GStrv) lines = g_strsplit(ask(walk, &walk->accounts[0], room, "top"), " / ", -1);
    int above = G_MAXINT;

    for (char **line = lines; *line != NULL; line++) {
        const char *name = walk_match(walk, "^\\d+\\. (\\S+)", *line);
        int rating = walk_number(walk, "^\\d+\\. \\S+ (\\d+)", *line);
        if (name == NULL)
            continue;
        if (rating > above || !has_rating(walk, ratings, name, rating))
            walk_fault(walk, "records: \"%s\" in %s is out of order, or differs from !stats", *line,
                       room);
        above = rating;
        walk->records_checked++;
    }
}

void walk_check_records(Walk *walk)
{
    static const char *const rooms[] = {PUBLIC_ROOM, PRIVATE_ROOM, MASKED_ROOM};
    int ratings[ACCOUNTS] = {0};

    for (int i = 0; i < ACCOUNTS; i++)
        ratings[i] = check_person(walk, &walk->accounts[i]);
    for (gsize i = 0; i < G_N_ELEMENTS(rooms); i++)
        check_top(walk, rooms[i], ratings);
}

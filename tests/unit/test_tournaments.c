/* Round robins: their draw, and seeded evenings that are played through the host. An evening knows
 * only what its people typed and what the bot sent, and scores itself. */
#include <json.h>
#include <string.h>

#include "fake_chat.h"
#include "model/round_robin.h"

#define ROOM "open"

enum {
    NEVER = G_MAXINT,
    SEEDS = 4,
};

static RoundRobin drawn(int size, gboolean twice)
{
    RoundRobin event = {.size = size};

    round_robin_draw(&event, twice);
    return event;
}

static void check_round(int size, int round, const char *published)
{
    RoundRobin event = drawn(size, FALSE);
    g_autoptr(GString) ours = g_string_new(NULL);
    int bye = round_robin_bye(&event, round);

    if (bye >= 0)
        g_string_append_printf(ours, " %d-%d", round % 2 ? bye + 1 : size + 1,
                               round % 2 ? size + 1 : bye + 1);
    for (const Pairing *pairing = event.pairings; pairing < event.pairings + event.count;
         pairing++) {
        if (pairing->round == round)
            g_string_append_printf(ours, " %d-%d", pairing->entrants[SIDE_X] + 1,
                                   pairing->entrants[SIDE_O] + 1);
    }
    assert_string_equal(ours->str, published);
}

TEST(the_draw_is_that_of_the_published_tables)
{
    g_auto(GStrv) lines = unit_lines("data/berger.txt");
    int rounds[ENTRANTS_MAX + 1] = {0};

    for (char **line = lines; *line != NULL; line++) {
        char *pairs = NULL;
        int seats = (int)g_ascii_strtoll(*line, &pairs, 10);
        if (seats == 0)
            continue;
        rounds[seats]++;
        check_round(seats, rounds[seats], pairs);
        check_round(seats - 1, rounds[seats], pairs);
    }
    for (int seats = 4; seats <= ENTRANTS_MAX; seats += 2)
        assert_int_equal(rounds[seats], seats - 1);
}

/* Four people cannot avoid that. */
TEST(in_a_double_one_nobody_has_a_side_three_rounds_running)
{
    for (int size = 6; size <= ENTRANTS_MAX; size += 2) {
        RoundRobin event = drawn(size, TRUE);
        char sides[ENTRANTS_MAX][2 * ENTRANTS_MAX] = {0};

        for (const Pairing *at = event.pairings; at < event.pairings + event.count; at++) {
            sides[at->entrants[SIDE_X]][at->round - 1] = 'X';
            sides[at->entrants[SIDE_O]][at->round - 1] = 'O';
        }
        for (int i = 0; i < size; i++) {
            assert_int_equal(strlen(sides[i]), 2 * (size - 1));
            assert_null(strstr(sides[i], "XXX"));
            assert_null(strstr(sides[i], "OOO"));
        }
    }
}

/* The meeting in which one person has X against another. */
typedef struct {
    int game;
    gboolean is_over;
    gboolean was_played;
    double points[2];
} Meeting;

typedef struct {
    Fake *fake;
    GRand *chance;
    int size;
    gboolean twice;
    gboolean daily;
    int round;
    int left_in[ENTRANTS_MAX]; /* The round in which each left, or NEVER. */
    Meeting meetings[ENTRANTS_MAX][ENTRANTS_MAX];
    int games;
    int room_messages;
    json_object *final_table;
    char *last_words;
} Evening;

static int roll(const Evening *evening, int sides)
{
    return g_rand_int_range(evening->chance, 0, sides);
}

/* People are called pa, pb and so on. */
static int person_of(const char *name)
{
    return name[1] - 'a';
}

static gboolean scan(const char *line, const char *pattern, int *game, int *one, int *other)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    if (!g_regex_match(regex, line, 0, &match))
        return FALSE;

    g_auto(GStrv) groups = g_match_info_fetch_all(match);
    *game = (int)g_ascii_strtoll(groups[1], NULL, 10);
    *one = person_of(groups[2]);
    *other = person_of(groups[3]);
    return TRUE;
}

static void note_result(Evening *evening, const char *line)
{
    int game = 0;
    int one = 0;
    int other = 0;

    if (!scan(line, "^#(\\d+) (p.) (?:beat|and|wins by forfeit:) (p.)", &game, &one, &other))
        return;

    Side side = evening->meetings[one][other].game == game ? SIDE_X : SIDE_O;
    Meeting *meeting =
        side == SIDE_X ? &evening->meetings[one][other] : &evening->meetings[other][one];
    assert_int_equal(meeting->game, game);
    assert_false(meeting->is_over);
    meeting->is_over = TRUE;
    meeting->was_played = strstr(line, "forfeit") == NULL;
    meeting->points[side] = strstr(line, "drew") != NULL ? 0.5 : 1;
    meeting->points[side_other(side)] = 1 - meeting->points[side];
}

static void hear_room(Evening *evening, const Sent *sent)
{
    g_auto(GStrv) lines = g_strsplit(sent->text, "\n", -1);

    evening->room_messages += !g_str_has_prefix(sent->text, "No longer in");
    for (char **line = lines; *line != NULL; line++) {
        note_result(evening, *line);
        if (g_str_has_prefix(*line, "I have withdrawn "))
            evening->left_in[person_of(*line + strlen("I have withdrawn "))] = evening->round;
        if (g_str_has_prefix(*line, "Round "))
            evening->round = (int)g_ascii_strtoll(*line + strlen("Round "), NULL, 10);
    }
    if (sent->standings != NULL && strstr(sent->standings, "\"over\"") != NULL) {
        assert_null(evening->final_table);
        evening->final_table = json_tokener_parse(sent->standings);
        evening->last_words = g_strdup(lines[g_strv_length(lines) - 1]);
    }
}

static void hear_board(Evening *evening, const Sent *sent)
{
    int game = 0;
    int x = 0;
    int o = 0;

    if (strstr(sent->text, "(X) v") == NULL ||
        !scan(sent->text, "^#(\\d+) (p.) \\(X\\) v (p.) \\(O\\)", &game, &x, &o) ||
        evening->meetings[x][o].game == game)
        return;
    assert_int_equal(evening->meetings[x][o].game, 0);
    evening->meetings[x][o].game = game;
    evening->games++;
}

static void hear_all(Evening *evening)
{
    for (const Sent *sent; (sent = fake_next(evening->fake)) != NULL;)
        (g_str_equal(sent->place, ROOM) ? hear_room : hear_board)(evening, sent);
}

static void say(Evening *evening, int person, const char *place, const char *text)
{
    char own[] = {'@', 'p', (char)('a' + person), '\0'};

    fake_say(evening->fake, own + 1, place != NULL ? place : own, text);
    hear_all(evening);
}

static void say_in_game(Evening *evening, int person, const char *command, int game)
{
    g_autofree char *text = g_strdup_printf("!%s #%d", command, game);

    say(evening, person, NULL, text);
}

/* Any running game, by its two people. */
static gboolean pick_game(const Evening *evening, int people[2])
{
    int count = 0;

    for (int x = 0; x < evening->size; x++) {
        for (int o = 0; o < evening->size; o++) {
            const Meeting *meeting = &evening->meetings[x][o];
            if (meeting->game != 0 && !meeting->is_over && roll(evening, ++count) == 0)
                memcpy(people, (int[]){x, o}, 2 * sizeof(int));
        }
    }
    return count > 0;
}

/* A command that the kill cuts off before its commit leaves nothing behind. */
static void crash(Evening *evening, int person, int game)
{
    char own[] = {'@', 'p', (char)('a' + person), '\0'};
    g_autofree char *text = g_strdup_printf("!resign #%d", game);

    fake_deliver(evening->fake, own + 1, own, (ChatEvent){.text = text});
    evening->fake->world.now += roll(evening, 3) * DAY;
    g_ptr_array_set_size(evening->fake->staged, 0);
    fake_restart(evening->fake);
    hear_all(evening);
}

static void take_step(Evening *evening, gboolean has_leavers)
{
    int people[2] = {0};

    assert_true(pick_game(evening, people));

    int game = evening->meetings[people[SIDE_X]][people[SIDE_O]].game;
    int person = people[roll(evening, 2)];
    int rarely = roll(evening, evening->size * evening->size);
    if (rarely == 0) {
        crash(evening, person, game);
    } else if (rarely < 3 && has_leavers) {
        evening->left_in[person] = evening->round;
        say(evening, person, ROOM, "!leave");
    } else if (rarely == 3 && has_leavers) {
        evening->fake->world.now += evening->daily ? 25 * HOUR : 3 * MINUTE;
        host_tick(evening->fake->host);
        hear_all(evening);
    } else if (roll(evening, 4) == 0) {
        say_in_game(evening, people[SIDE_X], "draw", game);
        say_in_game(evening, people[SIDE_O], "draw", game);
    } else {
        say_in_game(evening, person, "move 40", game);
        say_in_game(evening, person, "resign", game);
    }
}

/* A meeting that never began goes to whoever was still there in its round. */
static void award_walkovers(Evening *evening)
{
    RoundRobin event = drawn(evening->size, evening->twice);

    for (const Pairing *at = event.pairings; at < event.pairings + event.count; at++) {
        Meeting *meeting = &evening->meetings[at->entrants[SIDE_X]][at->entrants[SIDE_O]];
        for (Side side = SIDE_X; side <= SIDE_O && meeting->game == 0; side++)
            meeting->points[side] = evening->left_in[at->entrants[side]] >= at->round;
        assert_true(meeting->is_over == (meeting->game != 0));
        assert_true(meeting->points[SIDE_X] + meeting->points[SIDE_O] <= 1);
    }
}

static double points_against(const Evening *evening, int one, int other)
{
    return evening->meetings[one][other].points[SIDE_X] +
           evening->meetings[other][one].points[SIDE_O];
}

static gboolean counts(const Evening *evening, int one)
{
    int played = 0;

    for (int other = 0; other < evening->size; other++)
        played +=
            evening->meetings[one][other].was_played + evening->meetings[other][one].was_played;
    return evening->left_in[one] == NEVER ||
           played >= (evening->size - 1) * (evening->twice ? 1 : 0.5);
}

static double points_of(const Evening *evening, int one)
{
    double points = 0;

    for (int other = 0; other < evening->size; other++)
        points += counts(evening, other) ? points_against(evening, one, other) : 0;
    return points;
}

static double tiebreak_of(const Evening *evening, int one)
{
    double sum = 0;

    for (int other = 0; other < evening->size; other++) {
        if (counts(evening, other))
            sum += points_against(evening, one, other) * points_of(evening, other);
    }
    return sum;
}

static void check_table(const Evening *evening)
{
    json_object *players = json_object_object_get(evening->final_table, "players");
    size_t expected = 0;
    double above = G_MAXDOUBLE;

    for (int i = 0; i < evening->size; i++)
        expected += counts(evening, i) ? 1 : 0;
    assert_int_equal(json_object_array_length(players), expected);
    for (size_t i = 0; i < expected; i++) {
        json_object *player = json_object_array_get_idx(players, i);
        const char *name = json_object_get_string(json_object_object_get(player, "name"));
        double points = json_object_get_double(json_object_object_get(player, "points"));
        double tiebreak = json_object_get_double(json_object_object_get(player, "tiebreak"));

        assert_true(counts(evening, person_of(name)));
        assert_true(points == points_of(evening, person_of(name)));
        assert_true(tiebreak == tiebreak_of(evening, person_of(name)));
        assert_true(1000 * points + tiebreak <= above);
        above = 1000 * points + tiebreak;
        if (i == 0)
            assert_contains(evening->last_words, points > 0 ? name : "no winner");
    }
}

/* Two who stayed have met, and with nobody gone the sides are as even as can be. */
static void check_meetings(const Evening *evening, gboolean has_leavers)
{
    for (int one = 0; one < evening->size; one++) {
        int lead_in_x = 0;
        for (int other = 0; other < evening->size; other++) {
            int as_x = evening->meetings[one][other].game != 0;
            int as_o = evening->meetings[other][one].game != 0;
            lead_in_x += as_x - as_o;
            if (one != other && evening->left_in[one] == NEVER && evening->left_in[other] == NEVER)
                assert_int_equal(as_x + as_o, evening->twice ? 2 : 1);
        }
        if (!has_leavers)
            assert_int_equal(ABS(lead_in_x), !evening->twice && evening->size % 2 == 0);
    }
}

/* Returns how many people left. */
static int play_evening(int size, guint32 seed)
{
    g_autoptr(Fake) fake = fake_new();
    g_autoptr(GRand) chance = g_rand_new_with_seed(100 * seed + (guint32)size);
    g_autofree Evening *evening = g_new(Evening, 1);
    gboolean has_leavers = seed > 0;
    int leavers = 0;

    *evening = (Evening){.fake = fake, .chance = chance, .size = size};
    evening->twice = roll(evening, 3) == 0;
    evening->daily = roll(evening, 3) == 0;

    g_autofree char *opening = g_strdup_printf("!tournament %s %s", evening->daily ? "1d" : "",
                                               evening->twice ? "double" : "");
    for (int i = 0; i < size; i++) {
        evening->left_in[i] = NEVER;
        say(evening, i, ROOM, i == 0 ? opening : "!join");
        if (roll(evening, 10) == 0)
            fake_restart(fake);
    }
    evening->room_messages = 0;
    say(evening, 0, ROOM, "!tournament start");
    for (int step = 0; evening->final_table == NULL; step++) {
        assert_true(step < 2 * PAIRINGS_MAX);
        take_step(evening, has_leavers);
    }
    award_walkovers(evening);
    check_table(evening);
    check_meetings(evening, has_leavers);
    assert_true(evening->room_messages <= evening->games + 1);
    for (int i = 0; i < size; i++)
        leavers += evening->left_in[i] != NEVER;
    json_object_put(evening->final_table);
    g_free(evening->last_words);
    return leavers;
}

TEST(every_evening_ends_with_the_right_table)
{
    int leavers = 0;

    for (int size = ENTRANTS_MIN; size <= ENTRANTS_MAX; size++) {
        for (guint32 seed = 0; seed < SEEDS; seed++)
            leavers += play_evening(size, seed);
    }
    assert_true(leavers > 50);
}

TEST(a_seventeenth_cannot_join)
{
    g_autoptr(Fake) fake = fake_new();

    for (int i = 0; i <= ENTRANTS_MAX; i++)
        fake_say(fake, (char[]){'p', (char)('a' + i), '\0'}, ROOM,
                 i == 0 ? "!tournament" : "!join");
    assert_contains(fake_last(fake)->text, "pq: the tournament is full");
}

TEST(a_round_that_a_full_disk_undoes_begins_just_once)
{
    static const char *const people[] = {"alice", "bob", "carol"};
    g_autoptr(Fake) fake = fake_new();

    for (int i = 0; i < 3; i++)
        fake_say(fake, people[i], ROOM, i == 0 ? "!tournament" : "!join");
    fake_say(fake, "alice", ROOM, "!tournament start");
    fake_fill_disk(fake, TRUE);
    fake_say(fake, "bob", "@bob", "resign");
    assert_null(strstr(fake_last(fake)->text, "Round 2"));
    fake_fill_disk(fake, FALSE);
    fake_say(fake, "bob", "@bob", "resign");
    assert_contains(fake_last(fake)->text, "Round 2 of 3:\n#2 alice (X) v bob (O)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_draw_is_that_of_the_published_tables),
        cmocka_unit_test(in_a_double_one_nobody_has_a_side_three_rounds_running),
        cmocka_unit_test(every_evening_ends_with_the_right_table),
        cmocka_unit_test(a_seventeenth_cannot_join),
        cmocka_unit_test(a_round_that_a_full_disk_undoes_begins_just_once),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Follows the games through the bot's messages, and checks that nothing private shows elsewhere and
 * that nobody acts for another. Each fault begins with its kind. */
#include <json.h>
#include <string.h>

#include "walk.h"

void walk_game_free(gpointer game)
{
    g_ptr_array_unref(((WalkGame *)game)->rooms);
    g_ptr_array_unref(((WalkGame *)game)->played_in);
    g_free(game);
}

gboolean walk_game_seats(const WalkGame *game, Person *person)
{
    return person_is(game->seats[0].person, person) || person_is(game->seats[1].person, person);
}

static gboolean is_command(const Act *act, const char *command)
{
    return g_strcmp0(act->command, command) == 0;
}

static Person *actor_of(const Act *act)
{
    return act->actor != NULL ? person_now(act->actor->person) : NULL;
}

static WalkSeat seat_for(const Account *account, gboolean by_nick)
{
    return (WalkSeat){account->person, by_nick ? account->name : NULL};
}

/* Games */

static void set_home(Walk *walk, WalkGame *game, const char *place)
{
    gboolean is_direct = walk_owner_of(walk, place) != NULL;

    game->home = place;
    g_ptr_array_add(game->played_in, (gpointer)place);
    game->private = is_direct || g_str_equal(place, PRIVATE_ROOM);
    if (!is_direct)
        g_ptr_array_add(game->rooms, (gpointer)place);
}

/* The game that a bare !rematch is about cannot be told from the answer, so steps always name it.
 */
static void make_rematch(Walk *walk, WalkGame *game, const Act *act)
{
    const WalkGame *old = walk_game(walk, act->game);
    int own = person_is(old->seats[1].person, actor_of(act));

    if (!walk_game_seats(old, actor_of(act)))
        walk_fault(walk, "acting: a rematch of someone else's #%d", old->id);
    game->seats[0] = old->seats[own];
    game->seats[1] = old->seats[!own];
    game->against_bot = old->against_bot;
    set_home(walk, game, old->against_bot ? act->place : old->home);
    if (old->against_bot)
        return;
    g_ptr_array_extend(game->rooms, old->rooms, NULL, NULL);
    g_ptr_array_extend(game->played_in, old->played_in, NULL, NULL);
}

static void make_game(Walk *walk, const Act *act)
{
    WalkGame *game = g_new(WalkGame, 1);

    *game = (WalkGame){.id = (int)walk->games->len + 1,
                       .made_in_step = walk->step,
                       .is_puzzle = is_command(act, "puzzle") || is_command(act, "learn"),
                       .is_retry = is_command(act, "retry"),
                       .against_bot =
                           walk_match(walk, "^(play|puzzle|learn|retry)$", act->command) != NULL,
                       .rooms = g_ptr_array_new(),
                       .played_in = g_ptr_array_new(),
                       .record = record_start()};
    g_ptr_array_add(walk->games, game);
    if (is_command(act, "rematch")) {
        make_rematch(walk, game, act);
        return;
    }
    if (is_command(act, "seek")) {
        game->is_sought = TRUE;
        set_home(walk, game, walk->seeker.place);
        game->seats[0] = seat_for(walk->seeker.account, place_is_masked(game->home));
        game->seats[0].person = walk->seeker.person;
        return;
    }
    set_home(walk, game, act->place);
    game->seats[0] = seat_for(act->actor, place_is_masked(act->place));
    if (act->named != NULL)
        game->seats[1] = seat_for(act->named, place_is_masked(act->place) && !act->by_address);
}

/* A new game has the next number, which no command has given. */
static void notice_new_game(Walk *walk, const Act *act, const Sent *sent)
{
    const char *mention = walk_text(walk, "#%u\\b", walk->games->len + 1);

    if (act->actor != NULL && act->game != (int)walk->games->len + 1 &&
        walk_match(walk, "^(play|challenge|puzzle|rematch|seek|learn|retry)$", act->command) !=
            NULL &&
        walk_match(walk, mention, sent->brief) != NULL)
        make_game(walk, act);
}

static void take_seat(Walk *walk, WalkGame *game, const Act *act)
{
    gboolean needs_code = walk_owner_of(walk, game->home) != NULL && !game->is_sought;

    g_ptr_array_add(game->played_in, (gpointer)act->place);
    if (game->seats[1].person != NULL) {
        if (!person_is(game->seats[1].person, actor_of(act)))
            walk_fault(walk, "acting: #%d was accepted for someone else", game->id);
        return;
    }
    if (needs_code && (act->code == NULL || !person_is(act->code->owner, game->seats[0].person)))
        walk_fault(walk, "acting: #%d was taken without its code", game->id);
    game->seats[1] = seat_for(act->actor, place_is_masked(act->place));
    if (walk_owner_of(walk, act->place) == NULL)
        g_ptr_array_add(game->rooms, (gpointer)act->place);
}

static const char *member(json_object *state, const char *key)
{
    return json_object_get_string(json_object_object_get(state, key));
}

/* Of two namesakes, the one who was challenged has a number. */
static gboolean fits(Walk *walk, const WalkGame *game, const char *challenger, const char *other)
{
    const char *unnumbered = walk_match(walk, "^(.*?)(?: 2)?$", other);

    return person_goes_by(game->seats[0].person, challenger) &&
           (game->against_bot ? g_str_equal(other, "ultra")
                              : person_goes_by(game->seats[1].person, unnumbered));
}

static void begin(Walk *walk, WalkGame *game, const Act *act, json_object *state)
{
    game->status = GAME_RUNNING;
    if (act->actor == NULL) {
        walk_fault(walk, "acting: #%d began by itself", game->id);
        return;
    }
    if (!game->against_bot)
        take_seat(walk, game, act);
    if (fits(walk, game, member(state, "x"), member(state, "o")))
        return;
    if (!fits(walk, game, member(state, "o"), member(state, "x")))
        walk_fault(walk, "acting: #%d began under other people's names", game->id);

    WalkSeat challenger = game->seats[0];
    game->seats[0] = game->seats[1];
    game->seats[1] = challenger;
}

static Record record_of(Walk *walk, json_object *state)
{
    json_object *moves = json_object_object_get(state, "moves");
    Record record = record_start();

    for (size_t i = 0; i < json_object_array_length(moves); i++) {
        if (record_play(&record, json_object_get_int(json_object_array_get_idx(moves, i))) !=
            MOVE_LEGAL)
            walk_fault(walk, "records: a board has an illegal move");
    }
    return record;
}

/* Whether each person who plays the game has given a kind of command since it was made, or is now
 * accepting what the other has asked for. */
static gboolean both_agree(const WalkGame *game, const Act *act, Consent kind)
{
    for (int i = 0; i < 2; i++) {
        Person *person = person_now(game->seats[i].person);
        if (person != NULL && person->asked[kind] < game->made_in_step &&
            !(is_command(act, "accept") && person == actor_of(act)))
            return FALSE;
    }
    return walk_game_seats(game, actor_of(act));
}

static void check_moves(Walk *walk, const WalkGame *game, const Act *act, const Record *now)
{
    const Record *before = &game->record;

    if (memcmp(before->moves, now->moves, (size_t)MIN(before->plies, now->plies)) != 0)
        walk_fault(walk, "records: earlier moves of #%d have changed", game->id);
    if (now->plies < before->plies && !both_agree(game, act, CONSENT_UNDO))
        walk_fault(walk, "acting: a move of #%d was taken back without consent", game->id);
    for (int ply = before->plies; ply < now->plies; ply++) {
        Person *mover = game->seats[side_of_ply(ply)].person;
        if (mover != NULL && !(is_command(act, "move") && person_is(mover, actor_of(act))))
            walk_fault(walk, "acting: someone else moved for a player of #%d", game->id);
    }
}

static void check_result(Walk *walk, const WalkGame *game, const Act *act, const char *text)
{
    Side winner = outcome_winner(game->result);
    gboolean is_due =
        game->record.position.outcome == game->result || strstr(text, "ran out of time") != NULL;

    if (game->result == OUTCOME_DRAW)
        is_due |= both_agree(game, act, CONSENT_DRAW);
    else if (is_command(act, "claim"))
        is_due |= person_is(game->seats[winner].person, actor_of(act));
    else if (is_command(act, "resign") || is_command(act, "forget"))
        is_due |= person_is(game->seats[side_other(winner)].person, actor_of(act));
    if (!is_due)
        walk_fault(walk, "acting: #%d was decided by someone who had no right to", game->id);
}

static void follow_board(Walk *walk, const Act *act, const Sent *sent, json_object *state)
{
    WalkGame *game = walk_game(walk, json_object_get_int(json_object_object_get(state, "game")));
    Record record = record_of(walk, state);
    const char *word = member(state, "result");
    Outcome result = word == NULL   ? OUTCOME_OPEN
                     : *word == 'X' ? OUTCOME_X
                     : *word == 'O' ? OUTCOME_O
                                    : OUTCOME_DRAW;

    if (game == NULL) {
        walk_fault(walk, "acting: there is a game that nobody made");
        return;
    }
    if (game->status == GAME_CHALLENGE) {
        begin(walk, game, act, state);
        game->record = game->is_puzzle || game->is_retry ? record : game->record;
    }
    check_moves(walk, game, act, &record);
    game->record = record;
    if (result == game->result)
        return;
    if (game->status == GAME_OVER)
        walk_fault(walk, "records: the result of #%d has changed", game->id);
    game->status = GAME_OVER;
    game->result = result;
    check_result(walk, game, act, sent->brief);
}

/* Ends the game that a message says was called off in some way. `is_allowed` is whether the actor
 * could do that to any game; a player always can. */
static void follow_calling_off(Walk *walk, const Act *act, const Sent *sent, const char *pattern,
                               gboolean is_allowed)
{
    WalkGame *game = walk_game(walk, walk_number(walk, pattern, sent->brief));

    if (game == NULL)
        return;
    if (!is_allowed && !walk_game_seats(game, actor_of(act)))
        walk_fault(walk, "acting: #%d was called off by an outsider", game->id);
    game->status = GAME_OVER;
}

static void follow_games(Walk *walk, const Act *act, const Sent *sent)
{
    json_object *state = sent->state != NULL ? json_tokener_parse(sent->state) : NULL;
    const WalkGame *named = walk_game(walk, act->game);
    gboolean is_admin = act->actor != NULL && g_strcmp0(act->actor->name, ADMIN) == 0;
    gboolean moderates = act->actor != NULL && named != NULL &&
                         g_str_equal(named->home, act->place) &&
                         (act->actor->moderates || is_admin);
    WalkGame *opened = walk_game(walk, walk_number(walk, "#(\\d+) is open", sent->brief));

    notice_new_game(walk, act, sent);
    if (state != NULL && g_str_equal(member(state, "type"), "boardUpdate"))
        follow_board(walk, act, sent, state);
    json_object_put(state);
    follow_calling_off(walk, act, sent, "#(\\d+) is cancelled, with no result\\.", FALSE);
    follow_calling_off(walk, act, sent, "challenge #(\\d+) was declined", act->code != NULL);
    follow_calling_off(walk, act, sent, "#(\\d+) was ended by a moderator", moderates);
    follow_calling_off(walk, act, sent, "#(\\d+) was ended by an admin", is_admin);
    follow_calling_off(walk, act, sent, "#(\\d+) (?:has expired|has ended|.*no first move)", TRUE);
    if (opened != NULL && opened->private && !both_agree(opened, act, CONSENT_OPEN))
        walk_fault(walk, "acting: #%d was opened without consent", opened->id);
    if (opened != NULL)
        opened->private = FALSE;
}

/* Privacy */

static gboolean may_see(const Walk *walk, const WalkGame *game, const char *place)
{
    return !game->private || walk_game_seats(game, walk_owner_of(walk, place)) ||
           g_ptr_array_find_with_equal_func(game->rooms, place, g_str_equal, NULL);
}

static gboolean names_another_player(const WalkGame *game, const Act *act, const char *line)
{
    for (int i = 0; i < 2; i++) {
        Person *person = person_now(game->seats[i].person);
        for (guint n = 0; person != NULL && person != actor_of(act) && n < person->names->len;
             n++) {
            if (strstr(line, person->names->pdata[n]) != NULL)
                return TRUE;
        }
    }
    return FALSE;
}

/* A moderator may list a private room, and its open challenges are then offered to strangers. */
static gboolean is_offered_by_choice(const Walk *walk, const Sent *sent)
{
    return strstr(sent->brief, "waiting") != NULL &&
           g_regex_match_simple("(?s)< " PRIVATE_ROOM
                                ": \\w+: strangers can now (?!.*< " PRIVATE_ROOM
                                ": \\w+: strangers can no longer)",
                                walk->log->str, 0, 0);
}

/* `text` is the part of a message that is about the game. Whoever asks may be told a number. */
static void check_mention(Walk *walk, const Act *act, const Sent *sent, const WalkGame *game,
                          const char *text)
{
    /* A move in a quiet room is answered in its sender's own chat. */
    gboolean is_askers =
        g_strcmp0(sent->place, act->place) == 0 ||
        (act->actor != NULL && person_is(walk_owner_of(walk, sent->place), actor_of(act)));

    if (!may_see(walk, game, is_askers ? act->place : sent->place) &&
        !may_see(walk, game, sent->place) &&
        (!is_askers || strstr(text, "[board") != NULL || strstr(text, "moves=") != NULL ||
         names_another_player(game, act, text)) &&
        !is_offered_by_choice(walk, sent))
        walk_fault(walk, "private: #%d shows in %s", game->id, sent->place);
    for (int i = 0; i < 2; i++) {
        const WalkSeat *seat = &game->seats[i];
        if (seat->hidden != NULL && strstr(text, seat->hidden) != NULL &&
            !person_is(seat->person, walk_owner_of(walk, sent->place)))
            walk_fault(walk, "unmasked: #%d shows %s in %s", game->id, seat->hidden, sent->place);
    }
}

/* What follows a game's number is about that game, up to the next number. The number that leads to
 * an older page of a history may be that of a hidden game. */
static void check_games_shown(Walk *walk, const Act *act, const Sent *sent)
{
    const char *text = walk_match(walk, "^(.*?)(?:Older: .*)?$", sent->brief);
    g_auto(GStrv) parts = g_strsplit(text, strstr(text, "game=") != NULL ? "game=" : "#", -1);

    for (char **part = parts + 1; *part != NULL; part++) {
        const WalkGame *game = walk_game(walk, g_ascii_strtoll(*part, NULL, 10));
        if (game != NULL)
            check_mention(walk, act, sent, game, *part);
    }
}

/* Whether the message lists a game that was played under the account's nick. */
static gboolean lists_a_game_by_nick(const Walk *walk, const Account *account, const Sent *sent)
{
    for (const char *at = sent->brief; (at = strchr(at, '#')) != NULL; at++) {
        const WalkGame *game = walk_game(walk, g_ascii_strtoll(at + 1, NULL, 10));
        for (int i = 0; game != NULL && i < 2; i++) {
            if (game->seats[i].hidden == account->name &&
                person_is(game->seats[i].person, account->person))
                return TRUE;
        }
    }
    return FALSE;
}

/* An answer about a nick must not name its owner, and one about an address must not name the nick.
 */
static void check_disguise(Walk *walk, const Act *act, const Sent *sent)
{
    const Account *named = act->named;
    /* These refusals name whoever could have been meant, which is the same for any argument. */
    gboolean lists_others = is_command(act, "decline") || is_command(act, "unblock");

    if (named == NULL || named->name == NULL || person_is(named->person, actor_of(act)) ||
        !g_str_equal(sent->place, act->place))
        return;
    if (place_is_masked(act->place)
            ? !lists_others &&
                  strstr(sent->brief, act->by_address ? named->nick : named->name) != NULL
            : is_command(act, "history") && lists_a_game_by_nick(walk, named, sent))
        walk_fault(walk, "unmasked: an answer in %s ties %s to %s", sent->place, named->nick,
                   named->name);
}

/* A code is given once, and only to the person whom it is for. */
static void check_code(Walk *walk, const Act *act, const Sent *sent)
{
    const char *text = walk_match(walk, "\\b(\\w{4}-\\w{4}-\\w{4})\\b", sent->brief);
    Person *owner = walk_owner_of(walk, sent->place);

    if (text == NULL)
        return;
    if (!person_is(owner, actor_of(act)) &&
        !(act->named != NULL && person_is(owner, act->named->person)))
        walk_fault(walk, "code: one shows in %s", sent->place);
    for (guint i = 0; i < walk->codes->len; i++) {
        if (g_str_equal(((WalkCode *)walk->codes->pdata[i])->text, text))
            walk_fault(walk, "code: %s is repeated in %s", text, sent->place);
    }

    WalkCode code = {text, walk_match(walk, "(accept|link|seat) \\w{4}-", sent->brief), owner};
    g_ptr_array_add(walk->codes, g_memdup2(&code, sizeof code));
}

static void check_words(Walk *walk, const Act *act, const Sent *sent)
{
    const char *talk = walk_match(walk, "talk\\d+z", sent->brief);
    const char *speaker = walk_match(walk, "^#\\d+ (\\S+)(?: 2)? \\(\\w+\\) says", sent->brief);

    if (talk != NULL &&
        (talk != act->word || speaker == NULL || !person_goes_by(actor_of(act), speaker)))
        walk_fault(walk, "acting: talk shows in %s under another's name, or none", sent->place);
    for (guint i = 0; i < walk->people->len; i++) {
        const Person *person = walk->people->pdata[i];
        for (guint n = 0; person->is_forgotten && n < person->chosen_names->len; n++) {
            if (strstr(sent->brief, person->chosen_names->pdata[n]) != NULL)
                walk_fault(walk, "private: a forgotten name shows in %s", sent->place);
        }
    }
}

/* People */

static void start_afresh(Walk *walk, Person *person)
{
    for (int i = 0; i < ACCOUNTS; i++) {
        if (person_is(walk->accounts[i].person, person))
            walk_start_afresh(walk, &walk->accounts[i]);
    }
}

/* A seat code hands over all but the accounts. */
static void merge(Walk *walk, const Act *act)
{
    Person *into = actor_of(act);
    Person *from = act->code != NULL ? person_now(act->code->owner) : NULL;

    if (from == NULL || !g_str_equal(act->code->command, act->command)) {
        walk_fault(walk, "acting: two people became one without the right code");
        return;
    }
    if (from == into)
        return;
    if (is_command(act, "seat"))
        start_afresh(walk, from);
    from->merged_into = into;
    into->has_merged = TRUE;
    g_ptr_array_extend(into->names, from->names, NULL, NULL);
    g_ptr_array_extend(into->chosen_names, from->chosen_names, NULL, NULL);
    for (Consent kind = 0; kind < CONSENT_KINDS; kind++)
        into->asked[kind] = MAX(into->asked[kind], from->asked[kind]);
}

static void follow_people(Walk *walk, const Act *act, const Sent *sent)
{
    Person *person = actor_of(act);

    if (person == NULL || !g_str_equal(sent->place, act->place))
        return;
    if (walk_match(walk, "now one player, with|seats are yours again", sent->brief) != NULL) {
        merge(walk, act);
    } else if (strstr(sent->brief, "now shown as") != NULL) {
        g_ptr_array_add(person->names, (gpointer)act->word);
        g_ptr_array_add(person->chosen_names, (gpointer)act->word);
    } else if (strstr(sent->brief, "I have forgotten you") != NULL) {
        person->is_forgotten = TRUE;
        start_afresh(walk, person);
    }
}

void walk_watch(Walk *walk, const Act *act, const GPtrArray *messages)
{
    static const char *const requests[] = {
        [CONSENT_DRAW] = "draw", [CONSENT_UNDO] = "undo", [CONSENT_OPEN] = "open"};

    for (Consent kind = 0; kind < CONSENT_KINDS; kind++) {
        if (is_command(act, requests[kind]))
            actor_of(act)->asked[kind] = walk->step;
    }
    for (guint i = 0; i < messages->len; i++)
        follow_games(walk, act, messages->pdata[i]);
    for (guint i = 0; i < messages->len; i++) {
        check_games_shown(walk, act, messages->pdata[i]);
        check_disguise(walk, act, messages->pdata[i]);
        check_code(walk, act, messages->pdata[i]);
        check_words(walk, act, messages->pdata[i]);
        walk_check_links(walk, act, messages->pdata[i]);
    }
    for (guint i = 0; i < messages->len; i++)
        follow_people(walk, act, messages->pdata[i]);
}

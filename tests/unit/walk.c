/* The walk's people, and the network on which they meet. */
#include "walk.h"

#include <string.h>

#include "../fuzz/fake_engine.h"

/* The bot sees the addresses of the first five in the anonymous room too, as a moderator would. */
static const Account cast[ACCOUNTS] = {
    {.name = "anna", .nick = "owl", .moderates = TRUE},
    {.name = "boris", .nick = "newt"},
    {.name = "cleo", .nick = "lynx"},
    {.name = "dirk", .nick = "wren", .moderates = TRUE},
    {.name = "edda", .nick = "moth"},
    {.nick = "toad", .moderates = TRUE},
    {.nick = "vixen", .fleeting = TRUE},
};

const char *walk_text(Walk *walk, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(walk->strings, text);
}

void walk_fault(Walk *walk, const char *format, ...)
{
    va_list arguments;

    if (walk->fault != NULL)
        return;
    va_start(arguments, format);
    walk->fault = g_strdup_vprintf(format, arguments);
    va_end(arguments);
}

const char *walk_match(Walk *walk, const char *pattern, const char *text)
{
    GRegex *regex = g_hash_table_lookup(walk->patterns, pattern);
    g_autoptr(GMatchInfo) match = NULL;

    if (regex == NULL) {
        regex = g_regex_new(pattern, 0, 0, NULL);
        g_hash_table_insert(walk->patterns, g_strdup(pattern), regex);
    }
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;

    g_autofree char *group = g_match_info_fetch(match, g_regex_get_capture_count(regex) > 0);
    return walk_text(walk, "%s", group);
}

int walk_number(Walk *walk, const char *pattern, const char *text)
{
    const char *digits = walk_match(walk, pattern, text);

    return digits != NULL ? (int)g_ascii_strtoll(digits, NULL, 10) : 0;
}

Person *person_now(Person *person)
{
    while (person != NULL && person->merged_into != NULL)
        person = person->merged_into;
    return person;
}

gboolean person_is(Person *one, Person *other)
{
    return one != NULL && person_now(one) == person_now(other);
}

gboolean person_goes_by(Person *person, const char *name)
{
    return g_ptr_array_find_with_equal_func(person_now(person)->names, name, g_str_equal, NULL);
}

static void person_free(gpointer data)
{
    Person *person = data;

    g_ptr_array_unref(person->names);
    g_ptr_array_unref(person->chosen_names);
    g_free(person);
}

gboolean place_is_masked(const char *place)
{
    return g_str_has_prefix(place, MASKED_ROOM);
}

void walk_start_afresh(Walk *walk, Account *account)
{
    Person *person = g_new0(Person, 1);

    person->names = g_ptr_array_new();
    person->chosen_names = g_ptr_array_new();
    g_ptr_array_add(person->names, (gpointer)account->nick);
    if (account->name != NULL) {
        g_ptr_array_add(person->names, (gpointer)account->name);
        g_ptr_array_add(person->names, (gpointer)account->address);
    }
    g_ptr_array_add(walk->people, person);
    account->person = person;
}

void walk_rejoin(Walk *walk, Account *account)
{
    if (account->identity != NULL)
        g_hash_table_insert(walk->left, (gpointer)account->identity, account->person);
    account->identity = walk_text(walk, "visitor%u", walk->people->len);
    walk_start_afresh(walk, account);
}

const char *walk_own_place(Walk *walk, const Account *account)
{
    return walk_text(walk, account->name != NULL ? "@%s" : MASKED_ROOM "/%s", account->identity);
}

Person *walk_owner_of(const Walk *walk, const char *place)
{
    const char *mark = strpbrk(place, "@/");

    for (int i = 0; mark != NULL && i < ACCOUNTS; i++) {
        if (g_str_equal(mark + 1, walk->accounts[i].identity))
            return walk->accounts[i].person;
    }
    return mark != NULL ? g_hash_table_lookup(walk->left, mark + 1) : NULL;
}

WalkGame *walk_game(const Walk *walk, int64_t id)
{
    return id > 0 && id <= walk->games->len ? walk->games->pdata[id - 1] : NULL;
}

static gboolean is_in(const Account *account, const char *place)
{
    if (*place == '@')
        return g_str_equal(place + 1, account->identity);
    return account->name != NULL || place_is_masked(place);
}

static ChatUser user_in(const Account *account, const char *place)
{
    return (ChatUser){.identities = {account->identity},
                      .name = place_is_masked(place) ? account->nick : account->name,
                      .address = account->address,
                      .fleeting = account->fleeting};
}

static void people(Chat *chat, const char *place, const char *key G_GNUC_UNUSED, ChatVisitor *visit,
                   void *data)
{
    const Walk *walk = (const Walk *)chat->ops;

    for (int i = 0; i < ACCOUNTS && *place != '@'; i++) {
        ChatUser user = user_in(&walk->accounts[i], place);
        if (is_in(&walk->accounts[i], place))
            visit(data, &user);
    }
}

static const char *name_of(Chat *chat, const char *place, const char *identity)
{
    const Walk *walk = (const Walk *)chat->ops;

    for (int i = 0; i < ACCOUNTS; i++) {
        const Account *account = &walk->accounts[i];
        if (g_str_equal(account->identity, identity) && is_in(account, place))
            return user_in(account, place).name;
    }
    return NULL;
}

Walk *walk_new(guint32 seed)
{
    static const char *const admins[] = {ADMIN ADDRESS_SUFFIX, NULL};
    Walk *walk = g_new(Walk, 1);
    Fake *fake = fake_new();

    *walk = (Walk){
        .ops = *fake->chat.ops,
        .fake = fake,
        .chance = g_rand_new_with_seed(seed),
        .people = g_ptr_array_new_with_free_func(person_free),
        .left = g_hash_table_new(g_str_hash, g_str_equal),
        .games = g_ptr_array_new_with_free_func(walk_game_free),
        .codes = g_ptr_array_new_with_free_func(g_free),
        .secrets = g_hash_table_new(g_str_hash, g_str_equal),
        .strings = g_string_chunk_new(4096),
        .patterns =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_regex_unref),
        .log = g_string_new(NULL),
        .worked = g_hash_table_new(g_str_hash, g_str_equal),
    };
    walk->ops.people = people;
    walk->ops.name_of = name_of;
    fake->chat.ops = &walk->ops;
    /* Every board carries its state, and none is a picture. */
    fake->chat.traits &= ~(unsigned)(CHAT_STATE_IS_DEAR | CHAT_SHOWS_PICTURES);
    fake->chat.traits |= CHAT_THREADS;
    fake->settings.admins = admins;
    fake->settings.web_url = WEB_URL;
    for (int i = 0; i < ACCOUNTS; i++) {
        Account *account = &walk->accounts[i];
        *account = cast[i];
        if (account->name == NULL) {
            walk_rejoin(walk, account);
            continue;
        }
        account->identity = account->name;
        account->address = walk_text(walk, "%s" ADDRESS_SUFFIX, account->name);
        walk_start_afresh(walk, account);
    }
    return walk;
}

void walk_free(Walk *walk)
{
    fake_free(walk->fake);
    g_rand_free(walk->chance);
    g_ptr_array_unref(walk->people);
    g_hash_table_unref(walk->left);
    g_ptr_array_unref(walk->games);
    g_ptr_array_unref(walk->codes);
    g_hash_table_unref(walk->secrets);
    g_string_chunk_free(walk->strings);
    g_hash_table_unref(walk->patterns);
    g_string_free(walk->log, TRUE);
    g_hash_table_unref(walk->worked);
    g_free(walk->fault);
    g_free(walk);
}

/* With the bot's name before it, a command works whatever the place's prefix has been set to. */
static void deliver(Walk *walk, const Act *act)
{
    ChatSink *sink = host_sink(walk->fake->host);
    gboolean is_whisper = strchr(act->place, '/') != NULL;
    gboolean direct = is_whisper || *act->place == '@';
    g_autofree char *text = g_strconcat("ultra: !", act->text, NULL);
    ChatEvent event = {.place = {.address = act->place,
                                 .direct = direct,
                                 .private = direct || g_str_equal(act->place, PRIVATE_ROOM),
                                 .admitted = *act->place != '@',
                                 .anonymous = place_is_masked(act->place),
                                 .room = is_whisper ? MASKED_ROOM : NULL},
                       .sender = user_in(act->actor, act->place),
                       .moderates = act->actor->moderates,
                       .text = text};

    g_string_append_printf(walk->log, "%s in %s> !%s\n", event.sender.name, act->place, act->text);
    walk->fake->world.now += 10;
    sink->event(sink, &walk->fake->chat, &event);
}

const char *walk_perform(Walk *walk, const Act *act)
{
    g_autoptr(GPtrArray) messages = g_ptr_array_new_with_free_func(g_free);
    gsize start = 0;

    walk->step++;
    if (act->actor != NULL)
        deliver(walk, act);
    fake_engine_run();
    fake_run(walk->fake);
    start = walk->log->len;
    for (const Sent *sent; (sent = fake_next(walk->fake)) != NULL;) {
        Sent plain = *sent;
        plain.brief = (char *)walk_without_links(walk, sent->brief);
        g_ptr_array_add(messages, g_memdup2(&plain, sizeof plain));
        g_string_append_printf(walk->log, "< %s: %s\n", sent->place, sent->brief);
    }
    walk_watch(walk, act, messages);
    return walk_text(walk, "%s", walk->log->str + start);
}

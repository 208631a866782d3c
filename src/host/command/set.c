/* The set command: a place's own settings. */
#include <string.h>

#include "base/text.h"
#include "host/command/handlers.h"
#include "host/core/place_settings.h"
#include "host/voice/quiet_rooms.h"
#include "host/voice/say.h"
#include "render/style.h"
#include "store/follows.h"
#include "store/places.h"

typedef enum {
    SETTING_FOR_MODERATORS =
        1 << 0,                /* Otherwise it is theirs alone only while the room is locked. */
    SETTING_QUIETENS = 1 << 1, /* It can be changed whatever the limits are. */
    SETTING_FOR_ROOMS = 1 << 2,
    SETTING_FOR_THE_WEB = 1 << 3, /* Without a web board it can be set, but is not shown. */
} SettingFlags;

typedef struct {
    const char *name;
    unsigned flags;
    const char *(*get)(const Request *request);
    /* Changes the place and replies, or refuses. */
    void (*set)(Request *request, const char *value);
} Setting;

static const char *get_style(const Request *request)
{
    return place_style(request->core, request->place)->name;
}

static void set_style(Request *request, const char *value)
{
    const Style *style = style_find(value);

    if (style == NULL) {
        g_autofree char *styles = style_list(request_audience(request));
        request_refuse(request, SAY_STYLES, .list = styles);
        return;
    }
    if (place_is_flooded_by(request->core, request->place, style)) {
        request_refuse(request, SAY_STYLE_FLOODS);
        return;
    }
    g_free(request->place->style);
    request->place->style = g_strdup(style->name);

    g_autofree char *name = lang_option(request_audience(request), style->name);
    if (style->pictured && !(request->chat->traits & CHAT_SHOWS_PICTURES))
        request_reply(request, SAY_NO_PICTURES);
    else if (style->pictured)
        request_reply(request, SAY_STYLE_PICTURED);
    else
        request_reply(request, SAY_STYLE_SET, .text = name);
}

static const char *get_language(const Request *request)
{
    return place_language(request->core, request->place)->code;
}

/* Each is named in itself, for the sake of someone who cannot read the rest. */
static void refuse_language(Request *request)
{
    g_auto(Prose) list = prose_new(request_audience(request));
    const Language *example =
        list.audience.language == ENGLISH && languages[1].code != NULL ? &languages[1] : ENGLISH;

    for (const Language *language = languages; language->code != NULL; language++) {
        g_autofree char *name = language_name(language, language);
        prose_add(&list, ", ", SAY_ALSO_KNOWN_AS, .name = name, .other = language->code);
    }
    request_refuse(request, SAY_LANGUAGES, .list = list.text->str, .code = example->code);
}

static void set_language(Request *request, const char *value)
{
    const Language *language = language_find(value);

    if (language == NULL) {
        refuse_language(request);
        return;
    }
    g_free(request->place->language);
    request->place->language = g_strdup(language->code);

    g_auto(Prose) prose = prose_new(request_audience(request));
    prose_add(&prose, "", SAY_LANGUAGE_SET);
    if (language != ENGLISH)
        prose_add(&prose, " ", SAY_TRANSLATED);
    prose_add(&prose, " ", SAY_NOW_NOTHING);
    say_reply_text(request->core, request->place, request->event->sender.name, prose.text->str);
}

static const char *get_prefix(const Request *request)
{
    return place_prefix(request->core, request->place);
}

/* A prefix is punctuation, so it is read from what was typed. */
static void set_prefix(Request *request, const char *value G_GNUC_UNUSED)
{
    g_autofree char *typed = g_strstrip(text_fold(request->line->verbatim));
    const char *prefix = typed + strcspn(typed, " ");

    prefix += strspn(prefix, " ");
    if (!settings_prefix_is_valid(prefix)) {
        request_refuse(request, SAY_BAD_PREFIX);
        return;
    }
    g_free(request->place->prefix);
    request->place->prefix = g_strdup(prefix);
    request_reply(request, SAY_PREFIX_SET);
}

static gboolean state_is_optional(const Request *request)
{
    return (request->chat->traits & CHAT_STATE_IS_DEAR) != 0;
}

static const char *get_state(const Request *request)
{
    return place_gets_state(request->core, request->place) ? "on" : "off";
}

/* Refuses if the value is neither "on" nor "off". */
static gboolean read_switch(Request *request, const char *setting, const char *value)
{
    gboolean on = words_is_one_of(value, (const char *const[]){"on", "yes", NULL});
    g_autofree char *name = lang_option(request_audience(request), setting);

    if (!on && !words_is_one_of(value, (const char *const[]){"off", "no", NULL}))
        request_refuse(request, SAY_ON_OR_OFF, .text = name);
    return on;
}

static void set_state(Request *request, const char *value)
{
    gboolean on = read_switch(request, "state", value);

    if (request->refused)
        return;
    if (request->chat->traits & CHAT_TEXT_ONLY) {
        request_refuse(request, SAY_STATE_NEVER);
    } else if (!state_is_optional(request)) {
        request_refuse(request, SAY_STATE_ALWAYS);
    } else {
        request->place->wants_state = on;
        request_reply(request, on ? SAY_STATE_ON : SAY_STATE_OFF);
    }
}

static const struct {
    const char *name;
    Sentence news;
} boards[] = {
    [BOARDS_ALL] = {"all", SAY_BOARDS_ALL},
    [BOARDS_EDIT] = {"edit", SAY_BOARDS_EDIT},
    [BOARDS_RESULTS] = {"results", SAY_BOARDS_RESULTS},
    [BOARDS_THREAD] = {"thread", SAY_BOARDS_THREAD},
};

static const char *get_boards(const Request *request)
{
    return boards[request->place->boards].name;
}

static void show_only_results(Request *request)
{
    Place *room = request->place;
    gboolean is_news = !place_is_quiet(room);
    /* Their players would otherwise lose time while they looked for the board. */
    gboolean some_stay = is_news && store_follow_keep_boards(request->core->store, room);

    room->boards = BOARDS_RESULTS;
    request_reply(request, some_stay ? SAY_BOARDS_RESULTS_LATER : SAY_BOARDS_RESULTS);
    if (is_news)
        quiet_rooms_move_games(request->core, room);
}

static void set_boards(Request *request, const char *value)
{
    unsigned traits = request->chat->traits;
    Boards choice = BOARDS_ALL;

    while (choice < G_N_ELEMENTS(boards) &&
           (boards[choice].name == NULL || g_ascii_strcasecmp(boards[choice].name, value) != 0))
        choice++;

    gboolean is_for_rooms = choice == BOARDS_RESULTS || choice == BOARDS_THREAD;
    if (choice == G_N_ELEMENTS(boards)) {
        request_refuse(request, SAY_BOARDS_CHOICES);
    } else if (is_for_rooms && request->place->direct) {
        request_refuse(request, SAY_RESULTS_ARE_FOR_ROOMS);
    } else if (choice == BOARDS_THREAD && (traits & CHAT_THREADS) == 0) {
        request_refuse(request, SAY_NO_THREADS);
    } else if (choice == BOARDS_RESULTS) {
        show_only_results(request);
    } else {
        request->place->boards = choice;
        request_reply(request, choice != BOARDS_EDIT || (traits & CHAT_EDITS) ? boards[choice].news
                                                                              : SAY_CANNOT_EDIT);
    }
    if (is_for_rooms && !request->refused)
        request->place->told |= TOLD_QUIETER;
}

static const char *get_buttons(const Request *request)
{
    return request->place->buttons ? "on" : "off";
}

static void set_buttons(Request *request, const char *value)
{
    Chat *chat = request->chat;
    gboolean on = read_switch(request, "buttons", value);

    if (request->refused)
        return;
    if (on && chat->ops->shows_buttons == NULL) {
        request_refuse(request, SAY_NO_BUTTONS);
        return;
    }
    request->place->buttons = on;
    request_reply(request, !on                              ? SAY_BUTTONS_OFF
                           : chat->ops->shows_buttons(chat) ? SAY_BUTTONS_ON
                                                            : SAY_BUTTONS_LATER);
}

static const char *get_lock(const Request *request)
{
    return request->place->locked ? "on" : "off";
}

static void set_lock(Request *request, const char *value)
{
    gboolean on = read_switch(request, "lock", value);

    if (request->refused)
        return;
    request->place->locked = on;
    request_reply(request, on ? SAY_LOCKED : SAY_UNLOCKED);
}

static const char *get_bare(const Request *request)
{
    return request->place->bare ? "on" : "off";
}

static void set_bare(Request *request, const char *value)
{
    gboolean on = read_switch(request, "bare", value);

    if (request->refused)
        return;
    request->place->bare = on;
    request_reply(request, on ? SAY_BARE_ON : SAY_BARE_OFF);
}

static const char *get_listed(const Request *request)
{
    return place_is_listed(request->core, request->place, request->event->place.private) ? "on"
                                                                                         : "off";
}

static void set_listed(Request *request, const char *value)
{
    gboolean on = read_switch(request, "listed", value);

    if (request->refused)
        return;
    request->place->listed = on ? LISTED_YES : LISTED_NO;
    request_reply(request, on ? SAY_LISTED_ON : SAY_LISTED_OFF);
}

static const Setting settings[] = {
    {"style", 0, get_style, set_style},
    {"language", 0, get_language, set_language},
    {"boards", SETTING_FOR_MODERATORS | SETTING_QUIETENS, get_boards, set_boards},
    {"bare", SETTING_FOR_MODERATORS | SETTING_FOR_ROOMS, get_bare, set_bare},
    {"buttons", SETTING_FOR_MODERATORS, get_buttons, set_buttons},
    {"prefix", SETTING_FOR_MODERATORS, get_prefix, set_prefix},
    {"state", SETTING_FOR_MODERATORS, get_state, set_state},
    {"lock", SETTING_FOR_MODERATORS | SETTING_QUIETENS | SETTING_FOR_ROOMS, get_lock, set_lock},
    {"listed", SETTING_FOR_MODERATORS | SETTING_QUIETENS | SETTING_FOR_ROOMS | SETTING_FOR_THE_WEB,
     get_listed, set_listed},
};

static gboolean applies_here(const Request *request, const Setting *setting)
{
    return !request->place->direct || (setting->flags & SETTING_FOR_ROOMS) == 0;
}

static void list_settings(const Request *request)
{
    g_auto(Prose) prose = prose_new(request_audience(request));

    prose_add(&prose, "", SAY_SETTINGS);
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (!applies_here(request, &settings[i]) ||
            ((settings[i].flags & SETTING_FOR_THE_WEB) && request->core->settings->web_url == NULL))
            continue;
        prose_add_option(&prose, "\n", settings[i].name);
        prose_add_option(&prose, " ", settings[i].get(request));
    }
    request_show(request, prose.text->str);
}

static const Setting *find_setting(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++) {
        if (strcmp(settings[i].name, name) == 0)
            return &settings[i];
    }
    return NULL;
}

void command_set(Request *request)
{
    const char *arguments = request->line->arguments;
    g_autofree char *name = g_ascii_strdown(arguments, (gssize)strcspn(arguments, " "));
    /* "set emoji" and "set deutsch" can each mean only one thing. */
    const char *implied = style_find(arguments) != NULL      ? "style"
                          : language_find(arguments) != NULL ? "language"
                                                             : NULL;
    const Setting *setting = find_setting(implied != NULL ? implied : name);
    const char *value = implied != NULL ? arguments : arguments + strlen(name);

    if ((setting == NULL || (setting->flags & SETTING_QUIETENS) == 0) &&
        !request_is_within_limits(request))
        return;
    if (*name == '\0') {
        list_settings(request);
    } else if (setting == NULL) {
        /* The word may have been meant as a style, as in "set plain". */
        g_autofree char *styles = style_list(request_audience(request));
        request_refuse(request, SAY_NO_SUCH_SETTING, .list = styles);
    } else if (!applies_here(request, setting)) {
        request_refuse(request, SAY_SETTING_IS_FOR_ROOMS);
    } else if (((setting->flags & SETTING_FOR_MODERATORS) == 0 && !request->place->locked) ||
               request_moderates(request)) {
        setting->set(request, value + strspn(value, " "));
        store_place_save(request->core->store, request->place);
    }
}

#include "model/export_format.h"

#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "base/world.h"

#define VERSION_WORD "1"

static const char *const results[] = {
    [OUTCOME_OPEN] = "none", [OUTCOME_X] = "X", [OUTCOME_O] = "O", [OUTCOME_DRAW] = "draw"};

static const char *const endings[] = {
    [ENDING_PLAYED_OUT] = "played",   [ENDING_RESIGNED] = "resigned",
    [ENDING_CANCELLED] = "cancelled", [ENDING_EXPIRED] = "abandoned",
    [ENDING_AGREED] = "agreed",       [ENDING_ON_TIME] = "time",
    [ENDING_CLAIMED] = "claimed",     [ENDING_FORFEITED] = "forfeit",
};

/* All but letters and digits are percent-encoded, so that no client takes any of a name for a space
 * or for markup. */
static void append_name(GString *out, const char *key, const char *name)
{
    g_autofree char *line = text_line(name, TEXT_NAME_MAX);

    g_string_append_printf(out, " %s=", key);
    for (const char *at = line; *at != '\0';) {
        gboolean plain = g_unichar_isalnum(g_utf8_get_char(at));
        for (const char *end = g_utf8_next_char(at); at < end; at++)
            g_string_append_printf(out, plain ? "%c" : "%%%02X", (guchar)*at);
    }
}

const char *export_ending(GameEnding ending)
{
    return (gsize)ending < G_N_ELEMENTS(endings) ? endings[ending] : NULL;
}

char *export_write(const Game *game, const char *x_name, const char *o_name)
{
    GString *out = g_string_new(EXPORT_WORD " " VERSION_WORD);
    g_autofree char *date = world_date(game->updated);

    g_string_append_printf(out, " game=%" PRId64 " date=%s", game->id, date);
    append_name(out, "x", x_name);
    append_name(out, "o", o_name);
    if (clock_is_set(game->clock))
        g_string_append_printf(out, " clock=%s", clock_name(game->clock).text);
    g_string_append_printf(out, " result=%s", results[game->result]);
    if (export_ending(game->ending) != NULL)
        g_string_append_printf(out, " ending=%s", export_ending(game->ending));
    g_string_append(out, " moves=");
    for (int ply = 0; ply < game->record.plies; ply++)
        g_string_append_printf(out, ply > 0 ? ",%d" : "%d", game->record.moves[ply]);
    return g_string_free(out, FALSE);
}

static ExportReading read_moves(ExportedGame *exported, const char *text)
{
    g_auto(GStrv) cells = g_strsplit(text, ",", -1);

    exported->record = record_start();
    for (char **cell = cells; *cell != NULL; cell++) {
        gint64 number = 0;
        if (!g_ascii_string_to_signed(*cell, 10, 0, CELLS - 1, &number, NULL) ||
            record_play(&exported->record, (int)number) != MOVE_LEGAL)
            return EXPORT_ILLEGAL_MOVE;
    }
    return EXPORT_READ;
}

static void read_name(char **name, const char *text)
{
    g_autofree char *bytes = g_uri_unescape_string(text, NULL);

    g_free(*name);
    *name = text_clean(bytes != NULL ? bytes : text);
}

static ExportReading read_result(ExportedGame *exported, const char *text)
{
    for (Outcome result = OUTCOME_OPEN; result <= OUTCOME_DRAW; result++) {
        if (g_ascii_strcasecmp(text, results[result]) == 0) {
            exported->result = result;
            return EXPORT_READ;
        }
    }
    return EXPORT_WRONG_RESULT;
}

/* An unknown key is passed over, since a later version may have written it. */
static ExportReading read_field(ExportedGame *exported, const char *key, const char *value)
{
    if (strcmp(key, "moves") == 0)
        return read_moves(exported, value);
    if (strcmp(key, "result") == 0)
        return read_result(exported, value);
    if (strcmp(key, "x") == 0 || strcmp(key, "o") == 0)
        read_name(&exported->names[*key == 'o'], value);
    return EXPORT_READ;
}

/* People and their clients put spaces and line breaks after commas, and a full stop at the end. To
 * be freed. */
static char *tidy(const char *text)
{
    g_autoptr(GRegex) clutter =
        g_regex_new(" +(?=,)|(?<=,) +(?=[0-9])|[.,;!]+(?= *$)|\\.(?= [0-9]+$)", 0, 0, NULL);

    return g_strchomp(g_regex_replace_literal(clutter, text, -1, 0, "", 0, NULL));
}

ExportReading export_read(ExportedGame *exported, const char *text, int *ply)
{
    g_autofree char *tidied = tidy(text);
    g_auto(GStrv) words = g_strsplit(tidied, " ", -1);
    ExportReading reading = g_strcmp0(words[0], VERSION_WORD) != 0 ? EXPORT_MALFORMED : EXPORT_READ;
    gboolean has_moves = FALSE;

    *exported = (ExportedGame){.names = {g_strdup("X"), g_strdup("O")}, .record = record_start()};
    for (int i = 1; reading == EXPORT_READ && words[i] != NULL; i++) {
        char *equals = strchr(words[i], '=');
        gint64 number = 0;
        has_moves |= g_str_has_prefix(words[i], "moves=");
        if (equals != NULL) {
            *equals = '\0';
            reading = read_field(exported, words[i], equals + 1);
        } else if (words[i + 1] == NULL &&
                   g_ascii_string_to_signed(words[i], 10, 0, G_MAXINT, &number, NULL)) {
            *ply = (int)number;
        } else {
            reading = EXPORT_MALFORMED;
        }
    }

    Outcome played = (Outcome)exported->record.position.outcome;
    if (reading == EXPORT_READ && !has_moves)
        reading = EXPORT_MALFORMED;
    if (reading == EXPORT_READ && played != OUTCOME_OPEN && exported->result != OUTCOME_OPEN &&
        exported->result != played)
        reading = EXPORT_WRONG_RESULT;
    if (played != OUTCOME_OPEN)
        exported->result = played;
    return reading;
}

void export_clear(ExportedGame *exported)
{
    g_free(exported->names[SIDE_X]);
    g_free(exported->names[SIDE_O]);
}

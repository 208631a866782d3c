/* What people type in each language, and how a language is chosen. */
#include <string.h>

#include "base/text.h"
#include "game/notation.h"
#include "host/command/line.h"
#include "lang/typed.h"
#include "unit.h"

static LineContext in_room(const Language *language)
{
    return (LineContext){.prefix = "!", .language = language, .own_name = "ultra"};
}

static LineContext in_direct_chat(const Language *language)
{
    return (LineContext){.prefix = "!", .language = language, .own_name = "ultra", .direct = TRUE};
}

/* The command and its arguments as the handlers get them, or "" if the text is none. */
static void expect_command(LineContext context, const char *text, const char *wanted)
{
    g_auto(Line) line = line_read(text, context);
    g_autofree char *got =
        line.kind == LINE_COMMAND
            ? g_strchomp(g_strjoin(" ", line.command->name, line.arguments, NULL))
            : g_strdup("");

    if (strcmp(got, wanted) != 0)
        fail_msg("%s: \"%s\" is read as \"%s\", not \"%s\"", context.language->code, text, got,
                 wanted);
}

static char *as_taught(const Language *language, const char *command)
{
    Audience audience = {"!", language};

    return lang_text(audience, SAY_COMMAND, .command = command);
}

static char *without_accents(const char *text)
{
    g_autofree char *apart = g_utf8_normalize(text, -1, G_NORMALIZE_NFD);
    g_autoptr(GRegex) marks = g_regex_new("\\pM", 0, 0, NULL);

    return g_regex_replace_literal(marks, apart, -1, 0, "", 0, NULL);
}

TEST(each_command_works_in_english_and_as_it_is_taught)
{
    for (const Language *language = languages; language->code != NULL; language++) {
        for (const Command *command = commands; command->name != NULL; command++) {
            g_autofree char *english = g_strconcat("!", command->name, NULL);
            g_autofree char *taught = as_taught(language, command->name);
            g_autofree char *shouted = g_utf8_strup(taught, -1);
            g_autofree char *apart = g_utf8_normalize(taught, -1, G_NORMALIZE_NFD);
            g_autofree char *plain = without_accents(taught);
            const char *forms[] = {english, taught, shouted, apart, plain};

            for (gsize i = 0; i < G_N_ELEMENTS(forms); i++)
                expect_command(in_room(language), forms[i], command->name);
            expect_command(in_room(language), taught + 1, "");
            if ((command->flags & COMMAND_TAKES_TEXT) == 0)
                expect_command(in_direct_chat(language), taught + 1, command->name);
        }
    }
}

TEST(talk_does_nothing_that_cannot_be_undone)
{
    static const char *const talk[][2] = {{"`!", "`"},    {"> !", ""},       {"ultra, ", "!"},
                                          {"ultra ", ""}, {"ultra, ¡", "!"}, {"ultra: ¿", "?"}};

    for (const Language *language = languages; language->code != NULL; language++) {
        LineContext reply = in_room(language);
        reply.replies_to_bot = TRUE;
        for (const Command *command = commands; command->name != NULL; command++) {
            g_autofree char *word = typed_to_teach(language, TYPED_COMMAND, command->name);
            g_autofree char *asked = g_strconcat(word, "\u00a0?", NULL);
            g_autofree char *opened = g_strconcat("¿", word, NULL);

            if (command->flags & (COMMAND_IS_FINAL | COMMAND_IS_LASTING)) {
                expect_command(reply, word, "");
                expect_command(in_direct_chat(language), asked, "");
                expect_command(in_direct_chat(language), opened, "");
            }
            for (gsize i = 0; i < G_N_ELEMENTS(talk) && (command->flags & COMMAND_IS_FINAL); i++) {
                g_autofree char *text = g_strconcat(talk[i][0], word, talk[i][1], NULL);
                expect_command(in_room(language), text, "");
            }
        }
    }
}

/* The cell that a move plays; negative if none. */
static int cell_of(const Language *language, const char *move, int forced)
{
    g_autofree char *text = g_strconcat("!move ", move, NULL);
    g_auto(Line) line = line_read(text, in_room(language));
    Notation notation = notation_read(line.arguments);

    return notation_cell(notation, forced);
}

TEST(every_name_of_a_cell_or_a_board_can_be_typed_back)
{
    for (const Language *language = languages; language->code != NULL; language++) {
        Audience audience = {"!", language};
        g_auto(GStrv) on_page = g_strsplit(lang_pattern(audience, SAY_PAGE_SQUARES), ", ", -1);

        for (int square = 0; square < SQUARES; square++) {
            g_autofree char *name = lang_text(audience, SAY_SQUARE_NAME, .square = square);
            g_autofree char *pair = g_strconcat(on_page[square], ", sw", NULL);

            if (cell_of(language, name, 4) != 36 + square)
                fail_msg("%s: \"%s\" does not play its cell", language->code, name);
            if (cell_of(language, pair, ANY_BOARD) != 9 * square + 6)
                fail_msg("%s: \"%s\" does not play in its board", language->code, pair);
        }
    }
}

TEST(directions_are_read_as_people_write_them)
{
    static const struct {
        const char *language;
        const char *move;
        int cell;
    } moves[] = {
        {"es", "arriba izquierda", 36},
        {"es", "Abajo a la derecha", 44},
        {"es", "arriba-derecha", 38},
        {"es", "top derecha", 38},
        {"fr", "en haut a gauche", 36},
        {"fr", "en bas à droite", 44},
        {"de", "oben links", 36},
        {"de", "rechts unten", 44},
        {"pt", "cima esquerda", 36},
        {"ru", "Внизу справа", 44},
        {"ru", "центр", 40},
        {"de", "links oben rechts", -1},
        {"ru", "с", -1},
        {"es", "no", -1},
        {"ru", "e с", -1},
        {"es", "c no", -1},
        {"es", "sur, por favor", 43},
        {"es", "42 y gano", 42},
        {"en", "arriba izquierda", -1},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
        int cell = cell_of(language_by_code(moves[i].language), moves[i].move, 4);
        if (cell != moves[i].cell)
            fail_msg("\"%s\" plays %d", moves[i].move, cell);
    }
}

TEST(a_direction_that_is_an_everyday_word_is_talk)
{
    for (const Language *language = languages; language->code != NULL; language++) {
        g_autofree char *right = typed_to_teach(language, TYPED_DIRECTION, "right");
        g_autofree char *remark = g_strconcat("42 ", right, " ?", NULL);
        LineContext reply = in_room(language);

        reply.replies_to_bot = TRUE;
        expect_command(reply, right, "");
        expect_command(in_direct_chat(language), right, "");
        expect_command(in_direct_chat(language), remark, "");
    }
}

TEST(yes_and_no_answer_unless_they_ask)
{
    for (const Language *language = languages; language->code != NULL; language++) {
        g_autofree char *yes = typed_to_teach(language, TYPED_REMARK, "yes");
        g_autofree char *no = typed_to_teach(language, TYPED_REMARK, "no");
        g_autofree char *asked = g_strconcat(yes, "?", NULL);
        g_auto(Line) agreed = line_read(yes, in_direct_chat(language));
        g_auto(Line) refused = line_read(no, in_direct_chat(language));
        g_auto(Line) unsure = line_read(asked, in_direct_chat(language));
        g_auto(Line) aside = line_read(yes, in_room(language));

        assert_int_equal(agreed.remark, REMARK_YES);
        assert_int_equal(refused.remark, REMARK_NO);
        assert_int_equal(unsure.kind, LINE_UNCLEAR);
        assert_int_equal(aside.kind, LINE_TALK);
    }
}

TEST(any_language_can_be_chosen_in_the_words_of_any_other)
{
    for (const Language *spoken = languages; spoken->code != NULL; spoken++) {
        for (const Language *typed = languages; typed->code != NULL; typed++) {
            g_autofree char *name = language_name(spoken, typed);
            g_autofree char *command = g_strconcat("set language ", name, NULL);
            g_autofree char *text = as_taught(typed, command);

            assert_ptr_equal(language_find(name), spoken);
            for (const Language *present = languages; present->code != NULL; present++)
                expect_command(in_room(present), text, command);
        }
    }
    expect_command(in_room(ENGLISH), "!idioma es", "set language es");
    expect_command(in_room(ENGLISH), "!language python", "");
    expect_command(in_direct_chat(ENGLISH), "language is hard for me", "");
}

TEST(a_language_is_found_by_its_code_or_its_name)
{
    static const char *const german[] = {"de",      "DE",     "de-AT", "de_DE.UTF-8",
                                         "deutsch", "German", "aleman"};
    static const char *const none[] = {"", "klingon", "d", "de fr", "nl", "ж"};

    for (gsize i = 0; i < G_N_ELEMENTS(german); i++)
        assert_ptr_equal(language_find(german[i]), language_by_code("de"));
    for (gsize i = 0; i < G_N_ELEMENTS(none); i++)
        assert_null(language_find(none[i]));
}

TEST(a_browser_gets_the_language_that_it_likes_best)
{
    static const char *const choices[][2] = {{"de-AT,de;q=0.9,en;q=0.8", "de"},
                                             {"en;q=0.5, pt-BR", "pt"},
                                             {"ja,fr;q=0.3", "fr"},
                                             {"es-419", "es"},
                                             {"en-US,ru;q=0.9", "en"},
                                             {"ja", NULL},
                                             {"uk", NULL},
                                             {"*", NULL},
                                             {"", NULL},
                                             {";;q=,\xff", NULL}};

    for (gsize i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (language_for_browser(choices[i][0]) != language_by_code(choices[i][1]))
            fail_msg("%s", choices[i][0]);
    }
}

TEST(russian_has_three_plurals)
{
    static const struct {
        int days;
        const char *text;
    } forms[] = {{1, "1 день"}, {2, "2 дня"}, {5, "5 дней"}, {11, "11 дней"}, {21, "21 день"}};

    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *text = lang_text((Audience){.language = language_by_code("ru")}, SAY_DAYS,
                                          .count = forms[i].days);
        g_autofree char *folded = text_fold(text);
        assert_string_equal(folded, forms[i].text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_command_works_in_english_and_as_it_is_taught),
        cmocka_unit_test(talk_does_nothing_that_cannot_be_undone),
        cmocka_unit_test(every_name_of_a_cell_or_a_board_can_be_typed_back),
        cmocka_unit_test(directions_are_read_as_people_write_them),
        cmocka_unit_test(a_direction_that_is_an_everyday_word_is_talk),
        cmocka_unit_test(yes_and_no_answer_unless_they_ask),
        cmocka_unit_test(any_language_can_be_chosen_in_the_words_of_any_other),
        cmocka_unit_test(a_language_is_found_by_its_code_or_its_name),
        cmocka_unit_test(a_browser_gets_the_language_that_it_likes_best),
        cmocka_unit_test(russian_has_three_plurals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

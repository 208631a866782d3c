/* What a picture shows where, read back from its pixels. */
#include <cairo.h>
#include <string.h>

#include "render/render.h"
#include "unit.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cairo_surface_t, cairo_surface_destroy)

static cairo_status_t read_bytes(void *data, unsigned char *bytes, unsigned length)
{
    const uint8_t **next = data;

    memcpy(bytes, *next, length);
    *next += length;
    return CAIRO_STATUS_SUCCESS;
}

static cairo_surface_t *read_png(GBytes *png, int height)
{
    const uint8_t *next = g_bytes_get_data(png, NULL);
    cairo_surface_t *surface = cairo_image_surface_create_from_png_stream(read_bytes, &next);

    assert_int_equal(cairo_image_surface_get_width(surface), PICTURE_WIDTH);
    assert_int_equal(cairo_image_surface_get_height(surface), height);
    return surface;
}

static cairo_surface_t *draw(const Record *record)
{
    g_autoptr(GBytes) png = render_picture(record, &(BoardNotes){0}, NULL);

    return read_png(png, PICTURE_HEIGHT);
}

/* How many pixels of a cell have the colour. */
static int count(cairo_surface_t *surface, int cell, uint32_t colour)
{
    int left = 18 + cell / 9 % 3 * 234 + cell % 3 * 72;
    int top = 18 + cell / 27 * 234 + cell % 9 / 3 * 72;
    const uint32_t *pixels = (void *)cairo_image_surface_get_data(surface);
    int found = 0;

    for (int i = 0; i < 72 * 72; i++)
        found += (pixels[(top + i / 72) * PICTURE_WIDTH + left + i % 72] & 0xFFFFFF) == colour;
    return found;
}

enum {
    LIT = 0xFFEBA6,
    NUMBER = 0x5E4A0C,
    LAST = 0xA5E8B8,
    X_INK = 0xD8392F,
    O_INK = 0x1B66C9,
    LINE = 0x1B2030,
};

static void check_cells(const Record *record)
{
    const Position *position = &record->position;
    g_autoptr(cairo_surface_t) surface = draw(record);
    int line = 0;

    for (int cell = 0; cell < CELLS; cell++) {
        Outcome board = position_board_outcome(position, cell / 9);
        gboolean is_last = cell == record_last_move(record);
        assert_int_equal(count(surface, cell, NUMBER) > 0,
                         position_check(position, cell) == MOVE_LEGAL);
        assert_int_equal(count(surface, cell, LAST) > 0, is_last);
        if (!is_last)
            assert_int_equal(count(surface, cell, LIT) > 0,
                             position_legal_squares(position, cell / 9) != 0);
        if (board == OUTCOME_OPEN) {
            assert_int_equal(count(surface, cell, X_INK) > 0, position_mark(position, cell) == 'X');
            assert_int_equal(count(surface, cell, O_INK) > 0, position_mark(position, cell) == 'O');
        } else if (board != OUTCOME_DRAW && cell % 9 == 0 && !is_last) {
            assert_true(count(surface, cell, board == OUTCOME_X ? X_INK : O_INK) > 100);
        }
        line += count(surface, cell, LINE);
    }
    assert_int_equal(line > 0, position->outcome == OUTCOME_X || position->outcome == OUTCOME_O);
}

TEST(each_stage_of_a_won_game_is_drawn_truly)
{
    FakeWorld world = fake_world();
    Record record = record_start();
    uint8_t cells[CELLS];

    for (int legal; (legal = position_legal_cells(&record.position, cells)) > 0;) {
        if (record.plies % 6 == 0)
            check_cells(&record);
        record_play(&record, cells[world.world.random(&world.world) % (uint64_t)legal]);
    }
    assert_int_not_equal(record.position.outcome, OUTCOME_DRAW);
    check_cells(&record);
}

TEST(a_chart_shades_each_lead_and_marks_the_turn)
{
    Chances chances = {.count = 5, .percent = {100, 100, 50, 0, 0}, .marked[2] = true};
    g_autoptr(GBytes) png = render_chart(&chances, NULL);
    g_autoptr(cairo_surface_t) surface = read_png(png, CHART_HEIGHT);
    const uint32_t(*pixels)[PICTURE_WIDTH] = (void *)cairo_image_surface_get_data(surface);

    assert_int_equal(pixels[110][150] & 0xF8F8F8, 0xE8A8A0);
    assert_int_equal(pixels[250][150] & 0xFFFFFF, 0xF3F4F7);
    assert_int_equal(pixels[250][600] & 0xF8F8F8, 0x98B8E0);
    assert_int_equal(pixels[180][378] & 0xFFFFFF, 0xFFB81F);
}

typedef struct {
    int left, top, width, height;
} Area;

static const Area x_plate = {18, 18, 333, 84};
static const Area o_plate = {369, 18, 333, 84};
static const Area status_line = {0, 822, 720, 54};

static cairo_surface_t *draw_labelled(const char *moves, const char *x_name, const char *x_note)
{
    Record record = unit_record(moves);
    const char *labels[LABEL_COUNT] = {x_name, "bob", x_note, "", "#7"};
    g_autoptr(GBytes) png = render_picture(&record, &(BoardNotes){0}, labels);

    return read_png(png, PICTURE_HEIGHT + LABELS_HEIGHT);
}

static int count_in(cairo_surface_t *surface, Area area, uint32_t colour)
{
    const uint32_t(*pixels)[PICTURE_WIDTH] = (void *)cairo_image_surface_get_data(surface);
    int found = 0;

    for (int y = area.top; y < area.top + area.height; y++) {
        for (int x = area.left; x < area.left + area.width; x++)
            found += (pixels[y][x] & 0xFFFFFF) == colour;
    }
    return found;
}

TEST(labels_are_written_and_the_player_on_turn_is_lit)
{
    g_autoptr(cairo_surface_t) opening = draw_labelled("-", "alice", "");
    g_autoptr(cairo_surface_t) answer = draw_labelled("40", "alice", "4:59");

    assert_true(count_in(opening, x_plate, LIT) > 0 && count_in(opening, o_plate, LIT) == 0);
    assert_true(count_in(answer, x_plate, LIT) == 0 && count_in(answer, o_plate, LIT) > 0);
    assert_true(count_in(opening, o_plate, LINE) > 200);
    assert_true(count_in(answer, x_plate, LINE) > count_in(opening, x_plate, LINE) + 100);
    assert_true(count_in(opening, status_line, 0xFFFFFF) > 100);
}

TEST(markup_in_a_name_is_written_out)
{
    g_autoptr(cairo_surface_t) plain = draw_labelled("-", "a", "");
    g_autoptr(cairo_surface_t) marked = draw_labelled("-", "<b>a</b>", "");

    assert_true(count_in(marked, x_plate, LINE) > 3 * count_in(plain, x_plate, LINE));
}

TEST(any_name_stays_on_its_plate)
{
    static const char *const names[] = {
        "Wolfeschlegelsteinhausenbergerdorff Wolfeschlegelsteinhausen",
        "שלום עולם שלום עולם שלום עולם שלום עולם",
        "محمد",
        "Z\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u0323\u0324\u0325\u0329\u032a\u032b\u032c",
    };
    const Area all = {0, 0, PICTURE_WIDTH, PICTURE_HEIGHT + LABELS_HEIGHT};

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autoptr(cairo_surface_t) named = draw_labelled("-", names[i], "");
        int ink = count_in(named, x_plate, LINE);

        assert_true(ink > 100);
        assert_int_equal(count_in(named, all, LINE), ink + count_in(named, o_plate, LINE));
        /* It begins beside its mark, whichever way it runs. */
        assert_true(count_in(named, (Area){82, 18, 30, 84}, LINE) > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chart_shades_each_lead_and_marks_the_turn),
        cmocka_unit_test(labels_are_written_and_the_player_on_turn_is_lit),
        cmocka_unit_test(markup_in_a_name_is_written_out),
        cmocka_unit_test(any_name_stays_on_its_plate),
        cmocka_unit_test(each_stage_of_a_won_game_is_drawn_truly)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}

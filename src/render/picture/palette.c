#include "render/picture/palette.h"

#include <png.h>
#include <stdint.h>
#include <string.h>

enum {
    COLOURS_MAX = 256,
    /* The square of the distance within which a rarer colour gives way to a commoner one. Such
     * colours are the blends along an edge, where the eye does not see the difference. */
    ALIKE = 500,
    /* A colour with so many pixels is an area's own, and is kept exactly. */
    AREA_PIXELS = 1000,
};

/* One colour of the picture. */
typedef struct {
    guint rgb; /* First, so that a Shade is its own key in a table. */
    guint pixels;
    uint8_t index; /* Of the palette's colour that stands for it. */
} Shade;

typedef struct {
    uint8_t colours[COLOURS_MAX][3];
    guint count;
} Palette;

/* Neighbours mostly have the same colour, so the table is asked only where it changes. */
static Shade *shade_of(GHashTable *shades, uint32_t pixel, Shade *previous)
{
    guint rgb = pixel & 0xFFFFFF;

    if (previous != NULL && previous->rgb == rgb)
        return previous;

    Shade *shade = g_hash_table_lookup(shades, &rgb);
    if (shade == NULL) {
        shade = g_new0(Shade, 1);
        shade->rgb = rgb;
        g_hash_table_add(shades, shade);
    }
    return shade;
}

static int commonest_first(gconstpointer a, gconstpointer b)
{
    const Shade *left = a;
    const Shade *right = b;

    if (left->pixels != right->pixels)
        return left->pixels > right->pixels ? -1 : 1;
    return left->rgb < right->rgb ? -1 : 1;
}

/* Gives the shade the nearest colour of the palette, or else adds it to the palette. */
static void place_shade(Palette *palette, Shade *shade)
{
    const uint8_t own[3] = {(uint8_t)(shade->rgb >> 16), (uint8_t)(shade->rgb >> 8),
                            (uint8_t)shade->rgb};
    int least = G_MAXINT;

    for (guint i = 0; i < palette->count; i++) {
        int distance = 0;
        for (int part = 0; part < 3; part++) {
            int difference = own[part] - palette->colours[i][part];
            distance += difference * difference;
        }
        if (distance < least) {
            least = distance;
            shade->index = (uint8_t)i;
        }
    }
    if (palette->count < COLOURS_MAX && (least > ALIKE || shade->pixels >= AREA_PIXELS)) {
        memcpy(palette->colours[palette->count], own, sizeof own);
        shade->index = (uint8_t)palette->count++;
    }
}

/* Chooses the palette, and returns each pixel's index in it, to be freed. */
static uint8_t *index_pixels(const uint32_t *pixels, gsize count, Palette *palette)
{
    g_autoptr(GHashTable) shades = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL);
    uint8_t *indexes = g_malloc(count);
    Shade *shade = NULL;

    for (gsize i = 0; i < count; i++) {
        shade = shade_of(shades, pixels[i], shade);
        shade->pixels++;
    }

    g_autoptr(GList) sorted = g_list_sort(g_hash_table_get_keys(shades), commonest_first);
    for (GList *link = sorted; link != NULL; link = link->next)
        place_shade(palette, link->data);
    for (gsize i = 0; i < count; i++) {
        shade = shade_of(shades, pixels[i], shade);
        indexes[i] = shade->index;
    }
    return indexes;
}

GBytes *palette_png(cairo_surface_t *surface)
{
    Palette palette = {0};
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)cairo_image_surface_get_width(surface),
                       .height = (png_uint_32)cairo_image_surface_get_height(surface),
                       .format = PNG_FORMAT_RGB_COLORMAP};

    cairo_surface_flush(surface);

    /* With four bytes to a pixel, cairo puts nothing between the rows. */
    g_autofree uint8_t *indexes = index_pixels((const void *)cairo_image_surface_get_data(surface),
                                               (gsize)image.width * image.height, &palette);
    image.colormap_entries = palette.count;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree uint8_t *png = g_malloc(size);
    if (!png_image_write_to_memory(&image, png, &size, FALSE, indexes, 0, palette.colours))
        return NULL;
    return g_bytes_new(png, size);
}

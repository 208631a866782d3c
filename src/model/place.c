#include "model/place.h"

Place *place_new(const char *account, const char *address, gboolean direct)
{
    Place *place = g_new(Place, 1);

    *place = (Place){.account = g_strdup(account), .address = g_strdup(address), .direct = direct};
    return place;
}

void place_free(Place *place)
{
    g_free(place->account);
    g_free(place->address);
    g_free(place->identity);
    g_free(place->room);
    g_free(place->style);
    g_free(place->language);
    g_free(place->prefix);
    g_free(place->thread);
    g_free(place);
}

gboolean place_is_quiet(const Place *place)
{
    return place->boards == BOARDS_RESULTS || place->boards == BOARDS_NONE;
}

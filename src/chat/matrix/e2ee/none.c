/* Stands in for this folder in a build without libolm: there is never an E2ee to call the rest
 * with. */
#include "chat/matrix/e2ee.h"

E2ee *e2ee_start(Api *api G_GNUC_UNUSED, const E2eeHandler *handler G_GNUC_UNUSED,
                 void *data G_GNUC_UNUSED)
{
    return NULL;
}

void e2ee_free(E2ee *e2ee G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

char *e2ee_fingerprint(E2ee *e2ee G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

gboolean e2ee_take_sync(E2ee *e2ee G_GNUC_UNUSED, Json *sync G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

E2eeOpening e2ee_decrypt(E2ee *e2ee G_GNUC_UNUSED, const char *room G_GNUC_UNUSED,
                         Json *event G_GNUC_UNUSED, Json **plain G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

void e2ee_encrypt(E2ee *e2ee G_GNUC_UNUSED, const Rooms *rooms G_GNUC_UNUSED,
                  const char *room G_GNUC_UNUSED, Json *message G_GNUC_UNUSED,
                  E2eeSealed *done G_GNUC_UNUSED, void *data G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

gboolean e2ee_has_shared_key(E2ee *e2ee G_GNUC_UNUSED, const MatrixRoom *room G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

void e2ee_rotate(E2ee *e2ee G_GNUC_UNUSED, const char *room G_GNUC_UNUSED)
{
    g_assert_not_reached();
}

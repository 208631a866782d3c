/* Gives the account a name and an avatar if it has none, in both the forms that clients read: PEP
 * (XEP-0172, XEP-0084) and the vCard (XEP-0054, XEP-0153). What either form holds is left alone.
 * Once that has succeeded it is not done again, so an operator can also remove them. */
#pragma once

#include <glib.h>

typedef struct Account Account;
typedef struct Profile Profile;

/* For one connection. NULL if there is nothing to do. */
Profile *profile_start(Account *account, gboolean has_pep);
void profile_free(Profile *profile);

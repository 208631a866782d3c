/* Gives the account a display name and an avatar if it has none. Once that has succeeded it is not
 * done again, so an operator can also remove them. */
#pragma once

#include "chat/matrix/account.h"

/* Tries at most once while the program runs. Calls `then`, unless that is NULL, when it has ended
 * in any way, which may be at once. */
void matrix_profile_fill(MatrixAccount *account, void (*then)(MatrixAccount *account));

/* Rids the files of the bytes of erased rows. For the store's own files only.
 *
 * SQLite zeroes a row that is deleted, but two kinds of copy remain. The -wal has earlier versions
 * of the row's page, until it is emptied. And now and then a page keeps a copy of a row that has
 * moved to another page, until the file is rebuilt. */
#pragma once

#include "store/sql.h"

/* Takes up whatever a kill has left undone. */
Sweeper *sweeper_new(Store *store);
/* Makes a last attempt first. No transaction may be open. */
void sweeper_free(Sweeper *sweeper);

/* Says that the present transaction erases something. The -wal is emptied right after its commit,
 * and the file is rebuilt soon after. Both are tried again for as long as a reader prevents them.
 */
void sweeper_request(Store *store);
/* The same, but only if an earlier request has waited for places to be erased. */
void sweeper_request_again(Store *store);

void sweeper_committed(Sweeper *sweeper);

/* Moves all that the -wal holds into the database, and cuts it to nothing. Fails, without waiting,
 * while another program reads. */
gboolean sweeper_empty_log(Store *store);

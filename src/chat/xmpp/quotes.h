/* Finds which of the bot's encrypted messages a quotation stands for.
 *
 * The OMEMO that the bot speaks covers only a body. Converse therefore leaves out the id of the
 * message that it answers or reacts to, and sends nothing of it but its first 80 characters:
 *
 *     > ultra:                          > #1 X played 40. ⬜⬜⬜ ⬜⬜⬜…
 *     > #1 X played 40.                 👍
 *     > ⬜⬜⬜ ⬜⬜⬜…
 *     36
 *
 * So digests of how the last few messages of a place began are stored with their ids. */
#pragma once

#include "chat/xmpp/account.h"

/* An encrypted message has been written under this id. */
void quotes_note(Account *account, const char *place, const char *id, const char *text);
/* Its room has given it the id by which others refer to it. */
void quotes_rename(Account *account, const char *place, const char *id, const char *room_id);
void quotes_forget(Account *account, const char *place);

/* The id of the message that a text begins by quoting, to be freed. NULL if there is none. If
 * several begin alike it is NULL too, unless one of them is the bot's latest in the place. */
char *quotes_find(const Account *account, const char *place, const char *text);

/* Who is banned from a room. Only its admins may ask, so what the bot sees of bans is stored. */
#pragma once

#include "chat/xmpp/occupants.h"

typedef struct {
    /* One text for each person: a digest of their JID, or "-" if that is hidden, and then those of
     * their other identities, with spaces between. Oldest first. */
    GPtrArray *people;
    gboolean may_list; /* The bot is an admin or an owner. */
    int64_t listed;    /* When it last asked for the list, by chat_monotonic(); or 0. */
} Bans;

/* Loads what is stored. */
void bans_init(Room *room);
void bans_clear(Bans *bans);
/* Removes what is stored. */
void bans_forget(Room *room);

/* Takes the muc#user element of a presence, or of a message from the room itself. `occupant` is
 * whom the presence is about, or NULL. */
void bans_take_change(Room *room, Stanza *details, const Occupant *occupant);

/* Whoever is in the room is not banned. Does nothing for NULL. */
void bans_note_present(Room *room, const Occupant *occupant);

/* Asks the room for its list, if the bot may see that and has not just done so. */
void bans_refresh(Room *room);

gboolean bans_cover(const Room *room, const char *identity);

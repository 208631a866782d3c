/* Who is in a room, and what can be proved about each of them. */
#pragma once

#include "chat/chat.h"
#include "chat/xmpp/stanza.h"

typedef struct Room Room;

typedef struct {
    char *nick;
    char *first_nick;
    char *jid; /* From presence only: anyone can put one in a message. */
    char *occupant_id;
    char *visit; /* Made up when there is neither, and good while presence is unbroken. */
    gboolean moderator;
    int64_t last_spoke;

    /* From the above, once the room is described. */
    char *identities[CHAT_IDENTITIES_MAX + 1];
    gboolean jid_is_vouched_for;
    gboolean fleeting;
} Occupant;

GHashTable *occupants_new(void);

/* Takes the available presence of someone other than the bot. */
void occupants_update(Room *room, const char *nick, Stanza *presence);
void occupants_rename(Room *room, const char *nick, const char *new_nick);
void occupants_identify_all(Room *room);

/* A counted reference, which stays good after the occupant has left; or NULL. */
Occupant *occupants_hold(const Room *room, const char *nick);
void occupant_release(Occupant *occupant);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Occupant, occupant_release)

/* The sender of a message in a described room, held. `present` is who had the nick when it came,
 * or NULL. The result has no identity if nothing proves the sender. */
Occupant *occupants_sender(Room *room, Occupant *present, const char *nick, Stanza *message);

/* A sender whose JID was not known has shown it by a key. */
void occupants_prove(const Room *room, Occupant *sender, const char *jid);

/* Anyone can run a room service and invite the bot, and such a room can claim any JID. */
gboolean occupants_may_vouch_for(const Room *room, const char *jid);

/* Of two nicks with the identity, the one that spoke last. */
const Occupant *occupants_by_identity(const Room *room, const char *identity);

/* What keeps this sender's message ids apart from others'. It is no proof of anything, but unlike
 * an identity it is the same after a reconnection, and unlike a nick after a rename. */
const char *occupant_id_scope(const Occupant *occupant);

/* Borrows from the occupant. */
ChatUser occupant_user(const Occupant *occupant);
void occupants_visit(const Room *room, ChatVisitor *visit, void *data);

gboolean occupants_may_moderate(const Room *room, const Occupant *occupant);

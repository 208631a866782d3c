#include "chat/xmpp/outgoing.h"

#include "chat/xmpp/encryption.h"
#include "chat/xmpp/places.h"
#include "chat/xmpp/quotes.h"

Outgoing outgoing_of(const Account *account, const ChatMessage *message)
{
    Outgoing outgoing = {
        .token = g_strdup(message->token),
        .place = g_strdup(message->place),
        .body = chat_message_text(message, TRUE),
        .state = g_strdup(message->state),
        .replaces = g_strdup(message->replaces_token),
        .buttons = g_strdupv((GStrv)message->buttons),
        .encrypted = !message->in_clear && encryption_is_on(account, message->place),
        .unsaved = message->unsaved,
    };

    if (message->picture != NULL) {
        outgoing.description = g_strdup(message->picture->description);
        outgoing.caption = chat_message_caption(message);
    }
    return outgoing;
}

void outgoing_clear(Outgoing *outgoing)
{
    g_free(outgoing->token);
    g_free(outgoing->place);
    g_free(outgoing->body);
    g_free(outgoing->caption);
    g_free(outgoing->description);
    g_free(outgoing->state);
    g_free(outgoing->replaces);
    g_strfreev(outgoing->buttons);
}

static void append_envelope(const Account *account, const char *place, const char *id, GString *out)
{
    Destination to = place_resolve(account, place);

    if (to.kind == PLACE_ROOM)
        xml_append(out, "<message type='groupchat' to='%s'", to.room->jid);
    else if (to.kind == PLACE_DIRECT)
        xml_append(out, "<message type='chat' to='%s'", to.person);
    else
        xml_append(out, "<message type='chat' to='%s/%s'", to.room->jid,
                   occupants_by_identity(to.room, to.person)->nick);
    /* Clients know a repeated message by its origin id, and it survives rooms that rewrite ids. */
    xml_append(out, " id='%s'><origin-id xmlns='" NS_SID "' id='%s'/>", id, id);
    if (to.kind == PLACE_WHISPER)
        g_string_append(out, "<x xmlns='" NS_MUC_USER "'/>");
}

/* Appends a message up to and including its body, for the caller to add to and close. */
static gboolean open_message(Account *account, const Outgoing *outgoing, const char *id,
                             const char *body, GString *out)
{
    append_envelope(account, outgoing->place, id, out);
    if (outgoing->encrypted) {
        if (outgoing->unsaved || !encryption_seal(account, outgoing->place, body, out))
            return FALSE;
        quotes_note(account, outgoing->place, id, body);
        return TRUE;
    }
    xml_append_text(g_string_append(out, "<body>"), body);
    g_string_append(out, "</body>");
    return TRUE;
}

/* Clients show a picture only if the body is its address and nothing else. OMEMO covers only the
 * body, so there a picture has no description. */
static gboolean append_picture(Account *account, const Outgoing *outgoing, const char *url,
                               GString *out)
{
    g_autofree char *id = g_strconcat(outgoing->token, OUTGOING_PICTURE_SUFFIX, NULL);

    if (!open_message(account, outgoing, id, url, out))
        return FALSE;
    if (!outgoing->encrypted) {
        xml_append_text(g_string_append(out, "<x xmlns='" NS_OOB "'><url>"), url);
        xml_append_text(g_string_append(out, "</url><desc>"), outgoing->description);
        g_string_append(out, "</desc></x>");
    }
    g_string_append(out, "</message>");
    return TRUE;
}

static gboolean append_text(Account *account, const Outgoing *outgoing, const char *text,
                            GString *out)
{
    if (!open_message(account, outgoing, outgoing->token, text, out))
        return FALSE;
    if (outgoing->state != NULL && !outgoing->encrypted) {
        xml_append_text(g_string_append(out, "<json xmlns='" NS_JSON "'>"), outgoing->state);
        g_string_append(out, "</json>");
    }
    if (outgoing->replaces != NULL)
        xml_append(out, "<replace xmlns='" NS_CORRECT "' id='%s'/>", outgoing->replaces);
    g_string_append(out, "</message>");
    return TRUE;
}

gboolean outgoing_write(Account *account, const Outgoing *outgoing, const char *url, GString *out)
{
    gsize start = out->len;

    if ((url == NULL || append_picture(account, outgoing, url, out)) &&
        append_text(account, outgoing, url != NULL ? outgoing->caption : outgoing->body, out))
        return TRUE;
    g_string_truncate(out, start);
    return FALSE;
}

char *outgoing_buttons(Account *account, const Outgoing *outgoing, const char *id)
{
    g_autofree char *own_id = g_strconcat(outgoing->token, ".buttons", NULL);
    GString *out = g_string_new(NULL);

    append_envelope(account, outgoing->place, own_id, out);
    xml_append(out, "<reactions xmlns='" NS_REACTIONS "' id='%s'>", id);
    for (char **emoji = outgoing->buttons; *emoji != NULL; emoji++)
        xml_append(out, "<reaction>%s</reaction>", *emoji);
    g_string_append(out, "</reactions><store xmlns='urn:xmpp:hints'/></message>");
    return g_string_free(out, FALSE);
}

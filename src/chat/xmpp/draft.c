#include "chat/xmpp/draft.h"

#include "chat/xmpp/places.h"
#include "chat/xmpp/secrecy.h"

Draft draft_of(const Account *account, const ChatMessage *message)
{
    Draft draft = {
        .token = g_strdup(message->token),
        .place = g_strdup(message->place),
        .body = chat_message_text(message, TRUE),
        .state = g_strdup(message->state),
        .replaces = g_strdup(message->replaces_token),
        .encrypted = !message->in_clear && secrecy_holds(account, message->place),
        .unsaved = message->unsaved,
    };

    if (message->picture != NULL) {
        draft.description = g_strdup(message->picture->description);
        draft.caption = chat_message_caption(message, FALSE);
    }
    return draft;
}

void draft_clear(Draft *draft)
{
    g_free(draft->token);
    g_free(draft->place);
    g_free(draft->body);
    g_free(draft->caption);
    g_free(draft->description);
    g_free(draft->state);
    g_free(draft->replaces);
}

/* Appends a message up to and including its body, for the caller to add to and close. */
static gboolean open_message(Account *account, const Draft *draft, const char *id, const char *body,
                             GString *out)
{
    Destination to = place_resolve(account, draft->place);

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
    if (draft->encrypted)
        return !draft->unsaved && secrecy_seal(account, draft->place, body, out);
    xml_append_text(g_string_append(out, "<body>"), body);
    g_string_append(out, "</body>");
    return TRUE;
}

/* OMEMO covers only the body, so there a picture cannot carry its description. That goes ahead of
 * it: in the caption, it would push the picture off a phone's screen. */
static gboolean append_description(Account *account, const Draft *draft, GString *out)
{
    g_autofree char *id = g_strconcat(draft->token, ".words", NULL);

    if (!open_message(account, draft, id, draft->description, out))
        return FALSE;
    g_string_append(out, "</message>");
    return TRUE;
}

/* Clients show a picture only if the body is its address and nothing else. */
static gboolean append_picture(Account *account, const Draft *draft, const char *url, GString *out)
{
    g_autofree char *id = g_strconcat(draft->token, DRAFT_PICTURE_SUFFIX, NULL);

    if ((draft->encrypted && !append_description(account, draft, out)) ||
        !open_message(account, draft, id, url, out))
        return FALSE;
    if (!draft->encrypted) {
        xml_append_text(g_string_append(out, "<x xmlns='" NS_OOB "'><url>"), url);
        xml_append_text(g_string_append(out, "</url><desc>"), draft->description);
        g_string_append(out, "</desc></x>");
    }
    g_string_append(out, "</message>");
    return TRUE;
}

static gboolean append_text(Account *account, const Draft *draft, const char *text, GString *out)
{
    if (!open_message(account, draft, draft->token, text, out))
        return FALSE;
    if (draft->state != NULL && !draft->encrypted) {
        xml_append_text(g_string_append(out, "<json xmlns='" NS_JSON "'>"), draft->state);
        g_string_append(out, "</json>");
    }
    if (draft->replaces != NULL)
        xml_append(out, "<replace xmlns='" NS_CORRECT "' id='%s'/>", draft->replaces);
    g_string_append(out, "</message>");
    return TRUE;
}

gboolean draft_write(Account *account, const Draft *draft, const char *url, GString *out)
{
    gsize start = out->len;

    if ((url == NULL || append_picture(account, draft, url, out)) &&
        append_text(account, draft, url != NULL ? draft->caption : draft->body, out))
        return TRUE;
    g_string_truncate(out, start);
    return FALSE;
}

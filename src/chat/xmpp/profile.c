#include "chat/xmpp/profile.h"

#include <string.h>

#include "base/log.h"
#include "chat/xmpp/pep.h"
#include "chat/xmpp/presence.h"

#define KEY_DONE "profile"
#define NS_AVATAR_DATA "urn:xmpp:avatar:data"
#define NS_AVATAR_METADATA "urn:xmpp:avatar:metadata"
#define NS_NICK "http://jabber.org/protocol/nick"
#define NS_VCARD "vcard-temp"

/* It reads the vCard and PEP, writes PEP, and then writes what the vCard still lacks: many servers
 * make the one from the other. */
struct Profile {
    Account *account;
    gboolean has_pep;
    gboolean has_vcards; /* The server keeps them. */
    gboolean gives_name;
    GBytes *avatar; /* NULL if none is to be given. */
};

/* Returns whether to go on. If not, the next connection starts afresh. */
static gboolean expect(const Profile *profile, Stanza *reply, gboolean is_good)
{
    if (!is_good)
        log_info("[%s] cannot give the account a name and an avatar (%s)",
                 profile->account->options.title,
                 reply != NULL ? stanza_condition(reply) : "no answer");
    return is_good;
}

static void finish(Profile *profile)
{
    /* The server adds the avatar's hash to a presence, and that is how Dino learns of it. */
    if (profile->avatar != NULL)
        presence_announce(profile->account);
    account_state_put(&profile->account->state, KEY_DONE, "", "yes");
    chat_wake(&profile->account->context);
}

static gboolean is_filled(Stanza *element)
{
    g_autofree char *text = stanza_text(element);

    return text != NULL && *g_strstrip(text) != '\0';
}

static gboolean has_name(Stanza *card)
{
    Stanza *parts = stanza_child(card, "N", NULL);

    return is_filled(stanza_child(card, "FN", NULL)) ||
           is_filled(stanza_child(card, "NICKNAME", NULL)) ||
           is_filled(stanza_child(parts, "GIVEN", NULL)) ||
           is_filled(stanza_child(parts, "FAMILY", NULL));
}

static gboolean has_photo(Stanza *card)
{
    Stanza *photo = stanza_child(card, "PHOTO", NULL);

    return is_filled(stanza_child(photo, "BINVAL", NULL)) ||
           is_filled(stanza_child(photo, "EXTVAL", NULL));
}

static char *avatar_in_base64(const Profile *profile)
{
    return g_base64_encode(g_bytes_get_data(profile->avatar, NULL),
                           g_bytes_get_size(profile->avatar));
}

static void fetch_card(Profile *profile, IqDone *done)
{
    iq_send(profile->account->iqs, "get", NULL, "<vCard xmlns='" NS_VCARD "'/>", done, profile);
}

static void on_card_written(void *profile, Stanza *reply)
{
    if (expect(profile, reply, stanza_has(reply, "type", "result")))
        finish(profile);
}

/* A vCard can only be written whole. Empty fields are left out, since one may be given anew. */
static void append_kept_fields(GString *out, Stanza *card)
{
    for (Stanza *field = stanza_child(card, NULL, NULL); field != NULL;
         field = stanza_sibling(field, NULL, NULL)) {
        gboolean is_empty = strcmp(xmpp_stanza_get_name(field), "PHOTO") == 0
                                ? !has_photo(card)
                                : !is_filled(field) && stanza_child(field, NULL, NULL) == NULL;
        char *xml = NULL;
        size_t length = 0;

        if (is_empty || xmpp_stanza_to_text(field, &xml, &length) != XMPP_EOK)
            continue;
        g_string_append(out, xml);
        xmpp_free(xmpp_stanza_get_context(field), xml);
    }
}

static void on_card_to_complete(void *data, Stanza *reply)
{
    Profile *profile = data;
    Stanza *card = stanza_child(reply, "vCard", NS_VCARD);
    g_autoptr(GString) xml = g_string_new(NULL);

    if (!expect(profile, reply, pep_is_conclusive(reply)))
        return;
    if (profile->gives_name && !has_name(card))
        xml_append(xml, "<NICKNAME>%s</NICKNAME>", profile->account->options.nick);
    if (profile->avatar != NULL && !has_photo(card)) {
        g_autofree char *base64 = avatar_in_base64(profile);
        xml_append(xml, "<PHOTO><TYPE>image/png</TYPE><BINVAL>%s</BINVAL></PHOTO>", base64);
    }
    if (xml->len == 0) {
        finish(profile);
        return;
    }
    append_kept_fields(xml, card);
    g_string_append(g_string_prepend(xml, "<vCard xmlns='" NS_VCARD "'>"), "</vCard>");
    iq_send(profile->account->iqs, "set", NULL, xml->str, on_card_written, profile);
}

static void complete_card(Profile *profile)
{
    if (profile->has_vcards)
        fetch_card(profile, on_card_to_complete);
    else
        finish(profile);
}

static void on_nick_published(void *profile, Stanza *reply)
{
    if (expect(profile, reply, stanza_has(reply, "type", "result")))
        complete_card(profile);
}

static void publish_nick(Profile *profile)
{
    g_autofree char *nick = g_markup_printf_escaped("<nick xmlns='" NS_NICK "'>%s</nick>",
                                                    profile->account->options.nick);

    if (profile->gives_name)
        pep_publish(profile->account, NS_NICK, PEP_ONLY_ITEM, nick, on_nick_published, profile);
    else
        complete_card(profile);
}

static void on_metadata_published(void *profile, Stanza *reply)
{
    if (expect(profile, reply, stanza_has(reply, "type", "result")))
        publish_nick(profile);
}

static void on_avatar_published(void *data, Stanza *reply)
{
    Profile *profile = data;
    g_autofree char *id = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, profile->avatar);
    g_autofree char *item = g_strdup_printf("<metadata xmlns='" NS_AVATAR_METADATA
                                            "'><info id='%s' bytes='%zu' type='image/png'/>"
                                            "</metadata>",
                                            id, g_bytes_get_size(profile->avatar));

    if (expect(profile, reply, stanza_has(reply, "type", "result")))
        pep_publish(profile->account, NS_AVATAR_METADATA, id, item, on_metadata_published, profile);
}

static void publish_avatar(Profile *profile)
{
    g_autofree char *id = g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, profile->avatar);
    g_autofree char *base64 = avatar_in_base64(profile);
    g_autofree char *item =
        g_strconcat("<data xmlns='" NS_AVATAR_DATA "'>", base64, "</data>", NULL);

    pep_publish(profile->account, NS_AVATAR_DATA, id, item, on_avatar_published, profile);
}

static gboolean has_item(Stanza *reply)
{
    return stanza_child(pep_items(reply), "item", NULL) != NULL;
}

static void on_nick(void *data, Stanza *reply)
{
    Profile *profile = data;

    if (!expect(profile, reply, pep_is_conclusive(reply)))
        return;
    profile->gives_name = profile->gives_name && !has_item(reply);
    if (profile->avatar != NULL)
        publish_avatar(profile);
    else
        publish_nick(profile);
}

/* Even an empty item counts: it says that the owner wants no avatar. */
static void on_metadata(void *data, Stanza *reply)
{
    Profile *profile = data;

    if (!expect(profile, reply, pep_is_conclusive(reply)))
        return;
    if (has_item(reply))
        g_clear_pointer(&profile->avatar, g_bytes_unref);
    pep_fetch(profile->account, NULL, NS_NICK, on_nick, profile);
}

static void on_card(void *data, Stanza *reply)
{
    static const char *const unserved[] = {"service-unavailable", "feature-not-implemented", NULL};
    Profile *profile = data;
    Stanza *card = stanza_child(reply, "vCard", NS_VCARD);

    profile->has_vcards = !g_strv_contains(unserved, stanza_condition(reply));
    if (profile->has_vcards && !expect(profile, reply, pep_is_conclusive(reply)))
        return;
    if (!profile->has_vcards && !profile->has_pep)
        return;
    profile->gives_name = !has_name(card);
    profile->avatar = has_photo(card) ? NULL : profile->account->context.draw_avatar();
    if (profile->has_pep)
        pep_fetch(profile->account, NULL, NS_AVATAR_METADATA, on_metadata, profile);
    else
        on_card_to_complete(profile, reply);
}

Profile *profile_start(Account *account, gboolean has_pep)
{
    g_autofree char *done = account_state_get(&account->state, KEY_DONE, "");

    if (done != NULL || account->context.draw_avatar == NULL)
        return NULL;

    Profile *profile = g_new(Profile, 1);
    *profile = (Profile){.account = account, .has_pep = has_pep};
    fetch_card(profile, on_card);
    return profile;
}

void profile_free(Profile *profile)
{
    iq_cancel(profile->account->iqs, profile);
    g_clear_pointer(&profile->avatar, g_bytes_unref);
    g_free(profile);
}

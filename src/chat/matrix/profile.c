#include "chat/matrix/profile.h"

#include "base/log.h"
#include "base/text.h"

#define KEY_DONE "profile"

enum {
    /* The account's first sync waits for the upload. */
    AVATAR_SECONDS = 10
};

static void go_on(MatrixAccount *account)
{
    if (account->profile.then != NULL)
        account->profile.then(account);
}

static void finish(MatrixAccount *account)
{
    g_autoptr(Json) record = json_object_new_object();

    api_remember(&account->api, KEY_DONE, "", record);
    go_on(account);
}

/* Returns whether the request succeeded, and gives up if it did not. */
static gboolean expect(MatrixAccount *account, const Reply *reply)
{
    if (!reply->ok) {
        log_info("[%s] cannot give the account a name and an avatar (%s)",
                 account->api.options.title, reply->fault);
        go_on(account);
    }
    return reply->ok;
}

static void put(MatrixAccount *account, const char *field, const char *value, ReplyHandler *done)
{
    api_call(&account->api, "PUT", api_path("/profile/%s/%s", account->api.options.user, field),
             OBJECT(field, STRING(value)), done, account);
}

static void on_avatar_set(void *account, const Reply *reply)
{
    if (expect(account, reply))
        finish(account);
}

static void on_uploaded(void *account, const Reply *answer)
{
    Reply reply = reply_expecting(answer, "content_uri", json_type_string);

    if (expect(account, &reply))
        put(account, "avatar_url", value_text(reply.body, "content_uri"), on_avatar_set);
}

static void give_avatar(MatrixAccount *account)
{
    g_autoptr(GBytes) png = account->profile.has_avatar ? NULL : account->api.context.draw_avatar();

    if (png != NULL)
        api_upload(&account->api, png, UPLOAD_TYPE, AVATAR_SECONDS, on_uploaded, account);
    else
        finish(account);
}

static void on_name_set(void *account, const Reply *reply)
{
    if (expect(account, reply))
        give_avatar(account);
}

/* The server copies a changed profile into every room, over any name that was set for just one. */
static gboolean has_other_name_in_a_room(const MatrixAccount *account, const char *name)
{
    g_autoptr(GList) rooms =
        account->rooms.by_id != NULL ? g_hash_table_get_values(account->rooms.by_id) : NULL;

    for (GList *link = rooms; link != NULL; link = link->next) {
        const MatrixRoom *room = link->data;
        g_autofree char *there = rooms_name(room, account->api.options.user);
        if (room->joined && (!room->has_state || !text_is_alike(there, name)))
            return TRUE;
    }
    return FALSE;
}

static const char *filled(const Reply *reply, const char *field)
{
    const char *value = value_text(reply->body, field);

    return value != NULL && *value != '\0' ? value : NULL;
}

/* The name that is given is the one by which people have been addressing a bot that had none. */
static void on_profile(void *data, const Reply *reply)
{
    MatrixAccount *account = data;
    const char *name = filled(reply, "displayname");

    if (reply->status != 404 && !expect(account, reply))
        return;
    account->profile.has_avatar = filled(reply, "avatar_url") != NULL;
    if (has_other_name_in_a_room(account, name != NULL ? name : account->local_part))
        finish(account);
    else if (name == NULL)
        put(account, "displayname", account->local_part, on_name_set);
    else
        give_avatar(account);
}

void matrix_profile_fill(MatrixAccount *account, void (*then)(MatrixAccount *account))
{
    Api *api = &account->api;
    g_autoptr(Json) done = api_recall(api, KEY_DONE, "");

    if (account->profile.tried || done != NULL || api->context.draw_avatar == NULL) {
        if (then != NULL)
            then(account);
        return;
    }
    account->profile = (MatrixProfile){.tried = TRUE, .then = then};
    api_call(api, "GET", api_path("/profile/%s", api->options.user), NULL, on_profile, account);
}

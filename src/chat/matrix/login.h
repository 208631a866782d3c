/* Finds the homeserver and gets a token: the stored one, the operator's, or one for the password.
 */
#pragma once

#include "chat/matrix/api.h"

/* `fault` is NULL on success; otherwise it says what to do, and when it is worth trying again. */
typedef void LoginDone(void *data, const char *fault, guint wait_ms);

typedef struct {
    Api *api;
    LoginDone *done;
    void *data;
} Login;

/* Sets the api's base, token and device. `login` must outlive its requests. */
void login_start(Login *login);

/* The next login will use the password again, on the same device or on a new one. */
void login_forget(Api *api, gboolean device_too);

/* The object by which the password proves who we are. */
Json *login_credentials(const Api *api);

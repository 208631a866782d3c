/* Puts a picture in the homeserver's media repository, encrypted if its room is. */
#pragma once

#include "chat/matrix/account.h"

typedef struct MediaUpload MediaUpload;

/* The callee gets the member that an m.image needs, "url" or "file", and owns its value; that is
 * NULL on failure. The upload is gone by then. */
typedef void MediaDone(void *data, const char *key, Json *value);

/* NULL if it is not worth trying now. `done` is never called before this returns. */
MediaUpload *media_upload(MatrixAccount *account, GBytes *png, gboolean encrypted, MediaDone *done,
                          void *data);
void media_cancel(MediaUpload *upload);

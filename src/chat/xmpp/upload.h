/* Puts a picture on the server's upload service (XEP-0363), encrypted if need be (XEP-0454). */
#pragma once

#include <glib.h>

typedef struct Account Account;
typedef struct Uploader Uploader;
typedef struct Upload Upload;

Uploader *uploader_new(Account *account);
/* Its uploads must have ended, or been cancelled. */
void uploader_free(Uploader *uploader);

/* `url` is NULL on failure. That of an encrypted picture holds its key. The upload is gone by then.
 */
typedef void UploadDone(void *data, const char *url);

/* Prepares an upload; NULL if it is not worth trying now. It must be cancelled before the link is
 * given up. */
Upload *upload_new(Uploader *uploader, GBytes *png, gboolean encrypted, UploadDone *done,
                   void *data);
/* `done` is never called before this returns. */
void upload_start(Upload *upload);
void upload_cancel(Upload *upload);

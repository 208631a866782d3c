/* One Matrix account: its parts, and starting them again when the login or a commit has failed. */
#pragma once

#include "chat/matrix/e2ee.h"
#include "chat/matrix/joins.h"
#include "chat/matrix/login.h"
#include "http/upload_limit.h"

typedef struct DirectChats DirectChats;
typedef struct Sync Sync;
typedef struct Sender Sender;
typedef struct Parking Parking;

typedef struct MatrixAccount MatrixAccount;

/* For profile.c. */
typedef struct {
    gboolean tried;
    gboolean has_avatar;
    void (*then)(MatrixAccount *account);
} MatrixProfile;

struct MatrixAccount {
    Chat chat; /* First, so that the chat's address is the account's. */
    Api api;
    Login login;
    char *local_part;
    guint timer;
    Backoff backoff;
    char *last_fault;
    int64_t limited_at; /* When the server last limited its rate, by chat_monotonic(); or 0. */
    UploadLimit upload_limit;
    MatrixProfile profile;

    /* These exist from each login to the next failure. */
    Rooms rooms;
    E2ee *e2ee; /* NULL also where encryption is not to be had. */
    Joins *joins;
    DirectChats *direct_chats;
    Sync *sync;
    Sender *sender;
    Parking *parking;
    gboolean online; /* The last sync succeeded. */
    /* When the last sync that was taken had been asked for, by chat_monotonic(); or 0. */
    int64_t heard_at;
};

MatrixAccount *matrix_account_new(const ConfigSection *section, const ChatContext *context);
void matrix_account_free(MatrixAccount *account);

/* Logs a fault once, however often it comes up in a row. */
void matrix_account_complain(MatrixAccount *account, const char *fault);
void matrix_account_set_online(MatrixAccount *account);
/* The server has refused an event for coming too fast. The first time is logged. */
void matrix_account_note_limit(MatrixAccount *account);

/* Drops all that is in memory, and starts again from what is stored. */
void matrix_account_restart(MatrixAccount *account, guint least_wait_ms);

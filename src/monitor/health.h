/* Whether the bot is well: its database takes commits, and its accounts are online. It keeps the
 * service manager's status line up to date. */
#pragma once

#include "host/host.h"

/* One of the accounts in the config. */
typedef struct {
    const char *title; /* Of its section. */
    Chat *chat;
    gboolean is_online;
    int64_t last_online; /* On the monotonic clock; at first, when the bot started. */
} AccountHealth;

typedef struct Health Health;

Health *health_new(Host *host);
void health_free(Health *health);

/* The title must outlive the result. */
void health_add_account(Health *health, const char *title, Chat *chat);

/* Starts to look every few seconds. Without this, nothing here wakes the process. */
void health_watch(Health *health);

/* An array of AccountHealth, as of now. */
const GArray *health_accounts(Health *health);

/* What is wrong, a line for each thing; or NULL. To be freed. */
char *health_faults(Health *health);

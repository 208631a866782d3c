/* The game host. It turns the chats' events into stored games and messages, with one commit for
 * each turn of the main loop. */
#pragma once

#include "base/histogram.h"
#include "chat/chat.h"
#include "host/core/settings.h"
#include "host/intake.h"
#include "store/changes.h"
#include "store/store.h"

typedef struct Host Host;

/* All three arguments must outlive the host. The settings may change between turns of the loop. */
Host *host_new(Store *store, const Settings *settings, World *world);

/* Frees the attached chats too. */
void host_free(Host *host);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Host, host_free)

ChatSink *host_sink(Host *host);

/* Takes over a chat, and resumes sending what is queued for its account. */
void host_attach(Host *host, Chat *chat);

/* Ends a turn: the chats prepare their messages, all is committed, and the messages are released.
 * The main loop calls this by itself. Returns FALSE if the commit failed. */
gboolean host_flush(Host *host);

/* The next three are for the web board, which shows games itself and answers each request at once.
 */
Core *host_core(Host *host);

/* As the sink's event(), but says what became of it. */
IntakeVerdict host_take_event(Host *host, Chat *chat, const ChatEvent *event);

/* The one listener is called after each commit that has changed a game or ended a session, while
 * the store holds nothing that is not durable. It must not write. NULL removes it. */
typedef void HostListener(void *data, const StoreChanges *changes);
void host_listen(Host *host, HostListener *listener, void *data);

/* What has happened since the start, for the operator. */
typedef struct {
    int64_t events[INTAKE_VERDICT_COUNT];
    Histogram commits;
    int64_t failed_commits;
} HostFigures;

const HostFigures *host_figures(const Host *host);

/* Whether a commit has failed, and none that would have held a move has gone through since. */
gboolean host_is_failing(const Host *host);

/* Acts on deadlines and removes old rows. The main loop calls this by itself, once a minute. */
void host_tick(Host *host);

/* Whether no command awaits its commit, and no message its receipt. */
gboolean host_is_settled(const Host *host);

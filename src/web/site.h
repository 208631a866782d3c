/* What the parts of the web board share, and one request while it is being handled. */
#pragma once

#include <json.h>

#include "host/core/sign_in.h"
#include "http/server.h"
#include "lang/lang.h"
#include "model/game.h"
#include "web/web.h"

typedef struct PageChat PageChat;
typedef struct Pictures Pictures;
typedef struct Streams Streams;

struct Web {
    const WebOptions *options;
    Host *host;
    Core *core;
    HttpServer *server;
    PageChat *chat;
    Streams *streams;
    Pictures *pictures;
    gboolean is_reviewing; /* Pages get one review at a time. */
};

typedef struct {
    Web *web;
    const HttpCall *call;
    Audience audience;
    const char *secret;  /* From the cookie, or NULL. */
    Session *session;    /* NULL unless that is a valid one. */
    int64_t player;      /* The session's, or 0. */
    const char *name;    /* What stood for the * in the route. */
    Game *game;          /* The game with that number, on a route that needs one. */
    gboolean is_invited; /* The visitor plays in that game, or has its key. */
    json_object *body;   /* Of a POST. */
} Visit;

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)

/* The session that has this secret, if it may be used; or NULL. */
Session *site_session(const Web *web, const char *secret);

/* To be freed. */
char *site_cookie_name(const Web *web);

/* Takes over the object. */
void visit_answer(const Visit *visit, HttpStatus status, json_object *object);

/* Answers {"error":"..."}. */
void visit_refuse_phrase(const Visit *visit, HttpStatus status, const Phrase *phrase);
#define visit_refuse(visit, status, ...) visit_refuse_phrase(visit, status, PHRASE(__VA_ARGS__))

/* Counts one more of `what` against the visitor's address, if that is known. Refuses if it is past
 * the limit. */
gboolean visit_is_within_limit(const Visit *visit, const char *what, int per_minute);

/* Whether the visit brings this key, which may be NULL. */
gboolean visit_has_key(const Visit *visit, const char *right_key);

/* Commits what the visit has written. Refuses if that fails. */
gboolean visit_commit(const Visit *visit);

/* A member of the body. NULL, or -1, if it has none of that type. */
const char *visit_text(const Visit *visit, const char *key);
int64_t visit_number(const Visit *visit, const char *key);

/* For building objects. A NULL text is JSON's null. */
void json_set(json_object *object, const char *key, json_object *value);
void json_set_text(json_object *object, const char *key, const char *text);
void json_set_number(json_object *object, const char *key, int64_t number);
void json_set_flag(json_object *object, const char *key, gboolean flag);
/* One line, which belongs to the object. */
const char *json_text(json_object *object);

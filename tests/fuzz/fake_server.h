/* Stands in for http/server.c, without a socket, and holds its user to the terms of server.h. */
#pragma once

#include "http/server.h"

typedef struct {
    int browser; /* Whoever is to be given the answer. */
    const char *method;
    const char *target;         /* The path, and perhaps ?NAME=VALUE. */
    const char *const *headers; /* Each is NAME:VALUE. A Cookie has one NAME=VALUE. */
    const char *body;
    const char *client;
    HttpStatus fault;
} FakeCall;

/* The target defines these three, which get all that a browser is sent. */
void browser_take_header(int browser, const char *name, const char *value);
void browser_take_answer(int browser, HttpStatus status, const char *type, GBytes *body);
void browser_take_event(int browser, GBytes *event);

void fake_server_call(const FakeCall *call);
/* The browser closes its streams. */
void fake_server_hang_up(int browser);
/* Reports the streams that have ended. Returns how many calls still lack an answer. */
guint fake_server_sweep(void);

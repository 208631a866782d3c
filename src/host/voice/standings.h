/* A tournament's table, in words and as JSON. */
#pragma once

#include <json.h>

#include "lang/lang.h"
#include "model/tournament.h"

/* An entrant's name as they wrote it, and as it is fit for a sentence. Each is to be freed. */
char *standings_plain_name(Audience audience, const Tournament *tournament, int entrant);
char *standings_name(Audience audience, const Tournament *tournament, int entrant);

/* "2½", for a number of quarter points. To be freed. */
char *standings_points(int quarters);

/* Adds the table, under a heading that says how far the tournament has come. */
void standings_add(Prose *prose, const Tournament *tournament);

/* A number of quarter points as JSON: an integer if it is whole. */
json_object *standings_json_points(int quarters);
/* The table for programs, to be freed. docs/interfaces.md describes it. */
char *standings_json(const Tournament *tournament);

/* The page and its files, which are in page/ and are compiled into the program. */
#pragma once

#include "web/site.h"

/* The one HTML page. With a game, which must be published, it has what a link preview shows. */
void files_serve_page(const Visit *visit, const Game *game);

/* The file that the visit names. */
void files_serve(const Visit *visit);

void files_serve_robots(const Visit *visit);

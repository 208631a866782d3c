/* The words in a picture, which must stand alone because some clients show no caption. Each result
 * has a text for each PictureLabel, and is to be freed. */
#pragma once

#include "host/voice/caption.h"
#include "model/export_format.h"

/* For a game's present board. */
GStrv labels_of_game(const GameView *view);
/* For the board after so many moves of a record. */
GStrv labels_of_replay(Audience audience, const ExportedGame *exported, int plies);
/* For the chart of a game's chances. */
GStrv labels_of_review(Core *core, const Game *game, const Place *place);
/* For the board before a mistake. */
GStrv labels_of_mistake(Core *core, const Game *game, const Place *place, int ply);

// Lists every legal Scrabble play. It must agree with server/scrabble/strategy/generator.py.
#pragma once

#include "grid.h"

// Returns false to stop the search.
typedef bool (*PlayCallback)(void *context, const Move *play);

// Calls `on_play` for every play. With `best_only`, calls it only for the best play of each choice
// of tiles, where the first found wins a tie. Returns false if `on_play` stopped the search.
bool find_plays(const Grid *grid, const Rack *rack, bool best_only, PlayCallback on_play,
                void *context);

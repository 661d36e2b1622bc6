/* What a side sees of a field that it shares with an enemy, as facts of an event. */
#ifndef ENGINE_FIELD_SKETCH_H
#define ENGINE_FIELD_SKETCH_H

#include "engine/field/board.h"

/* Adds "pieces" and "works", which docs/formats.md describes. Only its own units are named. */
void sketch_note(const struct board *board, struct event *event);

#endif

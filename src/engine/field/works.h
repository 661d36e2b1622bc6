/* fort.build */
#ifndef ENGINE_FIELD_WORKS_H
#define ENGINE_FIELD_WORKS_H

#include "engine/field/board.h"

/* At the close: each unit that has been told to build, and stands where it should, digs. */
void works_dig(struct board *board);

#endif

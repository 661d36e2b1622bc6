/* Which parts of a picture are still free for writing. */
#ifndef REPORT_PICTURE_ROOM_H
#define REPORT_PICTURE_ROOM_H

#include "report/picture/layout.h"

struct room {
    struct box bounds;
    int columns;
    uint8_t *plots;
};

struct room room_new(struct arena *arena, struct box bounds);

/* Nothing may be written over what is taken. What is spoken for may be, as a last resort. */
void room_take(struct room *room, struct box box);
void room_speak_for(struct room *room, struct box box);

/* False if the box is out of bounds or on something taken. `loss` is the area spoken for. */
bool room_has(const struct room *room, struct box box, int *loss);

#endif

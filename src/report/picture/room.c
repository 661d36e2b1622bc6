#include "report/picture/room.h"

#include <math.h>

enum { PLOT = 2 }; /* pixels each way */
enum claim { FREE, SPOKEN_FOR, TAKEN };

struct room room_new(struct arena *arena, struct box bounds)
{
    int columns = (int)bounds.right / PLOT + 1;

    return (struct room){bounds, columns,
                         arena_array(arena, (size_t)columns, (size_t)bounds.bottom / PLOT + 1)};
}

static struct window plots_of(const struct room *room, struct box box)
{
    int left = (int)fmax(box.left, room->bounds.left) / PLOT;
    int top = (int)fmax(box.top, room->bounds.top) / PLOT;

    return (struct window){left, top, (int)fmin(box.right, room->bounds.right) / PLOT - left + 1,
                           (int)fmin(box.bottom, room->bounds.bottom) / PLOT - top + 1};
}

static void claim(struct room *room, struct box box, enum claim strength)
{
    struct window plots = plots_of(room, box);

    for (int y = plots.row; y < plots.row + plots.rows; y++)
        for (int x = plots.column; x < plots.column + plots.columns; x++)
            if (room->plots[y * room->columns + x] < strength)
                room->plots[y * room->columns + x] = (uint8_t)strength;
}

void room_take(struct room *room, struct box box)
{
    claim(room, box, TAKEN);
}

void room_speak_for(struct room *room, struct box box)
{
    claim(room, box, SPOKEN_FOR);
}

bool room_has(const struct room *room, struct box box, int *loss)
{
    struct window plots = plots_of(room, box);

    *loss = 0;
    if (box.left < room->bounds.left || box.right > room->bounds.right ||
        box.top < room->bounds.top || box.bottom > room->bounds.bottom)
        return false;
    for (int y = plots.row; y < plots.row + plots.rows; y++) {
        for (int x = plots.column; x < plots.column + plots.columns; x++) {
            if (room->plots[y * room->columns + x] == TAKEN)
                return false;
            *loss += room->plots[y * room->columns + x] * PLOT * PLOT;
        }
    }
    return true;
}

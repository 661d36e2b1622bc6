#include "world/work.h"

const char *const aspect_names[] = {"none", "N", "NE", "E",   "SE", "S",
                                    "SW",   "W", "NW", "all", NULL};

#define KEY .flags = (FIELD_KEY | FIELD_REQUIRED)

/* clang-format off */
const struct record work_record = RECORD(struct work,
    FIELD(struct work, at, FIELD_CELL, KEY),
    FIELD(struct work, spot, FIELD_SPOT, KEY),
    FIELD(struct work, facing, FIELD_CHOICE, .choices = direction_names, KEY),
    FIELD(struct work, side, FIELD_SIDE, KEY),
    FIELD(struct work, level, FIELD_WHOLE, .least = 1, .most = HIGHEST_WORK, .usual = 1));
/* clang-format on */

int work_compare(const struct work *a, const struct work *b)
{
    if (a->at != b->at)
        return a->at - b->at;
    if (a->spot != b->spot)
        return a->spot - b->spot;
    return a->facing != b->facing ? COMPARE(a->facing, b->facing) : a->side - b->side;
}

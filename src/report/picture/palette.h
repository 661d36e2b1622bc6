/*
 * How terrains and sides look, from etc/palette.json. Each has a figure besides its colour, so that
 * nothing is told by colour alone.
 */
#ifndef REPORT_PICTURE_PALETTE_H
#define REPORT_PICTURE_PALETTE_H

#include "report/picture/symbols.h"
#include "world/setting.h"

struct look {
    colour ground;
    enum symbol symbol;
    bool water; /* it has a coast */
};

struct livery {
    colour cloth;
    const char *emblem; /* a figure, or NULL for NOBODY */
};

struct palette;

const struct palette *palette_load(struct arena *arena, struct error *err);

/* One for each of the rules' terrains. One that the palette lacks is judged by its properties. */
const struct look *palette_looks(struct arena *arena, const struct palette *palette,
                                 const struct rules *rules);

/* The colours that sides take in turn. One that names a colour, or is called after one, gets it. */
struct wardrobe {
    LIST(colour) colours;
};

struct wardrobe palette_wardrobe(struct arena *arena, const struct palette *palette,
                                 const struct setting *setting);

/* A side's is the same in every picture of a campaign. */
struct livery wardrobe_livery(const struct wardrobe *wardrobe, int side);

/* How many sides can be told apart by livery. */
int wardrobe_size(const struct wardrobe *wardrobe);

#endif

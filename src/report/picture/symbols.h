/* The light figures by which terrains are known without their colours. */
#ifndef REPORT_PICTURE_SYMBOLS_H
#define REPORT_PICTURE_SYMBOLS_H

#include "report/picture/pen.h"

enum symbol {
    SYMBOL_NONE,
    SYMBOL_TREES,
    SYMBOL_HILLS,
    SYMBOL_PEAKS,
    SYMBOL_GAP,
    SYMBOL_REEDS,
    SYMBOL_DUNES,
    SYMBOL_WAVES,
    SYMBOL_STONES,
    SYMBOL_DASHES,

    /* These depict nothing, and so may stand for anything. */
    SYMBOL_SLANTS,
    SYMBOL_CROSSES,
    SYMBOL_RINGS,
    SYMBOL_TICKS,
    SYMBOL_BLOCKS,
    SYMBOL_DOTS,
    SYMBOLS,
    FIRST_PATTERN = SYMBOL_SLANTS,
};

/* Ends in NULL. */
extern const char *const symbol_names[];

/* For a cell `across` pixels wide, in shades of its ground. The top is left for its label. */
void symbol_draw(cairo_t *pen, enum symbol symbol, colour ground, struct point middle,
                 double across);

#endif

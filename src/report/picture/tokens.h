/* What stands on the map. A token's shape tells its kind, and its colour and emblem its side. */
#ifndef REPORT_PICTURE_TOKENS_H
#define REPORT_PICTURE_TOKENS_H

#include "report/picture/lettering.h"
#include "report/picture/palette.h"

enum token_kind {
    TOKEN_CAPITAL,
    TOKEN_PLACE,
    TOKEN_DEPOT,
    TOKEN_ARMY,
    TOKEN_CAVALRY,
    TOKEN_FORT,
    TOKEN_FLEET,
    TOKEN_LEADER,
    TOKEN_CHIT,
    TOKEN_KINDS,
};

/* For the legend's tokens, which are no side's. */
enum { SAMPLE_CLOTH = 0x77706a };

/* Below this size in pixels, a token has no figures. */
enum { LEAST_FOR_FIGURES = 19 };

struct token {
    enum token_kind kind;
    struct livery livery;
    const char *figure; /* its stacking, a chit's letter, or a place's question mark; or NULL */
    int beneath;        /* how many more are stacked under it */
    double faded;       /* from 0 to 1 */
};

/* `size` is that of a counter; other kinds are in proportion. Returns what it covers. */
struct box token_draw(cairo_t *pen, struct lettering *lettering, const struct token *token,
                      struct point middle, double size);

/* A port's sign. */
struct box anchor_draw(cairo_t *pen, struct point middle, double size);

/* A side's colour and emblem alone. */
void livery_draw(cairo_t *pen, struct livery livery, struct point middle, double size);

#endif

#include "report/picture/symbols.h"

#include <math.h>

const char *const symbol_names[] = {"none",  "trees", "hills",  "peaks",  "gap",    "reeds",
                                    "dunes", "waves", "stones", "dashes", "slants", "crosses",
                                    "rings", "ticks", "blocks", "dots",   NULL};

/* Where a motif is repeated, from back to front, in hundredths of the cell. */
struct scatter {
    int count;
    struct point at[5];
};

static const struct scatter one = {1, {{0, 10}}};
static const struct scatter two = {2, {{-14, 0}, {14, 24}}};
static const struct scatter three = {3, {{-24, -4}, {24, 0}, {-2, 28}}};
static const struct scatter range = {3, {{19, 4}, {-21, 10}, {3, 23}}};
static const struct scatter five = {5, {{-30, -6}, {30, -6}, {0, 8}, {-18, 32}, {18, 32}}};

static const struct motif {
    const struct scatter *scatter;
    double radius;     /* in cells */
    double depth;      /* how dark its lines are */
    const char *lit;   /* filled paler than the ground */
    const char *shade; /* filled darker */
    const char *lines;
} motifs[SYMBOLS] = {
    /* clang-format off */
    [SYMBOL_TREES] = {&three, 0.135, 0.42, NULL,
                      "M-45 45 Q-105 25 -62 -28 Q-62 -95 0 -95 Q62 -95 62 -28 Q105 25 45 45 Z",
                      "M-45 45 Q-105 25 -62 -28 Q-62 -95 0 -95 Q62 -95 62 -28 Q105 25 45 45 Z "
                      "M0 20 L0 100"},
    [SYMBOL_HILLS] = {&three, 0.17, 0.36, NULL, "M0 -38 Q50 -38 100 35 L40 35 Q35 -15 0 -38 Z",
                      "M-100 35 Q-50 -38 0 -38 Q50 -38 100 35"},
    [SYMBOL_PEAKS] = {&range, 0.225, 0.55, "M-100 70 L0 -100 L100 70 Z",
                      "M0 -100 L100 70 L22 70 L-8 10 L12 -30 Z", "M-100 70 L0 -100 L100 70"},
    [SYMBOL_GAP] = {&one, 0.44, 0.5, "M-100 35 L-62 -45 L-22 35 Z M22 35 L62 -45 L100 35 Z",
                    "M-62 -45 L-22 35 L-54 35 Z M62 -45 L100 35 L70 35 Z",
                    "M-100 35 L-62 -45 L-22 35 Q0 60 22 35 L62 -45 L100 35"},
    [SYMBOL_REEDS] = {&three, 0.14, 0.45, NULL, NULL,
                      "M-100 45 L100 45 M0 45 L0 -65 M-30 45 L-62 -35 M30 45 L62 -35"},
    [SYMBOL_DUNES] = {&two, 0.2, 0.3, NULL, NULL,
                      "M-100 15 Q-20 -50 30 -15 Q60 10 100 5 O-30 35 3 O10 25 3 O45 45 3"},
    [SYMBOL_WAVES] = {&one, 0.17, 0.16, NULL, NULL,
                      "M-100 0 Q-75 -32 -50 0 Q-25 32 0 0 Q25 -32 50 0 Q75 32 100 0"},
    [SYMBOL_STONES] = {&one, 0.36, 0.4, "O-75 15 14 O-25 -5 14 O25 15 14 O75 -5 14", NULL,
                       "O-75 15 14 O-25 -5 14 O25 15 14 O75 -5 14"},
    [SYMBOL_DASHES] = {&three, 0.11, 0.22, NULL, NULL, "M-100 0 L100 0"},
    [SYMBOL_SLANTS] = {&five, 0.07, 0.35, NULL, NULL, "M-100 100 L100 -100"},
    [SYMBOL_CROSSES] = {&five, 0.06, 0.35, NULL, NULL, "M-100 0 L100 0 M0 -100 L0 100"},
    [SYMBOL_RINGS] = {&five, 0.05, 0.35, NULL, NULL, "O0 0 100"},
    [SYMBOL_TICKS] = {&five, 0.06, 0.35, NULL, NULL, "M-100 -70 L0 70 L100 -70"},
    [SYMBOL_BLOCKS] = {&five, 0.05, 0.35, NULL, "M-100 -100 L100 -100 L100 100 L-100 100 Z", NULL},
    [SYMBOL_DOTS] = {&five, 0.015, 0.4, NULL, NULL, "O0 0 100"},
    /* clang-format on */
};

void symbol_draw(cairo_t *pen, enum symbol symbol, colour ground, struct point middle,
                 double across)
{
    const struct motif *motif = &motifs[symbol];
    double radius = motif->radius * across;

    for (int i = 0; motif->scatter && i < motif->scatter->count; i++) {
        struct point offset = motif->scatter->at[i];
        struct point at = point_moved(middle, offset.x * across / 100, offset.y * across / 100);

        if (motif->lit) {
            pen_trace_figure(pen, motif->lit, at, radius);
            pen_fill(pen, colour_mix(ground, WHITE, 0.42));
        }
        if (motif->shade) {
            pen_trace_figure(pen, motif->shade, at, radius);
            pen_fill(pen, colour_mix(ground, INK, motif->depth * 0.4));
        }
        if (motif->lines) {
            pen_trace_figure(pen, motif->lines, at, radius);
            pen_stroke(pen, colour_mix(ground, INK, motif->depth), fmax(0.7, across / 60));
        }
    }
}

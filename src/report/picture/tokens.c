#include "report/picture/tokens.h"

#include <math.h>

enum { LEAST_FOR_SHAPES = 9, MOST_BENEATH = 2, GOLD = 0xf2c23a, ANCHOR = 0x17405f };

#define COUNTER                                                                                    \
    "M-80 -100 L80 -100 Q100 -100 100 -80 L100 80 Q100 100 80 100 L-80 100 Q-100 100 -100 80 "     \
    "L-100 -80 Q-100 -100 -80 -100 Z"
#define TOWER                                                                                      \
    "M-90 -95 L-48 -95 L-48 -62 L-21 -62 L-21 -95 L21 -95 L21 -62 L48 -62 L48 -95 L90 -95 "        \
    "L90 90 L-90 90 Z"
#define BASTIONS                                                                                   \
    "M-112 -112 L-42 -102 L-42 -80 L42 -80 L42 -102 L112 -112 L102 -42 L80 -42 L80 42 L102 42 "    \
    "L112 112 L42 102 L42 80 L-42 80 L-42 102 L-112 112 L-102 42 L-80 42 L-80 -42 L-102 -42 Z"
#define FIELD_SIGN "M-8 -72 L76 -72 L76 -16 L-8 -16 Z M-8 -16 L76 -72"

/* Lengths are in hundredths of the radius, as a figure's are. */
static const struct form {
    double scale;
    const char *outline;
    struct point emblem;
    double emblem_radius;
    double figure_down; /* 0 if it bears none */
    const char *sign;   /* lines on its face */
    const char *crown;
    struct box extent;
} forms[TOKEN_KINDS] = {
    /* clang-format off */
    [TOKEN_CAPITAL] = {0.64, TOWER, {0, 16}, 56, .extent = {-90, -185, 90, 90},
                       .crown = "M-68 -108 L-88 -180 L-38 -146 L0 -192 L38 -146 L88 -180 L68 -108 Z"},
    [TOKEN_PLACE] = {0.56, TOWER, {0, 16}, 56, .extent = {-90, -95, 90, 90}},
    [TOKEN_DEPOT] = {0.56, "M0 -110 L115 90 L-115 90 Z", {0, 28}, 44,
                     .extent = {-115, -110, 115, 90}},
    [TOKEN_ARMY] = {1, COUNTER, {-52, -44}, 32, 44, FIELD_SIGN " M-8 -72 L76 -16",
                    .extent = {-100, -100, 100, 100}},
    [TOKEN_CAVALRY] = {1, COUNTER, {-52, -44}, 32, 44, FIELD_SIGN,
                       .extent = {-100, -100, 100, 100}},
    [TOKEN_FORT] = {1, BASTIONS, {0, -38}, 30, 38, .extent = {-112, -112, 112, 112}},
    [TOKEN_FLEET] = {1, "M-120 -12 Q-95 8 -62 8 L-62 -8 Q-45 -55 -62 -105 L55 -105 Q85 -55 62 -8 "
                        "L62 8 Q95 8 120 -12 Q108 100 55 100 L-55 100 Q-108 100 -120 -12 Z",
                     {6, -54}, 34, 52, "M-62 2 L62 2", .extent = {-120, -105, 120, 100}},
    [TOKEN_LEADER] = {0.95, "M-85 -95 L105 -95 L62 -32 L105 30 L-62 30 L-62 100 L-85 100 Z",
                      {-10, -32}, 42, .extent = {-85, -95, 105, 100}},
    [TOKEN_CHIT] = {1.06, "O0 0 100", {0, -54}, 29, 30, .extent = {-100, -100, 100, 100}},
    /* clang-format on */
};

static void draw_emblem(cairo_t *pen, struct livery livery, struct point middle, double radius,
                        colour ink)
{
    if (livery.emblem) {
        pen_trace_figure(pen, livery.emblem, middle, radius);
        pen_fill(pen, ink);
    }
}

static void draw_figure(cairo_t *pen, struct lettering *lettering, const char *figure,
                        struct point middle, double radius, colour ink)
{
    struct style style = {FACE_BOLD, (int)lround(radius * 0.92), ink, false, 0};

    while (style.size > 6 && lettering_width(lettering, style, figure) > 1.7 * radius)
        style.size--;
    lettering_centre(lettering, pen, style, lettering_fit(lettering, style, figure, 1.8 * radius),
                     middle);
}

static void draw_face(cairo_t *pen, struct lettering *lettering, const struct token *token,
                      struct point middle, double size)
{
    const struct form *form = &forms[token->kind];
    double radius = size * form->scale / 2;
    double unit = radius / 100;
    colour ink = token->faded > 0 ? colour_mix(token->livery.cloth, INK, 0.3) : WHITE;

    if (!token->livery.emblem && token->figure) {
        draw_figure(pen, lettering, token->figure, point_moved(middle, 0, form->emblem.y * unit),
                    1.5 * radius, INK);
        return;
    }
    if (form->figure_down && size < LEAST_FOR_FIGURES) {
        draw_emblem(pen, token->livery, middle, radius * 0.55, ink);
        return;
    }
    draw_emblem(pen, token->livery,
                point_moved(middle, form->emblem.x * unit, form->emblem.y * unit),
                form->emblem_radius * unit, ink);
    if (form->sign) {
        pen_trace_figure(pen, form->sign, middle, radius);
        pen_stroke(pen, ink, fmax(0.9, size / 32));
    }
    if (form->figure_down && token->figure)
        draw_figure(pen, lettering, token->figure, point_moved(middle, 0, form->figure_down * unit),
                    radius, ink);
}

/* Too small for a shape, and perhaps one of a hundred thousand. Places are hollow. */
static struct box draw_speck(cairo_t *pen, const struct token *token, struct point middle,
                             double size)
{
    double side = round(size);
    struct point corner = {round(middle.x - side / 2), round(middle.y - side / 2)};

    cairo_rectangle(pen, corner.x, corner.y, side, side);
    pen_fill(pen,
             token->livery.emblem ? colour_mix(token->livery.cloth, PAPER, token->faded) : INK);
    if (token->kind <= TOKEN_DEPOT) {
        cairo_rectangle(pen, corner.x + 1, corner.y + 1, side - 2, side - 2);
        pen_fill(pen, WHITE);
    }
    return box_around(middle, side, side);
}

struct box token_draw(cairo_t *pen, struct lettering *lettering, const struct token *token,
                      struct point middle, double size)
{
    const struct form *form = &forms[token->kind];
    double radius = size * form->scale / 2;
    double line = fmax(1, size / 36);
    double shift = fmax(2, round(size / 12));
    int beneath = MIN(token->beneath, MOST_BENEATH);
    colour cloth = colour_mix(token->livery.cloth, PAPER, token->faded);
    colour edge = colour_mix(token->livery.cloth, INK, token->livery.emblem ? 0.7 : 1);

    if (size < LEAST_FOR_SHAPES)
        return draw_speck(pen, token, middle, size);
    middle = (struct point){floor(middle.x) + 0.5, floor(middle.y) + 0.5};
    for (int i = beneath; i >= 0; i--) {
        pen_trace_figure(pen, form->outline, point_moved(middle, i * shift, i * shift), radius);
        pen_dip(pen, PAPER, 1);
        cairo_set_line_width(pen, 2.6 * line);
        cairo_stroke_preserve(pen);
        pen_fill_and_edge(pen, cloth, colour_mix(edge, PAPER, token->faded / 2), line);
    }
    if (form->crown) {
        pen_trace_figure(pen, form->crown, middle, radius);
        pen_fill_and_edge(pen, GOLD, INK, line * 0.8);
    }
    draw_face(pen, lettering, token, middle, size);
    return (struct box){middle.x + form->extent.left * radius / 100,
                        middle.y + form->extent.top * radius / 100,
                        middle.x + form->extent.right * radius / 100 + beneath * shift,
                        middle.y + form->extent.bottom * radius / 100 + beneath * shift};
}

struct box anchor_draw(cairo_t *pen, struct point middle, double size)
{
    static const char anchor[] =
        "O0 -76 22 M0 -52 L0 95 M-42 -26 L42 -26 M-80 28 Q-62 92 0 95 Q62 92 80 28";
    double radius = size * 0.2;
    double line = fmax(1.1, size / 24);

    pen_trace_figure(pen, anchor, middle, radius);
    pen_stroke(pen, PAPER, 2.6 * line);
    pen_trace_figure(pen, anchor, middle, radius);
    pen_stroke(pen, ANCHOR, line);
    return box_around(middle, 1.7 * radius, 2 * radius);
}

void livery_draw(cairo_t *pen, struct livery livery, struct point middle, double size)
{
    pen_trace_figure(pen, COUNTER, middle, size / 2);
    pen_fill_and_edge(pen, livery.cloth, colour_mix(livery.cloth, INK, 0.7), 1);
    draw_emblem(pen, livery, middle, size * 0.3, WHITE);
}

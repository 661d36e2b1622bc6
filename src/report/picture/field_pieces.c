/*
 * Who stands on a field. The viewer's brigades and his allies' are solid squares, and all others
 * are pale discs, so that colour is never needed to tell them apart.
 */
#include "report/picture/field.h"

#include <math.h>
#include <string.h>

enum { RADIUS = 16, MOST_BENEATH = 2, LONGEST_LABEL = 3, GOLD = 0xf2c23a };

#define SQUARE "M-100 -100 L100 -100 L100 100 L-100 100 Z"
#define BOW "M-20 -90 L25 -50 L40 0 L25 50 L-20 90 Z M-100 0 L110 0"
#define CROSS "M-100 -70 L100 70 M-100 70 L100 -70"

/* Each arm's sign, in lines, and how much it matters to show it on top of a stack. */
static const struct {
    const char *lines;
    int weight;
} signs[ARMS + 1] = {
    [ARM_INFANTRY] = {CROSS, 6},
    [ARM_CAVALRY] = {"M-100 70 L100 -70", 5},
    [ARM_MILITIA] = {"M-90 70 L-90 -70 L0 30 L90 -70 L90 70", 4},
    [ARM_BATTERY] = {"O0 -20 30 O0 -20 10 M-100 70 L100 70", 3},
    [ARM_ARTILLERY] = {"O0 0 45 O0 0 20", 2},
    [ARM_ENGINEER] = {"M-90 60 L-90 -50 L90 -50 L90 60 M0 -50 L0 60", 1},
    [ARM_HQ] = {"M-60 80 L-60 -80 L80 -35 L-60 10", 0},
    [ARM_TRAIN] = {"M-100 -30 L100 -30 O-55 35 25 O55 35 25", 0},
    [ARM_SHIP] = {"", 0},
    [ARM_FORTIFICATION] = {"", 0},
    [ARMS] = {"", 0},
};

/* The last number in its id, which is what tells US12IN from its neighbours; or NULL. */
static const char *label_of(struct arena *arena, const char *id)
{
    const char *digits = "0123456789";
    const char *label = NULL;

    for (id += strcspn(id, digits); *id; id += strcspn(id, digits)) {
        size_t length = strspn(id, digits);

        label = length <= LONGEST_LABEL ? arena_copy(arena, id, length) : NULL;
        id += length;
    }
    return label;
}

static void draw_point(cairo_t *pen, enum direction facing, struct point middle, double beyond,
                       colour ink)
{
    cairo_save(pen);
    cairo_translate(pen, middle.x, middle.y);
    cairo_rotate(pen, facing * M_PI / 4);
    pen_trace_figure(pen, "M-62 -85 L0 -165 L62 -85 Z", (struct point){0, -beyond}, RADIUS);
    pen_fill(pen, ink);
    cairo_restore(pen);
}

static void draw_sign(struct canvas *canvas, const struct piece *piece, struct point middle,
                      colour ink)
{
    const char *label = label_of(canvas->arena, piece->id);

    pen_trace_figure(canvas->pen, piece->shooters ? BOW : signs[piece->arm].lines,
                     point_moved(middle, 0, label ? -8 : 0), label ? 7 : 9.5);
    pen_stroke(canvas->pen, ink, label ? 2.2 : 3);
    if (label)
        lettering_centre(
            canvas->lettering, canvas->pen,
            (struct style){FACE_BOLD, strlen(label) < LONGEST_LABEL ? 18 : 14, ink, false, 0},
            label, point_moved(middle, 0, 7));
}

void draw_field_piece(struct canvas *canvas, const struct piece *piece, struct point middle,
                      int beneath)
{
    cairo_t *pen = canvas->pen;
    bool friendly = side_standing(canvas->view->side, piece->side) == ALLIED;
    const char *outline = friendly ? SQUARE : "O0 0 100";
    colour cloth = wardrobe_livery(&canvas->wardrobe, piece->side).cloth;
    colour dark = colour_mix(cloth, INK, 0.6);
    bool faded = piece->plight == PLIGHT_RETREATED;

    if (piece->plight == PLIGHT_GONE) {
        pen_trace_figure(pen, outline, middle, RADIUS * 0.62);
        pen_trace_figure(pen, "M-100 -100 L100 100 M-100 100 L100 -100", middle, RADIUS * 0.8);
        pen_stroke(pen, cloth, 2.5);
        return;
    }
    if (piece->spot)
        draw_point(pen, piece->facing, middle, friendly && is_slanting(piece->facing) ? 5 : 0,
                   dark);
    cairo_set_dash(pen, (const double[]){3, 5}, faded ? 2 : 0, 0);
    for (int i = MIN(beneath, MOST_BENEATH); i >= 0; i--) {
        pen_trace_figure(pen, outline, point_moved(middle, 3 * i, 3 * i), RADIUS - 0.5);
        if (friendly)
            pen_fill_and_edge(pen, faded ? colour_mix(cloth, PAPER, 0.65) : cloth,
                              faded ? dark : PAPER, faded ? 2 : 1);
        else
            pen_fill_and_edge(pen, WHITE, cloth, 3);
    }
    cairo_set_dash(pen, NULL, 0, 0);
    draw_sign(canvas, piece, middle, friendly && !faded ? WHITE : dark);
    if (piece->plight == PLIGHT_BESIEGED) {
        pen_trace_figure(pen, "M0 -100 L100 0 L0 100 L-100 0 Z", point_moved(middle, 13, -13), 9);
        pen_fill_and_edge(pen, GOLD, INK, 2);
    }
}

void draw_works(cairo_t *pen, const uint8_t cover[DIRECTIONS], struct point middle)
{
    for (int way = 0; way < DIRECTIONS; way++) {
        double angle = (way - 2) * M_PI / 4;

        if (!cover[way])
            continue;
        cairo_new_sub_path(pen);
        cairo_arc(pen, middle.x, middle.y, RADIUS + 7, angle - M_PI / 8, angle + M_PI / 8);
        pen_stroke(pen, EARTHWORK, 2.5 + MIN(cover[way], 4));
    }
}

static int weight_of(const struct piece *piece)
{
    return (PLIGHT_GONE - (int)piece->plight) * ARMS + signs[piece->arm].weight;
}

static void draw_trail(struct canvas *canvas, const struct piece *piece)
{
    struct point from = spot_middle(piece->first);
    struct point to = spot_middle(piece->spot);
    colour ink = colour_mix(wardrobe_livery(&canvas->wardrobe, piece->side).cloth, PAPER, 0.35);

    cairo_move_to(canvas->pen, from.x, from.y);
    cairo_line_to(canvas->pen, to.x, to.y);
    pen_stroke(canvas->pen, ink, 2);
    pen_trace_figure(canvas->pen, "O0 0 100", from, 4);
    pen_fill(canvas->pen, ink);
}

void draw_field_pieces(struct canvas *canvas, const struct scene *scene)
{
    /* More trails than this hide the ground and tell nothing. */
    enum { MOST_TRAILS = 60 };
    const struct piece *top[SPOTS] = {NULL};
    int stacked[SPOTS] = {0};

    for (int i = 0; i < scene->pieces.count; i++) {
        const struct piece *piece = &scene->pieces.at[i];
        const struct piece **shown = &top[piece->spot];

        if (piece->first != piece->spot && scene->pieces.count <= MOST_TRAILS)
            draw_trail(canvas, piece);
        stacked[piece->spot] += piece->plight != PLIGHT_GONE;
        if (!*shown || weight_of(piece) > weight_of(*shown))
            *shown = piece;
    }
    EACH_SPOT (spot)
        draw_works(canvas->pen, scene->cover[spot], spot_middle(spot));
    EACH_SPOT (spot)
        if (top[spot])
            draw_field_piece(canvas, top[spot], spot_middle(spot), MAX(0, stacked[spot] - 1));
}

/*
 * A view as a map, in PNG. The same view and frame give the same bytes. Nothing is kept between
 * calls, so threads may draw at once, each with its own arena.
 */
#ifndef REPORT_PICTURE_PICTURE_H
#define REPORT_PICTURE_PICTURE_H

#include "report/picture/layout.h"
#include "view/view.h"

/* The fonts and the palette. Once loaded they never change, so threads may share them. */
struct paintbox;

/* `fonts` is the folder of the DejaVu fonts, or NULL to look where systems put them. */
const struct paintbox *paintbox_load(struct arena *arena, const char *fonts, struct error *err);

/* What several pictures show, for one legend to serve them all. */
struct shown;

struct shown *picture_new_key(struct arena *arena, const struct view *view);

/* A zeroed frame is the whole map, at a scale that suits it. */
struct frame {
    struct window window; /* what lies off the map is left out */
    int width;            /* in pixels, held between NARROWEST_PICTURE and WIDEST_PICTURE */

    /* With a key it is for a phone: it has large lettering, and no title or legend of its own. */
    struct shown *key;
};

struct picture {
    struct bytes png;
    int width;
    int height;
    struct layout layout; /* where each cell is */
};

/* Only the PNG is left in the arena. */
bool picture_draw(struct arena *arena, const struct paintbox *paintbox, const struct view *view,
                  struct frame frame, struct picture *picture, struct error *err);

/* The legend for the pictures that were drawn with the frame's key. */
bool picture_draw_key(struct arena *arena, const struct paintbox *paintbox, const struct view *view,
                      struct frame frame, struct picture *picture, struct error *err);

/* The viewer's colour, as "#1c4f9e". White can be read on it. */
const char *picture_colour_of(struct arena *arena, const struct paintbox *paintbox,
                              const struct view *view);

/*
 * What a side has, where it is marching, and `margin` cells around. The whole map for the umpire,
 * and for a side that has nothing.
 */
struct window picture_surroundings(const struct view *view, int margin);

#endif

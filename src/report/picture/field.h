/* What the files that draw a field share. */
#ifndef REPORT_PICTURE_FIELD_H
#define REPORT_PICTURE_FIELD_H

#include "report/picture/canvas.h"
#include "report/scene.h"

/* In pixels. */
enum { FIELD_WIDTH = 720, SPOT_SIZE = 45, FIELD_LEFT = 36, FIELD_TOP = 100 };

enum { EARTHWORK = 0x5a3a14 };

static inline struct point spot_middle(int spot)
{
    return (struct point){FIELD_LEFT + (spot_column(spot) + 0.5) * SPOT_SIZE,
                          FIELD_TOP + (spot_row(spot) + 0.5) * SPOT_SIZE};
}

/* Gives the canvas a pen, draws on it, and says how many rows of pixels it has used. */
int draw_field(struct canvas *canvas, const struct scene *scene);

/* With the trails of those who moved. */
void draw_field_pieces(struct canvas *canvas, const struct scene *scene);

/* One of them; `beneath` more stand on its spot. */
void draw_field_piece(struct canvas *canvas, const struct piece *piece, struct point middle,
                      int beneath);

/* The works of one spot. */
void draw_works(cairo_t *pen, const uint8_t cover[DIRECTIONS], struct point middle);

#endif

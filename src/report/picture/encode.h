/* Pixels to a PNG with a short palette, which is far smaller than one that cairo would write. */
#ifndef REPORT_PICTURE_ENCODE_H
#define REPORT_PICTURE_ENCODE_H

#include "report/picture/pen.h"

/* The bands are equally wide, and go one below another. */
bool encode_png(struct arena *arena, const struct pixels *bands, int count, struct bytes *png,
                struct error *err);

#endif

/*
 * Text. The fonts are files that we open ourselves, and not whatever fontconfig prefers: so no
 * setting of the machine changes a picture, and no cache outlives one. Letters are set one by one
 * from left to right, and one that no font has is an empty box.
 */
#ifndef REPORT_PICTURE_LETTERING_H
#define REPORT_PICTURE_LETTERING_H

#include "report/picture/pen.h"

enum face { FACE_PLAIN, FACE_BOLD, FACE_SERIF, FACES };

struct fonts {
    const char *paths[FACES];
    struct bytes files[FACES];
};

/* `folder` may be NULL, for the usual places. */
bool fonts_read(struct arena *arena, const char *folder, struct fonts *fonts, struct error *err);

struct style {
    enum face face;
    int size; /* in pixels */
    colour ink;
    bool halo;      /* a pale rim, to stand out from the ground */
    double spacing; /* more between letters, in pixels */
};

/* For one thread, and as long as the arena. */
struct lettering *lettering_open(struct arena *arena, const struct fonts *fonts, struct error *err);

double lettering_width(struct lettering *lettering, struct style style, const char *text);

/* The text, or as much as fits in `width` with an ellipsis. */
const char *lettering_fit(struct lettering *lettering, struct style style, const char *text,
                          double width);

/* `start` and `middle` are half way up a capital. */
void lettering_write(struct lettering *lettering, cairo_t *pen, struct style style,
                     const char *text, struct point start);
void lettering_centre(struct lettering *lettering, cairo_t *pen, struct style style,
                      const char *text, struct point middle);

#endif

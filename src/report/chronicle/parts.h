/* What the files of the chronicle share. */
#ifndef REPORT_CHRONICLE_PARTS_H
#define REPORT_CHRONICLE_PARTS_H

#include "report/chronicle/chronicle.h"
#include "report/picture/palette.h"

enum { MOST_FOLLOWED = 8, OWNER_UNKNOWN = -2 };

struct chronicle {
    struct arena *arena;
    const struct templates *templates;
    const struct view *last;
    const struct setting *setting; /* the last's */
    int_list ranking;              /* of all sides, the best first */
    int_list followed;
    int allowance; /* of bytes, for one turn */
    struct buffer turns;

    /* ground.c */
    struct layout layout;
    struct bytes png;
    struct wardrobe wardrobe;

    /* pieces.c */
    int_list places;               /* the numbers of those that are drawn */
    int *known[1 + MOST_FOLLOWED]; /* their owners, as each view last had them */
    struct index labelled;         /* the cells in `labels` */
    cJSON *labels;

    /* headlines.c */
    int *owners; /* of all places, a turn ago */
    bool *dissolved;

    /* charts.c */
    int_list *series;
};

/* ground.c: the picture that every turn is shown on, and the variables "ground" and "paper". */
bool ground_paint(struct chronicle *chronicle, struct error *err);
void ground_describe(const struct chronicle *chronicle, cJSON *data);

/* Adds a side's "number", "name", "colour", "bright" (for a dark page) and "emblem". */
void livery_describe(const struct chronicle *chronicle, int side, cJSON *json);

/* pieces.c: what the page's script draws, as JSON that is safe within <script>. */
void pieces_begin(struct chronicle *chronicle);
void pieces_of_turn(struct arena *arena, struct chronicle *chronicle, view_list views, cJSON *data);

/* Adds "board", which is what all turns share; and "places" and "forces", for want of a script. */
void pieces_finish(const struct chronicle *chronicle, cJSON *data);

/* headlines.c: adds "headlines", "more_headlines" and "battles". */
void headlines_write(struct arena *arena, struct chronicle *chronicle, const struct view *truth,
                     cJSON *data);

/* charts.c */
void charts_note(struct chronicle *chronicle, const struct view *truth);
void charts_describe(const struct chronicle *chronicle, cJSON *data);

#endif

/*
 * The pictures of one side's reports. Each is drawn and stored once, however many players see it.
 * A reader gets his own theatres, an overview if they are not the whole map, and one legend;
 * and the fields that he shared with an enemy.
 */
#ifndef HOST_ALBUM_H
#define HOST_ALBUM_H

#include "report/picture/picture.h"
#include "report/report.h"
#include "store/outgoing.h"

struct plate {
    const char *name;              /* of its file */
    const struct theatre *theatre; /* NULL for the overview, the legend and a field */
    const struct scene *scene;     /* of a field */
    struct picture picture;
    struct enclosure *enclosure;
};

typedef LIST(const struct plate *) plate_list;

struct album {
    struct arena *arena;
    struct arena *kept; /* for the enclosures */
    const struct paintbox *paintbox;
    const struct report *report;
    struct shown *shown;
    struct index theatres; /* plates, by number */
    scene_list scenes;
    struct index fields; /* plates, by cell */
    const struct plate *overview;
    const struct plate *legend;
};

struct album album_open(struct arena *arena, struct arena *kept, const struct paintbox *paintbox,
                        const struct report *report);

/*
 * Adds a reader's plates, but for the legend. `command` has the ids of his forces. He gets a
 * theatre, the overview and a field whatever their size, and more while all are within `room`
 * bytes.
 */
bool album_choose(struct album *album, const struct index *command, size_t room, plate_list *plates,
                  struct error *err);

/* Draws the legend, once every reader has chosen. */
bool album_close(struct album *album, struct error *err);

/* Adds "maps", "fields", "legend" and "colour" for the HTML. */
void album_describe(struct arena *arena, const struct album *album, plate_list plates, cJSON *data);

/* For a page that is no mail: it gets the pictures themselves in place of their names. */
const char *album_embed(struct arena *arena, const struct album *album, plate_list plates,
                        const char *html);

#endif

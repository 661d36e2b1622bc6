/* The fields that a side has seen with an enemy on them in the last turn, read from its events. */
#ifndef REPORT_SCENE_H
#define REPORT_SCENE_H

#include "view/view.h"
#include "world/ground.h"

enum plight { PLIGHT_NONE, PLIGHT_BESIEGED, PLIGHT_RETREATED, PLIGHT_GONE };

struct piece {
    int spot; /* where it stands, or stood last */
    int first;
    enum direction facing;
    int side;
    enum arm arm;
    bool shooters; /* foot with bows or the like */
    enum plight plight;
    const char *id; /* of the viewer's own; else "" */
};

struct scene {
    const struct event *event;
    bool battle; /* and not just two enemies face to face */
    bool siege;  /* somebody there is besieged */
    LIST(struct piece) pieces;
    uint8_t cover[SPOTS][DIRECTIONS]; /* the level of works, each way */
    struct ground ground;             /* as it was for this battle */
};

typedef LIST(const struct scene *) scene_list;

/*
 * One for each cell: its last battle, or if there was none, how the turn ended there. The largest
 * battles come first. The umpire's view has none.
 */
scene_list scenes_of(struct arena *arena, const struct view *view);

/* That of one event with the fact "pieces". */
const struct scene *scene_of(struct arena *arena, const struct view *view,
                             const struct event *event);

/* "The battle of Shiloh (0712)" */
const char *scene_title(struct arena *arena, const struct view *view, const struct scene *scene);

#endif

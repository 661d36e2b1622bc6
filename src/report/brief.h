/*
 * A battle that is awaited from the tabletop, as the data that the templates of its brief read.
 * Each view is of a side that has a force in the battle in the cell `at`.
 */
#ifndef REPORT_BRIEF_H
#define REPORT_BRIEF_H

#include "report/scene.h"

/* Adds when and where it is, and who attacks. */
void brief_describe_ground(struct arena *arena, const struct view *view, int at, cJSON *data);

/* Adds the side's own army to a list. */
void brief_add_army(struct arena *arena, const struct view *view, int at, cJSON *armies);

/* Adds "foe": what the side can see of the enemy. */
void brief_describe_foe(struct arena *arena, const struct view *view, int at, cJSON *data);

/* NULL under rules that have no field. */
const struct scene *brief_scene(struct arena *arena, const struct view *view, int at);

#endif

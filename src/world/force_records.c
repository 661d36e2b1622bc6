/* How units, forces and depots are read, stored and seen. */
#include "world/force.h"

#include <limits.h>

const char *const stance_names[] = {"attack", "defend", "evade", "intercept", NULL};
const char *const status_names[] = {"good", "demoralized", "shattered", NULL};
const char *const source_names[] = {"none", "city", "depot", "corps", "ships", NULL};
static const char *const siege_names[] = {"none", "starve", "assault", NULL};
static const char *const task_names[] = {"none", "depot", "load",   "rejoin",
                                         "rail", "wreck", "repair", NULL};

enum { MOST_SUPPLY = 1000000000 };

#define KEY .flags = (FIELD_KEY | FIELD_REQUIRED)
#define NEEDED .flags = FIELD_REQUIRED
#define QUIET .flags = FIELD_QUIET
#define PLAYED .flags = FIELD_PLAYED
#define PLAYED_QUIET .flags = (FIELD_PLAYED | FIELD_QUIET)
#define HUNGER .table = "attrition_points"

/* clang-format off */

const struct record unit_record = RECORD(struct unit,
    FIELD(struct unit, id, FIELD_NAME, .flags = FIELD_KEY),
    FIELD(struct unit, force, FIELD_NAME, .flags = FIELD_PLAYED | FIELD_REQUIRED),
    FIELD(struct unit, type, FIELD_UNIT_TYPE, NEEDED),
    FIELD(struct unit, half, FIELD_BOOL, QUIET),
    FIELD(struct unit, supply, FIELD_FIXED, .most = MOST_SUPPLY, QUIET),
    FIELD(struct unit, men, FIELD_WHOLE, .most = MOST_MEN, QUIET),
    FIELD(struct unit, loss_order, FIELD_WHOLE, .most = INT_MAX, PLAYED_QUIET),
    FIELD(struct unit, rating, FIELD_WHOLE, .most = 5, QUIET),
    FIELD(struct unit, raised, FIELD_WHOLE, .least = -100000, .most = INT_MAX, QUIET),
    FIELD(struct unit, unpaid, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct unit, markers, FIELD_WHOLE, .least = -1, .most = MOST_MARKERS, .usual = -1, QUIET),
    FIELD(struct unit, hq, FIELD_NAME, QUIET),
    FIELD_AS("class", struct unit, training, FIELD_CHOICE, .choices = class_names, QUIET),
    FIELD(struct unit, quality, FIELD_WHOLE, .most = 7, QUIET),
    FIELD(struct unit, morale, FIELD_WHOLE, .least = -1, .most = 100, .usual = -1, QUIET),
    FIELD(struct unit, ammo, FIELD_WHOLE, .least = -1, .most = 1000, .usual = -1, QUIET),
    FIELD(struct unit, unsupplied, FIELD_WHOLE, .most = MOST_TURNS_UNSUPPLIED, QUIET),
    FIELD(struct unit, spot, FIELD_SPOT, QUIET),
    FIELD(struct unit, facing, FIELD_CHOICE, .choices = direction_names, QUIET),
    FIELD(struct unit, loose, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct unit, besieged, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct unit, invested, FIELD_WHOLE, .most = INT_MAX, PLAYED_QUIET),
    FIELD(struct unit, attitude, FIELD_CHOICE, .choices = attitude_names, QUIET),
    FIELD(struct unit, rank, FIELD_WHOLE, .most = LAST_RANK, QUIET),
    FIELD(struct unit, morale_class, FIELD_CHOICE, .choices = morale_class_names, QUIET),
    FIELD(struct unit, fatigue_points, FIELD_WHOLE, .most = MOST_FATIGUE_POINTS, QUIET),
    FIELD(struct unit, hits, FIELD_WHOLE, .most = MOST_HITS, QUIET),
    FIELD(struct unit, dismounted, FIELD_BOOL, QUIET),
    FIELD_AS("told_at", struct unit, told.at, FIELD_CELL, PLAYED_QUIET),
    FIELD_AS("post", struct unit, told.post, FIELD_SPOT, PLAYED_QUIET),
    FIELD_AS("face", struct unit, told.face, FIELD_CHOICE, .choices = aspect_names, PLAYED_QUIET),
    FIELD_AS("aim", struct unit, told.aim, FIELD_SPOT, PLAYED_QUIET),
    FIELD_AS("build", struct unit, told.build, FIELD_CHOICE, .choices = aspect_names, PLAYED_QUIET),
    FIELD_AS("dug", struct unit, told.dug, FIELD_WHOLE, .most = 100000, PLAYED_QUIET),
    FIELD(struct unit, guns, FIELD_WHOLE, .least = -1, .most = 10000, .usual = -1, QUIET),
    FIELD(struct unit, experience, FIELD_WHOLE, .least = -1, .most = MOST_WEAR, .usual = -1, QUIET),
    FIELD(struct unit, fatigue, FIELD_WHOLE, .most = MOST_WEAR, QUIET),
    FIELD(struct unit, status, FIELD_CHOICE, .choices = status_names, QUIET),
    FIELD(struct unit, rests, FIELD_WHOLE, .least = UNTIL_REINFORCED, .most = LONGEST_REST, QUIET),
    FIELD(struct unit, deserters, FIELD_WHOLE, .most = MOST_MEN, QUIET),
    FIELD(struct unit, provisions, FIELD_BOOL, QUIET),
    FIELD(struct unit, source, FIELD_CHOICE, .choices = source_names, PLAYED_QUIET),
    FIELD(struct unit, source_at, FIELD_CELL, PLAYED_QUIET),
    FIELD(struct unit, foraging, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct unit, comms, FIELD_BOOL, PLAYED_QUIET),
    ELSEWHERE("count"));

const struct record force_record = RECORD(struct force,
    FIELD(struct force, id, FIELD_NAME, KEY),
    FIELD(struct force, side, FIELD_SIDE, NEEDED),
    FIELD(struct force, at, FIELD_CELL, NEEDED),
    FIELD(struct force, stance, FIELD_CHOICE, .choices = stance_names),
    FIELD(struct force, task, FIELD_CHOICE, .choices = task_names, PLAYED_QUIET),
    FIELD(struct force, route, FIELD_ROUTE, PLAYED),
    FIELD(struct force, banked, FIELD_FIXED, .most = 1000000, PLAYED),
    FIELD(struct force, heading, FIELD_CHOICE, .choices = direction_names, PLAYED),
    FIELD(struct force, owed, FIELD_FIXED, .most = 1000000, PLAYED_QUIET),
    FIELD(struct force, scouting, FIELD_BOOL, QUIET),
    FIELD(struct force, screening, FIELD_BOOL, QUIET),
    FIELD(struct force, winded, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct force, arrives, FIELD_WHOLE, .most = INT_MAX, QUIET),
    FIELD(struct force, aboard, FIELD_NAME, PLAYED_QUIET),
    FIELD(struct force, parent, FIELD_NAME, PLAYED_QUIET),
    FIELD(struct force, at_sea, FIELD_WHOLE, .most = INT_MAX, PLAYED_QUIET),
    FIELD(struct force, summoning, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct force, pillaging, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct force, siege, FIELD_CHOICE, .choices = siege_names, PLAYED_QUIET),
    FIELD(struct force, within, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct force, besieged, FIELD_BOOL, PLAYED_QUIET),
    FIELD(struct force, laurels, FIELD_FIXED, .most = MOST_LAURELS, PLAYED_QUIET),
    FIELD(struct force, supply, FIELD_FIXED, .most = MOST_SUPPLY),
    FIELD(struct force, attrition, FIELD_WHOLE, .most = MOST_ATTRITION, HUNGER),
    FIELD(struct force, short_rations, FIELD_BOOL, PLAYED_QUIET, HUNGER),
    FIELD(struct force, entered_hungry, FIELD_BOOL, PLAYED_QUIET, HUNGER),
    ELSEWHERE("units"));

const struct record depot_record = RECORD(struct depot,
    FIELD(struct depot, at, FIELD_CELL, KEY),
    FIELD(struct depot, side, FIELD_SIDE, NEEDED),
    FIELD(struct depot, supply, FIELD_FIXED, .most = MOST_SUPPLY));

/* clang-format on */

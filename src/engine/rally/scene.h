/* What the files of engine/rally/ share. A scene is one clause, played for one unit or army. */
#ifndef ENGINE_RALLY_SCENE_H
#define ENGINE_RALLY_SCENE_H

#include "engine/field/fray.h"

enum { PERCENT = 100, OUT_OF_REACH = 1000 /* inches */ };

/* One side's beaten forces. */
struct army {
    marcher_list forces;
    int field; /* the cell where it was beaten */
    int figures[FIGURES];
};

/* What a clause has done, to be told. */
struct outcome {
    bool changed;
    text_list throws; /* of dice other than its `roll` */
    text_list marked;
    text_list cleared;
    int added;
    int shed;
    int lost;
    int regained;
    int blows;
    const char *flight;
    int inches;
    int spot; /* where that ended */
    bool pursued;
    const char *result;
    const char *joined;
    int weeks;
};

struct scene {
    struct turn *turn;
    const struct preset *preset;
    struct marcher *marcher;
    struct fray *fray; /* these two for a unit, */
    struct fighter *fighter;
    struct army *army; /* and this for an army */
    struct outcome outcome;
};

static inline const struct preset *fighter_preset(const struct fray *fray,
                                                  const struct fighter *fighter)
{
    return preset_of(fray->turn->rules, fighter->unit->type);
}

/* clauses.c: plays each of the preset's clauses for this moment that applies. */
void clauses_play(struct scene scene, enum moment moment);
void unit_meets(struct fray *fray, struct fighter *fighter, enum moment moment);

/* Rolls its dice, and notes them. */
int scene_amount(struct scene *scene, const struct amount *amount);
int scene_die(const struct scene *scene, int faces);

/* What the fray remembers under this key for the scene's preset; zeroed when first asked for. */
void *scene_memory(const struct scene *scene, const char *key, size_t size) NEVER_NULL;

/* figures.c */
int scene_figure(const struct scene *scene, int figure);
bool is_engaged(const struct fray *fray, const struct fighter *fighter);
int losses_of(const struct fighter *fighter);

/* In a wood or a town, or behind works. */
bool is_in_cover(const struct board *board, int spot);

/* The men in a stand, a figure or a strength point. */
int piece_of(const struct scene *scene);

/* Whether a foe of the fighter's stands on a spot beside this one. */
bool foe_is_beside(const struct fray *fray, const struct fighter *fighter, int spot);

/* command.c: the nearest HQ of its chain of command, and its commander-in-chief; or NULL. */
const struct fighter *hq_over(const struct fray *fray, const struct fighter *fighter);
const struct fighter *chief_over(const struct fray *fray, const struct fighter *fighter);
void leaders_ride(struct fray *fray);

/* False if the clause's payer has not the command points. */
bool command_pays(struct scene *scene, const struct clause *clause);

/* The side's best card for making up `wanted`, as its place in the deck from 1; or 0. */
int command_plays_card(struct scene *scene, int wanted);

/* effects.c, flight.c and army.c */
void effect_on_unit(struct scene *scene, const struct effect *effect);
void flight_make(struct scene *scene, enum effect_verb verb, int inches);
void effect_on_army(struct scene *scene, const struct effect *effect);

/* Sets its `nerve` from its marks and its fate, and whether it is on the field. */
void nerve_review(const struct fray *fray, struct fighter *fighter);

/* check.c: field.check, if the ordeal calls for one. It changes no unit. */
enum nerve check_take(struct turn *turn, const struct unit *unit, struct ordeal ordeal,
                      struct check *check);

/* Makes the trial's events, and does what its fate says. */
void trial_conclude(struct turn *turn, struct marcher *marcher, struct unit *unit,
                    const struct trial *trial);

#endif

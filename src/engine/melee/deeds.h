/* What the files of close combat share during one battle. */
#ifndef ENGINE_MELEE_DEEDS_H
#define ENGINE_MELEE_DEEDS_H

#include "engine/field/fray.h"
#include "world/stands.h"

/* A unit's blows at one enemy, or all its volleys. The event has the first in full. */
struct bout {
    struct event *event;
    const struct fighter *foe;
    int rounds;
    int hits;
    struct buffer rolls;
};

/* What a unit does and suffers in one round. */
struct passage_of_arms {
    bool moved;
    bool charged;
    enum water waded;         /* the greatest that its move touched */
    struct fighter *opponent; /* whom it strikes */
    fighter_list engaged;     /* those whom it strikes or is struck by */
    int given;                /* hits, in melee */
    int taken;
    bool tired;  /* melee has cost it a fatigue point */
    bool galled; /* shooting has */
};

/* Every fighter on the board has them. */
struct deeds {
    enum troop_type type;
    struct passage_of_arms now;
    struct passage_of_arms before;
    int stands;  /* as they count, when the battle opened */
    int pending; /* hits that have yet to tell */
    int hits;    /* taken in the battle */
    int points;  /* of fatigue that those made */
    bool kept_out;
    LIST(struct bout *) bouts;
    struct bout *volleys; /* or NULL */
    int checks;
    struct event *last_check;
    bool faltered; /* in that one */
};

/* A modifier that applies, by the name that its event gives it. */
struct term {
    const char *name;
    int value;
};

static inline const struct melee_rules *rules_of(const struct fray *fray)
{
    return &fray->turn->rules->melee;
}

static inline bool are_beside(const struct fighter *a, const struct fighter *b)
{
    return a->unit->spot && b->unit->spot && spot_distance(a->unit->spot, b->unit->spot) == 1;
}

/* melee.c */

/* Sums the terms, and notes in the event, if there is one, those that are not 0. */
int add_up(struct turn *turn, struct event *event, const struct term *terms, int count);

/* An event for each side in the battle. */
event_list tell_all(const struct fray *fray, const char *rule);

const struct marcher *head_of_camp(const struct fray *fray, enum camp camp);

/* lie.c: how the ground bears on those who stand on it. */

/* NO_WATER on land and on a bridge. */
enum water water_at(const struct fray *fray, int spot);
bool is_rough(const struct fray *fray, int spot);

/* river.minor: the one stands in a river, and the other wholly on its bank. */
bool fights_up_bank(const struct fray *fray, const struct fighter *wader,
                    const struct fighter *foe);

/* It is foot that has not charged, and is higher than the foe or has works between them. */
bool holds_height(const struct fray *fray, const struct fighter *fighter,
                  const struct fighter *foe);

/* melee.rough */
bool is_hampered(const struct fray *fray, const struct fighter *fighter);

/* Moves the defenders' line to the bank of any river that lies in the attackers' way. */
void line_the_bank(struct fray *fray);

/* terrain.c and fords.c, as a battle opens. `placers` says by spot who laid water there. */

void terrain_choose(struct fray *fray, enum camp placers[SPOTS]);
void fords_find(struct fray *fray, const enum camp placers[SPOTS]);

/* pairs.c */

/* Sets each unit's `opponent` and `engaged`. */
void pairs_form(struct fray *fray);

bool was_engaged_with(const struct fighter *fighter, const struct fighter *foe);

/* It is still beside somebody whom it fought in the last round. */
bool is_locked(const struct fighter *fighter);

/* melee.horse-first: whether the foot may not charge this foe; and its being told so, once. */
bool is_closed_to(const struct fray *fray, const struct fighter *foot, const struct fighter *foe);
void keep_out(struct fray *fray, struct fighter *foot);

/* Whether the foe is anywhere but to its front. */
bool is_outflanked_by(const struct fray *fray, const struct fighter *fighter,
                      const struct fighter *foe);

/* blows.c */

/* Whether it has volleys left, and there is somebody on the field that it could loose them at. */
bool has_a_mark(const struct fray *fray, const struct fighter *fighter);

/* In each, all act at once. */
void blows_shoot(struct fray *fray);
void blows_strike(struct fray *fray);

void blows_free(struct fray *fray, struct fighter *striker, struct fighter *victim);

/* Adds the totals to a unit's events. */
void blows_sum_up(struct fray *fray, const struct fighter *fighter);

/* checks.c */

void checks_after_round(struct fray *fray);

/* river.moderate: whether it will charge through water. */
bool checks_allow_charge(struct fray *fray, struct fighter *fighter);

#endif

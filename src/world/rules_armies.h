/* The sections of a ruleset for armies, the march table, demoralization and reconnaissance. */
#ifndef WORLD_RULES_ARMIES_H
#define WORLD_RULES_ARMIES_H

#include "world/record.h"

enum { MOST_MARKERS = 100 };

/* Training, from the best. */
enum unit_class { CLASS_NONE, CLASS_E, CLASS_P, CLASS_R, CLASS_I, CLASSES };
enum march_result { MARCH_FALL_BACK, MARCH_IMPETUOUS, MARCH_SLOW, MARCH_AS_ORDERED, MARCH_RESULTS };

extern const char *const class_names[];
extern const char *const march_result_names[];

/* Each switches on the rule of its name. */
struct army_rules {
    bool reorganise;
    bool drop;
    bool conceal;
    bool combine;
};

struct march_rules {
    int die;
    int lowest;                      /* the total that reads the first row, as any lower does */
    LIST(enum march_result) results; /* beyond the last row, a force marches as ordered */
    int sure;                        /* and from this total it does so even on a forced march */
    int forced;                      /* the rows by which that reads worse */
    int slow;                        /* the percentage of its allowance that a slow march has */
    int large;                       /* the units for each -1; or 0 */
    int operations;                  /* what a marker adds; or 0 */
};

struct operations_rules {
    int start; /* markers, for each HQ */
    int every; /* turns, it gains one */
    int most;
    int intelligence; /* the markers that such an operation costs; 0 where there are none */
};

struct meeting_rules {
    int range;
    int bonus; /* on the battle die */
};

/* The least roll that succeeds. */
struct class_table {
    int by_class[CLASSES];
};

/* In political morale. */
struct will_rules {
    int low;  /* up to this */
    int high; /* from this */
    int modifier;
};

struct demoralization_rules {
    int beaten;        /* the percentage lost from which a defeat demoralizes */
    int share;         /* the percentage of its strength with which a unit then inflicts losses */
    int hunger_turns;  /* out of supply; or 0 */
    int hunger_points; /* of attrition; or 0 */
    int die;
    struct class_table needs;
    struct will_rules will;
};

struct recon_rules {
    int die;
    struct class_table needs;
    fixed cost;
    int cover;
    bool inside; /* it looks inside armies */
};

struct rules;

extern const struct record army_rules_record;
extern const struct record march_rules_record;
extern const struct record operations_rules_record;
extern const struct record meeting_rules_record;
extern const struct record demoralization_rules_record;
extern const struct record recon_rules_record;

/* march.large-army: 0 or less. */
int march_size_modifier(const struct march_rules *rules, int units);

/* march.table: `total` is the die with its modifiers. */
enum march_result march_result_for(const struct march_rules *rules, int total, bool forced);

/* demoralize.rally: +1 for a high national will, -1 for a low, and else 0. */
int national_will(const struct will_rules *rules, int political);
const char *national_will_name(const struct will_rules *rules, int political);

/* What the field tables cannot check. */
bool rules_check_armies(const struct rules *rules, const char *path, struct error *err);

#endif

/*
 * A preset: how units break and recover. It names the marks that a unit can bear, and lists
 * clauses: at this moment, if these conditions hold, roll so, and then do that.
 * docs/reference/rally.md is the manual, and world/rally_words.h has the words.
 */
#ifndef WORLD_RULES_RALLY_H
#define WORLD_RULES_RALLY_H

#include "world/rules_field.h"

enum { MOST_MARKS = 8, MOST_CLAUSES = 40, UNTIL_REINFORCED = -1, LONGEST_REST = 100000 };

#define PRESET_PREFIX "rally."

/* How a unit counts in a battle. Each is worse than the last. */
enum nerve { NERVE_STANDS, NERVE_RETREATS, NERVE_ROUTS, NERVE_SHATTERS };

enum moment {
    ON_HIT,
    ON_FALTER,
    ON_ROUT,
    ON_CAUGHT,
    ON_PASSED,
    ON_ROUND,
    ON_BLOCKED, /* from here to ON_END, no flight may begin */
    ON_WATER,
    ON_LEFT,
    ON_END,
    ON_DEFEAT,
    MOMENTS,
};

/* What can be asked about a unit; or, from IS_GENERAL_LOST, about a beaten army. */
enum figure {
    NO_FIGURE,
    ITS_ENEMY,
    ITS_THREAT,
    ITS_LEADER,
    ITS_CHIEF,
    ITS_RATING,
    ITS_GRADE,
    ITS_FORCE_GRADE,
    ITS_LOSSES,
    ITS_SIZE,
    ITS_POINTS,
    ITS_ROUNDS,
    ITS_MOVE,
    IS_ENGAGED,
    IS_UNDER_FIRE,
    IS_MOVED,
    IS_IN_COVER,
    IS_SEEN,
    IS_IN_RANGE,
    IS_LAST_STAND,
    IS_INFANTRY,
    IS_CAVALRY,
    IS_ARTILLERY,
    IS_MILITIA,
    IS_HQ,
    IS_ARMOURED,
    IS_FORMED,
    IS_GENERAL_LOST,
    IS_CAMP_LOST,
    IS_BETTER_MOUNTED,
    IS_WORSE_MOUNTED,
    ITS_GENERAL,
    ITS_ENEMY_GENERAL,
    FIGURES, /* and from here on, whether it bears each of the preset's marks */
};

/* What can be done to a unit; or, from DO_MARCH, to a beaten army. */
enum effect_verb {
    DO_MARK,
    DO_CLEAR,
    DO_ADD,
    DO_SHED,
    DO_LOSE,
    DO_REGAIN,
    DO_STRAGGLE,
    DO_FREE_BLOW,
    DO_CONVERGE,
    DO_DESTROY,
    DO_SURRENDER,
    DO_SHATTER,
    DO_LEAVE,
    DO_ROUT, /* from here to DO_ESCAPE, each may begin a flight */
    DO_FLEE,
    DO_RUN,
    DO_RETIRE,
    DO_HIDE,
    DO_WITHDRAW,
    DO_ESCAPE,
    DO_MARCH,
    DO_MARCH_HOME,
    DO_REST,
    DO_AWAIT,
    DO_DROP,
    EFFECT_VERBS,
};

enum comparator { IS_SO, IS_NOT, IS_UNDER, IS_AT_MOST, IS_EXACTLY, IS_AT_LEAST, IS_OVER };
enum bar { BAR_STRIKE, BAR_ADVANCE, BAR_MOVE, BAR_TURN };
enum payer { PAID_BY_SIDE, PAID_BY_LEADER, PAID_BY_CHIEF };
enum roller { FOR_UNIT, FOR_FORCE, FOR_POINT };

/* So many dice, or a figure, or else `count` itself; then divided. */
struct summand {
    int sign;
    int count;
    int faces;
    bool average; /* the die reads 2, 3, 3, 4, 4, 5 */
    int figure;
    int divisor;
};

/* The next three begin with the text that they were read from, which may be NULL. */

struct amount {
    const char *text;
    LIST(struct summand) terms;
};

struct criterion {
    int figure;
    enum comparator comparison;
    int number;
};

/* It holds if any of its criteria does. */
struct proviso {
    const char *text;
    LIST(struct criterion) criteria;
};

struct effect {
    const char *text;
    enum effect_verb verb;
    int mark;
    struct amount amount;
};

typedef LIST(struct proviso) proviso_list;
typedef LIST(struct effect) effect_list;

struct adjustment {
    int add;
    struct amount per; /* that it is multiplied by, if given */
    proviso_list provisos;
};

/* Of a roll. The first that fits counts. */
struct upshot {
    int natural; /* or 0 */
    struct amount from;
    struct amount to;
    effect_list effects;
};

struct clause {
    const char *when;
    unsigned moments; /* a bit for each */
    bool otherwise;   /* it applies only if no clause of the chain before it has */
    proviso_list provisos;
    int costs; /* command points */
    enum payer payer;
    struct amount roll;
    enum roller roller;
    bool card;
    LIST(struct adjustment) modifiers;
    LIST(struct upshot) results;
    effect_list effects; /* if it has no roll */
};

struct mark_rules {
    const char *name;
    enum nerve nerve;
    LIST(enum bar) bars;
    int weakens; /* the percentage that it takes off the unit's blows */
};

/* Disorder, wear, hits: what a unit collects and sheds. */
struct point_rules {
    const char *name;
    int most;
    int keeps;   /* that it can never shed */
    int halts;   /* with so many it does not advance; or 0 */
    int weakens; /* for each */
};

struct flight_rules {
    int swerve;                       /* degrees */
    int friends;                      /* the inches that it costs to pass through some */
    LIST(enum ground_kind) obstacles; /* where it ends */
    struct amount pursuit;
};

struct card_rules {
    int hand;
    int_list deck; /* what each card adds; 0 for one that passes outright */
};

/* It holds from `from` up to the next band. */
struct band {
    int from;
    fixed retreat;
    fixed rout;
};

typedef LIST(struct band) band_list;

/* The bands of losses give the chances, in percent, and each of the others multiplies them. */
enum strain { BY_LOSSES, BY_QUALITY, BY_EXPERIENCE, BY_FATIGUE, BY_FLANKS, BY_MELEE, STRAINS };

struct check_bands {
    band_list bands[STRAINS];
};

struct preset {
    const char *name; /* the rule of its events; or NULL, and then the check's event tells all */
    const char *title;
    struct check_bands check;
    int shattered[2]; /* the least and the most that a shattered unit loses, in percent */
    LIST(struct mark_rules) marks;
    struct point_rules points;
    int piece; /* the percentage of a unit's men in a figure or a strength point */
    struct flight_rules flight;
    struct amount commands; /* that each payer has in a round */
    struct card_rules cards;
    LIST(struct clause) clauses;
    bool needs_leaders; /* some clause asks where they are */
};

extern const struct record preset_record;
extern const struct record check_bands_record;

/* That of the type, or else the whole game's, which may be empty. */
const struct preset *preset_of(const struct rules *rules, const struct unit_type *type) NEVER_NULL;

/* The same, but the game's if the type's has no `check`. */
const struct preset *preset_that_checks(const struct rules *rules,
                                        const struct unit_type *type) NEVER_NULL;

static inline bool preset_has_check(const struct preset *preset)
{
    return preset->check.bands[BY_LOSSES].count;
}

bool preset_heeds(const struct preset *preset, enum moment moment);

/* Of the game's preset and the unit types', each once. */
text_list preset_names(struct arena *arena, const struct rules *rules);

/* Reads the words of a preset whose record has been read, and refuses what cannot work. */
bool preset_compile(struct reading *reading, struct preset *preset, const char *path);

/* The same for every preset of a ruleset, and whether each suits its battles. */
bool rules_compile_presets(struct reading *reading, struct rules *rules, const char *path);

#endif

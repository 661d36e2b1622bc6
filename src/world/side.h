/* One side: all that it has and all that it knows. Nothing here leads to another side's secrets. */
#ifndef WORLD_SIDE_H
#define WORLD_SIDE_H

#include "world/event.h"
#include "world/force.h"

enum { MOST_MORALE = 1000000, MOST_MONEY = 1000000000 };

enum standing { HOSTILE, NEUTRAL, ALLIED };
enum result { RESULT_PLAYING, RESULT_WON, RESULT_DRAWN, RESULT_LOST };

extern const char *const standing_names[];
extern const char *const result_names[];

/* Kept once for each pair that is not hostile, and true both ways. */
struct relation {
    int side;
    int other;
    enum standing standing;
};

struct morale_change {
    int side;
    int number; /* from 1, in the side's own history */
    int turn;
    enum morale_track track;
    int change;
    const char *cause; /* a rule's name */
    int at;            /* or NOWHERE */
};

/* What a side last saw in one cell. Cells where it saw nothing have none. */
struct sighting {
    int side;
    int at;
    int seen;         /* the turn */
    const char *chit; /* or NULL */
    int whose;        /* the chit's side */
    fixed estimate;   /* of its stacking, or 0 unless the side shares the cell */
    bool place;       /* there is one, and so `place_owner` means something even if NOBODY */
    int place_owner;
    int depot_owner; /* of another side's depot */
    bool devastated;
    bool track; /* there is some */
    int track_owner;
    bool wrecked;
};

enum informant { FROM_SIGHT, FROM_SCREEN, FROM_SCOUTS, FROM_SPIES };

extern const char *const informant_names[];

/* Another side's unit, as a side last knew it. */
struct identified {
    int side;
    const char *id;
    int whose; /* NOBODY once it is forgotten */
    const struct unit_type *type;
    int seen; /* the turn */
    enum informant source;
    int at;           /* NOWHERE from spies, who bring only a list */
    const char *army; /* the HQ that it was under, or NULL */

    /* Not of a unit that has only shown itself from afar. */
    enum unit_class training;
    int men;
    bool half;
    enum unit_status status;
};

typedef LIST(struct identified *) identified_list;

/* Who holds a place now, and what has befallen it. */
struct holding {
    const struct place *place;
    int owner;
    int besieger; /* or NOBODY */
    int siege;    /* the turns that he has spent before it */
    fixed levied; /* the stacking that its owner has raised there this year */
};

enum incident_kind { INCIDENT_SUMMONS, INCIDENT_PILLAGE };

/* The last time that a side did something in a cell which is remembered there. */
struct incident {
    int side;
    enum incident_kind kind;
    int at;
    int turn;
};

struct side {
    int id;
    int morale[MORALE_TRACKS];
    fixed treasury;
    int recruits; /* how many units it has raised, by which it numbers them */
    fixed laurels;
    fixed yielded; /* the laurels that its own losses have earned its enemies */
    bool offers_draw;
    bool dissolved;
    enum result result;
    const char *briefing; /* or NULL */

    /* Its share of the world's tables, in their order; see world_arrange. */
    force_list forces;
    force_list awaited; /* reinforcements, which are not on the map yet */
    LIST(struct holding *) holdings;
    LIST(struct incident *) incidents;
    LIST(struct depot *) depots;
    LIST(struct work *) works;
    LIST(struct morale_change *) history;
    LIST(struct sighting *) sightings;
    struct index sighting_at; /* by cell */
    identified_list identified;
    struct index identified_as; /* by id */
    struct index relations;     /* by the other side */
    int_list allies;
    event_list events; /* of the last turn */
};

extern const struct record side_record;
extern const struct record relation_record;
extern const struct record morale_change_record;
extern const struct record sighting_record;
extern const struct record identified_record;
extern const struct record holding_record;
extern const struct record incident_record;

/* A side counts as its own ally, and NOBODY as neutral. */
enum standing side_standing(const struct side *side, int other);

/* city.summon: the turn from which the side may summon this place. */
int side_next_summons(const struct setting *setting, const struct side *side, int cell);

/* Whether the side takes the place in this cell for its own or an ally's. */
bool side_knows_friendly_place(const struct side *side, int cell);

bool side_knows_enemy_at(const struct side *side, int cell);

/* army.conceal: whether it is an HQ that was seen at the head of an army under that chit. */
bool sighting_shows(const struct sighting *sighting, const struct identified *known);

/* The ids of all such. */
text_list side_hqs_in(struct arena *arena, const struct side *side,
                      const struct sighting *sighting);

bool sighting_is_blank(const struct sighting *sighting);

#endif

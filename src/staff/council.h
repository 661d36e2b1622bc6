/* What the files of the bot share while it plans one turn. */
#ifndef STAFF_COUNCIL_H
#define STAFF_COUNCIL_H

#include "orders/roster.h"
#include "staff/survey.h"

/* What is known or guessed of a cell. */
struct prospect {
    fixed enemy;        /* the strength thought to stand there */
    bool fresh;         /* as of the last turn */
    fixed danger;       /* the enemy strength ashore that could soon be there */
    fixed sea_danger;   /* and afloat */
    fixed menace;       /* that ashore which could be there in a turn, if towns are open */
    fixed committed;    /* our strength that has been sent there */
    fixed mouths;       /* and its ration */
    bool besieging;     /* we are, or will be */
    bool depot;         /* one of ours is to be built there */
    bool watched;       /* scouts have been sent to it */
    force_list friends; /* our forces there, as regrouped */
};

struct council {
    struct arena *arena;
    const struct view *view;
    const struct setting *setting;
    const struct rules *rules;
    const struct side *side;
    const char *temper;
    enum season season;
    fixed plenty;  /* the ration that good land feeds */
    fixed quality; /* the usual strength of a point of stacking */
    bool short_of_money;
    bool battle_sought;
    fixed entrained; /* the spaces that it has taken in the trains */

    struct roster roster;
    struct index prospects;  /* by cell */
    struct index ordered;    /* forces that have their task, by id */
    struct index goals;      /* the cells that they march to, likewise */
    struct index spoken_for; /* those of them that somebody else has ordered */
    struct index served[2];  /* forces that an army HQ is sent to, and a corps HQ, by id */
    struct index markers;    /* how many a force spends on its march, by id */
    text_list fleets;        /* their ids */
    text_list lines;
};

/* bot.c */

/* Writes an order for the force: the keyword, its name, and the rest if there is any. */
void command(struct council *council, const char *keyword, const struct force *force,
             const char *rest);
void command_stance(struct council *council, const struct force *force, enum stance stance);

/* MOVE along the survey's way to a cell, with steps before and after. False if it is too far to
 * spell out. */
bool command_march(struct council *council, const struct force *force, const struct reach *end,
                   const char *before, const char *after);

/* Writes a regrouping and applies it to the roster. Gives the force that gains. */
const struct force *command_regroup(struct council *council, struct order order);

bool has_task(const struct council *council, const struct force *force);

/* appraisal.c */

void appraise(struct council *council);
const struct prospect *prospect_at(const struct council *council, int cell) NEVER_NULL;
struct prospect *prospect_to_change(struct council *council, int cell) NEVER_NULL;

/* Its strength, and what its leader and its hunger are likely to make of it. */
fixed fighting_worth(const struct force *force);

/* Whether its worth gives it good odds against so much; or such bad ones that it should avoid it.
 */
bool can_beat(const struct council *council, fixed worth, fixed enemy, int cell);
bool must_fear(fixed worth, fixed enemy);

/* What the cell gives at a meal on the march; and whether it would feed so many more who stay. */
fixed food_at(const struct council *council, int cell);
bool could_live_at(const struct council *council, fixed ration, int cell, bool foraging);

bool is_ours(const struct council *council, int cell);
bool is_for_the_taking(const struct council *council, const struct place *place);
bool is_vital(const struct council *council, const struct place *place);
fixed garrison_at(const struct council *council, int cell);
bool can_besiege(const struct council *council, const struct force *force, int cell);
fixed place_worth(const struct council *council, const struct place *place);

/* What it would be worth for the force to go to a cell, spread over the turns that it would take.
 */
enum aim { AIM_NONE, AIM_TAKE, AIM_FIGHT, AIM_GUARD, AIM_GATHER };

struct objective {
    enum aim aim;
    fixed score;
    const struct reach *reach;
};

struct objective spread(enum aim aim, fixed worth, fixed turns);
struct objective better(struct objective a, struct objective b);
struct objective judge_cell(const struct council *council, const struct force *force,
                            const struct reach *reach, fixed turns);

/* front.c */

/* Whether places fall to whoever holds their cell alone, with no siege. */
bool has_open_towns(const struct council *council);

/* Whether the enemy in the cell is an invader whom so much worth should attack. */
bool can_repel(const struct council *council, fixed worth, int cell);

/* An objective's score: more at home, and less the deeper it lies in the enemy's country. */
fixed worth_on_the_front(const struct council *council, const struct force *force, int cell,
                         struct objective objective);

/* Whether it would do better to stand there against so much than to run. */
bool could_hold(const struct council *council, const struct force *force, int cell, fixed enemy);

/* Militia keep their town, and a few brigades of horse keep to themselves. */
bool is_home_guard(const struct council *council, const struct force *force);
bool is_raider(const struct council *council, const struct force *force);

/* grouping.c */

/* Joins forces that stand together, and tells off garrisons. */
void group_forces(struct council *council);

/* No force has its name, and nobody else has given it orders of its own. */
bool can_be_split_off(const struct council *council, const struct unit *unit);

/* Gives the new force, which is named for the first of them. */
const struct force *split_off(struct council *council, const struct force *force, text_list ids);

/* muster.c */

/* Under army.reorganise: forms the forces of one cell into armies, groups and scouts. */
void muster_company(struct council *council, force_list company);

/* Sends troops with no HQ, or an HQ with no troops, toward an army. True if it has its orders. */
bool send_to_army(struct council *council, const struct force *force);

/* The step with which an army on a long and safe march leaves slow militia to keep a town; or NULL.
 */
const char *drop_before(const struct council *council, const struct force *force,
                        const struct reach *end);

/* What the lowest roll on the march table would do to a force of so many units. */
enum march_result worst_march(const struct march_rules *rules, int units, bool marker, bool forced);

/* strategy.c */

/* Whether armies attack one by one, and places fall to whoever walks in. */
bool is_war_of_armies(const struct council *council);
struct objective judge_for_army(const struct council *council, const struct force *force, int cell,
                                fixed turns);

/* In such a war, the worth of the friends who would stand with the force in that cell; else 0. */
fixed support_for(const struct council *council, const struct force *force, int cell);

/* scouts.c */

bool is_scout(const struct council *council, const struct force *force);

/* True if the force is one, and has its orders. */
bool lead_scouts(struct council *council, const struct force *force);

/* Marches as near to the goal as it can without passing an enemy. False if it can come no nearer.
 */
bool steal_toward(struct council *council, const struct force *force, int goal);

/* operations.c */

/* Under the march table: the forced march and the markers that go with a route. */
void order_the_march(struct council *council, const struct force *force,
                     struct objective objective);

/* Once the armies have their tasks. */
void spy_and_screen(struct council *council);

/* dossier.c */

struct estimate {
    fixed in_the_field; /* the strength that could march out */
    fixed at_home;      /* and what an attack on the cell would have to reckon with */
};

struct estimate estimate_enemy(const struct council *council, const struct sighting *sighting,
                               fixed by_chit);

/* What so much strength is worth in a cell with fortifications, which must first be breached. */
fixed behind_works(fixed strength);

/* Whether there is recent word of what is in the cell; or in the army of that HQ. */
bool is_scouted(const struct council *council, int cell);
bool is_listed(const struct council *council, const struct identified *hq);

/* armies.c */

void lead_army(struct council *council, const struct force *force);

/* The orders that go with marching on an objective, or standing at it. */
void pursue(struct council *council, const struct force *force, struct objective objective);
void stand_guard(struct council *council, const struct force *force);

/* fleets.c */

/* Sends the army by sea, or to meet its ships, if that scores more than `to_beat`. */
bool plan_expedition(struct council *council, const struct force *army,
                     const struct survey *by_land, fixed to_beat);
void lead_fleet(struct council *council, const struct force *fleet);

/* railway.c */

/* Sends the force toward the goal by rail, if that saves much marching. True if it does. */
bool take_train(struct council *council, const struct force *force, int goal);

/* Whether it stands on whole track that will be the enemy's when it has gone. */
bool should_wreck(const struct council *council, const struct force *force);

/* quartermaster.c. Under rules with no lines of supply, none of this changes anything. */

/* Whether the force is so hungry or short of ammunition that it should go back; and where to. */
bool must_regain_lines(const struct council *council, const struct force *force);
bool would_be_supplied(const struct council *council, const struct force *force, int cell);

/* What is left of an objective's score, if it lies beyond the force's sources. */
fixed worth_within_lines(const struct council *council, const struct force *force, int cell,
                         fixed score);

/* Has a corps that is about to outrun its supply stop and build a depot. True if it does. */
bool extend_lines(struct council *council, const struct force *force, int goal);

/* Whether a force should take in HQs that are by themselves; and sending those to one that should.
 */
bool wants_hq(const struct council *council, const struct force *host, const struct force *hq);
bool send_hq(struct council *council, const struct force *hq);

/* The stacking that one corps HQ can keep, given that of the whole side. */
fixed corps_stacking(const struct council *council, fixed stacking);

/* sapper.c */

/* Once the forces have their tasks: attacks within a cell, sieges and works. */
void work_the_field(struct council *council);

/* purse.c */

bool is_short_of_money(const struct council *council);
void spend_money(struct council *council);

#endif

/* A campaign's players as teams: their names, who may order what, and who still owes orders. */
#ifndef HOST_TEAM_H
#define HOST_TEAM_H

#include "host/host.h"
#include "store/orders.h"
#include "world/side.h"

struct world;

/* Everybody in a campaign, as the store had them when it was called. */
struct roll {
    seat_list seats;
    struct index by_id;
    struct index by_side;     /* to a seat_list */
    struct index commissions; /* by force */
};

struct roll roll_call(struct job *job, const struct campaign *campaign);
seat_list roll_of_side(const struct roll *roll, const char *side);
struct commission commission_of(const struct roll *roll, const char *force);

/* NULL for 0, or for a seat that is gone. */
const char *name_of_seat(const struct roll *roll, row_id seat);

/* With what rank a player orders the force, or with NULL the treasury; false if he may not. */
bool rank_over(const struct roll *roll, const struct seat *seat, const char *force,
               enum rank *rank);

/* By name, in any letter case; and if `by_address`, by that too. It fails without naming addresses.
 */
struct seat *roll_find(struct job *job, const struct roll *roll, const char *typed,
                       bool by_address);

/* Fails unless the text could be this seat's name: one that nobody else has, and no address. */
bool check_name(struct job *job, const struct roll *roll, const struct setting *setting,
                const struct seat *seat, const char *name);

/* The players whom the open turn waits for: present leaders and commanders of sides that play. */
seat_list players_expected(struct job *job, const struct roll *roll, const struct world *world);

static inline bool owes_orders(const struct campaign *campaign, const struct seat *seat)
{
    return seat->heard < open_turn(campaign);
}

/* Whether he has missed so many deadlines that another may have his seat. */
static inline bool is_vacant(const struct campaign *campaign, const struct seat *seat)
{
    return campaign->replace_after && seat->missed >= campaign->replace_after;
}

/* A force that was split off in the world's last turn is commanded as its parent is. */
void commissions_inherit(struct arena *arena, struct roll *roll, const struct world *world);
void commissions_save_inherited(struct job *job, const struct campaign *campaign,
                                const struct roll *roll, const struct world *world);

#endif

/*
 * A turn that has stopped for battles on the tabletop is adjourned. Nothing of its play is kept but
 * the briefs: its orders are fixed, and it is played again when the results are in. All of this is
 * within the caller's step, and the caller saves the campaign.
 */
#ifndef HOST_TABLETOP_ADJOURNMENT_H
#define HOST_TABLETOP_ADJOURNMENT_H

#include "host/host.h"
#include "play/results.h"
#include "store/battles.h"

/* What the open turn is to be played with. */
struct results *adjournment_results(struct job *job, const struct campaign *campaign,
                                    const struct setting *setting) NEVER_NULL;

struct adjournment {
    table_battles battles;
    brief_list briefs;
};

/* For a world whose turn has stopped. It needs no store, and counts the battles in the campaign. */
struct adjournment adjournment_draft(struct job *job, struct campaign *campaign,
                                     const struct world *world, struct results *results);

/* Stores that, and sends the briefs. */
bool adjournment_post(struct job *job, const struct campaign *campaign,
                      const struct adjournment *adjournment);

/* The battles that the turn cannot go on without; none unless it is adjourned. */
table_battles adjournment_awaited(struct job *job, const struct campaign *campaign);

/* Fails, saying what to do, while there are any. */
bool adjournment_is_settled(struct job *job, const struct campaign *campaign);

/* "battles 3 and 4" */
const char *battle_numbers(struct arena *arena, table_battles battles);

/* "Battle 3 at Capua (0712), Carthage against Rome: WINNER rome.", as the log has it. */
const char *battle_entry(struct arena *arena, struct table_battle battle);

/* Has the turn played again if nothing is awaited any more, unless the campaign is paused. */
void adjournment_review(struct job *job, struct campaign *campaign, time_t when);

/* The game masters are reminded after the campaign's span for reminders, and ever more rarely. */
bool adjournment_reminder_is_due(const struct campaign *campaign, time_t now);
bool adjournment_remind(struct job *job, struct campaign *campaign);

/* Withdraws the briefs, and forgets the battles that have no result. */
void adjournment_end(struct job *job, struct campaign *campaign);

/* Once `turn` has been played through: forgets the results of battles that did not come about. */
bool adjournment_keep_used(struct job *job, const struct campaign *campaign, int turn,
                           const struct results *results);

/* Now that orders are taken again, asks those who sent some meanwhile whether to file them. */
bool adjournment_offer_late_orders(struct job *job, const struct campaign *campaign);

#endif

/* Campaigns and their settings. See store.h for how faults are told. */
#ifndef STORE_CAMPAIGNS_H
#define STORE_CAMPAIGNS_H

#include "base/list.h"
#include "store/store.h"

enum campaign_status { CAMPAIGN_FORMING, CAMPAIGN_RUNNING, CAMPAIGN_PAUSED, CAMPAIGN_ENDED };
enum missed_turn { MISSED_STAND, MISSED_BOT, MISSED_WAIT };
enum press { PRESS_SIGNED, PRESS_ANONYMOUS, PRESS_TEAM, PRESS_NONE };

extern const char *const campaign_status_names[];
extern const char *const missed_turn_names[];
extern const char *const press_names[];

struct holiday {
    time_t start;
    time_t end;
};

/* schema/001-host.sql explains the members. A time or a period of 0 is none. */
struct campaign {
    row_id id;
    const char *name;
    const char *title;
    struct bytes seed;
    bool seed_chosen;
    enum campaign_status status;
    int turn;
    int furthest;
    int64_t revision;
    int64_t edition;
    time_t deadline;
    time_t beat;
    time_t promised;
    time_t period;
    time_t called;
    bool clock_held;
    bool locked;
    bool told_waiting;
    const char *timetable;
    time_t early;
    bool overtime;
    time_t opened;
    time_t reminded;
    time_t adjourned;
    int battles;
    bool withheld;

    bool text_reports;
    bool review;
    const char *zone;
    time_t grace;
    time_t remind;
    time_t settle;
    enum missed_turn missed;
    int replace_after;
    int quorum;
    enum press press;
    int open_seats;
    int tabletop;
    LIST(struct holiday) holidays; /* by their starts, as they were loaded */
};

typedef LIST(struct campaign *) campaign_list;

/* The turn that takes orders now. */
static inline int open_turn(const struct campaign *campaign)
{
    return campaign->turn + 1;
}

/* Whether the open turn's orders must stay as they are, since its dice have been seen. */
static inline bool orders_are_fixed(const struct campaign *campaign)
{
    return campaign->locked || campaign->adjourned;
}

/* Takes its name, title and seed, and fills in the rest. */
void campaign_add(struct arena *arena, struct store *store, struct campaign *campaign);

/* Writes what can change, and counts a revision. */
void campaign_save(struct store *store, struct campaign *campaign);

/* For a change to its seats or orders. */
void campaign_count_revision(struct store *store, row_id campaign);

/* NULL if there is none. */
struct campaign *campaign_get(struct arena *arena, struct store *store, row_id id);
struct campaign *campaign_named(struct arena *arena, struct store *store, const char *name);
campaign_list campaigns_all(struct arena *arena, struct store *store);

void holiday_add(struct store *store, struct campaign *campaign, struct arena *arena,
                 struct holiday holiday);
void holidays_clear(struct store *store, struct campaign *campaign);

#endif

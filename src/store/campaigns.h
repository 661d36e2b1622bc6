/* Campaigns, their seats, their orders and their journal. See store.h for how faults are told. */
#ifndef STORE_CAMPAIGNS_H
#define STORE_CAMPAIGNS_H

#include "base/list.h"
#include "store/store.h"

enum campaign_status { CAMPAIGN_FORMING, CAMPAIGN_RUNNING, CAMPAIGN_PAUSED, CAMPAIGN_ENDED };
enum role { ROLE_PLAYER, ROLE_MASTER, ROLES };

extern const char *const campaign_status_names[];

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
    time_t period;
    time_t called;
    bool locked;
    bool told_waiting;
    bool text_reports;
};

typedef LIST(struct campaign *) campaign_list;

/* The turn that takes orders now. */
static inline int open_turn(const struct campaign *campaign)
{
    return campaign->turn + 1;
}

/* Takes its name, title and seed, and sets its id. */
void campaign_add(struct store *store, struct campaign *campaign);

/* Writes what can change, and counts a revision. */
void campaign_save(struct store *store, struct campaign *campaign);

/* NULL if there is none. */
struct campaign *campaign_get(struct arena *arena, struct store *store, row_id id);
struct campaign *campaign_named(struct arena *arena, struct store *store, const char *name);
campaign_list campaigns_all(struct arena *arena, struct store *store);

struct seat {
    row_id id;
    row_id campaign;
    enum role role;
    const char *side; /* NULL for a game master */
    const char *address;
    const char *password_hash;
    struct bytes password_mark; /* may have no data */
    const char *unreachable;    /* why, or NULL */
};

typedef LIST(struct seat *) seat_list;

void seat_add(struct store *store, struct seat *seat);
void seat_save(struct store *store, const struct seat *seat);

/* Its reply tokens lapse, and mail that has not yet gone to it is dropped. */
void seat_remove(struct store *store, row_id id);

/* Lists are in the order in which the seats were added. */
struct seat *seat_get(struct arena *arena, struct store *store, row_id id);
seat_list seats_in(struct arena *arena, struct store *store, row_id campaign);
seat_list seats_all(struct arena *arena, struct store *store);
seat_list seats_of(struct arena *arena, struct store *store, const char *address);

struct filed_order {
    const char *side;
    const char *subject;
    const char *kind;
    const char *text;
    const char *author;
    time_t received;
    bool overrules;   /* even an order that was received later */
    bool in_sequence; /* it keeps its place among the side's other such orders */
    bool follows;     /* and is added to its subject's, where otherwise it replaces them all */
};

/* For the open turn, in place of the subject's order of that kind; false if that came later. */
bool order_file(struct store *store, const struct campaign *campaign, struct filed_order order);

/* Moves a regrouping on file to the end of their sequence. Any other order is left as it is. */
void order_put_last(struct store *store, const struct campaign *campaign, const char *side,
                    const char *text);

/* Those in sequence first; then by subject and kind. */
text_list orders_on_file(struct arena *arena, struct store *store, row_id campaign, int turn,
                         const char *side);

void journal_add(struct store *store, const struct campaign *campaign, const char *author,
                 const char *command, const char *result, time_t now);

#endif

/* What the host remembers of itself, and its budgets. See store.h for faults. */
#ifndef STORE_HEALTH_H
#define STORE_HEALTH_H

#include "store/store.h"

/* schema/001-host.sql explains the members. A time of 0 is none. */
struct health {
    time_t created;
    time_t last_fetch;
    time_t inbox_down_since;
    time_t outbox_down_since;
    time_t last_quota;
    bool alerted;
};

struct health health_get(struct store *store);
void health_save(struct store *store, const struct health *health);

/* Adopting another key drops the marks of passwords that were made with the old one. */
bool key_is_known(struct store *store, struct bytes mark);
void key_adopt(struct store *store, struct bytes mark);

void tally_add(struct store *store, const char *kind, const char *address, time_t now);

void tally_clear(struct store *store, const char *kind, const char *address);

/* For one address, or with NULL for all. */
int tally_since(struct store *store, const char *kind, const char *address, time_t since);

/* Forgets those outside these times. */
void tallies_expire(struct store *store, time_t before, time_t after);

/* After the clock has gone back: nothing that has happened may seem to be later than new mail. */
void records_rewind(struct store *store, time_t now);

#endif

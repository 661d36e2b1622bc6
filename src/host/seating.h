/* People taking seats in a campaign and leaving them, each within the caller's step. */
#ifndef HOST_SEATING_H
#define HOST_SEATING_H

#include "host/team.h"

struct enrolment {
    enum role role;
    int side; /* NOBODY but for a player */
    const char *address;
    const char *name;     /* NULL to have one made */
    const char *password; /* likewise; it is then put here */
};

/* Sends a welcome, and the latest report if there is one. A side's first player leads it. */
struct seat *seat_somebody(struct job *job, const struct campaign *campaign,
                           const struct setting *setting, struct enrolment *enrolment);

/* The same in a player's seat, with his commands and orders. His password and replies stop. */
bool seat_instead(struct job *job, const struct campaign *campaign, const struct setting *setting,
                  struct seat *seat, struct enrolment *enrolment);

/* Gives the player who leads the side in his stead, if he led it and there is one; else NULL. */
struct seat *unseat(struct job *job, const struct seat *seat);

#endif

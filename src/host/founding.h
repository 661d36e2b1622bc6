/* Making a campaign. */
#ifndef HOST_FOUNDING_H
#define HOST_FOUNDING_H

#include "host/host.h"
#include "world/state.h"

enum { LONGEST_TITLE = 200 };

struct charter {
    const char *name;
    struct world *world;  /* fresh from its scenario */
    const char *master;   /* an address */
    const char *password; /* NULL to have one made, which is then put here */
    const char *seed;     /* a text, or NULL for a random one */
};

/* The campaign, its world, its game master and his welcome: within the caller's step, or in one. */
bool campaign_establish(struct job *job, struct charter *charter);
bool campaign_found(struct job *job, struct charter *charter);

bool is_campaign_name(const char *text);

/* Fails unless it is such a name, and free. */
bool check_new_name(struct job *job, const char *name);

/* A bare address that someone other than the host could have. */
const char *person_address(struct job *job, const char *text);

#endif

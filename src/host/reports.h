/* A turn that is reported on, and what the host tells everybody of it. See dossier.h for a side. */
#ifndef HOST_REPORTS_H
#define HOST_REPORTS_H

#include "host/post.h"
#include "host/team.h"
#include "store/journal.h"
#include "store/worlds.h"
#include "view/view.h"

/* A turn that has been run, and the campaign as it stood just after. */
struct edition {
    const struct campaign *campaign;
    const struct world *world;
    bool revised;
    const char *salt; /* or NULL */
    struct roll roll;
    journal umpiring; /* which is published once the game has ended */
};

/* Loads a past turn from the history. */
bool edition_load(struct job *job, const struct campaign *campaign, int turn,
                  struct edition *edition);

/* Adds the variables that every report of it has. */
void edition_describe(struct arena *arena, const struct edition *edition, cJSON *data);

/* Adds those of an observer's bulletin. */
void edition_describe_public(struct job *job, const struct edition *edition, cJSON *data);

/* Adds "order_help" for the templates. */
void add_order_help(struct arena *arena, cJSON *data, const struct setting *setting);

#endif

/* Each seat's report: its side's view, with what only the host knows, such as the next deadline. */
#ifndef HOST_REPORTS_H
#define HOST_REPORTS_H

#include "host/post.h"
#include "host/team.h"
#include "store/journal.h"
#include "store/worlds.h"
#include "view/view.h"

enum report_format { REPORT_TEXT, REPORT_JSON };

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

/* Adds the variables of a side's report to those that every mail has. `seat` may be NULL. */
bool edition_describe(struct job *job, const struct edition *edition, const struct view *view,
                      const struct seat *seat, cJSON *data);

/* Adds those of an observer's bulletin. */
void edition_describe_public(struct job *job, const struct edition *edition, cJSON *data);

/* The side's, as no one player's. */
const char *report_write(struct job *job, const struct edition *edition, int side,
                         enum report_format format);

/* Adds "order_help" for the templates. */
void add_order_help(struct arena *arena, cJSON *data, const struct setting *setting);

#endif

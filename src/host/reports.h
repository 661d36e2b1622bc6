/* Each side's report: its view, with what only the host knows, such as the next deadline. */
#ifndef HOST_REPORTS_H
#define HOST_REPORTS_H

#include "host/post.h"
#include "store/worlds.h"

enum report_format { REPORT_TEXT, REPORT_JSON };

/* A turn that has been run, and the campaign as it stood just after. */
struct edition {
    const struct campaign *campaign;
    const struct world *world;
    bool revised;
    const char *salt; /* or NULL */
};

/* Loads a past turn from the history. */
bool edition_load(struct job *job, const struct campaign *campaign, int turn,
                  struct edition *edition);

const char *report_write(struct job *job, const struct edition *edition, int side,
                         enum report_format format);

/* The reports for some seats, rendered once a side. Rendering needs no store, and posting no time.
 */
struct mailing {
    seat_list seats;
    struct index drafts; /* by side */
};

bool reports_draft(struct job *job, const struct edition *edition, struct mailing *mailing);
void reports_post(struct job *job, const struct campaign *campaign, const struct mailing *mailing);

/* All in one, for the latest turn. */
bool reports_send(struct job *job, const struct campaign *campaign, seat_list seats);

/* Adds "order_help" for the templates. */
void add_order_help(struct arena *arena, cJSON *data, const struct setting *setting);

#endif

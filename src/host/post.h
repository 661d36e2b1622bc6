/*
 * Writing mail into the outbox. Each kind has a template in templates/mail/, whose first line is
 * its subject. Nothing is sent from here: see dispatch.h.
 */
#ifndef HOST_POST_H
#define HOST_POST_H

#include "host/host.h"
#include "store/outgoing.h"

/*
 * Every mail of ours begins with this. A reply is read only as far as a line that holds it, so that
 * an order sheet is not obeyed even where a mail program has quoted it without any mark.
 */
#define POST_BANNER "[Galloper:"

/* A mail that has been rendered, and may go to several people. */
struct draft {
    const char *kind;
    const char *subject;
    struct bytes body; /* packed */
    enclosure_list enclosures;
    const char *answers; /* the id of the mail that it answers, or NULL */
    time_t expires;      /* when it is no longer worth sending, or 0 */
    row_id body_part;
};

/* Copies the name and packs the contents. Any number of drafts may list it. */
struct enclosure *post_enclosure(struct arena *arena, enum enclosure_use use, const char *name,
                                 const char *type, struct bytes contents);

/* The variables that every mail has. `campaign` may be NULL. */
cJSON *post_data(struct job *job, const struct campaign *campaign);

/* The same with times in the reader's zone. `seat` may be NULL too. */
cJSON *post_data_for(struct job *job, const struct campaign *campaign, const struct seat *seat);
const char *zone_of(const struct campaign *campaign, const struct seat *seat);

bool post_draft(struct job *job, const char *kind, const cJSON *data, struct draft *draft);

/* A reply to it will speak for that seat. Returns the mail's id. */
row_id post_to_seat(struct job *job, struct draft *draft, const struct campaign *campaign,
                    const struct seat *seat);

/* A reply to it will speak for no seat. Returns the mail's id. */
row_id post_to_address(struct job *job, struct draft *draft, const char *address);

/* One mail to each seat, with `more` beside the variables that every mail has. */
struct circular {
    const char *kind;
    const cJSON *more;
    time_t expires;
};

bool post_circular(struct job *job, const struct campaign *campaign, seat_list seats,
                   struct circular circular);

/* A notice to these seats, which is dropped if it has not gone by the deadline. */
bool post_notice_to(struct job *job, const struct campaign *campaign, seat_list seats,
                    const char *flag, const char *detail);

/* A word to the game masters, from the template mail/memo. `flag` says which. */
bool post_memo(struct job *job, const struct campaign *campaign, const char *flag,
               const char *detail);

/* The seats of one role, and if `side` is not NULL, of that side. */
seat_list seats_in_role(struct job *job, const struct campaign *campaign, enum role role,
                        const char *side);

/* To the players of one side, or with NULL of all. `flag` says which notice it is. */
bool post_notice(struct job *job, const struct campaign *campaign, const char *side,
                 const char *flag, const char *detail);

/* To the game masters, but for one whose own mail is the trouble. `data` says which trouble. */
bool post_trouble(struct job *job, const struct campaign *campaign, cJSON *data,
                  const char *reason);

/* Marks a seat whose mail is refused for good, and tells the game masters the first time. */
bool post_unreachable(struct job *job, row_id seat_id, const char *reason);

#endif

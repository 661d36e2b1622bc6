/*
 * Putting somebody's orders on a side's file, by the chain of command: leader beats commander beats
 * deputy, whichever came first, and among equals the later stands. Whoever is overruled is told.
 */
#ifndef HOST_FILING_H
#define HOST_FILING_H

#include "host/team.h"
#include "orders/orders.h"

struct filing {
    struct job *job;
    const struct campaign *campaign;
    const struct view *view;
    const struct seat *seat; /* a player's; NULL for one who speaks for the whole side */
    const char *author;
    time_t received;

    /* The rest is filled in by filing_open. */
    const char *side;
    struct roll roll;
    bool had_bot;
    text_list on_file;     /* as it was then, without a bot's orders */
    struct index slots;    /* to the first order in each */
    struct index ranks;    /* by subject, the highest order */
    struct index parents;  /* by a force that is yet to be split off, the one that it comes from */
    struct index begun;    /* the slots that have been filed in since */
    struct index yielding; /* forces whose regrouping by a junior gives way to an order for them */
    filed_orders regroupings;
    filed_orders displaced;
    bool regrouped;
};

/* Unless it is only to look, a bot that stands in gives way until filing_close. */
void filing_open(struct filing *filing, bool only_to_look);

/* Reads the lines on top of what is on file. */
order_lines filing_read(struct filing *filing, text_list lines);

/* Why the order would not be filed, or NULL. */
const char *filing_obstacle(const struct filing *filing, const struct order_line *line);
void filing_add(struct filing *filing, const struct order_line *line);

/* Takes an order off the file; false, and nothing done, if it is not the filer's to take. */
bool filing_cancel(struct filing *filing, struct filed_order order);

bool filing_close(struct filing *filing);

/* The same for two orders that would replace each other. */
const char *slot_of(struct arena *arena, const char *kind, const char *subject);

#endif

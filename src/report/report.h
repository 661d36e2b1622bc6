/*
 * A view as the data that the report's templates read; docs/reference/templates.md lists the
 * variables. The work is done once for a side, and each of its readers then gets the parts in an
 * order of his own.
 */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "report/templates.h"
#include "report/theatres.h"

/* A paragraph of the dispatches, a headline, or something that needs attention. */
struct passage {
    const char *text;
    const char *force; /* that it is about, or NULL */
    int rank;          /* a paragraph's segment; of the others, the lowest matters most */
};

typedef LIST(struct passage) passage_list;

struct report {
    const struct view *view;
    cJSON *shared; /* the variables that are the same for every reader */
    cJSON *forces; /* a list, beside the side's own; the host may add to its entries */
    passage_list paragraphs;
    passage_list headlines;
    passage_list attention;
    struct theatres theatres;
};

/* The view is a side's. `warnings` are of what it foresees, with ranks from 1 to 9. */
struct report *report_prepare(struct arena *arena, const struct templates *templates,
                              const struct view *view, passage_list warnings, struct error *err);

/* Adds to `data`, which borrows from the report. `command` has the ids of the reader's forces. */
void report_address(struct arena *arena, const struct report *report, const struct index *command,
                    cJSON *data);

/* Both at once, for a reader with no command and no warnings. */
bool report_describe(struct arena *arena, const struct templates *templates,
                     const struct view *view, cJSON *data, struct error *err);

/* "January" for 1. */
const char *report_month(int month);

/* "March 218 BC": when this turn falls. */
const char *report_date(struct arena *arena, const struct setting *setting, int turn);

#endif

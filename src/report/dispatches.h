/* The story of a turn, told from one side's events with a template for each rule. */
#ifndef REPORT_DISPATCHES_H
#define REPORT_DISPATCHES_H

#include "report/report.h"

/* Adds the paragraphs, segment by segment. */
bool dispatches_write(struct arena *arena, const struct templates *templates,
                      const struct view *view, passage_list *paragraphs, struct error *err);

/* The variables of an event's template. `first` is whether its force has yet to be named. */
cJSON *event_describe(struct arena *arena, const struct view *view, const struct event *event,
                      bool first);

/* Mustache cannot compare, so "result": "won" also gives "result_won": true. */
void add_choice(struct arena *arena, cJSON *data, const char *name, const char *choice);

/* Quarters stay as they are, and any other share of supply is rounded to a tenth. */
fixed for_reading(fixed amount);

/* "9 to 16": the stacking that a chit stands for. */
const char *chit_range(struct arena *arena, const struct intel_rules *rules, const char *chit);

#endif

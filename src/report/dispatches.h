/* The story of a turn, told from one side's events with a template for each rule. */
#ifndef REPORT_DISPATCHES_H
#define REPORT_DISPATCHES_H

#include "report/report.h"

/* Adds the paragraphs, segment by segment. */
bool dispatches_write(struct arena *arena, const struct templates *templates,
                      const struct view *view, passage_list *paragraphs, struct error *err);

/* Mustache cannot compare, so "result": "won" also gives "result_won": true. */
void add_choice(struct arena *arena, cJSON *data, const char *name, const char *choice);

/* Adds the event's force, cell and facts to `data`, as its template would have them. */
void dispatch_facts(struct arena *arena, const struct view *view, const struct event *event,
                    cJSON *data);

/* A template may spread its sentences over lines; the paragraph runs them together. */
void paragraph_add(struct buffer *paragraph, const char *text);

/* Quarters stay as they are, and any other share of supply is rounded to a tenth. */
fixed for_reading(fixed amount);

/* "9 to 16": the stacking that a chit stands for. */
const char *chit_range(struct arena *arena, const struct intel_rules *rules, const char *chit);

#endif

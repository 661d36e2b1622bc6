/* A view as the data that the report's templates read. docs/templates.md lists the variables. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "report/templates.h"
#include "view/view.h"

/* Adds to the object `data`. The view is a side's. */
bool report_describe(struct arena *arena, const struct templates *templates,
                     const struct view *view, cJSON *data, struct error *err);

/* "January" for 1. */
const char *report_month(int month);

/* "March 218 BC": when this turn falls. */
const char *report_date(struct arena *arena, const struct setting *setting, int turn);

#endif

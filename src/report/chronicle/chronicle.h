/*
 * A war as one page of HTML that needs nothing else, from templates/chronicle/. It is given a turn
 * at a time, and keeps no view. A long or crowded war is told in less detail, so that the page
 * stays small enough to mail. All of it lives in the arena of the error that it was begun with.
 */
#ifndef REPORT_CHRONICLE_CHRONICLE_H
#define REPORT_CHRONICLE_CHRONICLE_H

#include "report/templates.h"
#include "view/view.h"

struct chronicle;

typedef LIST(const struct view *) view_list;

/* `last` is the umpire's view of the end, and must outlast it. `favoured` is a side or NOBODY. */
struct chronicle *chronicle_begin(const struct templates *templates, const struct view *last,
                                  int favoured, struct error *err);

/* The sides whose own story it tells: all, or where they are many, those that did best. */
int_list chronicle_followed(const struct chronicle *chronicle);

/*
 * For each turn from 0: the umpire's view, and then those sides'. It adds to the template's `data`.
 */
bool chronicle_add(struct chronicle *chronicle, view_list views, cJSON *data, struct error *err);

const char *chronicle_finish(struct chronicle *chronicle, cJSON *data, struct error *err);

#endif

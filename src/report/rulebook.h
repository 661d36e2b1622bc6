/*
 * A scenario's rulebook, from the template `rulebook`. It is made from the setting alone, and so
 * holds nothing secret and is the same for every side and turn.
 */
#ifndef REPORT_RULEBOOK_H
#define REPORT_RULEBOOK_H

#include "report/templates.h"
#include "world/setting.h"

/*
 * Markdown, folded for a mail. The variables are added to the object `data`, which should have
 * `order_help` and nothing else, since report/ knows nothing of orders.
 */
const char *rulebook_write(struct arena *arena, const struct templates *templates,
                           const struct setting *setting, cJSON *data, struct error *err);

#endif

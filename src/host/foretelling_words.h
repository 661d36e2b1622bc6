/* The wording of a forecast, by the templates parts/forecast, parts/setback and parts/assumed. */
#ifndef HOST_FORETELLING_WORDS_H
#define HOST_FORETELLING_WORDS_H

#include "host/foretelling.h"
#include "report/report.h"
#include "staff/forecast.h"

/* Fills the object `told` as foretell describes. It allocates from the error's arena. */
bool foretelling_word(const struct templates *templates, const struct foretelling *foretelling,
                      const struct forecast *forecast, cJSON *told, struct error *err);

/* Adds what will go wrong for each force next turn unless it gets new orders, for the report. */
bool foretelling_warn(struct arena *arena, const struct templates *templates,
                      const struct view *view, passage_list *warnings, struct error *err);

#endif

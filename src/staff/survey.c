#include "staff/survey.h"

#include "world/search.h"

static void offer(struct survey *survey, struct reach reach)
{
    struct reach *known = index_get_number(&survey->reaches, reach.cell);

    if (known && known->effort <= reach.effort)
        return;
    if (!known) {
        known = NEW(survey->arena, struct reach);
        index_put_number(survey->arena, &survey->reaches, reach.cell, known);
    }
    *known = reach;
    heap_push(survey->arena, &survey->open, (struct heap_entry){reach.effort, reach.cell, known});
}

void survey_begin(struct survey *survey, int from)
{
    offer(survey, (struct reach){.cell = from});
}

static void look_beyond(struct survey *survey, const struct reach *from)
{
    const struct setting *setting = survey->view->setting;
    enum season season = setting_season(setting, survey->view->turn + 1);

    if (from->before && survey->hardship(survey->judge, from->cell, 0) < 0)
        return;
    for (enum direction direction = NORTH; direction <= NORTH_WEST; direction++) {
        int next = search_step(&setting->map, survey->view->side, from->cell, direction,
                               survey->gait.element);
        const struct reach *known =
            next == NOWHERE ? NULL : index_get_number(&survey->reaches, next);

        if (next == NOWHERE || (known && known->settled))
            continue;

        fixed points = map_way_cost(&setting->map, &setting->rules.move, from->cell, direction,
                                    season, survey->gait);
        fixed more = survey->hardship(survey->judge, next, points);

        offer(survey,
              (struct reach){next, from->points + points, from->effort + points + MAX(0, more),
                             from->steps + 1, .before = from});
    }
}

const struct reach *survey_next(struct survey *survey)
{
    while (survey->open.count) {
        struct reach *reach = heap_pop(&survey->open).item;

        if (reach->settled)
            continue;
        reach->settled = true;
        list_add(survey->arena, &survey->found, reach);
        look_beyond(survey, reach);
        return reach;
    }
    return NULL;
}

/* From what forces are doing back to orders. */
#include "orders/parser.h"

#include "base/text.h"

static const char *step_as_typed(struct arena *arena, const struct map *map, struct step step)
{
    if (step.kind == STEP_MARCH)
        return map_label(map, step.cell);
    if (step.kind == STEP_LAND)
        return arena_printf(arena, "LAND %s", map_label(map, step.cell));
    if (step.kind == STEP_DROP)
        return arena_printf(arena, "DROP \"%s\"", step.unit);
    return arena_printf(arena, "FORAGE %s", fixed_text(arena, step.points));
}

static const char *task_as_typed(struct arena *arena, const struct map *map,
                                 const struct force *force, const char *name)
{
    static const char *const keywords[] = {
        [TASK_NONE] = "HOLD", [TASK_DEPOT] = "DEPOT", [TASK_LOAD] = "LOAD"};
    text_list words = {0};

    if (!force->route.count)
        return arena_printf(arena, "%s %s", keywords[force->task], name);
    if (force->route.at[0].kind == STEP_DEVASTATE)
        return arena_printf(arena, "DEVASTATE %s", name);
    EACH (step, force->route)
        list_add(arena, &words, step_as_typed(arena, map, step));
    return arena_printf(arena, "MOVE %s %s", name, text_join(arena, words, " "));
}

text_list orders_standing(struct arena *arena, const struct view *view)
{
    struct roster roster;
    text_list lines = {0};

    roster_open(&roster, arena, view);
    EACH (force, roster.forces) {
        const char *name = roster_name_as_typed(&roster, force->id);

        if (force->route.count || force->task || !force->siege)
            list_add(arena, &lines, task_as_typed(arena, &view->setting->map, force, name));
        if (force->summoning)
            list_add(arena, &lines, arena_printf(arena, "SUMMON %s", name));
        if (force->siege)
            list_add(arena, &lines,
                     arena_printf(arena, "%s %s",
                                  force->siege == SIEGE_ASSAULT ? "ASSAULT" : "BESIEGE", name));
        if (force->pillaging)
            list_add(arena, &lines, arena_printf(arena, "PILLAGE %s", name));
    }
    return lines;
}

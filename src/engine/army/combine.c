#include "engine/army/combine.h"

#include "engine/army/demoralize.h"
#include "world/army.h"

#include <string.h>

bool attacks_alone(const struct turn *turn, const struct marcher *marcher)
{
    return turn->rules->armies.combine && footing_of(turn, marcher) == ASHORE;
}

static int by_strength(const void *left, const void *right)
{
    const struct unit *a = *(struct unit *const *)left;
    const struct unit *b = *(struct unit *const *)right;
    int order = COMPARE(unit_strength(b), unit_strength(a));

    return order ? order : strcmp(a->id, b->id);
}

unit_list combine_waves(struct turn *turn, const struct marcher *marcher)
{
    const struct force *force = marcher->force;
    unit_list waves = {0};

    if (!attacks_alone(turn, marcher) || army_chief(force) || force->units.count == 1)
        return waves;
    EACH (unit, force->units)
        if (unit_strength(unit) && !unit_is_fortification(unit))
            list_add(turn->arena, &waves, unit);
    list_sort(&waves, by_strength);
    return waves;
}

fixed combine_heaviest_blow(struct turn *turn, const struct marcher *marcher)
{
    bool singly = combine_waves(turn, marcher).count;
    fixed blow = 0;

    EACH (unit, marcher->force->units) {
        fixed bite = unit_bite(turn->rules, unit);

        blow = singly ? MAX(blow, bite) : blow + bite;
    }
    return blow;
}

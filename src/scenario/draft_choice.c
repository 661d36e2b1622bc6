/* Which of a ruleset's terrains and unit types a random scenario uses, and how much of each. */
#include "scenario/draft.h"

#include <string.h>

enum { MOST_GROUNDS = 20, UNITS_IN_CORPS = 8, UNITS_IN_ARMY = 40 };

/* Land that feeds well and is easy to cross is common. */
static int ground_weight(const struct terrain *terrain)
{
    fixed cost = terrain->offroad[SUMMER];

    return (int)CLAMP((terrain->supply[SUMMER] + FIXED_ONE) * 100 * FIXED_ONE / cost / cost, 1,
                      1000000);
}

static int by_weight(const void *left, const void *right)
{
    const struct terrain *a = *(const struct terrain *const *)left;
    const struct terrain *b = *(const struct terrain *const *)right;
    int order = COMPARE(ground_weight(b), ground_weight(a));

    return order ? order : strcmp(a->name, b->name);
}

bool draft_choose_terrain(struct draft *draft, struct error *err)
{
    terrain_list shallows = {0};

    for (int i = 0; i < draft->rules.terrain.count; i++) {
        const struct terrain *terrain = &draft->rules.terrain.at[i];
        terrain_list *kind = is_navigable(terrain) ? &shallows : &draft->ground;

        if (!terrain->impassable)
            list_add(draft->arena, kind, terrain);
        else if (is_navigable(terrain) && !draft->sea)
            draft->sea = terrain;
        else if (!is_navigable(terrain) && (!draft->peak || strstr(terrain->name, "mountain")))
            draft->peak = terrain;
    }
    if (!draft->ground.count)
        draft->ground = shallows;
    list_sort(&draft->ground, by_weight);
    draft->ground.count = MIN(draft->ground.count, MOST_GROUNDS);
    return draft->ground.count || fail(err, "the rules have no terrain that troops can stand on");
}

const struct terrain *draft_any_ground(struct draft *draft)
{
    const struct terrain *chosen = NULL;
    int total = 0;

    EACH (terrain, draft->ground) {
        total += ground_weight(terrain);
        if (draft_roll(draft, total) < ground_weight(terrain))
            chosen = terrain;
    }
    return chosen;
}

/* 0 for what makes no force by itself. */
static int troop_weight(const struct unit_type *type)
{
    static const int by_arm[] = {[ARM_INFANTRY] = 3, [ARM_CAVALRY] = 2, [ARM_ARTILLERY] = 1};

    int weight = (int)type->arm < COUNT_OF(by_arm) && type->strength ? by_arm[type->arm] : 0;

    /* What any town can raise is the common sort. */
    return type->manufacturing == 1 ? 3 * weight : weight;
}

/* The sides have no people, so a people's own troops are a last resort. */
bool draft_choose_troops(struct draft *draft, struct error *err)
{
    type_list national = {0};

    for (int i = 0; i < draft->rules.units.count; i++) {
        const struct unit_type *type = &draft->rules.units.at[i];
        type_list *kind = type->people ? &national : &draft->troops;

        if (troop_weight(type))
            list_add(draft->arena, kind, type);
    }
    if (!draft->troops.count)
        draft->troops = national;
    return draft->troops.count ||
           fail(err, "the rules have no infantry, cavalry or artillery with any strength");
}

const struct unit_type *draft_any_troops(struct draft *draft)
{
    const struct unit_type *chosen = NULL;
    int total = 0;

    EACH (type, draft->troops) {
        total += troop_weight(type);
        if (draft_roll(draft, total) < troop_weight(type))
            chosen = type;
    }
    return chosen;
}

/* The smallest army has troops first, then a corps HQ, then an army HQ. */
const struct unit_type *draft_hq(const struct draft *draft, int number)
{
    bool corps = number % UNITS_IN_CORPS == 1;

    if (!rules_have_lines(&draft->rules) || (!corps && number % UNITS_IN_ARMY != 2))
        return NULL;
    for (int i = 0; i < draft->rules.units.count; i++) {
        const struct unit_type *type = &draft->rules.units.at[i];

        if (type->arm == ARM_HQ && type->echelon == (corps ? ECHELON_CORPS : ECHELON_ARMY))
            return type;
    }
    return NULL;
}

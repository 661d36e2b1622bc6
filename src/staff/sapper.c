/* What the bot orders on the field. It leaves spots, facings and attitudes to its brigades. */
#include "staff/council.h"

#include "world/brigade.h"

/* At such odds a garrison is simply attacked. */
enum { STORMING_ODDS = 4 };

static int count_brigades(const struct force *force, int least_men)
{
    int count = 0;

    EACH (unit, force->units)
        count += unit_is_combatant(unit) && unit->men >= least_men;
    return count;
}

static bool is_digging(const struct force *force)
{
    EACH (unit, force->units)
        if (unit->told.build)
            return true;
    return false;
}

static bool has_works(const struct council *council, int cell)
{
    EACH (work, council->side->works)
        if (work->at == cell)
            return true;
    return false;
}

static bool ring_is_closed(const struct council *council, int cell)
{
    EACH (event, council->side->events)
        if (event->at == cell && event_fact(event, "closed"))
            return event_number(event, "closed");
    return false;
}

/* It takes four brigades to ring one, and about two more for each other. */
static bool should_invest(const struct council *council, const struct force *force, int cell)
{
    fixed enemy = prospect_at(council, cell)->enemy;
    int brigades = count_brigades(force, 1);

    if (!enemy || !council->setting->map.cells[cell].place || is_ours(council, cell))
        return false;

    int64_t garrison = div_up(brigades * enemy, MAX(1, force_strength(force)));

    return brigades >= 2 * garrison + 2 && (council->setting->map.cells[cell].place->walls ||
                                            force_strength(force) < STORMING_ODDS * enemy);
}

static void stay(struct council *council, const struct force *force)
{
    const struct prospect *here = prospect_at(council, force->at);
    int builders = council->rules->field.fort.men;

    if (!side_knows_enemy_at(council->side, force->at)) {
        if (builders && count_brigades(force, builders) && here->danger &&
            is_ours(council, force->at) && !is_digging(force) && !has_works(council, force->at))
            command(council, "FORTIFY", force, NULL);
    } else if (force->siege && ring_is_closed(council, force->at)) {
        command(council, "BESIEGE", force, NULL);
    } else if (can_beat(council, fighting_worth(force), here->enemy, force->at)) {
        command(council, "ATTACK", force, NULL);
    }
}

void work_the_field(struct council *council)
{
    EACH (force, council->roster.forces) {
        const int *goal = index_get(&council->goals, force->id);

        if (!rules_have_field(council->rules) || force->aboard || force->within ||
            !count_brigades(force, 1))
            continue;
        if (!goal || *goal == force->at)
            stay(council, force);
        else if (should_invest(council, force, *goal))
            command(council, "BESIEGE", force, NULL);
    }
}

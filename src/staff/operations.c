/*
 * How the bot spends operations markers: first on a roll that could send an army astray, then on
 * spies, and on a roll that could only be slow when the HQ has no room for another.
 */
#include "staff/council.h"

#include "base/text.h"
#include "orders/orders.h"
#include "world/army.h"

enum {
    HASTE = 2,     /* the most MP that it will force-march */
    SPY_REACH = 6, /* cells within which an enemy army is worth a marker */
};

static int markers_of(const struct force *force)
{
    int markers = 0;

    EACH (unit, force->units)
        markers += MAX(0, unit->markers);
    return markers;
}

/* The MP of a forced march that would win a race to the objective, or 0. With no marker for it, it
 * is risked only by an army whose usual marches cannot go astray. */
static int haste_for(const struct council *council, const struct force *force,
                     struct objective objective)
{
    const struct rules *rules = council->rules;
    fixed beyond = objective.reach->points - fixed_of(force_speed(&rules->move, force));
    bool race = objective.aim == AIM_FIGHT || prospect_at(council, objective.reach->cell)->menace;

    if (!race || beyond <= 0 || beyond > fixed_of(MIN(HASTE, rules->move.forced.most)) ||
        worst_march(&rules->march, force->units.count, markers_of(force), false) < MARCH_SLOW)
        return 0;
    return (int)div_up(beyond, FIXED_ONE);
}

void order_the_march(struct council *council, const struct force *force, struct objective objective)
{
    const struct rules *rules = council->rules;
    int haste = haste_for(council, force, objective);
    bool far = 2 * objective.reach->points > fixed_of(force_speed(&rules->move, force));
    const bool rolls[SEGMENTS + 1] = {[1] = objective.reach->before, [2] = far, [3] = haste};
    int *spent = NEW(council->arena, int);
    text_list segments = {0};

    if (haste)
        command(council, "FORCEMARCH", force, arena_printf(council->arena, "%d", haste));
    for (int segment = SEGMENTS; segment && rules->march.operations; segment--) {
        enum march_result worst =
            worst_march(&rules->march, force->units.count, false, segment > MARCHING_SEGMENTS);
        int left = markers_of(force) - *spent;

        if (rolls[segment] && left &&
            (worst < MARCH_SLOW || (worst == MARCH_SLOW && left >= rules->operations.most))) {
            list_add(council->arena, &segments, arena_printf(council->arena, "%d", segment));
            ++*spent;
        }
    }
    index_put(council->arena, &council->markers, force->id, spent);
    if (*spent)
        command(council, "OPERATIONS", force,
                arena_printf(council->arena, "MARCH %s", text_join(council->arena, segments, " ")));
}

/* The nearest enemy army that was lately seen, and of which there is no recent list; or NULL. */
static const struct identified *worth_spying_on(const struct council *council,
                                                const struct force *force,
                                                const struct index *chosen)
{
    const struct identified *best = NULL;
    int nearest = SPY_REACH + 1;

    EACH (known, council->side->identified) {
        if (known->type->arm != ARM_HQ || known->army || known->at == NOWHERE ||
            known->seen < council->view->turn || index_get(chosen, known->id) ||
            side_standing(council->side, known->whose) != HOSTILE || is_listed(council, known))
            continue;

        int distance = grid_distance(&council->setting->map.grid, force->at, known->at);

        if (distance < nearest) {
            nearest = distance;
            best = known;
        }
    }
    return best;
}

static void send_spies(struct council *council, const struct force *force, struct index *chosen)
{
    const struct unit *hq = force_paymaster(force);
    const int *spent = index_get(&council->markers, force->id);
    int price = council->rules->operations.intelligence;

    if (!price || !hq || MIN(hq->markers, markers_of(force) - (spent ? *spent : 0)) < price)
        return;

    const struct identified *enemy = worth_spying_on(council, force, chosen);

    if (enemy) {
        index_put(council->arena, chosen, enemy->id, enemy);
        command(council, "SPY", force,
                arena_printf(council->arena, "ON %s", name_as_typed(council->arena, enemy->id)));
    }
}

void spy_and_screen(struct council *council)
{
    struct index chosen = {0};

    EACH (force, council->roster.forces) {
        if (!army_chief(force) || force->aboard || index_get(&council->spoken_for, force->id))
            continue;
        send_spies(council, force, &chosen);
        if (council->rules->recon.cover && !force->screening && force_screen(force) &&
            prospect_at(council, force->at)->danger)
            command(council, "SCREEN", force, NULL);
    }
}

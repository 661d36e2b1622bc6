/* unit.loss: which units a loss takes, and the telling of it. */
#include "engine/units/units.h"

#include "base/text.h"
#include "engine/units/cover.h"

#include <limits.h>
#include <string.h>

/* Beyond this many, the units that a force lost are counted by type and not named. */
enum { MOST_NAMED = 3 };

struct casualties {
    fixed stacking_before;
    fixed supply_before;
    unit_list gone;
    unit_list halved;
    int64_t men;
};

static struct casualties none_yet(const struct force *force)
{
    return (struct casualties){.stacking_before = force_stacking(force),
                               .supply_before = force_carried_supply(force)};
}

/* First what the owner listed; then halves; then whatever gives least strength for its stacking. */
static int by_loss_order(const void *left, const void *right)
{
    const struct unit *a = *(struct unit *const *)left;
    const struct unit *b = *(struct unit *const *)right;
    int order =
        COMPARE(a->loss_order ? a->loss_order : INT_MAX, b->loss_order ? b->loss_order : INT_MAX);

    if (!order)
        order = COMPARE(b->half, a->half);
    if (!order)
        order = COMPARE(a->type->stacking == 0, b->type->stacking == 0);
    if (!order && a->type->stacking)
        order =
            COMPARE(a->type->strength * b->type->stacking, b->type->strength * a->type->stacking);
    return order ? order : strcmp(b->id, a->id);
}

static unit_list in_loss_order(struct turn *turn, unit_list exposed)
{
    unit_list units = {0};

    EACH (unit, exposed)
        list_add(turn->arena, &units, unit);
    list_sort(&units, by_loss_order);
    return units;
}

static bool can_halve(const struct unit *unit)
{
    return unit->type->weight == WEIGHT_HEAVY && !unit->half && !unit->type->men;
}

static void destroy(struct turn *turn, struct marcher *marcher, struct unit *unit,
                    struct casualties *casualties)
{
    list_add(turn->arena, &casualties->gone, unit);
    turn_remove_unit(turn, marcher, unit);
}

static void halve(struct turn *turn, struct unit *unit, struct casualties *casualties)
{
    unit->half = true;
    list_add(turn->arena, &casualties->halved, unit);
}

const char *units_by_type(struct turn *turn, unit_list units)
{
    text_list kinds = {0};

    EACH (type, turn->rules->units) {
        int count = 0;

        EACH (unit, units)
            count += unit->type->name == type.name;
        if (count)
            list_add(turn->arena, &kinds, arena_printf(turn->arena, "%d %s", count, type.name));
    }
    return kinds.count ? text_series(turn->arena, kinds, " and ") : NULL;
}

const char *units_roll_call(struct turn *turn, unit_list units)
{
    text_list names = {0};

    if (!units.count || units.count > MOST_NAMED)
        return units_by_type(turn, units);
    EACH (unit, units)
        list_add(turn->arena, &names, unit->id);
    return text_series(turn->arena, names, " and ");
}

static struct event *count_the_cost(struct turn *turn, struct marcher *marcher,
                                    const struct casualties *casualties, const char *cause)
{
    struct force *force = marcher->force;

    if (!casualties->gone.count && !casualties->halved.count && !casualties->men)
        return NULL;

    struct event *event = force_event(turn, "unit.loss", marcher);

    force->supply = MIN(force->supply, force_pack_room(&turn->rules->supply, force));
    note(turn, event, "cause", value_text(cause));
    note(turn, event, "lost", value_fixed(casualties->stacking_before - force_stacking(force)));
    note(turn, event, "left", value_fixed(force_stacking(force)));
    note(turn, event, "gone", value_text(units_roll_call(turn, casualties->gone)));
    note(turn, event, "halved", value_text(units_roll_call(turn, casualties->halved)));
    note_amount(turn, event, "men", fixed_of(casualties->men));
    note_amount(turn, event, "supply_lost",
                casualties->supply_before - force_carried_supply(force));
    note_if(turn, event, "destroyed", !is_alive(marcher));
    return event;
}

static void lose_men(struct turn *turn, struct marcher *marcher, struct unit *unit, int percent,
                     struct casualties *casualties)
{
    int men = (int)div_up((int64_t)unit->men * percent, 100);

    unit->men -= men;
    casualties->men += men;
    if (!unit->men)
        destroy(turn, marcher, unit, casualties);
}

/* Light units go whole and heavy ones by halves, in the fewest points that cover the loss. */
static void lose_stacking(struct turn *turn, struct marcher *marcher, unit_list units, int percent,
                          struct casualties *casualties)
{
    struct arena *scratch = arena_new();
    LIST(fixed) pieces = {0};
    fixed stacking = 0;

    EACH (unit, units) {
        stacking += unit_stacking(unit);
        for (int i = 0; i <= can_halve(unit); i++)
            list_add(scratch, &pieces, MAX(1, unit_stacking(unit) / (1 + can_halve(unit))));
    }

    fixed debt = fixed_of(div_up(stacking * percent, fixed_of(100)));
    const bool *taken = cover_debt(scratch, pieces.at, pieces.count, debt);

    EACH (unit, units) {
        int parts = 1 + can_halve(unit);
        int lost = taken[0] + (parts > 1 && taken[1]);

        taken += parts;
        if (lost == parts)
            destroy(turn, marcher, unit, casualties);
        else if (lost)
            halve(turn, unit, casualties);
    }
    arena_free(scratch);
}

struct event *units_lose(struct turn *turn, struct marcher *marcher, int percent, const char *cause)
{
    return units_lose_among(turn, marcher, marcher->force->units, percent, cause);
}

struct event *units_lose_among(struct turn *turn, struct marcher *marcher, unit_list exposed,
                               int percent, const char *cause)
{
    if (!percent)
        return NULL;

    struct casualties casualties = none_yet(marcher->force);
    unit_list units = in_loss_order(turn, exposed);
    unit_list uncounted = {0};

    EACH (unit, units) {
        if (unit->type->men)
            lose_men(turn, marcher, unit, percent, &casualties);
        else if (unit_stacking(unit))
            list_add(turn->arena, &uncounted, unit);
    }
    lose_stacking(turn, marcher, uncounted, percent, &casualties);

    struct event *event = count_the_cost(turn, marcher, &casualties, cause);

    if (event)
        note(turn, event, "percent", value_whole(percent));
    return event;
}

void units_keep(struct turn *turn, struct marcher *marcher, fixed strength, const char *cause)
{
    units_keep_among(turn, marcher, marcher->force->units, strength, cause);
}

void units_keep_among(struct turn *turn, struct marcher *marcher, unit_list exposed, fixed strength,
                      const char *cause)
{
    struct casualties casualties = none_yet(marcher->force);
    unit_list units = in_loss_order(turn, exposed);

    /* The last that the owner would lose are the first to be kept. */
    while (units.count) {
        struct unit *unit = units.at[--units.count];
        fixed whole = unit_strength(unit);

        if (unit_is_leader(unit) && turn->rules->battle.leader.die)
            continue;
        if (whole && whole <= strength) {
            strength -= whole;
        } else if (whole && can_halve(unit) && whole / 2 <= strength && !casualties.halved.count) {
            strength -= whole / 2;
            halve(turn, unit, &casualties);
        } else if (whole && unit->type->men && unit->men * strength >= whole) {
            int kept = (int)(unit->men * strength / whole);

            casualties.men += unit->men - kept;
            unit->men = kept;
            strength = 0;
        } else {
            casualties.men += unit->men;
            destroy(turn, marcher, unit, &casualties);
        }
    }
    count_the_cost(turn, marcher, &casualties, cause);
}

void units_destroy(struct turn *turn, struct marcher *marcher, struct unit *unit, const char *cause)
{
    struct casualties casualties = none_yet(marcher->force);

    destroy(turn, marcher, unit, &casualties);
    count_the_cost(turn, marcher, &casualties, cause);
}

void units_surrender(struct turn *turn, struct marcher *marcher, const struct marcher *victor,
                     struct event *event)
{
    note_if(turn, event, "surrendered", true);
    note_amount(turn, event, "supply_lost", force_carried_supply(marcher->force));
    leaders_capture(turn, marcher, victor);
    turn_remove_force(turn, marcher);
}

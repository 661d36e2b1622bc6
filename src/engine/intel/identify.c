/* What a side learns of others' units, which a chit never tells. */
#include "engine/intel/lookout.h"

#include "base/text.h"
#include "world/army.h"

#include <string.h>

static struct identified *known_as(const struct turn *turn, int side, const struct unit *unit)
{
    struct identified *known = index_get(&turn->world->sides.at[side]->identified_as, unit->id);

    return known && known->whose != NOBODY ? known : NULL;
}

static struct identified *identify(struct turn *turn, int side, const struct force *force,
                                   const struct unit *unit, enum informant source)
{
    struct world *world = turn->world;
    struct side *viewer = world->sides.at[side];
    struct identified *known = index_get(&viewer->identified_as, unit->id);

    if (!known) {
        known = NEW(world->arena, struct identified);
        list_add(world->arena, &world->identified, known);
        list_add(world->arena, &viewer->identified, known);
        index_put(world->arena, &viewer->identified_as, unit->id, known);
    }
    *known = (struct identified){side,         unit->id, force->side,    unit->type,
                                 turn->number, source,   .at = force->at};
    return known;
}

/* From close by, or by a spy. */
static struct identified *examine(struct turn *turn, int side, const struct force *force,
                                  const struct unit *unit, enum informant source)
{
    struct identified *known = identify(turn, side, force, unit, source);

    known->training = unit_is_fortification(unit) ? CLASS_NONE : unit->training;
    known->men = unit->men;
    known->half = unit->half;
    known->status = unit->status;
    return known;
}

/* What scouts or spies have just reported is better than a look from afar. */
static void glimpse(struct turn *turn, int side, const struct force *force, const struct unit *unit,
                    enum informant source)
{
    const struct identified *known = unit ? known_as(turn, side, unit) : NULL;
    bool fresh = known && known->seen == turn->number &&
                 (known->at == force->at || known->source == FROM_SPIES);

    if (unit && !fresh)
        identify(turn, side, force, unit, source);
}

void intel_glimpse(struct turn *turn, int side, int cell, bool screened)
{
    EACH (marcher, turn->present[cell]) {
        const struct force *force = marcher->force;

        if (force->side == side || force->aboard)
            continue;
        if (turn->rules->armies.conceal && !screened)
            glimpse(turn, side, force, army_chief(force), FROM_SIGHT);
        if (force->screening)
            glimpse(turn, side, force, force_screen(force), FROM_SCREEN);
    }
}

bool intel_has_revealed(const struct turn *turn, int side, const struct force *force,
                        const struct unit *unit)
{
    const struct identified *known = known_as(turn, side, unit);

    return known && known->at == force->at;
}

/* A new list of an army's units takes the place of the last. */
static unit_list list_army(struct turn *turn, int side, const struct force *force,
                           enum informant source)
{
    const struct unit *chief = army_chief(force);
    unit_list listed = {0};

    EACH (known, turn->world->sides.at[side]->identified)
        if (text_equal(known->army, chief->id))
            known->whose = NOBODY;
    EACH (unit, force->units) {
        if (unit == chief)
            continue;

        struct identified *known = examine(turn, side, force, unit, source);

        known->army = chief->id;
        known->at = source == FROM_SPIES ? NOWHERE : known->at;
        list_add(turn->arena, &listed, unit);
    }
    return listed;
}

static int by_id(const void *a, const void *b)
{
    return strcmp((*(struct unit *const *)a)->id, (*(struct unit *const *)b)->id);
}

static unit_list scout(struct turn *turn, int side, int cell)
{
    bool inside = turn->rules->recon.inside || !turn->rules->armies.conceal;
    unit_list shown = {0};

    EACH (marcher, turn->present[cell]) {
        const struct force *force = marcher->force;
        const struct unit *chief = army_chief(force);

        if (force->side == side)
            continue;
        EACH (unit, force->units) {
            if (!chief || unit == chief)
                examine(turn, side, force, unit, FROM_SCOUTS);
            if (!chief || unit == chief || inside)
                list_add(turn->arena, &shown, unit);
        }
        if (chief && inside)
            list_army(turn, side, force, FROM_SCOUTS);
    }
    list_sort(&shown, by_id);
    return shown;
}

unit_list intel_scout(struct turn *turn, int side, int cell)
{
    EACH (ally, turn->world->sides.at[side]->allies)
        scout(turn, ally, cell);
    return scout(turn, side, cell);
}

unit_list intel_spy(struct turn *turn, int side, const struct force *army)
{
    EACH (ally, turn->world->sides.at[side]->allies)
        if (ally != army->side)
            list_army(turn, ally, army, FROM_SPIES);
    return list_army(turn, side, army, FROM_SPIES);
}

void intel_forget_units(struct turn *turn)
{
    EACH (known, turn->world->identified)
        if (turn->number - known->seen >= turn->rules->intel.memory)
            known->whose = NOBODY;
}

#include "engine/army/recon.h"

#include "engine/intel/intel.h"
#include "engine/units/units.h"
#include "world/army.h"

/* The best of those that may still try in this segment, or NULL. */
static struct unit *next_scout(const struct marcher *marcher)
{
    struct unit *best = NULL;

    EACH (unit, marcher->force->units)
        if (unit_can_scout(marcher->force, unit) && !list_has(marcher->scouts, unit) &&
            (!best || unit_class(unit) < unit_class(best)))
            best = unit;
    return best;
}

/* recon.cover */
static bool is_covered(const struct turn *turn, const struct marcher *marcher, int cell)
{
    EACH (other, turn->present[cell])
        EACH (unit, other->force->units)
            if (unit->type->arm == ARM_CAVALRY && can_meet(turn, marcher, other) &&
                intel_has_revealed(turn, marcher->force->side, other->force, unit))
                return true;
    return false;
}

/* recon.attempt */
static bool attempt(struct turn *turn, struct marcher *marcher, struct unit *scout, int cell)
{
    const struct recon_rules *rules = &turn->rules->recon;
    int needs = rules->needs.by_class[unit_class(scout)];
    int cover = is_covered(turn, marcher, cell) ? -rules->cover : 0;
    int roll = unit_roll(turn, "recon.attempt", scout, rules->die);
    bool success = roll + cover >= needs;
    struct event *event = unit_event(turn, "recon.attempt", marcher, scout);

    list_add(turn->arena, &marcher->scouts, scout);
    note_cell(turn, event, "to", cell);
    note_modified_roll(turn, event, roll, cover);
    note_amount(turn, event, "cover", fixed_of(cover));
    note(turn, event, "needs", value_whole(needs));
    note(turn, event, "success", value_bool(success));
    if (success)
        note(turn, event, "units",
             value_text(units_by_type(turn, intel_scout(turn, marcher->force->side, cell))));
    return success;
}

struct quarry {
    int cell;
    int scouted; /* the last turn in which the side's scouts saw into it, or 0 */
    int64_t lot;
};

typedef LIST(struct quarry) quarry_list;

static int by_interest(const void *left, const void *right)
{
    const struct quarry *a = left;
    const struct quarry *b = right;

    return a->scouted != b->scouted ? a->scouted - b->scouted : COMPARE(a->lot, b->lot);
}

static int last_scouted(const struct side *side, int cell)
{
    int last = 0;

    EACH (known, side->identified)
        if (known->at == cell && known->source == FROM_SCOUTS)
            last = MAX(last, known->seen);
    return last;
}

/* The cells beside it that have enemies, from the one of which its side knows least. */
static quarry_list quarries_of(struct turn *turn, const struct marcher *marcher)
{
    quarry_list quarries = {0};
    int around[DIRECTIONS];

    grid_neighbours(&turn->map->grid, marcher->force->at, around);
    for (int i = 0; i < DIRECTIONS; i++) {
        int cell = around[i];

        if (cell != NOWHERE && enemy_stands_at(turn, marcher, cell))
            list_add(turn->arena, &quarries,
                     (struct quarry){cell, last_scouted(side_of(turn, marcher), cell),
                                     cup_lot(&turn->cup, turn->segment, "recon.attempt",
                                             map_label(turn->map, cell))});
    }
    list_sort(&quarries, by_interest);
    return quarries;
}

/* Its units ride out together, so the force pays once however many of them try. */
static void after_step(struct turn *turn, struct marcher *marcher, int from)
{
    (void)from;
    if (!marcher->force->scouting || marcher->activity == PINNED || marcher->riding ||
        !next_scout(marcher))
        return;

    quarry_list quarries = quarries_of(turn, marcher);

    EACH (quarry, quarries) {
        struct unit *scout = next_scout(marcher);

        intel_show(turn, marcher->force->side, quarry.cell);
        while (scout && !attempt(turn, marcher, scout, quarry.cell))
            scout = next_scout(marcher);
    }
    if (quarries.count && marcher->force->route.count)
        marcher->force->owed = turn->rules->recon.cost;
}

const struct march_hooks recon_hooks = {.stepped = after_step};

bool recon_is_immune(const struct turn *turn, const struct marcher *marcher)
{
    return marcher->scouts.count && friends_in_cell(turn, marcher) == 1;
}

/*
 * A new force takes its unit's name or ends in its side's, and a recruit's begins with its side's.
 * If another side could hold such a name, whether it was free would tell that the holder lived.
 */
#include "world/state.h"

#include "base/text.h"
#include "world/regroup.h"

#include <string.h>

struct claims {
    struct arena *arena;
    const struct setting *setting;
    struct index surnames; /* to a side, by " of Rome" */
    struct index sides;    /* by id */
    struct index units;    /* to a side, by id */
};

/* Of the sides whose surname ends the id, the one with the longest. */
static const struct side *side_at_end(const struct claims *claims, const char *id)
{
    for (const char *of = id; (of = strstr(of, " of ")); of++)
        if (index_get(&claims->surnames, of))
            return index_get(&claims->surnames, of);
    return NULL;
}

/* The side that would call a recruit so: "rome-legion-7". */
static const struct side *side_at_start(const struct claims *claims, const char *id)
{
    const char *last = strrchr(id, '-');
    int number;

    if (!claims->setting->money || !last || !text_to_int(last + 1, 1, INT32_MAX, &number))
        return NULL;
    EACH (type, claims->setting->rules.units) {
        const char *tail = arena_printf(claims->arena, "-%s%s", type.name, last);
        const struct side *side =
            text_ends(id, tail) ? index_get(&claims->sides, arena_copy(claims->arena, id,
                                                                       strlen(id) - strlen(tail)))
                                : NULL;

        if (side)
            return side;
    }
    return NULL;
}

static bool check_name(const struct claims *claims, const char *id, int side, struct error *err)
{
    const struct side *claimants[] = {index_get(&claims->units, id), side_at_end(claims, id),
                                      side_at_start(claims, id)};

    for (int i = 0; i < COUNT_OF(claimants); i++)
        if (claimants[i] && claimants[i]->id != side)
            return fail(err,
                        "%s has the name \"%s\", which %s could give to a new force or unit, and "
                        "would then learn of; rename it",
                        setting_side_id(claims->setting, side), id,
                        setting_side_id(claims->setting, claimants[i]->id));
    return true;
}

bool world_check_names(const struct world *world, struct error *err)
{
    struct claims claims = {arena_new(), .setting = world->setting};
    bool sound = true;

    EACH (side, world->sides) {
        index_put(claims.arena, &claims.surnames,
                  regroup_surname(claims.arena, world->setting, side->id), side);
        index_put(claims.arena, &claims.sides, setting_side_id(world->setting, side->id), side);
    }
    EACH (force, world->forces)
        EACH (unit, force->units)
            index_put(claims.arena, &claims.units, unit->id, world->sides.at[force->side]);
    EACH (force, world->forces) {
        sound = sound && check_name(&claims, force->id, force->side, err);
        EACH (unit, force->units)
            sound = sound && check_name(&claims, unit->id, force->side, err);
    }
    arena_free(claims.arena);
    return sound;
}

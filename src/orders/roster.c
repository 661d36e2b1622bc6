#include "orders/roster.h"

#include "base/text.h"
#include "orders/orders.h"
#include "world/army.h"

#include <string.h>

static void enter_name(struct roster *roster, const char *name, const struct force *force)
{
    const char *key = text_fold(roster->arena, name);
    const char *space = strchr(key, ' ');

    index_put(roster->arena, &roster->named, key, force);
    if (space)
        index_put(roster->arena, &roster->openers,
                  arena_copy(roster->arena, key, (size_t)(space - key)), key);
}

/* The short form of "Vanguard of Rome", unless that is another force's whole name. */
static void enter_short_name(struct roster *roster, const char *id, const struct force *force)
{
    const char *name = regroup_short_name(roster->arena, roster->surname, id);

    if (name == id)
        return;

    const struct force *holder = index_get(&roster->named, text_fold(roster->arena, name));

    if (!holder || text_equal(holder->id, id))
        enter_name(roster, name, force);
}

/* NULL takes the names away. */
static void enter(struct roster *roster, const char *id, const struct force *force)
{
    enter_name(roster, id, force);
    enter_short_name(roster, id, force);
}

void roster_open(struct roster *roster, struct arena *arena, const struct view *view)
{
    *roster = (struct roster){arena, view,
                              .surname = regroup_surname(arena, view->setting, view->side->id)};
    EACH (force, view->side->forces)
        list_add(arena, &roster->forces, force);
    EACH (force, view->side->awaited)
        if (force->arrives <= view->turn + 1)
            list_add(arena, &roster->forces, force);
    EACH (force, roster->forces)
        enter_name(roster, force->id, force);
    EACH (force, roster->forces)
        enter_short_name(roster, force->id, force);
}

const struct force *roster_find(const struct roster *roster, const char *id)
{
    const struct force *force = index_get(&roster->named, text_fold(roster->arena, id));

    return force && text_equal(force->id, id) ? force : NULL;
}

/* Without its side's name, unless another force answers to that. */
static const char *shortest_name(const struct roster *roster, const char *id)
{
    const char *shorter = regroup_short_name(roster->arena, roster->surname, id);
    const struct force *known =
        shorter == id ? NULL : index_get(&roster->named, text_fold(roster->arena, shorter));

    return known && text_equal(known->id, id) ? shorter : id;
}

text_list roster_names(const struct roster *roster)
{
    text_list names = {0};

    EACH (force, roster->forces)
        if (force->units.count)
            list_add(roster->arena, &names, shortest_name(roster, force->id));
    return names;
}

fixed roster_cargo(const struct roster *roster, const struct force *fleet)
{
    fixed cargo = 0;

    EACH (force, roster->forces)
        if (text_equal(force->aboard, fleet->id))
            cargo += force_bulk(&roster->view->setting->rules, force);
    return cargo;
}

bool roster_is_laden(const struct roster *roster, const struct force *fleet)
{
    if (force_is_fleet(fleet))
        EACH (force, roster->forces)
            if (text_equal(force->aboard, fleet->id))
                return true;
    return false;
}

static struct force *draft_of(struct roster *roster, const char *id)
{
    struct arena *arena = roster->arena;
    struct force *draft = index_get(&roster->drafts, id);

    if (draft)
        return draft;

    const struct force *force = roster_find(roster, id);

    draft = NEW(arena, struct force);
    *draft = *force;
    draft->route.room = draft->route.count; /* so that a step is added only to a copy */
    draft->units = (unit_list){0};
    EACH (unit, force->units) {
        struct unit *copy = NEW(arena, struct unit);

        *copy = *unit;
        list_add(arena, &draft->units, copy);
    }
    for (int i = 0; i < roster->forces.count; i++)
        if (roster->forces.at[i] == force)
            roster->forces.at[i] = draft;
    index_put(arena, &roster->drafts, draft->id, draft);
    enter(roster, draft->id, draft);
    return draft;
}

void roster_regroup(struct roster *roster, const struct order *order)
{
    struct arena *arena = roster->arena;
    struct force *from = draft_of(roster, order->force);
    struct force *to;

    roster->brigades = (struct index){0};
    if (order->how == REGROUP_SPLIT) {
        to = regroup_offshoot(arena, from, order->other);
        list_add(arena, &roster->forces, to);
        index_put(arena, &roster->drafts, to->id, to);
        enter(roster, to->id, to);
    } else {
        to = draft_of(roster, order->other);
    }
    if (order->how == REGROUP_EMBARK) {
        regroup_embark(from, to);
        regroup_plan_landing(arena, roster->view->setting, to);
        return;
    }
    regroup_move(arena, &roster->view->setting->rules.supply, from, to,
                 order->how == REGROUP_JOIN
                     ? from->units
                     : army_with_followers(arena, &roster->view->setting->rules, from,
                                           regroup_pick(arena, from, order->units)));
    if (!from->units.count)
        enter(roster, from->id, NULL);
}

const char *roster_name_as_typed(const struct roster *roster, const char *id)
{
    id = shortest_name(roster, id);

    const char *name = name_as_typed(roster->arena, id);

    if (name == id && roster->openers.used &&
        index_get(&roster->openers, text_fold(roster->arena, id)))
        return arena_printf(roster->arena, "\"%s\"", id);
    return name;
}

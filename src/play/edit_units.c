/* UNIT, and the units that FORCE ADD and NEW FORCE make. */
#include "play/edit_parts.h"

#include "world/army.h"
#include "world/brigade.h"

#include "world/regroup.h"

static struct force *force_of(const struct editor *editor, const struct unit *unit)
{
    return index_get(&editor->world->force_named, unit->force);
}

/* regroup_move halts a leader who leaves his ships or is given followers. */
static void move_units(struct editor *editor, struct force *from, struct force *to, unit_list units)
{
    struct force *both[] = {from, to};
    int steps[] = {from->route.count, to->route.count};

    regroup_move(editor->arena, &editor->world->setting->rules.supply, from, to, units);
    for (int i = 0; i < COUNT_OF(both); i++)
        if (both[i]->units.count && both[i]->route.count < steps[i])
            edit_remark(editor, both[i]->side,
                        arena_printf(editor->arena, "%s gives up its route", both[i]->id));
}

/* They are numbered as recruits are, so that no id says anything of another side. */
static unit_list new_units(struct editor *editor, int side, const struct unit_type *type, int count)
{
    struct world *world = editor->world;
    struct index ids = {0};
    unit_list units = {0};

    EACH (unit, world->units)
        index_put(editor->arena, &ids, unit->id, unit);
    do {
        struct unit *unit = record_new(editor->arena, &unit_record);

        do
            unit->id = unit_next_id(editor->arena, world->setting, world->sides.at[side], type);
        while (index_get(&ids, unit->id));
        unit->type = type;
        unit_equip(&world->setting->rules, unit);
        unit->raised = world->turn;
        list_add(editor->arena, &world->units, unit);
        list_add(editor->arena, &units, unit);
    } while (units.count < count);
    return units;
}

static bool take_count(struct editor *editor, int *count)
{
    word_list rest = words_from(editor->words, editor->next);
    fixed number;

    *count = 1;
    if (rest.count < 2 || rest.at[0].quoted || !fixed_parse(rest.at[0].text, &number))
        return true;
    return text_to_int(edit_take(editor, 1), 1, MOST_UNITS_IN_FORCE, count) ||
           fail(editor->err, "the number of units is a whole one from 1 to %d",
                MOST_UNITS_IN_FORCE);
}

const char *edit_add_units(struct editor *editor, struct force *force)
{
    const struct unit_type *type;
    int count;

    if (!edit_expect_more(editor) || !take_count(editor, &count) ||
        !edit_find_type(editor, edit_take_rest(editor), &type))
        return NULL;

    unit_list units = new_units(editor, force->side, type, count);
    struct force draft = {.units = units};

    draft.supply = force_pack_room(&editor->world->setting->rules.supply, &draft);
    move_units(editor, &draft, force, units);
    if (count == 1)
        return arena_printf(editor->arena, "1 %s (%s)", type->name, units.at[0]->id);
    return arena_printf(editor->arena, "%d %s (%s to %s)", count, type->name, units.at[0]->id,
                        units.at[count - 1]->id);
}

static bool follow_id(struct editor *editor, void *row, const void *before)
{
    const struct unit *old = before;
    const struct unit *unit = row;
    const struct force *force = force_of(editor, unit);
    const char *key = text_fold(editor->arena, unit->id);

    EACH (other, editor->world->units)
        if (other != unit && (text_equal(other->id, unit->id) ||
                              (force_of(editor, other)->side == force->side &&
                               text_equal(text_fold(editor->arena, other->id), key))))
            return fail(editor->err, "there is a unit \"%s\" already; rename one", other->id);
    for (int i = 0; i < force->route.count; i++)
        if (text_equal(force->route.at[i].unit, old->id))
            force->route.at[i].unit = unit->id;
    EACH (follower, force->units)
        if (text_equal(follower->hq, old->id))
            follower->hq = unit->id;
    return true;
}

static bool follow_force(struct editor *editor, void *row, const void *before)
{
    const struct setting *setting = editor->world->setting;
    struct unit *unit = row;
    struct force *from = force_of(editor, before);
    struct force *to = force_of(editor, unit);

    if (from != to)
        move_units(editor, from, to, (unit_list){&unit, 1, 1});
    edit_tell(editor, to->side);
    /* Neither side may learn the name of the other's force. */
    if (from->side != to->side)
        editor->account =
            arena_printf(editor->arena, "%s: side was %s, is %s", unit->id,
                         setting_side_id(setting, from->side), setting_side_id(setting, to->side));
    return true;
}

static bool follow_type(struct editor *editor, void *row, const void *before)
{
    const struct unit *old = before;

    if (edit_fit_unit(&editor->world->setting->rules, row, old->type))
        edit_remark(editor, NOBODY, "it keeps no half, load or rating that this type cannot have");
    return true;
}

static bool follow_raised(struct editor *editor, void *row, const void *before)
{
    const struct unit *unit = row;
    int latest = MAX(editor->world->turn, force_of(editor, unit)->arrives);

    (void)before;
    return unit->raised <= latest ||
           fail(editor->err, "it cannot have been raised after turn %d", latest);
}

/* Under rules that count it, NONE means what a new unit has. */
static bool follow_figure(struct editor *editor, void *row, const void *before)
{
    (void)before;
    unit_equip(&editor->world->setting->rules, row);
    return true;
}

/* It keeps that spot when its side next draws up, as one placed by a scenario does. */
static bool follow_spot(struct editor *editor, void *row, const void *before)
{
    struct unit *unit = row;

    (void)before;
    unit->loose = false;
    return !unit->spot || rules_have_field(&editor->world->setting->rules) ||
           fail(editor->err, "these rules have no field");
}

static bool follow_hq(struct editor *editor, void *row, const void *before)
{
    const struct unit *unit = row;
    const struct force *force = force_of(editor, unit);

    (void)before;
    return !unit->hq || force_hq_named(force, unit->hq) ||
           fail(editor->err, "%s has no HQ \"%s\"", force->id, unit->hq);
}

static bool follow_markers(struct editor *editor, void *row, const void *before)
{
    struct unit *unit = row;

    (void)before;
    if (unit_is_leader(unit) && editor->world->setting->rules.operations.most)
        unit->markers = MAX(0, unit->markers);
    return true;
}

static const struct key_rule unit_keys[] = {
    {"id", .follow = follow_id},
    {"force", .names_force = true, .follow = follow_force},
    {"type", .follow = follow_type},
    {"raised", .follow = follow_raised},
    {"quality", .follow = follow_figure},
    {"morale", .follow = follow_figure},
    {"ammo", .follow = follow_figure},
    {"guns", .follow = follow_figure},
    {"experience", .follow = follow_figure},
    {"spot", .follow = follow_spot},
    {"hq", .follow = follow_hq},
    {"markers", .follow = follow_markers},
    {0},
};

static bool remove_unit(struct editor *editor, struct force *force, struct unit *unit)
{
    int i = 0;

    while (force->units.at[i] != unit)
        i++;
    list_remove(&force->units, i);
    unit->force = NULL;
    editor->account = arena_printf(editor->arena, "%s: was in %s, is removed", unit->id, force->id);
    return edit_expect_end(editor);
}

/* `room` is what its packs could hold before the edit. */
static void count_the_cost(struct editor *editor, struct force *force, fixed room)
{
    fixed left = force_pack_room(&editor->world->setting->rules.supply, force);

    if (!force->units.count) {
        edit_remark(editor, force->side,
                    arena_printf(editor->arena, "%s has no units left, and is gone", force->id));
    } else if (left < room && force->supply > left) {
        edit_remark(editor, force->side,
                    arena_printf(editor->arena, "the packs of %s now hold only %s", force->id,
                                 fixed_text(editor->arena, left)));
        force->supply = left;
    }
}

bool edit_unit(struct editor *editor)
{
    const struct rules *rules = &editor->world->setting->rules;
    struct unit *unit;

    if (!edit_take_unit(editor, &unit))
        return false;

    struct force *force = force_of(editor, unit);
    fixed room = force_pack_room(&rules->supply, force);
    bool done = edit_accept(editor, "REMOVE")
                    ? remove_unit(editor, force, unit)
                    : edit_key(editor, unit->id, &unit_record, unit_keys, unit) &&
                          edit_check_unit(rules, unit, editor->err);

    if (!done)
        return false;
    edit_tell(editor, force->side);
    count_the_cost(editor, force, room);
    return true;
}

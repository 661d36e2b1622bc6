/* FORCE and NEW FORCE */
#include "play/edit_parts.h"

#include "base/text.h"
#include "world/regroup.h"

static force_list passengers_of(const struct editor *editor, const char *fleet)
{
    force_list passengers = {0};

    EACH (force, editor->world->forces)
        if (text_equal(force->aboard, fleet))
            list_add(editor->arena, &passengers, force);
    return passengers;
}

static bool check_unladen(struct editor *editor, const struct force *fleet)
{
    force_list passengers = passengers_of(editor, fleet->id);

    return !passengers.count ||
           fail(editor->err, "it has %s aboard; move that ashore first", passengers.at[0]->id);
}

static const char *typed_name(const struct editor *editor, const struct force *force)
{
    return text_fold(editor->arena, regroup_own_name(editor->arena, editor->world->setting,
                                                     force->side, force->id));
}

/* No two forces share an id, and no two of one side have ids that are typed alike. */
static bool check_name(struct editor *editor, const struct force *force)
{
    const char *typed = typed_name(editor, force);

    EACH (other, editor->world->forces)
        if (other != force &&
            (text_equal(other->id, force->id) ||
             (other->side == force->side && text_equal(typed_name(editor, other), typed))))
            return fail(editor->err, "there is a force \"%s\" already; rename one", other->id);
    return true;
}

/* It gives up all that depended on where it stood. */
static void uproot(struct editor *editor, struct force *force)
{
    text_list lost = {0};

    if (force->route.count)
        list_add(editor->arena, &lost, "its route");
    if (force->siege)
        list_add(editor->arena, &lost, "its siege");
    if (force->task || force->summoning || force->pillaging)
        list_add(editor->arena, &lost, "its task");
    if (force->within)
        list_add(editor->arena, &lost, "its walls");
    if (force->aboard)
        list_add(editor->arena, &lost,
                 arena_printf(editor->arena, "its berth in %s", force->aboard));
    if (lost.count)
        edit_remark(editor, force->side,
                    arena_printf(editor->arena, "it gives up %s",
                                 text_series(editor->arena, lost, " and ")));
    force_halt(force);
    force->banked = 0;
    force->aboard = NULL;
    force->within = force->besieged = force->entered_hungry = false;
    force_leave_field(force);
}

static bool follow_id(struct editor *editor, void *row, const void *before)
{
    const struct force *old = before;
    const struct force *force = row;
    force_list passengers = passengers_of(editor, old->id);

    EACH (unit, force->units)
        unit->force = force->id;
    EACH (passenger, passengers)
        passenger->aboard = force->id;
    return check_name(editor, force);
}

static bool follow_side(struct editor *editor, void *row, const void *before)
{
    const struct force *old = before;
    struct force *force = row;

    if (force->side == old->side)
        return true;
    edit_tell(editor, force->side);
    edit_remark(editor, NOBODY, "it stands without orders");
    uproot(editor, force);
    return edit_side_is_alive(editor, force->side) && check_unladen(editor, force) &&
           check_name(editor, force);
}

static bool follow_at(struct editor *editor, void *row, const void *before)
{
    const struct force *old = before;
    struct force *force = row;
    force_list passengers = passengers_of(editor, force->id);

    if (force->at == old->at)
        return true;
    uproot(editor, force);
    EACH (passenger, passengers) {
        passenger->at = force->at;
        edit_remark(editor, force->side,
                    arena_printf(editor->arena, "%s goes with it", passenger->id));
    }
    return true;
}

static bool follow_stance(struct editor *editor, void *row, const void *before)
{
    const struct force *force = row;

    (void)before;
    return stance_exists(&editor->world->setting->rules, force->stance) ||
           fail(editor->err, "this campaign's rules have no stance %s",
                stance_names[force->stance]);
}

static bool follow_route(struct editor *editor, void *row, const void *before)
{
    struct force *force = row;

    (void)before;
    if (force->siege || force->task || force->summoning || force->pillaging)
        edit_remark(editor, force->side, "it gives up its other orders too");
    force_halt(force);
    force->banked = 0;
    return true;
}

static bool follow_arrives(struct editor *editor, void *row, const void *before)
{
    struct force *force = row;

    (void)before;
    if (!force->arrives)
        return true;
    if (force->arrives <= editor->world->turn)
        return fail(editor->err, "turn %d is past; give a later one, or 0 for now", force->arrives);
    uproot(editor, force);
    return check_unladen(editor, force);
}

static bool follow_aboard(struct editor *editor, void *row, const void *before)
{
    const struct force *old = before;
    struct force *force = row;

    if (!force->aboard || text_equal(force->aboard, old->aboard))
        return true;

    struct force *fleet = index_get(&editor->world->force_named, force->aboard);

    if (!force_is_fleet(fleet) || fleet->side != force->side)
        return fail(editor->err, "%s is no fleet of its side", fleet->id);
    if (force_is_fleet(force))
        return fail(editor->err, "a fleet cannot be carried");
    if (force->arrives || fleet->arrives)
        return fail(editor->err, "both must be on the map; set \"arrives\" to 0 first");
    force->aboard = NULL;
    uproot(editor, force);
    if (force->at != fleet->at)
        edit_remark(editor, force->side,
                    arena_printf(editor->arena, "it is now at %s",
                                 map_label(&editor->world->setting->map, fleet->at)));
    force->at = fleet->at;
    regroup_embark(force, fleet);
    regroup_plan_landing(editor->arena, editor->world->setting, fleet);
    return true;
}

static bool follow_supply(struct editor *editor, void *row, const void *before)
{
    const struct force *old = before;
    const struct force *force = row;
    fixed room = force_pack_room(&editor->world->setting->rules.supply, force);

    return force->supply <= MAX(room, old->supply) ||
           fail(editor->err, "its packs hold at most %s; put more in a train or a depot",
                fixed_text(editor->arena, room));
}

#define ORDERED .refusal = "it comes from its side's orders", .may_clear = true
#define WALLED .refusal = "it follows from who stands at the place; move a force instead"

static const struct key_rule force_keys[] = {
    {"id", .follow = follow_id},
    {"side", .follow = follow_side},
    {"at", .follow = follow_at},
    {"stance", .follow = follow_stance},
    {"arrives", .follow = follow_arrives},
    {"aboard", .names_force = true, .follow = follow_aboard},
    {"supply", .follow = follow_supply},
    {"route", ORDERED, .follow = follow_route},
    {"task", ORDERED},
    {"summoning", ORDERED},
    {"pillaging", ORDERED},
    {"siege", ORDERED},
    {"banked", .refusal = "it is earned by marching", .may_clear = true},
    {"owed", .refusal = "it is run up by scouting", .may_clear = true},
    {"heading", .refusal = "it follows from the force's last march"},
    {"within", WALLED},
    {"besieged", WALLED},
    {0},
};

static bool remove_force(struct editor *editor, struct force *force)
{
    editor->account = arena_printf(editor->arena, "%s: was at %s, is removed", force->id,
                                   map_label(&editor->world->setting->map, force->at));
    EACH (unit, force->units)
        unit->force = NULL;
    force->units.count = 0;
    return edit_expect_end(editor);
}

static bool reinforce(struct editor *editor, struct force *force)
{
    int had = force->units.count;
    const char *added = edit_add_units(editor, force);

    if (!added)
        return false;
    editor->account = arena_printf(editor->arena, "%s: had %d unit%s, has %d, with %s", force->id,
                                   had, plural(had), force->units.count, added);
    return true;
}

bool edit_force(struct editor *editor)
{
    struct force *force;

    if (!edit_take_force(editor, &force))
        return false;
    edit_tell(editor, force->side);
    if (edit_accept(editor, "REMOVE"))
        return remove_force(editor, force);
    if (edit_accept(editor, "ADD"))
        return reinforce(editor, force);
    return edit_key(editor, force->id, &force_record, force_keys, force);
}

/*
 * Nothing shows where a new name ends, and it may hold a side's: "Army of Rome". So it ends at the
 * first side after which the rest can be read. The error is that of the reading that got farthest.
 */
static const char *read_new_force(struct editor *editor, struct force *force)
{
    const char *error =
        arena_printf(editor->arena, "found no side after the name; write %s", editor->usage);
    int start = editor->next;
    int farthest = 0;

    for (int count = 1; start + count < editor->words.count && count <= LONGEST_NAME; count++) {
        editor->next = start;
        force->id = edit_take(editor, count);
        if (!edit_take_side(editor, &force->side))
            continue;

        bool placed = edit_take_cell(editor, &force->at);
        int reached = editor->next;
        const char *added = placed ? edit_add_units(editor, force) : NULL;

        if (added)
            return added;
        if (reached >= farthest) {
            farthest = reached;
            error = editor->err->text;
        }
    }
    return fail_null(editor->err, "%s", error);
}

bool edit_new_force(struct editor *editor)
{
    struct world *world = editor->world;
    struct reading reading = {editor->arena, world->setting, editor->err, .stored = false};
    struct force *force = record_new(editor->arena, &force_record);
    const char *added = read_new_force(editor, force);

    if (!added ||
        !field_set(&reading, record_field(&force_record, "id"), force, value_text(force->id)) ||
        !edit_side_is_alive(editor, force->side) || !check_name(editor, force))
        return false;
    list_add(editor->arena, &world->forces, force);
    edit_tell(editor, force->side);
    editor->account = arena_printf(editor->arena, "%s: is a new force at %s, of %s", force->id,
                                   map_label(&world->setting->map, force->at), added);
    return true;
}

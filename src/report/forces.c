/* A side's own forces, for its report. */
#include "report/writer.h"

#include "base/text.h"
#include "report/dispatches.h"
#include "world/brigade.h"

#include <string.h>

/* Beyond this many of a kind, units are only counted. */
enum { MOST_NAMED = 8 };

/* In cells. */
enum { CLOSE_BY = 2 };

/* "2 legion (Legio I, Legio II)". An id that was made from the type's name adds nothing. */
static const char *describe_kind(struct arena *arena, unit_list units)
{
    const struct unit *first = units.at[0];
    const char *kind =
        arena_printf(arena, "%d %s%s", units.count, first->half ? "half " : "", first->type->name);
    const char *made = arena_printf(arena, "-%s-", first->type->name);
    text_list names = {0};

    EACH (unit, units)
        if (units.count <= MOST_NAMED && !strstr(unit->id, made))
            list_add(arena, &names, unit->id);

    int unnamed = units.count - names.count;

    if (names.count && unnamed)
        list_add(arena, &names, arena_printf(arena, "%d unnamed", unnamed));
    return names.count ? arena_printf(arena, "%s (%s)", kind, text_join(arena, names, ", ")) : kind;
}

static int by_kind(const void *left, const void *right)
{
    const struct unit *a = *(struct unit *const *)left;
    const struct unit *b = *(struct unit *const *)right;

    if (a->type != b->type)
        return COMPARE(a->type, b->type);
    return a->half != b->half ? a->half - b->half : strcmp(a->id, b->id);
}

/* "2 legion, 1 half legion, 3 archers"; and apart from those, the leaders. */
static void add_units(const struct writer *writer, cJSON *json, const struct force *force)
{
    struct arena *arena = writer->arena;
    unit_list troops = {0};
    text_list leaders = {0};
    text_list kinds = {0};
    int men = 0;
    int unpaid = 0;

    EACH (unit, force->units) {
        men += unit->men;
        unpaid += unit->unpaid;
        if (unit_is_leader(unit))
            list_add(arena, &leaders, arena_printf(arena, "%s (%d)", unit->id, unit->rating));
        else
            list_add(arena, &troops, unit);
    }
    list_sort(&troops, by_kind);
    for (int first = 0, end = 1; first < troops.count; end++) {
        if (end < troops.count && troops.at[end]->type == troops.at[first]->type &&
            troops.at[end]->half == troops.at[first]->half)
            continue;
        list_add(arena, &kinds,
                 describe_kind(arena, (unit_list){troops.at + first, end - first, 0}));
        first = end;
    }
    json_add_text(json, "leaders", text_series(arena, leaders, " and "));
    json_add_text(json, "units", text_join(arena, kinds, ", "));
    json_add_int(json, "men", men);
    json_add_int(json, "unpaid", unpaid);
    json_add_fixed(json, "stacking", for_reading(force_stacking(force)));
    json_add_fixed(json, "strength", for_reading(force_strength(force)));
}

static void add_supply(const struct writer *writer, cJSON *json, const struct force *force)
{
    const struct setting *setting = writer->setting;
    const struct supply_rules *rules = &setting->rules.supply;
    const struct terrain *terrain = setting->map.cells[force->at].terrain;

    json_add_bool(json, "eats",
                  rules->system == SUPPLY_FORAGE && !force_is_fleet(force) && !force->aboard &&
                      force_ration(rules, force));
    json_add_fixed(json, "ration", force_ration(rules, force));
    json_add_fixed(
        json, "land",
        force->besieged ? 0 : terrain->supply[setting_season(setting, writer->view->turn + 1)]);
    json_add_bool(json, "by_port", rules->ports && view_has_port_by(writer->view, force->at));
    json_add_fixed(json, "packs", for_reading(force->supply));
    json_add_fixed(json, "pack_room", force_pack_room(rules, force));
    json_add_bool(json, "has_train", force_has_train(force));
    json_add_fixed(json, "trains", for_reading(force_train_supply(force)));
    json_add_int(json, "packed",
                 force->supply ? MAX(1, 100 * force->supply /
                                            MAX(force->supply, force_pack_room(rules, force)))
                               : 0);
    json_add_int(json, "attrition", force->attrition);
}

/* "summon and besiege" */
static const char *purpose_of(struct arena *arena, const struct force *force)
{
    text_list verbs = {0};

    if (force->summoning)
        list_add(arena, &verbs, "summon");
    if (force->siege)
        list_add(arena, &verbs, force->siege == SIEGE_ASSAULT ? "storm" : "besiege");
    if (force->pillaging)
        list_add(arena, &verbs, "pillage");
    return text_series(arena, verbs, " and ");
}

static void add_doings(const struct writer *writer, cJSON *json, const struct force *force)
{
    int end = route_end(force->route, force->at);

    json_add_text(json, "stance",
                  force->stance == STANCE_ATTACK
                      ? NULL
                      : text_upper(writer->arena, stance_names[force->stance]));
    json_add_bool(json, "building", force->task == TASK_DEPOT);
    json_add_bool(json, "riding", force->task == TASK_RAIL);
    json_add_fixed(json, "earned", for_reading(force->laurels));
    json_add_bool(json, "loading", force->task == TASK_LOAD);
    json_add_bool(json, "besieging", force->siege && !force->route.count && !force->aboard);
    json_add_text(json, "purpose", purpose_of(writer->arena, force));
    json_add_bool(json, "within", force->within);
    json_add_bool(json, "besieged", force->besieged);
    json_add_bool(json, "winded", force->winded && !force_rests(force));
    json_add_int(json, "rests", MAX(0, force_rests(force)));
    json_add_bool(json, "awaits", force_rests(force) == UNTIL_REINFORCED);
    add_force_name(writer, json, "aboard", force->aboard);
    json_add_fixed(json, "banked", force->banked);
    if (end != force->at)
        add_cell(writer, json, "bound_for", end);
}

static void add_force(const struct writer *writer, cJSON *json, const struct force *force)
{
    const struct rules *rules = &writer->setting->rules;

    add_force_name(writer, json, "id", force->id);
    add_cell(writer, json, "at", force->at);
    json_add_text(json, "terrain", writer->setting->map.cells[force->at].terrain->name);
    add_units(writer, json, force);
    json_add_int(json, "speed", force_speed(&rules->move, force));
    json_add_bool(json, "fleet", force_is_fleet(force));
    if (force_is_fleet(force)) {
        json_add_fixed(json, "hold", force_hold(force));
        json_add_bool(json, "by_spaces", rules->spaces.man);
        json_add_int(json, "at_sea", rules->move.sea.attrition ? force->at_sea : 0);
        json_add_int(json, "endurance", rules->move.sea.endurance);
    }
    add_doings(writer, json, force);
    add_supply(writer, json, force);
    write_brigades(writer, json, force);
    write_army(writer, json, force);
}

/* The least stacking that a sighting may stand for. */
static fixed least_seen(const struct intel_rules *rules, const struct sighting *sighting)
{
    for (int i = 1; !sighting->estimate && i < rules->chits.count; i++)
        if (text_equal(rules->chits.at[i].chit, sighting->chit))
            return rules->chits.at[i - 1].up_to + 1;
    return sighting->estimate;
}

/* The nearest enemy in sight that is surely larger than an army, and close. */
static void add_threat(const struct writer *writer, cJSON *json, const struct force *force,
                       int_list *near)
{
    const struct grid *grid = &writer->setting->map.grid;
    const struct sighting *nearest = NULL;

    if (force_is_fleet(force) || force->aboard || force->besieged)
        return;
    grid_cells_within(writer->arena, grid, force->at, CLOSE_BY, near);
    EACH (cell, *near) {
        const struct sighting *seen = index_get_number(&writer->side->sighting_at, cell);

        if (seen && seen->seen == writer->view->turn && side_knows_enemy_at(writer->side, cell) &&
            !writer->setting->map.cells[cell].terrain->impassable &&
            least_seen(&writer->setting->rules.intel, seen) > force_stacking(force) &&
            (!nearest ||
             grid_distance(grid, force->at, cell) < grid_distance(grid, force->at, nearest->at)))
            nearest = seen;
    }
    if (nearest) {
        json = json_add_object(json, "threat");
        add_cell(writer, json, "from", nearest->at);
        json_add_text(json, "whose", side_name(writer, nearest->whose));
    }
}

static int by_arrival(const void *left, const void *right)
{
    const struct force *a = *(struct force *const *)left;
    const struct force *b = *(struct force *const *)right;

    return a->arrives != b->arrives ? a->arrives - b->arrives : strcmp(a->id, b->id);
}

void write_forces(const struct writer *writer, cJSON *forces)
{
    int_list near = {0};

    EACH (force, writer->side->forces) {
        cJSON *json = json_add_object(forces, NULL);

        add_force(writer, json, force);
        add_threat(writer, json, force, &near);
    }
}

void write_reinforcements(const struct writer *writer, cJSON *data)
{
    cJSON *reinforcements = json_add_array(data, "reinforcements");
    force_list awaited = {0};

    EACH (force, writer->side->awaited)
        list_add(writer->arena, &awaited, force);
    list_sort(&awaited, by_arrival);
    EACH (force, awaited) {
        cJSON *json = json_add_object(reinforcements, NULL);

        add_force_name(writer, json, "id", force->id);
        add_cell(writer, json, "at", force->at);
        add_units(writer, json, force);
        json_add_int(json, "arrives", force->arrives);
        json_add_bool(json, "due", force->arrives <= writer->view->turn + 1);
    }
    json_add_bool(data, "has_reinforcements", reinforcements->child);
}

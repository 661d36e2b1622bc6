/* How the bot forms its forces before it gives them tasks. */
#include "staff/council.h"

#include "base/text.h"
#include "world/brigade.h"

#include <string.h>

static bool is_free(const struct council *council, const struct force *force)
{
    return !has_task(council, force) && !force->aboard && !roster_is_laden(&council->roster, force);
}

/* A force with a leader keeps its name; otherwise the strongest does. */
static int by_cell_and_rank(const void *left, const void *right)
{
    const struct force *a = *(struct force *const *)left;
    const struct force *b = *(struct force *const *)right;
    const int64_t ranks[] = {a->at - b->at, force_is_leaders_alone(a) - force_is_leaders_alone(b),
                             force_rating(b) - force_rating(a), !force_leader(a) - !force_leader(b),
                             force_strength(b) - force_strength(a)};

    for (int i = 0; i < COUNT_OF(ranks); i++)
        if (ranks[i])
            return COMPARE(ranks[i], 0);
    return strcmp(a->id, b->id);
}

/* An army may outgrow the land only when the enemy is near. */
static bool should_join(const struct council *council, const struct force *force,
                        const struct force *host)
{
    const struct supply_rules *rules = &council->rules->supply;
    fixed danger = prospect_at(council, host->at)->danger;
    bool pressed = danger && !can_beat(council, fighting_worth(host), danger, host->at);
    fixed limit = pressed ? 2 * council->plenty : council->plenty + council->plenty / 6;

    if (has_task(council, host) || force->units.count + host->units.count > MOST_UNITS_IN_FORCE ||
        force_stacking(force) + force_stacking(host) > fixed_of(MOST_STACKING) ||
        force_strength(force) + force_strength(host) > fixed_of(MOST_STRENGTH) ||
        !force_speed(&council->rules->move, force) || !force_speed(&council->rules->move, host))
        return false;
    if (is_raider(council, force) || is_raider(council, host))
        return false;
    if (force_is_leaders_alone(force))
        return wants_hq(council, host, force);
    if (force_is_fleet(force) || force_is_fleet(host))
        return force_is_fleet(force) && force_is_fleet(host);
    return force_ration(rules, force) + force_ration(rules, host) <= limit;
}

static bool is_garrison_size(const struct council *council, const struct force *force)
{
    return force_strength(force) && !force_is_fleet(force) && !force_leader(force) &&
           4 * force_stacking(force) <= council->plenty;
}

bool can_be_split_off(const struct council *council, const struct unit *unit)
{
    return !index_get(&council->roster.named, text_fold(council->arena, unit->id)) &&
           !index_get(&council->spoken_for, unit->id);
}

/* The weakest unit of foot that can be spared. */
static const struct unit *spare_unit(const struct council *council, const struct force *force)
{
    const struct unit *spare = NULL;

    EACH (unit, force->units)
        if (unit->type->arm == ARM_INFANTRY && unit_strength(unit) &&
            3 * unit_strength(unit) <= force_strength(force) &&
            (!spare || unit_strength(unit) < unit_strength(spare)) &&
            can_be_split_off(council, unit))
            spare = unit;
    return spare;
}

const struct force *split_off(struct council *council, const struct force *force, text_list ids)
{
    return command_regroup(
        council,
        (struct order){.force = force->id, .how = REGROUP_SPLIT, .units = ids, .other = ids.at[0]});
}

/* A place that decides the war is never left empty; a capital keeps the garrison that it has. */
static void post_garrison(struct council *council, force_list company)
{
    const struct place *place = council->setting->map.cells[company.at[0]->at].place;
    const struct force *garrison = NULL;

    if (!place || !is_ours(council, place->at) ||
        !(council->rules->city.siege.die || council->rules->city.occupation))
        return;

    bool vital = is_vital(council, place);

    EACH (force, company)
        if (is_garrison_size(council, force) && !is_raider(council, force) &&
            (vital ||
             (place->capital && force->stance == STANCE_DEFEND && !has_open_towns(council))))
            garrison = force;
    EACH (force, company)
        if (is_home_guard(council, force))
            garrison = force;
    EACH (force, company) {
        const struct unit *unit = vital && !garrison ? spare_unit(council, force) : NULL;
        text_list ids = {0};

        if (unit) {
            list_add(council->arena, &ids, unit->id);
            garrison = split_off(council, force, ids);
        }
    }
    if (garrison)
        stand_guard(council, garrison);
}

/* An army that the land cannot feed parts in two once the enemy has gone. */
static void thin_out(struct council *council, const struct force *force)
{
    fixed left = force_ration(&council->rules->supply, force);
    fixed half = left / 2;
    text_list ids = {0};

    if (2 * left <= 3 * council->plenty || prospect_at(council, force->at)->danger ||
        force_is_fleet(force))
        return;
    EACH (unit, force->units) {
        bool spare =
            unit_is_leader(unit) ? unit != force_leader(force) : left - unit_stacking(unit) >= half;

        if (spare && !unit_is_train(unit) && can_be_split_off(council, unit)) {
            list_add(council->arena, &ids, unit->id);
            left -= unit_stacking(unit);
        }
    }
    if (ids.count && left < force_ration(&council->rules->supply, force))
        split_off(council, force, ids);
}

/* A corps that cannot march for its batteries leaves them where they are. */
static void leave_batteries(struct council *council, const struct force *force)
{
    text_list ids = {0};

    if (!force_corps_hq(force))
        return;
    EACH (unit, force->units)
        if (unit->type->arm == ARM_BATTERY && !unit->type->speed && can_be_split_off(council, unit))
            list_add(council->arena, &ids, unit->id);
    if (ids.count)
        split_off(council, force, ids);
}

static void group_company(struct council *council, force_list company)
{
    const struct roster *roster = &council->roster;
    text_list hosts = {0};

    if (council->rules->armies.reorganise) {
        muster_company(council, company);
        return;
    }
    post_garrison(council, company);
    EACH (member, company) {
        const struct force *force = roster_find(roster, member->id);

        EACH (id, hosts) {
            if (force && !has_task(council, force) &&
                should_join(council, force, roster_find(roster, id))) {
                command_regroup(
                    council, (struct order){.force = force->id, .how = REGROUP_JOIN, .other = id});
                force = NULL;
            }
        }
        if (force)
            list_add(council->arena, &hosts, force->id);
    }
    EACH (id, hosts) {
        leave_batteries(council, roster_find(roster, id));
        thin_out(council, roster_find(roster, id));
    }
}

static void merge_halves(struct council *council, const struct force *force)
{
    struct index families = {0};

    EACH (unit, force->units) {
        if (unit->half && index_get(&families, unit->type->family) && !council->setting->money) {
            command(council, "MERGE", force, NULL);
            return;
        }
        if (unit->half)
            index_put(council->arena, &families, unit->type->family, unit);
    }
}

void group_forces(struct council *council)
{
    force_list loose = {0};

    EACH (force, council->roster.forces)
        if (is_free(council, force))
            list_add(council->arena, &loose, force);
    list_sort(&loose, by_cell_and_rank);
    for (int first = 0, end = 1; first < loose.count; end++) {
        if (end < loose.count && loose.at[end]->at == loose.at[first]->at)
            continue;
        group_company(council, (force_list){loose.at + first, end - first, 0});
        first = end;
    }
    EACH (force, council->roster.forces) {
        if (force->units.count) {
            struct prospect *prospect = prospect_to_change(council, force->at);

            list_add(council->arena, &prospect->friends, force);
            merge_halves(council, force);
            if (force_is_fleet(force))
                list_add(council->arena, &council->fleets, force->id);
        }
    }
}

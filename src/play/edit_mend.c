/* After any edit: whatever can no longer go on is ended. A sound world is left as it is. */
#include "play/edit_parts.h"

#include "engine/city/city.h"
#include "engine/field/siege.h"
#include "world/army.h"
#include "world/brigade.h"

bool edit_fit_unit(const struct rules *rules, struct unit *unit, const struct unit_type *old)
{
    const struct unit_type *type = unit->type;
    struct unit was = *unit;

    if (!type->men)
        unit->men = 0;
    else if (old->men)
        unit->men = (int)CLAMP((int64_t)unit->men * type->men / old->men, 1,
                               record_field(&unit_record, "men")->most);
    else
        unit->men = MAX(1, unit->half ? type->men / 2 : type->men);
    unit->half = unit->half && type->weight == WEIGHT_HEAVY && !type->men;
    unit->supply = MIN(unit->supply, unit_supply_room(rules, unit));
    unit->markers = unit_is_leader(unit) && rules->operations.most
                        ? MIN(unit->markers, rules->operations.most)
                        : -1;
    if (unit->status == STATUS_DEMORALIZED && !rules->demoralization.die)
        unit->status = STATUS_GOOD;
    unit_equip(rules, unit);
    unit->rating = unit_is_leader(unit) ? unit->rating : 0;
    return unit->half != was.half || unit->supply != was.supply || unit->rating != was.rating;
}

bool edit_siege_is_kept(const struct world *world, const struct holding *holding)
{
    EACH (force, world->forces)
        if (force->at == holding->place->at && force->siege && !force->route.count &&
            !force->aboard &&
            side_standing(world->sides.at[force->side], holding->besieger) == ALLIED)
            return true;
    return false;
}

static bool step_is_possible(const struct setting *setting, enum element element, int from,
                             struct step step)
{
    const struct supply_rules *supply = &setting->rules.supply;
    enum direction direction;

    switch (step.kind) {
    case STEP_MARCH:
        return grid_direction(&setting->map.grid, from, step.cell, &direction) &&
               map_way(&setting->map, from, direction, element) != NOWHERE;
    case STEP_LAND:
        return map_can_stand(&setting->map, step.cell, BY_LAND);
    case STEP_FORAGE:
        return supply->system == SUPPLY_FORAGE;
    case STEP_DEVASTATE:
        return supply->system == SUPPLY_FORAGE && supply->devastation.lifts_in;
    default:
        return true;
    }
}

static bool mend_route(const struct world *world, struct force *force)
{
    enum element element = force_gait(&world->setting->rules.move, force).element;
    int at = force->at;

    EACH (step, force->route) {
        if (!step_is_possible(world->setting, element, at, step)) {
            force_halt(force);
            force->banked = 0;
            return true;
        }
        at = step.kind == STEP_MARCH ? step.cell : at;
    }
    return false;
}

static bool mend_tasks(const struct world *world, struct force *force)
{
    const struct rules *rules = &world->setting->rules;
    struct force was = *force;
    bool possible[] = {
        [TASK_DEPOT] = rules->supply.system != SUPPLY_NONE,
        [TASK_LOAD] = rules->supply.system == SUPPLY_FORAGE && rules->move.train.load,
        [TASK_REJOIN] = rules_have_brigades(rules),
    };

    if ((int)force->task < COUNT_OF(possible) && !possible[force->task])
        force->task = TASK_NONE;
    if ((force->task == TASK_RAIL || force->task == TASK_WRECK || force->task == TASK_REPAIR) &&
        !rules->rail.speed)
        force_halt(force);
    if (!rules->city.siege.die && !rules_have_field(rules))
        force->siege = SIEGE_NONE;
    force->summoning = force->summoning && rules->city.summons.die;
    force->pillaging = force->pillaging && rules->city.pillage.months;
    force->scouting = force->scouting && rules->recon.die;
    force->screening = force->screening && rules->recon.cover;
    return force->task != was.task || force->siege != was.siege ||
           force->scouting != was.scouting || force->screening != was.screening ||
           force->summoning != was.summoning || force->pillaging != was.pillaging;
}

static bool mend_stance(const struct world *world, struct force *force)
{
    if (stance_exists(&world->setting->rules, force->stance))
        return false;
    force->stance = force_seeks_battle(force) ? STANCE_ATTACK : STANCE_DEFEND;
    return true;
}

/* Where there is no shore, edit_check refuses. */
static bool mend_berth(const struct world *world, struct force *force)
{
    const struct force *fleet =
        force->aboard ? index_get(&world->force_named, force->aboard) : NULL;

    if (!force->aboard || (fleet && force_is_fleet(fleet)) ||
        !map_can_stand(&world->setting->map, force->at, BY_LAND))
        return false;
    force->aboard = NULL;
    return true;
}

static bool mend_command(const struct world *world, struct force *force)
{
    bool changed = false;

    (void)world;
    EACH (unit, force->units) {
        if (unit->hq && !force_hq_named(force, unit->hq)) {
            unit->hq = NULL;
            changed = true;
        }
    }
    return changed;
}

/* Each returns whether it changed the force. */
static const struct {
    bool (*mend)(const struct world *world, struct force *force);
    const char *remark;
} mends[] = {
    {mend_tasks, "gives up its task"},
    {mend_stance, "gives up its stance"},
    {mend_berth, "goes ashore"},
    {mend_command, "takes over the units whose HQ has gone"},
};

static void remark_on(struct editor *editor, const struct force *force, const char *what)
{
    edit_remark(editor, force->side, arena_printf(editor->arena, "%s %s", force->id, what));
}

/* Whoever is no longer ringed on his field is free at once. */
static void mend_rings(struct turn *turn)
{
    EACH (marcher, turn->marchers) {
        if (!marcher->force->besieged || !takes_the_field(turn, marcher))
            continue;

        struct board *board = board_open(turn, marcher->force->at);

        siege_review(board);
        board_close(board);
    }
}

/* The engine judges who may stay within the walls. Nobody goes in until the turn opens. */
static void mend_walls(struct editor *editor, const struct dice *dice)
{
    struct turn *turn = turn_new(editor->world, editor->world->turn, dice);
    struct force *before = arena_array(turn->arena, (size_t)turn->marchers.count, sizeof *before);

    EACH (marcher, turn->marchers) {
        before[marcher->number] = *marcher->force;
        marcher->sallying = !marcher->force->within;
        if (marcher->force->siege && has_arrived(marcher) && !place_to_take(turn, marcher) &&
            !(rules_have_field(turn->rules) &&
              enemy_stands_at(turn, marcher, marcher->force->at))) {
            marcher->force->siege = SIEGE_NONE;
            remark_on(editor, marcher->force, "gives up its siege");
        }
    }
    walls_review(turn);
    if (rules_have_field(turn->rules))
        mend_rings(turn);
    EACH (marcher, turn->marchers) {
        struct force *force = marcher->force;
        const struct force *was = &before[marcher->number];

        force->besieged = force->besieged && was->besieged;
        if (was->within && !force->within)
            remark_on(editor, force, "comes out of the walls");
    }
    turn_free(turn);
}

/* One whose besiegers perished in the last turn may yet be taken up, and is left to the engine. */
static bool siege_is_ended(const struct editor *editor, const struct holding *holding)
{
    const struct world *world = editor->world;
    const struct holding *old =
        editor->old->holdings.at[holding->place - world->setting->places.at];

    if (edit_siege_is_kept(world, holding))
        return false;
    return edit_siege_is_kept(editor->old, old) || !world->setting->rules.city.siege.die ||
           (holding->owner != NOBODY &&
            side_standing(world->sides.at[holding->owner], holding->besieger) != HOSTILE);
}

bool edit_mend(struct editor *editor, const struct dice *dice)
{
    struct world *world = editor->world;

    /* Routes first, since world_tidy rejects one that cannot be marched. */
    EACH (force, world->forces)
        if (force->units.count && mend_route(world, force))
            remark_on(editor, force, "gives up its route");
    if (!world_tidy(world, editor->err))
        return false;
    EACH (force, world->forces)
        for (int i = 0; i < COUNT_OF(mends); i++)
            if (mends[i].mend(world, force))
                remark_on(editor, force, mends[i].remark);
    mend_walls(editor, dice);
    EACH (holding, world->holdings) {
        if (holding->besieger != NOBODY && siege_is_ended(editor, holding)) {
            edit_remark(
                editor, holding->besieger,
                arena_printf(editor->arena, "the siege of %s is lifted", holding->place->id));
            holding->besieger = NOBODY;
            holding->siege = 0;
        }
    }
    return true;
}

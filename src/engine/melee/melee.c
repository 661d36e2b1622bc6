#include "engine/melee/melee.h"

#include "engine/melee/deeds.h"

int add_up(struct turn *turn, struct event *event, const struct term *terms, int count)
{
    int sum = 0;

    for (int i = 0; i < count; i++) {
        sum += terms[i].value;
        if (event && terms[i].value)
            note(turn, event, terms[i].name, value_whole(terms[i].value));
    }
    return sum;
}

const struct marcher *head_of_camp(const struct fray *fray, enum camp camp)
{
    return camp == ATTACKERS ? fray->battle->attackers.leader : fray->battle->defenders.leader;
}

event_list tell_all(const struct fray *fray, const char *rule)
{
    const struct party *parties[] = {&fray->battle->attackers, &fray->battle->defenders};
    event_list events = {0};

    for (int i = 0; i < COUNT_OF(parties); i++) {
        marcher_list spokesmen = party_spokesmen(fray->turn, parties[i]);

        EACH (spokesman, spokesmen) {
            struct event *event = force_event(fray->turn, rule, spokesman);

            list_add(fray->turn->arena, &events, event);
        }
    }
    return events;
}

/* melee.dismount: it moves as foot do. */
static void dismount(struct fray *fray, struct fighter *fighter)
{
    static const struct unit_type foot = {.name = "", .arm = ARM_INFANTRY};
    struct turn *turn = fray->turn;
    const struct unit *unit = fighter->unit;
    enum morale_class class = unit_morale_class(rules_of(fray), unit);
    struct event *event = unit_event(turn, "melee.dismount", fighter->marcher, unit);

    fighter->arm = foot.arm;
    fighter->troop = field_troop(fray->board->rules, &foot);
    note(turn, event, "troop", value_text(troop_type_names[unit_troop_type(unit)]));
    note(turn, event, "class", value_text(morale_class_names[class]));
    note_if(turn, event, "dropped", class != unit_own_class(unit));
}

static void open_battle(struct fray *fray)
{
    enum camp placers[SPOTS] = {BYSTANDERS};

    EACH (fighter, fray->board->fighters) {
        fighter->deeds = NEW(fray->board->arena, struct deeds);
        fighter->deeds->type = unit_troop_type(fighter->unit);
        fighter->deeds->stands = unit_stands_counted(rules_of(fray), fighter->unit);
        if (fighter->camp && unit_is_dismounted(fighter->unit))
            dismount(fray, fighter);
    }
    if (fray->line) {
        line_the_bank(fray);
        terrain_choose(fray, placers);
    }
    fords_find(fray, placers);
}

static int reach(const struct fray *fray, const struct fighter *fighter)
{
    if (!fighter->deeds->type)
        return 0;
    return has_a_mark(fray, fighter) ? fighter->unit->type->harness.weapon->range : 1;
}

/* Those whom a move would bring it beside. */
struct contact {
    int foes;
    int closed;       /* to it, by melee.horse-first */
    enum water water; /* the least that one of them stands in */
};

static struct contact contact_at(const struct fray *fray, const struct fighter *fighter, int spot)
{
    struct contact contact = {.water = WATERS};

    for (int way = 0; way < DIRECTIONS; way++) {
        EACH (foe, fray->board->on[spot + spot_steps[way]]) {
            if (!are_foes(fighter, foe) || !fighter_stands(foe))
                continue;
            contact.foes++;
            contact.closed += is_closed_to(fray, fighter, foe);
            contact.water = MIN(contact.water, water_at(fray, foe->unit->spot));
        }
    }
    return contact;
}

/* A move that ends beside an enemy is a charge. Defenders keep their feet dry unless posted. */
static bool moves(struct fray *fray, struct fighter *fighter, const struct paths *paths, int to)
{
    struct contact contact = contact_at(fray, fighter, to);
    bool charges = contact.foes && fighter_stands(fighter);
    enum water waded = NO_WATER;

    for (int spot = to; spot; spot = paths->from[spot])
        waded = MAX(waded, water_at(fray, spot));
    if (waded > WATER_STREAM && fighter->attitude == ATTITUDE_DEFEND &&
        !fighter_told(fighter)->post && !water_at(fray, fighter->unit->spot))
        return false;
    if (charges && contact.closed == contact.foes) {
        keep_out(fray, fighter);
        return false;
    }
    if (charges && MAX(waded, contact.water) >= WATER_MODERATE &&
        !checks_allow_charge(fray, fighter))
        return false;
    fighter->deeds->now = (struct passage_of_arms){true, charges, .waded = waded};
    return true;
}

static void clash(struct fray *fray)
{
    blows_shoot(fray);
    rally_after_blows(fray);
    pairs_form(fray);
    blows_strike(fray);
    rally_after_blows(fray);
    checks_after_round(fray);
    EACH (fighter, fray->board->fighters) {
        fighter->deeds->before = fighter->deeds->now;
        fighter->deeds->now = (struct passage_of_arms){0};
    }
}

static struct event *account(struct fray *fray, const struct fighter *fighter)
{
    struct turn *turn = fray->turn;
    const struct deeds *deeds = fighter->deeds;

    if (!deeds->hits)
        return NULL;

    struct event *event = unit_event(turn, "melee.fatigue", fighter->marcher, fighter->unit);

    note(turn, event, "hits", value_whole(deeds->hits));
    note(turn, event, "stands", value_whole(deeds->stands));
    note(turn, event, "gained", value_whole(deeds->points));
    note(turn, event, "points", value_whole(fighter->unit->fatigue_points));
    note(turn, event, "carried", value_whole(fighter->unit->hits));
    return event;
}

static void remarks(struct fray *fray, const struct fighter *fighter)
{
    const struct deeds *deeds = fighter->deeds;

    blows_sum_up(fray, fighter);
    if (deeds->last_check)
        note(fray->turn, deeds->last_check, "checks", value_whole(deeds->checks));
}

/* river.impassable */
static bool may_step(struct turn *turn, struct marcher *marcher, int to)
{
    enum direction way;

    if (!grid_direction(&turn->map->grid, marcher->force->at, to, &way) ||
        map_water_crossed(turn->map, marcher->force->at, way) != WATER_IMPASSABLE ||
        !enemy_stands_at(turn, marcher, to))
        return true;
    note_cell(turn, force_event(turn, "river.impassable", marcher), "to", to);
    force_halt(marcher->force);
    return false;
}

/* melee.fatigue */
static void rest(struct turn *turn)
{
    int shed = turn->rules->melee.rest;

    EACH (marcher, turn->marchers) {
        EACH (unit, marcher->force->units) {
            int points = unit->fatigue_points;

            if (!shed || !(points || unit->hits))
                continue;
            unit->fatigue_points = MAX(0, points - shed);
            unit->hits = 0;

            struct event *event = unit_event(turn, "melee.fatigue", marcher, unit);

            note(turn, event, "shed", value_whole(points - unit->fatigue_points));
            note(turn, event, "points", value_whole(unit->fatigue_points));
        }
    }
}

static void (*const no_phases[])(struct fray *, struct fighter *) = {NULL};

const struct way_of_fighting melee_fighting = {
    .reach = reach,
    .phases = no_phases,
    .free_blow = blows_free,
    .account = account,
    .remarks = remarks,
    .open = open_battle,
    .moves = moves,
    .clash = clash,
    .may_step = may_step,
    .rest = rest,
};

#include "engine/morale/morale.h"

#include "base/text.h"

#include <stdlib.h>

static const char *const track_rules[MORALE_TRACKS] = {"morale.political", "morale.military"};
static const char fading[] = "morale.fade";

/* `entry` needs its track, change, cause and cell. Morale stops at 0 and at its limit. */
static void change_morale(struct turn *turn, struct side *side, struct morale_change entry)
{
    struct world *world = turn->world;
    bool fades = text_equal(entry.cause, fading);
    int before = side->morale[entry.track];

    entry.change = CLAMP(entry.change, -before, MOST_MORALE - before);
    if (!entry.change)
        return;
    entry.side = side->id;
    entry.turn = turn->number;
    entry.number = side->history.count ? side->history.at[side->history.count - 1]->number + 1 : 1;
    side->morale[entry.track] += entry.change;

    struct morale_change *kept = NEW(world->arena, struct morale_change);
    struct event *event =
        side_event(turn, fades ? fading : track_rules[entry.track], side->id, entry.at);

    *kept = entry;
    list_add(world->arena, &world->history, kept);
    list_add(world->arena, &side->history, kept);
    note(turn, event, "track", value_text(morale_track_names[entry.track]));
    note(turn, event, "change", value_whole(entry.change));
    note(turn, event, "morale", value_whole(side->morale[entry.track]));
    note(turn, event, "cause", value_text(entry.cause));
}

static void feel_battle(struct turn *turn, int side, fixed stacking, int sign, int at,
                        const char *cause)
{
    int size = chit_for_stacking(&turn->rules->intel, stacking);

    for (enum morale_track track = POLITICAL; track < MORALE_TRACKS; track++) {
        int_list changes = turn->rules->morale.tracks[track].battle;
        int change = changes.count ? changes.at[MIN(size, changes.count - 1)] : 0;

        change_morale(turn, turn->world->sides.at[side],
                      (struct morale_change){
                          .track = track, .change = sign * change, .cause = cause, .at = at});
    }
}

void morale_after_battle(struct turn *turn, marcher_list winners, marcher_list losers,
                         fixed stacking, int at, const char *cause)
{
    EACH (winner, winners)
        feel_battle(turn, winner->force->side, stacking, +1, at, cause);
    EACH (loser, losers)
        feel_battle(turn, loser->force->side, stacking, -1, at, cause);
}

void morale_move(struct turn *turn, int side, enum occasion occasion, int sign, int at,
                 const char *cause)
{
    for (enum morale_track track = POLITICAL; side != NOBODY && track < MORALE_TRACKS; track++) {
        int change = turn->rules->morale.tracks[track].change[occasion];

        change_morale(turn, turn->world->sides.at[side],
                      (struct morale_change){
                          .track = track, .change = sign * change, .cause = cause, .at = at});
    }
}

void morale_give_up(struct turn *turn, int side)
{
    change_morale(
        turn, turn->world->sides.at[side],
        (struct morale_change){
            .track = POLITICAL, .change = -MOST_MORALE, .cause = "victory.check", .at = NOWHERE});
}

/* It pays only for the whole points that it gets. */
static void give_donative(struct turn *turn, struct side *side, int offered)
{
    const struct donative_rules *rules = &turn->rules->morale.donative;
    int points = (int)MIN(rules->most, MIN(offered, side->treasury / FIXED_ONE) / rules->price);

    if (!points) {
        side_lapse_event(turn, side->id, NOWHERE, "DONATIVE", "money");
        return;
    }

    struct event *event = side_event(turn, "morale.donative", side->id, NOWHERE);

    side->treasury -= fixed_of(points) * rules->price;
    note(turn, event, "cost", value_fixed(fixed_of(points) * rules->price));
    change_morale(turn, side,
                  (struct morale_change){
                      .track = MILITARY, .change = points, .cause = event->rule, .at = NOWHERE});
}

void morale_donatives(struct turn *turn)
{
    EACH (order, turn->orders)
        if (order->kind == ORDER_DONATIVE && !order->withdrawn)
            give_donative(turn, turn->world->sides.at[order->side], order->number);
}

int morale_advantage(const struct turn *turn, int side, int other)
{
    const struct morale_rules *rules = &turn->rules->morale;
    struct side *const *sides = turn->world->sides.at;
    int lead = sides[side]->morale[MILITARY] - sides[other]->morale[MILITARY];

    return abs(lead) >= rules->clear_lead ? COMPARE(lead, 0) * rules->lead_bonus : 0;
}

void morale_fade(struct turn *turn)
{
    EACH (past, turn->world->history) {
        const struct track_rules *rules = &turn->rules->morale.tracks[past->track];
        struct side *side = turn->world->sides.at[past->side];

        if (!rules->fade_after || past->turn + rules->fade_after != turn->number ||
            text_equal(past->cause, fading) || side->dissolved)
            continue;

        int undone = (int)div_up((int64_t)abs(past->change) * rules->fade[0], rules->fade[1]);

        change_morale(turn, side,
                      (struct morale_change){.track = past->track,
                                             .change = past->change > 0 ? -undone : undone,
                                             .cause = fading,
                                             .at = past->at});
    }
}

/* city.tax: a region that a third side had from the start is his only while no place changes. */
static void vacate(struct turn *turn, struct holding *holding)
{
    const struct region *region = turn->map->cells[holding->place->at].region;
    int ruler = region ? world_region_holder(turn->world, region) : NOBODY;

    holding->owner = NOBODY;
    if (ruler == NOBODY || turn->world->sides.at[ruler]->dissolved ||
        world_region_holder(turn->world, region) == ruler)
        return;

    struct event *event = side_event(turn, "city.tax", ruler, NOWHERE);

    note(turn, event, "region", value_text(region->id));
    note(turn, event, "result", value_text("lost"));
}

static void dissolve(struct turn *turn, struct side *side)
{
    struct world *world = turn->world;
    struct event *event = side_event(turn, track_rules[POLITICAL], side->id, NOWHERE);
    fixed supply = 0;

    side->dissolved = true;
    side->result = RESULT_LOST;
    EACH (marcher, turn->marchers) {
        if (marcher->force->side == side->id && is_alive(marcher)) {
            supply += force_carried_supply(marcher->force);
            turn_remove_force(turn, marcher);
        }
    }
    EACH (force, world->forces) {
        if (force->side == side->id && force->arrives) {
            supply += force_carried_supply(force);
            EACH (unit, force->units)
                unit->force = NULL;
            force->units.count = 0;
        }
    }
    EACH (holding, world->holdings)
        if (holding->owner == side->id)
            vacate(turn, holding);
    EACH (depot, world->depots) {
        if (depot->side == side->id) {
            supply += depot->supply;
            depot->side = NOBODY;
        }
    }
    note_if(turn, event, "dissolved", true);
    note_amount(turn, event, "supply_lost", supply);
}

void morale_dissolve(struct turn *turn)
{
    EACH (side, turn->world->sides)
        if (!side->morale[POLITICAL] && !side->dissolved)
            dissolve(turn, side);
}

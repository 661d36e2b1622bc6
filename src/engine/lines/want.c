/* What comes of having no line: ammunition runs out, morale sinks and men desert. */
#include "engine/lines/network.h"

#include "engine/brigade/brigade.h"
#include "engine/rehearsal.h"

static enum standing soil_under(const struct turn *turn, const struct marcher *marcher)
{
    return soil_at(turn->world->setting, side_of(turn, marcher), marcher->force->at);
}

static void resupply(struct turn *turn, const struct mouth *mouth)
{
    struct unit *unit = mouth->unit;
    struct event *event = unit_event(turn, "ammo.resupply", mouth->marcher, unit);

    note(turn, event, "change", value_whole(turn->rules->brigades.ammo - unit->ammo));
    unit->ammo = turn->rules->brigades.ammo;
    note(turn, event, "ammo", value_whole(unit->ammo));
    note_source(turn, event, mouth);
}

static void skirmish(struct turn *turn, const struct mouth *mouth)
{
    struct unit *unit = mouth->unit;
    int chance = turn->rules->lines.raiders.chance;
    int roll = unit_roll(turn, "ammo.raiders", unit, PERCENT);
    struct event *event = unit_event(turn, "ammo.raiders", mouth->marcher, unit);

    unit->ammo -= roll <= chance;
    note(turn, event, "chance", value_whole(chance));
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "lost", value_whole(roll <= chance));
    note(turn, event, "ammo", value_whole(unit->ammo));
}

void ammo_review(struct turn *turn, const struct mouth *mouth, int company)
{
    const struct unit *unit = mouth->unit;

    if (mouth->source.arms && unit->ammo >= 0 && unit->ammo < turn->rules->brigades.ammo)
        resupply(turn, mouth);
    if (unit->ammo > 0 && !mouth->rooted && !mouth->marcher->force->aboard &&
        company <= turn->rules->lines.raiders.units && soil_under(turn, mouth->marcher) == HOSTILE)
        skirmish(turn, mouth);
}

/* line.supply: the besieged cannot get at the land. */
static bool forage(struct turn *turn, const struct mouth *mouth, int company)
{
    const struct foraging_rules *rules = &turn->rules->lines.foraging;
    const struct force *force = mouth->marcher->force;
    fixed land = force->besieged ? 0 : turn->map->cells[force->at].terrain->supply[turn->season];
    fixed yield = fixed_times(land, soil_under(turn, mouth->marcher) == HOSTILE ? rules->hostile
                                                                                : rules->home);
    int chance =
        (int)CLAMP(yield / FIXED_ONE - (int64_t)rules->crowding * (company - 1), 0, PERCENT);
    int roll = unit_roll(turn, "line.supply", mouth->unit, PERCENT);
    struct event *event = unit_event(turn, "line.supply", mouth->marcher, mouth->unit);

    note(turn, event, "unsupplied", value_whole(mouth->unit->unsupplied));
    note(turn, event, "chance", value_whole(chance));
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "success", value_bool(roll <= chance));
    return roll <= chance;
}

/* hunger.morale */
static void despair(struct turn *turn, const struct mouth *mouth)
{
    const struct despair_rules *rules = &turn->rules->lines.despair;
    struct unit *unit = mouth->unit;
    int roll = unit_roll(turn, "hunger.morale", unit, 2 * rules->spread + 1);
    int64_t loss = (int64_t)(rules->quality - unit->quality) * (rules->morale - unit->morale) *
                       unit->unsupplied / rules->divisor +
                   rules->base + roll - rules->spread - 1;
    int lost = (int)CLAMP(loss, 0, unit->morale);
    struct event *event = unit_event(turn, "hunger.morale", mouth->marcher, unit);

    brigade_move_morale(unit, -lost);
    note(turn, event, "unsupplied", value_whole(unit->unsupplied));
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "lost", value_whole(lost));
    note(turn, event, "morale", value_whole(unit->morale));
}

static int percent_of(int men, int percent)
{
    return (int)div_up((int64_t)men * percent, PERCENT);
}

/* hunger.desertion */
static void drift_back(struct turn *turn, const struct mouth *mouth)
{
    struct unit *unit = mouth->unit;
    int men = MIN(percent_of(unit->deserters, turn->rules->lines.desertion.returning),
                  MOST_MEN - unit->men);

    if (!men)
        return;
    unit->deserters -= men;
    unit->men += men;
    note(turn, unit_event(turn, "hunger.desertion", mouth->marcher, unit), "returned",
         value_whole(men));
}

static void desert(struct turn *turn, const struct mouth *mouth, const int *span)
{
    struct unit *unit = mouth->unit;
    int roll = unit_roll(turn, "hunger.desertion", unit, span[1] - span[0] + 1);
    int percent = span[0] + roll - 1;
    int men = percent_of(unit->men, percent);
    struct event *event = unit_event(turn, "hunger.desertion", mouth->marcher, unit);

    unit->men -= men;
    unit->deserters = MIN(unit->deserters + men, MOST_MEN);
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "percent", value_whole(percent));
    note(turn, event, "men", value_whole(men));
    note_if(turn, event, "foraging", unit->foraging);
    note_if(turn, event, "destroyed", !unit->men);
    if (!unit->men)
        turn_remove_unit(turn, mouth->marcher, unit);
}

/* In place of the dice, once for each force: that it has no line, and the worst that can follow. */
static void foresee(struct turn *turn, const struct mouth *mouth)
{
    const int *span = turn->rules->lines.desertion.starving;
    dice_table losses = {0};

    if (mouth->marcher->warned)
        return;
    mouth->marcher->warned = true;
    note(turn, force_event(turn, "line.supply", mouth->marcher), "reason", value_text("far"));
    for (int percent = span[0]; mouth->unit->men && percent <= span[1]; percent++) {
        int_list face = {0};

        list_add(turn->arena, &face, percent);
        list_add(turn->arena, &losses, face);
    }
    rehearsal_risk(turn, mouth->marcher, "hunger.desertion", losses, 1, (ratio){1, 1});
}

void hunger_review(struct turn *turn, const struct mouth *mouth, int company)
{
    const struct line_rules *rules = &turn->rules->lines;
    struct unit *unit = mouth->unit;

    unit->unsupplied = mouth->source.kind ? 0 : MIN(unit->unsupplied + 1, MOST_TURNS_UNSUPPLIED);
    if (turn->rehearsal && unit->unsupplied) {
        foresee(turn, mouth);
        return;
    }
    unit->foraging = unit->unsupplied && forage(turn, mouth, company);
    if (unit->unsupplied && !unit->foraging && rules->despair.divisor)
        despair(turn, mouth);
    if (!unit->men || !rules->desertion.gone_after)
        return;
    if (unit->unsupplied < rules->desertion.gone_after && !mouth->marcher->force->aboard)
        drift_back(turn, mouth);
    if (unit->unsupplied)
        desert(turn, mouth, unit->foraging ? rules->desertion.foraging : rules->desertion.starving);
}

bool hunger_dissolves(struct turn *turn, const struct marcher *marcher, const struct unit *unit)
{
    const struct dissolve_rules *rules = &turn->rules->lines.dissolve;

    if (!rules_have_lines(turn->rules) || !rules->turns || unit->unsupplied < rules->turns ||
        unit->morale >= rules->morale || unit->status == STATUS_SHATTERED)
        return false;

    int chance = rules->per_grade * (BEST_QUALITY + 1 - unit->quality) + rules->morale -
                 unit->morale + (unit->ammo ? 0 : rules->no_ammo);
    int roll = unit_roll(turn, "hunger.dissolve", unit, PERCENT);
    struct event *event = unit_event(turn, "hunger.dissolve", marcher, unit);

    note(turn, event, "unsupplied", value_whole(unit->unsupplied));
    note(turn, event, "chance", value_whole(chance));
    note(turn, event, "roll", value_whole(roll));
    note(turn, event, "shattered", value_bool(roll <= chance));
    return roll <= chance;
}

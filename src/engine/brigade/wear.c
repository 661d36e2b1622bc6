/* unit.fatigue and unit.experience */
#include "engine/brigade/spirit.h"

#include "world/brigade.h"

static void brigade_tire(struct unit *unit, int change)
{
    unit->fatigue = CLAMP(unit->fatigue + change, 0, MOST_WEAR);
}

static void brigade_learn(struct unit *unit, int change)
{
    unit->experience = CLAMP(unit->experience + change, 0, MOST_WEAR);
}

static void tire(struct turn *turn, const struct marcher *marcher, int change, const char *cause)
{
    int before = force_fatigue(marcher->force);

    EACH (unit, marcher->force->units)
        brigade_tire(unit, change);
    if (force_fatigue(marcher->force) == before)
        return;

    struct event *event = force_event(turn, "unit.fatigue", marcher);

    note(turn, event, "cause", value_text(cause));
    note(turn, event, "change", value_whole(force_fatigue(marcher->force) - before));
    note(turn, event, "fatigue", value_whole(force_fatigue(marcher->force)));
}

static void teach(struct turn *turn, const struct marcher *marcher, struct unit *unit, int change,
                  const char *cause)
{
    if (change <= 0)
        return;

    struct event *event = unit_event(turn, "unit.experience", marcher, unit);

    brigade_learn(unit, change);
    note(turn, event, "cause", value_text(cause));
    note(turn, event, "change", value_whole(change));
    note(turn, event, "experience", value_whole(unit->experience));
}

static void come_through(struct turn *turn, marcher_list party, int lesson)
{
    EACH (marcher, party) {
        marcher->fought = true;
        tire(turn, marcher, turn->rules->brigades.fatigue.battle, "battle");
        EACH (unit, marcher->force->units)
            teach(turn, marcher, unit, lesson, "battle");
    }
}

void brigades_after_battle(struct turn *turn, int at, marcher_list winners, marcher_list losers,
                           int64_t casualties)
{
    const struct experience_rules *rules = &turn->rules->brigades.experience;

    if (!rules_have_brigades(turn->rules))
        return;
    come_through(turn, winners, rules->battle + rules->victory);
    come_through(turn, losers, rules->battle);
    spirit_after_battle(turn, at, winners, +1, casualties);
    spirit_after_battle(turn, at, losers, -1, casualties);
}

/* It is asked as it sets out in a segment, and keeps its route for when it has rested. */
static bool may_step(struct turn *turn, struct marcher *marcher, int to)
{
    int spent = turn->rules->brigades.fatigue.spent;

    (void)to;
    if (!spent || marcher->marched_in == turn->segment || marcher->riding ||
        footing_of(turn, marcher) != ASHORE || force_fatigue(marcher->force) <= spent)
        return true;
    if (!marcher->spent) {
        struct event *event = force_event(turn, "unit.fatigue", marcher);

        note(turn, event, "reason", value_text("spent"));
        note(turn, event, "fatigue", value_whole(force_fatigue(marcher->force)));
    }
    marcher->spent = true;
    return false;
}

static void stepped(struct turn *turn, struct marcher *marcher, int from)
{
    const struct fatigue_rules *rules = &turn->rules->brigades.fatigue;

    (void)from;
    if (marcher->marched_in == turn->segment || marcher->riding ||
        footing_of(turn, marcher) != ASHORE)
        return;
    marcher->marched_in = turn->segment;
    tire(turn, marcher, turn->segment > MARCHING_SEGMENTS ? rules->forced : rules->march, "march");
}

const struct march_hooks brigade_hooks = {.may_step = may_step, .stepped = stepped};

static bool is_at_ease(const struct turn *turn, const struct marcher *marcher)
{
    EACH (unit, marcher->force->units)
        if (!unit_has_supply(turn->rules, unit))
            return false;
    return !marcher->marched_in && !marcher->fought;
}

void brigades_recover(struct turn *turn)
{
    const struct brigade_rules *rules = &turn->rules->brigades;

    if (!rules_have_brigades(turn->rules))
        return;
    EACH (marcher, turn->marchers) {
        bool at_ease = is_at_ease(turn, marcher);

        tire(turn, marcher, at_ease ? -rules->fatigue.rest : -rules->fatigue.night, "rest");
        if (at_ease && footing_of(turn, marcher) == ASHORE)
            EACH (unit, marcher->force->units)
                teach(turn, marcher, unit,
                      MIN(rules->experience.drill, rules->experience.drilled - unit->experience),
                      "drill");
    }
}

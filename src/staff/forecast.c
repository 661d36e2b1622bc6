#include "staff/forecast.h"

#include "base/text.h"
#include "staff/imagine.h"

#include <string.h>

/* The most forces times turns that are rehearsed, if that is more than the coming turn. */
enum { MOST_FORCE_TURNS = 3000 };

/* An event is bad news if it is of this rule, or of any for NULL, and has this fact, if named. */
static const struct {
    const char *rule;
    const char *fact;
} bad_news[] = {
    {NULL, "reason"},
    {"forecast.battle", NULL},
    {"forecast.risk", NULL},
    {"move.stance", NULL},
    {"move.contact", NULL},
    {"supply.shortfall", NULL},
    {"supply.refuse", NULL},
    {"supply.sea", "points"},
    {"unit.loss", NULL},
    {"unit.upkeep", "unpaid"},
    {"unit.mutiny", NULL},
    {"unit.reinforce", "delayed"},
    {"field.share", "short"},
    {"river.impassable", NULL},
    {"forecast.march", "impetuous"},
    {"forecast.march", "fall_back"},
};

struct forecaster {
    struct arena *arena;
    struct arena *scratch;
    struct imagined *imagined;
    struct forecast *forecast;
    struct index forces; /* struct force_forecast, by id */
    struct index going;  /* those of them that are followed into this turn */
    int turn;
    bool first;
};

int chance_of_either(int one, int other)
{
    int64_t neither = (int64_t)(CERTAIN - one) * (CERTAIN - other);

    return CERTAIN - (int)div_up(neither, CERTAIN);
}

int chance_in_percent(int chance)
{
    int percent = (chance + CERTAIN / 200) / (CERTAIN / 100);

    return chance % CERTAIN ? CLAMP(percent, 1, 99) : percent;
}

static struct value fact_of(const struct event *event, const char *name)
{
    const struct value *value = event_fact(event, name);

    return value ? *value : (struct value){0};
}

static bool is_bad_news(const struct event *event)
{
    for (int i = 0; i < COUNT_OF(bad_news); i++) {
        if (bad_news[i].rule && strcmp(bad_news[i].rule, event->rule) != 0)
            continue;
        if (!bad_news[i].fact)
            return true;

        struct value value = fact_of(event, bad_news[i].fact);

        if (value.number || value.text)
            return true;
    }
    return false;
}

static const char *copy_of_text(struct arena *arena, const char *text)
{
    return text ? arena_strdup(arena, text) : NULL;
}

static struct event *copy_of_event(struct arena *arena, const struct event *event)
{
    struct event *copy = NEW(arena, struct event);

    *copy = *event;
    copy->force = copy_of_text(arena, event->force);
    copy->facts.at = NULL;
    copy->facts.count = copy->facts.room = 0;
    EACH (fact, event->facts) {
        fact.value.text = copy_of_text(arena, fact.value.text);
        list_add(arena, &copy->facts, fact);
    }
    return copy;
}

/* NULL for a force that is no longer followed. */
static struct force_forecast *follow(struct forecaster *forecaster, const char *id)
{
    struct force_forecast *force =
        index_get(forecaster->first ? &forecaster->forces : &forecaster->going, id);

    if (!force && forecaster->first) {
        force = NEW(forecaster->arena, struct force_forecast);
        *force = (struct force_forecast){arena_strdup(forecaster->arena, id), .goal = NOWHERE};
        index_put(forecaster->scratch, &forecaster->forces, force->id, force);
        list_add(forecaster->arena, &forecaster->forecast->forces, force);
    }
    return force;
}

static struct outlook *this_turn(const struct forecaster *forecaster, struct force_forecast *force)
{
    if (!force->turns.count || force->turns.at[force->turns.count - 1]->turn != forecaster->turn) {
        struct outlook *outlook = NEW(forecaster->arena, struct outlook);

        outlook->turn = forecaster->turn;
        for (int segment = OPENING; segment <= SEGMENTS; segment++)
            outlook->at[segment] = NOWHERE;
        list_add(forecaster->arena, &force->turns, outlook);
    }
    return force->turns.at[force->turns.count - 1];
}

/* Where it is bound, or NOWHERE. */
static int goal_of(const struct forecaster *forecaster, const struct force *force)
{
    const struct force *fleet =
        force->aboard ? imagined_force(forecaster->imagined, force->aboard) : NULL;

    return fleet ? route_landing(fleet->route) : route_end(force->route, NOWHERE);
}

static void watch(void *self, const struct force *force, int segment)
{
    struct forecaster *forecaster = self;
    struct force_forecast *followed = follow(forecaster, force->id);

    if (!followed)
        return;

    struct outlook *outlook = this_turn(forecaster, followed);

    if (segment == CLOSE) {
        outlook->attrition = force->attrition;
        outlook->supply = force_carried_supply(force);
        outlook->besieged = force->besieged;
        outlook->eats = !force->aboard && !force_is_fleet(force) && !force_is_leaders_alone(force);
        return;
    }
    outlook->at[segment] = force->at;
    if (forecaster->first && segment == OPENING) {
        followed->goal = goal_of(forecaster, force);
        followed->aboard = copy_of_text(forecaster->arena, force->aboard);
    } else if (!followed->arrives && force->at == followed->goal && !force->aboard &&
               goal_of(forecaster, force) == NOWHERE) {
        followed->arrives = forecaster->turn;
        followed->segment = segment;
    }
}

static bool are_alike(const struct event *a, const struct event *b)
{
    return text_equal(a->rule, b->rule) &&
           text_equal(fact_of(a, "order").text, fact_of(b, "order").text) &&
           text_equal(fact_of(a, "cause").text, fact_of(b, "cause").text);
}

static bool is_news(const struct force_forecast *force, const struct event *event)
{
    EACH (outlook, force->turns)
        EACH (earlier, outlook->setbacks)
            if (are_alike(earlier, event))
                return false;
    return true;
}

static int chance_in(const struct event *event)
{
    return (int)(CERTAIN * event_fact(event, "chances")->number / event_fact(event, "of")->number);
}

static void weigh(struct outlook *outlook, const struct event *event)
{
    /* An assault is a fight, and there may be none if a summons comes first. */
    if (text_equal(event->rule, "unit.loss") &&
        !text_equal(fact_of(event, "cause").text, "city.siege"))
        outlook->chance = CERTAIN;
    if (text_equal(event->rule, "forecast.march"))
        outlook->astray = chance_of_either(outlook->astray, chance_in(event));
    if (!text_equal(event->rule, "forecast.risk"))
        return;

    int percent = (int)fact_of(event, "percent").number;

    outlook->chance = chance_of_either(outlook->chance, chance_in(event));
    outlook->worst += (int)div_up((int64_t)percent * (100 - outlook->worst), 100);
}

/* What follows a battle cannot be foretold. */
static void end_at_battle(struct force_forecast *force, struct outlook *outlook,
                          const struct event *battle)
{
    outlook->battle = battle;
    for (int segment = battle->segment + 1; segment <= SEGMENTS; segment++)
        outlook->at[segment] = NOWHERE;
    if (force->arrives == outlook->turn && force->segment > battle->segment)
        force->arrives = force->segment = 0;
}

static void hear(struct forecaster *forecaster, const struct event *event)
{
    struct arena *arena = forecaster->arena;
    struct force_forecast *force = event->force ? follow(forecaster, event->force) : NULL;
    struct outlook *outlook = force ? this_turn(forecaster, force) : NULL;

    if (!event->force && forecaster->first && is_bad_news(event))
        list_add(arena, &forecaster->forecast->setbacks, copy_of_event(arena, event));
    if (!outlook || outlook->battle)
        return;

    struct event *copy = copy_of_event(arena, event);

    list_add(arena, &outlook->events, copy);
    if (is_bad_news(copy) && is_news(force, copy))
        list_add(arena, &outlook->setbacks, copy);
    weigh(outlook, copy);
    if (text_equal(copy->rule, "forecast.battle"))
        end_at_battle(force, outlook, copy);
}

/* Whether any force is still on its way. */
static bool choose_whom_to_follow(struct forecaster *forecaster)
{
    forecaster->going = (struct index){0};
    EACH (followed, forecaster->forecast->forces) {
        const struct force *force = imagined_force(forecaster->imagined, followed->id);
        const struct outlook *last = followed->turns.at[followed->turns.count - 1];

        if (force && last->turn == forecaster->turn && !last->battle && !followed->arrives &&
            followed->goal != NOWHERE && goal_of(forecaster, force) == followed->goal)
            index_put(forecaster->scratch, &forecaster->going, followed->id, followed);
    }
    return forecaster->going.used;
}

static bool play_on(struct forecaster *forecaster, order_list orders, int last, struct error *err)
{
    for (;; forecaster->turn++) {
        event_list events;

        if (!imagined_turn(forecaster->imagined, forecaster->first ? orders : (order_list){0},
                           watch, forecaster, &events, err))
            return false;
        EACH (event, events)
            hear(forecaster, event);
        forecaster->first = false;
        if (forecaster->turn >= last || !choose_whom_to_follow(forecaster))
            return true;
    }
}

static int by_id(const void *a, const void *b)
{
    return strcmp((*(struct force_forecast *const *)a)->id,
                  (*(struct force_forecast *const *)b)->id);
}

const struct forecast *forecast_make(struct arena *arena, const struct view *view,
                                     order_list orders, int turns, struct error *err)
{
    struct forecast *forecast = NEW(arena, struct forecast);

    if (view->ended || view->side->dissolved)
        return forecast;

    struct arena *scratch = arena_new();
    struct forecaster forecaster = {
        arena, scratch, imagine(scratch, view), forecast, .turn = view->turn + 1, .first = true};
    int last = view->turn + MIN(turns, MOST_FORCE_TURNS / MAX(1, view->side->forces.count));
    int end = view->setting->victory.last_turn;
    bool played = play_on(&forecaster, orders, end ? MIN(last, end) : last, err);

    arena_free(scratch);
    list_sort(&forecast->forces, by_id);
    return played ? forecast : NULL;
}

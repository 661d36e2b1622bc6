/* Every loss, halt, battle and roll is told with its reason, as "(rule.name: what decided it)". */
#include "support/cases.h"
#include "support/random_game.h"
#include "support/test.h"

#include "base/text.h"
#include "play/case.h"
#include "report/dispatches.h"

#include <string.h>

enum { GAMES = 12, TURNS = 6 };

/* Events that need no reason, if they have this fact or NULL for any. All others need one. */
static const char *const mere_news[][2] = {
    {"move.cost", NULL},        {"move.bank", "banked"},    {"move.leader", "path"},
    {"move.sea", "path"},       {"move.sea", "boarded"},    {"move.sea", "landed"},
    {"supply.forage", NULL},    {"supply.eat", NULL},       {"supply.carry", NULL},
    {"supply.train", NULL},     {"supply.depot", "stored"}, {"supply.depot", "captured"},
    {"supply.sea", "landed"},   {"supply.devastate", NULL}, {"unit.consolidate", NULL},
    {"unit.regroup", NULL},     {"unit.refit", NULL},       {"unit.recruit", NULL},
    {"battle.leader", "enemy"}, {"city.siege", "lifted"},   {"city.pillage", "loot"},
    {"city.tax", "taxes"},      {"morale.donative", NULL},  {"intel.sight", NULL},
    {"intel.reveal", NULL},     {"intel.age", NULL},        {"victory.check", NULL},
    {"line.supply", "source"},  {"line.comms", NULL},       {"hunger.desertion", "returned"},
    {"morale.unit", NULL},      {"unit.fatigue", "change"}, {"unit.experience", NULL},
    {"unit.detach", NULL},      {"operations.gain", NULL},  {"army.drop", NULL},
    {"river.sail", NULL},       {"field.deploy", NULL},     {"field.besieged", "prisoners"},
    {"melee.dismount", NULL},   {"melee.fatigue", "shed"},  {"melee.morale", "superseded"},
};

/* The parts of a `modifier`. */
static const char *const modifiers[] = {
    "ground",    "river",   "speed",   "cavalry",  "missile",    "leader",  "morale",
    "hunger",    "assault", "walls",   "garrison", "charge",     "flank",   "bank",
    "uphill",    "loose",   "horse",   "wading",   "worn",       "fatigue", "support",
    "sheltered", "rough",   "meeting", "size",     "operations", "cover",   "will"};

static const struct templates *templates;
static struct index rules_told;

static int number_of(const struct event *event, const char *name)
{
    const struct value *value = event_fact(event, name);

    return value ? (int)(value->number / (value->type == VALUE_FIXED ? FIXED_ONE : 1)) : 0;
}

static const char *text_of(const struct event *event, const char *name)
{
    return event_fact(event, name) ? event_fact(event, name)->text : NULL;
}

static bool needs_reason(const struct event *event)
{
    if (text_equal(event->rule, "unit.reinforce"))
        return event_fact(event, "delayed");
    if (text_equal(event->rule, "march.table"))
        return number_of(event, "operations") || number_of(event, "forced") ||
               !text_equal(text_of(event, "result"), "as-ordered");
    if (text_equal(event->rule, "unit.upkeep"))
        return number_of(event, "unpaid");
    if (text_equal(event->rule, "city.tax") && text_equal(text_of(event, "result"), "won"))
        return false;
    for (int i = 0; i < COUNT_OF(mere_news); i++)
        if (text_equal(event->rule, mere_news[i][0]) &&
            (!mere_news[i][1] || event_fact(event, mere_news[i][1])))
            return false;
    return true;
}

/* What its side would read if nothing else had happened. */
static const char *sentence_for(const struct setting *setting, struct event *event)
{
    struct side side = {.id = event->side};
    struct view view = {setting, .turn = 1, .side = &side};
    passage_list paragraphs = {0};

    list_add(arena, &side.events, event);
    if (!dispatches_write(arena, templates, &view, &paragraphs, err))
        ck_abort_msg("%s", err->text);
    return paragraphs.count ? paragraphs.at[0].text : "";
}

/* What follows the rule's name in each parenthesis that opens with one. */
static text_list reasons_in(const char *sentence)
{
    text_list reasons = {0};

    for (const char *open = sentence; (open = strchr(open, '(')); open++) {
        const char *colon = open + strcspn(open, ":)");

        if (text_starts(colon, ": ") &&
            is_rule(arena_copy(arena, open + 1, (size_t)(colon - open - 1))))
            list_add(arena, &reasons, arena_copy(arena, colon + 2, strcspn(colon + 2, ")")));
    }
    return reasons;
}

/* The sum of the signed numbers between the roll and its total, which are its modifiers. */
static int modifiers_in(const char *reason)
{
    text_list words = text_split(arena, reason, ' ');
    int sum = 0;
    int number;

    EACH (word, words) {
        if (text_equal(word, "making"))
            break;
        if ((*word == '+' || *word == '-') && text_to_int(word + 1, 1, INT32_MAX, &number))
            sum += *word == '+' ? number : -number;
    }
    return sum;
}

/* What is wrong with the way that an event is told, or NULL. */
static const char *flaw_in(const struct event *event, const char *sentence)
{
    text_list reasons = reasons_in(sentence);
    int parts = 0;

    if (reasons.count != 1)
        return reasons.count || needs_reason(event) ? "it should have one reason" : NULL;
    if (!*reasons.at[0] || strchr(reasons.at[0], '(') || !strchr(sentence, ')'))
        return "its reason is empty, open or nested";
    if (!event_fact(event, "roll"))
        return NULL;
    if (!strstr(reasons.at[0], arena_printf(arena, "rolled %d", number_of(event, "roll"))))
        return "its reason lacks the roll";
    if (modifiers_in(reasons.at[0]) != number_of(event, "modifier"))
        return "the modifiers told do not add up to the modifier";
    for (int i = 0; event_fact(event, "modifier") && i < COUNT_OF(modifiers); i++)
        parts += number_of(event, modifiers[i]);
    return parts && parts != number_of(event, "modifier") ? "its parts do not add up" : NULL;
}

static void check_telling(const struct setting *setting, event_list events)
{
    for (int i = 0; i < events.count; i++) {
        struct event *event = events.at[i];

        if (event->side == NOBODY)
            continue;
        if (!index_get(&rules_told, event->rule))
            index_put(arena, &rules_told, event->rule, event);

        const char *sentence = sentence_for(setting, event);
        const char *flaw = flaw_in(event, sentence);

        /* A roll that cost troops is told with the loss. */
        if (event_fact(event, "losses"))
            flaw = text_equal(text_of(events.at[i + 1], "cause"), event->rule) &&
                           number_of(events.at[i + 1], "roll") == number_of(event, "roll")
                       ? NULL
                       : "no loss with its roll follows";
        if (flaw)
            ck_abort_msg("%s: \"%s\" of %s", flaw, sentence,
                         events_print(arena, setting, (event_list){&event, 1, 1}).data);
    }
}

TEST(every_rule_gives_its_reasons_in_the_cases)
{
    text_list paths = case_paths();

    assert_ok(templates = templates_load(arena, NULL, err));
    EACH (path, paths) {
        struct scenario scenario;
        struct verdict verdict;
        struct buffer lines = {.arena = arena};
        event_list events = {0};
        const cJSON *turn;
        const cJSON *event;

        assert_ok(scenario_load(arena, path, &scenario, err) &&
                  case_adjudicate(arena, &scenario, &verdict, err));
        cJSON_ArrayForEach (turn, json_get(verdict.result, "turns"))
            cJSON_ArrayForEach (event, json_get(turn, "events"))
                buffer_printf(&lines, "%s\n", json_text(arena, event, JSON_COMPACT));
        assert_ok(events_parse(arena, scenario.world->setting, buffer_text(&lines), &events, err));
        check_telling(scenario.world->setting, events);
    }
    for (const char *const *rule = rule_names; *rule; rule++)
        ck_assert_msg(index_get(&rules_told, *rule) ||
                          !templates_have(templates, arena_printf(arena, "events/%s", *rule)),
                      "no case makes an event of %s", *rule);
}

/* One side's turn, and its state before it. */
struct inquest {
    int seed;
    const struct side *before;
    const struct world *world;
    const struct side *after;
};

static void unexplained(const struct inquest *inquest, const char *what, const char *subject)
{
    event_list own = {0};

    EACH (event, inquest->after->events)
        if (text_equal(event->force, subject))
            list_add(arena, &own, event);
    ck_abort_msg("seed %d, turn %d: no event says why %s %s\n%.3000s", inquest->seed,
                 inquest->world->turn, subject, what,
                 events_print(arena, inquest->world->setting, own).data);
}

/* Whether the force has an event with a reason whose rule begins with one of these words. */
static bool was_told(const struct inquest *inquest, const char *force, const char *rules)
{
    text_list starts = text_split(arena, rules, ' ');

    EACH (event, inquest->after->events)
        if (text_equal(event->force, force) && needs_reason(event))
            EACH (start, starts)
                if (text_starts(event->rule, start))
                    return true;
    return false;
}

/* It follows the unit into any force that it may have passed to. */
static bool loss_was_told(const struct inquest *inquest, const struct unit *unit)
{
    struct index forces = {0};

    index_put(arena, &forces, unit->force, unit);
    EACH (event, inquest->after->events) {
        if (!event->force || !index_get(&forces, event->force))
            continue;
        if (text_of(event, "other"))
            index_put(arena, &forces, text_of(event, "other"), unit);
        if (text_equal(event->rule, "unit.loss") || event_fact(event, "surrendered") ||
            number_of(event, "drowned") == 100 ||
            text_equal(text_of(event, "absorbed"), unit->id) ||
            (text_equal(text_of(event, "unit"), unit->id) && needs_reason(event)))
            return true;
    }
    return false;
}

static void check_units(const struct inquest *inquest)
{
    struct index now = {0};

    EACH (unit, inquest->world->units)
        index_put(arena, &now, unit->id, unit);
    EACH (force, inquest->before->forces) {
        EACH (unit, force->units) {
            const struct unit *left = index_get(&now, unit->id);

            if ((!left || left->men < unit->men || left->half > unit->half) &&
                !loss_was_told(inquest, unit))
                unexplained(inquest, "suffered", unit->id);
        }
    }
}

static void check_lost_at(const struct inquest *inquest, int cell, const char *what)
{
    EACH (event, inquest->after->events)
        if (event->at == cell && event_fact(event, "fallen") &&
            text_equal(event->rule, "supply.depot") == text_equal(what, "a depot"))
            return;
    unexplained(inquest, "was lost", what);
}

static void check_ground(const struct inquest *inquest)
{
    EACH (holding, inquest->before->holdings)
        if (world_holding(inquest->world,
                          inquest->world->setting->map.cells[holding->place->at].place)
                ->owner != inquest->after->id)
            check_lost_at(inquest, holding->place->at, holding->place->id);
    EACH (depot, inquest->before->depots) {
        const struct depot *now = index_get_number(&inquest->world->depot_at, depot->at);

        if (!now || now->side != depot->side)
            check_lost_at(inquest, depot->at, "a depot");
    }
}

static const struct order *last_order(order_list orders, const char *force, enum order_kind kind)
{
    const struct order *last = NULL;

    for (int i = 0; i < orders.count; i++)
        if (orders.at[i].kind == kind && text_equal(orders.at[i].force, force))
            last = &orders.at[i];
    return last;
}

static bool marched_in(const struct inquest *inquest, const char *force, int segment)
{
    EACH (event, inquest->after->events)
        if (event->segment == segment && text_equal(event->force, force) &&
            (event_fact(event, "path") || event_fact(event, "banked")))
            return true;
    return false;
}

static bool has_pause(step_list route)
{
    EACH (step, route)
        if (step.kind != STEP_MARCH && step.kind != STEP_DROP)
            return true;
    return false;
}

/* By its own orders; or it is no more, and recruits or a brigade may have taken its name. */
static bool route_has_ceased(const struct inquest *inquest, const char *force)
{
    EACH (event, inquest->after->events)
        if (text_equal(event->rule, "unit.detach") && event_fact(event, "unit") &&
            text_equal(text_of(event, "other"), force))
            return true;
    EACH (event, inquest->after->events)
        if (text_equal(event->force, force) &&
            (text_equal(text_of(event, "result"), "joined") || event_fact(event, "boarded") ||
             event_fact(event, "destroyed")))
            return true;
    return false;
}

/* A force arrives, or marches in every segment that it was to, or is told why not. */
static void check_march(const struct inquest *inquest, const struct force *was, order_list orders)
{
    static const char halts[] =
        "order.lapse move.allowance move.contact move.stance move.evade move.overrun "
        "move.intercept move.sea move.leader supply.refuse battle.retreat unit.fatigue "
        "field.share march.fall-back march.impetuous battle.meeting river.impassable";
    const struct force *now = index_get(&inquest->world->force_named, was->id);
    const struct order *task = last_order(orders, was->id, ORDER_TASK);
    const struct order *forced = last_order(orders, was->id, ORDER_FORCED_MARCH);
    step_list route = task ? task->route : was->route;

    /* One that is rejoining is given a new route each turn. */
    if (!now || !route.count || (!task && was->task == TASK_REJOIN) ||
        route_has_ceased(inquest, was->id) || was_told(inquest, was->id, halts))
        return;
    if (!now->route.count && now->at != route_end(route, was->at))
        unexplained(inquest, "gave up its route", was->id);
    for (int segment = 1; now->route.count && !has_pause(route) && segment <= SEGMENTS; segment++)
        if ((segment <= MARCHING_SEGMENTS || (forced && forced->number)) &&
            !marched_in(inquest, was->id, segment))
            unexplained(inquest, "stood still", was->id);
}

static void try_game(int seed)
{
    struct world *world = random_begin(random_scenario(seed), seed);
    struct dice dice = random_dice(seed);

    rules_told = (struct index){0};
    while (random_goes_on(world, TURNS)) {
        const struct world *before = saved_and_loaded(world);
        order_list orders = random_orders(world, seed);

        assert_ok(engine_play(world, orders, &dice, NULL, err));
        check_telling(world->setting, world->events);
        EACH (side, world->sides) {
            struct inquest inquest = {seed, before->sides.at[side->id], world, side};

            if (side->dissolved)
                continue;
            check_units(&inquest);
            check_ground(&inquest);
            EACH (force, inquest.before->forces)
                check_march(&inquest, force, orders);
        }
    }
}

TEST(nothing_is_lost_and_nobody_halts_in_a_random_game_without_a_reason)
{
    assert_ok(templates = templates_load(arena, NULL, err));
    random_games(GAMES, try_game);
}

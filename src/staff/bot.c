/* The order of the bot's business, and how it words its orders. */
#include "staff/bot.h"

#include "base/text.h"
#include "orders/orders.h"
#include "staff/council.h"

#include <string.h>

enum { MOST_STEPS = 60 };

void command(struct council *council, const char *keyword, const struct force *force,
             const char *rest)
{
    struct arena *arena = council->arena;

    if (index_get(&council->spoken_for, force->id))
        return;
    list_add(arena, &council->lines,
             arena_printf(arena, "%s %s%s%s", keyword,
                          roster_name_as_typed(&council->roster, force->id), rest ? " " : "",
                          rest ? rest : ""));
}

void command_stance(struct council *council, const struct force *force, enum stance stance)
{
    const struct move_rules *rules = &council->rules->move;

    if (stance == STANCE_EVADE && !rules->evade.die)
        stance = STANCE_DEFEND;
    if (stance == STANCE_INTERCEPT && !rules->intercept.die)
        stance = STANCE_ATTACK;
    if (stance != force->stance)
        command(council, "STANCE", force, text_upper(council->arena, stance_names[stance]));
}

bool has_task(const struct council *council, const struct force *force)
{
    return index_get(&council->ordered, force->id);
}

bool command_march(struct council *council, const struct force *force, const struct reach *end,
                   const char *before, const char *after)
{
    struct arena *arena = council->arena;
    const char **labels = arena_array(arena, MOST_STEPS, sizeof *labels);
    bool whole = end->steps <= MOST_STEPS;
    int *goal = NEW(arena, int);
    text_list steps = {0};

    *goal = end->cell;
    index_put(arena, &council->goals, force->id, goal);
    for (const struct reach *reach = end; reach->before; reach = reach->before)
        if (reach->steps <= MOST_STEPS)
            labels[reach->steps - 1] = map_label(&council->setting->map, reach->cell);
    if (before)
        list_add(arena, &steps, before);
    for (int i = 0; i < MIN(end->steps, MOST_STEPS); i++)
        list_add(arena, &steps, labels[i]);
    if (after && whole)
        list_add(arena, &steps, after);
    index_put(arena, &council->ordered, force->id, force);
    if (steps.count)
        command(council, "MOVE", force, text_join(arena, steps, " "));
    else if (force->route.count || force->task)
        command(council, "HOLD", force, NULL);
    return whole;
}

const struct force *command_regroup(struct council *council, struct order order)
{
    struct arena *arena = council->arena;
    const struct force *force = roster_find(&council->roster, order.force);
    const char *other = name_as_typed(arena, order.other);
    text_list units = {0};

    EACH (id, order.units)
        list_add(arena, &units, name_as_typed(arena, id));
    if (order.how == REGROUP_SPLIT)
        command(council, "SPLIT", force, text_join(arena, units, ", "));
    else if (order.how == REGROUP_JOIN)
        command(council, "JOIN", force, arena_printf(arena, "TO %s", other));
    else
        command(council, "EMBARK", force, arena_printf(arena, "ON %s", other));
    roster_regroup(&council->roster, &order);
    return roster_find(&council->roster, order.other);
}

static int strongest_first(const void *left, const void *right)
{
    const struct force *a = *(struct force *const *)left;
    const struct force *b = *(struct force *const *)right;
    int order = COMPARE(force_strength(b), force_strength(a));

    return order ? order : strcmp(a->id, b->id);
}

/* The strongest choose first, and armies before the fleets that they may need. */
static void lead_forces(struct council *council)
{
    force_list forces = {0};

    EACH (force, council->roster.forces)
        if (force->units.count)
            list_add(council->arena, &forces, force);
    list_sort(&forces, strongest_first);
    for (int afloat = 0; afloat <= 1; afloat++) {
        EACH (listed, forces) {
            const struct force *force = roster_find(&council->roster, listed->id);

            if (force_is_fleet(force) != afloat || force->aboard || has_task(council, force))
                continue;
            if (afloat)
                lead_fleet(council, force);
            else if (!lead_scouts(council, force) && !send_to_army(council, force) &&
                     !send_hq(council, force))
                lead_army(council, force);
        }
    }
}

static void leave_alone(struct council *council, const char *id)
{
    if (id) {
        index_put(council->arena, &council->spoken_for, id, id);
        index_put(council->arena, &council->ordered, id, id);
    }
}

/* Returns whether somebody else is spending the side's money. */
static bool respect(struct council *council, text_list given)
{
    order_lines lines =
        given.count ? orders_read(council->arena, council->view, given) : (order_lines){0};
    bool spending = false;

    EACH (line, lines) {
        if (line.kind != LINE_ORDER)
            continue;
        leave_alone(council, line.order.force);
        leave_alone(council, line.order.task == TASK_REJOIN ? NULL : line.order.other);
        if (line.order.kind == ORDER_REGROUP && !line.order.withdrawn)
            roster_regroup(&council->roster, &line.order);
        spending = spending || line.order.kind == ORDER_REFIT || line.order.kind == ORDER_RECRUIT ||
                   line.order.kind == ORDER_DONATIVE;
    }
    return spending;
}

text_list bot_orders(struct arena *arena, const struct view *view, struct spared spared,
                     const char *temper)
{
    struct council council = {arena_new(),
                              view,
                              view->setting,
                              &view->setting->rules,
                              view->side,
                              temper,
                              .season = setting_season(view->setting, view->turn + 1)};
    text_list lines = {0};

    if (view->side->result == RESULT_PLAYING) {
        roster_open(&council.roster, council.arena, view);

        bool spending = respect(&council, spared.given) || spared.treasury;

        EACH (id, spared.forces)
            leave_alone(&council, id);
        appraise(&council);
        council.short_of_money = is_short_of_money(&council);
        group_forces(&council);
        lead_forces(&council);
        work_the_field(&council);
        spy_and_screen(&council);
        if (!spending)
            spend_money(&council);
    }
    EACH (line, council.lines)
        list_add(arena, &lines, arena_strdup(arena, line));
    arena_free(council.arena);
    return lines;
}

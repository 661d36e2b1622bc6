#include "engine/rehearsal.h"

#include "engine/battle/battle.h"

const struct dice *rehearsal_dice(struct arena *arena)
{
    struct dice *dice = NEW(arena, struct dice);
    int_list one = {0};

    list_add(arena, &one, 1);
    for (const char *const *rule = rule_names; *rule; rule++)
        list_add(arena, &dice->loaded, (struct loaded_dice){*rule, one, .repeat = true});
    return dice;
}

static void meet(struct turn *turn, struct marcher *marcher, int from)
{
    (void)from;
    if (!enemy_stands_at(turn, marcher, marcher->force->at))
        return;
    contact_give_way(turn, marcher);
    contact_pin(turn, marcher);
}

static void foresee_battles(struct turn *turn)
{
    EACH (marcher, turn->by_lot) {
        int cell = marcher->force->at;

        marcher->sallying = false;
        if (!is_alive(marcher) || marcher->force->within ||
            marcher->force->side != turn->rehearsal->side)
            continue;
        EACH (other, turn->present[cell]) {
            if (other->force->within || !can_meet(turn, marcher, other))
                continue;
            note_side(turn, force_event(turn, "forecast.battle", marcher), "enemy",
                      other->force->side);
            break;
        }
    }
}

const struct battle_system rehearsed_battle = {
    .march = {.may_step = contact_allows_step, .stepped = meet},
    .fight = foresee_battles,
};

void rehearsal_risk(struct turn *turn, const struct marcher *marcher, const char *cause,
                    dice_table losses, int column, const ratio likelihood)
{
    int faces = 0;
    int worst = 0;

    if (!likelihood[0] || !force_stacking(marcher->force))
        return;
    for (int face = 1; face <= losses.count; face++) {
        int percent = table_read(losses, face, MIN(column, losses.at[face - 1].count));

        faces += percent > 0;
        worst = MAX(worst, percent);
    }
    if (!faces)
        return;

    struct event *event = force_event(turn, "forecast.risk", marcher);

    note(turn, event, "cause", value_text(cause));
    note(turn, event, "chances", value_whole((int64_t)faces * likelihood[0]));
    note(turn, event, "of", value_whole((int64_t)losses.count * likelihood[1]));
    note(turn, event, "percent", value_whole(worst));
}

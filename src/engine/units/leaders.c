/* battle.leader */
#include "engine/units/units.h"

#include "engine/morale/morale.h"

static unit_list leaders_of(struct turn *turn, const struct force *force)
{
    unit_list leaders = {0};

    EACH (unit, force->units)
        if (turn->rules->battle.leader.die && unit_is_leader(unit))
            list_add(turn->arena, &leaders, unit);
    return leaders;
}

static struct event *tell_fate(struct turn *turn, const struct marcher *marcher,
                               const struct unit *leader, const char *fate)
{
    struct event *event = unit_event(turn, "battle.leader", marcher, leader);

    note(turn, event, "result", value_text(fate));
    return event;
}

/* The victor learns that it was a leader, but not his name. */
static void lose(struct turn *turn, struct marcher *marcher, struct unit *leader,
                 const struct marcher *victor, const char *fate)
{
    if (victor) {
        struct event *event = force_event(turn, "battle.leader", victor);

        note_side(turn, event, "enemy", marcher->force->side);
        note(turn, event, "result", value_text(fate));
    }
    turn_remove_unit(turn, marcher, leader);
    morale_move(turn, marcher->force->side, FOR_LEADER, -1, marcher->force->at, "battle.leader");
}

void leaders_capture(struct turn *turn, struct marcher *marcher, const struct marcher *victor)
{
    unit_list leaders = leaders_of(turn, marcher->force);
    const char *fate = victor ? "captured" : "fell";

    EACH (leader, leaders) {
        tell_fate(turn, marcher, leader, fate);
        lose(turn, marcher, leader, victor, fate);
    }
}

void leaders_lose(struct turn *turn, struct marcher *marcher, struct unit *leader,
                  const struct marcher *victor, bool captured, const char *cause)
{
    const char *fate = captured ? "captured" : "fell";

    note(turn, tell_fate(turn, marcher, leader, fate), "cause", value_text(cause));
    lose(turn, marcher, leader, victor, fate);
}

void leaders_face_defeat(struct turn *turn, struct marcher *marcher, const struct marcher *victor)
{
    const struct leader_fate_rules *rules = &turn->rules->battle.leader;
    unit_list leaders = leaders_of(turn, marcher->force);
    bool alone = force_is_leaders_alone(marcher->force);
    int modifier = alone ? -rules->destroyed : 0;

    if (alone && footing_of(turn, marcher) == AFLOAT) {
        leaders_capture(turn, marcher, victor);
        return;
    }
    EACH (leader, leaders) {
        int roll = cup_roll(&turn->cup, turn->segment, "battle.leader", leader->id, rules->die);
        bool escaped = roll + modifier > MAX(rules->falls, rules->captured);
        const char *lost = roll + modifier <= rules->falls ? "fell" : "captured";
        struct event *event = tell_fate(turn, marcher, leader, escaped ? "escaped" : lost);

        note_modified_roll(turn, event, roll, modifier);
        note(turn, event, "needs", value_whole(MAX(rules->falls, rules->captured) + 1));
        if (!escaped)
            lose(turn, marcher, leader, victor, lost);
    }
}

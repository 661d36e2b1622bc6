/* move.evade */
#include "engine/battle/battle.h"

bool evade_attempt(struct turn *turn, struct marcher *marcher, struct marcher *comer)
{
    const struct evade_rules *rules = &turn->rules->move.evade;
    struct party alone = party_of_one(turn, marcher);
    struct party pursuers = party_of_one(turn, comer);
    /* One that is at grips with another enemy already cannot break off. */
    bool engaged = false;

    EACH (other, turn->present[marcher->force->at])
        engaged = engaged ||
                  (other != comer && marcher->activity == PINNED && can_meet(turn, marcher, other));
    if (!rules->die || marcher->force->within)
        return false;

    int to = engaged ? NOWHERE : retreat_way(turn, marcher, &alone, &pursuers);

    if (to == NOWHERE) {
        lapse_event(turn, marcher, "EVADE", engaged ? "engaged" : "cornered");
        return false;
    }

    int speed = COMPARE(marcher->speed, comer->speed) * rules->faster;
    int leader = force_rating(marcher->force) - force_rating(comer->force);
    int roll = turn_roll(turn, "move.evade", marcher, rules->die);
    bool success = roll > 1 && roll + speed + leader >= rules->needs;
    struct event *event = force_event(turn, "move.evade", marcher);

    note_side(turn, event, "enemy", comer->force->side);
    note_modified_roll(turn, event, roll, speed + leader);
    note_amount(turn, event, "speed", fixed_of(speed));
    note_amount(turn, event, "leader", fixed_of(leader));
    note(turn, event, "needs", value_whole(rules->needs));
    note_if(turn, event, "natural", !success && roll + speed + leader >= rules->needs);
    note(turn, event, "success", value_bool(success));
    if (success) {
        note_cell(turn, event, "to", to);
        retreat_to(turn, marcher, to);
        turn_stop(marcher);
    }
    return success;
}

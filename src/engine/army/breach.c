#include "engine/army/breach.h"

#include "engine/units/units.h"
#include "world/army.h"

bool party_is_fortified(const struct party *party)
{
    EACH (marcher, party->forces)
        if (force_has_fortification(marcher->force))
            return true;
    return false;
}

bool breach_attempt(struct turn *turn, const struct party *defenders, int percent)
{
    if (percent < turn->rules->battle.breach)
        return false;
    EACH (marcher, defenders->forces) {
        const unit_list *units = &marcher->force->units;

        if (!force_has_fortification(marcher->force))
            continue;
        /* From the end, since one that is destroyed leaves the list. */
        for (int i = units->count - 1; i >= 0; i--)
            if (unit_is_fortification(units->at[i]))
                units_destroy(turn, marcher, units->at[i], "battle.breach");
        /* A garrison that was one force with its works can now retreat. */
        turn_set_pace(turn, marcher);
    }
    return true;
}

void breach_tell(struct turn *turn, const struct battle *battle, bool breached, bool carried)
{
    for (int attacking = 1; attacking >= 0; attacking--) {
        marcher_list leaders =
            party_spokesmen(turn, attacking ? &battle->attackers : &battle->defenders);

        EACH (leader, leaders) {
            struct event *event = force_event(turn, "battle.breach", leader);

            note(turn, event, "attacking", value_bool(attacking));
            note(turn, event, "percent", value_whole(turn->rules->battle.breach));
            note(turn, event, "breached", value_bool(breached));
            note(turn, event, "carried", value_bool(carried));
        }
    }
}

#include "engine/field/siege.h"

#include "engine/field/deploy.h"
#include "engine/units/units.h"

/* With nobody else there, a derived field shuts nobody in, even on an island. */
static bool can_be_besieged(const struct board *board, int side)
{
    EACH_SPOT (spot)
        if (board_bars(board, side, spot))
            return true;
    return index_get_number(&board->turn->map->fields, board->at);
}

void siege_review(struct board *board)
{
    struct index ways = {0};

    EACH (fighter, board->fighters)
        fighter->marcher->force->besieged = false;
    EACH (fighter, board->fighters) {
        struct unit *unit = fighter->unit;
        bool *free = index_get_number(&ways, fighter->side);

        if (!free) {
            free = arena_array(board->arena, SPOTS, sizeof *free);
            board_ways_out(board, fighter->side, free);
            index_put_number(board->arena, &ways, fighter->side, free);
        }
        unit->besieged = unit->spot && !has_way_out(board, free, unit->spot) &&
                         can_be_besieged(board, fighter->side);
        fighter->marcher->force->besieged |= unit->besieged;
    }
}

/* The enemy with the lowest lot who invests it, or NULL. */
static struct marcher *besieger_of(const struct turn *turn, const struct marcher *marcher)
{
    struct marcher *besieger = NULL;

    EACH (other, turn->present[marcher->force->at])
        if (is_investing(other) && can_meet(turn, marcher, other) &&
            (!besieger || other->lot < besieger->lot))
            besieger = other;
    return besieger;
}

/* Only those who are shut in lay down their arms. */
static void surrender(struct turn *turn, struct marcher *marcher, const struct marcher *besieger,
                      struct event *event)
{
    struct force *force = marcher->force;
    struct event *news = force_event(turn, "field.besieged", besieger);
    int64_t men = 0;

    for (int i = force->units.count - 1; i >= 0; i--) {
        struct unit *unit = force->units.at[i];

        if (unit->besieged) {
            men += unit->men;
            turn_remove_unit(turn, marcher, unit);
        }
    }
    force->besieged = false;
    note_if(turn, event, "surrendered", true);
    note(turn, event, "lost", value_whole(men));
    note_side(turn, news, "enemy", force->side);
    note(turn, news, "prisoners", value_whole(men));
}

static void endure(struct turn *turn, struct marcher *marcher)
{
    const struct surrender_rules *rules = &turn->rules->field.surrender;
    const struct marcher *besieger = besieger_of(turn, marcher);
    unit_list shut_in = {0};
    int turns = 0;

    EACH (unit, marcher->force->units) {
        if (unit->besieged) {
            list_add(turn->arena, &shut_in, unit);
            unit->invested++;
            turns = MAX(turns, unit->invested);
        }
    }

    struct event *event = force_event(turn, "field.besieged", marcher);
    int chance = (int)MIN(PERCENT, (int64_t)(turns - rules->after) * rules->chance);

    if (shut_in.count == 1)
        note(turn, event, "unit", value_text(shut_in.at[0]->id));
    if (shut_in.count < marcher->force->units.count)
        note(turn, event, "units", value_text(units_roll_call(turn, shut_in)));
    note(turn, event, "turns", value_whole(turns));
    if (!besieger || chance <= 0)
        return;

    int roll = turn_roll(turn, "field.besieged", marcher, PERCENT);

    note(turn, event, "chance", value_whole(chance));
    note(turn, event, "roll", value_whole(roll));
    if (roll <= chance)
        surrender(turn, marcher, besieger, event);
}

static void tell_besieger(const struct board *board, const struct marcher *marcher)
{
    struct turn *turn = board->turn;
    struct event *event = force_event(turn, "field.besieged", marcher);
    int side = marcher->force->side;
    int enemies = 0;
    int shut_in = 0;
    int brigades = 0;

    EACH (fighter, board->fighters) {
        bool enemy = fighter->unit->spot && are_hostile(turn, marcher, fighter->marcher);

        enemies += enemy;
        shut_in += enemy && fighter->unit->besieged;
        brigades += siege_can_use(fighter, side);
    }
    note_if(turn, event, "investing", true);
    note(turn, event, "closed", value_bool(shut_in && shut_in == enemies));
    note(turn, event, "shut_in", value_whole(shut_in));
    note(turn, event, "ring", value_whole(siege_ring(board, side).count));
    note(turn, event, "brigades", value_whole(brigades));
}

void siege_close(struct board *board)
{
    struct turn *turn = board->turn;
    struct index told = {0};
    struct index seen = {0};
    marcher_list besieged = {0};

    EACH (fighter, board->fighters) {
        struct marcher *marcher = fighter->marcher;

        if (index_get_number(&seen, marcher->number))
            continue;
        index_put_number(board->arena, &seen, marcher->number, marcher);
        if (marcher->force->besieged)
            list_add(board->arena, &besieged, marcher);
        if (is_investing(marcher) && enemy_in_the_open(turn, marcher, board->at) &&
            !index_get_number(&told, fighter->side)) {
            index_put_number(board->arena, &told, fighter->side, marcher);
            tell_besieger(board, marcher);
        }
    }
    EACH (marcher, besieged)
        endure(turn, marcher);
}

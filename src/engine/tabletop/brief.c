/*
 * What a party sees of a battle that is awaited: no more of the enemy than fighting it would show.
 */
#include "engine/tabletop/settle.h"

#include "engine/field/deploy.h"
#include "engine/field/sketch.h"
#include "engine/intel/intel.h"

static void note_approach(struct turn *turn, struct event *event, const struct marcher *attacker)
{
    enum direction back;

    if (!attacker->attack ||
        !grid_direction(&turn->map->grid, attacker->force->at, attacker->came_from, &back))
        return;
    note(turn, event, "edge", value_text(direction_names[back]));
    note_if(turn, event, "river", map_crosses_river(turn->map, attacker->force->at, back));
}

static void brief_party(struct turn *turn, const struct battle *battle, bool attacking,
                        const struct board *board)
{
    const struct party *party = attacking ? &battle->attackers : &battle->defenders;
    const struct party *foes = attacking ? &battle->defenders : &battle->attackers;
    struct index shown = {0};

    EACH (marcher, party->forces) {
        int side = marcher->force->side;
        struct event *event = force_event(turn, "battle.tabletop", marcher);

        note_if(turn, event, "awaited", true);
        if (index_get_number(&shown, side))
            continue;
        index_put_number(turn->arena, &shown, side, marcher);
        intel_show(turn, side, battle->at);
        note_side(turn, event, "enemy", foes->leader->force->side);
        note(turn, event, "attacking", value_bool(attacking));
        note_approach(turn, event, battle->attackers.leader);
        if (board)
            sketch_note(board, event);
    }
}

/*
 * How they draw up is for the players. Those who were not told which way to face look at the foe.
 */
static struct board *set_out_field(struct turn *turn, int at)
{
    struct board *board = board_open(turn, at);

    deploy_arrivals(board, true);
    EACH (fighter, board->fighters)
        if (fighter->unit->spot && !fighter_told(fighter)->face)
            board_face_nearest_enemy(board, fighter);
    return board;
}

void tabletop_brief(struct turn *turn, const struct battle *battle)
{
    struct board *board = rules_have_field(turn->rules) ? set_out_field(turn, battle->at) : NULL;

    brief_party(turn, battle, true, board);
    brief_party(turn, battle, false, board);
    if (board)
        board_close(board);
}

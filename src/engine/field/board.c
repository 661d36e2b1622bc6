#include "engine/field/board.h"

#include "world/brigade.h"

#include <string.h>

bool takes_the_field(const struct turn *turn, const struct marcher *marcher)
{
    return is_alive(marcher) && !marcher->force->within && footing_of(turn, marcher) == ASHORE;
}

bool cell_is_shared(const struct turn *turn, int cell)
{
    int_list sides = {0};

    EACH (marcher, turn->present[cell]) {
        bool known = !takes_the_field(turn, marcher);

        EACH (side, sides) {
            if (!known && standing_between(turn, side, marcher->force->side) != ALLIED)
                return true;
            known = known || side == marcher->force->side;
        }
        if (!known)
            list_add(turn->arena, &sides, marcher->force->side);
    }
    return false;
}

/* Among friends nothing is left to chance, so that a forecast can say who will stand where. */
static int64_t lot_for(const struct board *board, const char *rule, const char *subject)
{
    struct turn *turn = board->turn;

    return board->shared ? cup_lot(&turn->cup, turn->segment, rule, subject) : 0;
}

/* field.initiative. Under rules that keep no morale or experience, they are below zero. */
static int initiative_of(const struct initiative_rules *rules, const struct fighter *fighter)
{
    const struct unit *unit = fighter->unit;
    fixed worth = rules->quality * unit->quality + rules->morale * MAX(0, unit->morale) +
                  rules->experience * MAX(0, unit->experience) - rules->fatigue * unit->fatigue;
    int initiative = (int)((fixed_of(rules->base) - worth) / FIXED_ONE);

    return MAX(1 + fighter->troop->slow, initiative);
}

static int by_initiative(const void *left, const void *right)
{
    const struct fighter *a = *(struct fighter *const *)left;
    const struct fighter *b = *(struct fighter *const *)right;

    if (a->initiative != b->initiative)
        return a->initiative - b->initiative;
    return a->lot != b->lot ? COMPARE(a->lot, b->lot) : strcmp(a->unit->id, b->unit->id);
}

static void enrol(struct board *board, struct marcher *marcher, struct unit *unit)
{
    struct fighter *fighter = NEW(board->arena, struct fighter);

    *fighter = (struct fighter){
        .unit = unit,
        .marcher = marcher,
        .troop = field_troop(board->rules, unit->type),
        .arm = unit->type->arm,
        .side = marcher->force->side,
        .lot = lot_for(board, "field.initiative", unit->id),
    };
    fighter->initiative = initiative_of(&board->rules->initiative, fighter);
    list_add(board->arena, &board->fighters, fighter);
}

void board_add_work(struct board *board, const struct work *work)
{
    for (int beside = -1; beside <= 1; beside++) {
        uint8_t *level = &board->cover[work->spot][turned(work->facing, beside)];

        *level = (uint8_t)MAX(*level, work->level);
    }
}

/* A place's walls are works all round each spot of its town. */
static void raise_works(struct board *board)
{
    const struct place *place = board->turn->map->cells[board->at].place;
    int walls = place ? CLAMP(place->walls, 0, board->rules->fort.highest) : 0;

    EACH_SPOT (spot)
        if (board->ground.at[spot].kind == GROUND_TOWN)
            memset(board->cover[spot], walls, sizeof board->cover[spot]);
    EACH (work, board->turn->world->works)
        if (work->at == board->at)
            board_add_work(board, work);
}

/* river.impassable: against a defender it has no ford or bridge. */
static void close_rivers(struct board *board)
{
    EACH_SPOT (spot) {
        struct patch *patch = &board->ground.at[spot];

        if (board->shared && patch->water == WATER_IMPASSABLE && patch->cost) {
            patch->road = false;
            ground_change(board->rules, patch, GROUND_WATER);
            board->changed[spot] = true;
        }
    }
}

static void draw_lots(struct board *board)
{
    int64_t lot = lot_for(board, "field.deploy", map_label(board->turn->map, board->at));

    EACH_SPOT (spot)
        board->lots[spot] = ground_noise((int)(lot % (1 << 20)), spot, 0) * SPOTS + spot;
}

struct board *board_open(struct turn *turn, int cell)
{
    struct arena *arena = arena_new();
    struct board *board = NEW(arena, struct board);

    board->turn = turn;
    board->arena = arena;
    board->rules = &turn->rules->field;
    board->at = cell;
    board->shared = cell_is_shared(turn, cell);
    ground_lay(board->rules, turn->map, cell, &board->ground);
    close_rivers(board);
    raise_works(board);
    draw_lots(board);
    EACH (marcher, turn->present[cell])
        EACH (unit, marcher->force->units)
            if (takes_the_field(turn, marcher) && unit->status != STATUS_SHATTERED)
                enrol(board, marcher, unit);
    list_sort(&board->fighters, by_initiative);
    /* A scenario or an umpire may have given two sides one spot. The quicker keeps it. */
    EACH (fighter, board->fighters) {
        int spot = fighter->unit->spot;
        fighter_list *there = &board->on[spot];

        if (there->count && there->at[0]->side != fighter->side)
            fighter->unit->spot = NO_SPOT;
        else if (spot)
            list_add(arena, there, fighter);
    }
    return board;
}

void board_close(struct board *board)
{
    arena_free(board->arena);
}

void board_put(struct board *board, struct fighter *fighter, int spot)
{
    struct unit *unit = fighter->unit;
    fighter_list *left = &board->on[unit->spot];

    if (spot == unit->spot)
        return;
    for (int i = left->count - 1; i >= 0; i--)
        if (left->at[i] == fighter)
            list_remove(left, i);
    unit->spot = spot;
    unit->loose = !spot || spot != fighter_told(fighter)->post;
    unit->told.dug = 0;
    if (spot) {
        fighter->last = spot;
        list_add(board->arena, &board->on[spot], fighter);
    }
}

bool board_bars(const struct board *board, int side, int spot)
{
    return board->on[spot].count &&
           standing_between(board->turn, side, board->on[spot].at[0]->side) != ALLIED;
}

int64_t fighter_spaces(const struct fighter *fighter)
{
    return fighter->unit->men * fighter->troop->frontage / FIXED_ONE;
}

int64_t board_spaces(const struct board *board, int spot)
{
    int64_t spaces = 0;

    EACH (fighter, board->on[spot])
        spaces += fighter_spaces(fighter);
    return spaces;
}

bool board_has_room(const struct board *board, const struct fighter *fighter, int spot)
{
    if (spot == fighter->unit->spot || !board->on[spot].count)
        return true;
    return board->on[spot].at[0]->side == fighter->side &&
           board_spaces(board, spot) + fighter_spaces(fighter) <= board->rules->room;
}

int board_best_cover(const struct board *board, int spot)
{
    int level = 0;

    for (int way = 0; way < DIRECTIONS; way++)
        level = MAX(level, board->cover[spot][way]);
    return level;
}

int board_all_round_cover(const struct board *board, int spot)
{
    int level = HIGHEST_WORK;

    for (int way = 0; way < DIRECTIONS; way++)
        level = MIN(level, board->cover[spot][way]);
    return level;
}

void board_ways_out(const struct board *board, int side, bool free[SPOTS])
{
    bool barred[SPOTS];

    for (int spot = 0; spot < SPOTS; spot++) {
        barred[spot] = board_bars(board, side, spot);
        free[spot] = board->ground.at[spot].exit && board->ground.at[spot].cost && !barred[spot];
    }
    ground_flood(&board->ground, barred, free);
}

/* A scenario may stand a unit on ground that nobody can enter, and it can still step off. */
bool has_way_out(const struct board *board, const bool free[SPOTS], int spot)
{
    bool found = free[spot] || board->ground.at[spot].exit;

    for (enum direction way = NORTH; way <= WEST; way += 2)
        found = found || free[spot + spot_steps[way]];
    return found;
}

void board_face_nearest_enemy(const struct board *board, struct fighter *fighter)
{
    int64_t least = INT64_MAX;

    EACH (other, board->fighters) {
        int spot = other->unit->spot;

        if (!spot || !are_hostile(board->turn, fighter->marcher, other->marcher))
            continue;

        int east = spot_column(spot) - spot_column(fighter->unit->spot);
        int south = spot_row(spot) - spot_row(fighter->unit->spot);
        int64_t score = (int64_t)(east * east + south * south) * LOTS + board->lots[spot];

        if (score < least) {
            least = score;
            fighter->unit->facing = direction_of(east, south);
        }
    }
}

int fighter_rank(const struct fighter *fighter)
{
    return fighter->unit->rank ? fighter->unit->rank : fighter->troop->rank;
}

bool fighter_bears_arms(const struct fighter *fighter)
{
    return fighter->unit->men && unit_is_combatant(fighter->unit);
}

const struct instructions *fighter_told(const struct fighter *fighter)
{
    const struct instructions *told = &fighter->unit->told;

    return told->at == fighter->marcher->force->at ? told : &NO_INSTRUCTIONS;
}

#include "engine/field/works.h"

/* The level that a work facing this way would improve on: the weakest that it would cover. */
static int weakest(const uint8_t cover[DIRECTIONS], enum direction facing)
{
    int sides = MIN(cover[turned(facing, -1)], cover[turned(facing, 1)]);

    return MIN(cover[facing], sides);
}

/* All round: the facing that raises most of the weakest ways, and of those the nearest its own. */
static enum direction next_facing(const struct board *board, const struct unit *unit)
{
    const uint8_t *cover = board->cover[unit->spot];
    int lowest = board_all_round_cover(board, unit->spot);
    enum direction best = unit->facing;
    int most = 0;

    for (int eighths = 0; eighths < DIRECTIONS; eighths++) {
        enum direction facing = turned(unit->facing, eighths);
        int raised = 0;

        for (int beside = -1; beside <= 1; beside++)
            raised += cover[turned(facing, beside)] == lowest;
        if (raised > most) {
            most = raised;
            best = facing;
        }
    }
    return best;
}

static void record(struct board *board, struct work built)
{
    struct world *world = board->turn->world;
    struct work *work = NULL;

    EACH (known, world->works)
        work = work_compare(known, &built) ? work : known;
    if (!work)
        work = table_add_row(world, table_named("works"));
    *work = built;
    board_add_work(board, work);
}

static void dig(struct board *board, const struct fighter *fighter)
{
    const struct fort_rules *rules = &board->rules->fort;
    struct turn *turn = board->turn;
    struct unit *unit = fighter->unit;
    bool all_round = unit->told.build == ASPECT_ALL_ROUND;
    enum direction facing = all_round ? next_facing(board, unit) : direction_in(unit->told.build);
    int level = weakest(board->cover[unit->spot], facing) + 1;

    if (level <= rules->highest && ++unit->told.dug < rules->turns * level)
        return;

    struct event *event = unit_event(turn, "fort.build", fighter->marcher, unit);

    unit->told.dug = 0;
    if (level <= rules->highest)
        record(board, (struct work){board->at, unit->spot, facing, fighter->side, level});

    bool ringed = board_all_round_cover(board, unit->spot) >= level;

    note(turn, event, "spot", value_text(spot_label(unit->spot)));
    note(turn, event, "facing", value_text(direction_names[facing]));
    note(turn, event, "level", value_whole(MIN(level, rules->highest)));
    note_if(turn, event, "all_round", ringed);
    note_if(turn, event, "needless", level > rules->highest);
    if (!all_round || ringed || level > rules->highest)
        unit->told.build = ASPECT_NONE;
}

void works_dig(struct board *board)
{
    EACH (fighter, board->fighters) {
        const struct instructions *told = fighter_told(fighter);

        if (told->build && fighter->unit->spot && has_arrived(fighter->marcher))
            dig(board, fighter);
    }
}

#include "engine/field/fray.h"

#include "engine/field/deploy.h"

enum { PERCENT = 100, FINE = 1000000 };

bool fighter_stands(const struct fighter *fighter)
{
    return fighter->camp && fighter->unit->spot && !fighter->trial.nerve &&
           fighter_bears_arms(fighter);
}

/* The spaces of the foes who stand on a spot; or of those alone who strike at `aim`. */
static int64_t spaces_against(const struct board *board, const struct fighter *fighter, int spot,
                              int aim)
{
    int64_t spaces = 0;

    EACH (other, board->on[spot])
        if (are_foes(fighter, other) && fighter_stands(other) &&
            (!aim || (other->target && other->target->unit->spot == aim)))
            spaces += MAX(1, fighter_spaces(other));
    return spaces;
}

int fray_open_flanks(const struct fray *fray, const struct fighter *fighter)
{
    const struct board *board = fray->board;
    int spot = fighter->unit->spot;
    enum direction facing = fighter->unit->facing;
    int64_t front = 0;
    int open = 0;

    /* fort.all-round */
    if (board_all_round_cover(board, spot))
        return 0;
    for (int eighths = -1; eighths <= 1; eighths++)
        front += spaces_against(board, fighter, spot + spot_steps[turned(facing, eighths)], spot);

    bool overlapped = front && fixed_of(front) >= board_spaces(board, spot) * board->rules->overlap;

    for (int hand = -1; hand <= 1; hand += 2) {
        int beside = spot + spot_steps[turned(facing, 2 * hand)];
        bool turning = overlapped && board->ground.at[beside].cost && !board->on[beside].count;

        for (int eighths = 2; eighths <= DIRECTIONS / 2; eighths++)
            turning = turning ||
                      spaces_against(board, fighter,
                                     spot + spot_steps[turned(facing, eighths * hand)], NO_SPOT);
        open += turning;
    }
    return open;
}

int fray_cover(const struct fray *fray, const struct fighter *fighter, int from)
{
    int spot = fighter->unit->spot;

    return fray->board->cover[spot][spot_bearing(spot, from)];
}

void fray_strike(struct fray *fray, struct fighter *victim, int64_t men)
{
    int lost = (int)MIN(men, victim->unit->men);

    fray->struck = true;
    victim->trial.under_fire = true;
    victim->trial.hit = victim->trial.hit || lost;
    victim->unit->men -= lost;
    victim->struck = victim->struck || lost;
    if (lost && !victim->unit->men) {
        victim->trial.nerve = NERVE_SHATTERS;
        board_put(fray->board, victim, NO_SPOT);
    }
}

static enum attitude attitude_of(const struct fighter *fighter)
{
    const struct marcher *marcher = fighter->marcher;

    if (!fighter_bears_arms(fighter))
        return ATTITUDE_EVADE;
    if (fighter->unit->attitude)
        return fighter->unit->attitude;
    if (marcher->attack || marcher->sallying)
        return ATTITUDE_ATTACK;
    return marcher->force->stance == STANCE_EVADE ? ATTITUDE_EVADE : ATTITUDE_DEFEND;
}

static void take_sides(struct fray *fray)
{
    struct board *board = fray->board;
    struct index attackers = {0};
    struct index defenders = {0};

    EACH (marcher, fray->battle->attackers.forces)
        index_put_number(board->arena, &attackers, marcher->number, marcher);
    EACH (marcher, fray->battle->defenders.forces)
        index_put_number(board->arena, &defenders, marcher->number, marcher);
    EACH (fighter, board->fighters) {
        if (index_get_number(&attackers, fighter->marcher->number))
            fighter->camp = ATTACKERS;
        else if (index_get_number(&defenders, fighter->marcher->number))
            fighter->camp = DEFENDERS;
        fighter->attitude = attitude_of(fighter);
        fighter->men = fighter->unit->men;
    }
}

/* field.deploy: those who have had the field to themselves see the enemy come, and draw up. */
static void form_up(struct fray *fray)
{
    struct board *board = fray->board;
    fighter_list holders = {0};
    bool alone = true;

    EACH (fighter, board->fighters) {
        if (fighter->camp != DEFENDERS)
            alone = alone && !fighter->unit->spot;
        else if (!fighter->marcher->attack && !fighter_told(fighter)->face)
            list_add(board->arena, &holders, fighter);
    }
    if (alone && fray->line)
        deploy_line(board, holders, fray->line, fray->front);
    deploy_arrivals(board, true);
    EACH (fighter, board->fighters)
        fighter->first = fighter->last = fighter->unit->spot;
}

static void play_round(struct fray *fray)
{
    fray->struck = false;
    fray->round++;
    rally_begin_round(fray);
    tactics_move(fray);
    rally_after_moves(fray);
    tactics_aim(fray);
    for (int phase = 0; fray->way->phases[phase]; phase++) {
        EACH (fighter, fray->board->fighters)
            if (fighter_stands(fighter) && fighter->target && fighter->target->unit->spot)
                fray->way->phases[phase](fray, fighter);
        rally_after_blows(fray);
    }
    if (fray->way->clash)
        fray->way->clash(fray);
    rally_end_round(fray);
    fray->rounds += fray->struck;
}

/* The share of a camp's fighting men who are lost or broken, in millionths. */
static int64_t spent(const struct fray *fray, enum camp camp)
{
    int64_t all = 0;
    int64_t left = 0;

    EACH (fighter, fray->board->fighters) {
        if (fighter->camp != camp || (fighter->unit->men && !fighter_bears_arms(fighter)))
            continue;
        all += fighter->men;
        left += fighter_stands(fighter) ? fighter->unit->men : 0;
    }
    return all ? (all - left) * FINE / all : FINE;
}

bool fray_gives_way(const struct fray *fray, enum camp camp)
{
    return spent(fray, camp) * PERCENT >= (int64_t)fray->board->rules->gives_way * FINE;
}

static bool will_fight(const struct fray *fray, enum camp camp)
{
    EACH (fighter, fray->board->fighters)
        if (fighter->camp == camp && fighter_stands(fighter) && fighter->attitude != ATTITUDE_EVADE)
            return true;
    return false;
}

/* BYSTANDERS if the two never came to grips, since a cannonade takes no ground. */
static enum camp beaten_camp(const struct fray *fray)
{
    if (will_fight(fray, ATTACKERS) != will_fight(fray, DEFENDERS))
        return will_fight(fray, ATTACKERS) ? DEFENDERS : ATTACKERS;
    if (!fray->at_grips && !fray_gives_way(fray, ATTACKERS) && !fray_gives_way(fray, DEFENDERS))
        return BYSTANDERS;
    return spent(fray, DEFENDERS) > spent(fray, ATTACKERS) ? DEFENDERS : ATTACKERS;
}

void fray_fight(struct turn *turn, const struct battle *battle, const struct way_of_fighting *way)
{
    const struct field_rules *rules = &turn->rules->field;

    if (!rally_open_battle(turn, battle))
        return;

    struct fray fray = {board_open(turn, battle->at), turn, battle, .way = way};

    take_sides(&fray);
    if (deploy_entry(turn, battle->attackers.leader, &fray.front))
        fray.line = MIDDLE_SPOT;
    if (way->open)
        way->open(&fray);
    form_up(&fray);
    for (int round = 0; fray.rounds < rules->rounds && round - fray.rounds <= rules->approach &&
                        !fray_gives_way(&fray, ATTACKERS) && !fray_gives_way(&fray, DEFENDERS);
         round++)
        play_round(&fray);
    aftermath_settle(&fray, beaten_camp(&fray));
    board_close(fray.board);
}

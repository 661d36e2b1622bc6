/* What a preset can ask about a unit on the field. */
#include "engine/rally/scene.h"

#include "world/stands.h"

enum { GRADES = MORALE_E };

bool foe_is_beside(const struct fray *fray, const struct fighter *fighter, int spot)
{
    for (int way = 0; spot && way < DIRECTIONS; way++)
        EACH (other, fray->board->on[spot + spot_steps[way]])
            if (are_foes(fighter, other) && fighter_stands(other))
                return true;
    return false;
}

bool is_engaged(const struct fray *fray, const struct fighter *fighter)
{
    return foe_is_beside(fray, fighter, fighter->unit->spot);
}

int losses_of(const struct fighter *fighter)
{
    return (int)((int64_t)(fighter->men - fighter->unit->men) * PERCENT / MAX(1, fighter->men));
}

static bool has_stands(const struct scene *scene, const struct unit *unit)
{
    return scene->turn->rules->field.fighting == FIGHTING_MELEE && unit->type->harness.stands;
}

int piece_of(const struct scene *scene)
{
    const struct unit_type *type = scene->fighter->unit->type;

    if (has_stands(scene, scene->fighter->unit))
        return (int)div_up(type->men, type->harness.stands);
    return MAX(1, type->men * scene->preset->piece / PERCENT);
}

static bool is_last_stand(const struct scene *scene)
{
    const struct unit *unit = scene->fighter->unit;

    return scene->fighter->attitude == ATTITUDE_LAST_DITCH ||
           (has_stands(scene, unit) ? unit_stands(unit) == 1 : unit->men <= piece_of(scene));
}

static bool is_armoured(const struct scene *scene, const struct unit *unit)
{
    enum troop_type type = unit_troop_type(unit);

    if (!has_stands(scene, unit))
        return unit->type->weight == WEIGHT_HEAVY;
    return type == KNIGHT_FOOT || (type >= CATAPHRACTS && type <= MEDIUM_KNIGHTS);
}

static bool is_formed(const struct scene *scene, const struct fighter *fighter)
{
    if (has_stands(scene, fighter->unit))
        return unit_troop_type(fighter->unit) <= MEDIUM_FOOT;
    return fighter->arm == ARM_INFANTRY && fighter->attitude != ATTITUDE_SKIRMISH;
}

static int inches_to(const struct scene *scene, const struct fighter *other)
{
    int spot = scene->fighter->unit->spot;

    return spot && other
               ? spot_distance(spot, other->unit->spot) * scene->fray->board->rules->inches
               : OUT_OF_REACH;
}

static bool has_moved(const struct fighter *fighter)
{
    return fighter->unit->spot != fighter->trial.began;
}

static bool hides(enum ground_kind kind)
{
    return kind == GROUND_WOOD || kind == GROUND_HILL || kind == GROUND_TOWN || kind == GROUND_CRAG;
}

static bool sees(const struct board *board, int from, int to)
{
    for (int spot = from; (spot += spot_steps[spot_bearing(spot, to)]) != to;)
        if (hides(board->ground.at[spot].kind))
            return false;
    return true;
}

static bool foe_counts(const struct scene *scene, const struct fighter *foe, enum figure figure)
{
    const struct fray *fray = scene->fray;
    int spot = scene->fighter->unit->spot;

    if (figure == ITS_THREAT)
        return has_moved(foe) || is_engaged(fray, foe);
    if (figure == IS_SEEN)
        return sees(fray->board, foe->unit->spot, spot);
    return figure != IS_IN_RANGE ||
           spot_distance(foe->unit->spot, spot) <= fray->way->reach(fray, foe);
}

/* In inches, of the standing foes who count for this figure. */
static int nearest_foe(const struct scene *scene, enum figure figure)
{
    int least = OUT_OF_REACH;

    EACH (foe, scene->fray->board->fighters)
        if (are_foes(scene->fighter, foe) && fighter_stands(foe) && inches_to(scene, foe) < least &&
            foe_counts(scene, foe, figure))
            least = inches_to(scene, foe);
    return least;
}

/* From 1, the best. They are the morale classes, or else the grades of quality spread over them. */
static int grade_of(const struct scene *scene, const struct unit *unit)
{
    if (has_stands(scene, unit))
        return (int)unit_morale_class(&scene->turn->rules->melee, unit);
    if (!unit->quality)
        return (1 + GRADES) / 2;
    return GRADES -
           ((unit->quality - 1) * (GRADES - 1) + (BEST_QUALITY - 1) / 2) / (BEST_QUALITY - 1);
}

/* The mean of those who began the battle with it, to the nearest. */
static int force_grade(const struct scene *scene)
{
    int sum = grade_of(scene, scene->fighter->unit);
    int count = 1;

    EACH (other, scene->fray->board->fighters) {
        if (other != scene->fighter && other->marcher == scene->marcher &&
            !unit_is_leader(other->unit)) {
            sum += grade_of(scene, other->unit);
            count++;
        }
    }
    return (sum + count / 2) / count;
}

bool is_in_cover(const struct board *board, int spot)
{
    enum ground_kind kind = board->ground.at[spot].kind;

    return kind == GROUND_WOOD || kind == GROUND_TOWN || board_best_cover(board, spot);
}

static int rating_of(const struct fighter *leader)
{
    return leader ? leader->unit->rating : 0;
}

/* Those that turn on where it stands. */
static int figure_of_place(const struct scene *scene, enum figure figure)
{
    const struct fray *fray = scene->fray;
    const struct fighter *fighter = scene->fighter;

    switch (figure) {
    case ITS_LEADER:
        return inches_to(scene, hq_over(fray, fighter));
    case ITS_CHIEF:
        return inches_to(scene, chief_over(fray, fighter));
    case ITS_RATING:
        return rating_of(hq_over(fray, fighter));
    case IS_ENGAGED:
        return is_engaged(fray, fighter);
    case IS_MOVED:
        return has_moved(fighter);
    case IS_IN_COVER:
        return is_in_cover(fray->board, fighter->unit->spot);
    case IS_SEEN:
    case IS_IN_RANGE:
        return nearest_foe(scene, figure) < OUT_OF_REACH;
    default:
        return nearest_foe(scene, figure);
    }
}

int scene_figure(const struct scene *scene, int figure)
{
    if (scene->army)
        return scene->army->figures[figure];

    const struct field_rules *field = scene->fray->board->rules;
    const struct fighter *fighter = scene->fighter;
    const struct unit *unit = fighter->unit;
    enum arm arm = fighter->arm;

    if (figure >= FIGURES)
        return (int)(fighter->trial.marks >> (unsigned)(figure - FIGURES) & 1U);
    switch (figure) {
    case ITS_GRADE:
        return grade_of(scene, unit);
    case ITS_FORCE_GRADE:
        return force_grade(scene);
    case ITS_LOSSES:
        return losses_of(fighter);
    case ITS_SIZE:
        return (int)((int64_t)unit->men * PERCENT / MAX(1, unit->type->men));
    case ITS_POINTS:
        return fighter->trial.points;
    case ITS_ROUNDS:
        return scene->fray->round - fighter->trial.marked_in;
    case ITS_MOVE:
        return fighter->troop->pace * field->inches / field->ground[GROUND_OPEN].cost;
    case IS_UNDER_FIRE:
        return fighter->trial.under_fire;
    case IS_LAST_STAND:
        return is_last_stand(scene);
    case IS_INFANTRY:
        return arm == ARM_INFANTRY;
    case IS_CAVALRY:
        return arm == ARM_CAVALRY;
    case IS_ARTILLERY:
        return arm == ARM_ARTILLERY;
    case IS_MILITIA:
        return arm == ARM_MILITIA;
    case IS_HQ:
        return arm == ARM_HQ;
    case IS_ARMOURED:
        return is_armoured(scene, unit);
    case IS_FORMED:
        return is_formed(scene, fighter);
    default:
        return figure_of_place(scene, (enum figure)figure);
    }
}

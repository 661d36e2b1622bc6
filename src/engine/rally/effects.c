/* What a clause can do to a unit, other than move it. */
#include "engine/rally/scene.h"

static void end_with(struct scene *scene, const char *result)
{
    scene->outcome.result = result;
    scene->outcome.changed = true;
}

static void take_off(struct scene *scene, enum unit_fate fate, const char *result)
{
    scene->fighter->trial.fate = fate;
    board_put(scene->fray->board, scene->fighter, NO_SPOT);
    end_with(scene, result);
}

/* One that is free to turn again faces the enemy at once. */
static void set_mark(struct scene *scene, int mark, bool borne)
{
    struct fighter *fighter = scene->fighter;
    struct outcome *outcome = &scene->outcome;
    unsigned bit = 1U << (unsigned)mark;
    bool could_turn = !rally_bars(scene->fray, fighter, BAR_TURN);

    if (borne)
        fighter->trial.marked_in = scene->fray->round;
    if (borne == !!(fighter->trial.marks & bit))
        return;
    fighter->trial.marks ^= bit;
    list_add(scene->turn->arena, borne ? &outcome->marked : &outcome->cleared,
             scene->preset->marks.at[mark].name);
    outcome->changed = true;
    if (!could_turn && fighter->unit->spot && !rally_bars(scene->fray, fighter, BAR_TURN))
        board_face_nearest_enemy(scene->fray->board, fighter);
}

static void change_points(struct scene *scene, int by)
{
    const struct point_rules *rules = &scene->preset->points;
    int *points = &scene->fighter->trial.points;
    int change = CLAMP(*points + by, MIN(*points, rules->keeps), rules->most) - *points;

    *points += change;
    scene->outcome.added += MAX(0, change);
    scene->outcome.shed += MAX(0, -change);
    scene->outcome.changed |= change != 0;
}

static void lose_men(struct scene *scene, int64_t men)
{
    struct unit *unit = scene->fighter->unit;
    int lost = (int)MIN(men, unit->men);

    unit->men -= lost;
    scene->fighter->trial.stragglers += lost;
    scene->outcome.lost += lost;
    scene->outcome.changed |= lost != 0;
    if (lost && !unit->men)
        take_off(scene, IT_IS_LOST, "destroyed");
}

static void regain_men(struct scene *scene, int64_t men)
{
    struct unit *unit = scene->fighter->unit;
    int regained = (int)MIN(men, scene->fighter->men - unit->men);

    unit->men += regained;
    scene->outcome.regained += regained;
    scene->outcome.changed |= regained != 0;
}

/* They call for no further check. */
static void suffer_free_blows(struct scene *scene)
{
    struct fray *fray = scene->fray;
    struct fighter *fighter = scene->fighter;
    int men = fighter->unit->men;
    bool struck = fighter->struck;
    bool hit = fighter->trial.hit;

    EACH (foe, fray->board->fighters) {
        if (!fighter->unit->spot || !are_foes(fighter, foe) || !fighter_stands(foe) ||
            spot_distance(foe->unit->spot, fighter->unit->spot) > 1 ||
            rally_bars(fray, foe, BAR_STRIKE))
            continue;
        fray->way->free_blow(fray, foe, fighter);
        scene->outcome.blows++;
        scene->outcome.changed = true;
    }
    fighter->struck = struck;
    fighter->trial.hit = hit;
    scene->outcome.lost += men - fighter->unit->men;
}

/* The men who pass from one to the other are no loss to either. */
static void converge(struct scene *scene, int inches)
{
    const struct board *board = scene->fray->board;
    struct fighter *fighter = scene->fighter;
    struct unit *unit = fighter->unit;

    EACH (other, board->fighters) {
        if (other == fighter || other->marcher != fighter->marcher || !unit->spot ||
            !other->unit->spot || other->unit->type != unit->type ||
            other->trial.marks != fighter->trial.marks || other->men + unit->men > MOST_MEN ||
            spot_distance(unit->spot, other->unit->spot) * board->rules->inches > inches)
            continue;
        other->unit->men += unit->men;
        other->men += unit->men;
        fighter->men -= unit->men;
        unit->men = 0;
        scene->outcome.joined = other->unit->id;
        take_off(scene, IT_MERGES, "joined");
    }
}

static void make_rout(struct scene *scene)
{
    struct fighter *fighter = scene->fighter;

    if (!fighter->unit->spot || fighter->trial.nerve >= NERVE_ROUTS ||
        fighter->trial.routed_in == scene->fray->round)
        return;
    fighter->trial.routed_in = scene->fray->round;
    end_with(scene, "routed");
    rally_fail(scene->fray, fighter, NERVE_ROUTS);
}

void effect_on_unit(struct scene *scene, const struct effect *effect)
{
    struct fighter *fighter = scene->fighter;
    int rolled = scene_amount(scene, &effect->amount);
    int amount = MAX(0, rolled);

    switch (effect->verb) {
    case DO_MARK:
    case DO_CLEAR:
        set_mark(scene, effect->mark, effect->verb == DO_MARK);
        break;
    case DO_ADD:
    case DO_SHED:
        change_points(scene, effect->verb == DO_ADD ? amount : -amount);
        break;
    case DO_LOSE:
        lose_men(scene, (int64_t)amount * piece_of(scene));
        break;
    case DO_REGAIN:
        regain_men(scene, (int64_t)amount * piece_of(scene));
        break;
    case DO_STRAGGLE:
        lose_men(scene, (int64_t)fighter->unit->men * amount / PERCENT);
        break;
    case DO_FREE_BLOW:
        suffer_free_blows(scene);
        break;
    case DO_CONVERGE:
        converge(scene, amount);
        break;
    case DO_DESTROY:
        take_off(scene, IT_IS_LOST, "destroyed");
        break;
    case DO_SURRENDER:
        take_off(scene, IT_IS_LOST, "surrendered");
        break;
    case DO_SHATTER:
        take_off(scene, IT_SHATTERS, "shattered");
        break;
    case DO_LEAVE:
        take_off(scene, IT_SURVIVES, "left");
        break;
    case DO_ROUT:
        make_rout(scene);
        break;
    default:
        flight_make(scene, effect->verb, amount);
    }
    nerve_review(scene->fray, fighter);
}

/* When a battle on the field is over: the telling, the count, and who leaves. */
#include "engine/field/fray.h"

#include "engine/brigade/brigade.h"
#include "engine/field/deploy.h"
#include "engine/field/siege.h"
#include "engine/field/sketch.h"
#include "engine/morale/morale.h"

#include <string.h>

/* One party's part in it. */
struct tally {
    const struct party *party;
    enum camp camp;
    int brigades;
    int broken;
    int64_t men;
    int64_t lost;
    fixed stacking;
    marcher_list spokesmen;
    LIST(struct event *) events; /* beside those */
};

static void tell_entry(struct turn *turn, const struct marcher *marcher)
{
    enum direction entry;

    if (marcher->attack && deploy_entry(turn, marcher, &entry))
        note(turn, force_event(turn, "field.deploy", marcher), "edge",
             value_text(direction_names[entry]));
}

/* The events are begun here, so that each comes before those of its brigades. */
static struct tally begin_tally(const struct fray *fray, const struct party *party, enum camp camp)
{
    struct turn *turn = fray->turn;
    struct tally tally = {party, camp, .spokesmen = party_spokesmen(turn, party)};

    EACH (marcher, party->forces) {
        tell_entry(turn, marcher);
        tally.stacking += force_stacking(marcher->force);
    }
    EACH (spokesman, tally.spokesmen) {
        struct event *event = force_event(turn, "field.battle", spokesman);

        list_add(turn->arena, &tally.events, event);
    }
    return tally;
}

static void tell_of(struct fray *fray, struct fighter *fighter)
{
    struct turn *turn = fray->turn;
    struct unit *unit = fighter->unit;
    struct event *event = fray->way->account(fray, fighter);

    if (!event && unit->men < fighter->men)
        event = unit_event(turn, "field.battle", fighter->marcher, unit);
    if (event) {
        note(turn, event, "men", value_whole(fighter->men));
        note(turn, event, "lost", value_whole(fighter->men - unit->men));
    }
    fray->way->remarks(fray, fighter);
    rally_conclude(fray, fighter);
}

/* With the stragglers of those who routed, and what the shattered lost. */
static void count(const struct fray *fray, struct tally *tally)
{
    EACH (fighter, fray->board->fighters) {
        if (fighter->camp != tally->camp)
            continue;
        tally->brigades++;
        tally->broken += fighter->trial.nerve != NERVE_STANDS;
        tally->men += fighter->men;
        tally->lost += fighter->men - fighter->unit->men;
    }
}

static void tell(const struct fray *fray, const struct tally *ours, const struct tally *theirs,
                 enum camp beaten)
{
    struct turn *turn = fray->turn;
    int told = fray->board->rules->told;
    const char *decided = beaten == ours->camp ? "lost" : "won";

    EACH (event, ours->events) {
        note_side(turn, event, "enemy", theirs->party->leader->force->side);
        note(turn, event, "attacking", value_bool(ours->camp == ATTACKERS));
        note(turn, event, "result", value_text(beaten ? decided : "drawn"));
        note(turn, event, "won", value_bool(beaten == theirs->camp));
        note_if(turn, event, "gave_way", beaten && fray_gives_way(fray, beaten));
        note(turn, event, "rounds", value_whole(fray->rounds));
        note(turn, event, "brigades", value_whole(ours->brigades));
        note(turn, event, "broken", value_whole(ours->broken));
        note(turn, event, "men", value_whole(ours->men));
        note(turn, event, "lost", value_whole(ours->lost));
        note(turn, event, "enemy_brigades", value_whole(theirs->brigades));
        note(turn, event, "enemy_broken", value_whole(theirs->broken));
        note(turn, event, "enemy_lost", value_whole((theirs->lost + told / 2) / told * told));
        sketch_note(fray->board, event);
    }
}

/* Though beaten, it stays while some of it are shut in or stand to the last, or its siege holds. */
static bool holds_on(const struct fray *fray, const struct marcher *marcher, bool gave_way)
{
    EACH (fighter, fray->board->fighters)
        if (fighter->marcher == marcher && fighter->unit->spot && fighter->unit->force &&
            (fighter->unit->besieged ||
             (fighter_stands(fighter) &&
              (fighter->attitude == ATTITUDE_LAST_DITCH || (is_investing(marcher) && !gave_way)))))
            return true;
    return false;
}

static void leave_the_field(struct fray *fray, const struct tally *beaten,
                            const struct tally *winners)
{
    struct party leaving = {.leader = beaten->party->leader};
    bool gave_way = fray_gives_way(fray, beaten->camp);

    EACH (marcher, beaten->party->forces)
        if (!holds_on(fray, marcher, gave_way))
            list_add(fray->turn->arena, &leaving.forces, marcher);
    EACH (marcher, leaving.forces)
        EACH (unit, marcher->force->units)
            unit->told = NO_INSTRUCTIONS;
    rally_give_way(fray->turn, &leaving, winners->party, true);
}

static void move_morale(const struct fray *fray, const struct tally *winners,
                        const struct tally *beaten)
{
    struct turn *turn = fray->turn;
    int at = fray->battle->at;

    brigades_after_battle(turn, at, winners->party->forces, beaten->party->forces,
                          winners->lost + beaten->lost);
    EACH (spokesman, winners->spokesmen)
        morale_after_battle(turn, spokesman->force->side, beaten->stacking, +1, at, "field.battle");
    EACH (spokesman, beaten->spokesmen)
        morale_after_battle(turn, spokesman->force->side, beaten->stacking, -1, at, "field.battle");
}

/* Nobody acts any more, and a reader looks for his brigades by name. */
static int by_id(const void *a, const void *b)
{
    return strcmp((*(struct fighter *const *)a)->unit->id, (*(struct fighter *const *)b)->unit->id);
}

void aftermath_settle(struct fray *fray, enum camp beaten)
{
    struct tally attack = begin_tally(fray, &fray->battle->attackers, ATTACKERS);
    struct tally defence = begin_tally(fray, &fray->battle->defenders, DEFENDERS);
    const struct tally *losers = beaten == ATTACKERS ? &attack : &defence;
    const struct tally *winners = beaten == ATTACKERS ? &defence : &attack;

    siege_review(fray->board);
    list_sort(&fray->board->fighters, by_id);
    EACH (fighter, fray->board->fighters)
        if (fighter->camp)
            tell_of(fray, fighter);
    count(fray, &attack);
    count(fray, &defence);
    tell(fray, &attack, &defence, beaten);
    tell(fray, &defence, &attack, beaten);
    if (!beaten)
        return;
    if (fray->rounds)
        move_morale(fray, winners, losers);
    leave_the_field(fray, losers, winners);
}

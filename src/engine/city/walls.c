/* city.walls: who is inside them. */
#include "engine/city/gates.h"

bool walls_are_friendly(const struct turn *turn, const struct marcher *marcher)
{
    return turn->rules->city.siege.die &&
           is_friendly_place(turn, marcher->force->side, marcher->force->at) &&
           footing_of(turn, marcher) == ASHORE;
}

bool is_besieging(const struct turn *turn, const struct marcher *marcher)
{
    return marcher->force->siege && !marcher->force->route.count && place_to_take(turn, marcher);
}

/* A force's cell, as it appears to that force. */
struct threat {
    bool any;
    fixed friends; /* strength in the open */
    fixed enemies;
    fixed besiegers; /* stacking of infantry */
    fixed garrison;  /* stacking */
};

static struct threat threat_to(const struct turn *turn, const struct marcher *marcher)
{
    struct threat threat = {0};

    EACH (other, turn->present[marcher->force->at]) {
        const struct force *force = other->force;

        if (footing_of(turn, other) != ASHORE)
            continue;
        if (force->within) {
            threat.garrison += force_stacking(force);
            continue;
        }
        if (standing_between(turn, marcher->force->side, force->side) == ALLIED)
            threat.friends += force_strength(force);
        if (!are_hostile(turn, marcher, other))
            continue;
        threat.any = true;
        threat.enemies += force_strength(force);
        threat.besiegers += is_besieging(turn, other) && !other->attack
                                ? force_stacking_of(force, ARM_INFANTRY)
                                : 0;
    }
    return threat;
}

/* Why the force goes within the walls, or NULL if it does not. */
static const char *reason_to_shelter(const struct turn *turn, const struct marcher *marcher)
{
    const struct move_rules *rules = &turn->rules->move;
    const int *shelter = turn->rules->city.siege.shelter;

    if (marcher->force->within || marcher->attack || marcher->sallying ||
        !walls_are_friendly(turn, marcher))
        return NULL;

    struct threat threat = threat_to(turn, marcher);

    if (!threat.any || overwhelms(rules, threat.friends, threat.enemies))
        return NULL;
    if (!force_seeks_battle(marcher->force))
        return "stance";
    if (overwhelms(rules, threat.enemies, threat.friends) ||
        (threat.enemies && threat.enemies * shelter[1] >= threat.friends * shelter[0]))
        return "outnumbered";
    return threat.besiegers ? "siege" : NULL;
}

/* First those whose stance says so, since their going may leave the rest too few to stay out. */
void walls_shelter(struct turn *turn, int cell)
{
    for (int bold = 0; turn->map->cells[cell].place && bold <= 1; bold++) {
        marcher_list going = {0};

        EACH (marcher, turn->present[cell]) {
            const char *reason = force_seeks_battle(marcher->force) == bold
                                     ? reason_to_shelter(turn, marcher)
                                     : NULL;

            if (reason) {
                list_add(turn->arena, &going, marcher);
                note(turn, force_event(turn, "city.walls", marcher), "reason", value_text(reason));
            }
        }
        EACH (marcher, going)
            marcher->force->within = true;
    }
}

static void review(const struct turn *turn, const struct marcher *marcher)
{
    struct force *force = marcher->force;
    struct threat threat = threat_to(turn, marcher);

    force->within =
        force->within && threat.any && !marcher->sallying && walls_are_friendly(turn, marcher);
    force->besieged =
        force->within && threat.besiegers >= siege_needs(&turn->rules->city.siege, threat.garrison);
}

static void review_place(struct turn *turn, const struct place *place)
{
    walls_shelter(turn, place->at);
    EACH (marcher, turn->present[place->at])
        if (marcher->force->within)
            review(turn, marcher);
}

void walls_review(struct turn *turn)
{
    /* A rehearsal has few forces among many places, and the order of places decides nothing. */
    if (!turn->rehearsal) {
        EACH (holding, turn->world->holdings)
            review_place(turn, holding->place);
        return;
    }
    EACH (marcher, turn->marchers) {
        int cell = marcher->force->at;

        if (is_alive(marcher) && turn->map->cells[cell].place &&
            turn->present[cell].at[0] == marcher)
            review_place(turn, turn->map->cells[cell].place);
    }
}

static bool may_step(struct turn *turn, struct marcher *marcher, int to)
{
    (void)to;
    if (!marcher->force->besieged)
        return true;
    lapse_event(turn, marcher, "MOVE", "besieged");
    force_halt(marcher->force);
    return false;
}

const struct march_hooks siege_hooks = {.may_step = may_step};

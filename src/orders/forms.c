/* The table of orders, from which they are read and their reference is written. */
#include "orders/parser.h"

const char *const order_kind_names[] = {
    [ORDER_REGROUP] = "regroup",
    [ORDER_TASK] = "task",
    [ORDER_FORCED_MARCH] = "forced march",
    [ORDER_STANCE] = "stance",
    [ORDER_RECON] = "recon",
    [ORDER_SCREEN] = "screen",
    [ORDER_OPERATIONS] = "operations",
    [ORDER_SPY] = "spy",
    [ORDER_LOSSES] = "losses",
    [ORDER_SUMMONS] = "summons",
    [ORDER_SIEGE] = "siege",
    [ORDER_PILLAGE] = "pillage",
    [ORDER_SALLY] = "sally",
    [ORDER_PLACE] = "place",
    [ORDER_FACE] = "face",
    [ORDER_AIM] = "aim",
    [ORDER_ATTITUDE] = "attitude",
    [ORDER_RANK] = "rank",
    [ORDER_DISMOUNT] = "dismount",
    [ORDER_FORTIFY] = "fortify",
    [ORDER_MERGE] = "merge",
    [ORDER_REFIT] = "refit",
    [ORDER_RECRUIT] = "recruit",
    [ORDER_DONATIVE] = "donative",
    [ORDER_DRAW] = "draw",
    [ORDER_CONCEDE] = "concede",
    [ORDER_KINDS] = NULL,
};

static bool has_foraging(const struct setting *setting)
{
    return setting->rules.supply.system == SUPPLY_FORAGE;
}

static bool has_depots(const struct setting *setting)
{
    return setting->rules.supply.system != SUPPLY_NONE;
}

static bool has_brigades(const struct setting *setting)
{
    return rules_have_brigades(&setting->rules);
}

static bool has_trains(const struct setting *setting)
{
    return has_foraging(setting) && setting->rules.move.train.load;
}

static bool has_devastation(const struct setting *setting)
{
    return has_foraging(setting) && setting->rules.supply.devastation.lifts_in;
}

static bool has_forced_marches(const struct setting *setting)
{
    return setting->rules.move.forced.most;
}

static bool has_recon(const struct setting *setting)
{
    return setting->rules.recon.die;
}

static bool has_screens(const struct setting *setting)
{
    return setting->rules.recon.cover;
}

static bool has_march_markers(const struct setting *setting)
{
    return setting->rules.march.operations;
}

static bool has_spies(const struct setting *setting)
{
    return setting->rules.operations.intelligence;
}

static bool has_summonses(const struct setting *setting)
{
    return setting->rules.city.summons.die;
}

static bool has_sieges(const struct setting *setting)
{
    return setting->rules.city.siege.die;
}

static bool has_field(const struct setting *setting)
{
    return rules_have_field(&setting->rules);
}

static bool has_dismounting(const struct setting *setting)
{
    EACH (type, setting->rules.units)
        if (type.harness.on_foot)
            return rules_have_melee(&setting->rules);
    return false;
}

static bool has_any_sieges(const struct setting *setting)
{
    return has_sieges(setting) || has_field(setting);
}

static bool has_works(const struct setting *setting)
{
    return has_field(setting) && setting->rules.field.fort.men;
}

static bool has_pillage(const struct setting *setting)
{
    return setting->rules.city.pillage.months;
}

static bool has_ships(const struct setting *setting)
{
    return setting->rules.move.sea.landing;
}

static bool has_money(const struct setting *setting)
{
    return setting->money && setting->rules.money.months;
}

static bool has_levies(const struct setting *setting)
{
    return has_money(setting) || setting->rules.money.industry;
}

static bool has_refits(const struct setting *setting)
{
    return has_money(setting) && setting->rules.money.refit[0];
}

static bool has_donatives(const struct setting *setting)
{
    return setting->money && setting->rules.morale.donative.price;
}

#define SYNONYMS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* clang-format off */
const struct order_form order_forms[] = {
    {"MOVE", SYNONYMS("march", "sail"), ORDER_TASK, ANY_FORCE,
     {"MOVE force step...",
      "A step is a direction, a neighbouring cell, TO any cell or place, FORAGE so many MP, "
      "DEVASTATE, DROP a unit, or for a fleet LAND at a cell. What is left of the route goes on "
      "next turn."},
     NULL, read_route},
    {"HOLD", SYNONYMS("halt"), ORDER_TASK, ANY_FORCE,
     {"HOLD force", "Stand and forage, giving up any route or siege."},
     NULL, read_hold},
    {"DEPOT", NULL, ORDER_TASK, TROOPS_ASHORE,
     {"DEPOT force", "Stand and put spare supply into a depot, until it is full."},
     has_depots, read_depot},
    {"LOAD", NULL, ORDER_TASK, TROOPS_ASHORE,
     {"LOAD force", "Stand and fill the trains from a friendly place or depot."},
     has_trains, read_load},
    {"DEVASTATE", NULL, ORDER_TASK, TROOPS_ASHORE,
     {"DEVASTATE force", "Lay waste the cell, so that it feeds armies worse."},
     has_devastation, read_devastate},
    {"FORCEMARCH", SYNONYMS("force-march", "forcedmarch", "forced-march", "force march", "forced march"),
     ORDER_FORCED_MARCH, TROOPS_ASHORE,
     {"FORCEMARCH force MP",
      "March on in the third segment, at the risk of losses. This turn only; NONE takes it back."},
     has_forced_marches, read_forced_march},
    {"STANCE", NULL, ORDER_STANCE, ANY_FORCE,
     {"STANCE force ATTACK|DEFEND|EVADE|INTERCEPT",
      "On DEFEND it starts no battle, and keeps within friendly walls. On EVADE it also "
      "tries to slip away. On INTERCEPT it pounces on enemies who pass. It stands until changed."},
     NULL, read_stance},
    {"LOSSES", NULL, ORDER_LOSSES, ANY_FORCE,
     {"LOSSES force unit-or-type...", "Which units are lost first. It stands until changed."},
     NULL, read_losses},

    {"RECON", SYNONYMS("reconnoitre", "reconnoiter"), ORDER_RECON, ANY_TROOPS,
     {"RECON force",
      "Its cavalry, if in no army, tries to look into the cells of enemies whom it comes beside. "
      "It stands until you add NONE."},
     has_recon, read_recon},
    {"SCREEN", NULL, ORDER_SCREEN, ANY_TROOPS,
     {"SCREEN force",
      "Show one unit of its cavalry, and so hinder enemy scouts. It stands until you add NONE."},
     has_screens, read_screen},
    {"OPERATIONS", NULL, ORDER_OPERATIONS, TROOPS_ASHORE,
     {"OPERATIONS force MARCH [segment...]",
      "An HQ spends a marker on the force's first roll on the march table, or one in each segment "
      "named. This turn only; NONE takes it back."},
     has_march_markers, read_operations},
    {"SPY", NULL, ORDER_SPY, ANY_FORCE,
     {"SPY force ON hq",
      "An HQ spends markers to list the units of an enemy army, named by its HQ or by the cell "
      "where that was last seen. This turn only; NONE takes it back."},
     has_spies, read_spy},

    {"RAIL", SYNONYMS("entrain"), ORDER_TASK, TROOPS_ASHORE,
     {"RAIL force TO cell",
      "Ride from the track where it stands to a place or cell, over track that you take for yours."},
     rail_is_used, read_rail},
    {"WRECK", NULL, ORDER_TASK, TROOPS_ASHORE,
     {"WRECK force", "Stand for the turn and tear up the track in its cell."},
     rail_is_used, read_wreck},
    {"REPAIR", NULL, ORDER_TASK, TROOPS_ASHORE,
     {"REPAIR force", "Stand for the turn and relay the wrecked track in its cell."},
     rail_is_used, read_repair},

    {"SUMMON", NULL, ORDER_SUMMONS, ANY_TROOPS,
     {"SUMMON force",
      "Call on a place with no garrison to surrender, where the force stands or its route ends."},
     has_summonses, read_nothing_more},
    {"BESIEGE", SYNONYMS("siege", "beseige", "invest"), ORDER_SIEGE, ANY_TROOPS,
     {"BESIEGE force",
      "Starve out the place where it stands or its route ends, turn after turn until it falls."},
     has_any_sieges, read_besiege},
    {"ASSAULT", NULL, ORDER_SIEGE, ANY_TROOPS,
     {"ASSAULT force", "Besiege, and storm the walls once: quicker, at a cost in men."},
     has_sieges, read_assault},
    {"SALLY", NULL, ORDER_SALLY, TROOPS_ASHORE,
     {"SALLY force", "Come out of the walls and attack the enemy there, in the first segment."},
     has_sieges, read_sally},
    {"PILLAGE", NULL, ORDER_PILLAGE, ANY_TROOPS,
     {"PILLAGE force",
      "Plunder the region where it stands or its route ends, which then pays nobody for a time."},
     has_pillage, read_nothing_more},

    {"ATTACK", NULL, ORDER_SALLY, TROOPS_ASHORE,
     {"ATTACK force", "Attack the enemy who shares its cell, in the first segment."},
     has_field, read_attack},
    {"PLACE", NULL, ORDER_PLACE, BRIGADES,
     {"PLACE brigade spot",
      "Go to a spot, such as 7-7, of the field where it stands or its route ends. Here and below, "
      "a force's name means all its brigades, and NONE leaves the matter to them."},
     has_field, read_spot},
    {"FACE", NULL, ORDER_FACE, BRIGADES,
     {"FACE brigade direction", "Face that way on that field, wherever the enemy comes from."},
     has_field, read_face},
    {"AIM", NULL, ORDER_AIM, BRIGADES,
     {"AIM brigade spot", "In a battle on that field, go for the enemy nearest to the spot."},
     has_field, read_spot},
    {"ATTITUDE", NULL, ORDER_ATTITUDE, BRIGADES,
     {"ATTITUDE brigade ASSAULT|ATTACK|DEFEND|LAST-DITCH|SKIRMISH|EVADE",
      "How hard it fights. It stands until changed."},
     has_field, read_attitude},
    {"RANK", NULL, ORDER_RANK, BRIGADES,
     {"RANK brigade 1|2|3", "In the front line, in reserve or at the rear. It stands until changed."},
     has_field, read_rank},
    {"DISMOUNT", NULL, ORDER_DISMOUNT, BRIGADES,
     {"DISMOUNT brigade", "Fight on foot, if it may. It stands until DISMOUNT brigade NONE."},
     has_dismounting, read_dismount},
    {"FORTIFY", SYNONYMS("entrench"), ORDER_FORTIFY, BRIGADES,
     {"FORTIFY brigade [direction]",
      "Build a work, or raise one a level, on its spot: facing that way, or else all round."},
     has_works, read_fortify},

    {"SPLIT", SYNONYMS("detach"), ORDER_REGROUP, ANY_FORCE,
     {"SPLIT force units... [AS name]",
      "Form a new force, which the same mail can order. Without AS it takes its first unit's name. "
      "Units go by name, or as in \"2 legion\"."},
     NULL, read_split},
    {"TRANSFER", NULL, ORDER_REGROUP, ANY_FORCE,
     {"TRANSFER force units... TO force", "Give units to another force in the same cell."},
     NULL, read_transfer},
    {"JOIN", NULL, ORDER_REGROUP, ANY_FORCE,
     {"JOIN force TO force", "The first force becomes part of the second, in the same cell."},
     NULL, read_join},
    {"REJOIN", NULL, ORDER_TASK, TROOPS_ASHORE,
     {"REJOIN force [TO force]",
      "March back to the force that it left, or to another, wherever that goes, and become part of "
      "it. A brigade leaves its force by being named in an order, as in MOVE US1IN TO Richmond."},
     has_brigades, read_rejoin},
    {"EMBARK", NULL, ORDER_REGROUP, ANY_TROOPS,
     {"EMBARK force ON fleet",
      "Go aboard a fleet in the same cell or beside it. Then MOVE the fleet TO a port or a shore."},
     has_ships, read_embark},
    {"MERGE", NULL, ORDER_MERGE, ANY_FORCE,
     {"MERGE force", "Join its half units of one family in pairs, at the weaker strength."},
     NULL, read_merge},

    {"REFIT", NULL, ORDER_REFIT, ANY_FORCE,
     {"REFIT force [units...]", "Pay to make half units whole, in a region that could raise them."},
     has_refits, read_refit},
    {"RECRUIT", NULL, ORDER_RECRUIT, THE_SIDE,
     {"RECRUIT [number] type AT place", "Raise units, which muster there at the turn's close."},
     has_levies, read_recruit},
    {"DONATIVE", NULL, ORDER_DONATIVE, THE_SIDE,
     {"DONATIVE sum", "Spend money on the army's morale."},
     has_donatives, read_donative},
    {"OFFER DRAW", SYNONYMS("offer a draw"), ORDER_DRAW, THE_SIDE,
     {"OFFER DRAW", "The war ends in a draw once every side offers one. It stands until changed."},
     NULL, read_nothing_more},
    {"CONCEDE", NULL, ORDER_CONCEDE, THE_SIDE,
     {"CONCEDE side", "Give up the war. Name your own side, to show that you mean it."},
     NULL, read_concede},
    {0},
};
/* clang-format on */

order_helps orders_help(struct arena *arena, const struct setting *setting)
{
    order_helps helps = {0};

    for (const struct order_form *form = order_forms; form->keyword; form++)
        if (!setting || !form->allowed || form->allowed(setting))
            list_add(arena, &helps, form->help);
    return helps;
}

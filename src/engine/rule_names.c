#include "engine/engine.h"

/* clang-format off */
const char *const rule_names[] = {
    "order.lapse",

    "move.allowance", "move.cost", "move.minimum", "move.bank", "move.force-march",
    "move.force-march-loss", "move.train", "move.leader", "move.contact", "move.stance",
    "move.evade", "move.overrun", "move.intercept", "move.sea",

    "army.reorganise", "army.group", "army.drop", "army.conceal", "army.combine", "march.table",
    "march.large-army", "march.operations", "march.slow", "march.fall-back", "march.impetuous",
    "operations.gain", "battle.meeting", "battle.breach", "demoralize.effect", "demoralize.rally",
    "intel.operation", "recon.attempt", "recon.cover", "recon.immunity",

    "supply.gather", "supply.forage", "supply.eat", "supply.carry", "supply.train", "supply.depot",
    "supply.sea", "supply.shortfall", "supply.recover", "supply.refuse", "supply.attrition",
    "supply.devastate",

    "line.contact", "line.supply", "line.comms", "ammo.resupply", "ammo.raiders", "hunger.morale",
    "hunger.desertion", "hunger.dissolve", "morale.unit", "unit.fatigue", "unit.experience",
    "unit.detach", "intel.detect",

    "unit.loss", "unit.half", "unit.consolidate", "unit.regroup", "unit.reinforce", "unit.refit",
    "unit.recruit", "unit.upkeep", "unit.mutiny",

    "battle.odds", "battle.remnant", "battle.retreat", "battle.leader", "battle.naval",
    "battle.tabletop",

    "field.share", "field.deploy", "field.battle", "field.initiative", "field.fire", "field.close",
    "field.flank", "field.check", "field.besieged", "fort.build", "fort.all-round", "shatter.loss",
    "shatter.reform", "battery.frontage",

    "melee.strike", "melee.shoot", "melee.fatigue", "melee.worn", "melee.morale", "melee.pair-off",
    "melee.small-scale", "melee.heavy-horse", "melee.dismount", "melee.rough", "melee.early-wear",
    "melee.horse-first", "melee.bow-armour", "river.stream", "river.minor", "river.moderate",
    "river.fords", "river.major", "river.impassable", "terrain.retain", "terrain.neutral",
    "terrain.removal",

    "city.occupy", "city.walls", "city.summon", "city.siege", "city.pillage", "city.tax",

    "morale.political", "morale.military", "morale.donative", "morale.fade",

    "intel.sight", "intel.chit", "intel.reveal", "intel.age",

    "rail.move", "rail.revert", "rail.wreck", "rail.repair", "river.sail", "pontoon.bridge",
    "naval.fire", "naval.damage", "naval.battery", "laurels.land", "laurels.naval", "laurels.battery",
    "laurels.raid",

    "victory.check",
    NULL,
};

const struct rule_modifier rule_modifiers[] = {
    {"battle.odds", "leader", "battle.leader"},
    {"battle.odds", "morale", "morale.military"},
    {"battle.odds", "alone", "army.combine"},
    {"battle.odds", "demoralized", "demoralize.effect"},
    {"march.table", "size", "march.large-army"},
    {"recon.attempt", "cover", "recon.cover"},
    {"battle.naval", "leader", "battle.leader"},
    {"battle.naval", "morale", "morale.military"},
    {"field.fire", "initiative", "field.initiative"},
    {"field.fire", "all_round", "fort.all-round"},
    {"field.fire", "battery", "battery.frontage"},
    {"melee.strike", "heavy_horse", "melee.heavy-horse"},
    {"melee.strike", "small_scale", "melee.small-scale"},
    {"melee.strike", "stream", "river.stream"},
    {"melee.strike", "bank", "river.minor"},
    {"melee.strike", "wading", "river.moderate"},
    {"melee.shoot", "bow_armour", "melee.bow-armour"},
    {"melee.shoot", "small_scale", "melee.small-scale"},
    {"melee.worn", "early", "melee.early-wear"},
    {"melee.morale", "bank", "river.minor"},
    {"melee.morale", "charging", "river.moderate"},
    {"melee.morale", "crossing", "river.major"},
    {"melee.morale", "rough", "melee.rough"},
    {0},
};
/* clang-format on */

text_list engine_rule_names(struct arena *arena, const struct rules *rules)
{
    text_list presets = preset_names(arena, rules);
    text_list names = {0};

    for (const char *const *rule = rule_names; *rule; rule++)
        list_add(arena, &names, *rule);
    EACH (preset, presets)
        list_add(arena, &names, preset);
    return names;
}

#include "world/rules_fields.h"

#include "world/rules.h"

const char *const arm_names[] = {"infantry", "cavalry",  "artillery", "train",         "hq", "ship",
                                 "militia",  "engineer", "battery",   "fortification", NULL};
const char *const morale_track_names[] = {"political", "military", NULL};
static const char *const weight_names[] = {"light", "heavy", NULL};
static const char *const supply_kind_names[] = {"none", "forage", "lines", NULL};
static const char *const echelon_names[] = {"corps", "army", NULL};
static const char *const battle_kind_names[] = {"none", "odds", "field", NULL};

/* clang-format off */

const struct record terrain_record = RECORD(struct terrain,
    FIELD(struct terrain, supply, BY_SEASON(100000)),
    FIELD(struct terrain, road, BY_SEASON(1000)),
    FIELD(struct terrain, offroad, BY_SEASON(1000)),
    FIELD(struct terrain, sail, BY_SEASON(1000)),
    FIELD(struct terrain, defence, WHOLE(-10, 10)),
    FIELD(struct terrain, impassable, FIELD_BOOL));

const struct record unit_type_record = RECORD(struct unit_type,
    FIELD(struct unit_type, arm, FIELD_CHOICE, .choices = arm_names),
    FIELD(struct unit_type, weight, FIELD_CHOICE, .choices = weight_names),
    FIELD(struct unit_type, speed, WHOLE(0, 100)),
    FIELD(struct unit_type, stacking, NUMBER(0, 1000)),
    FIELD(struct unit_type, strength, NUMBER(0, 100000)),
    FIELD(struct unit_type, men, WHOLE(0, 1000000)),
    FIELD(struct unit_type, missile, FIELD_BOOL),
    FIELD(struct unit_type, carries, NUMBER(0, 1000000)),
    FIELD(struct unit_type, rally, SECTION(preset_record)),
    FIELD(struct unit_type, armour, WHOLE(0, 100)),
    FIELD(struct unit_type, price, WHOLE(0, 100000)),
    FIELD(struct unit_type, family, FIELD_NAME),
    FIELD(struct unit_type, people, FIELD_NAME),
    FIELD_AS("class", struct unit_type, training, FIELD_CHOICE, .choices = class_names),
    FIELD(struct unit_type, supreme, FIELD_BOOL),
    FIELD_AS("troop", struct unit_type, harness.troop, FIELD_CHOICE, .choices = troop_type_names),
    FIELD_AS("stands", struct unit_type, harness.stands, WHOLE(0, MOST_STANDS)),
    FIELD_AS("morale_class", struct unit_type, harness.morale_class, FIELD_CHOICE, .choices = morale_class_names),
    FIELD_AS("weapon", struct unit_type, harness.weapon_name, FIELD_NAME),
    FIELD_AS("fierce", struct unit_type, harness.fierce, FIELD_BOOL),
    FIELD_AS("on_foot", struct unit_type, harness.on_foot, FIELD_CHOICE, .choices = troop_type_names),
    FIELD_AS("dismounted", struct unit_type, harness.dismounted, FIELD_BOOL),
    FIELD_AS("limit", struct unit_type, harness.limit, WHOLE(0, 1000000)),
    FIELD(struct unit_type, guns, WHOLE(0, 10000)),
    FIELD(struct unit_type, quality, WHOLE(0, BEST_QUALITY)),
    FIELD(struct unit_type, echelon, FIELD_CHOICE, .choices = echelon_names),
    FIELD(struct unit_type, stock, NUMBER(0, 100000)),
    FIELD(struct unit_type, code, FIELD_NAME),
    FIELD(struct unit_type, manufacturing, WHOLE(0, 1000)));

static const struct record calendar_record = RECORD(struct calendar_rules,
    NEED(struct calendar_rules, turns_per_month, WHOLE(1, 31)),
    FIELD(struct calendar_rules, winter, LIST_OF(0, 12, int, WHOLE(1, 12))));

static const struct record river_record = RECORD(struct river_rules,
    NEED(struct river_rules, road, BY_SEASON(1000)),
    NEED(struct river_rules, offroad, BY_SEASON(1000)),
    FIELD(struct river_rules, pontoon, BY_SEASON(1000)),
    FIELD(struct river_rules, sail, BY_SEASON(1000)));

static const struct record forced_record = RECORD(struct forced_march_rules,
    NEED(struct forced_march_rules, most, WHOLE(1, 50)),
    NEED(struct forced_march_rules, free_for_cavalry, WHOLE(0, 50)),
    NEED(struct forced_march_rules, die, WHOLE(1, 100)),
    NEED(struct forced_march_rules, losses, PERCENTAGES));

static const struct record train_record = RECORD(struct train_rules,
    NEED(struct train_rules, load, WHOLE(1, 10000)),
    NEED(struct train_rules, loads, WHOLE(1, 100)),
    NEED(struct train_rules, speed, WHOLE(1, 100)),
    NEED(struct train_rules, offroad, NUMBER(1, 10)));

static const struct record intercept_record = RECORD(struct intercept_rules,
    NEED(struct intercept_rules, range, WHOLE(1, 10)),
    NEED(struct intercept_rules, fleet_range, WHOLE(1, 10)),
    NEED(struct intercept_rules, die, WHOLE(1, 100)),
    NEED(struct intercept_rules, needs, WHOLE(1, 200)),
    NEED(struct intercept_rules, cavalry, WHOLE(0, 100)),
    NEED(struct intercept_rules, river, WHOLE(0, 100)));

static const struct record evade_record = RECORD(struct evade_rules,
    NEED(struct evade_rules, die, WHOLE(1, 100)),
    NEED(struct evade_rules, needs, WHOLE(1, 200)),
    NEED(struct evade_rules, faster, WHOLE(0, 100)));

static const struct record leader_record = RECORD(struct leader_rules,
    NEED(struct leader_rules, speed, WHOLE(1, 100)),
    NEED(struct leader_rules, sailing, WHOLE(0, 100)));

static const struct record sea_record = RECORD(struct sea_rules,
    NEED(struct sea_rules, landing, NUMBER(1, 100)),
    NEED(struct sea_rules, endurance, WHOLE(0, 1000)),
    NEED(struct sea_rules, attrition, WHOLE(0, 1000)));

static const struct record move_record = RECORD(struct move_rules,
    FIELD(struct move_rules, river, SECTION(river_record)),
    NEED(struct move_rules, diagonal, NUMBER(1, 10)),
    NEED(struct move_rules, free_turn, WHOLE(0, 180)),
    FIELD(struct move_rules, detour, NUMBER(0, 1000)),
    FIELD(struct move_rules, forced, SECTION(forced_record)),
    FIELD(struct move_rules, train, SECTION(train_record)),
    FIELD(struct move_rules, overrun, RATIO),
    FIELD(struct move_rules, intercept, SECTION(intercept_record)),
    FIELD(struct move_rules, evade, SECTION(evade_record)),
    FIELD(struct move_rules, leader, SECTION(leader_record)),
    FIELD(struct move_rules, sea, SECTION(sea_record)));

static const struct record attrition_record = RECORD(struct attrition_rules,
    NEED(struct attrition_rules, points_per_column, WHOLE(1, 1000)),
    NEED(struct attrition_rules, losses, PERCENTAGES),
    NEED(struct attrition_rules, shed, RATIO),
    NEED(struct attrition_rules, least_shed, WHOLE(0, 1000)));

static const struct record devastation_record = RECORD(struct devastation_rules,
    NEED(struct devastation_rules, heavy_cost, WHOLE(1, 100)),
    NEED(struct devastation_rules, light_cost, WHOLE(1, 100)),
    NEED(struct devastation_rules, yield, RATIO),
    NEED(struct devastation_rules, lifts_in, WHOLE(1, 12)));

static const struct record supply_record = RECORD(struct supply_rules,
    NEED(struct supply_rules, system, FIELD_CHOICE, .choices = supply_kind_names),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, rations, WHOLE(1, 100)),
    FIELD(struct supply_rules, meals,
          LIST_OF(0, 100, meal_list, LIST_OF(1, 100, fixed, NUMBER(0, 100)))),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, foraging, NUMBER(1, 10)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, place, NUMBER(0, 100000)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, packs, NUMBER(0, 100)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, train_ration, NUMBER(0, 1000)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, laden_train_ration, NUMBER(0, 1000)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, laden_above, NUMBER(0, 1000000)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, depot, NUMBER(0, 100)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, shortfall_step, WHOLE(1, 100)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, severe_shortfall, RATIO),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, severe_factor, WHOLE(1, 10)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, recovery, RATIO),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, recovery_step, WHOLE(1, 100)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, refusal, RATIO),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, refusal_range, WHOLE(0, 50)),
    NEED_FOR(SUPPLY_FORAGE, struct supply_rules, attrition, SECTION(attrition_record)),
    FIELD(struct supply_rules, devastation, SECTION(devastation_record)),
    FIELD(struct supply_rules, ports, FIELD_BOOL));

static const struct record upkeep_record = RECORD(struct upkeep_rules,
    NEED(struct upkeep_rules, after, WHOLE(0, 1200)),
    NEED(struct upkeep_rules, share, RATIO),
    NEED(struct upkeep_rules, die, WHOLE(1, 100)),
    NEED(struct upkeep_rules, disbands, WHOLE(1, 101)),
    NEED(struct upkeep_rules, pillages, WHOLE(1, 101)));

static const struct record money_record = RECORD(struct money_rules,
    NEED(struct money_rules, months, WHOLE(1, 12)),
    NEED(struct money_rules, levy_month, WHOLE(1, 12)),
    FIELD(struct money_rules, industry, NUMBER(0, 10)),
    FIELD(struct money_rules, refit, RATIO),
    FIELD(struct money_rules, upkeep, SECTION(upkeep_record)));

static const struct record column_record = RECORD(struct odds_column,
    NEED(struct odds_column, odds, RATIO),
    NEED(struct odds_column, results,
         LIST_OF(1, 100, struct battle_result,
                 FIELD_ARRAY, .most = 2, .element = ELEMENT(int, WHOLE(0, 100)))));

static const struct record leader_fate_record = RECORD(struct leader_fate_rules,
    NEED(struct leader_fate_rules, die, WHOLE(1, 100)),
    NEED(struct leader_fate_rules, falls, WHOLE(-100, 100)),
    NEED(struct leader_fate_rules, captured, WHOLE(-100, 100)),
    NEED(struct leader_fate_rules, destroyed, WHOLE(0, 100)),
    NEED(struct leader_fate_rules, most, WHOLE(0, 10)));

static const struct record battle_record = RECORD(struct battle_rules,
    NEED(struct battle_rules, system, FIELD_CHOICE, .choices = battle_kind_names),
    NEED_FOR(BATTLE_ODDS, struct battle_rules, die, WHOLE(1, 100)),
    NEED_FOR(BATTLE_ODDS, struct battle_rules, lowest_roll, WHOLE(-100, 100)),
    NEED_FOR(BATTLE_ODDS, struct battle_rules, table,
             LIST_OF(1, 100, struct odds_column, SECTION(column_record))),
    NEED_FOR(BATTLE_ODDS, struct battle_rules, river, WHOLE(0, 10)),
    NEED_FOR(BATTLE_ODDS, struct battle_rules, superiority, WHOLE(0, 10)),
    NEED_FOR(BATTLE_ODDS, struct battle_rules, superior_at, RATIO),
    NEED_FOR(BATTLE_ODDS, struct battle_rules, remnant, RATIO),
    FIELD(struct battle_rules, meeting, SECTION(meeting_rules_record)),
    FIELD(struct battle_rules, breach, WHOLE(0, 100)),
    FIELD(struct battle_rules, leader, SECTION(leader_fate_record)));

static const struct record track_record = RECORD(struct track_rules,
    FIELD(struct track_rules, battle, LIST_OF(0, 100, int, WHOLE(0, 1000))),
    FIELD_AS("place", struct track_rules, change[FOR_PLACE], WHOLE(0, 1000)),
    FIELD_AS("capital", struct track_rules, change[FOR_CAPITAL], WHOLE(0, 1000)),
    FIELD_AS("region", struct track_rules, change[FOR_REGION], WHOLE(0, 1000)),
    FIELD_AS("pillage", struct track_rules, change[FOR_PILLAGE], WHOLE(0, 1000)),
    FIELD_AS("leader", struct track_rules, change[FOR_LEADER], WHOLE(0, 1000)),
    FIELD(struct track_rules, fade_after, WHOLE(0, 1000)),
    NEED(struct track_rules, fade, RATIO));

static const struct record donative_record = RECORD(struct donative_rules,
    NEED(struct donative_rules, price, WHOLE(1, 100000)),
    NEED(struct donative_rules, most, WHOLE(1, 1000)));

static const struct record morale_record = RECORD(struct morale_rules,
    NEED(struct morale_rules, start, WHOLE(1, 10000)),
    NEED(struct morale_rules, clear_lead, WHOLE(1, 10000)),
    NEED(struct morale_rules, lead_bonus, WHOLE(0, 10)),
    FIELD_AS("political", struct morale_rules, tracks[POLITICAL], SECTION(track_record)),
    FIELD_AS("military", struct morale_rules, tracks[MILITARY], SECTION(track_record)),
    FIELD(struct morale_rules, donative, SECTION(donative_record)));

static const struct record chit_record = RECORD(struct chit_size,
    NEED(struct chit_size, chit, FIELD_NAME),
    FIELD(struct chit_size, up_to, NUMBER(0, 1000000)));

static const struct record intel_record = RECORD(struct intel_rules,
    NEED(struct intel_rules, range, WHOLE(0, 2000)),
    NEED(struct intel_rules, chits, LIST_OF(1, 100, struct chit_size, SECTION(chit_record))),
    NEED(struct intel_rules, error, WHOLE(0, 99)),
    NEED(struct intel_rules, memory, WHOLE(1, 10000)),
    FIELD(struct intel_rules, by_lines, FIELD_BOOL));

static const struct record summons_modifiers_record = RECORD(struct summons_modifiers,
    NEED(struct summons_modifiers, relief, WHOLE(-100, 100)),
    NEED(struct summons_modifiers, garrisons, WHOLE(-100, 100)),
    NEED(struct summons_modifiers, capital, WHOLE(-100, 100)),
    NEED(struct summons_modifiers, summoner_pillaged, WHOLE(-100, 100)),
    NEED(struct summons_modifiers, owner_pillaged, WHOLE(-100, 100)),
    NEED(struct summons_modifiers, people, WHOLE(-100, 100)),
    NEED(struct summons_modifiers, seat, WHOLE(-100, 100)),
    NEED(struct summons_modifiers, numbers, WHOLE(-100, 100)));

static const struct record summons_record = RECORD(struct summons_rules,
    NEED(struct summons_rules, months, WHOLE(0, 1200)),
    NEED(struct summons_rules, infantry, NUMBER(1, 1000)),
    NEED(struct summons_rules, cavalry, NUMBER(1, 1000)),
    NEED(struct summons_rules, die, WHOLE(1, 100)),
    NEED(struct summons_rules, needs, WHOLE(1, 200)),
    NEED(struct summons_rules, relief_range, WHOLE(0, 50)),
    NEED(struct summons_rules, most_for_numbers, WHOLE(0, 100)),
    NEED(struct summons_rules, modifiers, SECTION(summons_modifiers_record)));

static const struct record siege_record = RECORD(struct siege_rules,
    NEED(struct siege_rules, shelter, RATIO),
    NEED(struct siege_rules, infantry, NUMBER(1, 1000)),
    NEED(struct siege_rules, per_garrison, RATIO),
    NEED(struct siege_rules, die, WHOLE(1, 100)),
    NEED(struct siege_rules, needs, WHOLE(1, 200)),
    NEED(struct siege_rules, capital, WHOLE(0, 100)),
    NEED(struct siege_rules, garrison, WHOLE(0, 100)),
    NEED(struct siege_rules, open_port, RATIO),
    NEED(struct siege_rules, assault, WHOLE(0, 100)),
    NEED(struct siege_rules, toll, NUMBER(0, 1000)),
    NEED(struct siege_rules, garrison_toll, RATIO));

static const struct record pillage_record = RECORD(struct pillage_rules,
    NEED(struct pillage_rules, months, WHOLE(1, 1200)),
    NEED(struct pillage_rules, taxes, NUMBER(0, 100)),
    NEED(struct pillage_rules, place, WHOLE(0, 100000)));

static const struct record city_record = RECORD(struct city_rules,
    FIELD(struct city_rules, occupation, FIELD_BOOL),
    FIELD(struct city_rules, summons, SECTION(summons_record)),
    FIELD(struct city_rules, siege, SECTION(siege_record)),
    FIELD(struct city_rules, pillage, SECTION(pillage_record)));

const struct record rules_record = RECORD(struct rules,
    ELSEWHERE("format"),
    ELSEWHERE("extends"),
    ELSEWHERE("defaults"),
    FIELD(struct rules, title, FIELD_TEXT),
    FIELD(struct rules, grid, FIELD_CHOICE, .choices = grid_shape_names),
    NEED(struct rules, calendar, SECTION(calendar_record)),
    NEED(struct rules, terrain, FIELD_DICTIONARY, .least = 1, .most = 1000, .record = &terrain_record),
    NEED(struct rules, units, FIELD_DICTIONARY, .least = 1, .most = 1000, .record = &unit_type_record),
    NEED(struct rules, move, SECTION(move_record)),
    FIELD(struct rules, armies, SECTION(army_rules_record)),
    FIELD(struct rules, march, SECTION(march_rules_record)),
    FIELD(struct rules, operations, SECTION(operations_rules_record)),
    FIELD(struct rules, demoralization, SECTION(demoralization_rules_record)),
    FIELD(struct rules, recon, SECTION(recon_rules_record)),
    FIELD(struct rules, supply, SECTION(supply_record)),
    FIELD(struct rules, lines, SECTION(line_rules_record)),
    FIELD(struct rules, brigades, SECTION(brigade_rules_record)),
    FIELD(struct rules, battle, SECTION(battle_record)),
    FIELD(struct rules, field, SECTION(field_rules_record)),
    FIELD(struct rules, melee, SECTION(melee_rules_record)),
    FIELD(struct rules, rally, SECTION(preset_record)),
    NEED(struct rules, morale, SECTION(morale_record)),
    NEED(struct rules, intel, SECTION(intel_record)),
    FIELD(struct rules, spaces, SECTION(space_rules_record)),
    FIELD(struct rules, rail, SECTION(rail_rules_record)),
    FIELD(struct rules, naval, SECTION(naval_rules_record)),
    FIELD(struct rules, laurels, SECTION(laurel_rules_record)),
    FIELD(struct rules, city, SECTION(city_record)),
    FIELD(struct rules, money, SECTION(money_record)));

/* clang-format on */

#include "world/rules_melee.h"

#include "world/ground.h"
#include "world/rules_fields.h"

const char *const troop_type_names[] = {"none",          "knight-foot",
                                        "heavy-foot",    "subheavy-foot",
                                        "medium-foot",   "light-foot",
                                        "skirmish-foot", "cataphracts",
                                        "heavy-knights", "medium-knights",
                                        "heavy-cavalry", "light-cavalry",
                                        "camelry",       NULL};
const char *const morale_class_names[] = {"none", "A", "B", "C", "D", "E", NULL};
const char *const water_names[] = {"none",  "stream",     "minor", "moderate",
                                   "major", "impassable", NULL};
const char *const check_cause_names[] = {"fierce", "charged", "worn",  "flank", "bested",
                                         "shot",   "wading",  "rough", NULL};

#define NEEDED .flags = FIELD_REQUIRED
#define MODIFIER WHOLE(-20, 20)
#define PRICE WHOLE(0, 300)
#define FACTORS LIST_OF(TROOP_TYPES - 1, TROOP_TYPES - 1, int, WHOLE(0, 100))
#define GROUNDS LIST_OF(0, GROUND_KINDS, enum ground_kind, FIELD_CHOICE, .choices = ground_names)
#define OPTION(key, member) FIELD_AS(key, struct melee_options, member, FIELD_BOOL)
#define TROOP(key, type) FIELD_AS(key, troop_rows, of[type], SECTION(troop_row_record), NEEDED)
#define CLASS(key, type) FIELD_AS(key, class_rows, of[type], SECTION(class_row_record), NEEDED)

/* clang-format off */

static const struct record options_record = RECORD(struct melee_options,
    OPTION("pair_off", pair_off),
    OPTION("small_scale", small_scale),
    OPTION("stream", waters[WATER_STREAM]),
    OPTION("minor", waters[WATER_MINOR]),
    OPTION("moderate", waters[WATER_MODERATE]),
    OPTION("major", waters[WATER_MAJOR]),
    OPTION("impassable", waters[WATER_IMPASSABLE]),
    OPTION("fords", fords),
    OPTION("heavy_horse", heavy_horse),
    OPTION("retain", retain),
    OPTION("neutral", neutral),
    OPTION("removal", removal),
    OPTION("dismount", dismount),
    OPTION("rough", rough),
    OPTION("early_wear", early_wear),
    OPTION("horse_first", horse_first),
    OPTION("bow_armour", bow_armour));

static const struct record troop_row_record = RECORD(struct troop_row,
    NEED(struct troop_row, factors, FACTORS),
    NEED(struct troop_row, stands, WHOLE(1, MOST_STANDS)),
    NEED(struct troop_row, price, PRICE));

typedef struct { struct troop_row of[TROOP_TYPES]; } troop_rows;

static const struct record troop_rows_record = RECORD(troop_rows,
    TROOP("knight-foot", KNIGHT_FOOT),
    TROOP("heavy-foot", HEAVY_FOOT),
    TROOP("subheavy-foot", SUBHEAVY_FOOT),
    TROOP("medium-foot", MEDIUM_FOOT),
    TROOP("light-foot", LIGHT_FOOT),
    TROOP("skirmish-foot", SKIRMISH_FOOT),
    TROOP("cataphracts", CATAPHRACTS),
    TROOP("heavy-knights", HEAVY_KNIGHTS),
    TROOP("medium-knights", MEDIUM_KNIGHTS),
    TROOP("heavy-cavalry", HEAVY_CAVALRY),
    TROOP("light-cavalry", LIGHT_CAVALRY),
    TROOP("camelry", CAMELRY));

static const struct record class_row_record = RECORD(struct class_row,
    NEED(struct class_row, worn, WHOLE(0, 100)),
    NEED(struct class_row, worn_early, WHOLE(0, 100)),
    NEED(struct class_row, needs, WHOLE(0, 1000)),
    NEED(struct class_row, price, PRICE));

typedef struct { struct class_row of[MORALE_E + 1]; } class_rows;

static const struct record class_rows_record = RECORD(class_rows,
    CLASS("A", MORALE_A), CLASS("B", MORALE_B), CLASS("C", MORALE_C), CLASS("D", MORALE_D),
    CLASS("E", MORALE_E));

static const struct record weapon_record = RECORD(struct weapon,
    NEED(struct weapon, range, WHOLE(1, FIELD_SPOTS - 1)),
    NEED(struct weapon, volleys, WHOLE(1, 100)),
    NEED(struct weapon, factors, FACTORS),
    FIELD(struct weapon, armour, WHOLE(0, 100)),
    NEED(struct weapon, price, PRICE));

static const struct record usual_record = RECORD(struct usual_harness,
    NEED(struct usual_harness, foot, FIELD_CHOICE, .choices = troop_type_names),
    NEED(struct usual_harness, horse, FIELD_CHOICE, .choices = troop_type_names),
    NEED(struct usual_harness, morale_class, FIELD_CHOICE, .choices = morale_class_names),
    FIELD(struct usual_harness, weapon, FIELD_NAME));

static const struct record strike_modifiers_record = RECORD(struct strike_modifiers,
    NEED(struct strike_modifiers, charge, MODIFIER),
    NEED(struct strike_modifiers, flank, MODIFIER),
    NEED(struct strike_modifiers, uphill, MODIFIER),
    NEED(struct strike_modifiers, loose, MODIFIER),
    NEED(struct strike_modifiers, horse, MODIFIER),
    NEED(struct strike_modifiers, worn, MODIFIER),
    NEED(struct strike_modifiers, bank, MODIFIER),
    NEED(struct strike_modifiers, wading, MODIFIER));

static const struct record strike_record = RECORD(struct strike_rules,
    NEED(struct strike_rules, die, WHOLE(1, 100)),
    NEED(struct strike_rules, hits, LIST_OF(1, 100, int, WHOLE(0, 1000))),
    NEED(struct strike_rules, like, WHOLE(0, 100)),
    NEED(struct strike_rules, modifiers, SECTION(strike_modifiers_record)));

static const struct record shooting_record = RECORD(struct shooting_rules,
    NEED(struct shooting_rules, die, WHOLE(1, 100)),
    NEED(struct shooting_rules, cover, MODIFIER),
    NEED(struct shooting_rules, moved, MODIFIER));

static const struct record check_modifiers_record = RECORD(struct check_modifiers,
    NEED(struct check_modifiers, fatigue, WHOLE(-20, 0)),
    NEED(struct check_modifiers, flank, MODIFIER),
    NEED(struct check_modifiers, support, MODIFIER),
    NEED(struct check_modifiers, leader, MODIFIER),
    NEED(struct check_modifiers, works, MODIFIER),
    NEED(struct check_modifiers, bank, MODIFIER),
    NEED(struct check_modifiers, rough, MODIFIER));

static const struct record check_record = RECORD(struct check_rules,
    NEED(struct check_rules, dice, WHOLE(1, 10)),
    NEED(struct check_rules, die, WHOLE(1, 100)),
    NEED(struct check_rules, routs, WHOLE(1, 1000)),
    NEED(struct check_rules, support, WHOLE(0, FIELD_SPOTS - 1)),
    NEED(struct check_rules, order,
         LIST_OF(1, CHECK_CAUSES, enum check_cause, FIELD_CHOICE, .choices = check_cause_names)),
    NEED(struct check_rules, modifiers, SECTION(check_modifiers_record)));

static const struct record prices_record = RECORD(struct price_rules,
    NEED(struct price_rules, unit, WHOLE(0, 10000)),
    NEED(struct price_rules, leader, WHOLE(0, 10000)));

static const struct record scale_record = RECORD(struct scale_rules,
    NEED(struct scale_rules, stands, WHOLE(1, 10)),
    NEED(struct scale_rules, formed, WHOLE(1, 10)),
    NEED(struct scale_rules, counts, WHOLE(1, 10)),
    NEED(struct scale_rules, support, RATIO),
    NEED(struct scale_rules, limits, RATIO),
    NEED(struct scale_rules, prices, SECTION(prices_record)));

static const struct record water_record = RECORD(struct water_rules,
    NEED(struct water_rules, usual, FIELD_CHOICE, .choices = water_names),
    NEED(struct water_rules, unopposed, FIELD_BOOL),
    NEED(struct water_rules, die, WHOLE(1, 100)),
    NEED(struct water_rules, fords, WHOLE(0, 100)),
    NEED(struct water_rules, least, RATIO));

static const struct record offers_record = RECORD(struct offer_rules,
    NEED(struct offer_rules, die, WHOLE(1, 100)),
    NEED(struct offer_rules, stays, WHOLE(1, 101)),
    NEED(struct offer_rules, size, FIELD_ARRAY, .most = 2, .element = ELEMENT(int, WHOLE(1, 7))),
    FIELD_AS("horse", struct offer_rules, by[OF_HORSE], GROUNDS, NEEDED),
    FIELD_AS("close", struct offer_rules, by[OF_CLOSE_FOOT], GROUNDS, NEEDED),
    FIELD_AS("loose", struct offer_rules, by[OF_LOOSE_FOOT], GROUNDS, NEEDED),
    FIELD_AS("shooters", struct offer_rules, by[OF_SHOOTERS], GROUNDS, NEEDED));

const struct record melee_rules_record = RECORD(struct melee_rules,
    FIELD(struct melee_rules, options, SECTION(options_record)),
    NEED(struct melee_rules, troops, SECTION(troop_rows_record)),
    NEED(struct melee_rules, classes, SECTION(class_rows_record)),
    NEED(struct melee_rules, weapons, FIELD_DICTIONARY, .most = 100, .record = &weapon_record),
    NEED(struct melee_rules, usual, SECTION(usual_record)),
    NEED(struct melee_rules, rough_ground, GROUNDS),
    NEED(struct melee_rules, toll, NUMBER(0, 100)),
    NEED(struct melee_rules, rest, WHOLE(0, MOST_FATIGUE_POINTS)),
    NEED(struct melee_rules, strike, SECTION(strike_record)),
    NEED(struct melee_rules, shoot, SECTION(shooting_record)),
    NEED(struct melee_rules, morale, SECTION(check_record)),
    FIELD(struct melee_rules, prices, SECTION(prices_record)),
    FIELD(struct melee_rules, scale, SECTION(scale_record)),
    NEED(struct melee_rules, water, SECTION(water_record)),
    FIELD(struct melee_rules, terrain, SECTION(offers_record)));

/* clang-format on */

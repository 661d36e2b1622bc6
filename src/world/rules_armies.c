#include "world/rules.h"

#include "world/rules_records.h"

const char *const class_names[] = {"none", "E", "P", "R", "I", NULL};
const char *const march_result_names[] = {"fall-back", "impetuous", "slow", "as-ordered", NULL};

#define BY_CLASS(key, class)                                                                       \
    FIELD_AS(key, struct class_table, by_class[class], WHOLE(1, 200), .flags = FIELD_REQUIRED)

/* clang-format off */

const struct record army_rules_record = RECORD(struct army_rules,
    FIELD(struct army_rules, reorganise, FIELD_BOOL),
    FIELD(struct army_rules, drop, FIELD_BOOL),
    FIELD(struct army_rules, conceal, FIELD_BOOL),
    FIELD(struct army_rules, combine, FIELD_BOOL));

const struct record march_rules_record = RECORD(struct march_rules,
    NEED(struct march_rules, die, WHOLE(1, 100)),
    NEED(struct march_rules, lowest, WHOLE(-100, 100)),
    NEED(struct march_rules, results,
         LIST_OF(1, 100, enum march_result, FIELD_CHOICE, .choices = march_result_names)),
    NEED(struct march_rules, sure, WHOLE(-100, 200)),
    NEED(struct march_rules, forced, WHOLE(0, 100)),
    NEED(struct march_rules, slow, WHOLE(1, 100)),
    FIELD(struct march_rules, large, WHOLE(0, 1000)),
    FIELD(struct march_rules, operations, WHOLE(0, 100)));

const struct record operations_rules_record = RECORD(struct operations_rules,
    NEED(struct operations_rules, start, WHOLE(0, MOST_MARKERS)),
    NEED(struct operations_rules, every, WHOLE(1, 1000)),
    NEED(struct operations_rules, most, WHOLE(1, MOST_MARKERS)),
    FIELD(struct operations_rules, intelligence, WHOLE(0, MOST_MARKERS)));

const struct record meeting_rules_record = RECORD(struct meeting_rules,
    NEED(struct meeting_rules, range, WHOLE(1, 10)),
    FIELD(struct meeting_rules, bonus, WHOLE(0, 100)));

static const struct record class_table_record = RECORD(struct class_table,
    BY_CLASS("E", CLASS_E),
    BY_CLASS("P", CLASS_P),
    BY_CLASS("R", CLASS_R),
    BY_CLASS("I", CLASS_I));

static const struct record will_record = RECORD(struct will_rules,
    NEED(struct will_rules, low, WHOLE(0, 1000000)),
    NEED(struct will_rules, high, WHOLE(1, 1000000)),
    NEED(struct will_rules, modifier, WHOLE(1, 100)));

const struct record demoralization_rules_record = RECORD(struct demoralization_rules,
    NEED(struct demoralization_rules, beaten, WHOLE(0, 100)),
    NEED(struct demoralization_rules, share, WHOLE(1, 100)),
    FIELD(struct demoralization_rules, hunger_turns, WHOLE(0, 1000)),
    FIELD(struct demoralization_rules, hunger_points, WHOLE(0, 1000)),
    NEED(struct demoralization_rules, die, WHOLE(1, 100)),
    NEED(struct demoralization_rules, needs, SECTION(class_table_record)),
    FIELD(struct demoralization_rules, will, SECTION(will_record)));

const struct record recon_rules_record = RECORD(struct recon_rules,
    NEED(struct recon_rules, die, WHOLE(1, 100)),
    NEED(struct recon_rules, needs, SECTION(class_table_record)),
    NEED(struct recon_rules, cost, NUMBER(0, 100)),
    FIELD(struct recon_rules, cover, WHOLE(0, 100)),
    FIELD(struct recon_rules, inside, FIELD_BOOL));

/* clang-format on */

int march_size_modifier(const struct march_rules *rules, int units)
{
    return rules->large ? -(units / rules->large) : 0;
}

enum march_result march_result_for(const struct march_rules *rules, int total, bool forced)
{
    int row = MAX(0, total - (forced ? rules->forced : 0) - rules->lowest);

    return total >= rules->sure || row >= rules->results.count ? MARCH_AS_ORDERED
                                                               : rules->results.at[row];
}

int national_will(const struct will_rules *rules, int political)
{
    return rules->modifier ? (political >= rules->high) - (political <= rules->low) : 0;
}

const char *national_will_name(const struct will_rules *rules, int political)
{
    static const char *const names[] = {"low", "steady", "high"};

    return names[national_will(rules, political) + 1];
}

static bool has_arm(const struct rules *rules, enum arm arm)
{
    EACH (type, rules->units)
        if (type.arm == arm)
            return true;
    return false;
}

static bool check_types(const struct rules *rules, const char *path, struct error *err)
{
    EACH (type, rules->units) {
        if (type.supreme && type.arm != ARM_HQ)
            return fail(err, "%s/units/%s/supreme: only a type of the arm \"hq\" can be", path,
                        type.name);
        if (type.arm == ARM_FORTIFICATION && !rules->battle.breach)
            return fail(err,
                        "%s/units/%s: a fortification needs \"breach\" under \"battle\", or no "
                        "battle could destroy it",
                        path, type.name);
    }
    return true;
}

/* A setting: whether it is on, whether it has what it needs, and what to say if not. */
struct requirement {
    const char *key;
    bool on;
    bool met;
    const char *reason;
};

bool rules_check_armies(const struct rules *rules, const char *path, struct error *err)
{
    static const char *const no_hq = "it needs a unit type of the arm \"hq\"";
    static const char *const no_odds =
        "it works through the table of odds, and needs the \"system\" of \"battle\" to be \"odds\"";
    const struct army_rules *armies = &rules->armies;
    const struct march_rules *march = &rules->march;
    const struct operations_rules *operations = &rules->operations;
    const struct demoralization_rules *spirit = &rules->demoralization;
    bool hq = has_arm(rules, ARM_HQ);
    bool odds = rules->battle.system == BATTLE_ODDS;
    const struct requirement requirements[] = {
        {"armies", armies->reorganise || armies->conceal || armies->combine, hq, no_hq},
        {"armies/combine", armies->combine, odds, no_odds},
        {"march/results", march->die, march->lowest + march->results.count <= march->sure,
         "its rows run up to \"sure\", from which every march is as ordered; give fewer, or "
         "raise that"},
        {"march/operations", march->operations, operations->most,
         "there are no markers to spend without the section \"operations\""},
        {"operations", operations->most, hq, no_hq},
        {"operations/start", operations->most, operations->start <= operations->most,
         "that is more than \"most\""},
        {"operations/intelligence", operations->most, operations->intelligence <= operations->most,
         "no HQ could pay that, since it is more than \"most\""},
        {"operations/intelligence", operations->intelligence, armies->conceal,
         "spies are sent to an HQ in sight, and none is seen without \"conceal\" under \"armies\""},
        {"battle/meeting", rules->battle.meeting.range, rules->battle.system != BATTLE_NONE,
         "nobody fights while the \"system\" is \"none\""},
        {"battle/meeting/bonus", rules->battle.meeting.bonus, odds, no_odds},
        {"battle/breach", rules->battle.breach, odds, no_odds},
        {"demoralization", spirit->die, !rules_have_field(rules), no_odds},
        {"demoralization/hunger_turns", spirit->hunger_turns, rules_have_lines(rules),
         "turns out of supply are counted only where the \"system\" of \"supply\" is \"lines\""},
        {"demoralization/hunger_points", spirit->hunger_points,
         rules->supply.system == SUPPLY_FORAGE,
         "there is attrition only where the \"system\" of \"supply\" is \"forage\""},
        {"demoralization/will", spirit->will.modifier, spirit->will.low < spirit->will.high,
         "\"low\" must be below \"high\""},
        {"recon", rules->recon.die, has_arm(rules, ARM_CAVALRY),
         "it needs a unit type of the arm \"cavalry\""},
        {"recon", rules->recon.die, rules->intel.range,
         "scouts must see the next cell, so the \"range\" of \"intel\" cannot be 0"},
    };

    for (int i = 0; i < COUNT_OF(requirements); i++)
        if (requirements[i].on && !requirements[i].met)
            return fail(err, "%s/%s: %s", path, requirements[i].key, requirements[i].reason);
    return check_types(rules, path, err);
}

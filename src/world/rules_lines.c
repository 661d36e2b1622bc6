#include "world/rules.h"

#include "world/rules_records.h"

#define SPAN FIELD_ARRAY, .most = 2, .element = ELEMENT(int, WHOLE(0, 100))
#define TIDINGS LIST_OF(0, 100, struct tidings, SECTION(tidings_record))

/* clang-format off */

static const struct record reach_record = RECORD(struct reach_rules,
    NEED(struct reach_rules, city, WHOLE(0, 2000)),
    NEED(struct reach_rules, depot, WHOLE(0, 2000)),
    NEED(struct reach_rules, corps, WHOLE(0, 2000)),
    NEED(struct reach_rules, wagons, WHOLE(0, 2000)),
    NEED(struct reach_rules, chain, WHOLE(0, 2000)),
    NEED(struct reach_rules, couriers, WHOLE(0, 2000)),
    NEED(struct reach_rules, dispatches, WHOLE(0, 2000)));

static const struct record stock_record = RECORD(struct stock_rules,
    NEED(struct stock_rules, ration, NUMBER(0, 1000)),
    NEED(struct stock_rules, loading, NUMBER(0, 100000)),
    NEED(struct stock_rules, founding, NUMBER(1, 100000)),
    NEED(struct stock_rules, depot, NUMBER(1, 1000000)),
    NEED(struct stock_rules, convoy, NUMBER(0, 100000)));

static const struct record foraging_record = RECORD(struct foraging_rules,
    NEED(struct foraging_rules, home, NUMBER(0, 100)),
    NEED(struct foraging_rules, hostile, NUMBER(0, 100)),
    NEED(struct foraging_rules, crowding, WHOLE(0, 100)));

static const struct record raider_record = RECORD(struct raider_rules,
    NEED(struct raider_rules, units, WHOLE(1, 1000)),
    NEED(struct raider_rules, chance, WHOLE(1, 100)));

static const struct record despair_record = RECORD(struct despair_rules,
    NEED(struct despair_rules, quality, WHOLE(BEST_QUALITY, 100)),
    NEED(struct despair_rules, morale, WHOLE(BEST_MORALE, 1000)),
    NEED(struct despair_rules, divisor, WHOLE(1, 100000)),
    NEED(struct despair_rules, base, WHOLE(0, 100)),
    NEED(struct despair_rules, spread, WHOLE(0, 100)));

static const struct record desertion_record = RECORD(struct desertion_rules,
    NEED(struct desertion_rules, foraging, SPAN),
    NEED(struct desertion_rules, starving, SPAN),
    NEED(struct desertion_rules, returning, WHOLE(0, 100)),
    NEED(struct desertion_rules, gone_after, WHOLE(1, 1000)));

static const struct record dissolve_record = RECORD(struct dissolve_rules,
    NEED(struct dissolve_rules, turns, WHOLE(1, 1000)),
    NEED(struct dissolve_rules, morale, WHOLE(0, 101)),
    NEED(struct dissolve_rules, per_grade, WHOLE(0, 100)),
    NEED(struct dissolve_rules, no_ammo, WHOLE(0, 100)));

const struct record line_rules_record = RECORD(struct line_rules,
    NEED(struct line_rules, reach, SECTION(reach_record)),
    NEED(struct line_rules, stock, SECTION(stock_record)),
    NEED(struct line_rules, foraging, SECTION(foraging_record)),
    NEED(struct line_rules, arsenal, WHOLE(1, 1000)),
    FIELD(struct line_rules, raiders, SECTION(raider_record)),
    FIELD(struct line_rules, despair, SECTION(despair_record)),
    FIELD(struct line_rules, desertion, SECTION(desertion_record)),
    FIELD(struct line_rules, dissolve, SECTION(dissolve_record)));

static const struct record tidings_record = RECORD(struct tidings,
    NEED(struct tidings, range, WHOLE(0, 2000)),
    NEED(struct tidings, change, WHOLE(0, 100)));

static const struct record battle_news_record = RECORD(struct battle_news,
    NEED(struct battle_news, casualties, WHOLE(0, 100000000)),
    NEED(struct battle_news, engaged, WHOLE(0, 100)),
    FIELD(struct battle_news, others, TIDINGS));

static const struct record spirit_record = RECORD(struct spirit_rules,
    NEED(struct spirit_rules, rest, WHOLE(0, BEST_MORALE)),
    NEED(struct spirit_rules, drift, WHOLE(1, 1000)),
    FIELD(struct spirit_rules, battles,
          LIST_OF(0, 100, struct battle_news, SECTION(battle_news_record))),
    NEED(struct spirit_rules, steadiness, WHOLE(BEST_QUALITY, 100)),
    NEED(struct spirit_rules, scale, WHOLE(1, 100)),
    FIELD(struct spirit_rules, city, TIDINGS));

static const struct record fatigue_record = RECORD(struct fatigue_rules,
    NEED(struct fatigue_rules, march, WHOLE(0, 100)),
    NEED(struct fatigue_rules, forced, WHOLE(0, 100)),
    NEED(struct fatigue_rules, battle, WHOLE(0, 100)),
    NEED(struct fatigue_rules, night, WHOLE(1, 100)),
    NEED(struct fatigue_rules, rest, WHOLE(1, 100)),
    NEED(struct fatigue_rules, spent, WHOLE(1, MOST_WEAR)));

static const struct record experience_record = RECORD(struct experience_rules,
    NEED(struct experience_rules, start, WHOLE(0, MOST_WEAR)),
    NEED(struct experience_rules, battle, WHOLE(0, 100)),
    NEED(struct experience_rules, victory, WHOLE(0, 100)),
    NEED(struct experience_rules, drill, WHOLE(0, 100)),
    NEED(struct experience_rules, drilled, WHOLE(0, MOST_WEAR)));

const struct record brigade_rules_record = RECORD(struct brigade_rules,
    NEED(struct brigade_rules, quality, WHOLE(1, BEST_QUALITY)),
    NEED(struct brigade_rules, ammo, WHOLE(1, MOST_AMMO)),
    NEED(struct brigade_rules, morale, SECTION(spirit_record)),
    FIELD(struct brigade_rules, fatigue, SECTION(fatigue_record)),
    FIELD(struct brigade_rules, experience, SECTION(experience_record)));

/* clang-format on */

static bool spreads_outward(tidings_list tidings)
{
    for (int i = 1; i < tidings.count; i++)
        if (tidings.at[i].range <= tidings.at[i - 1].range)
            return false;
    return true;
}

static bool check_news(const struct spirit_rules *rules, const char *path, struct error *err)
{
    for (int i = 0; i < rules->battles.count; i++) {
        if (i && rules->battles.at[i].casualties >= rules->battles.at[i - 1].casualties)
            return fail(err, "%s/brigades/morale/battles/%d: list the bloodiest first", path, i);
        if (!spreads_outward(rules->battles.at[i].others))
            return fail(err, "%s/brigades/morale/battles/%d/others: list the nearest first", path,
                        i);
    }
    return spreads_outward(rules->city) ||
           fail(err, "%s/brigades/morale/city: list the nearest first", path);
}

bool rules_check_lines(const struct rules *rules, const char *path, struct error *err)
{
    const struct desertion_rules *desertion = &rules->lines.desertion;

    if (rules_have_lines(rules) && (!rules->lines.arsenal || !rules_have_brigades(rules)))
        return fail(
            err, "%s/supply/system: \"lines\" needs the sections \"lines\" and \"brigades\"", path);
    if (desertion->foraging[0] > desertion->foraging[1] ||
        desertion->starving[0] > desertion->starving[1])
        return fail(err, "%s/lines/desertion: give the least percentage before the most", path);
    return check_news(&rules->brigades.morale, path, err);
}

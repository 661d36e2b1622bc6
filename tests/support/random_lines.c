/* Turns a random game of foraging into one of lines and brigades. */
#include "support/random_game.h"

#include "support/test.h"

#include "base/shipped.h"
#include "base/text.h"

/* Lines are short and tempers shorter, so that a small map and a short game see every rule. */
static const char lines_patch[] =
    "{\"supply\": {\"system\": \"lines\"}, \"intel\": {\"by_lines\": true, \"range\": 3},"
    " \"lines\": {\"reach\": {\"city\": 1, \"depot\": 1, \"corps\": 1, \"wagons\": 2, \"chain\": 3,"
    "                       \"couriers\": 2, \"dispatches\": 3},"
    "           \"stock\": {\"founding\": 4}, \"raiders\": {\"units\": 6},"
    "           \"dissolve\": {\"turns\": 1}},"
    " \"brigades\": {\"fatigue\": {\"spent\": 3}},"
    " \"units\": {\"leader\": {\"stock\": 20},"
    "   \"marshal\": {\"arm\": \"hq\", \"echelon\": \"army\", \"stacking\": 0, \"strength\": 0},"
    "   \"light-foot\": {\"men\": 10}, \"heavy-foot\": {\"men\": 2000},"
    "   \"light-cavalry\": {\"men\": 1000}, \"heavy-cavalry\": {\"men\": 1000}}}";

static void season_unit(struct random *random, cJSON *unit)
{
    if (text_equal(json_get_text(unit, "type"), "leader")) {
        if (random_below(random, 3))
            json_add_int(unit, "supply", random_below(random, 21));
        else
            json_set_text(json_get(unit, "type"), "marshal");
    }
    json_add_int(unit, "quality", 1 + random_below(random, BEST_QUALITY));
    json_add_int(unit, "morale", random_below(random, BEST_MORALE + 1));
    json_add_int(unit, "ammo", random_below(random, 4));
    json_add_int(unit, "experience", random_below(random, 20));
}

void random_add_lines(struct random *random, cJSON *scenario)
{
    const cJSON *model = json_parse(arena, shipped_text("etc/rules/civil-war.json"), err);
    cJSON *rules = json_get(scenario, "rules");
    cJSON *item;
    cJSON *unit;

    json_add_copy(rules, "lines", json_get(model, "lines"));
    json_add_copy(rules, "brigades", json_get(model, "brigades"));
    json_merge_patch(rules, json_parse(arena, lines_patch, err));
    cJSON_ArrayForEach (item, json_get(scenario, "places"))
        json_add_int(item, "manufacturing", random_below(random, 6));
    cJSON_ArrayForEach (item, json_get(scenario, "forces"))
        cJSON_ArrayForEach (unit, json_get(item, "units"))
            season_unit(random, unit);
}

/* Has a random foraging game fight hand to hand, with any options and every kind of water. */
#include "support/random_game.h"

#include "support/test.h"

#include "base/text.h"

/* The heavy foot are left uncounted, so that some who march cannot fight. */
static const char melee_patch[] =
    "{\"battle\": {\"system\": \"field\"},"
    " \"field\": {\"extends\": \"medieval\", \"lands\": {\"desert\": {\"crag\": 20, \"water\": "
    "20}}},"
    " \"melee\": {\"extends\": \"medieval\", \"rest\": 1, \"options\": {},"
    "   \"terrain\": {\"loose\": [\"water\", \"wood\"]}},"
    " \"laurels\": {\"land\": 0.1, \"naval\": [1, 2], \"battery\": 0, \"raid\": 3,"
    "   \"raid_cells\": 2},"
    " \"rally\": \"rally.men-at-arms\","
    " \"units\": {\"light-foot\": {\"men\": 10, \"fierce\": true, \"limit\": 12},"
    "   \"archers\": {\"men\": 300}, \"regiment\": {\"troop\": \"heavy-foot\"},"
    "   \"light-cavalry\": {\"men\": 1000, \"troop\": \"heavy-knights\", \"on_foot\": "
    "\"knight-foot\"},"
    "   \"heavy-cavalry\": {\"men\": 1000, \"on_foot\": \"heavy-foot\"}}}";

void random_add_melee(struct random *random, cJSON *scenario)
{
    const struct record *switches = record_field(&melee_rules_record, "options")->record;
    cJSON *rules = json_get(scenario, "rules");
    cJSON *waters = json_add_object(json_get(scenario, "map"), "waters");
    cJSON *item;
    cJSON *unit;

    json_merge_patch(rules, json_parse(arena, melee_patch, err));
    json_add_copy(json_get(rules, "move"), "overrun", json_parse(arena, "null", err));
    for (const struct field *option = switches->fields; option->name; option++)
        json_add_bool(json_get(json_get(rules, "melee"), "options"), option->name,
                      random_below(random, 3));
    json_add_bool(json_add_object(json_get(rules, "melee"), "water"), "unopposed",
                  random_below(random, 3));
    for (enum water water = WATER_STREAM; water < WATERS; water++)
        json_add_array(waters, water_names[water]);
    /* Most are impassable, since few marches come to one where an enemy stands beyond. */
    cJSON_ArrayForEach (item, json_get(json_get(scenario, "map"), "rivers"))
        cJSON_AddItemToArray(
            cJSON_GetArrayItem(waters, MIN(random_below(random, 2 * WATERS), WATERS - 2)),
            json_copy(arena, item));
    cJSON_ArrayForEach (item, json_get(scenario, "forces")) {
        cJSON_ArrayForEach (unit, json_get(item, "units")) {
            if (text_equal(json_get_text(unit, "type"), "heavy-cavalry"))
                cJSON_DeleteItemFromObjectCaseSensitive(unit, "half");
            json_add_text(unit, "morale_class",
                          morale_class_names[random_below(random, MORALE_E + 1)]);
            json_add_int(unit, "fatigue_points", random_below(random, 3));
        }
    }
}

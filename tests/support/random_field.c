/* Moves the battles of a random game of lines and brigades onto the field. */
#include "support/random_game.h"

#include "support/test.h"

#include "base/shipped.h"
#include "base/text.h"

/* Spots are small, blows heavy and sieges short, so that a short game sees every rule. */
static const char field_patch[] =
    "{\"battle\": {\"system\": \"field\"},"
    " \"field\": {\"lands\": {\"swamp\": null, \"lake\": null, \"estuary\": null,"
    " \"desert\": {\"crag\": 30, \"water\": 20}}, "
    "\"room\": 3000,"
    "   \"troops\": {\"horse-artillery\": null, \"field-artillery\": null,"
    "     \"siege-artillery\": null},"
    "   \"fire\": {\"deadliness\": 8}, \"fort\": {\"highest\": 3},"
    "   \"surrender\": {\"after\": 0, \"chance\": 40}},"
    " \"units\": {\"archers\": {\"arm\": \"battery\", \"men\": 200}}}";

/* Types with different presets meet on one field. */
static void name_presets(struct random *random, cJSON *rules)
{
    text_list presets = shipped_names(arena, "etc/rules/rally/", ".json");
    cJSON *type;

    cJSON_ArrayForEach (type, json_get(rules, "units"))
        if (cJSON_IsObject(type))
            json_add_text(type, "rally", presets.at[random_below(random, presets.count)]);
}

void random_add_field(struct random *random, cJSON *scenario)
{
    const cJSON *model = json_parse(arena, shipped_text("etc/rules/civil-war.json"), err);
    cJSON *rules = json_get(scenario, "rules");
    cJSON *item;
    cJSON *unit;

    json_add_copy(rules, "field", json_get(model, "field"));
    json_add_copy(rules, "rally", json_get(model, "rally"));
    json_merge_patch(rules, json_parse(arena, field_patch, err));
    if (random_below(random, 2))
        name_presets(random, rules);
    /* Half of them have walls to shelter in as well. The nulls are for the ruleset beneath. */
    if (random_below(random, 2))
        json_add_text(json_get(rules, "city"), "siege", NULL);
    json_add_text(json_get(rules, "move"), "overrun", NULL);
    cJSON_ArrayForEach (item, json_get(scenario, "forces"))
        cJSON_ArrayForEach (unit, json_get(item, "units"))
            if (!random_below(random, 8))
                json_add_text(unit, "status", "shattered");
}

void random_field_orders(struct random *random, const struct force *force, const char *id,
                         text_list *lines)
{
    const char *spot =
        spot_label(spot_at(random_below(random, FIELD_SPOTS), random_below(random, FIELD_SPOTS)));
    const char *way = direction_names[random_below(random, DIRECTIONS)];
    const char *const orders[][2] = {
        {"PLACE", spot},
        {"AIM", spot},
        {"FACE", way},
        {"FORTIFY", way},
        {"FORTIFY", ""},
        {"RANK", arena_printf(arena, "%d", 1 + random_below(random, LAST_RANK))},
        {"ATTITUDE", attitude_names[random_below(random, ATTITUDES)]},
    };

    for (int i = 0; i < COUNT_OF(orders); i++) {
        const char *unit = force->units.at[random_below(random, force->units.count)]->id;

        if (!random_below(random, 5))
            list_add(arena, lines,
                     arena_printf(arena, "%s \"%s\" %s", orders[i][0],
                                  random_below(random, 2) ? id : unit, orders[i][1]));
    }
    if (random_below(random, 2))
        list_add(arena, lines, arena_printf(arena, "ATTACK \"%s\"", id));
}

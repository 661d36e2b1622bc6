/* Gives a random game armies, the march table, demoralization and reconnaissance. */
#include "support/random_game.h"

#include "support/test.h"

#include "base/shipped.h"
#include "base/text.h"

/* Small forces are unwieldy and works are weak, so that a short game sees every rule. */
static const char armies_patch[] =
    "{\"march\": {\"large\": 1}, \"operations\": {\"start\": 1, \"every\": 2},"
    " \"demoralization\": {\"hunger_turns\": null, \"will\": {\"low\": 95, \"high\": 103}},"
    " \"battle\": {\"meeting\": {\"range\": 1, \"bonus\": 1}, \"breach\": 20},"
    " \"units\": {\"king\": {\"arm\": \"hq\", \"supreme\": true, \"stacking\": 0, \"strength\": 0},"
    "           \"camp\": {\"arm\": \"fortification\", \"strength\": 6}}}";

static void add_detachment(cJSON *forces, const cJSON *army, const char *name, const char *type)
{
    cJSON *force = json_add_object(forces, NULL);

    json_add_text(force, "id", arena_printf(arena, "%s %s", json_get_text(army, "id"), name));
    json_add_text(force, "side", json_get_text(army, "side"));
    json_add_text(force, "at", json_get_text(army, "at"));
    json_add_text(json_add_object(json_add_array(force, "units"), NULL), "type", type);
}

void random_add_armies(struct random *random, cJSON *scenario)
{
    static const char *const sections[] = {"armies", "march", "operations", "demoralization",
                                           "recon"};
    const cJSON *model = json_parse(arena, shipped_text("etc/rules/imperial.json"), err);
    cJSON *rules = json_get(scenario, "rules");
    cJSON *forces = json_get(scenario, "forces");

    for (int i = 0; i < COUNT_OF(sections); i++)
        json_add_copy(rules, sections[i], json_get(model, sections[i]));
    json_merge_patch(rules, json_parse(arena, armies_patch, err));
    json_add_int(json_get(rules, "demoralization"),
                 json_get(rules, "lines") ? "hunger_turns" : "hunger_points", 2);
    for (int i = cJSON_GetArraySize(forces) - 1; i >= 0; i--) {
        const cJSON *force = cJSON_GetArrayItem(forces, i);
        const char *id = json_get_text(force, "id");

        if (text_ends(id, "army 1"))
            add_detachment(forces, force, "court", "king");
        if (text_ends(id, "army 2"))
            add_detachment(forces, force, "works", "camp");
        if (strstr(id, "army") && random_below(random, 2))
            add_detachment(forces, force, "scouts", "light-cavalry");
    }
}

static void sometimes(struct random *random, int odds, const char *line, text_list *lines)
{
    if (!random_below(random, odds))
        list_add(arena, lines, line);
}

void random_army_orders(struct random *random, const struct view *view, const char *id,
                        text_list *lines)
{
    identified_list known = view->side->identified;

    sometimes(random, 1, arena_printf(arena, "RECON \"%s\"", id), lines);
    sometimes(random, 8, arena_printf(arena, "RECON \"%s\" NONE", id), lines);
    sometimes(random, 4, arena_printf(arena, "SCREEN \"%s\"", id), lines);
    sometimes(random, 4, arena_printf(arena, "STANCE \"%s\" INTERCEPT", id), lines);
    sometimes(random, 3, arena_printf(arena, "OPERATIONS \"%s\" MARCH", id), lines);
    sometimes(random, 6, arena_printf(arena, "OPERATIONS \"%s\" MARCH 2 3", id), lines);
    if (known.count)
        sometimes(random, 4,
                  arena_printf(arena, "SPY \"%s\" ON \"%s\"", id,
                               known.at[random_below(random, known.count)]->id),
                  lines);
}

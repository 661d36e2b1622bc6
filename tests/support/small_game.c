#include "support/small_game.h"

#include "support/random_game.h"
#include "support/test.h"

#include "base/text.h"
#include "play/play.h"

#include <string.h>

cJSON *json_of(const char *text)
{
    char *copy = arena_strdup(arena, text);

    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';

    cJSON *json = json_parse(arena, copy, err);

    assert_ok(json);
    return json;
}

cJSON *small_scenario(const char *patch)
{
    cJSON *json = json_of(
        "{'rules': {'extends': 'ancient'}, 'start': {'year': -218, 'month': 7},"
        " 'map': {'legend': {'.': 'clear', '^': 'mountain'},"
        "         'rows': ['.....', '.....', '.....', '.....', '.....']},"
        " 'sides': [{'id': 'red'}, {'id': 'blue'}],"
        " 'forces': [{'id': 'A', 'side': 'red', 'at': '0101', 'units': [{'type': 'legion'}]},"
        "            {'id': 'Z', 'side': 'blue', 'at': '0505', 'units': [{'type': 'legion'}]}]}");
    const cJSON *changes = json_of(patch);
    const cJSON *rules = json_get(changes, "rules");

    json_merge_patch(json, changes);
    /* The rules are a patch themselves, and so must keep their nulls. */
    if (cJSON_IsObject(rules)) {
        cJSON_DeleteItemFromObject(json, "rules");
        json_add_text(json_add_copy(json, "rules", rules), "extends", "ancient");
    }
    return json;
}

struct world *small_world(const char *patch)
{
    return random_begin(small_scenario(patch), 0);
}

void small_play(struct world *world, const char *orders)
{
    struct dice dice = random_dice(0);
    order_list read = {0};

    assert_ok(play_read_orders(arena, world, side_named(world, "red"), text_lines(arena, orders),
                               &read, err));
    assert_ok(engine_play(world, read, &dice, NULL, err));
}

int side_named(const struct world *world, const char *id)
{
    int side;

    assert_ok(setting_find_side(world->setting, id, &side, err));
    return side;
}

const struct view *red_view(const struct world *world)
{
    return view_build(arena, world, side_named(world, "red"));
}

int cell_named(const struct world *world, const char *label)
{
    int cell;

    assert_ok(setting_find_cell(world->setting, label, &cell, err));
    return cell;
}

struct force *force_named(const struct world *world, const char *id)
{
    struct force *force = index_get(&world->force_named, id);

    ck_assert_msg(force, "there is no force %s", id);
    return force;
}

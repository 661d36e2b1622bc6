#include "play/editing.h"

#include "support/random_game.h"
#include "support/test.h"

#include "base/text.h"
#include "report/report.h"
#include "world/snapshot.h"

#include <string.h>

struct world *world;
struct edit last;
int game_seed;

const char *state_of(const struct world *of)
{
    return arena_printf(arena, "%s\n%s", of->source, snapshot_print(arena, of).data);
}

bool try_line(const char *line)
{
    struct dice dice = random_dice(game_seed);
    const char *before = state_of(world);
    bool is_rule = text_starts(line, "RULE");
    bool done = is_rule ? edit_rule(arena, world, line + strlen("RULE"), &dice, &last, err)
                        : edit_world(arena, world, line, &dice, &last, err);

    ck_assert_msg(text_equal(before, state_of(world)), "%s changed the old world", line);
    if (!done)
        return false;
    ck_assert_msg(last.rules_changed == is_rule && !last.sides.count == is_rule &&
                      !last.world->events.count,
                  "%s", line);
    world = last.world;
    return true;
}

const char *edited(const char *line)
{
    ck_assert_msg(try_line(line), "%s: %s", line, err->text);
    return last.account;
}

const char *report_for(int side)
{
    const struct templates *templates = templates_load(arena, NULL, err);
    cJSON *data = json_object(arena);

    assert_ok(templates &&
              report_describe(arena, templates, view_build(arena, world, side), data, err));
    return templates_render(arena, templates, "report", data, err);
}

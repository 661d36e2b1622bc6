/* What the targets do with a world, once a parser has let one in. */
#include "fuzz/fuzz.h"

#include "base/shipped.h"
#include "play/play.h"
#include "report/picture/picture.h"
#include "report/report.h"
#include "staff/bot.h"
#include "world/snapshot.h"

#include <string.h>

enum { MANY_CELLS = 2500, MANY_UNITS = 400, MOST_REPORTS = 2 };

bool fuzz_load_game(const char *name, struct scenario *game, struct error *err)
{
    struct arena *arena = err->arena;
    const char *path = arena_printf(arena, "%s/tests/cases/%s.json", SOURCE_ROOT, name);

    if (shipped_text(arena_printf(arena, "etc/scenarios/%s/scenario.json", name)))
        path = name;
    else if (strchr(name, '.') || *name == '/' || strstr(name, "//") || !file_is_plain(path))
        return fail(err, "there is no such game");
    must(scenario_load(arena, path, game, err), err->text);
    return true;
}

bool fuzz_begin(struct world *world, struct error *err)
{
    return engine_begin(world, &(struct dice){0}, err);
}

struct world *fuzz_copy(const struct world *world, struct error *err)
{
    struct world *copy = NEW(err->arena, struct world);
    const char *snapshot = snapshot_print(err->arena, world).data;

    *copy = (struct world){err->arena, world->setting, .source = world->source};
    must(snapshot_parse(copy, snapshot, err) && world_arrange(copy, err), err->text);
    must_be_alike(snapshot, snapshot_print(err->arena, copy).data);
    return copy;
}

static text_list orders_of(struct arena *arena, const struct world *world, int side,
                           const cJSON *written)
{
    text_list lines = {0};
    const cJSON *line;

    if (!written)
        return bot_orders(arena, view_build(arena, world, side), (struct spared){0}, "fuzz");
    cJSON_ArrayForEach (line, json_get(written, setting_side_id(world->setting, side)))
        if (cJSON_IsString(line))
            list_add(arena, &lines, line->valuestring);
    return lines;
}

void fuzz_play(struct world *world, const cJSON *written, struct error *err)
{
    struct arena *arena = err->arena;
    order_list orders = {0};

    if (world_has_ended(world))
        return;
    /* A line that is refused spoils only itself. */
    EACH (side, world->sides)
        play_read_orders(arena, world, side->id, orders_of(arena, world, side->id, written),
                         &orders, err);
    must(engine_play(world, orders, &(struct dice){0}, NULL, err), err->text);
    fuzz_copy(world, err);
}

void fuzz_report(const struct world *world, struct error *err)
{
    struct arena *arena = err->arena;

    for (int side = 0; side < MIN(world->sides.count, MOST_REPORTS); side++) {
        const struct view *view = view_build(arena, world, side);

        must_be_words(json_text(arena, view_json(arena, view), JSON_COMPACT));
        must(report_describe(arena, fuzz_shipped_templates(), view, json_object(arena), err),
             err->text);
    }
}

void fuzz_draw(const struct world *world, struct error *err)
{
    static const struct paintbox *paintbox;
    struct arena *arena = err->arena;
    const struct view *view = view_build(arena, world, 0);
    scene_list scenes = scenes_of(arena, view);
    struct picture picture;

    paintbox = paintbox ? paintbox : paintbox_load(fuzz_lasting(), NULL, err);
    must(paintbox && picture_draw(arena, paintbox, view, (struct frame){.width = 1}, &picture, err),
         err->text);
    if (scenes.count)
        must(picture_draw_field(arena, paintbox, view, scenes.at[0], &picture, err), err->text);
}

bool fuzz_is_large(const struct world *world)
{
    const struct grid *grid = &world->setting->map.grid;

    return grid->width * grid->height > MANY_CELLS || world->units.count > MANY_UNITS;
}

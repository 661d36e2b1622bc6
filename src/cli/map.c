/* A scenario's start, as a picture. */
#include "cli/cli.h"

#include "base/file.h"
#include "engine/engine.h"
#include "report/picture/picture.h"
#include "scenario/scenario.h"

#include <stdlib.h>

static const struct view *opening_view(struct invocation *call)
{
    const char *side = option(call, "--side");
    const struct dice dice = {0}; /* nothing that is drawn depends on them */
    struct scenario scenario;
    int viewer = UMPIRE;

    if (!scenario_load(call->arena, call->operands.at[0], &scenario, call->err))
        return NULL;
    if (side && (!setting_find_side(scenario.world->setting, side, &viewer, call->err) ||
                 !engine_begin(scenario.world, &dice, call->err)))
        return NULL;
    return view_build(call->arena, scenario.world, viewer);
}

int run_map(struct invocation *call)
{
    const char *path = call->operands.at[1];
    const struct view *view = opening_view(call);
    const struct paintbox *paintbox = view ? paintbox_load(call->arena, NULL, call->err) : NULL;
    struct picture picture;

    if (!paintbox ||
        !picture_draw(call->arena, paintbox, view, (struct frame){0}, &picture, call->err) ||
        !file_write(path, picture.png, call->err))
        return refused(call);
    print("Drew %s, %d by %d pixels.\n", path, picture.width, picture.height);
    return EXIT_SUCCESS;
}

/* A scenario's rulebook. */
#include "cli/cli.h"

#include "host/reports.h"
#include "report/rulebook.h"
#include "scenario/scenario.h"

#include <stdlib.h>

static const char *rulebook_of(struct invocation *call)
{
    struct arena *arena = call->arena;
    cJSON *data = json_object(arena);
    struct scenario scenario;

    if (!scenario_load(arena, call->operands.at[0], &scenario, call->err))
        return NULL;

    const struct setting *setting = scenario.world->setting;
    const struct templates *templates = templates_load(arena, NULL, call->err);

    add_order_help(arena, data, setting);
    return templates ? rulebook_write(arena, templates, setting, data, call->err) : NULL;
}

int run_rules(struct invocation *call)
{
    const char *text = rulebook_of(call);

    if (!text)
        return refused(call);
    print("%s", text);
    return EXIT_SUCCESS;
}

/* Commands that need no state directory. */
#include "cli/cli.h"

#include "base/file.h"
#include "mail/reader.h"
#include "play/case.h"

#include <stdlib.h>

enum { EXTRACT_FORMAT = 1 };

int run_check(struct invocation *call)
{
    struct scenario scenario;

    if (!scenario_load(call->arena, call->operands.at[0], &scenario, call->err))
        return refused(call);

    const struct world *world = scenario.world;
    const struct grid *grid = &world->setting->map.grid;
    text_list warnings = scenario_warnings(call->arena, &scenario);

    EACH (warning, warnings)
        complain(arena_printf(call->arena, "%s: warning: %s", scenario.path, warning));
    print("%s is sound: %d by %d %s; sides %d, places %d, forces %d, units %d.\n",
          call->operands.at[0], grid->width, grid->height,
          grid->shape == GRID_HEX ? "hexes" : "squares", world->sides.count, world->holdings.count,
          world->forces.count, world->units.count);
    return EXIT_SUCCESS;
}

int run_adjudicate(struct invocation *call)
{
    struct scenario scenario;
    struct verdict verdict;

    if (!scenario_load(call->arena, call->operands.at[0], &scenario, call->err) ||
        !case_adjudicate(call->arena, &scenario, &verdict, call->err))
        return refused(call);
    print_json(call->arena, verdict.result);
    EACH (warning, verdict.warnings)
        complain(arena_printf(call->arena, "%s: warning: %s", scenario.path, warning));
    EACH (failure, verdict.failures)
        complain(arena_printf(call->arena, "%s: %s", scenario.path, failure));
    return verdict.failures.count ? EXIT_REFUSED : EXIT_SUCCESS;
}

int run_extract(struct invocation *call)
{
    const char *path = call->operands.at[0];
    cJSON *json = json_object(call->arena);
    struct bytes raw;
    struct mail mail;

    if (!file_read(call->arena, path, &raw, call->err))
        return refused(call);
    if (mail_read_apart(call->arena, raw, &mail, call->err) != MAIL_READ) {
        error_locate(call->err, "%s", path);
        return refused(call);
    }
    json_add_int(json, "format", EXTRACT_FORMAT);
    json_add_text(json, "kind", mail_kind_names[mail.kind]);
    json_add_text(json, "from", mail.from);
    json_add_text(json, "subject", mail.subject);
    json_add_text(json, "text", mail.text);
    print_json(call->arena, json);
    return EXIT_SUCCESS;
}

int run_render(struct invocation *call)
{
    const cJSON *data = json_read_file(call->arena, call->operands.at[1], call->err);
    const char *text =
        data ? template_try(call->arena, call->operands.at[0], option(call, "--partials"), data,
                            option(call, "--html"), call->err)
             : NULL;

    if (!text)
        return refused(call);
    print("%s", text);
    return EXIT_SUCCESS;
}

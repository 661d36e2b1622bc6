/*
 * A scenario's files, each below "== NAME". What loads must be fit to store, play and report on:
 * its first turns with their orders, and then one by bots. An empty file called "adjudicate",
 * "rulebook" or "pictures" asks for that as well, which would be too slow for every input.
 */
#include "fuzz/fuzz.h"

#include "base/text.h"
#include "play/case.h"
#include "report/rulebook.h"

enum { MOST_WRITTEN_TURNS = 3 };

static bool asks_for(file_list files, const char *name)
{
    EACH (file, files)
        if (text_equal(file.name, name))
            return true;
    return false;
}

static bool adjudicate(const struct scenario *scenario, struct error *err)
{
    struct verdict verdict;

    if (!case_adjudicate(err->arena, scenario, &verdict, err))
        return false;
    EACH (failure, verdict.failures)
        must_be_words(failure);
    return true;
}

static void play(struct world *world, const cJSON *turns, bool pictures, struct error *err)
{
    int written = MIN(cJSON_GetArraySize(turns), MOST_WRITTEN_TURNS);

    must(fuzz_begin(world, err), err->text);
    world = fuzz_copy(world, err);
    for (int turn = 0; turn < written; turn++)
        fuzz_play(world, json_get(cJSON_GetArrayItem(turns, turn), "orders"), err);
    fuzz_report(world, err);
    if (pictures)
        fuzz_draw(world, err);
    fuzz_play(world, NULL, err);
}

bool fuzz_scenarios(struct bytes input, struct error *err)
{
    struct arena *arena = err->arena;
    file_list files = fuzz_files(arena, input);
    struct scenario scenario;

    if (!scenario_from_files(arena, files, &scenario, err))
        return false;

    struct world *world = scenario.world;
    text_list warnings = scenario_warnings(arena, &scenario);

    EACH (warning, warnings)
        must_be_words(warning);
    if (fuzz_is_large(world))
        return true;
    if (asks_for(files, "adjudicate"))
        return adjudicate(&scenario, err);
    if (asks_for(files, "rulebook"))
        must(world_from_source(arena, world->source, err) &&
                 rulebook_write(arena, fuzz_shipped_templates(), world->setting, json_object(arena),
                                err),
             err->text);
    play(world, json_get(scenario.json, "turns"), asks_for(files, "pictures"), err);
    return true;
}

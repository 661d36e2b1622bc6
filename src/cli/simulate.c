/* galloper simulate */
#include "cli/cli.h"

#include "base/text.h"
#include "play/simulation.h"
#include "scenario/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { USUAL_GAMES = 10, USUAL_TURNS = 100, MOST = 1000000 };

static bool read_count(const struct invocation *call, const char *name, int *count)
{
    return !option(call, name) || text_to_int(option(call, name), 1, MOST, count);
}

static void show_progress(const struct simulation *simulation, int game, const struct world *world)
{
    (void)fprintf(stderr, "\rGame %d of %d, turn %d \033[K", game, simulation->games, world->turn);
}

static long long number_in(const cJSON *json)
{
    return (long long)json->valuedouble;
}

static void print_counts(const cJSON *counts)
{
    const cJSON *count;

    cJSON_ArrayForEach (count, counts)
        if (number_in(count))
            print("%10lld  %s\n", number_in(count), count->string);
}

static long long count_of(const cJSON *json, const char *key)
{
    return number_in(json_get(json, key));
}

static void print_summary(const cJSON *json)
{
    print("Games: %lld, of %lld turns in all. Drawn: %lld. Unfinished: %lld.\n\nWins:\n",
          count_of(json, "games"), count_of(json, "turns"), count_of(json, "draws"),
          count_of(json, "unfinished"));
    print_counts(json_get(json, "wins"));
    print("\nEvents, by rule:\n");
    print_counts(json_get(json, "rules"));
}

int run_simulate(struct invocation *call)
{
    struct simulation simulation = {USUAL_GAMES, 0,
                                    option(call, "--seed") ? option(call, "--seed") : "",
                                    isatty(STDERR_FILENO) ? show_progress : NULL};
    struct scenario scenario;

    if (!read_count(call, "--games", &simulation.games) ||
        !read_count(call, "--turns", &simulation.turns))
        return misused(call, "--games and --turns each take a number from 1 to %d", MOST);
    if (!scenario_load(call->arena, call->operands.at[0], &scenario, call->err))
        return refused(call);
    if (!simulation.turns)
        simulation.turns = MAX(USUAL_TURNS, scenario.world->setting->victory.last_turn);

    const cJSON *json = simulation_run(call->arena, scenario.world, &simulation, call->err);

    if (simulation.watch)
        (void)fputs("\r\033[K", stderr);
    if (!json)
        return refused(call);
    if (option(call, "--json"))
        print_json(call->arena, json);
    else
        print_summary(json);
    return EXIT_SUCCESS;
}

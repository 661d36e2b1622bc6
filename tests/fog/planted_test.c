/*
 * The trials of the fog can fail: each of these leaks is put in on purpose, and must be found.
 */
#include "fog/trial.h"

#include "support/test.h"

#include "base/text.h"

enum { MOST_TRIALS = 60 };

/* Only trials of the secret that should show it are held, to save time. */
static void assert_found(const struct medium *medium, struct leak leak, const char *secret,
                         const char *where)
{
    struct tally tally = {0};
    const char *difference = NULL;
    int seed = 0;

    while (!text_equal(secrets[seed].name, secret))
        seed++;
    for (; !difference && tally.trials < MOST_TRIALS; seed += SECRETS)
        difference =
            trial_run((struct plan){.medium = medium, .turns = 2, .leak = &leak}, seed, &tally);
    assert_contains(difference, where);
}

static void show_every_force(struct world *world, int viewer)
{
    struct side *side = world->sides.at[viewer];

    EACH (force, world->forces) {
        if (force->side == viewer || side_sighting(side, force->at))
            continue;

        struct sighting *sighting = NEW(arena, struct sighting);

        *sighting = (struct sighting){viewer, force->at,   world->turn,
                                      "A",    force->side, .depot_owner = NOBODY};
        list_add(world->arena, &world->sightings, sighting);
        index_put_number(world->arena, &side->sighting_at, force->at, sighting);
    }
}

TEST(a_view_that_shows_a_force_out_of_sight_is_caught)
{
    assert_found(&at_the_desk, (struct leak){.after_turn = show_every_force}, "a force added",
                 "JSON differs");
}

static void count_the_chits(struct world *world, int viewer)
{
    EACH (force, world->forces) {
        struct sighting *sighting = side_sighting(world->sides.at[viewer], force->at);

        if (sighting && sighting->chit && sighting->seen == world->turn)
            sighting->estimate = force_stacking(force);
    }
}

TEST(a_view_that_gives_a_chits_true_size_is_caught)
{
    assert_found(&at_the_desk, (struct leak){.after_turn = count_the_chits},
                 "the units behind a chit", "estimate");
}

static void share_pay_days(struct world *world, int viewer)
{
    EACH (event, world->events)
        if (text_equal(event->rule, "unit.upkeep"))
            event->side = viewer;
}

TEST(an_event_that_goes_to_the_wrong_side_is_caught)
{
    assert_found(&at_the_desk, (struct leak){.after_turn = share_pay_days}, "a force removed",
                 "JSON differs");
}

static void number_the_events(struct world *world, int viewer)
{
    for (int i = 0; i < world->events.count; i++)
        if (world->events.at[i]->side == viewer)
            list_add(world->arena, &world->events.at[i]->facts,
                     (struct fact){"number", value_whole(i)});
}

TEST(events_that_are_numbered_across_all_sides_are_caught)
{
    assert_found(&at_the_desk, (struct leak){.after_turn = number_the_events}, "a force added",
                 "\"number\"");
}

static void number_recruits_from_all_units(struct world *world, int viewer)
{
    world->sides.at[viewer]->recruits += world->units.count;
}

TEST(ids_that_count_other_sides_units_are_caught)
{
    assert_found(&at_the_desk, (struct leak){.after_turn = number_recruits_from_all_units},
                 "a force added", "JSON differs");
}

static const char *suggest_any_force(const struct world *world, const char *typed,
                                     const char *problem)
{
    text_list parts = text_split(arena, typed, '"');
    text_list ids = {0};

    EACH (force, world->forces)
        list_add(arena, &ids, force->id);
    return parts.count > 1
               ? arena_printf(arena, "%s%s", problem, text_suggest(arena, parts.at[1], ids))
               : problem;
}

TEST(a_refusal_that_suggests_a_hidden_name_is_caught)
{
    assert_found(&at_the_desk, (struct leak){.refusal = suggest_any_force}, "a force's names",
                 "reading of its orders differs");
}

static struct bytes count_all_units(const struct world *world)
{
    return bytes_of(arena_printf(arena, "%d", world->units.count));
}

TEST(a_secret_in_any_part_of_a_queued_mail_is_caught)
{
    assert_found(&by_post, (struct leak){.enclosure = count_all_units}, "a force added",
                 "planted differs");
}

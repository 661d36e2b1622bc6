/* What a side makes of a cell that it sees, and how long it remembers. */
#include "engine/intel/lookout.h"

#include "base/text.h"
#include "engine/rail/rail.h"

#include <string.h>

/* The other sides' forces in a cell. Allies count only where there is nobody else. */
struct strangers {
    int whose; /* that of the largest force, a hostile one if there is any; NOBODY for none */
    fixed stacking;
    bool met; /* a force of our own is among them */
};

static struct strangers strangers_at(const struct turn *turn, const struct side *side, int cell,
                                     bool screened)
{
    struct strangers strangers = {.whose = NOBODY};
    const struct marcher *foremost = NULL;
    enum standing worst = ALLIED;
    fixed largest = 0;
    fixed allied = 0;

    EACH (marcher, turn->present[cell]) {
        if (marcher->force->side == side->id) {
            strangers.met = true;
            continue;
        }

        enum standing standing = side_standing(side, marcher->force->side);
        fixed stacking = screened ? force_stacking_of(marcher->force, ARM_CAVALRY)
                                  : force_stacking(marcher->force);

        if (screened && !stacking)
            continue;
        *(standing == ALLIED ? &allied : &strangers.stacking) += stacking;
        if (!foremost || standing < worst ||
            (standing == worst &&
             (stacking > largest || (stacking == largest && marcher->lot < foremost->lot)))) {
            foremost = marcher;
            worst = standing;
            largest = stacking;
        }
    }
    if (foremost)
        strangers.whose = foremost->force->side;
    if (worst == ALLIED)
        strangers.stacking = allied;
    return strangers;
}

/*
 * intel.reveal: the error is rolled once a turn for each pair of sides. The figure is rounded to
 * whole points where that keeps it within the limit, since its decimals would betray the truth.
 */
static fixed estimate(struct turn *turn, const struct side *side, struct strangers strangers)
{
    const struct setting *setting = turn->world->setting;
    int limit = turn->rules->intel.error;
    const char *subject = arena_printf(turn->arena, "%s\n%s", setting_side_id(setting, side->id),
                                       setting_side_id(setting, strangers.whose));
    int error = cup_roll_once(&turn->cup, "intel.reveal", subject, 2 * limit + 1) - limit - 1;
    fixed guess = strangers.stacking * (100 + error) / 100;
    fixed least = fixed_of(div_up(strangers.stacking * (100 - limit), fixed_of(100)));
    fixed most = fixed_of(strangers.stacking * (100 + limit) / fixed_of(100));
    fixed whole = fixed_of((guess + FIXED_ONE / 2) / FIXED_ONE);

    return least <= most ? CLAMP(whole, least, most) : strangers.stacking;
}

static struct sighting observe(struct turn *turn, const struct side *side, int cell, bool screened)
{
    const struct world *world = turn->world;
    const struct intel_rules *rules = &turn->rules->intel;
    const struct place *place = turn->map->cells[cell].place;
    const struct depot *depot = index_get_number(&world->depot_at, cell);
    struct strangers strangers = strangers_at(turn, side, cell, screened);
    struct sighting sighting = {
        .side = side->id,
        .at = cell,
        .seen = turn->number,
        .whose = strangers.whose,
        .place = place,
        .place_owner = place ? world_holding(world, place)->owner : NOBODY,
        .depot_owner = depot && depot->side != side->id ? depot->side : NOBODY,
        .devastated = index_get_number(&world->devastation_at, cell),
    };

    track_observe(turn, &sighting);
    if (strangers.whose != NOBODY) {
        sighting.chit = rules->chits.at[chit_for_stacking(rules, strangers.stacking)].chit;
        sighting.estimate = strangers.met ? estimate(turn, side, strangers) : 0;
    }
    return sighting;
}

static void show(struct turn *turn, int side, int cell, bool screened)
{
    if (!keeps_watch(turn, side))
        return;

    struct world *world = turn->world;
    struct side *viewer = world->sides.at[side];
    struct sighting now = observe(turn, viewer, cell, screened);
    struct sighting *kept = index_get_number(&viewer->sighting_at, cell);

    if (now.chit && (!kept || !text_equal(kept->chit, now.chit) || kept->whose != now.whose)) {
        struct lookout *lookout = lookout_of(turn);
        struct news news = {side, now.whose, now.chit, cell, lookout->news.count, screened};

        list_add(turn->arena, &lookout->news, news);
    }
    if (!kept && !sighting_is_blank(&now)) {
        kept = NEW(world->arena, struct sighting);
        list_add(world->arena, &world->sightings, kept);
        index_put_number(world->arena, &viewer->sighting_at, cell, kept);
    }
    if (kept)
        *kept = now;
    intel_glimpse(turn, side, cell, screened);
}

void intel_show(struct turn *turn, int side, int cell)
{
    show(turn, side, cell, false);
}

void intel_show_cavalry(struct turn *turn, int side, int cell)
{
    show(turn, side, cell, true);
}

void intel_reveal(struct turn *turn, const struct marcher *marcher)
{
    int cell = marcher->force->at;
    struct lookout *lookout = lookout_of(turn);

    lookout->mark++;
    for (int i = turn->present[cell].count - 1; i >= 0; i--) {
        const struct marcher *witness = turn->present[cell].at[i];
        const struct side *side = side_of(turn, witness);
        const struct sighting *sighting = index_get_number(&side->sighting_at, cell);

        if (lookout->side_marks[side->id] == lookout->mark || !sighting || !sighting->chit ||
            side_standing(side, sighting->whose) == ALLIED)
            continue;
        lookout->side_marks[side->id] = lookout->mark;

        struct event *event = force_event(turn, "intel.reveal", witness);

        note_side(turn, event, "whose", sighting->whose);
        note(turn, event, "estimate", value_fixed(sighting->estimate));
    }
}

static int compare_stories(const struct news *a, const struct news *b)
{
    if (a->side != b->side)
        return a->side - b->side;
    if (a->screened != b->screened)
        return a->screened - b->screened;
    return a->whose != b->whose ? a->whose - b->whose : strcmp(a->chit, b->chit);
}

static int by_story(const void *left, const void *right)
{
    const struct news *a = left;
    const struct news *b = right;

    return compare_stories(a, b) ? compare_stories(a, b) : a->number - b->number;
}

static void add_once(struct arena *arena, int_list *cells, int cell)
{
    EACH (other, *cells)
        if (other == cell)
            return;
    list_add(arena, cells, cell);
}

/* One event for all the cells in which a side saw chits of one size and one owner. */
void intel_tell_news(struct turn *turn)
{
    struct lookout *lookout = lookout_of(turn);
    int_list cells = {0};

    list_sort(&lookout->news, by_story);
    for (int i = 0; i < lookout->news.count; i++) {
        const struct news *news = &lookout->news.at[i];

        add_once(turn->arena, &cells, news->at);
        if (i + 1 < lookout->news.count && !compare_stories(news, news + 1))
            continue;

        struct event *event =
            side_event(turn, news->screened ? "intel.detect" : "intel.sight", news->side, NOWHERE);

        note_side(turn, event, "whose", news->whose);
        note(turn, event, "chit", value_text(news->chit));
        note_cells(turn, event, "cells", cells);
        cells.count = 0;
    }
    lookout->news.count = 0;
}

void intel_age(struct turn *turn)
{
    intel_forget_units(turn);
    EACH (side, turn->sides) {
        EACH (sighting, side->sightings) {
            if (turn->number - sighting->seen < turn->rules->intel.memory)
                continue;
            if (sighting->chit)
                note(turn, side_event(turn, "intel.age", side->id, sighting->at), "seen",
                     value_whole(sighting->seen));
            *sighting =
                (struct sighting){.side = side->id, .at = sighting->at, .depot_owner = NOBODY};
        }
    }
}

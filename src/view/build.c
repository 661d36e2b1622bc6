/* The one place where the true world is read on a player's behalf. */
#include "view/view.h"

#include "world/state.h"

#include <string.h>

static void reveal_side(struct arena *arena, struct view *view, const struct world *world,
                        const struct side *side)
{
    list_add(arena, &view->sides, side);
    list_add(arena, &view->points, world_points(world, side->id));
}

static int by_region(const void *a, const void *b)
{
    return strcmp(((const struct known_region *)a)->region->id,
                  ((const struct known_region *)b)->region->id);
}

static void reveal_region(struct arena *arena, struct view *view, const struct world *world,
                          const struct region *region)
{
    list_add(arena, &view->regions,
             (struct known_region){region, world_region_holder(world, region),
                                   world_pillaged_until(world, region)});
}

static void reveal_regions(struct arena *arena, struct view *view, const struct world *world,
                           int viewer)
{
    if (viewer == UMPIRE) {
        for (int i = 0; i < world->setting->regions.count; i++)
            reveal_region(arena, view, world, &world->setting->regions.at[i]);
    } else {
        region_list held = world_regions_held(arena, world, viewer);

        EACH (region, held)
            reveal_region(arena, view, world, region);
    }
    list_sort(&view->regions, by_region);
}

static void reveal_tracks(struct arena *arena, struct view *view, const struct world *world)
{
    EACH (cell, world->setting->map.track) {
        const struct track *changed = index_get_number(&world->track_at, cell);
        struct track track = changed ? *changed : track_at_start(&world->setting->map, cell);

        list_add(arena, &view->tracks,
                 (struct seen_track){cell, track.owner, track.wrecked, world->turn});
    }
}

static void recall_tracks(struct arena *arena, struct view *view)
{
    EACH (sighting, view->side->sightings)
        if (sighting->track)
            list_add(arena, &view->tracks,
                     (struct seen_track){sighting->at, sighting->track_owner, sighting->wrecked,
                                         sighting->seen});
}

const struct view *view_build(struct arena *arena, const struct world *world, int viewer)
{
    struct view *view = NEW(arena, struct view);

    view->setting = world->setting;
    view->turn = world->turn;
    view->ended = world_has_ended(world);
    EACH (side, world->sides) {
        if (side->dissolved)
            list_add(arena, &view->dissolved, side->id);
        else if (side->offers_draw)
            list_add(arena, &view->offering, side->id);
    }
    reveal_regions(arena, view, world, viewer);

    if (viewer == UMPIRE) {
        EACH (side, world->sides)
            reveal_side(arena, view, world, side);
        EACH (devastation, world->devastation)
            list_add(arena, &view->devastated, devastation->at);
        EACH (holding, world->holdings)
            list_add(arena, &view->owners, holding->owner);
        reveal_tracks(arena, view, world);
        return view;
    }
    view->side = world->sides.at[viewer];
    reveal_side(arena, view, world, view->side);
    recall_tracks(arena, view);
    EACH (sighting, view->side->sightings)
        if (sighting->devastated)
            list_add(arena, &view->devastated, sighting->at);
    return view;
}

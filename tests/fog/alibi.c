#include "fog/alibi.h"

#include "support/test.h"

#include "base/text.h"
#include "world/army.h"
#include "world/brigade.h"

#include <string.h>

/* What a force does that nobody beside it could notice, and facts of that kind. */
static const char *const inward_rules[] = {"supply.eat",
                                           "supply.carry",
                                           "supply.train",
                                           "supply.shortfall",
                                           "supply.recover",
                                           "supply.sea",
                                           "supply.attrition",
                                           "intel.reveal",
                                           "order.lapse",
                                           "operations.gain",
                                           "demoralize.rally",
                                           "intel.operation",
                                           NULL};
static const char *const inward_facts[] = {"supply_lost", "points", "loot", NULL};

/* A force's outward story for the turn, and the cells that it touched. */
struct trail {
    int side;
    struct buffer story;
    struct buffer larder; /* what it drew from stores, which only a depot's owner could notice */
    int_list cells;
    text_list carriers; /* forces with which some of its units went on */
};

struct cell_record {
    struct buffer story; /* of all here that is not the viewer's */
    bool own_depot;      /* whose fall, or use by an ally, is known at any distance */
    bool busy;           /* somebody came, went or changed */
    bool post;           /* the viewer or an ally looked out from here */
    bool store;          /* a friendly depot was here */
    bool foothold;       /* the viewer's troops were here, or a friendly place */
};

struct survey {
    struct passage passage;
    const struct map *map;
    const struct side *viewer;
    struct index trail_of;
    LIST(struct trail *) trails;
    struct cell_record *cells;
};

static struct trail *trail_of(struct survey *survey, int side, const char *id)
{
    const char *key = arena_printf(arena, "%d %s", side, id);
    struct trail *trail = index_get(&survey->trail_of, key);

    if (!trail) {
        trail = NEW(arena, struct trail);
        *trail = (struct trail){side, .story = {.arena = arena}, .larder = {.arena = arena}};
        buffer_add_text(&trail->story, key);
        index_put(arena, &survey->trail_of, key, trail);
        list_add(arena, &survey->trails, trail);
    }
    return trail;
}

static void follow_forces(struct survey *survey, const struct world *world)
{
    EACH (force, world->forces) {
        if (force->arrives)
            continue;

        struct trail *trail = trail_of(survey, force->side, force->id);

        list_add(arena, &trail->cells, force->at);
        if (force->aboard)
            list_add(arena, &trail->carriers, force->aboard);
        buffer_printf(&trail->story, "|%d at %d speed %d stance %d within %d siege %d bank %lld %s",
                      world->turn, force->at, force_speed(&world->setting->rules.move, force),
                      force->stance, force->within, force->siege, (long long)force->banked,
                      route_words(arena, survey->map, force->route));
        EACH (unit, force->units)
            buffer_printf(&trail->story, ",%s %s %d %d %d %d %d", unit->id, unit->type->name,
                          unit->half, unit->men, unit->rating, unit->training, unit->status);
        buffer_printf(&trail->story, " screens %d", force->screening);
    }
}

/* Its events say where it went; its orders say at what moments. */
static void follow_orders(struct survey *survey)
{
    EACH (order, survey->passage.orders)
        if (order.force && order.kind != ORDER_LOSSES && order.kind != ORDER_STANCE &&
            order.kind != ORDER_SPY)
            buffer_printf(&trail_of(survey, order.side, order.force)->story,
                          "|order %d %d %d %d %s", order.kind, order.task, order.number,
                          order.siege, route_words(arena, survey->map, order.route));
}

static void touch(struct survey *survey, struct trail *trail, int cell)
{
    if (cell == NOWHERE)
        return;
    list_add(arena, &trail->cells, cell);
    survey->cells[cell].busy = true;
}

static void follow_fact(struct survey *survey, struct trail *trail, struct fact fact)
{
    static const char *const ways[] = {"from", "path", "to", NULL};
    static const char *const companions[] = {"boarded", "other", NULL};

    if (names_find(inward_facts, fact.name) < 0) {
        buffer_printf(&trail->story, " %s=", fact.name);
        value_print_json(&trail->story, fact.value);
    }
    if (fact.value.text && names_find(companions, fact.name) >= 0)
        list_add(arena, &trail->carriers, fact.value.text);
    if (!fact.value.text || names_find(ways, fact.name) < 0)
        return;

    text_list labels = text_split(arena, fact.value.text, ' ');

    EACH (label, labels)
        touch(survey, trail, map_find(survey->map, text_lower(arena, label)));
}

static void follow_events(struct survey *survey)
{
    EACH (event, survey->passage.after->events) {
        if (!event->force || event->side == NOBODY)
            continue;

        struct trail *trail = trail_of(survey, event->side, event->force);

        if (names_find(inward_rules, event->rule) >= 0) {
            buffer_add_text(&trail->larder, events_print(arena, survey->passage.after->setting,
                                                         (event_list){&event, 1, 1})
                                                .data);
            continue;
        }
        buffer_printf(&trail->story, "|%s %d at %d", event->rule, event->segment, event->at);
        touch(survey, trail, event->at);
        EACH (fact, event->facts)
            follow_fact(survey, trail, fact);
    }
}

static void lay_trail(struct survey *survey, const struct trail *trail, int_list cells)
{
    bool own = trail->side == survey->viewer->id;

    EACH (cell, cells) {
        struct cell_record *record = &survey->cells[cell];

        record->post = record->post || side_standing(survey->viewer, trail->side) == ALLIED;
        record->foothold = record->foothold || own;
        if (!own)
            buffer_printf(&record->story, "%s\n", buffer_text(&trail->story));
        if (!own && record->own_depot)
            buffer_add_text(&record->story, buffer_text(&trail->larder));
    }
}

static void record_ground(struct survey *survey, const struct world *world)
{
    int viewer = survey->viewer->id;

    EACH (holding, world->holdings) {
        struct cell_record *record = &survey->cells[holding->place->at];

        if (side_standing(survey->viewer, holding->owner) == ALLIED)
            record->post = record->foothold = true;
        buffer_printf(&record->story, "place %d %d %d\n", holding->owner, holding->besieger,
                      holding->siege);
    }
    EACH (depot, world->depots)
        if (depot->side != viewer)
            buffer_printf(&survey->cells[depot->at].story, "%d depot %d %lld\n", world->turn,
                          depot->side, (long long)depot->supply);
    EACH (depot, world->depots)
        survey->cells[depot->at].store |= side_standing(survey->viewer, depot->side) == ALLIED;
    EACH (waste, world->devastation)
        buffer_printf(&survey->cells[waste->at].story, "%d waste\n", world->turn);
    EACH (track, world->tracks)
        buffer_printf(&survey->cells[track->at].story, "%d track %d %d\n", world->turn,
                      track->owner, track->wrecked);
}

static int by_story(const void *a, const void *b)
{
    return strcmp(buffer_text(&(*(struct trail *const *)a)->story),
                  buffer_text(&(*(struct trail *const *)b)->story));
}

static struct survey survey_of(struct passage passage, int viewer)
{
    struct survey survey = {passage, &passage.before->setting->map,
                            .viewer = passage.before->sides.at[viewer]};
    int size = grid_size(&survey.map->grid);

    survey.cells = arena_array(arena, (size_t)size, sizeof *survey.cells);
    for (int cell = 0; cell < size; cell++)
        survey.cells[cell].story.arena = arena;
    EACH (depot, survey.viewer->depots)
        survey.cells[depot->at].own_depot = true;
    EACH (depot, passage.after->sides.at[viewer]->depots)
        survey.cells[depot->at].own_depot = true;
    follow_forces(&survey, passage.before);
    follow_orders(&survey);
    follow_events(&survey);
    follow_forces(&survey, passage.after);
    list_sort(&survey.trails, by_story);
    EACH (trail, survey.trails) {
        lay_trail(&survey, trail, trail->cells);
        EACH (carrier, trail->carriers)
            lay_trail(&survey, trail, trail_of(&survey, trail->side, carrier)->cells);
    }
    record_ground(&survey, passage.before);
    record_ground(&survey, passage.after);
    return survey;
}

/* army.conceal and recon.cover */
static void add_shown(struct buffer *shown, const struct unit *unit)
{
    if (unit)
        buffer_printf(shown, "%s %s,", unit->id, unit->type->name);
}

/*
 * What the rulebook lets anybody see of a cell; NULL where several sides would have to be ranked.
 */
static const char *face_of(const struct world *world, int cell)
{
    const struct place *place = world->setting->map.cells[cell].place;
    const struct depot *depot = index_get_number(&world->depot_at, cell);
    int whose = NOBODY;
    const struct intel_rules *intel = &world->setting->rules.intel;
    fixed stacking = 0;
    fixed cavalry = 0;
    struct buffer shown = {.arena = arena};

    EACH (force, world->forces) {
        if (force->at != cell || force->arrives)
            continue;
        if (whose != NOBODY && whose != force->side)
            return NULL;
        whose = force->side;
        stacking += force_stacking(force);
        cavalry += intel->by_lines ? force_stacking_of(force, ARM_CAVALRY) : 0;
        add_shown(&shown, world->setting->rules.armies.conceal ? army_chief(force) : NULL);
        add_shown(&shown, force->screening ? force_screen(force) : NULL);
    }
    return arena_printf(
        arena, "%s %d %d %d %d %d %d", buffer_text(&shown), whose,
        chit_for_stacking(intel, stacking), cavalry ? chit_for_stacking(intel, cavalry) : -1,
        place ? world_holding(world, place)->owner : NOBODY, depot ? depot->side : NOBODY,
        index_get_number(&world->devastation_at, cell) != NULL);
}

static bool same_face(const struct world *one, const struct world *other, int cell)
{
    const struct track *a = index_get_number(&one->track_at, cell);
    const struct track *b = index_get_number(&other->track_at, cell);

    if (a && b ? a->owner != b->owner || a->wrecked != b->wrecked : a || b)
        return false;
    return face_of(one, cell) && text_equal(face_of(one, cell), face_of(other, cell));
}

/* line.contact: all that a line can feel of a cell, which is neither names nor numbers. */
static const char *bar_of(const struct world *world, const struct side *viewer, int cell)
{
    const struct place *place = world->setting->map.cells[cell].place;
    const struct depot *depot = index_get_number(&world->depot_at, cell);
    bool stocked = depot && side_standing(viewer, depot->side) == ALLIED;
    unsigned troops = 0;

    EACH (force, world->forces) {
        enum standing standing = side_standing(viewer, force->side);

        if (force->at != cell || force->arrives || force->aboard || force_is_fleet(force) ||
            standing == NEUTRAL)
            continue;
        EACH (unit, force->units) {
            bool tells =
                unit_is_combatant(unit) && (standing == ALLIED || unit->type->arm == ARM_CAVALRY);

            troops |= (tells ? 3U : 1U) << (2 * standing + 8 * force->besieged);
        }
    }
    return arena_printf(arena, "%u %d %lld", troops,
                        place &&
                            side_standing(viewer, world_holding(world, place)->owner) == ALLIED,
                        stocked ? (long long)depot->supply : -1);
}

/* A line that a cell can bar passes within a step of it, between two cells of the viewer's. */
static bool is_by_a_line(const struct survey *one, const struct survey *other, int cell)
{
    const struct rules *rules = &one->passage.before->setting->rules;
    const struct reach_rules *reach = &rules->lines.reach;
    const int ranges[] = {reach->city,  reach->depot,    reach->corps,     reach->wagons,
                          reach->chain, reach->couriers, reach->dispatches};
    int nearest = MAP_LIMIT * 4;
    int second = nearest;

    for (int end = 0; end < grid_size(&one->map->grid); end++) {
        if (!one->cells[end].post && !other->cells[end].post && !one->cells[end].store &&
            !other->cells[end].store)
            continue;

        int distance = grid_distance(&one->map->grid, cell, end);

        second = MIN(second, MAX(nearest, distance));
        nearest = MIN(nearest, distance);
    }
    for (int i = 0; rules_have_lines(rules) && i < COUNT_OF(ranges); i++)
        if (nearest + second - 2 <= ranges[i])
            return true;
    return rules->intel.by_lines && nearest <= rules->intel.range;
}

/* A line may be cut out of sight. */
static bool may_feel(const struct survey *one, const struct survey *other, int cell)
{
    return is_by_a_line(one, other, cell) &&
           (!text_equal(bar_of(one->passage.before, one->viewer, cell),
                        bar_of(other->passage.before, one->viewer, cell)) ||
            !text_equal(bar_of(one->passage.after, one->viewer, cell),
                        bar_of(other->passage.after, one->viewer, cell)));
}

static enum alibi judge_cell(const struct survey *one, const struct survey *other, int cell)
{
    const struct grid *grid = &one->map->grid;
    int sight = one->passage.before->setting->rules.intel.range;
    bool seen = false;

    if (text_equal(buffer_text(&one->cells[cell].story), buffer_text(&other->cells[cell].story)))
        return OUT_OF_SIGHT;
    if (may_feel(one, other, cell) || one->cells[cell].own_depot || other->cells[cell].own_depot)
        return NO_ALIBI;
    for (int near = 0; near < grid_size(grid); near++) {
        int distance = grid_distance(grid, cell, near);

        if (distance <= 1 && (one->cells[near].foothold || other->cells[near].foothold))
            return NO_ALIBI;
        seen = seen || (distance <= sight && (one->cells[near].post || other->cells[near].post));
    }
    if (!seen)
        return OUT_OF_SIGHT;
    return !one->cells[cell].busy && !other->cells[cell].busy &&
                   same_face(one->passage.before, other->passage.before, cell) &&
                   same_face(one->passage.after, other->passage.after, cell)
               ? SAME_CHIT
               : NO_ALIBI;
}

/* city.pillage: a region's holder hears who pillaged it, and its pillager finds it bare or not. */
static void add_pillage(struct buffer *news, const struct world *world, const struct region *region)
{
    for (int side = 0; side < world->sides.count; side++) {
        int last = -1;

        EACH (incident, world->sides.at[side]->incidents)
            if (incident->kind == INCIDENT_PILLAGE &&
                world->setting->map.cells[incident->at].region == region)
                last = MAX(last, incident->turn);
        buffer_printf(news, " %d", last);
    }
}

static const char *news_for(const struct world *world, int viewer)
{
    struct buffer news = {.arena = arena};

    EACH (side, world->sides)
        buffer_printf(&news, "%d %d %d\n", side->dissolved, side->offers_draw && !side->dissolved,
                      side->result);
    for (int i = 0; i < world->setting->regions.count; i++) {
        if (world_region_holder(world, &world->setting->regions.at[i]) == viewer) {
            buffer_printf(&news, "\nholds %d", i);
            add_pillage(&news, world, &world->setting->regions.at[i]);
        }
    }
    return buffer_text(&news);
}

bool same_news(const struct world *one, const struct world *other, int viewer)
{
    return text_equal(news_for(one, viewer), news_for(other, viewer));
}

static bool has_pillaged_now(struct passage passage, const struct region *region, int viewer)
{
    EACH (incident, passage.after->sides.at[viewer]->incidents)
        if (incident->kind == INCIDENT_PILLAGE && incident->turn == passage.after->turn &&
            passage.after->setting->map.cells[incident->at].region == region)
            return true;
    return false;
}

static const char *pillage_for(struct passage passage, int viewer)
{
    const struct setting *setting = passage.after->setting;
    struct buffer news = {.arena = arena};

    for (int i = 0; i < setting->regions.count; i++)
        if (has_pillaged_now(passage, &setting->regions.at[i], viewer) ||
            world_region_holder(passage.before, &passage.before->setting->regions.at[i]) ==
                viewer) {
            add_pillage(&news, passage.before, &passage.before->setting->regions.at[i]);
            add_pillage(&news, passage.after, &setting->regions.at[i]);
        }
    return buffer_text(&news);
}

/* intel.operation: the armies that the viewer or an ally has sent spies to, wherever they are. */
static const char *spied_for(struct passage passage, int viewer)
{
    const struct side *side = passage.before->sides.at[viewer];
    struct buffer news = {.arena = arena};

    EACH (order, passage.orders) {
        if (order.kind != ORDER_SPY || order.withdrawn || side_standing(side, order.side) != ALLIED)
            continue;
        buffer_printf(&news, "\n%s", order.other);
        EACH (force, passage.after->forces)
            for (int i = 0; force_hq_named(force, order.other) && i < force->units.count; i++) {
                const struct unit *unit = force->units.at[i];

                buffer_printf(&news, ",%s %s %d %d %d %d %d", unit->id, unit->type->name,
                              unit->training, unit->men, unit->half, unit->status,
                              unit == army_chief(force));
            }
    }
    return buffer_text(&news);
}

enum alibi alibi_for(struct passage one, struct passage other, int viewer)
{
    if (!same_news(one.before, other.before, viewer) ||
        !same_news(one.after, other.after, viewer) ||
        !text_equal(spied_for(one, viewer), spied_for(other, viewer)) ||
        !text_equal(pillage_for(one, viewer), pillage_for(other, viewer)))
        return NO_ALIBI;

    struct survey first = survey_of(one, viewer);
    struct survey second = survey_of(other, viewer);
    enum alibi alibi = OUT_OF_SIGHT;

    for (int cell = 0; cell < grid_size(&first.map->grid); cell++) {
        enum alibi here = judge_cell(&first, &second, cell);

        if (here == NO_ALIBI)
            return NO_ALIBI;
        alibi = here == SAME_CHIT ? SAME_CHIT : alibi;
    }
    return alibi;
}

bool is_remote(struct passage passage, int cell)
{
    struct survey survey = survey_of(passage, 0);

    for (int near = 0; near < grid_size(&survey.map->grid); near++) {
        const struct cell_record *record = &survey.cells[near];

        if ((record->story.length || record->foothold || record->own_depot) &&
            grid_distance(&survey.map->grid, cell, near) <=
                MAX(1, passage.before->setting->rules.intel.range))
            return false;
    }
    return true;
}

/* One side's orders in a random game. */
#include "support/random_game.h"

#include "support/test.h"

#include "base/text.h"
#include "orders/orders.h"

/* Writes lines for one force or side, many of which will be refused. */
struct scribe {
    struct random random;
    const struct view *view;
    text_list *lines;
};

static struct scribe scribe_for(const struct view *view, const char *subject, int seed,
                                text_list *lines)
{
    struct scribe scribe = {{(uint64_t)seed * 1000 + (uint64_t)view->turn}, view, lines};

    for (const char *c = subject; *c; c++)
        scribe.random.state = scribe.random.state * 131 + (unsigned char)*c;
    return scribe;
}

static void sometimes(struct scribe *scribe, int odds, const char *keyword, const char *id,
                      const char *rest)
{
    if (one_in(&scribe->random, odds))
        list_add(arena, scribe->lines, arena_printf(arena, "%s \"%s\" %s", keyword, id, rest));
}

static const char *some_units(struct random *random, const struct force *force)
{
    const struct unit *unit = force->units.at[random_below(random, force->units.count)];

    if (one_in(random, 2))
        return arena_printf(arena, "\"%s\"", unit->id);
    return arena_printf(arena, "%s%s", one_in(random, 2) ? "1 " : "", unit->type->name);
}

static void add_step(struct scribe *scribe, const struct force *force, struct buffer *steps)
{
    struct random *random = &scribe->random;
    const struct setting *setting = scribe->view->setting;
    const struct grid *grid = &setting->map.grid;
    int cell = random_below(random, grid_size(grid));

    if (force_is_fleet(force))
        cell += grid->width - SEABOARD + random_below(random, SEABOARD) - cell % grid->width;
    if (one_in(random, 2))
        cell = setting->places.at[random_below(random, setting->places.count)].at;
    if (one_in(random, 8))
        buffer_printf(steps, " FORAGE %d", 1 + random_below(random, 5));
    else if (one_in(random, 10))
        buffer_printf(steps, " DROP %s", some_units(random, force));
    else if (one_in(random, 4))
        buffer_printf(steps, " %s", direction_names[random_below(random, DIRECTIONS)]);
    else
        buffer_printf(steps, " %s %s", force_is_fleet(force) && one_in(random, 8) ? "LAND" : "TO",
                      map_label(&setting->map, cell));
}

static void add_regroupings(struct scribe scribe, const struct force *force, force_list others)
{
    struct random *random = &scribe.random;
    const char *units = some_units(random, force);
    /* Names clash now and then, but only among forces whose own begin alike. */
    const char *name = arena_printf(arena, " AS %c wing %d", *force->id, random_below(random, 20));

    sometimes(&scribe, 6, "SPLIT", force->id,
              arena_printf(arena, "%s%s", units, one_in(random, 2) ? name : ""));
    EACH (other, others) {
        if (grid_distance(&scribe.view->setting->map.grid, force->at, other->at) > 1)
            continue;

        const char *id = arena_printf(arena, "\"%s\"", other->id);

        sometimes(&scribe, 8, "TRANSFER", force->id,
                  arena_printf(arena, "%s TO %s", some_units(random, force), id));
        sometimes(&scribe, 8, "JOIN", force->id, id);
        sometimes(&scribe, 2, "EMBARK", force->id, id);
    }
}

static void add_rail_orders(struct scribe *scribe, const char *id)
{
    const struct map *map = &scribe->view->setting->map;

    for (int i = 0; i < 3; i++)
        sometimes(scribe, 1, "RAIL", id,
                  map_label(map, map->track.at[random_below(&scribe->random, map->track.count)]));
    sometimes(scribe, 8, "WRECK", id, "");
    sometimes(scribe, 2, "REPAIR", id, "");
}

static void add_orders(struct scribe scribe, const struct force *force, const char *id)
{
    static const char *const tasks[] = {"HOLD", "DEPOT", "LOAD", "LOAD", "DEVASTATE"};
    static const char *const threats[] = {"SUMMON", "BESIEGE", "BESIEGE", "ASSAULT", "PILLAGE"};
    struct random *random = &scribe.random;
    bool at_the_gates = scribe.view->setting->map.cells[force->at].place &&
                        !side_knows_friendly_place(scribe.view->side, force->at);
    struct buffer steps = {.arena = arena};

    for (int left = random_below(random, 2); left >= 0; left--)
        add_step(&scribe, force, &steps);
    if (at_the_gates || force->route.count ? one_in(random, 3) : !one_in(random, 4))
        sometimes(&scribe, 1, "MOVE", id, buffer_text(&steps));
    sometimes(&scribe, 5, PICK(random, tasks), id, "");

    const char *threat = PICK(random, threats);

    sometimes(&scribe, at_the_gates ? 1 : 2, threat, id, one_in(random, 10) ? "NONE" : "");
    sometimes(&scribe, 3, "FORCEMARCH", id, arena_printf(arena, "%d", 1 + random_below(random, 4)));
    sometimes(&scribe, 4, "STANCE", id, stance_names[random_below(random, 4)]);
    sometimes(&scribe, 6, "LOSSES", id, some_units(random, force));
    sometimes(&scribe, 3, "SALLY", id, "");
    sometimes(&scribe, 2, "MERGE", id, "");
    sometimes(&scribe, 2, "REFIT", id, "");
    if (scribe.view->setting->map.track.count)
        add_rail_orders(&scribe, id);
    if (rules_have_armies(&scribe.view->setting->rules))
        random_army_orders(random, scribe.view, id, scribe.lines);
    if (rules_have_melee(&scribe.view->setting->rules)) {
        sometimes(&scribe, 3, "DISMOUNT", id, "");
        sometimes(&scribe, 6, "MOVE", id,
                  arena_printf(arena, "DEVASTATE %s DEVASTATE", buffer_text(&steps)));
        random_field_orders(random, force, id, scribe.lines);
    }
    if (!rules_have_brigades(&scribe.view->setting->rules))
        return;
    sometimes(&scribe, 4, "MOVE", force->units.at[random_below(random, force->units.count)]->id,
              buffer_text(&steps));
    sometimes(&scribe, 2, "REJOIN", id, "");
    if (rules_have_field(&scribe.view->setting->rules))
        random_field_orders(random, force, id, scribe.lines);
}

/* Gold alone treats for peace, so that the war goes on. */
static void add_side_orders(struct scribe scribe)
{
    struct random *random = &scribe.random;
    const struct view *view = scribe.view;

    EACH (holding, view->side->holdings)
        EACH (type, holding->place->recruits)
            if (one_in(random, 8))
                list_add(arena, scribe.lines,
                         arena_printf(arena, "RECRUIT %d %s AT %s", random_below(random, 4),
                                      type->name, holding->place->id));
    if (one_in(random, 5))
        list_add(arena, scribe.lines, arena_printf(arena, "DONATIVE %d", random_below(random, 40)));
    if (!text_equal(setting_side_id(view->setting, view->side->id), "gold"))
        return;
    if (one_in(random, 3))
        list_add(arena, scribe.lines, view->side->offers_draw ? "OFFER DRAW NONE" : "OFFER DRAW");
    if (!view->dissolved.count)
        sometimes(&scribe, 40, "CONCEDE", "gold", "");
}

text_list random_order_lines(const struct view *view, int seed)
{
    force_list forces = {0};
    struct index named = {0};
    text_list tried = {0};
    text_list sound = {0};

    EACH (force, view->side->forces)
        list_add(arena, &forces, force);
    EACH (force, view->side->awaited)
        list_add(arena, &forces, force);
    EACH (force, forces) {
        index_put(arena, &named, force->id, force);
        add_regroupings(scribe_for(view, force->id, -seed, &tried), force, forces);
    }

    order_lines read = orders_read(arena, view, tried);

    EACH (line, read)
        if (line.formed)
            add_orders(scribe_for(view, line.formed, seed, &tried),
                       index_get(&named, line.order.force), line.formed);
    EACH (force, forces)
        add_orders(scribe_for(view, force->id, seed, &tried), force, force->id);
    add_side_orders(
        scribe_for(view, view->side->holdings.count ? view->side->holdings.at[0]->place->id : "",
                   seed, &tried));
    read = orders_read(arena, view, tried);
    EACH (line, read)
        if (line.kind == LINE_ORDER)
            list_add(arena, &sound, line.typed);
    return sound;
}

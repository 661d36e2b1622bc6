/* A generated scenario, written as an author would write it. */
#include "scenario/draft.h"

#include "base/text.h"
#include "world/brigade.h"

#include <string.h>

enum { LAST_TURN = 24, MOST_RECRUITS = 8, MOST_TAX = 100000, MOST_LEVY = 10000, REGION_RANGE = 2 };

static const char marks[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

struct writer {
    struct draft *draft;
    struct arena *arena;
    made_files files;
    cJSON *json;

    /* Where the rules have money: what a capital pays, and what every place can raise. */
    int tax;
    text_list recruits;
    fixed levy;
};

static void add_file(struct writer *writer, cJSON *parent, const char *key, const char *kind,
                     const char *text)
{
    const char *name = arena_printf(writer->arena, "%s.%s", key, kind);

    json_add_text(parent, key, name);
    list_add(writer->arena, &writer->files, (struct made_file){name, text});
}

static const char *quoted(struct arena *arena, const char *cell)
{
    if (!strpbrk(cell, ",\""))
        return cell;
    return arena_printf(arena, "\"%s\"", text_join(arena, text_split(arena, cell, '"'), "\"\""));
}

/* A capital pays for its side's upkeep, and for one of the dearest recruits. */
static void plan_money(struct writer *writer)
{
    const struct draft *draft = writer->draft;
    const int *share = draft->rules.money.upkeep.share;
    fixed army = 0;
    int dearest = 1;

    EACH (type, draft->troops) {
        if (!type->price || strpbrk(type->name, ",;") || writer->recruits.count == MOST_RECRUITS)
            continue;
        list_add(writer->arena, &writer->recruits, type->name);
        dearest = MAX(dearest, type->price);
        writer->levy = CLAMP(2 * type->stacking, MAX(writer->levy, FIXED_ONE), fixed_of(MOST_LEVY));
    }
    EACH (force, draft->forces)
        army += force.side ? 0 : force.type->price;
    if (draft->rules.money.industry && !writer->recruits.count)
        return;
    writer->tax = (int)MIN(dearest + (share[1] ? ratio_of(share, army) : 0), MOST_TAX);
}

/* Its initial if that is free, or else the first free letter. */
static char legend_letter(const cJSON *legend, const char *name)
{
    char key[2] = {*name};

    for (const char *next = marks; !strchr(marks, *key) || json_get(legend, key); next++)
        *key = *next;
    return *key;
}

static void add_to_legend(const struct draft *draft, cJSON *legend, char *signs,
                          const struct terrain *terrain, const char *sign)
{
    char key[2] = {*sign};

    if (!terrain)
        return;
    if (!*key)
        *key = legend_letter(legend, terrain->name);
    signs[terrain - draft->rules.terrain.at] = *key;
    json_add_text(legend, key, terrain->name);
}

static void add_sign(struct buffer *out, const struct grid *grid, int cell, char sign)
{
    buffer_add_char(out, sign);
    if (cell % grid->width == grid->width - 1)
        buffer_add_char(out, '\n');
}

static const char *cells_text(const struct draft *draft, int_list cells)
{
    text_list labels = {0};

    EACH (cell, cells)
        list_add(draft->arena, &labels, map_label(&draft->map, cell));
    return text_join(draft->arena, labels, " ");
}

static const char *paths_text(const struct draft *draft, path_list paths)
{
    struct buffer out = {.arena = draft->arena};

    EACH (path, paths)
        buffer_printf(&out, "%s\n", cells_text(draft, path));
    return buffer_text(&out);
}

/* Each road leads to an earlier place, so the first of them make one network. */
static path_list trunk_lines(const struct draft *draft)
{
    path_list lines = draft->roads;
    int towns = draft->places.count - draft->wish.sides;

    lines.count = draft->rules.rail.speed ? lines.count - towns / 2 : 0;
    return lines;
}

static void write_map(struct writer *writer)
{
    const struct draft *draft = writer->draft;
    const struct map *map = &draft->map;
    cJSON *json = json_add_object(writer->json, "map");
    cJSON *legend = json_add_object(json, "legend");
    char *signs = arena_alloc(writer->arena, (size_t)draft->rules.terrain.count);
    struct buffer out = {.arena = writer->arena};

    for (int i = 0; i < draft->ground.count; i++)
        add_to_legend(draft, legend, signs, draft->ground.at[i], i ? "" : ".");
    add_to_legend(draft, legend, signs, draft->peak, "^");
    add_to_legend(draft, legend, signs, draft->sea, "~");
    for (int cell = 0; cell < grid_size(&map->grid); cell++)
        add_sign(&out, &map->grid, cell, signs[map->cells[cell].terrain - draft->rules.terrain.at]);
    if (map->grid.shape != GRID_HEX)
        json_add_text(json, "grid", grid_shape_names[map->grid.shape]);
    json_add_text(json, "rows", "map.txt");
    list_add(writer->arena, &writer->files, (struct made_file){"map.txt", buffer_text(&out)});
    add_file(writer, json, "roads", "txt", paths_text(draft, draft->roads));
    add_file(writer, json, "rivers", "txt", paths_text(draft, draft->rivers));
    if (draft->waterways.count)
        add_file(writer, json, "waterways", "txt", paths_text(draft, draft->waterways));
    if (trunk_lines(draft).count)
        add_file(writer, json, "railways", "txt", paths_text(draft, trunk_lines(draft)));
}

static void write_sides(struct writer *writer)
{
    const struct draft *draft = writer->draft;
    struct buffer out = {.arena = writer->arena};

    buffer_printf(&out, "id,name%s\n", writer->tax ? ",treasury" : "");
    for (int side = 0; side < draft->wish.sides; side++) {
        buffer_printf(&out, "s%d,League of %s", side + 1, draft->places.at[side].id);
        if (writer->tax)
            buffer_printf(&out, ",%d", 2 * writer->tax);
        buffer_add_char(&out, '\n');
    }
    add_file(writer, writer->json, "sides", "csv", buffer_text(&out));
}

static void write_places(struct writer *writer)
{
    const struct draft *draft = writer->draft;
    const char *recruits = quoted(writer->arena, text_join(writer->arena, writer->recruits, ", "));
    struct buffer out = {.arena = writer->arena};

    buffer_printf(&out, "id,at,owner,capital,port,points%s%s\n",
                  draft->homeland ? ",manufacturing" : "", *recruits ? ",recruits,levy" : "");
    EACH (place, draft->places) {
        bool capital = place.owner != NOBODY && draft->places.at[place.owner].at == place.at;

        buffer_printf(&out, "%s,%s,%s,%s,%s,%d", place.id, map_label(&draft->map, place.at),
                      place.owner != NOBODY ? arena_printf(writer->arena, "s%d", place.owner + 1)
                                            : "",
                      capital ? "yes" : "", place.port ? "yes" : "", place.points);
        if (draft->homeland)
            buffer_printf(&out, ",%d", place.manufacturing);
        if (*recruits)
            buffer_printf(&out, ",%s,%s", recruits,
                          fixed_text(writer->arena, capital ? writer->levy : writer->levy / 2));
        buffer_add_char(&out, '\n');
    }
    add_file(writer, writer->json, "places", "csv", buffer_text(&out));
}

static int region_of(const struct draft *draft, int cell)
{
    return draft->homeland ? draft->homeland[cell] : draft->nearest[cell];
}

static void draw_regions(struct writer *writer)
{
    const struct draft *draft = writer->draft;
    const struct map *map = &draft->map;
    struct buffer out = {.arena = writer->arena};

    for (int cell = 0; cell < grid_size(&map->grid); cell++)
        add_sign(&out, &map->grid, cell,
                 *(map->cells[cell].terrain->impassable ? "." : &marks[region_of(draft, cell)]));
    add_file(writer, json_get(writer->json, "map"), "regions", "txt", buffer_text(&out));
}

static const char *cells_near(const struct draft *draft, int place)
{
    int_list around = {0};
    int_list own = {0};

    grid_cells_within(draft->arena, &draft->map.grid, draft->places.at[place].at, REGION_RANGE,
                      &around);
    EACH (cell, around)
        if (!draft->map.cells[cell].terrain->impassable && region_of(draft, cell) == place)
            list_add(draft->arena, &own, cell);
    return cells_text(draft, own);
}

/* One for each place, or for each side where soil is home or hostile. They are drawn while there
 * are marks enough, and else kept small and listed.
 */
static void write_regions(struct writer *writer)
{
    const struct draft *draft = writer->draft;
    int count = draft->homeland ? draft->wish.sides : draft->places.count;
    bool drawn = (size_t)count <= strlen(marks);
    struct buffer out = {.arena = writer->arena};

    buffer_printf(&out, "id,%stax,%s\n", draft->homeland ? "owner," : "", drawn ? "mark" : "cells");
    for (int i = 0; i < count; i++) {
        const struct draft_place *place = &draft->places.at[i];

        buffer_printf(&out, "Land of %s,%s%d,%s\n", place->id,
                      draft->homeland ? arena_printf(writer->arena, "s%d,", i + 1) : "",
                      (int)div_up((int64_t)writer->tax * place->points, draft->places.at[0].points),
                      drawn ? arena_copy(writer->arena, &marks[i], 1) : cells_near(draft, i));
    }
    add_file(writer, writer->json, "regions", "csv", buffer_text(&out));
    if (drawn)
        draw_regions(writer);
}

/* Its id, as the engine would number it, and a corps HQ's full stock. */
static void add_brigade(const struct writer *writer, struct buffer *out, struct draft_force force)
{
    fixed stock = unit_supply_room(&writer->draft->rules, &(struct unit){.type = force.type});
    const char *code = force.type->code;

    if (code)
        buffer_add_text(out,
                        quoted(writer->arena, arena_printf(writer->arena, "S%d-%d%s",
                                                           force.side + 1, force.number, code)));
    buffer_printf(out, ",%s", stock ? fixed_text(writer->arena, stock) : "");
}

static void write_forces(struct writer *writer)
{
    const struct draft *draft = writer->draft;
    struct buffer out = {.arena = writer->arena};

    buffer_printf(&out, "side,force,at,type,%s\n", draft->homeland ? "id,supply" : "packs");
    EACH (force, draft->forces) {
        buffer_printf(&out, "s%d,s%d-%d,%s,%s,", force.side + 1, force.side + 1, force.number,
                      map_label(&draft->map, force.at), quoted(writer->arena, force.type->name));
        if (draft->homeland)
            add_brigade(writer, &out, force);
        else
            fixed_print(&out, fixed_times(draft->rules.supply.packs, force.type->stacking));
        buffer_add_char(&out, '\n');
    }
    add_file(writer, writer->json, "forces", "csv", buffer_text(&out));
}

/* Two thirds of all points win at once. */
static void write_victory(struct writer *writer)
{
    const struct draft *draft = writer->draft;
    cJSON *victory = json_add_object(writer->json, "victory");
    int64_t total = 0;

    json_add_int(victory, "last_turn", LAST_TURN);
    EACH (place, draft->places)
        total += place.points;

    cJSON *conditions = json_add_array(victory, "conditions");

    for (int side = 0; side < draft->wish.sides; side++) {
        cJSON *condition = json_add_object(conditions, NULL);

        json_add_text(condition, "side", arena_printf(writer->arena, "s%d", side + 1));
        json_add_int(condition, "points", div_up(2 * total, 3));
    }
}

static const char *json_file(struct arena *arena, const cJSON *json)
{
    return arena_printf(arena, "%s\n", json_text(arena, json, JSON_INDENTED));
}

/* The seed is left out, since a player who had it could generate the others' armies. */
made_files draft_files(struct draft *draft)
{
    struct arena *arena = draft->arena;
    struct writer writer = {draft, arena, .json = json_object(arena)};

    json_add_int(writer.json, "format", SCENARIO_FORMAT);
    json_add_text(writer.json, "title",
                  arena_printf(arena, "The war of %s", draft->places.at[0].id));
    if (draft->ruleset)
        add_file(&writer, writer.json, "rules", "json", json_file(arena, draft->ruleset));
    else
        json_add_text(writer.json, "rules", draft->wish.rules);
    if (draft->rules.money.months)
        plan_money(&writer);
    write_map(&writer);
    write_sides(&writer);
    write_places(&writer);
    if (writer.tax || draft->homeland)
        write_regions(&writer);
    write_forces(&writer);
    write_victory(&writer);
    list_add(arena, &writer.files,
             (struct made_file){"scenario.json", json_file(arena, writer.json)});
    return writer.files;
}

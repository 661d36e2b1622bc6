#include "world/setting.h"

#include "base/text.h"

/* Most names come already in their folded form, and folding is slow. */
static const void *find_name(const struct index *names, const char *name, struct arena *arena)
{
    const void *found = index_get(names, name);

    return found ? found : index_get(names, text_fold(arena, name));
}

bool setting_find_side(const struct setting *setting, const char *name, int *side,
                       struct error *err)
{
    const struct banner *banner = find_name(&setting->side_names, name, err->arena);
    text_list ids = {0};

    if (banner) {
        *side = (int)(banner - setting->sides.at);
        return true;
    }
    EACH (other, setting->sides)
        list_add(err->arena, &ids, other.id);
    return fail(err, "there is no side \"%s\"%s", text_excerpt(err->arena, name, LONGEST_NAME),
                text_suggest(err->arena, name, ids));
}

static text_list place_ids(struct arena *arena, const struct setting *setting)
{
    text_list ids = {0};

    EACH (place, setting->places)
        list_add(arena, &ids, place.id);
    return ids;
}

bool setting_find_place(const struct setting *setting, const char *name, const struct place **place,
                        struct error *err)
{
    *place = find_name(&setting->place_names, name, err->arena);
    return *place ||
           fail(err, "there is no place \"%s\"%s", text_excerpt(err->arena, name, LONGEST_NAME),
                text_suggest(err->arena, name, place_ids(err->arena, setting)));
}

bool setting_find_cell(const struct setting *setting, const char *name, int *cell,
                       struct error *err)
{
    const struct map *map = &setting->map;

    *cell = map_find(map, name);
    if (*cell == NOWHERE)
        *cell = map_find(map, text_fold(err->arena, name));
    if (*cell != NOWHERE)
        return true;

    const struct place *place = find_name(&setting->place_names, name, err->arena);

    if (place) {
        *cell = place->at;
        return true;
    }

    const char *shown = text_excerpt(err->arena, name, LONGEST_NAME);
    const char *nearest = text_nearest(name, place_ids(err->arena, setting));

    if (nearest)
        return fail(err, "there is no cell or place \"%s\"; did you mean \"%s\"?", shown, nearest);
    return fail(err, "there is no cell or place \"%s\"; the map runs from %s to %s, column first",
                shown, map_label(map, 0), map_label(map, grid_size(&map->grid) - 1));
}

const char *setting_side_id(const struct setting *setting, int side)
{
    return side == NOBODY ? NULL : setting->sides.at[side].id;
}

const char *setting_side_name(const struct setting *setting, int side)
{
    return side == NOBODY ? NULL : setting->sides.at[side].name;
}

const char *setting_cell_name(struct arena *arena, const struct setting *setting, int cell)
{
    const struct place *place = setting->map.cells[cell].place;
    const char *label = map_label(&setting->map, cell);

    return place ? arena_printf(arena, "%s (%s)", place->id, label) : label;
}

struct date setting_date(const struct setting *setting, int turn)
{
    return calendar_date(&setting->rules.calendar, setting->start, turn);
}

enum season setting_season(const struct setting *setting, int turn)
{
    return calendar_season(&setting->rules.calendar, setting_date(setting, turn));
}

int setting_turns_in(const struct setting *setting, int months)
{
    return months * setting->rules.calendar.turns_per_month;
}

bool setting_land_recovers(const struct setting *setting, int turn)
{
    struct date date = setting_date(setting, turn);

    return date.month == setting->rules.supply.devastation.lifts_in && date.part == 0;
}

/* A map from a scenario's JSON. */
#include "world/map.h"

#include "base/text.h"
#include "world/ground.h"
#include "world/setting.h"

#include <string.h>

enum { MOST_PATHS = 1000000 };

struct labels {
    text_list columns;
    text_list rows;
    const char *separator;
};

/* The keys that can be read before any cell has a name. */
struct drawing {
    enum grid_shape grid;
    text_list rows;
    struct labels labels;
};

struct lines {
    LIST(int_list) roads;
    path_list rivers;
    path_list waters[WATERS];
    path_list railways;
    path_list waterways;
    inscription_list names;
};

#define TEXTS                                                                                      \
    FIELD_LIST, .least = 1, .most = MAP_LIMIT, .element = ELEMENT(const char *, FIELD_TEXT),       \
                .flags = FIELD_REQUIRED
#define PATHS(from, to)                                                                            \
    FIELD_LIST, .most = MOST_PATHS,                                                                \
                .element = ELEMENT(int_list, FIELD_LIST, .least = (from), .most = (to),            \
                                   .element = ELEMENT(int, FIELD_CELL))

/* clang-format off */

static const struct record labels_record = RECORD(struct labels,
    FIELD(struct labels, columns, TEXTS),
    FIELD(struct labels, rows, TEXTS),
    FIELD(struct labels, separator, FIELD_TEXT));

static const struct record drawing_record = RECORD(struct drawing,
    FIELD(struct drawing, grid, FIELD_CHOICE, .choices = grid_shape_names),
    FIELD(struct drawing, rows, TEXTS),
    FIELD(struct drawing, labels, FIELD_RECORD, .record = &labels_record),
    ELSEWHERE("legend"), ELSEWHERE("roads"), ELSEWHERE("rivers"), ELSEWHERE("fields"),
    ELSEWHERE("regions"), ELSEWHERE("railways"), ELSEWHERE("waterways"), ELSEWHERE("waters"),
    ELSEWHERE("names"));

static const struct record inscription_record = RECORD(struct inscription,
    FIELD(struct inscription, text, FIELD_NAME, .flags = FIELD_REQUIRED),
    FIELD(struct inscription, at, FIELD_CELL, .flags = FIELD_REQUIRED));

typedef struct { path_list of[WATERS]; } waters;

static const struct record waters_record = RECORD(waters,
    FIELD_AS("stream", waters, of[WATER_STREAM], PATHS(0, MOST_PATHS)),
    FIELD_AS("minor", waters, of[WATER_MINOR], PATHS(0, MOST_PATHS)),
    FIELD_AS("moderate", waters, of[WATER_MODERATE], PATHS(0, MOST_PATHS)),
    FIELD_AS("major", waters, of[WATER_MAJOR], PATHS(0, MOST_PATHS)),
    FIELD_AS("impassable", waters, of[WATER_IMPASSABLE], PATHS(0, MOST_PATHS)));

static const struct record lines_record = RECORD(struct lines,
    FIELD(struct lines, roads, PATHS(1, MOST_PATHS)),
    FIELD(struct lines, rivers, PATHS(0, MOST_PATHS)),
    FIELD(struct lines, waters, FIELD_RECORD, .record = &waters_record),
    FIELD(struct lines, railways, PATHS(0, MOST_PATHS)),
    FIELD(struct lines, waterways, PATHS(0, MOST_PATHS)),
    FIELD(struct lines, names, FIELD_LIST, .most = MAP_LIMIT,
          .element = ELEMENT(struct inscription, FIELD_RECORD, .record = &inscription_record)),
    ELSEWHERE("grid"), ELSEWHERE("rows"), ELSEWHERE("labels"), ELSEWHERE("legend"),
    ELSEWHERE("fields"), ELSEWHERE("regions"));

/* clang-format on */

static bool read_legend(struct reading *reading, struct index *legend, const cJSON *json,
                        const char *path)
{
    struct error *err = reading->err;

    if (!cJSON_IsObject(json))
        return fail(err, "%s: say what each character of the rows means, as in {\".\": \"clear\"}",
                    path);
    for (const cJSON *item = json->child; item; item = item->next) {
        const char *item_path = json_path(reading->arena, path, item->string);
        const char *rest = item->string;
        int32_t character = text_next(&rest);
        const struct terrain *terrain;

        if (!character || *rest)
            return fail(err, "%s: a key of the legend is one character", item_path);
        if (!cJSON_IsString(item))
            return fail(err, "%s: expected a terrain's name in quotes", item_path);
        if (!rules_find_terrain(&reading->setting->rules, item->valuestring, &terrain, err))
            return fail_in(err, "%s", item_path);
        index_put_number(reading->arena, legend, character, terrain);
    }
    return true;
}

static size_t count_characters(const char *text)
{
    size_t count = 0;

    while (text_next(&text))
        count++;
    return count;
}

static bool read_row(const struct index *legend, const char *row, struct cell *cells, int width,
                     struct error *err)
{
    if (count_characters(row) != (size_t)width)
        return fail(err, "this row has %zu cells, but the first has %d; make them equal",
                    count_characters(row), width);
    for (int column = 0; column < width; column++) {
        const char *character = row;

        cells[column].terrain = index_get_number(legend, text_next(&row));
        if (!cells[column].terrain)
            return fail(err, "\"%.*s\" in column %d is not in the legend; add it there",
                        (int)(row - character), character, column + 1);
    }
    return true;
}

static bool read_ground(struct reading *reading, struct map *map, const cJSON *json,
                        const char *path)
{
    struct arena *arena = reading->arena;
    struct drawing *drawing = record_new(arena, &drawing_record);
    struct index legend = {0};

    if (cJSON_GetArraySize(json_get(json, "rows")) > MAP_LIMIT)
        return fail(reading->err, "%s/rows: a map has at most %d rows", path, MAP_LIMIT);
    if (!record_read(reading, &drawing_record, drawing, json, path) ||
        !read_legend(reading, &legend, json_get(json, "legend"), json_path(arena, path, "legend")))
        return false;

    size_t width = count_characters(drawing->rows.at[0]);

    if (width < 1 || width > MAP_LIMIT)
        return fail(reading->err, "%s/rows/0: a row has from 1 to %d cells, not %zu", path,
                    MAP_LIMIT, width);
    map->grid = (struct grid){drawing->grid, (int)width, drawing->rows.count};
    map->cells = arena_array(arena, (size_t)grid_size(&map->grid), sizeof *map->cells);
    for (int row = 0; row < map->grid.height; row++)
        if (!read_row(&legend, drawing->rows.at[row], map->cells + (size_t)row * width, (int)width,
                      reading->err))
            return fail_in(reading->err, "%s/rows/%d", path, row);

    const struct labels *labels = &drawing->labels;

    return map_make_labels(arena, map, labels->columns, labels->rows,
                           labels->separator ? labels->separator : "", reading->err) ||
           fail_in(reading->err, "%s/labels", path);
}

static bool find_link(const struct map *map, int from, int to, enum direction *direction,
                      struct error *err)
{
    return grid_direction(&map->grid, from, to, direction) ||
           fail(err, "%s is not next to %s", map_label(map, to), map_label(map, from));
}

/* A river that is listed again is of the later kind. */
static bool lay_rivers(struct reading *reading, struct map *map, path_list rivers, enum water water)
{
    struct error *err = reading->err;
    enum direction direction;

    for (int i = 0; i < rivers.count; i++) {
        const int *banks = rivers.at[i].at;

        if (rivers.at[i].count != 2)
            return fail(err, "%d: give the 2 cells that the river runs between, not %d", i,
                        rivers.at[i].count);
        for (int j = 0; j < 2; j++) {
            struct cell *bank = &map->cells[banks[j]];

            if (!find_link(map, banks[j], banks[1 - j], &direction, err))
                return fail(err, "%d: %s; a river runs between two neighbours", i, err->text);
            bank->rivers |= (uint8_t)(1U << direction);
            bank->waters &= ~(((1U << WATER_BITS) - 1) << WATER_BITS * direction);
            bank->waters |= (uint32_t)water << WATER_BITS * direction;
        }
        map->barriers |=
            water == WATER_IMPASSABLE && !reading->setting->rules.melee.water.unopposed;
    }
    return true;
}

static bool read_lines(struct reading *reading, struct map *map, const cJSON *json,
                       const char *path)
{
    struct error *err = reading->err;
    struct lines lines = {0};
    enum direction direction;

    if (!record_read(reading, &lines_record, &lines, json, path))
        return false;
    map->names = lines.names;
    for (int i = 0; i < lines.roads.count; i++) {
        int_list road = lines.roads.at[i];

        for (int j = 0; j < road.count; j++) {
            if (j && !find_link(map, road.at[j - 1], road.at[j], &direction, err))
                return fail(err, "%s/roads/%d/%d: %s; list every cell that the road passes", path,
                            i, j, err->text);
            map->cells[road.at[j]].road = true;
        }
    }
    for (enum water kind = NO_WATER; kind < WATERS; kind++) {
        const char *key =
            kind ? arena_printf(reading->arena, "waters/%s", water_names[kind]) : "rivers";

        map->counts_as[kind] = water_counts_as(&reading->setting->rules, kind);
        if (!lay_rivers(reading, map, kind ? lines.waters[kind] : lines.rivers,
                        map->counts_as[kind]))
            return fail(err, "%s/%s/%s", path, key, err->text);
    }
    return map_lay_railways(reading, map, lines.railways,
                            json_path(reading->arena, path, "railways")) &&
           map_lay_waterways(reading, map, lines.waterways,
                             json_path(reading->arena, path, "waterways"));
}

static bool is_field_drawing(const cJSON *rows)
{
    for (const cJSON *row = rows->child; row; row = row->next)
        if (!cJSON_IsString(row) || count_characters(row->valuestring) != FIELD_SPOTS)
            return false;
    return cJSON_IsArray(rows) && cJSON_GetArraySize(rows) == FIELD_SPOTS;
}

static bool read_field(struct reading *reading, struct map *map, const cJSON *rows,
                       const char *path)
{
    struct buffer marks = {.arena = reading->arena};
    int cell;

    if (!setting_find_cell(reading->setting, rows->string, &cell, reading->err))
        return fail_in(reading->err, "%s", path);
    if (!is_field_drawing(rows))
        return fail(reading->err, "%s: a field is a list of %d rows of %d characters", path,
                    FIELD_SPOTS, FIELD_SPOTS);
    if (index_get_number(&map->fields, cell))
        return fail(reading->err, "%s: %s has a field already", path, map_label(map, cell));
    for (const cJSON *row = rows->child; row; row = row->next) {
        for (const char *rest = row->valuestring; *rest;)
            if (!ground_check_mark(text_next(&rest), reading->err))
                return fail_in(reading->err, "%s/%zu", path, marks.length / FIELD_SPOTS);
        buffer_add_text(&marks, row->valuestring);
    }
    index_put_number(reading->arena, &map->fields, cell, buffer_text(&marks));
    return true;
}

static bool read_fields(struct reading *reading, struct map *map, const cJSON *json,
                        const char *path)
{
    const cJSON *rows;

    if (!expect_object(json, path, reading->err))
        return false;
    cJSON_ArrayForEach (rows, json)
        if (!read_field(reading, map, rows, json_path(reading->arena, path, rows->string)))
            return false;
    return true;
}

static bool read_marks(const struct index *marks, const char *row, struct cell *cells, int width,
                       struct error *err)
{
    if (!row)
        return fail(err, "expected a row of marks in quotes");
    if (count_characters(row) != (size_t)width)
        return fail(err, "this row has %zu cells, but the map has %d columns; make them equal",
                    count_characters(row), width);
    for (int column = 0; column < width; column++) {
        const char *mark = row;

        cells[column].region = index_get_number(marks, text_next(&row));
        if (!cells[column].region && *mark != '.')
            return fail(err,
                        "\"%.*s\" in column %d is no region's \"mark\", in which letter case "
                        "counts; write . for none",
                        (int)(row - mark), mark, column + 1);
    }
    return true;
}

bool map_read_regions(struct map *map, const struct index *marks, const cJSON *rows,
                      const char *path, struct error *err)
{
    const struct grid *grid = &map->grid;
    const cJSON *row;
    int i = 0;

    if (!expect_list(rows, path, err))
        return false;
    if (rows && cJSON_GetArraySize(rows) != grid->height)
        return fail(err, "%s: this has %d rows, but the map has %d; make them equal", path,
                    cJSON_GetArraySize(rows), grid->height);
    cJSON_ArrayForEach (row, rows) {
        if (!read_marks(marks, cJSON_GetStringValue(row), map->cells + (ptrdiff_t)i * grid->width,
                        grid->width, err))
            return fail_in(err, "%s/%d", path, i);
        i++;
    }
    return true;
}

bool map_read(struct reading *reading, struct map *map, const cJSON *json, const char *path)
{
    return read_ground(reading, map, json, path) && read_lines(reading, map, json, path) &&
           read_fields(reading, map, json_get(json, "fields"),
                       json_path(reading->arena, path, "fields"));
}

/* What cells are called: a column's label, a separator and a row's label. */
#include "world/map.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_LABEL_PART = 8 };

static text_list numbers(struct arena *arena, int count, int digits)
{
    text_list labels = {0};

    for (int i = 1; i <= count; i++)
        list_add(arena, &labels, arena_printf(arena, "%0*d", digits, i));
    return labels;
}

static bool is_plain(const char *text, const char *also)
{
    for (const char *c = text; *c; c++)
        if (!(*c >= '0' && *c <= '9') && !(*c >= 'A' && *c <= 'Z') && !(*c >= 'a' && *c <= 'z') &&
            !strchr(also, *c))
            return false;
    return strlen(text) <= LONGEST_LABEL_PART;
}

static bool measure(text_list labels, int needed, const char *kind, size_t *size, struct error *err)
{
    size_t longest = 0;

    if (labels.count != needed)
        return fail(err, "the map has %d %s, but there are labels for %d", needed, kind,
                    labels.count);
    EACH (label, labels) {
        if (!*label || !is_plain(label, ""))
            return fail(err, "\"%s\" cannot label %s: use up to %d letters and digits", label, kind,
                        LONGEST_LABEL_PART);
        longest = MAX(longest, strlen(label));
    }
    *size += longest;
    return true;
}

static int cell_of_label(const struct map *map, const char *label)
{
    return (int)((size_t)(label - map->labels) / map->label_size);
}

int map_find(const struct map *map, const char *key)
{
    char column[LONGEST_LABEL_PART + 1] = "";

    for (size_t length = 1; length <= LONGEST_LABEL_PART && key[length - 1]; length++) {
        column[length - 1] = key[length - 1];
        if (!text_starts(key + length, map->separator))
            continue;

        const char *top = index_get(&map->columns, column);
        const char *left =
            top ? index_get(&map->rows, key + length + strlen(map->separator)) : NULL;

        if (left)
            return cell_of_label(map, top) + cell_of_label(map, left);
    }
    return NOWHERE;
}

static bool check_distinct(const struct map *map, struct error *err)
{
    for (int cell = 0; cell < grid_size(&map->grid); cell++)
        if (map_find(map, text_lower(err->arena, map_label(map, cell))) != cell)
            return fail(err, "two cells would both be called %s", map_label(map, cell));
    for (const char *const *direction = direction_names; *direction; direction++)
        if (map_find(map, text_lower(err->arena, *direction)) != NOWHERE)
            return fail(err, "a cell called %s would be taken for the direction; add a separator",
                        *direction);
    return true;
}

bool map_make_labels(struct arena *arena, struct map *map, text_list columns, text_list rows,
                     const char *separator, struct error *err)
{
    const struct grid *grid = &map->grid;
    bool numbered = !columns.count;

    if (numbered) {
        int digits = (int)strlen(arena_printf(arena, "%02d", MAX(grid->width, grid->height)));

        columns = numbers(arena, grid->width, digits);
        rows = numbers(arena, grid->height, digits);
    }
    if (!is_plain(separator, "-_/"))
        return fail(err, "the separator may be -, _ or /");
    map->separator = text_lower(arena, separator);
    map->label_size = strlen(separator) + 1;
    if (!measure(columns, grid->width, "columns", &map->label_size, err) ||
        !measure(rows, grid->height, "rows", &map->label_size, err))
        return false;

    map->labels = arena_array(arena, (size_t)grid_size(grid), map->label_size);

    char *label = map->labels;

    EACH (column, columns)
        list_add(arena, &map->column_labels, arena_strdup(arena, column));
    EACH (row, rows)
        list_add(arena, &map->row_labels, arena_strdup(arena, row));
    for (int x = 0; x < columns.count; x++)
        index_put(arena, &map->columns, text_lower(arena, columns.at[x]), map_label(map, x));
    EACH (row, rows) {
        index_put(arena, &map->rows, text_lower(arena, row), label);
        EACH (column, columns) {
            stpcpy(stpcpy(stpcpy(label, column), separator), row);
            label += map->label_size;
        }
    }
    return numbered || check_distinct(map, err);
}

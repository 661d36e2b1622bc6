/* A part of the map in characters, for the text report. */
#include "report/writer.h"

#include "base/text.h"

#include <string.h>

enum { MOST_NUMBERED = 9, MOST_NAMED = 3, LEAST_WIDTH = 4 };

struct sketch {
    const struct writer *writer;
    const struct map *map;
    struct window window;
    int width;   /* of a cell, in characters */
    char *signs; /* for each terrain */
    bool *shown; /* likewise */
    bool places; /* are shown */
    bool chits;
    struct index numbers; /* of the cells with the side's forces: a text of one character */
};

/* The open land that is cheapest to cross, or -1. */
static int easiest_ground(const struct rules *rules)
{
    const struct terrain *terrains = rules->terrain.at;
    int found = -1;

    for (int i = 0; i < rules->terrain.count; i++)
        if (!terrains[i].impassable &&
            (found < 0 || terrains[i].offroad[SUMMER] < terrains[found].offroad[SUMMER]))
            found = i;
    return found;
}

/* That land, water and barriers have signs; the rest, the first free letter of their names. */
static char *choose_signs(struct arena *arena, const struct rules *rules)
{
    char *signs = arena_alloc(arena, (size_t)rules->terrain.count + 1);
    int easiest = easiest_ground(rules);

    for (int i = 0; i < rules->terrain.count; i++) {
        const struct terrain *terrain = &rules->terrain.at[i];
        const char *first = i == easiest ? "." : "";

        if (terrain->impassable)
            first = is_navigable(terrain) ? "~" : "^";

        const char *choice = arena_printf(arena, "%s%sabcdefghijklmnopqrstuvwxyz", first,
                                          text_lower(arena, terrain->name));

        while (*choice && (strchr(signs, *choice) ||
                           !((*choice >= 'a' && *choice <= 'z') || *choice == *first)))
            choice++;
        signs[i] = (char)(*choice ? *choice : '?');
    }
    return signs;
}

static bool is_shown(const struct sketch *sketch, int cell)
{
    int width = sketch->map->grid.width;

    return window_has(&sketch->window, cell % width, cell / width);
}

static void number_forces(struct sketch *sketch, force_list forces, cJSON *key)
{
    struct arena *arena = sketch->writer->arena;
    text_list names[MOST_NUMBERED] = {0};
    int count = 0;

    EACH (force, forces) {
        if (!is_shown(sketch, force->at))
            continue;

        const char *number = index_get_number(&sketch->numbers, force->at);

        if (!number) {
            number = count < MOST_NUMBERED ? arena_printf(arena, "%d", ++count) : "*";
            index_put_number(arena, &sketch->numbers, force->at, number);
        }
        if (*number != '*')
            list_add(arena, &names[*number - '1'],
                     regroup_short_name(arena, sketch->writer->surname, force->id));
    }
    for (int i = 0; i < count; i++) {
        cJSON *json = json_add_object(key, NULL);

        json_add_int(json, "number", i + 1);
        json_add_int(json, "more", MAX(names[i].count - MOST_NAMED, 0));
        names[i].count = MIN(names[i].count, MOST_NAMED);
        json_add_text(json, "names", text_join(arena, names[i], ", "));
    }
}

static void pad(struct buffer *line, size_t length)
{
    while (line->length < length)
        buffer_add_char(line, ' ');
}

static void add_marks(struct sketch *sketch, struct buffer *line, int cell)
{
    const struct cell *ground = &sketch->map->cells[cell];
    const struct sighting *sighting = side_sighting(sketch->writer->side, cell);
    const char *number = index_get_number(&sketch->numbers, cell);
    int terrain = (int)(ground->terrain - sketch->writer->setting->rules.terrain.at);

    sketch->places |= ground->place != NULL;
    sketch->shown[terrain] |= !ground->place;
    buffer_add_char(line, (char)(ground->place ? '#' : sketch->signs[terrain]));
    if (number)
        buffer_add_text(line, number);
    if (sighting && sighting->chit) {
        bool letter = sighting->chit[0] >= 'A' && sighting->chit[0] <= 'Z' && !sighting->chit[1];

        sketch->chits = true;
        buffer_add_text(line, letter ? sighting->chit : "!");
    }
}

/* Hexes take two lines to a row, since every second column stands lower. */
static void add_lines(struct sketch *sketch, cJSON *lines)
{
    const struct map *map = sketch->map;
    const struct window *window = &sketch->window;
    int halves = map->grid.shape == GRID_HEX ? 2 : 1;
    size_t margin = 0;
    struct buffer line = {.arena = sketch->writer->arena};

    for (int y = 0; y < window->rows; y++)
        margin = MAX(margin, strlen(map->row_labels.at[window->row + y]) + 2);
    for (int x = 0; x < window->columns; x++) {
        pad(&line, margin + (size_t)x * (size_t)sketch->width);
        buffer_add_text(&line, map->column_labels.at[window->column + x]);
    }
    json_add_text(lines, NULL, buffer_text(&line));
    for (int y = 0; y < window->rows * halves; y++) {
        int row = window->row + y / halves;

        line = (struct buffer){.arena = line.arena};
        buffer_add_text(&line, y % halves ? "" : map->row_labels.at[row]);
        for (int x = 0; x < window->columns; x++) {
            if ((window->column + x) % halves != y % halves)
                continue;
            pad(&line, margin + (size_t)x * (size_t)sketch->width);
            add_marks(sketch, &line, row * map->grid.width + window->column + x);
        }
        json_add_text(lines, NULL, buffer_text(&line));
    }
}

void write_sketch(const struct writer *writer, struct window window, force_list forces, cJSON *data)
{
    const struct rules *rules = &writer->setting->rules;
    struct sketch sketch = {
        writer,
        &writer->setting->map,
        window,
        .width = LEAST_WIDTH,
        .signs = choose_signs(writer->arena, rules),
        .shown = arena_array(writer->arena, (size_t)rules->terrain.count, sizeof(bool))};
    cJSON *json = json_add_object(data, "sketch");
    text_list signs = {0};

    for (int x = 0; x < window.columns; x++)
        sketch.width =
            MAX(sketch.width, (int)strlen(sketch.map->column_labels.at[window.column + x]) + 1);
    number_forces(&sketch, forces, json_add_array(json, "stacks"));
    add_lines(&sketch, json_add_array(json, "lines"));
    for (int i = 0; i < rules->terrain.count; i++)
        if (sketch.shown[i])
            list_add(
                writer->arena, &signs,
                arena_printf(writer->arena, "%c %s", sketch.signs[i], rules->terrain.at[i].name));
    json_add_text(json, "signs", text_join(writer->arena, signs, ", "));
    json_add_bool(json, "shows_places", sketch.places);
    json_add_bool(json, "shows_chits", sketch.chits);
    json_add_bool(json, "unnumbered", sketch.numbers.used > MOST_NUMBERED);
}

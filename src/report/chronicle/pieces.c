/*
 * What stands on the map in each view. The lists are of lists, to be small, and their only reader
 * is templates/chronicle/map.mustache:
 *
 *   forces  cell, side, kind, stacking, name, and the cells that it came through
 *   chits   cell, side, chit, age
 *   owners  place, side; only where the view had another a turn ago
 *   depots  cell, side
 *   sight   first cell and length, counted down the columns; absent if there is no fog to show
 *
 * and `fights`, `sieges` and `waste` are of cells.
 */
#include "report/chronicle/parts.h"

#include "base/text.h"
#include "report/picture/canvas.h"
#include "world/regroup.h"

enum {
    MOST_PLACES_DRAWN = 600,
    LEAST_PIECES = 12,
    MOST_PIECES = 1200,
    MOST_PLAIN = 200,
    PIECE_BYTES = 110
};

struct sheet {
    struct arena *arena;
    struct chronicle *chronicle;
    const struct view *view;
    cJSON *json;
    int most; /* of each kind of piece */
};

struct weighed {
    int64_t weight;
    int number;
    const struct force *force;
};

typedef LIST(struct weighed) weighed_list;

static int heaviest_first(const void *left, const void *right)
{
    const struct weighed *a = left;
    const struct weighed *b = right;

    return a->weight != b->weight ? COMPARE(b->weight, a->weight) : a->number - b->number;
}

void pieces_begin(struct chronicle *chronicle)
{
    struct arena *arena = chronicle->arena;
    const struct setting *setting = chronicle->setting;
    weighed_list places = {0};

    for (int i = 0; i < setting->places.count; i++) {
        const struct place *place = &setting->places.at[i];

        list_add(arena, &places, (struct weighed){2 * place->points + place->capital, i, NULL});
    }
    list_sort(&places, heaviest_first);
    for (int i = 0; i < MIN(places.count, MOST_PLACES_DRAWN); i++)
        list_add(arena, &chronicle->places, places.at[i].number);
    for (int view = 0; view < COUNT_OF(chronicle->known); view++) {
        chronicle->known[view] = arena_array(arena, MOST_PLACES_DRAWN, sizeof(int));
        for (int i = 0; i < chronicle->places.count; i++)
            chronicle->known[view][i] = OWNER_UNKNOWN;
    }
    chronicle->labels = json_object(arena);
}

/* NULL once the list has `most`. */
static cJSON *list_with_room(const struct sheet *sheet, const char *key, int *count)
{
    if ((*count)++ >= sheet->most)
        return NULL;
    return json_get(sheet->json, key) ? json_get(sheet->json, key)
                                      : json_add_array(sheet->json, key);
}

static void add_cell(struct chronicle *chronicle, cJSON *list, int cell)
{
    if (!list)
        return;
    json_add_int(list, NULL, cell);
    if (index_get_number(&chronicle->labelled, cell))
        return;
    index_put_number(chronicle->arena, &chronicle->labelled, cell, chronicle);
    json_add_text(chronicle->labels, arena_printf(chronicle->arena, "%d", cell),
                  map_label(&chronicle->setting->map, cell));
}

static cJSON *add_piece(const struct sheet *sheet, const char *key, int *count, int cell, int side)
{
    cJSON *list = list_with_room(sheet, key, count);
    cJSON *piece = list ? json_add_array(list, NULL) : NULL;

    add_cell(sheet->chronicle, piece, cell);
    if (piece)
        json_add_int(piece, NULL, side);
    return piece;
}

/* Those of the sides that are followed weigh most, and then the largest. */
static weighed_list forces_by_weight(struct arena *arena, const struct chronicle *chronicle,
                                     const struct view *view)
{
    weighed_list forces = {0};

    EACH (side, view->sides) {
        fixed favour = 0;

        EACH (followed, chronicle->followed)
            favour += followed == side->id ? fixed_of(MOST_STACKING) : 0;
        EACH (force, side->forces) {
            struct weighed entry = {favour + force_stacking(force), forces.count, force};

            list_add(arena, &forces, entry);
        }
    }
    list_sort(&forces, heaviest_first);
    return forces;
}

static void add_steps(const struct sheet *sheet, cJSON *track, const struct value *labels)
{
    text_list steps = text_split(sheet->arena, labels && labels->text ? labels->text : "", ' ');

    EACH (label, steps) {
        int cell = map_find(&sheet->view->setting->map, text_fold(sheet->arena, label));

        if (cell != NOWHERE)
            json_add_int(track, NULL, cell);
    }
}

/* `tracks` leads from the id of each force that is drawn to its list of cells. */
static void add_events(const struct sheet *sheet, const struct side *side,
                       const struct index *tracks, int *fights)
{
    EACH (event, side->events) {
        cJSON *track = event->force ? index_get(tracks, event->force) : NULL;

        if (track && event_fact(event, "path")) {
            add_steps(sheet, track, event_fact(event, "from"));
            add_steps(sheet, track, event_fact(event, "path"));
        }
        if (event_is_fight(event))
            add_cell(sheet->chronicle, list_with_room(sheet, "fights", fights), event->at);
    }
}

/* Gives the number that there was no room for. */
static int add_forces(const struct sheet *sheet)
{
    struct arena *arena = sheet->arena;
    weighed_list forces = forces_by_weight(arena, sheet->chronicle, sheet->view);
    struct index tracks = {0};
    int count = 0;
    int fights = 0;

    EACH (entry, forces) {
        const struct force *force = entry.force;
        cJSON *piece = add_piece(sheet, "forces", &count, force->at, force->side);

        if (!piece)
            break;
        json_add_int(piece, NULL, force_is_fleet(force) ? 1 : 2 * force_is_leaders_alone(force));
        json_add_int(piece, NULL, div_up(force_stacking(force), FIXED_ONE));
        json_add_text(piece, NULL,
                      regroup_own_name(arena, sheet->view->setting, force->side, force->id));
        index_put(arena, &tracks, force->id, json_add_array(piece, NULL));
    }
    EACH (side, sheet->view->sides)
        add_events(sheet, side, &tracks, &fights);
    return MAX(0, forces.count - sheet->most);
}

static void add_holdings(const struct sheet *sheet, int *depots)
{
    int sieges = 0;
    int waste = 0;

    EACH (side, sheet->view->sides) {
        EACH (depot, side->depots)
            add_piece(sheet, "depots", depots, depot->at, depot->side);
        EACH (holding, side->holdings)
            if (holding->besieger != NOBODY)
                add_cell(sheet->chronicle, list_with_room(sheet, "sieges", &sieges),
                         holding->place->at);
    }
    EACH (cell, sheet->view->devastated)
        add_cell(sheet->chronicle, list_with_room(sheet, "waste", &waste), cell);
}

/* Gives the number of chits that there was no room for. */
static int add_sightings(const struct sheet *sheet, int *depots)
{
    int chits = 0;

    EACH (sighting, sheet->view->side->sightings) {
        cJSON *piece = sighting->chit
                           ? add_piece(sheet, "chits", &chits, sighting->at, sighting->whose)
                           : NULL;

        if (piece) {
            json_add_text(piece, NULL, sighting->chit);
            json_add_int(piece, NULL, sheet->view->turn - sighting->seen);
        }
        if (sighting->depot_owner != NOBODY)
            add_piece(sheet, "depots", depots, sighting->at, sighting->depot_owner);
    }
    return MAX(0, chits - sheet->most);
}

/* Half a fog would mislead, so there is all of it or none. */
static void add_sight(const struct sheet *sheet)
{
    const struct layout *layout = &sheet->chronicle->layout;
    const bool *seen = fog_sight(sheet->arena, layout, sheet->view);
    int size = grid_size(&layout->grid);
    int_list runs = {0};

    for (int at = 0; at < size; at++) {
        if (seen[at] && at && seen[at - 1] && at % layout->grid.height) {
            runs.at[runs.count - 1]++;
        } else if (seen[at]) {
            list_add(sheet->arena, &runs, at);
            list_add(sheet->arena, &runs, 1);
        }
    }
    if (runs.count > 10 * sheet->most)
        return;

    cJSON *sight = json_add_array(sheet->json, "sight");

    EACH (number, runs)
        json_add_int(sight, NULL, number);
}

static void add_owners(const struct sheet *sheet, int *known)
{
    cJSON *owners = json_add_array(sheet->json, "owners");

    for (int i = 0; i < sheet->chronicle->places.count; i++) {
        struct known_place place = view_place(
            sheet->view, &sheet->view->setting->places.at[sheet->chronicle->places.at[i]]);
        int owner = place.known ? place.owner : OWNER_UNKNOWN;

        if (owner != known[i]) {
            cJSON *change = json_add_array(owners, NULL);

            json_add_int(change, NULL, i);
            json_add_int(change, NULL, owner);
        }
        known[i] = owner;
    }
}

/* Only a < can end a script, or begin a comment in one. */
static const char *for_script(struct arena *arena, const cJSON *json)
{
    return text_join(arena, text_split(arena, json_text(arena, json, JSON_COMPACT), '<'),
                     "\\u003c");
}

void pieces_of_turn(struct arena *arena, struct chronicle *chronicle, view_list views, cJSON *data)
{
    cJSON *list = json_add_array(json_object(arena), "views");
    int room = chronicle->allowance / 5 / PIECE_BYTES;

    for (int i = 0; i < views.count; i++) {
        struct sheet sheet = {
            arena, chronicle, views.at[i], json_add_object(list, NULL),
            CLAMP(i ? room / chronicle->followed.count : room, LEAST_PIECES, MOST_PIECES)};
        int depots = 0;
        int undrawn = add_forces(&sheet);

        add_holdings(&sheet, &depots);
        add_owners(&sheet, chronicle->known[i]);
        if (sheet.view->side) {
            undrawn += add_sightings(&sheet, &depots);
            add_sight(&sheet);
        }
        json_add_int(sheet.json, "undrawn", undrawn);
    }
    json_add_text(data, "pieces", for_script(arena, list));
}

static cJSON *add_plain(const struct chronicle *chronicle, cJSON *list, int cell, int side)
{
    struct point middle = layout_middle(&chronicle->layout, cell);
    cJSON *json = json_add_object(list, NULL);

    json_add_int(json, "x", (int)middle.x);
    json_add_int(json, "y", (int)middle.y);
    if (side != NOBODY)
        livery_describe(chronicle, side, json);
    return json;
}

static void add_last_position(const struct chronicle *chronicle, cJSON *data)
{
    weighed_list forces = forces_by_weight(chronicle->arena, chronicle, chronicle->last);
    cJSON *list = json_add_array(data, "places");

    for (int i = 0; i < MIN(chronicle->places.count, MOST_PLAIN); i++) {
        const struct place *place = &chronicle->setting->places.at[chronicle->places.at[i]];

        json_add_text(
            add_plain(chronicle, list, place->at, view_place(chronicle->last, place).owner), "id",
            place->id);
    }
    list = json_add_array(data, "forces");
    for (int i = MIN(forces.count, MOST_PLAIN) - 1; i >= 0; i--) {
        const struct force *force = forces.at[i].force;
        cJSON *json = add_plain(chronicle, list, force->at, force->side);

        json_add_text(json, "id", force->id);
        json_add_int(json, "stacking", div_up(force_stacking(force), FIXED_ONE));
    }
}

static void add_sides(const struct chronicle *chronicle, cJSON *board)
{
    cJSON *names = json_add_array(board, "names");
    cJSON *liveries = json_add_array(board, "liveries");

    EACH (side, chronicle->setting->sides)
        json_add_text(names, NULL, side.name);
    for (int i = 0; i < MIN(chronicle->setting->sides.count, wardrobe_size(&chronicle->wardrobe));
         i++)
        livery_describe(chronicle, i, json_add_object(liveries, NULL));
}

void pieces_finish(const struct chronicle *chronicle, cJSON *data)
{
    const struct layout *layout = &chronicle->layout;
    cJSON *board = json_object(chronicle->arena);
    cJSON *places = json_add_array(board, "places");

    json_add_bool(board, "hexes", layout->grid.shape == GRID_HEX);
    json_add_int(board, "columns", layout->grid.width);
    json_add_int(board, "rows", layout->grid.height);
    json_add_real(board, "x", layout->origin.x);
    json_add_real(board, "y", layout->origin.y);
    json_add_real(board, "across", layout->across);
    json_add_real(board, "down", layout->down);
    json_add_copy(board, "labels", chronicle->labels);
    add_sides(chronicle, board);
    EACH (number, chronicle->places) {
        const struct place *place = &chronicle->setting->places.at[number];
        cJSON *json = json_add_array(places, NULL);

        json_add_int(json, NULL, place->at);
        json_add_text(json, NULL, place->id);
        json_add_int(json, NULL, place->capital);
    }
    json_add_text(data, "board", for_script(chronicle->arena, board));
    json_add_int(data, "more_places", chronicle->setting->places.count - chronicle->places.count);
    add_last_position(chronicle, data);
}

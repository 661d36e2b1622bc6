/* The writing on the map. Nothing is written over a token or another name: it is left out. */
#include "report/picture/canvas.h"

#include "base/text.h"

#include <limits.h>
#include <math.h>
#include <utf8proc.h>

enum {
    LEAST_FOR_ALL_NAMES = 24, /* pixels to a cell */
    AREA_FOR_A_NAME = 10000,  /* in pixels, where cells are smaller than that */
    LEAST_LABELS_APART = 100, /* where not every cell has one */
    MOST_REGION_SPOTS = 300,
    REGION_INK = 0x74406a,
    INSCRIPTION_INK = 0x1f5c96,
};

/* Where a name may stand, best first: -1 is before its token, 0 level with it, and 1 after it. */
static const struct {
    int east;
    int south;
    double slide; /* of the name's width, sideways */
    int further;  /* lines */
} spots[] = {
    {0, 1, 0, 0},    {1, 0, 0, 0},     {-1, 0, 0, 0},   {0, 1, 0.25, 0},  {0, 1, -0.25, 0},
    {0, -1, 0, 0},   {1, 1, 0, 0},     {-1, 1, 0, 0},   {1, -1, 0, 0},    {-1, -1, 0, 0},
    {0, -1, 0.3, 0}, {0, -1, -0.3, 0}, {0, 1, 0.45, 0}, {0, 1, -0.45, 0}, {0, 1, 0, 1},
    {0, -1, 0, 1},   {0, 1, 0.3, 1},   {0, 1, -0.3, 1},
};

static int size_between(const struct canvas *canvas, double share, int least, int most)
{
    return (int)lround(canvas->zoom * CLAMP(round(canvas->layout->across * share), least, most));
}

static struct box text_box(struct canvas *canvas, struct style style, const char *text,
                           struct point middle)
{
    return box_around(middle, lettering_width(canvas->lettering, style, text) + 2,
                      style.size * 0.9);
}

static void write_in(struct canvas *canvas, struct style style, const char *text, struct box box)
{
    lettering_write(canvas->lettering, canvas->pen, style, text,
                    (struct point){box.left + 1, (box.top + box.bottom) / 2});
    room_take(&canvas->room, (struct box){box.left - 2, box.top, box.right + 2, box.bottom + 1});
}

static struct box box_at_spot(struct box beside, int spot, double width, double height)
{
    double gap = spots[spot].east && spots[spot].south ? 1.5 : 2.5;
    double east = (beside.right - beside.left + width) / 2 + gap;
    double south = (beside.bottom - beside.top + height) / 2 + gap;
    struct point middle = {(beside.left + beside.right) / 2, (beside.top + beside.bottom) / 2};

    south += spots[spot].further * (height + 3.5);
    return box_around(point_moved(middle, spots[spot].east * east + spots[spot].slide * width,
                                  spots[spot].south * south),
                      width, height);
}

/* The earlier a spot the better, unless it hides a cell's label. */
static bool write_beside(struct canvas *canvas, struct style style, const char *text,
                         struct box beside)
{
    struct box size = text_box(canvas, style, text, (struct point){0});
    struct box best = size;
    int least = INT_MAX;

    for (int spot = 0; spot < COUNT_OF(spots); spot++) {
        struct box box = box_at_spot(beside, spot, 2 * size.right, 2 * size.bottom);
        int penalty = style.size * style.size * (spot + 12 * spots[spot].further) / 8;
        int loss;

        if (penalty < least && room_has(&canvas->room, box, &loss) && loss + penalty < least) {
            least = loss + penalty;
            best = box;
        }
    }
    if (least < INT_MAX)
        write_in(canvas, style, text, best);
    return least < INT_MAX;
}

/* Large letters on small cells would hide the war, so only capitals are named. */
static bool is_cramped(const struct canvas *canvas)
{
    return canvas->zoom > 1 && canvas->layout->across < LEAST_FOR_ALL_NAMES;
}

static void write_captions(struct canvas *canvas)
{
    const struct style styles[CAPTION_KINDS] = {
        [CAPTION_CAPITAL] = {FACE_SERIF, .size = size_between(canvas, 0.22, 11, 18)},
        [CAPTION_PLACE] = {FACE_SERIF, .size = size_between(canvas, 0.2, 10, 15)},
        [CAPTION_FORCE] = {FACE_BOLD, .size = size_between(canvas, 0.18, 10, 14)},
        [CAPTION_CHIT] = {FACE_PLAIN, .size = size_between(canvas, 0.18, 10, 13)},
    };
    const struct box *bounds = &canvas->room.bounds;
    double allowed = bounds->right * bounds->bottom / AREA_FOR_A_NAME;

    for (int kind = 0; kind < CAPTION_KINDS; kind++) {
        struct style style = styles[kind];

        if (is_cramped(canvas) ? kind != CAPTION_CAPITAL
                               : canvas->layout->across < LEAST_FOR_ALL_NAMES &&
                                     canvas->captions[kind].count > allowed)
            continue;
        style.halo = true;
        EACH (caption, canvas->captions[kind]) {
            style.ink = colour_mix(caption.ink, INK, 0.2);
            if (!write_beside(canvas, style, caption.text, caption.beside) && caption.brief)
                write_beside(canvas, style, caption.brief, caption.beside);
        }
    }
}

static const char *capitals(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};

    for (int32_t character; (character = text_next(&text));)
        text_add_character(&out, utf8proc_toupper(character));
    return buffer_text(&out);
}

static bool lies_in(const struct canvas *canvas, struct box box, const struct region *region,
                    bool on_land)
{
    enum { PROBES = 6 };

    for (int i = 0; i <= PROBES; i++) {
        struct point probe = {box.left + (box.right - box.left) * i / PROBES,
                              (box.top + box.bottom) / 2};
        int cell = layout_cell_at(canvas->layout, probe);

        if (cell == NOWHERE || canvas->map->cells[cell].region != region ||
            (on_land && look_at(canvas, cell)->water))
            return false;
    }
    return true;
}

/* As near the middle of its cells as there is room, and between the rows of labels. */
static bool write_region(struct canvas *canvas, struct style style, const struct region *region,
                         int_list cells)
{
    static const struct point shifts[] = {{0, -0.13}, {0.5, -0.13}, {0, 0.12}, {0, 0.37}};
    const struct layout *layout = canvas->layout;
    const char *name = capitals(canvas->arena, region->id);
    struct box size = text_box(canvas, style, name, (struct point){0});
    struct box best = size;
    struct point heart = {0};
    double least = INFINITY;
    bool on_land = false;

    for (int i = 0; i < cells.count; i++) {
        heart = point_toward(heart, layout_middle(layout, cells.at[i]), 1.0 / (i + 1));
        on_land |= !look_at(canvas, cells.at[i])->water;
    }
    for (int i = 0; i < cells.count; i += cells.count / MOST_REGION_SPOTS + 1) {
        for (int j = 0; j < COUNT_OF(shifts); j++) {
            struct point at = point_moved(layout_middle(layout, cells.at[i]),
                                          shifts[j].x * layout->across, shifts[j].y * layout->down);
            struct box box = box_around(at, 2 * size.right, 2 * size.bottom);
            double far = hypot(at.x - heart.x, at.y - heart.y);
            int loss;

            if (far < least && lies_in(canvas, box, region, on_land) &&
                room_has(&canvas->room, box, &loss) && far + loss < least) {
                least = far + loss;
                best = box;
            }
        }
    }
    if (isfinite(least))
        write_in(canvas, style, name, best);
    return isfinite(least);
}

static void write_regions(struct canvas *canvas)
{
    const struct setting *setting = canvas->view->setting;
    int_list *cells = arena_array(canvas->arena, (size_t)setting->regions.count, sizeof *cells);
    int size = size_between(canvas, 0.24, 12, 18);
    struct style wide = {FACE_PLAIN, size, REGION_INK, true, size * 0.25};
    struct style narrow = {FACE_PLAIN, size * 5 / 6, REGION_INK, true, size * 0.06};

    EACH_CELL (cell, canvas->layout) {
        const struct region *region = canvas->map->cells[cell].region;

        if (region)
            list_add(canvas->arena, &cells[region - setting->regions.at], cell);
    }
    for (int i = 0; i < setting->regions.count; i++)
        if (cells[i].count && !write_region(canvas, wide, &setting->regions.at[i], cells[i]))
            write_region(canvas, narrow, &setting->regions.at[i], cells[i]);
}

static void write_inscriptions(struct canvas *canvas)
{
    int size = size_between(canvas, 0.26, 12, 19);
    struct style style = {FACE_SERIF, size, INSCRIPTION_INK, true, size * 0.1};

    EACH (name, canvas->map->names) {
        if (!layout_shows(canvas->layout, name.at))
            continue;

        struct point above = point_moved(layout_middle(canvas->layout, name.at), 0, -size * 0.6);

        write_beside(canvas, style, name.text, box_around(above, 0, 0));
    }
}

static struct style label_style(const struct canvas *canvas)
{
    /* Orders are written from these, so they grow the most; but the longest must fit its cell. */
    double fitting = 1.25 * canvas->layout->across / (double)(canvas->map->label_size - 1);

    double wanted = size_between(canvas, 0.165, 8, 12) * sqrt(canvas->zoom);

    return (struct style){FACE_PLAIN, .size = (int)CLAMP(fitting, 8, wanted)};
}

static struct box label_box(struct canvas *canvas, int cell)
{
    struct style style = label_style(canvas);
    struct point at = point_moved(layout_middle(canvas->layout, cell), 0,
                                  style.size * 0.62 + 1.5 - canvas->layout->down / 2);

    return box_around(at, lettering_width(canvas->lettering, style, map_label(canvas->map, cell)),
                      style.size * 0.6);
}

static bool labels_fit(struct canvas *canvas)
{
    double widest = canvas->layout->across * 0.84;

    if (!canvas->layout->detailed)
        return false;
    EACH_CELL (cell, canvas->layout)
        if (lettering_width(canvas->lettering, label_style(canvas), map_label(canvas->map, cell)) >
            widest)
            return false;
    return true;
}

static void write_labels(struct canvas *canvas)
{
    struct style style = label_style(canvas);
    int loss;

    EACH_CELL (cell, canvas->layout) {
        struct box box = label_box(canvas, cell);

        style.ink = colour_mix(look_at(canvas, cell)->ground, INK, canvas->zoom > 1 ? 0.85 : 0.72);
        style.halo = index_get_number(&canvas->crossed, cell);
        if (room_has(&canvas->room, box, &loss))
            lettering_write(canvas->lettering, canvas->pen, style, map_label(canvas->map, cell),
                            (struct point){box.left, (box.top + box.bottom) / 2});
    }
}

/* Every second, fifth, tenth... column and row, marked with a cross, to count the others from. */
static void write_some_labels(struct canvas *canvas)
{
    static const int strides[] = {2, 5, 10, 20, 50, 100, 200, 500};
    const struct layout *layout = canvas->layout;
    const struct style style = {FACE_PLAIN, (int)(10 * canvas->zoom), INK, true, 0};
    int stride = 1;

    for (int i = 0;
         i < COUNT_OF(strides) && stride * layout->across < LEAST_LABELS_APART * canvas->zoom; i++)
        stride = strides[i];

    int east = MIN(stride, layout->window.columns);
    int south = MIN(stride, layout->window.rows);

    EACH_CELL (cell, layout) {
        if ((cell % layout->grid.width + 1) % east || (cell / layout->grid.width + 1) % south)
            continue;

        struct point middle = layout_middle(layout, cell);
        struct box cross = box_around(middle, 6, 6);
        int loss;

        if (room_has(&canvas->room, cross, &loss) &&
            write_beside(canvas, style, map_label(canvas->map, cell), cross)) {
            pen_trace_figure(canvas->pen, "M-100 0 L100 0 M0 -100 L0 100", middle, 3);
            pen_stroke(canvas->pen, INK, 1.2);
        }
    }
}

void draw_names(struct canvas *canvas)
{
    bool every_label = labels_fit(canvas);

    if (every_label)
        EACH_CELL (cell, canvas->layout)
            room_speak_for(&canvas->room, label_box(canvas, cell));
    write_captions(canvas);
    if (!is_cramped(canvas)) {
        write_inscriptions(canvas);
        write_regions(canvas);
    }
    if (every_label)
        write_labels(canvas);
    else
        write_some_labels(canvas);
}

/* A field's ground, heading and legend. Its lettering is large enough for half the size. */
#include "report/picture/field.h"

#include "base/text.h"
#include "report/report.h"
#include "world/ground.h"

#include <math.h>

enum {
    FIELD_BOTTOM = FIELD_TOP + FIELD_SPOTS * SPOT_SIZE,
    LINE = 50,
    MOST_LINES = 10,
    MOST_SIDES_NAMED = 4,
    ROAD = 0x8a6a43,
};

static const struct look looks[GROUND_KINDS] = {
    [GROUND_OPEN] = {0xeeeac6, SYMBOL_NONE, false},
    [GROUND_WOOD] = {0xa9c98e, SYMBOL_TREES, false},
    [GROUND_HILL] = {0xdcc795, SYMBOL_HILLS, false},
    [GROUND_MARSH] = {0xc3dcc6, SYMBOL_REEDS, false},
    [GROUND_TOWN] = {0xd9c2b8, SYMBOL_BLOCKS, false},
    [GROUND_FORD] = {0xc6e2ea, SYMBOL_STONES, true},
    [GROUND_WATER] = {0x8fbddc, SYMBOL_WAVES, true},
    [GROUND_CRAG] = {0xab9c8e, SYMBOL_PEAKS, false},
};

/* Rivers under the rules of close combat. The deeper is the darker. */
static const struct look rivers[WATERS] = {
    [WATER_STREAM] = {0xcfe8f0, SYMBOL_WAVES, true},
    [WATER_MINOR] = {0xb0d5ea, SYMBOL_WAVES, true},
    [WATER_MODERATE] = {0x74a9d6, SYMBOL_WAVES, true},
    [WATER_MAJOR] = {0x5c94c8, SYMBOL_WAVES, true},
    [WATER_IMPASSABLE] = {0x4678ad, SYMBOL_WAVES, true},
};

static const struct style plain = {FACE_PLAIN, 20, INK, false, 0};

static bool is_river(const struct patch *patch)
{
    return is_shallow(patch->water) || (patch->water && patch->kind == GROUND_WATER);
}

static const struct look *look_of(const struct patch *patch)
{
    return is_river(patch) ? &rivers[patch->water] : &looks[patch->kind];
}

static void draw_patch(cairo_t *pen, const struct look *look, struct point middle)
{
    struct box box = box_around(middle, SPOT_SIZE, SPOT_SIZE);

    cairo_rectangle(pen, round(box.left), round(box.top), SPOT_SIZE, SPOT_SIZE);
    pen_fill(pen, colour_mix(look->ground, INK, 0.14));
    cairo_rectangle(pen, round(box.left) + 1, round(box.top) + 1, SPOT_SIZE - 1, SPOT_SIZE - 1);
    pen_fill(pen, look->ground);
    symbol_draw(pen, look->symbol, look->ground, point_moved(middle, 0, -3), SPOT_SIZE);
}

/* A diagonal link is left out where the road goes round the corner, as it does at a crossing. */
static void draw_road(cairo_t *pen, const struct ground *ground, int spot)
{
    struct point middle = spot_middle(spot);

    for (enum direction way = NORTH; way <= NORTH_WEST; way++) {
        int next = spot + spot_steps[way];
        bool leaves = !spot_is_on_field(next) && ground->at[spot - spot_steps[way]].road &&
                      spot_bearing(MIDDLE_SPOT, spot) == way;
        bool round_about = is_slanting(way) && spot != MIDDLE_SPOT && next != MIDDLE_SPOT &&
                           (ground->at[spot + spot_steps[turned(way, -1)]].road ||
                            ground->at[spot + spot_steps[turned(way, 1)]].road);

        if (!leaves && (!ground->at[next].road || round_about))
            continue;

        struct point end = point_toward(middle, spot_middle(next), 0.5);

        cairo_move_to(pen, middle.x, middle.y);
        cairo_line_to(pen, end.x, end.y);
    }
    pen_stroke(pen, ROAD, ground->at[spot].kind == GROUND_FORD ? 9 : 3);
}

/* Close combat takes no account of it. */
static bool shows_defence(const struct canvas *canvas)
{
    return !rules_have_melee(&canvas->view->setting->rules);
}

static void draw_land(struct canvas *canvas, const struct ground *ground)
{
    const struct style small = {FACE_BOLD, 13, FAINT_INK, false, 0};
    int usual = canvas->view->setting->rules.field.ground[GROUND_OPEN].defence;

    EACH_SPOT (spot)
        draw_patch(canvas->pen, look_of(&ground->at[spot]), spot_middle(spot));
    EACH_SPOT (spot) {
        const struct patch *patch = &ground->at[spot];

        if (patch->road)
            draw_road(canvas->pen, ground, spot);
        if (shows_defence(canvas) && patch->cost && patch->defence != usual)
            lettering_centre(canvas->lettering, canvas->pen, small,
                             arena_printf(canvas->arena, "%d", patch->defence),
                             point_moved(spot_middle(spot), -15.5, -13.5));
    }
}

static void draw_numbers(struct canvas *canvas)
{
    for (int i = 0; i < FIELD_SPOTS; i++) {
        const char *number = arena_printf(canvas->arena, "%d", i);
        struct point middle = spot_middle(spot_at(i, i));

        lettering_centre(canvas->lettering, canvas->pen, plain, number,
                         (struct point){middle.x, FIELD_TOP - 14});
        lettering_centre(canvas->lettering, canvas->pen, plain, number,
                         (struct point){FIELD_LEFT / 2.0, middle.y});
    }
}

static long long figure(const struct event *event, const char *name)
{
    const struct value *fact = event_fact(event, name);

    return fact ? fact->number : 0;
}

static const char *summary(const struct canvas *canvas, const struct scene *scene)
{
    const struct event *event = scene->event;
    const struct value *result = event_fact(event, "result");
    const char *decided = figure(event, "won") ? "Victory" : "Defeat";
    const char *outcome = result && text_equal(result->text, "drawn") ? "A draw" : decided;

    if (!scene->battle || !figure(event, "rounds"))
        return arena_printf(canvas->arena, "%s, turn %d",
                            report_date(canvas->arena, canvas->view->setting, canvas->view->turn),
                            canvas->view->turn);
    return arena_printf(canvas->arena, "%s. You lost %lld men, and the enemy about %lld.", outcome,
                        figure(event, "lost"), figure(event, "enemy_lost"));
}

static void write_fitted(struct canvas *canvas, struct style style, const char *text, double down)
{
    lettering_write(canvas->lettering, canvas->pen, style,
                    lettering_fit(canvas->lettering, style, text, FIELD_WIDTH - 2 * MARGIN),
                    (struct point){MARGIN, down});
}

/* Writes an entry of the legend at `next`, moves that on, and gives the middle of its sample. */
static struct point entry(struct canvas *canvas, struct point *next, const char *words)
{
    const char *text = lettering_fit(canvas->lettering, plain, words, FIELD_WIDTH / 3.0);
    double width = SPOT_SIZE + 6 + lettering_width(canvas->lettering, plain, text);

    if (next->x + width > FIELD_WIDTH - MARGIN)
        *next = (struct point){MARGIN, next->y + LINE};

    struct point middle = point_moved(*next, SPOT_SIZE / 2.0, 0.5);

    lettering_write(canvas->lettering, canvas->pen, plain, text,
                    point_moved(*next, SPOT_SIZE + 6, 0));
    next->x += round(width) + 16;
    return middle;
}

static void explain_pieces(struct canvas *canvas, const struct scene *scene, struct point *next)
{
    static const char *const plights[] = {NULL, "besieged", "fell back", "fled or broke"};
    const struct view *view = canvas->view;
    struct piece sample = {.side = view->side->id, .arm = ARMS, .id = ""};
    bool arms[ARMS] = {false};
    bool plighted[COUNT_OF(plights)] = {false};
    bool shooters = false;
    struct index named = {0};

    EACH (piece, scene->pieces) {
        *(piece.shooters ? &shooters : &arms[piece.arm]) = plighted[piece.plight] = true;
        if (named.used >= MOST_SIDES_NAMED || index_get_number(&named, piece.side))
            continue;
        index_put_number(canvas->arena, &named, piece.side, scene);
        draw_field_piece(canvas, &(struct piece){.side = piece.side, .arm = ARMS, .id = ""},
                         entry(canvas, next, view->setting->sides.at[piece.side].name), 0);
    }
    for (sample.arm = ARM_INFANTRY; sample.arm < ARMS; sample.arm++)
        if (arms[sample.arm])
            draw_field_piece(
                canvas, &sample,
                entry(canvas, next, sample.arm == ARM_HQ ? "HQ" : arm_names[sample.arm]), 0);
    if (shooters)
        draw_field_piece(canvas, &(struct piece){.side = sample.side, .shooters = true, .id = ""},
                         entry(canvas, next, "shooters"), 0);
    for (sample.plight = PLIGHT_BESIEGED; sample.plight <= PLIGHT_GONE; sample.plight++)
        if (plighted[sample.plight])
            draw_field_piece(canvas, &sample, entry(canvas, next, plights[sample.plight]), 0);
}

static int draw_key(struct canvas *canvas, const struct scene *scene, const struct ground *ground)
{
    static const uint8_t work[DIRECTIONS] = {[NORTH_WEST] = 1, [NORTH] = 1, [NORTH_EAST] = 1};
    struct point next = {MARGIN, FIELD_BOTTOM + 36};
    bool kinds[GROUND_KINDS] = {false};
    bool waters[WATERS] = {false};
    bool works = false;

    EACH_SPOT (spot) {
        const struct patch *patch = &ground->at[spot];

        *(is_river(patch) ? &waters[patch->water] : &kinds[patch->kind]) = true;
        for (int way = 0; way < DIRECTIONS; way++)
            works = works || scene->cover[spot][way];
    }
    explain_pieces(canvas, scene, &next);
    if (works)
        draw_works(canvas->pen, work, point_moved(entry(canvas, &next, "works"), 0, 12));
    for (enum ground_kind kind = GROUND_WOOD; kind < GROUND_KINDS; kind++)
        if (kinds[kind])
            draw_patch(canvas->pen, &looks[kind], entry(canvas, &next, ground_names[kind]));
    for (enum water water = WATER_STREAM; water < WATERS; water++)
        if (waters[water])
            draw_patch(canvas->pen, &rivers[water],
                       entry(canvas, &next,
                             arena_printf(canvas->arena, "%s%s", water_names[water],
                                          water > WATER_STREAM ? " river" : "")));
    write_fitted(
        canvas, (struct style){FACE_PLAIN, 18, FAINT_INK, false, 0},
        !shows_defence(canvas)
            ? "Points show facing, and lines where each unit began."
            : arena_printf(canvas->arena,
                           "Points show facing. Small figures are defence, where it is not %d.",
                           canvas->view->setting->rules.field.ground[GROUND_OPEN].defence),
        next.y + 42);
    return (int)next.y + 62;
}

int draw_field(struct canvas *canvas, const struct scene *scene)
{
    int height = FIELD_BOTTOM + MOST_LINES * LINE;

    canvas->pen = pen_new(canvas->arena, CAIRO_FORMAT_RGB24, FIELD_WIDTH, height);
    pen_dip(canvas->pen, PAPER, 1);
    cairo_paint(canvas->pen);
    write_fitted(canvas, (struct style){FACE_BOLD, 26, INK, false, 0},
                 scene_title(canvas->arena, canvas->view, scene), 24);
    write_fitted(canvas, plain, summary(canvas, scene), 55);
    draw_numbers(canvas);
    draw_land(canvas, &scene->ground);
    draw_field_pieces(canvas, scene);

    int used = draw_key(canvas, scene, &scene->ground);

    return MIN(used, height);
}

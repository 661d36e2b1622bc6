/* The title above the map, and below it the key to what has been drawn. */
#include "report/picture/canvas.h"

#include "report/report.h"

enum { LINE = 36, GAP = 7, SPACE = 20, MOST_SIDES_LISTED = 24, MOST_TERRAINS_LISTED = 40 };

typedef void sampler(struct canvas *canvas, struct point middle);

/* A sample, which is one of these four, and its meaning. */
struct entry {
    const char *text;
    const struct look *look;
    sampler *sample;
    bool river;
    enum water water;
    const struct token *token;
    struct livery livery;
    struct point at;
};

struct legend {
    struct canvas *canvas;
    LIST(struct entry) entries;
    struct point next;
};

static const struct livery plain_livery = {SAMPLE_CLOTH, "O0 0 0"};

static struct style text_style(const struct canvas *canvas)
{
    return (struct style){FACE_PLAIN, .size = (int)(13 * canvas->zoom), .ink = INK};
}

void draw_title(struct canvas *canvas)
{
    const struct view *view = canvas->view;
    const struct setting *setting = view->setting;
    struct arena *arena = canvas->arena;
    struct style large = {FACE_SERIF, .size = 22, .ink = INK};
    struct style small = {FACE_PLAIN, .size = 14, .ink = FAINT_INK};
    double width = canvas->layout->width - 2 * MARGIN;
    const char *when = view->turn ? arena_printf(arena, "After turn %d", view->turn) : "The start";
    const char *line = arena_printf(
        arena, "%s, %s, as known to %s", when, report_date(arena, setting, MAX(view->turn, 1)),
        view->side ? setting->sides.at[view->side->id].name : "the umpire");

    while (large.size > 15 && lettering_width(canvas->lettering, large, setting->title) > width)
        large.size--;
    while (small.size > 11 && lettering_width(canvas->lettering, small, line) > width)
        small.size--;
    lettering_write(canvas->lettering, canvas->pen, large,
                    lettering_fit(canvas->lettering, large, setting->title, width),
                    (struct point){MARGIN, 24});
    lettering_write(canvas->lettering, canvas->pen, small,
                    lettering_fit(canvas->lettering, small, line, width),
                    (struct point){MARGIN, 49});
}

static void end_line(struct legend *legend)
{
    if (legend->next.x > MARGIN)
        legend->next = (struct point){MARGIN, legend->next.y + LINE};
}

static void add(struct legend *legend, struct entry entry)
{
    struct canvas *canvas = legend->canvas;
    int right = canvas->layout->width - MARGIN;

    entry.text = lettering_fit(canvas->lettering, text_style(canvas), entry.text,
                               right - MARGIN - SAMPLE - GAP - 4);

    int width =
        SAMPLE + 4 + GAP + (int)lettering_width(canvas->lettering, text_style(canvas), entry.text);

    if (legend->next.x + width > right)
        end_line(legend);
    entry.at = legend->next;
    legend->next.x += width + SPACE;
    list_add(canvas->arena, &legend->entries, entry);
}

static void add_count_left(struct legend *legend, int count, int most, const char *what)
{
    if (count > most)
        add(legend, (struct entry){.text = arena_printf(legend->canvas->arena, "and %d more %s",
                                                        count - most, what)});
}

static void add_side(struct legend *legend, int side)
{
    add(legend, (struct entry){legend->canvas->view->setting->sides.at[side].name,
                               .livery = wardrobe_livery(&legend->canvas->wardrobe, side)});
}

static void add_sides(struct legend *legend)
{
    const struct canvas *canvas = legend->canvas;
    int viewer = canvas->view->side ? canvas->view->side->id : NOBODY;
    int count = 0;

    if (viewer != NOBODY && canvas->shown.sides[viewer]) {
        add_side(legend, viewer);
        count++;
    }
    for (int side = 0; side < canvas->view->setting->sides.count; side++)
        if (side != viewer && canvas->shown.sides[side] && count++ < MOST_SIDES_LISTED)
            add_side(legend, side);
    add_count_left(legend, count, MOST_SIDES_LISTED, "sides");
}

static void add_token(struct legend *legend, const char *text, struct token token)
{
    struct token *kept = NEW(legend->canvas->arena, struct token);

    *kept = token;
    kept->livery = plain_livery;
    add(legend, (struct entry){text, .token = kept});
}

static void add_chits(struct legend *legend)
{
    const struct canvas *canvas = legend->canvas;
    const struct intel_rules *rules = &canvas->view->setting->rules.intel;

    for (int i = 0; i < rules->chits.count; i++) {
        bool last = i + 1 == rules->chits.count;
        const char *text = "others' forces";

        if (!last || i > 0)
            text = arena_printf(canvas->arena, "stacking %s %s", last ? "over" : "up to",
                                fixed_text(canvas->arena, rules->chits.at[i - last].up_to));
        if (canvas->shown.chits[i])
            add_token(legend, text, (struct token){TOKEN_CHIT, .figure = rules->chits.at[i].chit});
    }
}

static void add_tokens(struct legend *legend)
{
    static const char *const meanings[TOKEN_KINDS] = {
        [TOKEN_CAPITAL] = "capital",     [TOKEN_PLACE] = "place",
        [TOKEN_DEPOT] = "depot",         [TOKEN_ARMY] = "army",
        [TOKEN_CAVALRY] = "cavalry",     [TOKEN_FLEET] = "fleet",
        [TOKEN_FORT] = "fortification",  [TOKEN_LEADER] = "leader alone",
        [TOKEN_CHIT] = "others' forces",
    };
    const struct shown *shown = &legend->canvas->shown;
    bool figures = shown->counter_size >= LEAST_FOR_FIGURES;

    for (int kind = 0; kind < TOKEN_KINDS; kind++) {
        struct token token = {.kind = (enum token_kind)kind};
        const char *text = meanings[kind];

        if (kind == TOKEN_ARMY && figures) {
            token.figure = "12";
            text = "army, and its stacking";
        }
        if (kind == TOKEN_CHIT && figures)
            add_chits(legend);
        else if (shown->tokens[kind])
            add_token(legend, text, token);
    }
}

static void port_sample(struct canvas *canvas, struct point middle)
{
    anchor_draw(canvas->pen, middle, SAMPLE * 1.3);
}

static void old_chit_sample(struct canvas *canvas, struct point middle)
{
    token_draw(canvas->pen, canvas->lettering,
               &(struct token){TOKEN_CHIT, plain_livery, .faded = 0.7}, middle, SAMPLE - 4);
}

static void unowned_sample(struct canvas *canvas, struct point middle)
{
    token_draw(canvas->pen, canvas->lettering,
               &(struct token){TOKEN_PLACE, .livery = show_livery(canvas, NOBODY)}, middle, SAMPLE);
}

static void owner_unknown_sample(struct canvas *canvas, struct point middle)
{
    token_draw(canvas->pen, canvas->lettering,
               &(struct token){TOKEN_PLACE, show_livery(canvas, NOBODY), .figure = "?"}, middle,
               SAMPLE);
}

static void add_features(struct legend *legend, enum feature first, enum feature last)
{
    static const struct entry entries[FEATURES] = {
        [FEATURE_RIVER] = {"river", .river = true},
        [FEATURE_RIVER + WATER_STREAM] = {"stream", .river = true, WATER_STREAM},
        [FEATURE_RIVER + WATER_MINOR] = {"minor river", .river = true, WATER_MINOR},
        [FEATURE_RIVER + WATER_MODERATE] = {"moderate river", .river = true, WATER_MODERATE},
        [FEATURE_RIVER + WATER_MAJOR] = {"major river", .river = true, WATER_MAJOR},
        [FEATURE_RIVER + WATER_IMPASSABLE] = {"impassable river", .river = true, WATER_IMPASSABLE},
        [FEATURE_ROAD] = {"road", .sample = road_sample},
        [FEATURE_WATERWAY] = {"navigable river", .sample = waterway_sample},
        [FEATURE_RAILWAY] = {"railway", .sample = railway_sample},
        [FEATURE_WRECK] = {"wrecked track", .sample = wreck_sample},
        [FEATURE_BORDER] = {"region's border", .sample = border_sample},
        [FEATURE_DEVASTATION] = {"devastated", .sample = devastation_sample},
        [FEATURE_UNSEEN] = {"out of sight", .sample = fog_sample},
        [FEATURE_OLD_CHIT] = {"seen earlier", .sample = old_chit_sample},
        [FEATURE_TRACK] = {"marched", .sample = track_sample},
        [FEATURE_ROUTE] = {"route ahead", .sample = route_sample},
        [FEATURE_SUPPLY_LINE] = {"line of supply", .sample = supply_line_sample},
        [FEATURE_UNSUPPLIED] = {"out of supply", .sample = want_sample},
        [FEATURE_BATTLE] = {"battle", .sample = battle_sample},
        [FEATURE_SIEGE] = {"siege", .sample = siege_sample},
        [FEATURE_PORT] = {"port", .sample = port_sample},
        [FEATURE_UNOWNED] = {"nobody's", .sample = unowned_sample},
        [FEATURE_OWNER_UNKNOWN] = {"owner unknown", .sample = owner_unknown_sample},
    };

    for (int feature = (int)first; feature <= (int)last; feature++)
        if (legend->canvas->shown.features[feature])
            add(legend, entries[feature]);
}

static void add_terrains(struct legend *legend)
{
    const struct canvas *canvas = legend->canvas;
    const struct rules *rules = &canvas->view->setting->rules;
    int count = 0;

    for (int i = 0; i < rules->terrain.count; i++)
        if (canvas->shown.terrain[i] && count++ < MOST_TERRAINS_LISTED)
            add(legend, (struct entry){rules->terrain.at[i].name, .look = &canvas->looks[i]});
    add_count_left(legend, count, MOST_TERRAINS_LISTED, "terrains");
}

static void draw_entry(struct canvas *canvas, const struct entry *entry)
{
    struct point middle = point_moved(entry->at, SAMPLE / 2.0 + 2.5, 0.5);
    double size =
        canvas->shown.counter_size < LEAST_FOR_FIGURES ? canvas->shown.counter_size : SAMPLE - 2;

    if (entry->look)
        terrain_sample(canvas, entry->look, middle);
    else if (entry->sample)
        entry->sample(canvas, middle);
    else if (entry->river)
        river_sample(canvas, entry->water, middle);
    else if (entry->token)
        token_draw(canvas->pen, canvas->lettering, entry->token, middle, size);
    else if (entry->livery.emblem)
        livery_draw(canvas->pen, entry->livery, middle, SAMPLE - 6);
    lettering_write(canvas->lettering, canvas->pen, text_style(canvas), entry->text,
                    point_moved(entry->at, SAMPLE + 4 + GAP, 0));
}

void draw_legend(struct canvas *canvas)
{
    struct legend legend = {canvas, .next = {MARGIN, LINE / 2.0}};

    add_sides(&legend);
    end_line(&legend);
    add_tokens(&legend);
    add_features(&legend, FEATURE_OLD_CHIT, FEATURE_OWNER_UNKNOWN);
    end_line(&legend);
    add_terrains(&legend);
    add_features(&legend, FEATURE_RIVER, FEATURE_UNSEEN);
    canvas->pen = pen_new(canvas->arena, CAIRO_FORMAT_RGB24, canvas->layout->width,
                          (int)legend.next.y + LINE / 2 + MARGIN / 2);
    pen_dip(canvas->pen, PAPER, 1);
    cairo_paint(canvas->pen);
    EACH (entry, legend.entries)
        draw_entry(canvas, &entry);
}

/* What the last turn's events left on the ground: the ways that forces went, battles and sieges. */
#include "report/picture/canvas.h"

#include "base/text.h"

enum { FLASH = 0xffd83d, FLASH_EDGE = 0x8a2b12 };

enum trace { TRACE_NONE, TRACE_STEP, TRACE_BATTLE, TRACE_SIEGE };

/* Besides these, any event with a "from" and a "path" is a march. */
static enum trace trace_of(const struct event *event)
{
    static const struct {
        const char *rule;
        enum trace trace;
    } traces[] = {
        {"battle.retreat", TRACE_STEP},  {"move.evade", TRACE_STEP},
        {"move.intercept", TRACE_STEP},  {"city.siege", TRACE_SIEGE},
        {"field.besieged", TRACE_SIEGE}, {"battle.meeting", TRACE_STEP},
        {"march.fall-back", TRACE_STEP},
    };

    if (event_is_fight(event))
        return TRACE_BATTLE;
    for (int i = 0; i < COUNT_OF(traces); i++)
        if (text_equal(traces[i].rule, event->rule))
            return traces[i].trace;
    return TRACE_NONE;
}

static int cell_labelled(const struct canvas *canvas, const char *label)
{
    return label ? map_find(canvas->map, text_lower(canvas->arena, label)) : NOWHERE;
}

/* Footprints, so that it is not taken for a route, a road or a river. */
static void stroke_track(cairo_t *pen, struct point from, struct point to, colour ink, double size)
{
    enum { PRINTS = 4 };

    for (int i = 0; i < PRINTS; i++) {
        pen_trace_figure(pen, "O0 0 100", point_toward(from, to, (i + 0.5) / PRINTS), size);
        pen_fill_and_edge(pen, ink, WHITE, size / 3);
    }
}

static void draw_step(struct canvas *canvas, int side, int from, int to)
{
    const struct layout *layout = canvas->layout;

    if (from == to || !layout_shows(layout, from) || !layout_shows(layout, to))
        return;

    colour ink = show_livery(canvas, side).cloth;
    struct point start = layout_middle(layout, from);
    struct point end = layout_middle(layout, to);

    canvas->shown.features[FEATURE_TRACK] = true;
    if (layout->detailed) {
        stroke_track(canvas->pen, start, end, ink, CLAMP(layout->across / 15, 1.4, 5));
    } else {
        pixels_line(pixels_borrow(canvas->pen), start, end, colour_mix(ink, WHITE, 0.35));
        pixels_return(canvas->pen);
    }
}

static void draw_track(struct canvas *canvas, const struct event *event)
{
    const struct value *success = event_fact(event, "success");
    const char *path = event_text(event, "path");

    if (trace_of(event) == TRACE_STEP && (!success || success->number))
        draw_step(canvas, event->side, event->at, cell_labelled(canvas, event_text(event, "to")));
    if (!path)
        return;

    text_list labels = text_split(canvas->arena, path, ' ');
    int from = cell_labelled(canvas, event_text(event, "from"));

    EACH (label, labels) {
        int to = cell_labelled(canvas, label);

        draw_step(canvas, event->side, from, to);
        from = to;
    }
}

void draw_tracks(struct canvas *canvas)
{
    EACH (side, canvas->view->sides)
        EACH (event, side->events)
            draw_track(canvas, event);
}

/* Its points show round whatever stands on it. */
static void draw_battle(cairo_t *pen, struct point middle, double radius)
{
    pen_trace_figure(pen,
                     "M0 -72 L28 -96 L38 -61 L76 -65 L65 -31 L100 -14 L71 10 L91 42 L54 47 L54 84 "
                     "L20 69 L0 100 L-20 69 L-54 84 L-54 47 L-91 42 L-71 10 L-100 -14 L-65 -31 "
                     "L-76 -65 L-38 -61 L-28 -96 Z",
                     middle, radius);
    pen_fill_and_edge(pen, FLASH, FLASH_EDGE, radius / 18);
    pen_trace_figure(pen, "M-38 42 L38 -38 M38 42 L-38 -38 M-38 16 L-14 40 M38 16 L14 40", middle,
                     radius);
    pen_stroke(pen, INK, radius / 9);
}

static void draw_siege(cairo_t *pen, struct point middle, double radius)
{
    const double dashes[] = {radius * 0.3, radius * 0.22};

    cairo_save(pen);
    cairo_set_line_cap(pen, CAIRO_LINE_CAP_BUTT);
    pen_trace_figure(pen, "O0 0 92", middle, radius);
    pen_stroke(pen, FLASH, radius / 5);
    cairo_set_dash(pen, dashes, COUNT_OF(dashes), 0);
    pen_trace_figure(pen, "O0 0 92", middle, radius);
    pen_stroke(pen, INK, radius / 5);
    cairo_restore(pen);
}

static void draw_fight(struct canvas *canvas, int cell, enum trace trace, struct index *drawn)
{
    int64_t key = 2 * (int64_t)cell + (trace == TRACE_SIEGE);

    if (trace < TRACE_BATTLE || !layout_shows(canvas->layout, cell) || index_get_number(drawn, key))
        return;
    index_put_number(canvas->arena, drawn, key, canvas);
    cross_label(canvas, cell);
    canvas->shown.features[trace == TRACE_SIEGE ? FEATURE_SIEGE : FEATURE_BATTLE] = true;
    (trace == TRACE_SIEGE ? draw_siege : draw_battle)(
        canvas->pen, layout_middle(canvas->layout, cell), MAX(canvas->layout->across * 0.6, 13));
}

void draw_fights(struct canvas *canvas)
{
    struct index drawn = {0};

    EACH (side, canvas->view->sides) {
        EACH (holding, side->holdings)
            if (holding->besieger != NOBODY)
                draw_fight(canvas, holding->place->at, TRACE_SIEGE, &drawn);
        EACH (event, side->events)
            if (!event_fact(event, "lifted"))
                draw_fight(canvas, event->at, trace_of(event), &drawn);
    }
}

void track_sample(struct canvas *canvas, struct point middle)
{
    stroke_track(canvas->pen, point_moved(middle, -SAMPLE * 0.55, 0),
                 point_moved(middle, SAMPLE * 0.55, 0), SAMPLE_CLOTH, 3);
}

void battle_sample(struct canvas *canvas, struct point middle)
{
    draw_battle(canvas->pen, middle, SAMPLE * 0.55);
}

void siege_sample(struct canvas *canvas, struct point middle)
{
    draw_siege(canvas->pen, middle, SAMPLE * 0.48);
}

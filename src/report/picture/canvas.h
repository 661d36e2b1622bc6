/* One picture while it is drawn, and the layers that it is drawn in. picture.c has their order. */
#ifndef REPORT_PICTURE_CANVAS_H
#define REPORT_PICTURE_CANVAS_H

#include "report/picture/room.h"
#include "report/picture/tokens.h"
#include "view/view.h"

enum feature {
    FEATURE_RIVER, /* and after it, one for each kind of water */
    FEATURE_WATERWAY = FEATURE_RIVER + WATERS,
    FEATURE_ROAD,
    FEATURE_RAILWAY,
    FEATURE_WRECK,
    FEATURE_BORDER,
    FEATURE_DEVASTATION,
    FEATURE_UNSEEN,
    FEATURE_OLD_CHIT,
    FEATURE_TRACK,
    FEATURE_ROUTE,
    FEATURE_SUPPLY_LINE,
    FEATURE_UNSUPPLIED,
    FEATURE_BATTLE,
    FEATURE_SIEGE,
    FEATURE_PORT,
    FEATURE_UNOWNED,
    FEATURE_OWNER_UNKNOWN,
    FEATURES,
};

/* What has been drawn, for the legend. */
struct shown {
    bool *terrain;
    bool *sides;
    bool features[FEATURES];
    bool tokens[TOKEN_KINDS];
    bool *chits; /* as the rules list them */
    double counter_size;
};

/* In order of their claim to room. */
enum caption_kind { CAPTION_CAPITAL, CAPTION_PLACE, CAPTION_FORCE, CAPTION_CHIT, CAPTION_KINDS };

/* A name that wants to stand beside a token. */
struct caption {
    const char *text;
    const char *brief; /* for where that does not fit; or NULL */
    colour ink;
    struct box beside;
};

struct canvas {
    struct arena *arena;
    const struct view *view;
    const struct map *map;
    const struct layout *layout;
    const struct look *looks;
    struct wardrobe wardrobe;
    cairo_t *pen;
    struct lettering *lettering;
    struct room room;
    struct index crossed; /* the cells whose labels a road or route runs through */
    LIST(struct caption) captions[CAPTION_KINDS];
    struct shown shown;
    double zoom; /* of the lettering */
};

static inline int terrain_number(const struct canvas *canvas, int cell)
{
    return (int)(canvas->map->cells[cell].terrain - canvas->view->setting->rules.terrain.at);
}

static inline const struct look *look_at(const struct canvas *canvas, int cell)
{
    return &canvas->looks[terrain_number(canvas, cell)];
}

static inline void cross_label(struct canvas *canvas, int cell)
{
    index_put_number(canvas->arena, &canvas->crossed, cell, canvas);
}

/* Notes the side for the legend. */
static inline struct livery show_livery(struct canvas *canvas, int side)
{
    if (side != NOBODY)
        canvas->shown.sides[side] = true;
    return wardrobe_livery(&canvas->wardrobe, side);
}

/*
 * A function that ends in _sample draws one feature for the legend, with the canvas's pen, about
 * SAMPLE pixels wide.
 */
enum { SAMPLE = 30 };

/* ground.c */
void draw_ground(struct canvas *canvas);
void draw_devastation(struct canvas *canvas);
void terrain_sample(struct canvas *canvas, const struct look *look, struct point middle);
void devastation_sample(struct canvas *canvas, struct point middle);

/* edges.c */
void draw_shallows(struct canvas *canvas);
void draw_coasts(struct canvas *canvas);
void draw_borders(struct canvas *canvas);
void draw_rivers(struct canvas *canvas);
void draw_outline(struct canvas *canvas);
void border_sample(struct canvas *canvas, struct point middle);
void river_sample(struct canvas *canvas, enum water water, struct point middle);

/* roads.c */
void draw_roads(struct canvas *canvas);
void road_sample(struct canvas *canvas, struct point middle);

/* ways.c */
void draw_waterways(struct canvas *canvas);
void draw_railways(struct canvas *canvas);
void waterway_sample(struct canvas *canvas, struct point middle);
void railway_sample(struct canvas *canvas, struct point middle);
void wreck_sample(struct canvas *canvas, struct point middle);

/* fog.c */
void draw_fog(struct canvas *canvas);

/* Whether a side sees each shown cell, column after column. */
bool *fog_sight(struct arena *arena, const struct layout *layout, const struct view *view);
void fog_sample(struct canvas *canvas, struct point middle);

/* routes.c */
void draw_routes(struct canvas *canvas);
void route_sample(struct canvas *canvas, struct point middle);

/* tracks.c: what the last turn's events left on the ground */
void draw_tracks(struct canvas *canvas);
void draw_fights(struct canvas *canvas);
void track_sample(struct canvas *canvas, struct point middle);
void battle_sample(struct canvas *canvas, struct point middle);
void siege_sample(struct canvas *canvas, struct point middle);

/* supply.c */
void draw_supply_lines(struct canvas *canvas);
void draw_wants(struct canvas *canvas);
void supply_line_sample(struct canvas *canvas, struct point middle);
void want_sample(struct canvas *canvas, struct point middle);

/* pieces.c: places, depots, forces and chits */
void draw_pieces(struct canvas *canvas);

/* names.c: the captions, the regions' names and the cells' labels */
void draw_names(struct canvas *canvas);

/* legend.c */
enum { TITLE_HEIGHT = 68 };
void draw_title(struct canvas *canvas);

/* Gives the canvas a new pen, whose image goes below the map's. */
void draw_legend(struct canvas *canvas);

#endif

/* Which tokens stand in each cell, and how they share it. */
#include "report/picture/canvas.h"

#include "base/text.h"
#include "world/army.h"
#include "world/regroup.h"

#include <math.h>
#include <string.h>

enum { MOST_PILES = 4, MOST_NAMED = 3, LEAST_FOR_ANCHORS = 14 };

/* A place, depot, force or chit. */
struct piece {
    int cell;
    enum token_kind kind;
    int side;
    const struct force *force;
    const struct sighting *sighting; /* a chit's */
    fixed stacking;
};

typedef LIST(struct piece) piece_list;

/* The pieces of one side and kind in one cell, with the largest on top. */
struct pile {
    const struct piece *pieces;
    int count;
};

static void add(struct canvas *canvas, piece_list *pieces, struct piece piece)
{
    if (layout_shows(canvas->layout, piece.cell))
        list_add(canvas->arena, pieces, piece);
}

static enum token_kind kind_of(const struct force *force)
{
    if (force_is_fleet(force))
        return TOKEN_FLEET;
    if (force_has_fortification(force))
        return TOKEN_FORT;
    if (force_is_leaders_alone(force))
        return TOKEN_LEADER;
    return force_is_all_cavalry(force) ? TOKEN_CAVALRY : TOKEN_ARMY;
}

static void add_sighting(struct canvas *canvas, piece_list *pieces, const struct sighting *sighting)
{
    if (sighting->chit)
        add(canvas, pieces,
            (struct piece){sighting->at, TOKEN_CHIT, sighting->whose, .sighting = sighting});
    if (sighting->depot_owner != NOBODY)
        add(canvas, pieces,
            (struct piece){sighting->at, TOKEN_DEPOT, .side = sighting->depot_owner});
}

/* Foot, horse and fortifications make one pile. */
static enum token_kind pile_kind(const struct piece *piece)
{
    return piece->kind == TOKEN_CAVALRY || piece->kind == TOKEN_FORT ? TOKEN_ARMY : piece->kind;
}

static int compare_piles(const struct piece *a, const struct piece *b)
{
    if (a->cell != b->cell)
        return COMPARE(a->cell, b->cell);
    return pile_kind(a) != pile_kind(b) ? COMPARE(pile_kind(a), pile_kind(b))
                                        : COMPARE(a->side, b->side);
}

static int by_pile(const void *left, const void *right)
{
    const struct piece *a = left;
    const struct piece *b = right;

    if (compare_piles(a, b) || !a->force)
        return compare_piles(a, b);
    return a->stacking != b->stacking ? COMPARE(b->stacking, a->stacking)
                                      : strcmp(a->force->id, b->force->id);
}

static piece_list gather(struct canvas *canvas)
{
    const struct view *view = canvas->view;
    piece_list pieces = {0};

    EACH_CELL (cell, canvas->layout) {
        const struct place *place = canvas->map->cells[cell].place;

        if (place)
            add(canvas, &pieces,
                (struct piece){cell, place->capital ? TOKEN_CAPITAL : TOKEN_PLACE,
                               .side = view_place(view, place).owner});
    }
    EACH (side, view->sides) {
        EACH (depot, side->depots)
            add(canvas, &pieces, (struct piece){depot->at, TOKEN_DEPOT, .side = side->id});
        EACH (force, side->forces)
            add(canvas, &pieces,
                (struct piece){force->at, kind_of(force), side->id, force,
                               .stacking = force_stacking(force)});
    }
    if (view->side)
        EACH (sighting, view->side->sightings)
            add_sighting(canvas, &pieces, sighting);
    list_sort(&pieces, by_pile);
    return pieces;
}

/* Where cells are tiny, tokens outgrow them as far as their number allows. */
static double counter_size(const struct layout *layout, int pieces)
{
    const struct box *ground = &layout->ground;
    double apart = sqrt((ground->right - ground->left) * (ground->bottom - ground->top) / pieces);
    double share = layout->grid.shape == GRID_HEX ? 0.58 : 0.52;

    return 2 * round(fmax(layout->across * share, CLAMP(apart / 5, 4, 16)) / 2);
}

static struct box put(struct canvas *canvas, const struct token *token, struct point middle,
                      double size)
{
    struct box box = token_draw(canvas->pen, canvas->lettering, token, middle, size);

    canvas->shown.tokens[token->kind] = true;
    room_take(&canvas->room, box);
    return box;
}

static void put_place(struct canvas *canvas, const struct piece *piece, struct point middle,
                      struct point harbour, double size)
{
    const struct place *place = canvas->map->cells[piece->cell].place;
    bool known = view_place(canvas->view, place).known;
    const struct token token = {piece->kind, show_livery(canvas, piece->side),
                                .figure = known ? NULL : "?"};
    struct box box = put(canvas, &token, middle, size);

    if (piece->side == NOBODY)
        canvas->shown.features[known ? FEATURE_UNOWNED : FEATURE_OWNER_UNKNOWN] = true;
    if (place->port && size >= LEAST_FOR_ANCHORS) {
        struct box anchor = anchor_draw(canvas->pen, harbour, size);

        room_take(&canvas->room, anchor);
        box.left = fmin(box.left, anchor.left);
        box.right = fmax(box.right, anchor.right);
        box.bottom = fmax(box.bottom, anchor.bottom);
        canvas->shown.features[FEATURE_PORT] = true;
    }
    list_add(canvas->arena, &canvas->captions[place->capital ? CAPTION_CAPITAL : CAPTION_PLACE],
             (struct caption){place->id, NULL, INK, box});
}

/* Where liveries repeat, only a name tells sides apart. */
static const char *name_if_needed(const struct canvas *canvas, int side)
{
    const struct setting *setting = canvas->view->setting;

    return setting->sides.count > wardrobe_size(&canvas->wardrobe) ? setting->sides.at[side].name
                                                                   : NULL;
}

static void put_chit(struct canvas *canvas, const struct sighting *sighting, struct point middle,
                     double size)
{
    const struct intel_rules *rules = &canvas->view->setting->rules.intel;
    int age = canvas->view->turn - sighting->seen;
    struct token token = {TOKEN_CHIT, show_livery(canvas, sighting->whose),
                          .figure = sighting->chit};
    text_list words = side_hqs_in(canvas->arena, canvas->view->side, sighting);
    int hqs = words.count;

    for (int i = 0; i < rules->chits.count; i++)
        canvas->shown.chits[i] |= text_equal(rules->chits.at[i].chit, sighting->chit);
    if (name_if_needed(canvas, sighting->whose))
        list_add(canvas->arena, &words, name_if_needed(canvas, sighting->whose));
    if (age > 0) {
        token.faded = 0.5 + 0.45 * age / MAX(rules->memory, age);
        list_add(canvas->arena, &words, arena_printf(canvas->arena, "turn %d", sighting->seen));
        canvas->shown.features[FEATURE_OLD_CHIT] = true;
    }

    struct box box = put(canvas, &token, middle, size);

    if (words.count)
        list_add(canvas->arena, &canvas->captions[CAPTION_CHIT],
                 (struct caption){
                     text_join(canvas->arena, words, ", "),
                     hqs > 1 ? arena_printf(canvas->arena, "%s +%d", words.at[0], hqs - 1) : NULL,
                     token.livery.cloth, box});
}

/* As the side's own report has it. */
static const char *name_of(const struct canvas *canvas, const struct force *force)
{
    const struct view *view = canvas->view;

    return view->side
               ? regroup_short_name(canvas->arena,
                                    regroup_surname(canvas->arena, view->setting, force->side),
                                    force->id)
               : force->id;
}

/* "Hannibal, Mago", or "Hannibal +1". */
static struct caption name_pile(struct canvas *canvas, struct pile pile)
{
    struct arena *arena = canvas->arena;
    const char *top = name_of(canvas, pile.pieces->force);
    const char *side = canvas->view->side ? NULL : name_if_needed(canvas, pile.pieces->side);
    struct caption caption = {
        .brief = pile.count > 1 ? arena_printf(arena, "%s +%d", top, pile.count - 1) : top};
    text_list names = {0};

    for (int i = 0; i < pile.count && pile.count <= MOST_NAMED; i++)
        list_add(arena, &names, name_of(canvas, pile.pieces[i].force));
    caption.text = names.count ? text_join(arena, names, ", ") : caption.brief;
    if (side)
        caption.text = arena_printf(arena, "%s (%s)", caption.text, side);
    return caption;
}

static void put_forces(struct canvas *canvas, struct pile pile, struct point middle, double size)
{
    struct token token = {pile.pieces->kind, show_livery(canvas, pile.pieces->side),
                          .beneath = pile.count - 1};
    struct caption caption = name_pile(canvas, pile);
    fixed stacking = 0;

    for (int i = 0; i < pile.count; i++)
        stacking += pile.pieces[i].stacking;
    token.figure =
        stacking ? fixed_text(canvas->arena, fixed_of(div_up(stacking, FIXED_ONE))) : NULL;
    caption.ink = token.livery.cloth;
    caption.beside = put(canvas, &token, middle, size);
    list_add(canvas->arena, &canvas->captions[CAPTION_FORCE], caption);
}

/* The tables below measure from the middle of the cell, in counters. */
static struct point offset(struct point middle, struct point counters, double size)
{
    return point_moved(middle, counters.x * size, counters.y * size);
}

/* Those beyond MOST_PILES are only counted. `aside` leaves the left of the cell to a place. */
static void put_piles(struct canvas *canvas, const struct pile *piles, int count,
                      struct point middle, double size, bool aside)
{
    static const struct sharing {
        double scale;
        struct point at[MOST_PILES];
    } sharings[2][MOST_PILES] = {
        /* clang-format off */
        {{1, {{0, 0.04}}},
         {0.8, {{-0.46, 0.04}, {0.48, 0.04}}},
         {0.66, {{-0.38, -0.22}, {0.38, -0.22}, {0, 0.52}}},
         {0.66, {{-0.38, -0.22}, {0.38, -0.22}, {-0.38, 0.52}, {0.38, 0.52}}}},
        {{1, {{0.3, 0.04}}},
         {0.72, {{0.3, -0.22}, {0.3, 0.58}}},
         {0.52, {{0.06, -0.2}, {0.66, -0.2}, {0.06, 0.42}}},
         {0.52, {{0.06, -0.2}, {0.66, -0.2}, {0.06, 0.42}, {0.66, 0.42}}}},
        /* clang-format on */
    };
    int shown = MIN(count, MOST_PILES);
    const struct sharing *sharing = &sharings[aside][MAX(shown - 1, 0)];

    for (int i = 0; i < shown; i++) {
        struct point at = offset(middle, sharing->at[i], size);
        double shared = 2 * round(size * sharing->scale / 2);

        if (piles[i].pieces->sighting)
            put_chit(canvas, piles[i].pieces->sighting, at, shared);
        else
            put_forces(canvas, piles[i], at, shared);
    }
    if (count > shown)
        list_add(canvas->arena, &canvas->captions[CAPTION_CHIT],
                 (struct caption){arena_printf(canvas->arena, "+%d more", count - shown), NULL, INK,
                                  box_around(middle, 1.5 * size, 1.6 * size)});
}

static void put_cell(struct canvas *canvas, const struct pile *piles, int count, double size)
{
    /* In a cell without counters, and in one with them. */
    static const struct {
        struct point place;
        struct point harbour;
        struct point depot;          /* beside a place */
        struct point second_harbour; /* where a depot may have taken the first */
    } plans[] = {
        {{0, 0.08}, {0.52, 0.1}, {-0.64, 0.08}, {0.52, 0.1}},
        {{-0.56, -0.04}, {-0.52, 0.46}, {-0.52, 0.54}, {-1.05, 0}},
    };
    struct point middle = layout_middle(canvas->layout, piles->pieces->cell);
    int standing = 0;

    while (standing < count && piles[standing].pieces->kind <= TOKEN_DEPOT)
        standing++;

    int plan = count > standing;
    struct point harbour = standing > 1 ? plans[plan].second_harbour : plans[plan].harbour;

    for (int i = 0; i < standing; i++) {
        const struct piece *piece = piles[i].pieces;
        struct point at = offset(middle, i ? plans[plan].depot : plans[plan].place, size);

        if (piece->kind == TOKEN_DEPOT)
            put(canvas, &(struct token){TOKEN_DEPOT, .livery = show_livery(canvas, piece->side)},
                at, size);
        else
            put_place(canvas, piece, at, offset(middle, harbour, size), size);
    }
    put_piles(canvas, piles + standing, count - standing, middle, size, standing);
}

void draw_pieces(struct canvas *canvas)
{
    piece_list pieces = gather(canvas);
    double size = counter_size(canvas->layout, MAX(pieces.count, 1));
    LIST(struct pile) piles = {0};

    canvas->shown.counter_size = size;
    for (int i = 0; i < pieces.count; i++) {
        const struct piece *piece = &pieces.at[i];

        if (!piles.count || compare_piles(piece, piece - 1))
            list_add(canvas->arena, &piles, (struct pile){piece, 0});
        piles.at[piles.count - 1].count++;
        if (i + 1 == pieces.count || piece[1].cell != piece->cell) {
            put_cell(canvas, piles.at, piles.count, size);
            piles.count = 0;
        }
    }
}

#include "report/picture/lettering.h"

#include "base/file.h"
#include "base/index.h"
#include "base/text.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H
#include <math.h>

/* A letter is drawn once for each of so many starts within a pixel. */
enum { PHASES = 3, RIM = 4 };

static const double CAPITAL_HEIGHT = 0.73;

static const char *const font_names[FACES] = {"DejaVuSans.ttf", "DejaVuSans-Bold.ttf",
                                              "DejaVuSerif-Bold.ttf"};
static const char *const font_folders[] = {"/usr/share/fonts/truetype/dejavu",
                                           "/usr/share/fonts/dejavu", "/usr/share/fonts/TTF",
                                           "/usr/local/share/fonts/dejavu"};

struct lettering {
    struct arena *arena;
    FT_Face faces[FACES];
    struct index letters;
};

struct letter {
    double advance;
    int left; /* of its masks, from its start on the baseline */
    int top;
    cairo_surface_t *body;
    cairo_surface_t *halo; /* if the style has one */
};

static const char *usual_folder(struct arena *arena)
{
    for (int i = 0; i < COUNT_OF(font_folders); i++)
        if (file_exists(path_join(arena, font_folders[i], font_names[0])))
            return font_folders[i];
    return font_folders[0];
}

bool fonts_read(struct arena *arena, const char *folder, struct fonts *fonts, struct error *err)
{
    folder = folder ? folder : usual_folder(arena);
    for (int i = 0; i < FACES; i++) {
        fonts->paths[i] = path_join(arena, folder, font_names[i]);
        if (!file_read(arena, fonts->paths[i], &fonts->files[i], err))
            return fail(err, "%s; maps need the DejaVu fonts, on Debian fonts-dejavu-core",
                        err->text);
    }
    return true;
}

static void release(void *library)
{
    FT_Done_FreeType(library);
}

struct lettering *lettering_open(struct arena *arena, const struct fonts *fonts, struct error *err)
{
    struct lettering *lettering = NEW(arena, struct lettering);
    FT_Library library;

    if (FT_Init_FreeType(&library))
        return fail_null(err, "cannot start FreeType");
    arena_adopt(arena, library, release);
    lettering->arena = arena;
    for (int i = 0; i < FACES; i++)
        if (FT_New_Memory_Face(library, (const FT_Byte *)fonts->files[i].data,
                               (FT_Long)fonts->files[i].length, 0, &lettering->faces[i]))
            return fail_null(err, "%s: this is no font, or a damaged one", fonts->paths[i]);
    return lettering;
}

/* FreeType counts in 64ths of a pixel, and upward. */
static struct point point_of(const FT_Vector *vector)
{
    return (struct point){(double)vector->x / 64, (double)-vector->y / 64};
}

static int move_to(const FT_Vector *to, void *pen)
{
    cairo_move_to(pen, point_of(to).x, point_of(to).y);
    return 0;
}

static int line_to(const FT_Vector *to, void *pen)
{
    cairo_line_to(pen, point_of(to).x, point_of(to).y);
    return 0;
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to, void *pen)
{
    cairo_curve_to(pen, point_of(first).x, point_of(first).y, point_of(second).x,
                   point_of(second).y, point_of(to).x, point_of(to).y);
    return 0;
}

static int conic_to(const FT_Vector *corner, const FT_Vector *to, void *pen)
{
    struct point from;

    cairo_get_current_point(pen, &from.x, &from.y);

    struct point first = point_toward(from, point_of(corner), 2 / 3.0);
    struct point second = point_toward(point_of(to), point_of(corner), 2 / 3.0);

    cairo_curve_to(pen, first.x, first.y, second.x, second.y, point_of(to).x, point_of(to).y);
    return 0;
}

static cairo_surface_t *make_mask(struct arena *arena, FT_GlyphSlot glyph,
                                  const struct letter *letter, int phase, double rim)
{
    static const FT_Outline_Funcs tracer = {move_to, line_to, conic_to, cubic_to, 0, 0};
    cairo_t *pen = pen_new(arena, CAIRO_FORMAT_A8, (int)glyph->metrics.width / 64 + 2 * RIM + 2,
                           (int)glyph->metrics.height / 64 + 2 * RIM);

    cairo_translate(pen, (double)phase / PHASES - letter->left, -letter->top);
    FT_Outline_Decompose(&glyph->outline, &tracer, pen);
    pen_fill_and_edge(pen, INK, INK, 2 * rim);
    return cairo_get_target(pen);
}

static const struct letter *make_letter(struct lettering *lettering, struct style style,
                                        int32_t character, int phase)
{
    struct letter *letter = NEW(lettering->arena, struct letter);
    FT_Face face = lettering->faces[style.face];

    /* The plain face knows the most scripts. */
    if (!FT_Get_Char_Index(face, (FT_ULong)character))
        face = lettering->faces[FACE_PLAIN];
    if (FT_Set_Pixel_Sizes(face, 0, (FT_UInt)style.size) ||
        FT_Load_Char(face, (FT_ULong)character, FT_LOAD_NO_BITMAP))
        return letter;
    letter->advance = (double)face->glyph->linearHoriAdvance / 65536;
    letter->left = (int)face->glyph->metrics.horiBearingX / 64 - RIM;
    letter->top = (int)-face->glyph->metrics.horiBearingY / 64 - RIM;
    letter->body = make_mask(lettering->arena, face->glyph, letter, phase, 0);
    if (style.halo)
        letter->halo = make_mask(lettering->arena, face->glyph, letter, phase,
                                 fmin(1.1 + style.size / 16.0, RIM - 1));
    return letter;
}

static const struct letter *find_letter(struct lettering *lettering, struct style style,
                                        int32_t character, int phase)
{
    int32_t shown = character_is_space(character) ? ' ' : character;
    int kind = ((style.size * FACES + (int)style.face) * PHASES + phase) * 2 + style.halo;
    int64_t key = (int64_t)kind << 32 | shown;
    const struct letter *letter = index_get_number(&lettering->letters, key);

    if (!letter) {
        letter = make_letter(lettering, style, shown, phase);
        index_put_number(lettering->arena, &lettering->letters, key, letter);
    }
    return letter;
}

double lettering_width(struct lettering *lettering, struct style style, const char *text)
{
    double width = -style.spacing;

    for (int32_t character; (character = text_next(&text));)
        width += find_letter(lettering, style, character, 0)->advance + style.spacing;
    return width;
}

const char *lettering_fit(struct lettering *lettering, struct style style, const char *text,
                          double width)
{
    static const char ellipsis[] = "\u2026";
    const char *end = text;

    if (lettering_width(lettering, style, text) <= width)
        return text;
    width -= lettering_width(lettering, style, ellipsis);
    for (const char *next = text; *next && width >= 0;) {
        end = next;
        width -= find_letter(lettering, style, text_next(&next), 0)->advance + style.spacing;
    }
    return arena_printf(lettering->arena, "%.*s%s", (int)(end - text), text, ellipsis);
}

static void set_line(struct lettering *lettering, cairo_t *pen, struct style style,
                     const char *text, struct point start, bool halo)
{
    double x = round(start.x);
    double baseline = round(start.y + style.size * CAPITAL_HEIGHT / 2);

    pen_dip(pen, halo ? PAPER : style.ink, 1);
    for (int32_t character; (character = text_next(&text));) {
        const struct letter *letter =
            find_letter(lettering, style, character, (int)((x - floor(x)) * PHASES));
        cairo_surface_t *mask = halo ? letter->halo : letter->body;

        if (mask)
            cairo_mask_surface(pen, mask, floor(x) + letter->left, baseline + letter->top);
        x += letter->advance + style.spacing;
    }
}

void lettering_write(struct lettering *lettering, cairo_t *pen, struct style style,
                     const char *text, struct point start)
{
    if (style.halo)
        set_line(lettering, pen, style, text, start, true);
    set_line(lettering, pen, style, text, start, false);
}

void lettering_centre(struct lettering *lettering, cairo_t *pen, struct style style,
                      const char *text, struct point middle)
{
    lettering_write(lettering, pen, style, text,
                    point_moved(middle, -lettering_width(lettering, style, text) / 2, 0));
}

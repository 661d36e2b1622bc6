#include "report/picture/palette.h"

#include "base/shipped.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

#define PALETTE_FILE "etc/palette.json"

enum kind { KIND_WATER, KIND_SHALLOWS, KIND_BARRIER, KIND_COVER, KIND_BARREN, KIND_OPEN, KINDS };
enum { MOST_SWATCHES = 1000 };

struct swatch {
    const char *name;
    const char *colour;
    enum symbol symbol;
    bool water;
};

typedef LIST(struct swatch) swatch_list;

struct palette {
    swatch_list terrain;
    struct swatch others[KINDS];
    swatch_list sides;
};

/* clang-format off */

#define OTHER(key, kind) FIELD_AS(key, struct palette, others[kind], FIELD_RECORD,                 \
                                  .record = &swatch_record, .flags = FIELD_REQUIRED)

static const struct record swatch_record = RECORD(struct swatch,
    FIELD(struct swatch, name, FIELD_NAME),
    FIELD(struct swatch, colour, FIELD_TEXT, .flags = FIELD_REQUIRED),
    FIELD(struct swatch, symbol, FIELD_CHOICE, .choices = symbol_names),
    FIELD(struct swatch, water, FIELD_BOOL));

static const struct record others_record = RECORD(struct palette,
    OTHER("water", KIND_WATER), OTHER("shallows", KIND_SHALLOWS), OTHER("barrier", KIND_BARRIER),
    OTHER("cover", KIND_COVER), OTHER("barren", KIND_BARREN), OTHER("open", KIND_OPEN));

static const struct record palette_record = RECORD(struct palette,
    FIELD(struct palette, terrain, FIELD_DICTIONARY, .record = &swatch_record,
          .most = MOST_SWATCHES),
    FIELD(struct palette, sides, FIELD_LIST, .least = 1, .most = MOST_SWATCHES,
          .element = ELEMENT(struct swatch, FIELD_RECORD, .record = &swatch_record),
          .flags = FIELD_REQUIRED),
    ELSEWHERE("others"));

/* Their number shares no factor with that of the colours, so every pair comes up. */
static const char *const emblems[] = {
    "O0 0 78",
    "M0 -92 L92 72 L-92 72 Z",
    "M-30 -90 L30 -90 L30 90 L-30 90 Z M-90 -30 L90 -30 L90 30 L-90 30 Z",
    "M0 -100 L80 0 L0 100 L-80 0 Z",
    "M-95 -32 L95 -32 L95 32 L-95 32 Z",
    "M0 -100 L26 -30 L100 -26 L42 20 L62 92 L0 50 L-62 92 L-42 20 L-100 -26 L-26 -30 Z",
    "M-68 -68 L68 -68 L68 68 L-68 68 Z",
    "M-95 -75 L-40 -75 L0 5 L40 -75 L95 -75 L22 85 L-22 85 Z",
    "M-80 -82 L-22 -82 L-22 82 L-80 82 Z M22 -82 L80 -82 L80 82 L22 82 Z",
    "M-80 -85 L80 -85 L14 0 L80 85 L-80 85 L-14 0 Z",
};

/* clang-format on */

const struct palette *palette_load(struct arena *arena, struct error *err)
{
    struct reading reading = {.arena = arena, .err = err};
    struct palette *palette = NEW(arena, struct palette);
    const cJSON *json = json_parse(arena, shipped_text(PALETTE_FILE), err);

    if (!json || !record_read(&reading, &palette_record, palette, json, "") ||
        !record_read(&reading, &others_record, palette, json_get(json, "others"), "/others"))
        return fail_null_in(err, PALETTE_FILE);
    return palette;
}

static struct look look_of(const struct swatch *swatch)
{
    const char *digits = swatch->colour + strspn(swatch->colour, "#");

    return (struct look){(colour)strtoul(digits, NULL, 16), swatch->symbol, swatch->water};
}

static const struct swatch *find_swatch(struct arena *arena, swatch_list swatches, const char *name)
{
    const char *key = text_fold(arena, name);

    for (int i = 0; i < swatches.count; i++)
        if (text_equal(swatches.at[i].name, key))
            return &swatches.at[i];
    return NULL;
}

static enum kind kind_of(const struct terrain *terrain, fixed richest)
{
    if (is_navigable(terrain))
        return terrain->impassable ? KIND_WATER : KIND_SHALLOWS;
    if (terrain->impassable)
        return KIND_BARRIER;
    if (terrain->defence > 0)
        return KIND_COVER;
    return 4 * terrain->supply[SUMMER] < richest ? KIND_BARREN : KIND_OPEN;
}

/* Where its kind's symbol is taken, a terrain gets the next pattern, and a tinge of its own. */
static struct look set_apart(struct look look, int earlier)
{
    static const colour tinges[] = {0x5f8f7a, 0xc08552, 0x8578a8, 0xffffff, 0x9aa030};

    look.symbol = (enum symbol)(FIRST_PATTERN + earlier % (SYMBOLS - FIRST_PATTERN));
    look.ground = colour_mix(look.ground, tinges[earlier % COUNT_OF(tinges)], 0.2);
    return look;
}

const struct look *palette_looks(struct arena *arena, const struct palette *palette,
                                 const struct rules *rules)
{
    struct look *looks = arena_array(arena, (size_t)rules->terrain.count, sizeof *looks);
    bool taken[SYMBOLS] = {false};
    int_list unknown = {0};
    fixed richest = 0;
    int patterns = 0;

    for (int i = 0; i < rules->terrain.count; i++) {
        const struct swatch *swatch =
            find_swatch(arena, palette->terrain, rules->terrain.at[i].name);

        richest = MAX(richest, rules->terrain.at[i].supply[SUMMER]);
        if (swatch) {
            looks[i] = look_of(swatch);
            taken[swatch->symbol] = true;
        } else {
            list_add(arena, &unknown, i);
        }
    }
    EACH (i, unknown) {
        looks[i] = look_of(&palette->others[kind_of(&rules->terrain.at[i], richest)]);
        if (taken[looks[i].symbol])
            looks[i] = set_apart(looks[i], patterns++);
        taken[looks[i].symbol] = true;
    }
    return looks;
}

struct wardrobe palette_wardrobe(struct arena *arena, const struct palette *palette,
                                 const struct setting *setting)
{
    struct wardrobe wardrobe = {0};

    EACH (swatch, palette->sides)
        list_add(arena, &wardrobe.colours, look_of(&swatch).ground);
    for (int side = 0; side < MIN(setting->sides.count, wardrobe.colours.count); side++) {
        const struct banner *banner = &setting->sides.at[side];
        const struct swatch *swatch =
            find_swatch(arena, palette->sides, banner->colour ? banner->colour : banner->id);
        colour *colours = wardrobe.colours.at;

        for (int other = 0; swatch && other < wardrobe.colours.count; other++) {
            if (colours[other] == look_of(swatch).ground) {
                colours[other] = colours[side];
                colours[side] = look_of(swatch).ground;
            }
        }
    }
    return wardrobe;
}

struct livery wardrobe_livery(const struct wardrobe *wardrobe, int side)
{
    if (side == NOBODY)
        return (struct livery){WHITE, NULL};
    return (struct livery){wardrobe->colours.at[side % wardrobe->colours.count],
                           emblems[side % COUNT_OF(emblems)]};
}

int wardrobe_size(const struct wardrobe *wardrobe)
{
    int size = wardrobe->colours.count;

    while (size % COUNT_OF(emblems))
        size += wardrobe->colours.count;
    return size;
}

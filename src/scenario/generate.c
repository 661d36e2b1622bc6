#include "scenario/generate.h"

#include "base/file.h"
#include "base/shipped.h"
#include "base/text.h"
#include "scenario/draft.h"
#include "scenario/parts.h"

#include <sodium.h>
#include <string.h>

/* SplitMix64. These dice only shape a world, and need keep no secret. */
int draft_roll(struct draft *draft, int count)
{
    uint64_t mixed = draft->dice += 0x9e3779b97f4a7c15U;

    mixed = (mixed ^ mixed >> 30U) * 0xbf58476d1ce4e5b9U;
    mixed = (mixed ^ mixed >> 27U) * 0x94d049bb133111ebU;
    return (int)((mixed ^ mixed >> 31U) % (uint64_t)count);
}

static uint64_t dice_from(const char *seed)
{
    unsigned char hash[crypto_hash_sha256_BYTES];
    uint64_t dice = 0;

    crypto_hash_sha256(hash, (const unsigned char *)seed, strlen(seed));
    for (size_t i = 0; i < sizeof dice; i++)
        dice = dice << 8U | hash[i];
    return dice;
}

static bool read_rules(struct draft *draft, struct error *err)
{
    struct arena *arena = draft->arena;
    struct reading reading = {.arena = arena, .err = err};

    if (!draft->wish.rules)
        draft->wish.rules = shipped_rulesets(arena).at[0];

    const char *name = draft->wish.rules;
    bool is_file = text_ends(name, ".json");
    struct origin origin = {.folder = path_folder(arena, name)};
    const cJSON *ruleset = ruleset_load(
        arena, &origin, is_file && strchr(name, '/') ? strrchr(name, '/') + 1 : name, err);

    draft->ruleset = is_file ? ruleset : NULL;
    return ruleset && rules_read(&reading, &draft->rules, ruleset, "");
}

bool scenario_generate(struct arena *arena, struct wish wish, made_files *files, struct error *err)
{
    struct draft draft = {.arena = arena, .wish = wish, .dice = dice_from(wish.seed)};
    text_list numbered = {0};

    if (wish.units < wish.sides)
        return fail(err, "%d sides need at least %d units, one each", wish.sides, wish.sides);
    if (wish.width * wish.height < wish.sides)
        return fail(err, "%d sides need a cell each, but %d by %d has only %d; enlarge the map",
                    wish.sides, wish.width, wish.height, wish.width * wish.height);
    if (!read_rules(&draft, err))
        return false;
    draft.map.grid = (struct grid){draft.rules.grid, wish.width, wish.height};
    if (!draft_choose_terrain(&draft, err) || !draft_choose_troops(&draft, err) ||
        !map_make_labels(arena, &draft.map, numbered, numbered, "", err))
        return false;
    draft_land(&draft);
    draft_rivers(&draft);
    draft_powers(&draft);
    *files = draft_files(&draft);
    return true;
}

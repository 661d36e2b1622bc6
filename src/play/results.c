#include "play/results.h"

#include "base/text.h"
#include "play/outcome.h"

enum { LONGEST_SHOWN = 60 };

static struct known_result *result_of(const struct results *results,
                                      const struct engagement *battle)
{
    for (int i = 0; i < results->known.count; i++) {
        struct known_result *known = &results->known.at[i];

        if (!known->used &&
            (known->mark ? text_equal(known->mark, battle->mark) : known->at == battle->at))
            return known;
    }
    return NULL;
}

static bool is_for_players(const struct results *results, const struct engagement *battle)
{
    bool peopled = false;

    for (int army = 0; army < ARMIES; army++) {
        if (!results->least || battle->armies[army].stacking < fixed_of(results->least))
            return false;
        EACH (force, battle->armies[army].forces)
            peopled = peopled || results->peopled[force->side];
    }
    return peopled;
}

static enum settling settle_by(const struct results *results, struct known_result *known,
                               const struct engagement *battle, struct outcome *outcome)
{
    struct error err = {.arena = results->arena};

    known->used = true;
    if (text_equal(known->text, RESULT_ROLLED)) {
        known->plain = RESULT_ROLLED;
        return SETTLE_BY_DICE;
    }
    known->plain = outcome_read(results->setting, battle, known->text, outcome, &err);
    known->flaw = err.text;
    return known->plain ? SETTLE_BY_OUTCOME : SETTLE_BY_DICE;
}

static enum settling ask(void *self, const struct engagement *battle, struct outcome *outcome)
{
    struct results *results = self;
    struct known_result *known = result_of(results, battle);

    if (known)
        return settle_by(results, known, battle, outcome);
    if (!is_for_players(results, battle))
        return SETTLE_BY_DICE;
    if (!results->rolls_the_rest)
        return SETTLE_LATER;
    list_add(results->arena, &results->rolled, battle);
    return SETTLE_BY_DICE;
}

struct tabletop *results_tabletop(struct results *results)
{
    results->tabletop = (struct tabletop){ask, .self = results};
    return results->least || results->known.count ? &results->tabletop : NULL;
}

bool results_all_fitted(const struct results *results, struct error *err)
{
    EACH (known, results->known)
        if (!known.plain)
            return fail(err, "the result \"%s\": %s",
                        text_excerpt(err->arena, known.text, LONGEST_SHOWN),
                        known.used ? known.flaw : "there was no such battle");
    return true;
}

const char *engagement_title(struct arena *arena, const struct setting *setting,
                             const struct engagement *battle)
{
    return arena_printf(arena, "%s, %s against %s", setting_cell_name(arena, setting, battle->at),
                        setting->sides.at[battle->armies[ATTACKING_ARMY].side].name,
                        setting->sides.at[battle->armies[DEFENDING_ARMY].side].name);
}

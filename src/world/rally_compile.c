/* From a preset's texts to what the engine runs, refusing whatever could not work. */
#include "world/rally_words.h"

#include "base/text.h"
#include "world/rules.h"

#include <string.h>

static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyz0123456789-";
static const unsigned NO_FLIGHT = (1U << ON_DEFEAT) - (1U << ON_BLOCKED);

enum { DEGREES = 45 };

enum dice { WITHOUT_DICE, WITH_DICE };

struct compiler {
    struct reading *reading;
    struct error *err;
    struct preset *preset;
    unsigned moments; /* of the clause in hand */
};

static bool is_for_armies(const struct compiler *compiler)
{
    return compiler->moments == 1U << ON_DEFEAT;
}

static bool blame(const struct compiler *compiler, const char *key, const char *text)
{
    return fail_in(compiler->err, "%s: \"%s\"", key,
                   text_excerpt(compiler->reading->arena, text, LONGEST_NAME));
}

static bool check_figure(const struct compiler *compiler, int figure)
{
    bool of_armies = figure >= IS_GENERAL_LOST && figure < FIGURES;

    compiler->preset->needs_leaders |= figure >= ITS_LEADER && figure <= ITS_RATING;
    if (figure && of_armies != is_for_armies(compiler))
        return fail(compiler->err, of_armies ? "only an army has that, at the moment \"defeat\""
                                             : "only a unit has that, and \"defeat\" is an army's");
    return figure != ITS_POINTS || compiler->preset->points.most ||
           fail(compiler->err, "the preset has no \"points\"");
}

static bool check_amount(const struct compiler *compiler, const struct amount *amount,
                         enum dice dice)
{
    EACH (term, amount->terms) {
        if (term.faces && !dice)
            return fail(compiler->err, "no dice may be rolled here");
        if (term.faces && !compiler->preset->name)
            return fail(compiler->err, "a preset that rolls dice needs a \"name\"");
        if (!check_figure(compiler, term.figure))
            return false;
    }
    return true;
}

static bool compile_amount(const struct compiler *compiler, struct amount *amount, enum dice dice,
                           const char *key)
{
    return !amount->text ||
           (words_read_amount(compiler->reading, amount, compiler->preset) &&
            check_amount(compiler, amount, dice)) ||
           blame(compiler, key, amount->text);
}

static bool compile_provisos(const struct compiler *compiler, proviso_list provisos)
{
    for (int i = 0; i < provisos.count; i++) {
        struct proviso *proviso = &provisos.at[i];
        bool sound = words_read_proviso(compiler->reading, proviso, compiler->preset);

        EACH (criterion, proviso->criteria)
            sound = sound && check_figure(compiler, criterion.figure);
        if (!sound)
            return blame(compiler, "if", proviso->text);
    }
    return true;
}

/* A flight ends in one of NO_FLIGHT's moments, so none can lead to another for ever. */
static bool check_effect(const struct compiler *compiler, const struct effect *effect)
{
    const struct preset *preset = compiler->preset;
    struct error *err = compiler->err;
    enum effect_verb verb = effect->verb;

    if ((verb >= DO_MARCH) != is_for_armies(compiler))
        return fail(err, verb >= DO_MARCH ? "only an army can do that, at the moment \"defeat\""
                                          : "only a unit can do that, and \"defeat\" is an army's");
    if (verb >= DO_ROUT && compiler->moments & NO_FLIGHT)
        return fail(err, "no flight can begin at \"blocked\", \"water\", \"left\" or \"end\"");
    if (verb == DO_ROUT && compiler->moments >> ON_ROUT & 1U)
        return fail(err, "a unit that routs when it routs would never stop");
    if ((verb == DO_ADD || verb == DO_SHED) && !preset->points.most)
        return fail(err, "the preset has no \"points\"");
    if ((verb == DO_LOSE || verb == DO_REGAIN) && !preset->piece)
        return fail(err, "the preset does not say how large a \"piece\" is");
    if (verb == DO_SHATTER && !preset->shattered[1])
        return fail(err, "the preset does not say what the \"shattered\" lose");
    return check_amount(compiler, &effect->amount, WITH_DICE);
}

static bool compile_effects(const struct compiler *compiler, effect_list effects)
{
    for (int i = 0; i < effects.count; i++)
        if (!words_read_effect(compiler->reading, &effects.at[i], compiler->preset) ||
            !check_effect(compiler, &effects.at[i]))
            return blame(compiler, "then", effects.at[i].text);
    return true;
}

static bool can_show(const struct summand *dice, int natural)
{
    int least = dice->average ? 2 : 1;

    return natural >= dice->count * least && natural <= dice->count * (dice->faces + 1 - least);
}

static bool compile_result(const struct compiler *compiler, const struct clause *clause, int i)
{
    struct upshot *result = &clause->results.at[i];

    if (result->natural && !can_show(clause->roll.terms.at, result->natural))
        return fail(compiler->err, "natural: %s cannot show %d", clause->roll.text,
                    result->natural);
    if (!result->natural && !result->from.text && !result->to.text && i < clause->results.count - 1)
        return fail(compiler->err, "then: with no \"natural\", \"from\" or \"to\" this fits every "
                                   "roll, so it must come last");
    return compile_amount(compiler, &result->from, WITHOUT_DICE, "from") &&
           compile_amount(compiler, &result->to, WITHOUT_DICE, "to") &&
           compile_effects(compiler, result->effects);
}

static bool fail_under(struct error *err, const char *list, int i)
{
    return fail(err, "%s/%d/%s", list, i, err->text);
}

static bool compile_roll(const struct compiler *compiler, struct clause *clause)
{
    struct error *err = compiler->err;

    if (!compile_amount(compiler, &clause->roll, WITH_DICE, "roll"))
        return false;

    const struct summand *dice = clause->roll.terms.at;

    if (clause->roll.terms.count > 1 || !dice->faces || dice->sign < 0 || dice->divisor > 1)
        return fail(err, "roll: give dice alone, as \"2d6\", and the rest as \"modifiers\"");
    if (!clause->results.count || clause->effects.count)
        return fail(err, "roll: a clause that rolls has \"results\", and no \"then\" of its own");
    if (clause->card && !compiler->preset->cards.hand)
        return fail(err, "card: the preset has no \"cards\"");
    if (clause->roller == FOR_POINT && !compiler->preset->points.most)
        return fail(err, "for: the preset has no \"points\"");
    for (int i = 0; i < clause->modifiers.count; i++)
        if (!compile_amount(compiler, &clause->modifiers.at[i].per, WITHOUT_DICE, "per") ||
            !compile_provisos(compiler, clause->modifiers.at[i].provisos))
            return fail_under(err, "modifiers", i);
    for (int i = 0; i < clause->results.count; i++)
        if (!compile_result(compiler, clause, i))
            return fail_under(err, "results", i);
    return true;
}

static bool compile_clause(struct compiler *compiler, struct clause *clause)
{
    struct error *err = compiler->err;

    if (!words_read_moments(compiler->reading, clause))
        return fail_in(err, "when");
    if (clause->otherwise && clause->moments != compiler->moments)
        return fail(err, "otherwise: the clause before it must have the same \"when\"");
    compiler->moments = clause->moments;
    if (clause->moments >> ON_DEFEAT && (!is_for_armies(compiler) || clause->costs ||
                                         clause->card || clause->roller || !compiler->preset->name))
        return fail(err, "when: \"defeat\" needs a preset with a \"name\", and goes with no other "
                         "moment and no \"costs\", \"card\" or \"for\"");
    if (clause->costs && !compiler->preset->commands.text)
        return fail(err, "costs: the preset has no \"commands\" to pay with");
    if (clause->payer && !clause->costs)
        return fail(err, "payer: say what the clause \"costs\"");
    compiler->preset->needs_leaders |= clause->payer != PAID_BY_SIDE;
    if (!compile_provisos(compiler, clause->provisos))
        return false;
    if (clause->roll.text)
        return compile_roll(compiler, clause);
    if (!clause->effects.count || clause->results.count || clause->modifiers.count ||
        clause->card || clause->roller)
        return fail(err, "then: a clause with no \"roll\" needs \"then\", and has no \"results\", "
                         "\"modifiers\", \"card\" or \"for\"");
    return compile_effects(compiler, clause->effects);
}

static bool is_plain(const char *word)
{
    return *word && !word[strspn(word, PLAIN)];
}

static bool check_names(const struct preset *preset, struct error *err)
{
    if (preset->name && (!text_starts(preset->name, PRESET_PREFIX) ||
                         !is_plain(preset->name + strlen(PRESET_PREFIX))))
        return fail(err, "name: write \"%s\" and then small letters, digits and hyphens",
                    PRESET_PREFIX);
    if (!preset->name && !preset_has_check(preset))
        return fail(err, "name: a preset with no \"check\" needs a name, for its events to carry");
    if (preset->points.name && !is_plain(preset->points.name))
        return fail(err, "points/name: use small letters, digits and hyphens");
    EACH (mark, preset->marks) {
        if (!is_plain(mark.name))
            return fail(err, "marks/%s: use small letters, digits and hyphens", mark.name);
        for (const char *const *figure = figure_names; *figure; figure++)
            if (text_equal(*figure, mark.name))
                return fail(err, "marks/%s: a figure has that name; choose another", mark.name);
    }
    return true;
}

static bool check_numbers(const struct preset *preset, struct error *err)
{
    const struct point_rules *points = &preset->points;

    for (int strain = 0; strain < STRAINS; strain++) {
        band_list bands = preset->check.bands[strain];

        for (int i = 1; i < bands.count; i++)
            if (bands.at[i].from <= bands.at[i - 1].from)
                return fail(err, "check/%s/%d/from: list the bands from the lowest up",
                            check_bands_record.fields[strain].name, i);
    }
    if (preset->shattered[0] > preset->shattered[1])
        return fail(err, "shattered: give the least percentage, and then the most");
    if (points->keeps > points->most || points->halts > points->most)
        return fail(err, "points: neither \"keeps\" nor \"halts\" can be over \"most\"");
    return preset->flight.swerve % DEGREES == 0 || fail(err, "flight/swerve: give 0, 45 or 90");
}

static bool compile(struct compiler *compiler)
{
    struct preset *preset = compiler->preset;

    if (!check_names(preset, compiler->err) || !check_numbers(preset, compiler->err) ||
        !compile_amount(compiler, &preset->commands, WITH_DICE, "commands") ||
        !compile_amount(compiler, &preset->flight.pursuit, WITH_DICE, "flight/pursuit"))
        return false;
    for (int i = 0; i < preset->clauses.count; i++)
        if (!compile_clause(compiler, &preset->clauses.at[i]))
            return fail_under(compiler->err, "clauses", i);
    return true;
}

bool preset_compile(struct reading *reading, struct preset *preset, const char *path)
{
    struct compiler compiler = {reading, reading->err, .preset = preset};

    return compile(&compiler) || fail(reading->err, "%s/%s", path, reading->err->text);
}

static bool check_use(const struct rules *rules, const struct preset *preset, const char *path,
                      struct error *err)
{
    if (rules->battle.system == BATTLE_ODDS && !preset_has_check(preset) &&
        !preset_heeds(preset, ON_DEFEAT))
        return fail(err,
                    "%s: battles by odds have no field, so this would do nothing; it needs a "
                    "\"check\", or a clause for \"defeat\"",
                    path);
    if (!rules_have_field(rules))
        return true;
    if (!preset_heeds(preset, ON_FALTER) || !preset_heeds(preset, ON_ROUT))
        return fail(err,
                    "%s/clauses: on the field a failed check must do something; add a clause "
                    "for \"%s\"",
                    path, moment_names[preset_heeds(preset, ON_ROUT) ? ON_FALTER : ON_ROUT]);
    return rules->field.fighting != FIGHTING_FIRE || preset_has_check(preset) ||
           preset_has_check(&rules->rally) ||
           fail(err, "%s: under fire no unit would ever break; add a \"check\"", path);
}

static bool compile_for(struct reading *reading, const struct rules *rules, struct preset *preset,
                        const char *path)
{
    return !preset->clauses.count ||
           (preset_compile(reading, preset, path) && check_use(rules, preset, path, reading->err));
}

bool rules_compile_presets(struct reading *reading, struct rules *rules, const char *path)
{
    if (!compile_for(reading, rules, &rules->rally, json_path(reading->arena, path, "rally")))
        return false;
    for (int i = 0; i < rules->units.count; i++) {
        struct unit_type *type = &rules->units.at[i];

        if (!compile_for(reading, rules, &type->rally,
                         arena_printf(reading->arena, "%s/units/%s/rally", path, type->name)))
            return false;
    }
    return true;
}

#include "world/rally_words.h"

#include "base/text.h"

#include <string.h>

enum { LARGEST = 1000, MOST_DICE = 20, MOST_FACES = 100, AVERAGE_FACES = 6, MOST_TERMS = 10 };

static const char DIGITS[] = "0123456789";

enum takes { TAKES_NOTHING, TAKES_MARK, TAKES_AMOUNT };

/* clang-format off */

const char *const moment_names[] = {
    "hit", "falter", "rout", "caught", "passed", "round", "blocked", "water", "left", "end",
    "defeat", NULL};

static const char *const moment_phrases[MOMENTS] = {
    [ON_HIT] = "when a unit has been hit",
    [ON_FALTER] = "when a unit fails a check but does not rout",
    [ON_ROUT] = "when a unit routs",
    [ON_CAUGHT] = "when an enemy comes up to a marked unit",
    [ON_PASSED] = "when friends flee through a unit",
    [ON_ROUND] = "at the end of each round",
    [ON_BLOCKED] = "when a unit's flight is blocked",
    [ON_WATER] = "when a unit's flight meets deep water",
    [ON_LEFT] = "when a unit has fled the field",
    [ON_END] = "when the battle is over",
    [ON_DEFEAT] = "when an army has been beaten",
};

const char *const figure_names[] = {
    "", "enemy", "threat", "leader", "chief", "rating", "grade", "force_grade", "losses", "size",
    "points", "rounds", "move", "engaged", "under_fire", "moved", "cover", "seen", "in_range",
    "last_stand", "infantry", "cavalry", "artillery", "militia", "hq", "armoured", "formed",
    "general_lost", "camp_lost", "better_mounted", "worse_mounted", "general", "enemy_general", NULL};

/* A number has a `noun` and a `unit`, and what is so or not has `yes` and `no`. */
static const struct {
    const char *noun;
    const char *unit;
    const char *yes;
    const char *no;
} figure_phrases[FIGURES] = {
    [ITS_ENEMY] = {"the nearest enemy", " inches off"},
    [ITS_THREAT] = {"the nearest advancing or fighting enemy", " inches off"},
    [ITS_LEADER] = {"its leader", " inches off"},
    [ITS_CHIEF] = {"the commander-in-chief", " inches off"},
    [ITS_RATING] = {"its leader's rating", ""},
    [ITS_GRADE] = {"its grade", ""},
    [ITS_FORCE_GRADE] = {"its force's grade", ""},
    [ITS_LOSSES] = {"its loss", "%"},
    [ITS_SIZE] = {"its size", "%"},
    [ITS_POINTS] = {"its count of points", ""},
    [ITS_ROUNDS] = {"its last mark", " rounds old"},
    [ITS_MOVE] = {"its move", " inches"},
    [IS_ENGAGED] = {.yes = "it is in contact", "it is not in contact"},
    [IS_UNDER_FIRE] = {.yes = "it is under fire", "it is not under fire"},
    [IS_MOVED] = {.yes = "it has moved", "it has stood still"},
    [IS_IN_COVER] = {.yes = "it is in cover", "it is in the open"},
    [IS_SEEN] = {.yes = "an enemy sees it", "no enemy sees it"},
    [IS_IN_RANGE] = {.yes = "it is within the enemy's range", "it is beyond the enemy's range"},
    [IS_LAST_STAND] = {.yes = "it is in its last stand", "it is not in its last stand"},
    [IS_INFANTRY] = {.yes = "it is infantry", "it is not infantry"},
    [IS_CAVALRY] = {.yes = "it is cavalry", "it is not cavalry"},
    [IS_ARTILLERY] = {.yes = "it is artillery", "it is not artillery"},
    [IS_MILITIA] = {.yes = "it is militia", "it is not militia"},
    [IS_HQ] = {.yes = "it is an HQ", "it is no HQ"},
    [IS_ARMOURED] = {.yes = "it is armoured", "it is not armoured"},
    [IS_FORMED] = {.yes = "it is heavy or medium foot", "it is not heavy or medium foot"},
    [IS_GENERAL_LOST] = {.yes = "its general is lost", "its general is not lost"},
    [IS_CAMP_LOST] = {.yes = "its camp is lost", "its camp is not lost"},
    [IS_BETTER_MOUNTED] = {.yes = "it has more horse", "it has no more horse"},
    [IS_WORSE_MOUNTED] = {.yes = "it has less horse", "it has no less horse"},
    [ITS_GENERAL] = {"its general's rating", ""},
    [ITS_ENEMY_GENERAL] = {"the enemy general's rating", ""},
};

const char *const effect_names[] = {
    "mark", "clear", "add", "shed", "lose", "regain", "straggle", "free-blow", "converge", "destroy",
    "surrender", "shatter", "leave", "rout", "flee", "run", "retire", "hide", "withdraw", "escape",
    "march", "march-home", "rest", "await", "drop", NULL};

/* What it takes stands between the two. */
static const struct {
    enum takes takes;
    const char *before;
    const char *after;
} verb_phrases[EFFECT_VERBS] = {
    [DO_MARK] = {TAKES_MARK, "becomes ", ""},
    [DO_CLEAR] = {TAKES_MARK, "is no longer ", ""},
    [DO_ADD] = {TAKES_AMOUNT, "adds ", " to its "},
    [DO_SHED] = {TAKES_AMOUNT, "sheds ", " of its "},
    [DO_LOSE] = {TAKES_AMOUNT, "loses ", " of its pieces"},
    [DO_REGAIN] = {TAKES_AMOUNT, "regains ", " of the pieces lost in this battle"},
    [DO_STRAGGLE] = {TAKES_AMOUNT, "loses ", "% of its men"},
    [DO_FREE_BLOW] = {TAKES_NOTHING, "takes a free blow from each enemy in contact", ""},
    [DO_CONVERGE] = {TAKES_AMOUNT, "joins a unit of its own type and marks within ", " inches"},
    [DO_DESTROY] = {TAKES_NOTHING, "is destroyed", ""},
    [DO_SURRENDER] = {TAKES_NOTHING, "is taken prisoner", ""},
    [DO_SHATTER] = {TAKES_NOTHING, "shatters", ""},
    [DO_LEAVE] = {TAKES_NOTHING, "is out of the battle", ""},
    [DO_ROUT] = {TAKES_NOTHING, "routs", ""},
    [DO_FLEE] = {TAKES_AMOUNT, "flees from the enemy by ", " inches"},
    [DO_RUN] = {TAKES_AMOUNT, "runs for its own edge by ", " inches"},
    [DO_RETIRE] = {TAKES_AMOUNT, "backs away by ", " inches"},
    [DO_HIDE] = {TAKES_AMOUNT, "makes for the nearest cover by ", " inches"},
    [DO_WITHDRAW] = {TAKES_NOTHING, "withdraws", ""},
    [DO_ESCAPE] = {TAKES_NOTHING, "flees the field by any open way", ""},
    [DO_MARCH] = {TAKES_AMOUNT, "flees up to ", " cells further"},
    [DO_MARCH_HOME] = {TAKES_NOTHING, "flees to the nearest friendly place", ""},
    [DO_REST] = {TAKES_AMOUNT, "cannot march for ", " weeks"},
    [DO_AWAIT] = {TAKES_NOTHING, "stays there until it is reinforced", ""},
    [DO_DROP] = {TAKES_NOTHING, "loses one unit by lot to the pursuit", ""},
};

static const char *const comparison_names[] = {"", "", "<", "<=", "=", ">=", ">", NULL};
static const char *const comparison_phrases[] = {"", "", "under ", "at most ", "", "at least ", "over "};

/* clang-format on */

static text_list listed(struct arena *arena, const char *const *names)
{
    text_list list = {0};

    for (; *names; names++)
        list_add(arena, &list, *names);
    return list;
}

static text_list mark_names(struct arena *arena, text_list names, const struct preset *preset)
{
    EACH (mark, preset->marks)
        list_add(arena, &names, mark.name);
    return names;
}

static bool look_up(struct reading *reading, const char *word, text_list names, const char *kind,
                    int *place)
{
    text_list offered = {0};

    for (*place = 0; *place < names.count; ++*place) {
        if (*word && text_equal(names.at[*place], word))
            return true;
        if (*names.at[*place])
            list_add(reading->arena, &offered, names.at[*place]);
    }
    return fail(reading->err, "there is no %s \"%s\"%s", kind,
                text_excerpt(reading->arena, word, LONGEST_NAME),
                text_suggest(reading->arena, word, offered));
}

static bool read_figure(struct reading *reading, const char *word, const struct preset *preset,
                        int *figure)
{
    text_list names = mark_names(reading->arena, listed(reading->arena, figure_names), preset);

    return look_up(reading, word, names, "figure or mark", figure);
}

static bool is_number(int figure)
{
    return figure < FIGURES && figure_phrases[figure].noun;
}

/* The parts of a text between one " or " and the next, trimmed. */
static text_list alternatives(struct arena *arena, const char *text)
{
    static const char joint[] = " or ";
    text_list parts = {0};

    for (const char *end; (end = strstr(text, joint)); text = end + strlen(joint))
        list_add(arena, &parts, text_trim(arena, arena_copy(arena, text, (size_t)(end - text))));
    list_add(arena, &parts, text_trim(arena, text));
    return parts;
}

bool words_read_moments(struct reading *reading, struct clause *clause)
{
    text_list words = alternatives(reading->arena, clause->when);
    int moment;

    EACH (word, words) {
        if (!look_up(reading, word, listed(reading->arena, moment_names), "moment", &moment))
            return false;
        clause->moments |= 1U << (unsigned)moment;
    }
    return true;
}

static bool read_whole(struct reading *reading, const char *text, int least, int most,
                       const char *what, int *number)
{
    return text_to_int(text_trim(reading->arena, text), least, most, number) ||
           fail(reading->err, "%s must be a whole number from %d to %d", what, least, most);
}

/* "3", "2d6", "2avd", "move" or "2*move", and then perhaps "/2". */
static bool read_term(struct reading *reading, const char *text, const struct preset *preset,
                      struct summand *term)
{
    struct arena *arena = reading->arena;
    const char *slash = strchr(text, '/');
    const char *word = text_trim(arena, arena_copy(arena, text, strcspn(text, "/")));
    const char *count = arena_copy(arena, word, strspn(word, DIGITS));
    const char *rest = word + strlen(count);

    if (slash && !read_whole(reading, slash + 1, 1, LARGEST, "a divisor", &term->divisor))
        return false;
    if (!*rest)
        return read_whole(reading, count, 0, LARGEST, "each part of an amount", &term->count);
    term->average = text_equal(rest, "avd");
    term->faces = term->average ? AVERAGE_FACES : 0;
    if (term->average || (*rest == 'd' && strspn(rest + 1, DIGITS)))
        return (!*count || read_whole(reading, count, 1, MOST_DICE, "the dice", &term->count)) &&
               (term->average ||
                read_whole(reading, rest + 1, 2, MOST_FACES, "a die's faces", &term->faces));
    if (*count && *rest == '*') {
        word = rest + 1;
        if (!read_whole(reading, count, 1, LARGEST, "a multiplier", &term->count))
            return false;
    }
    return read_figure(reading, word, preset, &term->figure) &&
           (is_number(term->figure) || fail(reading->err, "\"%s\" is no number", word));
}

bool words_read_amount(struct reading *reading, struct amount *amount, const struct preset *preset)
{
    const char *text = text_trim(reading->arena, amount->text);

    do {
        struct summand term = {.sign = *text == '-' ? -1 : 1, .count = 1, .divisor = 1};

        text += *text == '-' || *text == '+';

        size_t length = strcspn(text, "+-");

        if (amount->terms.count == MOST_TERMS)
            return fail(reading->err, "an amount has at most %d parts", MOST_TERMS);
        if (!read_term(reading, arena_copy(reading->arena, text, length), preset, &term))
            return false;
        list_add(reading->arena, &amount->terms, term);
        text += length;
    } while (*text);
    return true;
}

/* "engaged", "not engaged" or "enemy > 8". */
static bool read_criterion(struct reading *reading, const char *text, const struct preset *preset,
                           struct criterion *criterion)
{
    static const char signs[] = "<=>";
    static const char denial[] = "not ";
    struct arena *arena = reading->arena;
    bool denied = text_starts(text, denial);
    const char *start = text + (denied ? strlen(denial) : 0);
    const char *sign = start + strcspn(start, signs);
    const char *word = text_trim(arena, arena_copy(arena, start, (size_t)(sign - start)));
    int comparison = denied ? IS_NOT : IS_SO;

    if (!read_figure(reading, word, preset, &criterion->figure))
        return false;
    if (!is_number(criterion->figure) && *sign)
        return fail(reading->err, "\"%s\" is no number; write \"%s\" or \"not %s\"", word, word,
                    word);
    if (is_number(criterion->figure) && (!*sign || denied))
        return fail(reading->err, "\"%s\" is a number; compare it, as in \"%s > 2\"", word, word);
    if (*sign && (!look_up(reading, arena_copy(arena, sign, strspn(sign, signs)),
                           listed(arena, comparison_names), "comparison", &comparison) ||
                  !read_whole(reading, sign + strspn(sign, signs), 0, LARGEST,
                              "what it is compared with", &criterion->number)))
        return false;
    criterion->comparison = (enum comparator)comparison;
    return true;
}

bool words_read_proviso(struct reading *reading, struct proviso *proviso,
                        const struct preset *preset)
{
    text_list parts = alternatives(reading->arena, proviso->text);

    EACH (part, parts) {
        struct criterion criterion = {0};

        if (!read_criterion(reading, part, preset, &criterion))
            return false;
        list_add(reading->arena, &proviso->criteria, criterion);
    }
    return true;
}

bool words_read_effect(struct reading *reading, struct effect *effect, const struct preset *preset)
{
    struct arena *arena = reading->arena;
    const char *text = text_trim(arena, effect->text);
    const char *word = arena_copy(arena, text, strcspn(text, " "));
    const char *rest = text_trim(arena, text + strlen(word));
    int verb;

    if (!look_up(reading, word, listed(arena, effect_names), "effect", &verb))
        return false;
    effect->verb = (enum effect_verb)verb;

    enum takes takes = verb_phrases[verb].takes;

    if (takes == TAKES_NOTHING)
        return !*rest || fail(reading->err, "nothing may follow \"%s\"", word);
    if (!*rest)
        return fail(reading->err, "\"%s\" needs %s after it", word,
                    takes == TAKES_MARK ? "a mark" : "an amount");
    if (takes == TAKES_MARK)
        return look_up(reading, rest, mark_names(arena, (text_list){0}, preset), "mark",
                       &effect->mark);
    effect->amount.text = rest;
    return words_read_amount(reading, &effect->amount, preset);
}

const char *words_for_moments(struct arena *arena, unsigned moments)
{
    text_list phrases = {0};

    for (unsigned moment = 0; moment < MOMENTS; moment++)
        if (moments >> moment & 1U)
            list_add(arena, &phrases, moment_phrases[moment]);
    return text_series(arena, phrases, " or ");
}

const char *words_for_dice(struct arena *arena, const struct summand *term)
{
    if (term->average)
        return term->count == 1 ? "an average die"
                                : arena_printf(arena, "%d average dice", term->count);
    return term->count == 1 ? arena_printf(arena, "d%d", term->faces)
                            : arena_printf(arena, "%dd%d", term->count, term->faces);
}

const char *words_for_amount(struct arena *arena, const struct amount *amount)
{
    struct buffer out = {.arena = arena};

    EACH (term, amount->terms) {
        if (out.length || term.sign < 0)
            buffer_printf(&out, "%s%s ", out.length ? " " : "", term.sign < 0 ? "minus" : "plus");
        if (term.divisor > 1)
            buffer_printf(&out, "1/%d of ", term.divisor);
        if (term.figure && term.count > 1)
            buffer_printf(&out, "%d times ", term.count);
        if (term.faces)
            buffer_add_text(&out, words_for_dice(arena, &term));
        else if (term.figure)
            buffer_add_text(&out, figure_phrases[term.figure].noun);
        else
            buffer_printf(&out, "%d", term.count);
    }
    return buffer_text(&out);
}

static const char *words_for_criterion(struct arena *arena, const struct preset *preset,
                                       struct criterion criterion)
{
    if (criterion.figure >= FIGURES)
        return arena_printf(arena, "it is %s%s", criterion.comparison == IS_NOT ? "not " : "",
                            preset->marks.at[criterion.figure - FIGURES].name);
    if (!is_number(criterion.figure))
        return criterion.comparison == IS_NOT ? figure_phrases[criterion.figure].no
                                              : figure_phrases[criterion.figure].yes;

    const char *comparison = comparison_phrases[criterion.comparison];

    if (criterion.figure == ITS_POINTS)
        return arena_printf(arena, "it has %s%d %s", comparison, criterion.number,
                            preset->points.name);
    if (criterion.figure == ITS_ROUNDS && criterion.number == 1)
        return arena_printf(arena, "%s is %sa round old", figure_phrases[ITS_ROUNDS].noun,
                            comparison);
    return arena_printf(arena, "%s is %s%d%s", figure_phrases[criterion.figure].noun, comparison,
                        criterion.number, figure_phrases[criterion.figure].unit);
}

const char *words_for_provisos(struct arena *arena, const struct preset *preset,
                               proviso_list provisos)
{
    text_list phrases = {0};

    EACH (proviso, provisos) {
        text_list choices = {0};
        bool either = proviso.criteria.count > 1 && provisos.count > 1;

        EACH (criterion, proviso.criteria)
            list_add(arena, &choices, words_for_criterion(arena, preset, criterion));
        list_add(arena, &phrases,
                 arena_printf(arena, "%s%s", either ? "either " : "",
                              text_join(arena, choices, " or ")));
    }
    return text_series(arena, phrases, " and ");
}

static const char *words_for_effect(struct arena *arena, const struct preset *preset,
                                    const struct effect *effect)
{
    const char *after = verb_phrases[effect->verb].after;
    const char *taken = verb_phrases[effect->verb].takes == TAKES_MARK
                            ? preset->marks.at[effect->mark].name
                            : words_for_amount(arena, &effect->amount);

    if (effect->verb == DO_ADD || effect->verb == DO_SHED)
        after = arena_printf(arena, "%s%s", after, preset->points.name);
    else if (text_equal(after, " inches") && taken[strspn(taken, DIGITS)])
        after = "";
    return arena_printf(arena, "%s%s%s", verb_phrases[effect->verb].before, taken, after);
}

const char *words_for_effects(struct arena *arena, const struct preset *preset, effect_list effects)
{
    text_list phrases = {0};

    EACH (effect, effects)
        list_add(arena, &phrases, words_for_effect(arena, preset, &effect));
    return phrases.count ? arena_printf(arena, "it %s", text_series(arena, phrases, " and "))
                         : "nothing happens";
}

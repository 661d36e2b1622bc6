#include "play/outcome.h"

#include "base/text.h"
#include "play/outcome_parts.h"
#include "world/brigade.h"

#include <string.h>

enum { LONGEST_SHOWN = 60, MOST_WORDS_IN_A_NAME = 40 };

enum verb { WINNER, LOSS, SHATTERED, KILLED, CAPTURED, VERBS };

static const char *const verb_names[] = {"WINNER", "LOSS", "SHATTERED", "KILLED", "CAPTURED"};

struct reader {
    struct arena *arena;
    struct error *err;
    const struct setting *setting;
    struct outcome *outcome;
    word_list words;       /* that are yet to be read */
    struct index subjects; /* a subject_list for each folded name */
    text_list names;
    bool decided;
    loss_list losses;
    text_list clauses; /* as they are kept */
};

typedef LIST(struct subject) subject_list;

static enum verb verb_of(word_list words)
{
    enum verb verb = WINNER;

    while (verb < VERBS && !words_match(words, verb_names[verb]))
        verb++;
    return words_match(words, "LOSSES") ? LOSS : verb;
}

static text_list verb_list(struct arena *arena)
{
    text_list verbs = {0};

    for (enum verb verb = WINNER; verb < VERBS; verb++)
        list_add(arena, &verbs, verb_names[verb]);
    return verbs;
}

bool outcome_has_line(struct arena *arena, word_list words)
{
    if (!words.count)
        return false;
    return verb_of(words) < VERBS || verb_of(words_from(words, words.count - 1)) < VERBS ||
           strchr(words.at[words.count - 1].text, '%') ||
           text_nearest(words.at[0].key, verb_list(arena));
}

static void add_subject(struct reader *reader, const char *name, struct subject subject)
{
    const char *key = text_fold(reader->arena, name);
    subject_list *namesakes = index_get(&reader->subjects, key);

    if (!namesakes) {
        namesakes = NEW(reader->arena, subject_list);
        index_put(reader->arena, &reader->subjects, key, namesakes);
        list_add(reader->arena, &reader->names, name);
    }
    list_add(reader->arena, namesakes, subject);
}

static void call_the_roll(struct reader *reader, const struct engagement *battle)
{
    for (int army = 0; army < ARMIES; army++) {
        EACH (force, battle->armies[army].forces) {
            const struct banner *side = &reader->setting->sides.at[force->side];

            add_subject(reader, side->id, (struct subject){side->id, army, .side = force->side});
            add_subject(reader, side->name, (struct subject){side->id, army, .side = force->side});
            add_subject(reader, force->id,
                        (struct subject){force->id, army, force->side, .force = force});
            EACH (unit, force->units)
                add_subject(reader, unit->id,
                            (struct subject){unit->id, army, force->side, force, unit});
        }
    }
}

/* Of namesakes the highest is meant, as a force often has the name of its leader or of a unit. */
static int claim_of(const struct subject *subject, enum verb verb)
{
    enum { LEADER = 1, FORCE, UNIT, SIDE };

    if (!subject->unit)
        return verb > LOSS ? 0 : subject->force ? FORCE : SIDE;
    return unit_is_leader(subject->unit) ? LEADER : UNIT;
}

static void skip(struct reader *reader, int words)
{
    reader->words = words_from(reader->words, words);
}

/* The words as typed, as far as the next clause. */
static const char *clause_ahead(const struct reader *reader, word_list words, bool without_figures)
{
    text_list texts = {0};

    for (int i = 0; i < words.count && (!i || verb_of(words_from(words, i)) == VERBS); i++)
        if (!without_figures || !i || !strchr("0123456789", *words.at[i].text))
            list_add(reader->arena, &texts, words.at[i].text);
    return text_excerpt(reader->arena, text_join(reader->arena, texts, " "), LONGEST_SHOWN);
}

/* Takes the longest run of words that names somebody in the battle. */
static bool read_subject(struct reader *reader, enum verb verb, struct subject *subject)
{
    struct buffer key = {.arena = reader->arena};
    const subject_list *namesakes = NULL;
    int length = 0;

    for (int i = 0; i < MIN(reader->words.count, MOST_WORDS_IN_A_NAME); i++) {
        buffer_printf(&key, "%s%s", i ? " " : "", reader->words.at[i].key);
        if (index_get(&reader->subjects, buffer_text(&key))) {
            namesakes = index_get(&reader->subjects, buffer_text(&key));
            length = i + 1;
        }
    }
    if (!namesakes && (!reader->words.count || verb_of(reader->words) < VERBS))
        return fail(reader->err, "a name must follow");
    if (!namesakes)
        return fail(
            reader->err, "no side, force or unit of that name is in this battle%s",
            text_suggest(reader->arena, clause_ahead(reader, reader->words, true), reader->names));
    *subject = namesakes->at[0];
    EACH (namesake, *namesakes)
        if (claim_of(&namesake, verb) > claim_of(subject, verb))
            *subject = namesake;
    skip(reader, length);
    return true;
}

static void keep(struct reader *reader, enum verb verb, const char *name, const char *amount)
{
    const char *quote = strpbrk(name, "#") ? "\"" : "";

    list_add(
        reader->arena, &reader->clauses,
        arena_printf(reader->arena, "%s %s%s%s%s", verb_names[verb], quote, name, quote, amount));
}

static bool read_winner(struct reader *reader)
{
    struct subject subject = {"NONE", .army = NO_ARMY};

    if (reader->decided)
        return fail(reader->err, "the winner is named twice");
    if (words_match(reader->words, "none") || words_match(reader->words, "draw"))
        skip(reader, 1);
    else if (!read_subject(reader, WINNER, &subject))
        return false;
    reader->decided = true;
    reader->outcome->winner = subject.army;
    keep(reader, WINNER, subject.name, "");
    return true;
}

static bool read_amount(struct reader *reader, struct loss *loss)
{
    const char *text = reader->words.count ? reader->words.at[0].text : "";
    size_t digits = strspn(text, "0123456789");
    const char *sign = text + digits;
    bool whole = words_match(reader->words, "all");

    if (whole || words_match(reader->words, "half")) {
        loss->amount = whole ? PERCENT : PERCENT / 2;
        skip(reader, 1);
        return true;
    }
    if (!text_to_int(arena_copy(reader->arena, text, digits), 0, INT32_MAX, &loss->amount) ||
        sign[strspn(sign, "%.")])
        return fail(reader->err, "after the name, give the loss in whole numbers: 20%%, 300 MEN, "
                                 "HALF or ALL");
    skip(reader, 1);
    if (*sign != '%' &&
        (words_match(reader->words, "%") || words_match(reader->words, "percent"))) {
        skip(reader, 1);
    } else if (*sign != '%') {
        loss->in_men = true;
        if (words_match(reader->words, "men"))
            skip(reader, 1);
        else if (!loss->subject.unit && loss->amount)
            return fail(reader->err, "write %d%% or %d MEN", loss->amount, loss->amount);
    }
    return loss->in_men || loss->amount <= PERCENT ||
           fail(reader->err, "nobody can lose more than 100%%");
}

static bool read_loss(struct reader *reader)
{
    struct loss loss = {0};

    if (!read_subject(reader, LOSS, &loss.subject) || !read_amount(reader, &loss))
        return false;
    loss.in_men = loss.in_men && loss.amount;
    if (!loss_check(reader->losses, &loss, reader->err))
        return false;
    list_add(reader->arena, &reader->losses, loss);
    keep(reader, LOSS, loss.subject.name,
         arena_printf(reader->arena, loss.in_men ? " %d MEN" : " %d%%", loss.amount));
    return true;
}

static bool read_fate(struct reader *reader, enum verb verb)
{
    static const enum fate fates[] = {
        [SHATTERED] = FATE_SHATTERED, [KILLED] = FATE_KILLED, [CAPTURED] = FATE_CAPTURED};
    struct subject subject;

    if (!read_subject(reader, verb, &subject))
        return false;
    if (verb == SHATTERED && !rules_have_brigades(&reader->setting->rules))
        return fail(reader->err, "under these rules no unit is shattered; give it a LOSS");
    if (verb == SHATTERED && !(subject.unit && unit_is_combatant(subject.unit)))
        return fail(reader->err, "%s is no fighting unit in good order", subject.name);
    if (verb != SHATTERED && !(subject.unit && unit_is_leader(subject.unit)))
        return fail(reader->err, "%s is no leader; for troops, write LOSS %s ALL", subject.name,
                    subject.name);

    struct toll *toll = outcome_toll(reader->arena, reader->outcome, subject.unit);

    if (toll->fate)
        return fail(reader->err, "the fate of %s is given twice", subject.name);
    toll->fate = fates[verb];
    keep(reader, verb, subject.name, "");
    return true;
}

static bool read_clause(struct reader *reader)
{
    enum verb verb = verb_of(reader->words);

    if (verb == VERBS) {
        const char *meant = text_nearest(reader->words.at[0].key, verb_list(reader->arena));

        return meant ? fail(reader->err, "did you mean \"%s\"?", meant)
                     : fail(reader->err,
                            "each part begins with %s; leave a blank line before any other words",
                            text_series(reader->arena, verb_list(reader->arena), " or "));
    }
    skip(reader, 1);
    if (verb == WINNER)
        return read_winner(reader);
    return verb == LOSS ? read_loss(reader) : read_fate(reader, verb);
}

const char *outcome_read(const struct setting *setting, const struct engagement *battle,
                         const char *text, struct outcome *outcome, struct error *err)
{
    struct reader reader = {err->arena, err, setting, .outcome = outcome};
    text_list lines = text_lines(reader.arena, text);

    /* As one run of words, since a mail program may fold a line anywhere. */
    EACH (line, lines) {
        word_list words = words_of(reader.arena, line);

        EACH (word, words)
            list_add(reader.arena, &reader.words, word);
    }
    call_the_roll(&reader, battle);
    while (reader.words.count) {
        word_list clause = reader.words;

        if (!read_clause(&reader))
            return fail_null_in(err, "\"%s\"", clause_ahead(&reader, clause, false));
    }
    if (!reader.decided)
        return fail_null(err, "say who won: WINNER %s, WINNER %s or WINNER NONE",
                         setting_side_id(setting, battle->armies[ATTACKING_ARMY].side),
                         setting_side_id(setting, battle->armies[DEFENDING_ARMY].side));
    return losses_share_out(battle, reader.losses, outcome, err)
               ? text_join(reader.arena, reader.clauses, ", ")
               : NULL;
}

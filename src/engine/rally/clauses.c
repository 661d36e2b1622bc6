/* Playing a preset's clauses, and telling what came of each. */
#include "engine/rally/scene.h"

#include "base/text.h"
#include "world/rally_words.h"

/* So that no amount can overflow what it is multiplied by. */
enum { LARGEST_AMOUNT = 1000 };

struct test {
    int roll; /* 0 if there was none */
    int modifier;
    text_list modifiers;
    int card;
    bool sure; /* the card passes it */
};

int scene_die(const struct scene *scene, int faces)
{
    return scene->fighter ? unit_roll(scene->turn, scene->preset->name, scene->fighter->unit, faces)
                          : turn_roll(scene->turn, scene->preset->name, scene->marcher, faces);
}

void *scene_memory(const struct scene *scene, const char *key, size_t size)
{
    struct arena *arena = scene->fray->board->arena;
    const char *name = scene->preset->name;
    const char *whole = arena_printf(arena, "%s %zu %s", name ? name : "", size, key);
    void *memory = index_get(&scene->fray->memory, whole);

    if (!memory) {
        memory = arena_alloc(arena, size);
        index_put(arena, &scene->fray->memory, whole, memory);
    }
    return memory;
}

static int throw_dice(const struct scene *scene, const struct summand *dice)
{
    int sum = 0;

    for (int i = 0; i < dice->count; i++) {
        int face = scene_die(scene, dice->faces);

        sum += dice->average ? 2 + face / 2 : face;
    }
    return sum;
}

int scene_amount(struct scene *scene, const struct amount *amount)
{
    struct arena *arena = scene->turn->arena;
    int64_t sum = 0;

    EACH (term, amount->terms) {
        int64_t number = (int64_t)term.count * (term.figure ? scene_figure(scene, term.figure) : 1);

        if (term.faces) {
            number = throw_dice(scene, &term);
            list_add(arena, &scene->outcome.throws,
                     arena_printf(arena, "%d on %s", (int)number, words_for_dice(arena, &term)));
        }
        sum += term.sign * (number / term.divisor);
    }
    return (int)CLAMP(sum, -LARGEST_AMOUNT, LARGEST_AMOUNT);
}

static bool is_true(const struct scene *scene, struct criterion criterion)
{
    int figure = scene_figure(scene, criterion.figure);

    switch (criterion.comparison) {
    case IS_SO:
        return figure;
    case IS_NOT:
        return !figure;
    case IS_UNDER:
        return figure < criterion.number;
    case IS_AT_MOST:
        return figure <= criterion.number;
    case IS_EXACTLY:
        return figure == criterion.number;
    case IS_AT_LEAST:
        return figure >= criterion.number;
    default:
        return figure > criterion.number;
    }
}

static bool all_hold(const struct scene *scene, proviso_list provisos)
{
    EACH (proviso, provisos) {
        bool holds = false;

        EACH (criterion, proviso.criteria)
            holds = holds || is_true(scene, criterion);
        if (!holds)
            return false;
    }
    return true;
}

static void modify(const struct scene *scene, struct test *test, int by, const char *why)
{
    struct arena *arena = scene->turn->arena;

    test->modifier += by;
    if (by)
        list_add(arena, &test->modifiers, arena_printf(arena, "%+d %s", by, why));
}

static void add_modifiers(struct scene *scene, const struct clause *clause, struct test *test)
{
    struct arena *arena = scene->turn->arena;

    EACH (modifier, clause->modifiers) {
        if (!all_hold(scene, modifier.provisos))
            continue;
        if (modifier.per.text)
            modify(scene, test, modifier.add * scene_amount(scene, &modifier.per),
                   arena_printf(arena, "for %s", words_for_amount(arena, &modifier.per)));
        else if (modifier.provisos.count)
            modify(scene, test, modifier.add,
                   arena_printf(arena, "as %s",
                                words_for_provisos(arena, scene->preset, modifier.provisos)));
        else
            modify(scene, test, modifier.add, "always");
    }
}

/* The card is chosen before the roll, to reach the first result even on the worst. */
static void play_card(struct scene *scene, const struct clause *clause, struct test *test)
{
    int wanted = scene_amount(scene, &clause->results.at[0].from) - test->modifier -
                 clause->roll.terms.at[0].count;

    test->card = command_plays_card(scene, wanted);
    if (!test->card)
        return;

    int worth = scene->preset->cards.deck.at[test->card - 1];

    test->sure = !worth;
    modify(scene, test, worth, "for a card");
}

/* One roll serves all of a force's units for whom the clause is played in a round. */
static int shared_roll(struct scene *scene, const struct clause *clause)
{
    int *roll =
        scene_memory(scene,
                     arena_printf(scene->turn->arena, "roll %d %d %td", scene->fray->round,
                                  scene->marcher->number, clause - scene->preset->clauses.at),
                     sizeof *roll);

    if (!*roll)
        *roll = throw_dice(scene, clause->roll.terms.at);
    return *roll;
}

static effect_list take_test(struct scene *scene, const struct clause *clause, struct test *test)
{
    add_modifiers(scene, clause, test);
    if (clause->card)
        play_card(scene, clause, test);
    if (test->sure)
        return clause->results.at[0].effects;
    test->roll = clause->roller == FOR_FORCE ? shared_roll(scene, clause)
                                             : throw_dice(scene, clause->roll.terms.at);

    int total = test->roll + test->modifier;

    EACH (result, clause->results)
        if ((!result.natural || result.natural == test->roll) &&
            (!result.from.text || total >= scene_amount(scene, &result.from)) &&
            (!result.to.text || total <= scene_amount(scene, &result.to)))
            return result.effects;
    return (effect_list){0};
}

/* Where just one result turns on the total, and is open at one end, that is what the roll needs. */
static void tell_need(struct scene *scene, const struct clause *clause, struct event *event)
{
    struct turn *turn = scene->turn;
    struct upshot bound = {0};
    int bounds = 0;

    EACH (result, clause->results) {
        bounds += !!result.from.text + !!result.to.text;
        bound = result.from.text || result.to.text ? result : bound;
    }
    if (bounds != 1)
        return;
    note(turn, event, "needs",
         value_whole(scene_amount(scene, bound.to.text ? &bound.to : &bound.from)));
    note_if(turn, event, "or_less", bound.to.text);
}

static struct value series_of(struct arena *arena, text_list texts, const char *last)
{
    return value_text(texts.count ? text_series(arena, texts, last) : NULL);
}

static void tell_test(struct scene *scene, const struct clause *clause, const struct test *test,
                      struct event *event)
{
    struct turn *turn = scene->turn;

    note_amount(turn, event, "card", fixed_of(test->card));
    note_if(turn, event, "sure", test->sure);
    if (!test->roll)
        return;
    note(turn, event, "dice", value_text(words_for_dice(turn->arena, clause->roll.terms.at)));
    note_modified_roll(turn, event, test->roll, test->modifier);
    note(turn, event, "modifiers", series_of(turn->arena, test->modifiers, ", "));
    note_if(turn, event, "shared", clause->roller == FOR_FORCE);
    tell_need(scene, clause, event);
}

static void tell_outcome(const struct scene *scene, struct event *event)
{
    struct turn *turn = scene->turn;
    const struct outcome *outcome = &scene->outcome;

    note(turn, event, "throws", series_of(turn->arena, outcome->throws, " and "));
    note(turn, event, "changed", value_bool(outcome->changed));
    note(turn, event, "marked", series_of(turn->arena, outcome->marked, " and "));
    note(turn, event, "cleared", series_of(turn->arena, outcome->cleared, " or "));
    note_amount(turn, event, "added", fixed_of(outcome->added));
    note_amount(turn, event, "shed", fixed_of(outcome->shed));
    if (outcome->added || outcome->shed) {
        note(turn, event, "points", value_whole(scene->fighter->trial.points));
        note(turn, event, "points_of", value_text(scene->preset->points.name));
    }
    note_amount(turn, event, "blows", fixed_of(outcome->blows));
    note_amount(turn, event, "lost", fixed_of(outcome->lost));
    note_amount(turn, event, "regained", fixed_of(outcome->regained));
    note(turn, event, "flight", value_text(outcome->flight));
    note_amount(turn, event, "inches", fixed_of(outcome->inches));
    note(turn, event, "spot", value_text(spot_label(outcome->spot)));
    note_if(turn, event, "pursued", outcome->pursued);
    note(turn, event, "joined", value_text(outcome->joined));
    note(turn, event, "result", value_text(outcome->result));
    note_amount(turn, event, "weeks", fixed_of(outcome->weeks));
    if (scene->army && outcome->flight)
        note_cell(turn, event, "to", scene->marcher->force->at);
}

/* It is begun before the effects, so as to come before the events that they lead to. */
static struct event *begin_event(const struct scene *scene, const struct clause *clause,
                                 enum moment moment)
{
    struct turn *turn = scene->turn;
    const struct force *force = scene->marcher->force;
    struct event *event = NEW(turn->world->arena, struct event);

    *event =
        (struct event){scene->preset->name, turn->segment, force->side, force->id, .at = force->at};
    if (scene->fighter) {
        note(turn, event, "unit", value_text(scene->fighter->unit->id));
        note(turn, event, "round", value_whole(scene->fray->round));
    }
    note(turn, event, "reason", value_text(moment_names[moment]));
    if (clause->provisos.count)
        note(turn, event, "because",
             value_text(words_for_provisos(turn->arena, scene->preset, clause->provisos)));
    return event;
}

static bool is_over(const struct scene *scene)
{
    const struct fighter *fighter = scene->fighter;

    return fighter && (fighter->trial.fate || (fighter->unit->type->men && !fighter->unit->men));
}

static bool only_adds(const struct clause *clause)
{
    return clause->effects.count == 1 && clause->effects.at[0].verb == DO_ADD && !clause->costs;
}

/* Hit upon hit with nothing between them is told once, by the last. */
static void fold_hits(struct scene *scene, event_list *events)
{
    struct trial *trial = &scene->fighter->trial;
    int before = events->count - 2;

    if (before >= 0 && events->at[before] == trial->last_hit) {
        scene->outcome.added += (int)(event_fact(trial->last_hit, "added")->number / FIXED_ONE);
        list_remove(events, before);
    }
    trial->last_hit = events->at[events->count - 1];
}

/* False if it could not be paid for. */
static bool play(struct scene *scene, const struct clause *clause, enum moment moment)
{
    struct turn *turn = scene->turn;
    event_list *events = scene->fighter ? &scene->fighter->trial.events : &turn->world->events;
    int place = events->count;
    struct event *event = begin_event(scene, clause, moment);
    struct test test = {0};

    list_add(scene->fighter ? turn->arena : turn->world->arena, events, event);
    scene->outcome = (struct outcome){0};

    bool paid = command_pays(scene, clause);
    effect_list effects = paid ? clause->effects : (effect_list){0};

    if (paid && clause->roll.text)
        effects = take_test(scene, clause, &test);
    note_amount(turn, event, "paid", fixed_of(paid ? clause->costs : 0));
    note_if(turn, event, "unpaid", !paid);
    tell_test(scene, clause, &test, event);
    EACH (effect, effects)
        if (!is_over(scene))
            (scene->army ? effect_on_army : effect_on_unit)(scene, &effect);
    if (moment == ON_HIT && only_adds(clause) && scene->outcome.added &&
        !scene->outcome.throws.count)
        fold_hits(scene, events);
    tell_outcome(scene, event);
    if (!scene->preset->name ||
        !(test.roll || test.card || scene->outcome.changed || scene->outcome.throws.count))
        list_remove(events, place);
    return paid;
}

void clauses_play(struct scene scene, enum moment moment)
{
    bool settled = false; /* a clause of this chain has applied */

    for (int i = 0; i < scene.preset->clauses.count; i++) {
        const struct clause *clause = &scene.preset->clauses.at[i];

        settled = settled && clause->otherwise;
        if (!(clause->moments >> moment & 1U) || settled)
            continue;

        int times = clause->roller == FOR_POINT ? scene.fighter->trial.points : 1;

        for (; times && !is_over(&scene) && all_hold(&scene, clause->provisos); times--)
            settled = play(&scene, clause, moment) || settled;
    }
}

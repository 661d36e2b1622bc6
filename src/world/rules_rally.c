/* A preset's keys, and which preset holds for a unit. */
#include "world/rules_rally.h"

#include "base/text.h"
#include "world/ground.h"
#include "world/rules_fields.h"

static const char *const state_names[] = {"steady", "retreated", "routed", NULL};
static const char *const bar_names[] = {"strike", "advance", "move", "turn", NULL};
static const char *const payer_names[] = {"side", "leader", "chief", NULL};
static const char *const roller_names[] = {"unit", "force", "point", NULL};

#define BANDS LIST_OF(1, 100, struct band, SECTION(band_record))
#define PROVISOS LIST_OF(0, 20, struct proviso, FIELD_TEXT)
#define EFFECTS LIST_OF(0, 8, struct effect, FIELD_TEXT)

/* clang-format off */

static const struct record band_record = RECORD(struct band,
    NEED(struct band, from, WHOLE(-1, 1000)),
    NEED(struct band, retreat, NUMBER(0, 100)),
    NEED(struct band, rout, NUMBER(0, 100)));

const struct record check_bands_record = RECORD(struct check_bands,
    FIELD_AS("losses", struct check_bands, bands[BY_LOSSES], BANDS, .flags = FIELD_REQUIRED),
    FIELD_AS("quality", struct check_bands, bands[BY_QUALITY], BANDS),
    FIELD_AS("experience", struct check_bands, bands[BY_EXPERIENCE], BANDS),
    FIELD_AS("fatigue", struct check_bands, bands[BY_FATIGUE], BANDS),
    FIELD_AS("flanks", struct check_bands, bands[BY_FLANKS], BANDS),
    FIELD_AS("melee", struct check_bands, bands[BY_MELEE], BANDS));

static const struct record mark_record = RECORD(struct mark_rules,
    FIELD_AS("counts", struct mark_rules, nerve, FIELD_CHOICE, .choices = state_names),
    FIELD(struct mark_rules, bars, LIST_OF(0, 4, enum bar, FIELD_CHOICE, .choices = bar_names)),
    FIELD(struct mark_rules, weakens, WHOLE(0, 100)));

static const struct record point_record = RECORD(struct point_rules,
    NEED(struct point_rules, name, FIELD_NAME),
    NEED(struct point_rules, most, WHOLE(1, 20)),
    FIELD(struct point_rules, keeps, WHOLE(0, 20)),
    FIELD(struct point_rules, halts, WHOLE(0, 20)),
    FIELD(struct point_rules, weakens, WHOLE(0, 100)));

static const struct record flight_record = RECORD(struct flight_rules,
    FIELD(struct flight_rules, swerve, WHOLE(0, 90)),
    FIELD(struct flight_rules, friends, WHOLE(0, 100)),
    FIELD(struct flight_rules, obstacles,
          LIST_OF(0, GROUND_KINDS, enum ground_kind, FIELD_CHOICE, .choices = ground_names)),
    FIELD(struct flight_rules, pursuit, FIELD_AMOUNT));

static const struct record card_record = RECORD(struct card_rules,
    NEED(struct card_rules, hand, WHOLE(1, 100)),
    NEED(struct card_rules, deck, LIST_OF(1, 100, int, WHOLE(0, 100))));

static const struct record adjustment_record = RECORD(struct adjustment,
    NEED(struct adjustment, add, WHOLE(-100, 100)),
    FIELD(struct adjustment, per, FIELD_TEXT),
    FIELD_AS("if", struct adjustment, provisos, PROVISOS));

static const struct record upshot_record = RECORD(struct upshot,
    FIELD(struct upshot, natural, WHOLE(1, 2000)),
    FIELD(struct upshot, from, FIELD_AMOUNT),
    FIELD(struct upshot, to, FIELD_AMOUNT),
    FIELD_AS("then", struct upshot, effects, EFFECTS, .flags = FIELD_REQUIRED));

static const struct record clause_record = RECORD(struct clause,
    NEED(struct clause, when, FIELD_TEXT),
    FIELD(struct clause, otherwise, FIELD_BOOL),
    FIELD_AS("if", struct clause, provisos, PROVISOS),
    FIELD(struct clause, costs, WHOLE(0, 100)),
    FIELD(struct clause, payer, FIELD_CHOICE, .choices = payer_names),
    FIELD(struct clause, roll, FIELD_TEXT),
    FIELD_AS("for", struct clause, roller, FIELD_CHOICE, .choices = roller_names),
    FIELD(struct clause, card, FIELD_BOOL),
    FIELD(struct clause, modifiers, LIST_OF(0, 30, struct adjustment, SECTION(adjustment_record))),
    FIELD(struct clause, results, LIST_OF(0, 30, struct upshot, SECTION(upshot_record))),
    FIELD_AS("then", struct clause, effects, EFFECTS));

const struct record preset_record = RECORD(struct preset,
    FIELD(struct preset, name, FIELD_NAME),
    FIELD(struct preset, title, FIELD_TEXT),
    FIELD(struct preset, check, SECTION(check_bands_record)),
    FIELD(struct preset, shattered, FIELD_ARRAY, .most = 2, .element = ELEMENT(int, WHOLE(0, 100))),
    FIELD(struct preset, marks, FIELD_DICTIONARY, .most = MOST_MARKS, .record = &mark_record),
    FIELD(struct preset, points, SECTION(point_record)),
    FIELD(struct preset, piece, WHOLE(0, 100)),
    FIELD(struct preset, flight, SECTION(flight_record)),
    FIELD(struct preset, commands, FIELD_AMOUNT),
    FIELD(struct preset, cards, SECTION(card_record)),
    NEED(struct preset, clauses, LIST_OF(1, MOST_CLAUSES, struct clause, SECTION(clause_record))));

/* clang-format on */

const struct preset *preset_of(const struct rules *rules, const struct unit_type *type)
{
    return type->rally.clauses.count ? &type->rally : &rules->rally;
}

const struct preset *preset_that_checks(const struct rules *rules, const struct unit_type *type)
{
    return preset_has_check(&type->rally) ? &type->rally : &rules->rally;
}

bool preset_heeds(const struct preset *preset, enum moment moment)
{
    for (int i = 0; i < preset->clauses.count; i++)
        if (preset->clauses.at[i].moments >> moment & 1U)
            return true;
    return false;
}

static void add_name(struct arena *arena, text_list *names, const char *name)
{
    EACH (other, *names)
        if (text_equal(other, name))
            return;
    if (name)
        list_add(arena, names, name);
}

text_list preset_names(struct arena *arena, const struct rules *rules)
{
    text_list names = {0};

    add_name(arena, &names, rules->rally.name);
    for (int i = 0; i < rules->units.count; i++)
        add_name(arena, &names, rules->units.at[i].rally.name);
    return names;
}

#include "world/rules_field.h"

#include "base/text.h"
#include "world/rules.h"
#include "world/rules_fields.h"

const char *const attitude_names[] = {"none",       "assault",  "attack", "defend",
                                      "last-ditch", "skirmish", "evade",  NULL};
static const char *const fighting_names[] = {"fire", "melee", NULL};

#define NEEDED .flags = FIELD_REQUIRED
#define CHANGE WHOLE(-100, 1000)

/* clang-format off */

static const struct record going_record = RECORD(struct going,
    NEED(struct going, defence, WHOLE(0, BEST_DEFENCE)),
    NEED(struct going, cost, WHOLE(1, 100)));

typedef struct { struct going of[PASSABLE_GROUNDS]; } goings;

static const struct record goings_record = RECORD(goings,
    FIELD_AS("open", goings, of[GROUND_OPEN], SECTION(going_record), NEEDED),
    FIELD_AS("wood", goings, of[GROUND_WOOD], SECTION(going_record), NEEDED),
    FIELD_AS("hill", goings, of[GROUND_HILL], SECTION(going_record), NEEDED),
    FIELD_AS("marsh", goings, of[GROUND_MARSH], SECTION(going_record), NEEDED),
    FIELD_AS("town", goings, of[GROUND_TOWN], SECTION(going_record), NEEDED),
    FIELD_AS("ford", goings, of[GROUND_FORD], SECTION(going_record), NEEDED));

static const struct record land_record = RECORD(struct land,
    FIELD_AS("wood", struct land, share[GROUND_WOOD], WHOLE(0, 100)),
    FIELD_AS("hill", struct land, share[GROUND_HILL], WHOLE(0, 100)),
    FIELD_AS("marsh", struct land, share[GROUND_MARSH], WHOLE(0, 100)),
    FIELD_AS("water", struct land, share[GROUND_WATER], WHOLE(0, 100)),
    FIELD_AS("crag", struct land, share[GROUND_CRAG], WHOLE(0, 100)));

static const struct record troop_record = RECORD(struct troop,
    FIELD(struct troop, fire, NUMBER(0, 100)),
    FIELD(struct troop, city, NUMBER(0, 100)),
    FIELD(struct troop, melee, NUMBER(0, 100)),
    FIELD(struct troop, range, WHOLE(1, 14), .usual = 1),
    NEED(struct troop, pace, WHOLE(0, 1000)),
    NEED(struct troop, frontage, NUMBER(0, 100)),
    FIELD(struct troop, rank, WHOLE(1, LAST_RANK), .usual = 1),
    FIELD(struct troop, slow, FIELD_BOOL));

static const struct record bearing_record = RECORD(struct bearing,
    NEED(struct bearing, strength, CHANGE),
    NEED(struct bearing, losses, CHANGE));

typedef struct { struct bearing of[ATTITUDES]; } bearings;

static const struct record bearings_record = RECORD(bearings,
    FIELD_AS("assault", bearings, of[ATTITUDE_ASSAULT], SECTION(bearing_record)),
    FIELD_AS("attack", bearings, of[ATTITUDE_ATTACK], SECTION(bearing_record)),
    FIELD_AS("defend", bearings, of[ATTITUDE_DEFEND], SECTION(bearing_record)),
    FIELD_AS("last_ditch", bearings, of[ATTITUDE_LAST_DITCH], SECTION(bearing_record)),
    FIELD_AS("skirmish", bearings, of[ATTITUDE_SKIRMISH], SECTION(bearing_record)),
    FIELD_AS("evade", bearings, of[ATTITUDE_EVADE], SECTION(bearing_record)));

static const struct record initiative_record = RECORD(struct initiative_rules,
    NEED(struct initiative_rules, base, WHOLE(1, 100)),
    NEED(struct initiative_rules, quality, NUMBER(0, 10)),
    NEED(struct initiative_rules, morale, NUMBER(0, 10)),
    NEED(struct initiative_rules, experience, NUMBER(0, 10)),
    NEED(struct initiative_rules, fatigue, NUMBER(0, 10)));

static const struct record fire_record = RECORD(struct fire_rules,
    NEED(struct fire_rules, deadliness, NUMBER(0, 100)),
    NEED(struct fire_rules, luck, WHOLE(0, 100)),
    FIELD(struct fire_rules, quality, LIST_OF(BEST_QUALITY, BEST_QUALITY, int, CHANGE)),
    NEED(struct fire_rules, ammo, WHOLE(0, MOST_AMMO)),
    NEED(struct fire_rules, third_rank, WHOLE(0, 100)),
    NEED(struct fire_rules, ground, LIST_OF(BEST_DEFENCE + 1, BEST_DEFENCE + 1, int, CHANGE)),
    NEED(struct fire_rules, wading, CHANGE),
    NEED(struct fire_rules, flank, WHOLE(0, 100)),
    NEED(struct fire_rules, attitudes, SECTION(bearings_record)));

static const struct record close_record = RECORD(struct close_rules,
    NEED(struct close_rules, chance, WHOLE(-100, 100)),
    NEED(struct close_rules, quality, NUMBER(0, 100)),
    NEED(struct close_rules, morale, NUMBER(0, 100)),
    NEED(struct close_rules, assault, WHOLE(0, 100)),
    NEED(struct close_rules, deadliness, NUMBER(0, 100)));

static const struct record fort_record = RECORD(struct fort_rules,
    NEED(struct fort_rules, men, WHOLE(1, 1000000)),
    NEED(struct fort_rules, turns, WHOLE(1, 100)),
    NEED(struct fort_rules, highest, WHOLE(1, HIGHEST_WORK)),
    NEED(struct fort_rules, shelter, NUMBER(0, 10)));

static const struct record surrender_record = RECORD(struct surrender_rules,
    NEED(struct surrender_rules, after, WHOLE(0, 1000)),
    NEED(struct surrender_rules, chance, WHOLE(1, 100)));

const struct record field_rules_record = RECORD(struct field_rules,
    NEED(struct field_rules, fighting, FIELD_CHOICE, .choices = fighting_names),
    NEED(struct field_rules, ground, SECTION(goings_record)),
    NEED(struct field_rules, uneven, WHOLE(0, 100)),
    NEED(struct field_rules, lands, FIELD_DICTIONARY, .most = 1000, .record = &land_record),
    NEED(struct field_rules, troops, FIELD_DICTIONARY, .least = 1, .most = 1000, .record = &troop_record),
    NEED(struct field_rules, inches, WHOLE(1, 100)),
    NEED(struct field_rules, entry, WHOLE(1, 7)),
    NEED(struct field_rules, approach, WHOLE(0, 100)),
    NEED(struct field_rules, rounds, WHOLE(1, 100)),
    NEED(struct field_rules, room, WHOLE(1, 1000000)),
    NEED(struct field_rules, overlap, NUMBER(1, 100)),
    NEED(struct field_rules, retreat, WHOLE(1, 1000)),
    NEED(struct field_rules, gives_way, WHOLE(1, 100)),
    NEED(struct field_rules, told, WHOLE(1, 100000)),
    NEED(struct field_rules, initiative, SECTION(initiative_record)),
    FIELD(struct field_rules, fire, SECTION(fire_record)),
    FIELD(struct field_rules, close, SECTION(close_record)),
    FIELD(struct field_rules, fort, SECTION(fort_record)),
    FIELD(struct field_rules, surrender, SECTION(surrender_record)));

/* clang-format on */

const struct land *field_land(const struct field_rules *rules, const char *terrain)
{
    static const struct land open;

    for (int i = 0; i < rules->lands.count; i++)
        if (text_equal(rules->lands.at[i].name, terrain))
            return &rules->lands.at[i];
    return &open;
}

const struct troop *field_troop(const struct field_rules *rules, const struct unit_type *type)
{
    static const struct troop baggage = {.range = 1, .rank = LAST_RANK, .slow = true};
    const struct troop *found = &baggage;

    for (int i = 0; i < rules->troops.count; i++) {
        if (text_equal(rules->troops.at[i].name, type->name))
            return &rules->troops.at[i];
        if (text_equal(rules->troops.at[i].name, arm_names[type->arm]))
            found = &rules->troops.at[i];
    }
    return found;
}

static bool is_arm(const char *name)
{
    for (const char *const *arm = arm_names; *arm; arm++)
        if (text_equal(*arm, name))
            return true;
    return false;
}

static bool check_names(const struct rules *rules, const char *path, struct error *err)
{
    const struct terrain *terrain;
    const struct unit_type *type;

    EACH (land, rules->field.lands)
        if (!rules_find_terrain(rules, land.name, &terrain, err))
            return fail_in(err, "%s/field/lands/%s", path, land.name);
    EACH (troop, rules->field.troops)
        if (!is_arm(troop.name) && !rules_find_unit_type(rules, troop.name, &type, err))
            return fail_in(err, "%s/field/troops/%s", path, troop.name);
    return true;
}

static bool counts_men(const struct rules *rules)
{
    EACH (type, rules->units)
        if (type.men)
            return true;
    return false;
}

bool rules_check_field(const struct rules *rules, const char *path, struct error *err)
{
    const struct battle_rules *odds = &rules->battle;

    if (rules->laurels.land && !counts_men(rules))
        return fail(err, "%s/laurels: they are earned by casualties; give the unit types \"men\"",
                    path);
    if (!rules_have_field(rules))
        return true;
    if (!rules->field.rounds)
        return fail(err, "%s: battle on the field needs the section \"field\"", path);
    if (!counts_men(rules))
        return fail(
            err,
            "%s/field: only units whose men are counted fight there; give the unit types \"men\"",
            path);
    if (rules->field.fighting == FIGHTING_FIRE && !rules->field.fire.ground.count)
        return fail(err, "%s/field: the key \"fire\" is missing; add it", path);
    if (odds->table.count && !(odds->die && odds->superior_at[1] && odds->remnant[1]))
        return fail(err, "%s/battle: a \"table\" needs \"die\", \"superior_at\" and \"remnant\"",
                    path);
    return check_names(rules, path, err);
}

#include "world/rules_melee.h"

#include "base/text.h"
#include "world/brigade.h"
#include "world/ground.h"

enum { PERCENT = 100 };

int strike_hits(const struct strike_rules *rules, int total, int stands)
{
    return (rules->hits.at[CLAMP(total, 1, rules->hits.count) - 1] * stands + PERCENT / 2) /
           PERCENT;
}

int support_reach(const struct melee_rules *rules)
{
    int reach = rules->morale.support;

    return rules->options.small_scale ? (int)ratio_of(rules->scale.support, reach) : reach;
}

enum water water_counts_as(const struct rules *rules, enum water kind)
{
    if (!rules_have_melee(rules))
        return NO_WATER;
    kind = kind ? kind : rules->melee.water.usual;
    while (kind && !rules->melee.options.waters[kind])
        kind--;
    return kind;
}

static bool check_usual(const struct usual_harness *usual, struct error *err)
{
    if (!usual->foot || is_mounted(usual->foot))
        return fail(err, "usual/foot: name a type of foot");
    if (!is_mounted(usual->horse))
        return fail(err, "usual/horse: name a mounted type");
    return usual->morale_class || fail(err, "usual/morale_class: give a class from A to E");
}

static bool check_ground(const struct melee_rules *rules, struct error *err)
{
    const struct melee_options *options = &rules->options;

    if (rules->water.least[0] > rules->water.least[1])
        return fail(err, "water/least: a river cannot have more fords than spots");
    if (options->small_scale && !rules->scale.counts)
        return fail(err, "options/small_scale: this needs the section \"scale\"");
    if (melee_chooses_terrain(rules) && !rules->terrain.die)
        return fail(err, "options: to choose terrain needs the section \"terrain\"");
    for (int army = 0; army < ARMY_KINDS; army++)
        EACH (kind, rules->terrain.by[army])
            if (kind > GROUND_MARSH && kind != GROUND_WATER)
                return fail(err,
                            "terrain: a side can offer open, wood, hill, marsh or water, not %s",
                            ground_names[kind]);
    return true;
}

/* river.major and melee.rough each have their place in the list, right after another cause. */
static bool settle_order(struct arena *arena, struct melee_rules *rules, struct error *err)
{
    struct check_rules settled = {0};
    bool listed[CHECK_CAUSES] = {false};

    EACH (cause, rules->morale.order) {
        if (cause >= WADING)
            return fail(err, "morale/order: leave out \"%s\"; its option puts it in its place",
                        check_cause_names[cause]);
        if (listed[cause])
            return fail(err, "morale/order: \"%s\" is listed twice", check_cause_names[cause]);
        listed[cause] = true;
        list_add(arena, &settled.order, cause);
        if (cause == MET_FIERCE && rules->options.waters[WATER_MAJOR])
            list_add(arena, &settled.order, WADING);
        if (cause == RIDDEN_DOWN && rules->options.rough)
            list_add(arena, &settled.order, IN_THE_ROUGH);
    }
    for (enum check_cause cause = MET_FIERCE; cause <= WORN_AGAINST_FRESH; cause++)
        if (!listed[cause])
            return fail(err, "morale/order: the list must hold \"%s\"", check_cause_names[cause]);
    rules->morale.order = settled.order;
    return true;
}

static bool find_weapon(const struct melee_rules *rules, const char *name,
                        const struct weapon **weapon, struct error *err)
{
    text_list names = {0};

    for (int i = 0; i < rules->weapons.count; i++) {
        *weapon = &rules->weapons.at[i];
        if (text_equal((*weapon)->name, name))
            return true;
        list_add(err->arena, &names, (*weapon)->name);
    }
    return fail(err, "the rules have no weapon \"%s\"%s", name,
                text_suggest(err->arena, name, names));
}

static bool check_harness(const struct unit_type *type, struct error *err)
{
    const struct harness *harness = &type->harness;

    if ((harness->troop || harness->stands) && !(type->men && type_bears_arms(type)))
        return fail(err, "only troops that bear arms and have \"men\" fight by stands");
    if (is_mounted(harness->on_foot))
        return fail(err, "\"on_foot\" must name a type of foot");
    if (harness->on_foot && harness->troop && !is_mounted(harness->troop))
        return fail(err, "it is foot already; leave out \"on_foot\"");
    return !harness->dismounted || harness->on_foot ||
           fail(err, "to be \"dismounted\", it needs \"on_foot\"");
}

/* melee.dismount: without it, those who are raised on foot cost what foot do. */
static int price_of(const struct melee_rules *rules, const struct unit_type *type)
{
    const struct harness *harness = &type->harness;
    const struct price_rules *base =
        rules->options.small_scale ? &rules->scale.prices : &rules->prices;
    bool as_foot = harness->dismounted && !rules->options.dismount;

    if (type->arm == ARM_HQ)
        return base->leader;
    if (!harness->troop)
        return 0;
    return base->unit +
           harness->stands * (rules->troops[as_foot ? harness->on_foot : harness->troop].price +
                              rules->classes[harness->morale_class].price +
                              (harness->weapon ? harness->weapon->price : 0));
}

static bool settle_type(const struct melee_rules *rules, struct unit_type *type, struct error *err)
{
    struct harness *harness = &type->harness;
    const struct scale_rules *scale = &rules->scale;

    if (!check_harness(type, err))
        return false;
    if (!type->men || !type_bears_arms(type))
        return true;
    if (!harness->troop)
        harness->troop =
            type->arm == ARM_CAVALRY || harness->on_foot ? rules->usual.horse : rules->usual.foot;
    if (!harness->morale_class)
        harness->morale_class = rules->usual.morale_class;
    if (!harness->stands)
        harness->stands = rules->troops[harness->troop].stands;
    if (rules->options.small_scale) {
        harness->stands = is_formed_foot(harness->troop) ? scale->formed : scale->stands;
        harness->limit = (int)div_up((int64_t)harness->limit * scale->limits[0], scale->limits[1]);
    }
    if (!harness->weapon_name && type->missile)
        harness->weapon_name = rules->usual.weapon;
    return !harness->weapon_name || find_weapon(rules, harness->weapon_name, &harness->weapon, err);
}

bool rules_settle_melee(struct reading *reading, struct rules *rules, const char *path)
{
    struct melee_rules *melee = &rules->melee;
    struct error *err = reading->err;
    const struct weapon *weapon;

    if (!rules_have_melee(rules))
        return true;
    if (!melee->strike.die)
        return fail(err,
                    "%s: fighting by melee needs the section \"melee\", which may extend a "
                    "shipped ruleset's",
                    path);
    if (!preset_heeds(&rules->rally, ON_ROUT))
        return fail(
            err, "%s: fighting by melee needs a preset under \"rally\" that says what a rout does",
            path);
    if (!check_usual(&melee->usual, err) || !check_ground(melee, err) ||
        !settle_order(reading->arena, melee, err))
        return fail(err, "%s/melee/%s", path, err->text);
    if (melee->usual.weapon && !find_weapon(melee, melee->usual.weapon, &weapon, err))
        return fail_in(err, "%s/melee/usual/weapon", path);
    for (int i = 0; i < rules->units.count; i++) {
        struct unit_type *type = &rules->units.at[i];

        if (!settle_type(melee, type, err))
            return fail_in(err, "%s/units/%s", path, type->name);
        if (!type->price && (melee->prices.unit || melee->prices.leader))
            type->price = price_of(melee, type);
    }
    return true;
}

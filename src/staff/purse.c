/* How the bot spends a side's money. */
#include "staff/council.h"

#include "orders/orders.h"
#include "world/levy.h"

/* Pay days over which it is willing to run its treasury down. */
enum { HORIZON = 4 };

struct purse {
    fixed spare;  /* money that can go now */
    fixed margin; /* what each pay day will leave, once every unit draws upkeep */
};

static fixed upkeep_of(const struct council *council, const struct unit_type *type)
{
    const struct upkeep_rules *rules = &council->rules->money.upkeep;

    return rules->die ? ratio_of(rules->share, fixed_of(type->price)) : 0;
}

static struct purse count_purse(const struct council *council)
{
    struct budget budget = view_budget(council->view, council->view->turn + 1);
    struct purse purse = {council->side->treasury - MAX(0, budget.upkeep - budget.taxes),
                          budget.taxes};

    EACH (force, council->roster.forces)
        EACH (unit, force->units)
            purse.margin -= upkeep_of(council, unit->type) / (unit->half ? 2 : 1);
    return purse;
}

bool is_short_of_money(const struct council *council)
{
    return council->setting->money && count_purse(council).margin < 0;
}

static bool can_keep(const struct council *council, const struct purse *purse,
                     const struct unit_type *type)
{
    fixed left = purse->spare - fixed_of(type->price);

    return left >= 0 && purse->margin - upkeep_of(council, type) + left / HORIZON >= 0;
}

static void refit(struct council *council, struct purse *purse, const struct force *force)
{
    fixed cost = 0;

    EACH (unit, force->units)
        if (unit->half && !force->besieged && !force->aboard &&
            levy_can_refit(council->setting, council->side, force->at, unit->type))
            cost += ratio_of(council->rules->money.refit, fixed_of(unit->type->price));
    if (cost && cost <= purse->spare) {
        command(council, "REFIT", force, NULL);
        purse->spare -= cost;
    }
}

/* Ships are wanted until the fleets could lift an army that the land can feed. */
static bool wants_ships(const struct council *council)
{
    fixed hold = 0;

    EACH (force, council->roster.forces)
        hold += force_hold(force);
    return hold < council->plenty;
}

/* The most strength for the money; foot before horse, since only foot takes towns. */
static fixed merit_of(const struct unit_type *type, bool ships)
{
    if ((type->arm == ARM_SHIP && !ships) || type->arm == ARM_BATTERY)
        return 0;
    return (type->strength / MAX(1, type->price) + type->strength / 50) *
           (type->arm == ARM_CAVALRY || type->arm == ARM_ARTILLERY ? 1 : 2);
}

struct levy {
    const struct holding *holding;
    const struct unit_type *type;
    fixed merit;
};

/* Best where much can be raised at once, and where an enemy is coming. */
static struct levy best_levy(const struct council *council, const struct purse *purse,
                             const struct index *tried, bool ships)
{
    struct levy best = {0};

    EACH (holding, council->side->holdings) {
        const struct place *place = holding->place;
        const struct prospect *prospect = prospect_at(council, place->at);

        if (prospect->enemy || index_get_number(tried, place->at))
            continue;
        EACH (type, place->recruits) {
            fixed left = levy_share(type) * levy_left(holding, type);
            fixed merit =
                merit_of(type, ships) * MIN(left, council->plenty / 2) * (prospect->danger ? 2 : 1);

            if (merit > best.merit &&
                levy_offers(council->setting, council->side->id, place, type) &&
                can_keep(council, purse, type))
                best = (struct levy){holding, type, merit};
        }
    }
    return best;
}

static void recruit(struct council *council, struct purse *purse)
{
    struct arena *arena = council->arena;
    struct index tried = {0};
    bool ships = wants_ships(council);

    for (struct levy levy; (levy = best_levy(council, purse, &tried, ships)).type;) {
        struct purse before = *purse;
        int count = 0;

        for (; count < MIN(levy_left(levy.holding, levy.type), MOST_UNITS_IN_FORCE) &&
               can_keep(council, purse, levy.type);
             count++) {
            purse->spare -= fixed_of(levy.type->price);
            purse->margin -= upkeep_of(council, levy.type);
        }
        index_put_number(arena, &tried, levy.holding->place->at, levy.holding);
        /* It saves up rather than raise a handful, unless that is all that the place can give. */
        if (count < levy_left(levy.holding, levy.type) &&
            6 * levy_share(levy.type) * count < council->plenty) {
            *purse = before;
            return;
        }
        list_add(arena, &council->lines,
                 arena_printf(arena, "RECRUIT %d %s AT %s", count,
                              name_as_typed(arena, levy.type->name),
                              name_as_typed(arena, levy.holding->place->id)));
    }
}

void spend_money(struct council *council)
{
    const struct donative_rules *donative = &council->rules->morale.donative;
    int gift = donative->price * donative->most;

    if ((!council->setting->money || !council->rules->money.months) &&
        !council->rules->money.industry)
        return;

    struct purse purse = count_purse(council);

    if (council->rules->money.refit[0])
        EACH (force, council->roster.forces)
            refit(council, &purse, force);
    recruit(council, &purse);
    if (gift && council->battle_sought && purse.spare >= fixed_of(gift) * 2)
        list_add(council->arena, &council->lines,
                 arena_printf(council->arena, "DONATIVE %d", gift));
}

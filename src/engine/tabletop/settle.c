#include "engine/tabletop/settle.h"

#include "base/text.h"
#include "engine/rally/rally.h"

#include <sodium.h>

/* `roll` gets a line for each unit. */
static struct army army_of(struct turn *turn, const struct party *party, struct buffer *roll)
{
    struct army army = {.side = party->leader->force->side};

    EACH (marcher, party->forces) {
        struct force *force = marcher->force;

        list_add(turn->world->arena, &army.forces, force);
        army.stacking += force_stacking(force);
        EACH (unit, force->units)
            buffer_printf(roll, "%d\t%s\t%s\t%d\t%d\n", force->side, force->id, unit->id, unit->men,
                          unit->half);
    }
    buffer_add_char(roll, '\n');
    return army;
}

static const char *mark_of(struct arena *arena, struct bytes roll)
{
    unsigned char hash[crypto_generichash_BYTES_MIN];

    crypto_generichash(hash, sizeof hash, (const unsigned char *)roll.data, roll.length, NULL, 0);
    return text_hex(arena, hash, sizeof hash);
}

static const struct engagement *engagement_of(struct turn *turn, const struct battle *battle)
{
    struct engagement *engagement = NEW(turn->world->arena, struct engagement);
    struct buffer roll = {.arena = turn->arena};

    buffer_printf(&roll, "%d\t%d\n", turn->segment, battle->at);
    engagement->at = battle->at;
    engagement->armies[ATTACKING_ARMY] = army_of(turn, &battle->attackers, &roll);
    engagement->armies[DEFENDING_ARMY] = army_of(turn, &battle->defenders, &roll);
    engagement->mark = mark_of(turn->world->arena, buffer_bytes(&roll));
    return engagement;
}

bool tabletop_waits(const struct turn *turn)
{
    const struct tabletop *tabletop = turn->cup.dice->tabletop;

    return tabletop && tabletop->awaited.count;
}

/*
 * Once one battle is awaited no other is fought, since it might come out otherwise when that one's
 * result is known. Those in other cells can still be handed out: nobody can join or leave them.
 */
bool tabletop_settles(struct turn *turn, const struct battle *battle)
{
    struct tabletop *tabletop = turn->cup.dice->tabletop;
    struct outcome outcome = {.winner = NO_ARMY};

    if (!tabletop || footing_of(turn, battle->attackers.leader) != ASHORE)
        return tabletop_waits(turn);

    const struct engagement *engagement = engagement_of(turn, battle);
    enum settling settling = tabletop->ask(tabletop->self, engagement, &outcome);

    if (settling == SETTLE_BY_DICE || (settling == SETTLE_BY_OUTCOME && tabletop_waits(turn)))
        return tabletop_waits(turn);
    if (!rally_open_battle(turn, battle))
        return true;
    if (settling == SETTLE_BY_OUTCOME) {
        tabletop_apply(turn, battle, &outcome);
    } else {
        tabletop_brief(turn, battle);
        list_add(turn->world->arena, &tabletop->awaited, engagement);
    }
    return true;
}

#include "play/recorded.h"

#include "play/play.h"

#include <sodium.h>
#include <string.h>

struct dice recorded_dice(struct bytes seed, const char *salt)
{
    struct dice dice = {0};

    memcpy(dice.seed.bytes, seed.data, SEED_BYTES);
    if (salt)
        crypto_auth_hmacsha256(dice.seed.bytes, (const unsigned char *)salt, strlen(salt),
                               (const unsigned char *)seed.data);
    return dice;
}

bool recorded_edit(struct arena *arena, const struct world *world, struct edit_line line,
                   const struct dice *dice, struct edit *edit, struct error *err)
{
    return (line.rule ? edit_rule : edit_world)(arena, world, line.line, dice, edit, err);
}

bool recorded_play(struct world *world, struct side_orders *orders, const struct dice *dice,
                   struct error *err)
{
    order_list read = {0};

    EACH (side, world->sides) {
        struct side_orders *own = &orders[side->id];
        struct error refusal = {.arena = world->arena};

        if (own->lines.count &&
            !play_read_orders(world->arena, world, side->id, own->lines, &read, &refusal))
            own->skipped = refusal.text;
    }
    return engine_play(world, read, dice, NULL, err);
}

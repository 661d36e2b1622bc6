/*
 * Mails of orders, each headed "== GAME SIDE" (see fuzz_load_game). The first heading counts, and
 * each later mail is read on top of the one before. The first is also forecast and played.
 */
#include "fuzz/fuzz.h"

#include "base/text.h"
#include "engine/engine.h"
#include "orders/orders.h"
#include "staff/forecast.h"

#include <string.h>

static const struct world *game_called(const char *name, struct error *err)
{
    static struct index loaded;
    const struct world *world = index_get(&loaded, name);
    struct error fault = {.arena = fuzz_lasting()};
    struct scenario game;

    if (world)
        return world;
    /* Tried first in the input's arena, where a refusal leaves nothing behind. */
    if (!fuzz_load_game(name, &game, err))
        return NULL;
    must(fuzz_load_game(name, &game, &fault) && fuzz_begin(game.world, &fault), fault.text);
    index_put(fault.arena, &loaded, arena_strdup(fault.arena, name), game.world);
    return game.world;
}

static text_list standard_forms(struct arena *arena, order_lines lines)
{
    text_list texts = {0};

    EACH (line, lines) {
        if (line.kind == LINE_MISTAKE)
            must_be_words(line.problem);
        if (line.kind != LINE_ORDER)
            continue;
        must_be_words(line.text);
        must(!strpbrk(line.text, "\r\n"), line.text);
        list_add(arena, &texts, line.text);
    }
    return texts;
}

/* What is filed is the standard form, so that must be what the player was told it is. */
static order_list read_back(struct arena *arena, const struct view *view, text_list filed)
{
    order_lines lines = orders_read(arena, view, filed);
    order_list orders = {0};

    EACH (line, lines) {
        must(line.kind == LINE_ORDER, arena_printf(arena, "%s: %s", line.typed, line.problem));
        list_add(arena, &orders, line.order);
    }
    must_be_alike(text_join(arena, filed, "\n"),
                  text_join(arena, standard_forms(arena, lines), "\n"));
    return orders;
}

static void carry_out(const struct world *start, int side, text_list filed, struct error *err)
{
    struct world *world = fuzz_copy(start, err);
    const struct view *view = view_build(err->arena, world, side);
    order_list orders = read_back(err->arena, view, filed);

    must(forecast_make(err->arena, view, orders, 1, err), err->text);
    must(engine_play(world, orders, &(struct dice){0}, NULL, err), err->text);
    fuzz_copy(world, err);

    /* A report offers these lines for the player to send back. */
    view = view_build(err->arena, world, side);
    standard_forms(err->arena, orders_read(err->arena, view, orders_standing(err->arena, view)));
}

bool fuzz_orders(struct bytes input, struct error *err)
{
    struct arena *arena = err->arena;
    file_list mails = fuzz_files(arena, input);
    const char *heading = mails.at[0].name;
    const struct world *world = game_called(fuzz_word(arena, heading, 0), err);
    text_list first = {0};
    text_list filed = {0};
    int side;

    if (!world || !setting_find_side(world->setting, fuzz_word(arena, heading, 1), &side, err))
        return false;

    const struct view *view = view_build(arena, world, side);

    for (int i = 0; i < mails.count; i++) {
        text_list lines = text_lines(arena, text_decode(arena, mails.at[i].bytes));

        filed = standard_forms(arena, orders_read_more(arena, view, filed, lines));
        first = i ? first : filed;
    }
    if (!first.count)
        return fail(err, "no line is an order");
    if (fuzz_is_large(world) || world_has_ended(world))
        read_back(arena, view, first);
    else
        carry_out(world, side, first, err);
    return true;
}

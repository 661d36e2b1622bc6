/* The quick way to play a trial: no store and no mail, and so no pictures. */
#include "fog/trial.h"

#include "support/test.h"

#include "base/text.h"
#include "orders/orders.h"
#include "play/play.h"
#include "report/report.h"
#include "staff/bot.h"

struct desk {
    order_list orders;
};

/* Loading them costs more than a trial, and each test is a process of its own. */
static const struct templates *shipped_templates(void)
{
    static const struct templates *templates;
    static struct arena *lasting;

    if (!templates) {
        lasting = arena_new();
        assert_ok(templates = templates_load(lasting, NULL, err));
    }
    return templates;
}

static void receive_report(struct game *game)
{
    const struct view *view = view_build(arena, game->world, game->viewer);
    cJSON *data = json_object(arena);

    game_receive(game, "JSON", bytes_of(json_text(arena, view_json(arena, view), JSON_COMPACT)));
    assert_ok(report_describe(arena, shipped_templates(), view, data, err));
    game_receive(game, "report", bytes_of(json_text(arena, data, JSON_COMPACT)));
    game_receive(
        game, "bot's orders",
        bytes_of(text_join(arena, bot_orders(arena, view, (struct spared){0}, "fog"), "\n")));
}

static void open_desk(struct game *game)
{
    game->state = NEW(arena, struct desk);
    receive_report(game);
}

static void receive_reading(struct game *game, text_list typed)
{
    order_lines lines = orders_read(arena, view_build(arena, game->world, game->viewer), typed);
    struct buffer said = {.arena = arena};

    EACH (line, lines) {
        if (line.problem && game->leak && game->leak->refusal)
            line.problem = game->leak->refusal(game->world, line.typed, line.problem);

        const char *parts[] = {line.typed, line.problem, line.text,
                               line.route, line.formed,  line.warning};

        for (int i = 0; i < COUNT_OF(parts); i++)
            buffer_printf(&said, "%s|", parts[i] ? parts[i] : "");
        buffer_printf(&said, "%lld %d %lld\n", (long long)line.cost, line.speed,
                      (long long)line.price);
    }
    game_receive(game, "reading of its orders", buffer_bytes(&said));
}

static void write_orders(struct game *game, int side, text_list lines)
{
    struct desk *desk = game->state;

    /* A line that is refused spoils only itself. */
    play_read_orders(arena, game->world, side, lines, &desk->orders, err);
    if (side == game->viewer)
        receive_reading(game, lines);
}

static order_list play(struct game *game)
{
    struct desk *desk = game->state;
    struct dice dice = random_dice(game->seed);
    order_list orders = desk->orders;

    desk->orders = (order_list){0};
    assert_ok(engine_play(game->world, orders, &dice, NULL, err));
    if (game->leak && game->leak->after_turn) {
        game->leak->after_turn(game->world, game->viewer);
        assert_ok(world_arrange(game->world, err));
    }
    receive_report(game);
    return orders;
}

const struct medium at_the_desk = {false, open_desk, write_orders, receive_reading, play};

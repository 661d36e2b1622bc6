/* The manual has every order, command and setting. */
#include "support/small_game.h"
#include "support/test.h"

#include "base/file.h"
#include "base/text.h"
#include "cli/cli.h"
#include "host/commands/commands.h"
#include "orders/orders.h"

#include <glob.h>
#include <string.h>

/* Without the backslashes that a bar needs in a table. */
static const char *page(const char *name)
{
    const char *text = file_read_text(arena, source_path(name), err);

    assert_ok(text);
    return text_join(arena, text_split(arena, text, '\\'), "");
}

TEST(every_order_is_in_the_players_page)
{
    order_helps helps = orders_help(arena, NULL);

    ck_assert_int_gt(helps.count, 0);
    EACH (help, helps)
        assert_contains(page("docs/playing.md"), arena_printf(arena, "`%s`", help.usage));
}

static const struct view *view_of_the_romans(void)
{
    const struct world *world = small_world(
        "{'map': {'legend': {'~': 'sea'}, 'rows': ['.~~~.', '..~..', '..~..', '..~..', '..~..']},"
        " 'sides': [{'id': 'Rome', 'treasury': 100}, {'id': 'blue'}],"
        " 'places': [{'id': 'Roma', 'at': '0101', 'owner': 'Rome', 'port': true, 'levy': 20,"
        "             'recruits': ['legion', 'warship']},"
        "            {'id': 'Capua', 'at': '0105', 'owner': 'blue'},"
        "            {'id': 'Utica', 'at': '0501', 'owner': 'blue', 'port': true}],"
        " 'forces': [{'id': 'Classis', 'side': 'Rome', 'at': 'Roma',"
        "             'units': [{'type': 'warship', 'count': 3}]},"
        "            {'id': 'Scipio', 'side': 'Rome', 'at': 'Roma',"
        "             'units': [{'type': 'legion'}, {'type': 'light-cavalry', 'count': 2},"
        "                       {'type': 'light-foot', 'id': 'Velites'}]}]}");

    return view_build(arena, world, side_named(world, "Rome"));
}

static const struct view *view_of_the_russians(void)
{
    const struct world *world = small_world(
        "{'rules': 'imperial',"
        " 'places': [{'id': 'Plevna', 'at': '0103'}, {'id': 'Lovcha', 'at': '0104'}],"
        " 'forces': [{'id': 'Tsar', 'side': 'red', 'at': '0101',"
        "             'units': [{'type': 'supreme-hq'},"
        "                       {'type': 'siege-artillery', 'id': 'Siege-train'}]},"
        "            {'id': 'Gurko', 'side': 'red', 'at': '0101', 'units': [{'type': 'corps-hq'}]},"
        "            {'id': 'Radetsky', 'side': 'red', 'at': '0201',"
        "             'units': [{'type': 'corps-hq'}, {'type': 'infantry'}]},"
        "            {'id': 'Cossacks', 'side': 'red', 'at': '0102',"
        "             'units': [{'type': 'cavalry'}]},"
        "            {'id': 'Z', 'side': 'blue', 'at': '0301',"
        "             'units': [{'type': 'corps-hq', 'id': 'Osman'}, {'type': 'infantry'}]}]}");

    return view_build(arena, world, side_named(world, "red"));
}

/* The blocks from the table of orders down to the commands, each as a mail of its own. */
TEST(the_examples_in_the_players_page_are_sound_orders)
{
    const struct view *view = view_of_the_romans();
    text_list lines = text_lines(arena, strstr(page("docs/playing.md"), "## Orders"));
    int opened = 0;
    int orders = 0;

    for (int i = 0; !text_equal(lines.at[i], "## Commands"); i++) {
        if (text_starts(lines.at[i], "### "))
            view = text_starts(lines.at[i], "### Armies") ? view_of_the_russians()
                                                          : view_of_the_romans();
        if (!text_equal(lines.at[i], "```"))
            continue;

        order_lines read =
            orders_read(arena, view, (text_list){lines.at + opened, opened ? i - opened : 0, 0});

        EACH (line, read)
            ck_assert_msg(line.kind == LINE_ORDER, "%s: %s", line.typed, line.problem);
        orders += read.count;
        opened = opened ? 0 : i + 1;
    }
    ck_assert_int_gt(orders, 10);
}

/* Each setting of a campaign is a command, SET and its name. */
TEST(every_game_masters_command_is_in_his_page)
{
    for (const struct command *command = commands; command->keyword; command++)
        if (command->offices & A_MASTER || text_equal(command->keyword, "CREATE"))
            assert_contains(page("docs/running.md"), arena_printf(arena, "`%s`", command->usage));
}

TEST(every_other_command_is_in_the_players_page)
{
    for (const struct command *command = commands; command->keyword; command++)
        if (command->offices != A_MASTER)
            assert_contains(page("docs/playing.md"), arena_printf(arena, "`%s`", command->usage));
}

TEST(every_shell_command_is_in_the_operators_page)
{
    for (const struct shell_command *command = shell_commands; command->name; command++) {
        const char *text = page("docs/hosting.md");

        ck_assert_msg(strstr(text, arena_printf(arena, "`%s ", command->name)) ||
                          strstr(text, arena_printf(arena, "`%s`", command->name)),
                      "hosting.md lacks %s", command->name);
        for (const struct option_form *form = command->options; form->name; form++)
            assert_contains(text, form->name);
    }
}

TEST(every_mail_is_in_the_page_on_templates)
{
    glob_t found;

    ck_assert_int_eq(glob(source_path("templates/mail/*.mustache"), 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *name = strrchr(found.gl_pathv[i], '/') + 1;

        assert_contains(page("docs/reference/templates.md"),
                        arena_printf(arena, "`mail/%.*s`", (int)strcspn(name, "."), name));
    }
    globfree(&found);
}

TEST(every_setting_is_in_the_operators_page)
{
    text_list names = config_settings(arena);

    ck_assert_int_gt(names.count, 0);
    EACH (name, names)
        assert_contains(page("docs/hosting.md"),
                        arena_printf(arena, "`%s`", strchr(name, '.') + 1));
}

#include "support/test.h"

#include "support/small_game.h"

#include "base/text.h"
#include "orders/orders.h"

#define FORCE(id, at, units) "{'id': '" id "', 'side': 'red', 'at': '" at "', 'units': [" units "]}"
#define LEGION "{'type': 'legion'}"

/* clang-format off */
static const char campaign[] =
    "{'map': {'rows': ['.....', '.....', '.....', '...^^', '...^.']},"
    " 'places': [{'id': 'Capua', 'at': '0103', 'owner': 'red'}, {'id': 'North Anna', 'at': '0201'},"
    "            {'id': 'St. Étienne', 'at': '0301'}],"
    " 'forces': ["
    FORCE("A", "0101", LEGION) ","
    FORCE("Hannibal", "0101", "{'type': 'legion', 'count': 2}, {'type': 'archers', 'id': 'Cretan Bows'}") ","
    FORCE("Légion Dorée", "0101", LEGION) ","
    FORCE("Hannibal S", "0101", LEGION) ","
    FORCE("Wagons", "0103", "{'type': 'train'}") ","
    "{'id': 'Zama', 'side': 'blue', 'at': '0302', 'units': [" LEGION "]}]}";
/* clang-format on */

static struct order_line read_one(const struct view *view, const char *text)
{
    order_lines read = orders_read(arena, view, text_lines(arena, text));

    ck_assert_msg(read.count == 1, "%s was read as %d lines", text, read.count);
    return read.at[0];
}

/* All that the engine would take from the line. */
static const char *meaning(const struct view *view, const char *text)
{
    struct order_line line = read_one(view, text);
    const struct order *order = &line.order;

    ck_assert_msg(line.kind == LINE_ORDER, "%s: %s", text, line.problem ? line.problem : "chatter");
    return arena_printf(arena, "%s|%s|%d %d %d|%s%s", order->force, order_kind_names[order->kind],
                        order->task, order->number, order->stance,
                        route_words(arena, &view->setting->map, order->route),
                        text_join(arena, order->units, ","));
}

static void assert_reads_back(const struct view *view, const char *typed)
{
    const char *text = read_one(view, typed).text;

    ck_assert_str_eq(meaning(view, text), meaning(view, typed));
    ck_assert_str_eq(read_one(view, text).text, text);
}

TEST(every_form_however_it_is_typed)
{
    static const char *const forms[][2] = {
        {"MOVE A S S SE", "A|task|0 0 0|0102 0103 0203"},
        {"march a south, then south-east and Northeast.", "A|task|0 0 0|0102 0202 0302"},
        {"  - Move A: 0101 0102 capua  # dinner", "A|task|0 0 0|0102 0103"},
        {"2) MOVE\u00A0A TO CAPUA FORAGE 2 MP N", "A|task|0 0 0|0102 0103 forage:2 0102"},
        {"MOVE A FORAGE 0.5 north anna st etienne", "A|task|0 0 0|forage:0.5 0201 0301"},
        {"MOVE A TO “St. Étienne”", "A|task|0 0 0|0201 0301"},
        {"move legion doree s", "Légion Dorée|task|0 0 0|0102"},
        {"MOVE \"Hannibal\" S S", "Hannibal|task|0 0 0|0102 0103"},
        {"MOVE Hannibal south", "Hannibal|task|0 0 0|0102"},
        {"MOVE Hannibal S S", "Hannibal S|task|0 0 0|0102"},
        {"Hold A", "A|task|0 0 0|"},
        {"HALT 'Légion Dorée'", "Légion Dorée|task|0 0 0|"},
        {"DEPOT A", "A|task|1 0 0|"},
        {"LOAD Wagons", "Wagons|task|2 0 0|"},
        {"DEVASTATE A", "A|task|0 0 0|devastate:2"},
        {"FORCEMARCH A 4", "A|forced march|0 4 0|"},
        {"Forced march A 2 mp.", "A|forced march|0 2 0|"},
        {"force-march A none", "A|forced march|0 0 0|"},
        {"stance a defend", "A|stance|0 0 1|"},
        {"STANCE A ATTACK", "A|stance|0 0 0|"},
        {"LOSSES Hannibal cretan bows, Hannibal-legion-2, legion",
         "Hannibal|losses|0 0 0|Cretan Bows,Hannibal-legion-2,Hannibal-legion-1"},
        {"LOSSES Hannibal", "Hannibal|losses|0 0 0|"},
    };
    const struct view *view = red_view(small_world(campaign));

    for (int i = 0; i < COUNT_OF(forms); i++) {
        ck_assert_str_eq(meaning(view, forms[i][0]), forms[i][1]);
        assert_reads_back(view, forms[i][0]);
    }
}

TEST(whatever_may_have_been_meant_as_an_order_is_answered)
{
    static const char *const mistakes[][2] = {
        {"MOVE", "say which force"},
        {"MOVE A", "say where A is to go"},
        {"MOVE Hanibal S", "did you mean \"Hannibal\"?"},
        {"MOVE Zama S", "you have no force \"Zama\""},
        {"MOVE A N", "N from 0101 leads off the map"},
        {"MOVE A E", "hexes have no side to the east"},
        {"MOVE A suoth", "did you mean \"south\"?"},
        {"MOVE A 0104", "write TO 0104"},
        {"MOVE A 0199", "the map runs from 0101 to 0505"},
        {"MOVE A TO", "TO needs a cell"},
        {"MOVE A TO Capau", "did you mean \"Capua\"?"},
        {"MOVE A TO 0404", "0404 is mountain"},
        {"MOVE A TO 0505", "there is no way by land"},
        {"MOVE A FORAGE S", "FORAGE needs a number"},
        {"MOVE A FORAGE 0", "FORAGE needs a number"},
        {"MOVE A FORAGE 101", "FORAGE needs a number"},
        {"MOVE A S; HOLD Hannibal", "\"HOLD\" is no step"},
        {"HOLD A, HOLD Hannibal", "one order a line"},
        {"FORCEMARCH A 5", "from 1 to 4"},
        {"FORCEMARCH A 0.4", "from 1 to 4"},
        {"FORCEMARCH A", "from 1 to 4"},
        {"STANCE A", "ATTACK, DEFEND, EVADE or INTERCEPT"},
        {"STANCE A DEFNED", "did you mean \"DEFEND\"?"},
        {"LOAD A", "A has no train"},
        {"DEPOT Wagons", "no troops"},
        {"LOSSES A archers", "no unit or type of unit"},
        {"mvoe a s", "did you mean \"MOVE\"?"},
        {"mvoe hanibal s", "did you mean \"MOVE\"?"},
        {"MVOE", "did you mean \"MOVE\"?"},
        {"Send Hannibal to Capua", "\"Send\" is no order"},
        {"OPERATIONS A MARCH", "this campaign's rules have no OPERATIONS"},
        {"A S S", "an order begins with what to do"},
        {"A: hold", "an order begins with what to do"},
        {"Hannibal to Capua", "an order begins with what to do"},
        {"Légion Dorée defend", "an order begins with what to do"},
        {"Please move Hannibal to Capua", "a line of its own"},
        {"b) HOLD A", "a line of its own"},
        {"Order 1: move a s", "a line of its own"},
        {"\"MOVE A S\"", "a line of its own"},
        {"(hold Hannibal)", "did you mean \"HOLD\"?"},
        {"S S SE", "a piece of a route"},
    };
    const struct view *view = red_view(small_world(campaign));

    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        struct order_line line = read_one(view, mistakes[i][0]);

        ck_assert_msg(line.kind == LINE_MISTAKE, "%s is taken for no mistake", mistakes[i][0]);
        assert_contains(line.problem, mistakes[i][1]);
    }
}

TEST(talk_is_passed_over)
{
    static const char *const talk[] = {
        " ",
        "# MOVE A S",
        "Hi there,",
        "Here are my orders for this turn.",
        "A fine game so far!",
        "Thanks a lot",
        "I will move a little later next time.",
        "Hannibal",
        "Regards, Hannibal",
        "Love, Ann",
        "Good luck",
        "Sent from my iPhone",
        "-----",
        ":-)",
    };
    const struct view *view = red_view(small_world(campaign));

    for (int i = 0; i < COUNT_OF(talk); i++)
        ck_assert_msg(read_one(view, talk[i]).kind == LINE_CHATTER, "%s is not talk", talk[i]);
}

TEST(a_sentence_that_begins_like_an_order_is_not_obeyed)
{
    static const char *const sentences[] = {
        "Hold on, I am thinking", "Hold a moment",
        "March 3 suits me",       "Move a bit faster!",
        "Losses a plenty, alas",  "Hold Hannibal back, would you?",
        "Hold Hannibal?",         "Do not move Hannibal south"};
    const struct view *view = red_view(small_world(campaign));

    for (int i = 0; i < COUNT_OF(sentences); i++)
        ck_assert_msg(read_one(view, sentences[i]).kind != LINE_ORDER, "%s", sentences[i]);
}

#define LONG_MOVE "MOVE A 0102 0101 0102 0101 0102 0101 0102 0101 0102 0101 0102"

TEST(a_folded_line_is_joined_again)
{
    static const char *const folded[][2] = {
        {LONG_MOVE "\n0103 S", LONG_MOVE " 0103 S"},
        {LONG_MOVE " TO North\nAnna S", LONG_MOVE " 0201 S"},
        {"MOVE A TO\nCapua", "MOVE A S S"},
        {"MOVE A FORAGE\n2 S", "MOVE A FORAGE 2 S"},
        {"LOSSES Hannibal Hannibal-legion-2, Hannibal-legion-1, \"Cretan\nBows\"",
         "LOSSES Hannibal Hannibal-legion-2 legion archers"},
    };
    const struct view *view = red_view(small_world(campaign));

    for (int i = 0; i < COUNT_OF(folded); i++)
        ck_assert_str_eq(meaning(view, folded[i][0]), meaning(view, folded[i][1]));
}

TEST(a_slip_after_a_fold_spoils_the_whole_route)
{
    assert_contains(read_one(red_view(small_world(campaign)), LONG_MOVE "\n0103 0194").problem,
                    "0194");
}

TEST(what_follows_a_finished_line_is_not_joined_to_it)
{
    static const char *const texts[] = {"MOVE A S\nS", LONG_MOVE "\nCheers",
                                        LONG_MOVE "\nHOLD Hannibal", LONG_MOVE " # to\nS S"};
    const struct view *view = red_view(small_world(campaign));

    for (int i = 0; i < COUNT_OF(texts); i++) {
        order_lines read = orders_read(arena, view, text_lines(arena, texts[i]));

        ck_assert_msg(read.count == 2 && read.at[0].kind == LINE_ORDER, "%s", texts[i]);
    }
}

TEST(a_march_is_spelled_out_priced_and_warned_of)
{
    struct world *world = small_world(campaign);

    /* An enemy seen in the last turn is the forecast's business. */
    ck_assert_ptr_null(read_one(red_view(world), "MOVE A SE SE").warning);
    world->turn++;

    const struct view *view = red_view(world);
    struct order_line line = read_one(view, "MOVE A SE FORAGE 3 SE");

    ck_assert_str_eq(line.route, "North Anna (0201), a halt to forage, 0302");
    ck_assert_int_eq(line.cost, fixed_of(7));
    ck_assert_str_eq(line.warning, "an enemy was last seen at 0302");
    assert_contains(read_one(view, "MOVE A TO 0101").warning, "there already");
    assert_contains(read_one(view, "FORCEMARCH A 1").warning, "no route");
    ck_assert_ptr_null(
        orders_read(arena, view, text_lines(arena, "FORCEMARCH A 1\nMOVE A S")).at[0].warning);
}

TEST(an_order_that_the_rules_lack_is_refused_and_not_offered)
{
    const struct view *view = red_view(small_world("{'rules': {'supply': null}}"));
    order_helps helps = orders_help(arena, view->setting);

    assert_contains(read_one(view, "DEPOT A").problem, "rules have no DEPOT");
    assert_contains(read_one(view, "MOVE A FORAGE 1").problem, "do not forage");
    ck_assert_int_eq(helps.count, orders_help(arena, small_world("{}")->setting).count - 3);
    EACH (help, helps)
        assert_lacks(help.usage, "DEPOT");
}

static const char *order_standing(const struct view *view, const struct force *force)
{
    text_list lines = orders_standing(arena, view);

    EACH (line, lines)
        if (text_equal(read_one(view, line).order.force, force->id))
            return line;
    ck_abort_msg("the sheet has no order for %s", force->id);
}

static void assert_standing_order_changes_nothing(const struct view *view,
                                                  const struct force *force)
{
    const char *text = order_standing(view, force);

    ck_assert_str_eq(meaning(view, text),
                     arena_printf(arena, "%s|task|%d 0 0|%s", force->id, force->task,
                                  route_words(arena, &view->setting->map, force->route)));
}

TEST(awkward_names_read_back)
{
    /* As JSON, in which \u0027 is an apostrophe. */
    static const char *const names[] = {"TO",
                                        "S",
                                        "0102",
                                        "MOVE",
                                        "#1",
                                        "1. Korps",
                                        "Smith, J.",
                                        "-",
                                        "L\\u0027Armée",
                                        "Boys\\u0027 Brigade",
                                        "\\u0027Tis",
                                        "The \\\"Iron\\\" Men",
                                        "Ἀθῆναι",
                                        "第一軍",
                                        "II/3: Reserve"};

    for (int i = 0; i < COUNT_OF(names); i++) {
        struct world *world = small_world(
            arena_printf(arena, "{'forces': [" FORCE("%s", "0101", LEGION) "]}", names[i]));
        const struct force *force = world->forces.at[0];
        const char *hold = order_standing(red_view(world), force);
        const char *move = arena_printf(arena, "MOVE%s S FORAGE 20", hold + sizeof "HOLD" - 1);

        assert_reads_back(red_view(world), hold);
        assert_reads_back(red_view(world), move);
        assert_reads_back(red_view(world),
                          arena_printf(arena, "LOSSES%s legion", hold + sizeof "HOLD" - 1));
        small_play(world, move);
        assert_standing_order_changes_nothing(red_view(world), force);
    }
}

TEST(a_standing_order_is_not_read_as_that_of_a_force_with_a_longer_name)
{
    struct world *world = small_world(
        "{'forces': [" FORCE("Foot", "0101", LEGION) "," FORCE("Foot Forage", "0101", LEGION) "]}");

    small_play(world, "MOVE \"Foot\" FORAGE 20");
    assert_standing_order_changes_nothing(red_view(world), force_named(world, "Foot"));
}

TEST(devastation_that_is_ordered_again_goes_on_where_it_was)
{
    struct world *world = small_world("{'rules': {'units': {'legion': {'speed': 1}}}}");

    small_play(world, "DEVASTATE A");
    ck_assert_str_eq(meaning(red_view(world), "DEVASTATE A"), "A|task|0 0 0|devastate:1");
}

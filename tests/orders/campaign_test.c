/* The orders for regrouping, fleets, cities and money. */
#include "support/test.h"

#include "support/small_game.h"

#include "base/text.h"
#include "orders/orders.h"

/* clang-format off */
static const char campaign[] =
    "{'map': {'legend': {'~': 'sea'}, 'rows': ['..~~.', '..~~.', '..~~.', '..~~.', '..~~.']},"
    " 'sides': [{'id': 'red', 'name': 'Red', 'treasury': 40}, {'id': 'blue'}],"
    " 'regions': [{'id': 'Latium', 'cells': ['0101', '0201', '0102']}],"
    " 'places': ["
    "  {'id': 'Ostia', 'at': '0201', 'owner': 'red', 'port': true, 'levy': 8,"
    "   'recruits': ['legion', 'light-foot']},"
    "  {'id': 'Antium', 'at': '0204', 'owner': 'red', 'port': true},"
    "  {'id': 'Capua', 'at': '0103', 'owner': 'blue'},"
    "  {'id': 'Utica', 'at': '0503', 'owner': 'blue', 'port': true}],"
    " 'forces': ["
    "  {'id': 'A', 'side': 'red', 'at': '0201', 'units': ["
    "    {'type': 'leader', 'id': 'Scipio'}, {'type': 'legion', 'id': 'I'},"
    "    {'type': 'legion', 'id': 'II', 'half': true}, {'type': 'archers', 'id': 'To'},"
    "    {'type': 'veteran-legion', 'id': 'I 2', 'half': true}]},"
    "  {'id': 'B', 'side': 'red', 'at': '0201', 'units': [{'type': 'light-foot', 'count': 4}]},"
    "  {'id': 'C', 'side': 'red', 'at': '0105', 'units': ["
    "    {'type': 'heavy-cavalry', 'id': 'Horse', 'half': true}, {'type': 'leader'}]},"
    "  {'id': 'Varro', 'side': 'red', 'at': '0201', 'units': [{'type': 'leader'}]},"
    "  {'id': 'F', 'side': 'red', 'at': '0201', 'units': [{'type': 'warship', 'count': 2}]},"
    "  {'id': 'Soon', 'side': 'red', 'at': '0101', 'arrives': 1, 'units': [{'type': 'legion'}]},"
    "  {'id': 'Late', 'side': 'red', 'at': '0101', 'arrives': 5, 'units': [{'type': 'legion'}]},"
    "  {'id': 'Z', 'side': 'blue', 'at': '0503', 'units': [{'type': 'legion'}]}]}";
/* clang-format on */

/* The last line of the mail; the others must be sound. */
static struct order_line last_of(const struct view *view, const char *mail)
{
    order_lines read = orders_read(arena, view, text_lines(arena, mail));

    for (int i = 0; i < read.count - 1; i++)
        ck_assert_msg(read.at[i].kind == LINE_ORDER, "%s: %s", read.at[i].typed,
                      read.at[i].problem);
    return read.at[read.count - 1];
}

static struct order_line sound(const struct view *view, const char *mail)
{
    struct order_line line = last_of(view, mail);

    ck_assert_msg(line.kind == LINE_ORDER, "%s: %s", mail, line.problem ? line.problem : "chatter");
    return line;
}

TEST(each_form_has_a_standard_text_that_reads_back)
{
    static const char *const forms[][2] = {
        {"split a II and scipio", "SPLIT A II Scipio"},
        {"Detach B 2 light-foot as The Van.", "SPLIT B 2 light-foot AS \"The Van\""},
        {"SPLIT B 1 light-foot AS Van of red", "SPLIT B 1 light-foot AS Van"},
        {"SPLIT A \"I\" and 1 legion", "SPLIT A \"I\" 1 legion"},
        {"SPLIT A none", "SPLIT A NONE"},
        {"transfer a scipio archers to b", "TRANSFER A Scipio archers TO B"},
        {"TRANSFER A II \"To\" TO B", "TRANSFER A II \"To\" TO B"},
        {"TRANSFER A Scipio TO F", "TRANSFER A Scipio TO F"},
        {"join b with a", "JOIN B TO A"},
        {"JOIN B A", "JOIN B TO A"},
        {"embark b aboard f", "EMBARK B ON F"},
        {"merge a", "MERGE A"},
        {"MOVE A S DROP 1 legion Capua", "MOVE A S DROP 1 legion 0103"},
        {"sail f to antium", "MOVE F TO Antium"},
        {"MOVE Varro TO 0501", "MOVE Varro TO 0501"},
        {"MOVE Soon S", "MOVE Soon S"},
        {"summon a", "SUMMON A"},
        {"Siege A", "BESIEGE A"},
        {"assault a none", "ASSAULT A NONE"},
        {"pillage a", "PILLAGE A"},
        {"stance f intercept", "STANCE F INTERCEPT"},
        {"refit a ii", "REFIT A II"},
        {"recruit legion in ostia", "RECRUIT 1 legion AT Ostia"},
        {"RECRUIT legion AT 0201", "RECRUIT 1 legion AT Ostia"},
        {"RECRUIT 2 legions Ostia", "RECRUIT 2 legion AT Ostia"},
        {"RECRUIT none light foot AT Ostia", "RECRUIT 0 light-foot AT Ostia"},
        {"donative 10", "DONATIVE 10"},
        {"Offer a draw", "OFFER DRAW"},
        {"concede RED", "CONCEDE red"},
        {"CONCEDE NONE", "CONCEDE NONE"},
    };
    const struct view *view = red_view(small_world(campaign));

    for (int i = 0; i < COUNT_OF(forms); i++) {
        struct order_line typed = sound(view, forms[i][0]);
        struct order_line standard = sound(view, forms[i][1]);

        ck_assert_str_eq(typed.text, forms[i][1]);
        ck_assert_str_eq(standard.text, forms[i][1]);
        ck_assert_str_eq(text_join(arena, typed.order.units, ","),
                         text_join(arena, standard.order.units, ","));
    }
}

TEST(a_refusal_says_what_is_wrong)
{
    static const char *const mistakes[][2] = {
        {"SPLIT A", "say which units"},
        {"SPLIT B light-foot", "the whole of B"},
        {"SPLIT B 5 light-foot", "has only 4"},
        {"SPLIT A Scipoi", "did you mean \"Scipio\"?"},
        {"SPLIT A II AS", "after AS give a name"},
        {"SPLIT A II AS <b>", "after AS give a name"},
        {"SPLIT A II AS The Very Long Name of a Very Small Force", "up to 30"},
        {"SPLIT A II AS varro", "already"},
        {"SPLIT A II AS Van\nSPLIT B 1 light-foot AS VAN", "already"},
        {"SPLIT A II\nJOIN II TO B\nSPLIT B II", "already"},
        {"SPLIT A II\nSPLIT A NONE", "in a mail without it"},
        {"TRANSFER A II", "say which force"},
        {"TRANSFER A II TO A", "two different forces"},
        {"TRANSFER A II TO C", "in one cell"},
        {"TRANSFER A II TO F", "use EMBARK"},
        {"JOIN F TO B", "use EMBARK"},
        {"JOIN B TO Z", "you have no force \"Z\""},
        {"JOIN B TO A\nHOLD B", "you have no force \"B\""},
        {"EMBARK A ON F", "needs room for 9, and F has room for 8"},
        {"SPLIT A \"I\" archers AS V\nEMBARK V ON F\nEMBARK B ON F", "has room for 3"},
        {"EMBARK B ON A", "A has no ships"},
        {"EMBARK C ON F", "must begin the turn"},
        {"EMBARK F ON B", "is a fleet"},
        {"EMBARK B ON F\nMOVE B S", "is aboard F"},
        {"EMBARK B ON F\nDEPOT B", "is aboard F"},
        {"EMBARK B ON F\nJOIN B TO A", "regroup it ashore"},
        {"EMBARK B ON F\nSPLIT F 1 warship", "has troops aboard"},
        {"EMBARK B ON F\nMOVE F DROP 1 warship", "needs all its ships"},
        {"EMBARK B ON F\nMOVE F 0301 LAND 0105", "write TO 0105"},
        {"EMBARK B ON F\nMOVE F 0301 LAND 0302", "no troops can land on sea"},
        {"SPLIT A II\nEMBARK II ON F\nREFIT II", "refit it ashore"},
        {"MERGE B", "no two halves"},
        {"MOVE F 0301 LAND 0201", "no troops aboard"},
        {"MOVE F S", "where no ship can go"},
        {"MOVE F TO 0403 Utica", "no friendly port"},
        {"MOVE A 0301", "only aboard a fleet"},
        {"MOVE Varro S 0302", "only from a friendly port"},
        {"MOVE A DROP legion", "DROP takes one unit"},
        {"MOVE C DROP Horse", "cannot drop its last unit"},
        {"SPLIT A I AS Vanguard\nHOLD Vangaurd", "did you mean \"Vanguard\"?"},
        {"MOVE Late S", "you have no force \"Late\""},
        {"FORCEMARCH F 1", "is for troops"},
        {"BESIEGE F", "is for troops"},
        {"SUMMON A Capua", "does not belong here"},
        {"SALLY A", "not shut up"},
        {"REFIT B", "no such half unit"},
        {"RECRUIT", "say what and where"},
        {"RECRUIT legion", "say where"},
        {"RECRUIT legoin AT Ostia", "did you mean \"legion\"?"},
        {"RECRUIT legion AT Ostai", "did you mean \"Ostia\"?"},
        {"RECRUIT legion AT 0105", "there is no place at 0105"},
        {"RECRUIT legion AT Capua", "not yours"},
        {"RECRUIT legion AT Antium", "raises nothing"},
        {"RECRUIT archers AT Ostia", "only legion and light-foot"},
        {"DONATIVE 4", "5 or more"},
        {"CONCEDE", "CONCEDE red"},
        {"CONCEDE blue", "name your own side"},
    };
    const struct view *view = red_view(small_world(campaign));

    for (int i = 0; i < COUNT_OF(mistakes); i++) {
        struct order_line line = last_of(view, mistakes[i][0]);

        ck_assert_msg(line.kind == LINE_MISTAKE, "%s is taken for no mistake", mistakes[i][0]);
        assert_contains(line.problem, mistakes[i][1]);
    }
}

TEST(a_doubtful_order_is_taken_with_a_warning)
{
    static const char *const doubts[][2] = {
        {"PILLAGE C", "no region"},         {"PILLAGE A", NULL},
        {"REFIT C", "stays half"},          {"REFIT A", NULL},
        {"DONATIVE 99", "only 25 of that"}, {"CONCEDE red", "CONCEDE NONE takes that back"},
    };
    const struct view *view = red_view(small_world(campaign));

    for (int i = 0; i < COUNT_OF(doubts); i++) {
        const char *warning = sound(view, doubts[i][0]).warning;

        if (doubts[i][1])
            assert_contains(warning, doubts[i][1]);
        else
            ck_assert_msg(!warning, "%s: %s", doubts[i][0], warning);
    }
}

TEST(a_laden_fleet_lands_where_it_is_sent)
{
    const struct view *view = red_view(small_world(campaign));

    assert_contains(sound(view, "EMBARK B ON F\nMOVE F TO Antium").route,
                    "Antium (0204), a landing at Antium (0204)");
    assert_contains(sound(view, "EMBARK B ON F\nMOVE F TO Utica").route, "a landing at Utica");
    ck_assert_str_eq(sound(view, "MOVE F TO Utica").route, "0302, 0402, lying off Utica");
}

TEST(a_new_force_takes_orders_from_any_line_of_the_mail)
{
    order_lines read = orders_read(arena, red_view(small_world(campaign)),
                                   text_lines(arena, "MOVE van S\nSPLIT A archers AS Van"));

    ck_assert_str_eq(read.at[1].formed, "Van");
    ck_assert_str_eq(read.at[0].order.force, "Van of Red");
    ck_assert_int_eq(read.at[0].speed, 12);
}

/* A letter for each line: o for an order and x for a mistake. */
static const char *verdicts(const char *on_file, const char *mail)
{
    order_lines read = orders_read_more(arena, red_view(small_world(campaign)),
                                        text_lines(arena, on_file), text_lines(arena, mail));
    struct buffer out = {.arena = arena};

    EACH (line, read)
        buffer_add_char(&out, line.kind == LINE_ORDER ? 'o' : 'x');
    return buffer_text(&out);
}

TEST(a_mail_builds_on_the_regroupings_on_file_unless_it_replaces_them)
{
    static const char filed[] = "SPLIT A II AS Van";

    ck_assert_str_eq(verdicts(filed, "JOIN B TO Van\nMOVE Van S"), "oo");
    ck_assert_str_eq(verdicts(filed, "SPLIT A II AS Van\nMOVE Van S"), "oo");
    ck_assert_str_eq(verdicts(filed, "SPLIT A II AS Rear\nMOVE Van S"), "ox");
    ck_assert_str_eq(verdicts(filed, "SPLIT A NONE\nMOVE Van S"), "ox");
    ck_assert_str_eq(verdicts("JOIN B TO A", "JOIN B NONE\nMOVE B S"), "oo");
}

TEST(a_regrouping_that_is_refused_replaces_nothing)
{
    ck_assert_str_eq(verdicts("SPLIT A II AS Van", "SPLIT A Scipoi\nMOVE Van S"), "xo");
    ck_assert_str_eq(verdicts("SPLIT A II AS Van", "TRANSFER A Scipio TO Van\nMOVE Van S"), "xo");
}

TEST(orders_that_spend_are_refused_and_not_offered_where_there_is_no_money)
{
    const struct view *view = red_view(small_world("{}"));
    order_helps helps = orders_help(arena, view->setting);

    assert_contains(last_of(view, "DONATIVE 5").problem, "have no DONATIVE");
    EACH (help, helps)
        assert_lacks(help.usage, "RECRUIT");
}

/* The field at sizes that no case has. */
#include "support/small_battle.h"
#include "support/test.h"

#include "base/text.h"

static const struct event *account_for(const struct world *world, const char *side)
{
    EACH (event, world->sides.at[side_named(world, side)]->events)
        if (text_equal(event->rule, "field.battle") && event_fact(event, "result"))
            return event;
    ck_abort_msg("%s was told of no battle", side);
    return NULL;
}

static int64_t figure(const struct event *event, const char *name)
{
    return event_fact(event, name)->number;
}

TEST(more_brigades_than_spots_all_stand_somewhere_and_the_many_beat_the_few)
{
    struct world *world = small_battle("clear", 400, 250, "{}");

    small_play(world, "MOVE A S");
    ck_assert(figure(account_for(world, "red"), "won"));
    ck_assert_int_eq(figure(account_for(world, "red"), "enemy_brigades"), 250);
    EACH (unit, world->units)
        ck_assert_msg(!unit->spot == (unit->status == STATUS_SHATTERED), "%s", unit->id);
}

TEST(the_account_adds_up_and_names_no_enemy)
{
    struct world *world = small_battle("forest", 30, 30, "{}");
    int64_t lost = 0;

    small_play(world, "MOVE A S");

    const struct event *account = account_for(world, "red");

    EACH (event, world->sides.at[side_named(world, "red")]->events) {
        if (event->segment == 1 && event != account && event_fact(event, "lost"))
            lost += figure(event, "lost");
        if (event_fact(event, "stragglers"))
            lost += figure(event, "stragglers");
    }
    ck_assert_int_gt(lost, 3000);
    ck_assert_int_eq(lost, figure(account, "lost"));
    ck_assert_int_eq(figure(account_for(world, "blue"), "enemy_lost"), (lost + 50) / 100 * 100);
    assert_contains(event_fact(account, "pieces")->text, "/A-infantry-30");
    assert_lacks(event_fact(account, "pieces")->text, "Z-");
}

/* Five brigades in a town stand as a cross, which eight spots enclose and seven cannot. */
TEST(one_order_closes_a_ring_with_just_enough_brigades)
{
    for (int reds = 7; reds <= 8; reds++) {
        struct world *world = small_battle(
            "clear", reds, 5, "{'places': [{'id': 'Fort', 'at': '0202', 'owner': 'blue'}]}");

        small_play(world, "MOVE A S\nBESIEGE A");
        EACH (unit, force_named(world, "Z")->units)
            ck_assert_msg(unit->besieged == (reds == 8), "%s against %d", unit->id, reds);
    }
}

TEST(a_brigade_that_is_aimed_goes_for_that_enemy_and_one_in_reserve_waits)
{
    struct world *world = small_battle(
        "clear", 1, 1,
        "{'rules': {'extends': 'civil-war', 'field': {'rounds': 1, 'lands': {'clear': null}}},"
        " 'forces': [{'id': 'A', 'side': 'red', 'at': '0202',"
        "             'units': [{'type': 'infantry', 'id': 'One', 'spot': '7-4'},"
        "                       {'type': 'infantry', 'id': 'Two', 'spot': '8-4'}]},"
        "            {'id': 'Z', 'side': 'blue', 'at': '0202',"
        "             'units': [{'type': 'infantry', 'id': 'Far', 'spot': '1-9'},"
        "                       {'type': 'infantry', 'id': 'Near', 'spot': '8-7'}]}]}");
    text_list hurt = {0};

    small_play(world, "ATTACK A\nAIM One 1-9\nRANK Two 2");
    EACH (event, world->events)
        if (text_equal(event->rule, "field.fire"))
            list_add(arena, &hurt, event_fact(event, "unit")->text);
    ck_assert_str_eq(text_join(arena, hurt, " "), "Far One");
}

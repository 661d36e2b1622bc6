#include "support/test.h"

#include "play/editing.h"
#include "support/random_game.h"
#include "support/small_game.h"

#include <string.h>

/* The last column is sea. Red holds the port, and blue a walled town. */
static const char coast[] =
    "{'map': {'legend': {'~': 'sea', 'f': 'forest'},"
    "         'rows': ['....~', '.f..~', '.f^.~', '.f..~', '....~']},"
    " 'sides': [{'id': 'red', 'treasury': 50}, {'id': 'blue'}],"
    " 'places': [{'id': 'Portus Cále', 'at': '0401', 'owner': 'red', 'port': true, 'levy': 8},"
    "            {'id': 'Town', 'at': '0105', 'owner': 'blue', 'walls': 10},"
    "            {'id': 'Free', 'at': '0305'}],"
    " 'forces': ["
    "  {'id': 'A', 'side': 'red', 'at': '0101', 'supply': 16,"
    "   'units': [{'id': 'Legio I', 'type': 'legion'}, {'id': 'Legio II', 'type': 'legion'}]},"
    "  {'id': 'Armée du Nord', 'side': 'red', 'at': '0401',"
    "   'units': [{'id': 'Bows', 'type': 'archers'}]},"
    "  {'id': 'Navy', 'side': 'red', 'at': '0401', 'units': [{'id': 'Argo', 'type': 'warship'}]},"
    "  {'id': 'Z', 'side': 'blue', 'at': '0105', 'stance': 'defend',"
    "   'units': [{'id': 'Guard', 'type': 'legion'}]}]}";

#define assert_account(line, text)                                                                 \
    do {                                                                                           \
        const char *account = edited(line);                                                        \
        ck_assert_str_eq(account, text);                                                           \
    } while (0)

static struct force *force(const char *id)
{
    return force_named(world, id);
}

static const struct sighting *sighting(const char *side, const char *cell)
{
    return side_sighting(world->sides.at[side_named(world, side)], cell_named(world, cell));
}

static const struct holding *holding_at(const char *place)
{
    return world_holding(world, world->setting->map.cells[cell_named(world, place)].place);
}

static void begin_at_sea(void)
{
    world = small_world(coast);
    edited("FORCE Armée du Nord aboard navy");
    edited("FORCE Navy at 0503");
}

static void begin_with_a_siege(void)
{
    world = small_world(coast);
    edited("FORCE A at 0104");
    small_play(world, "MOVE A S\nBESIEGE A");
    ck_assert(force("Z")->besieged && holding_at("Town")->siege);
}

TEST(a_key_is_set_however_it_is_typed)
{
    static const char *const lines[][2] = {
        {"FORCE A at 0102", "A: at was 0101, is 0102."},
        {"force armee DU nord AT town.", "Armée du Nord: at was 0401, is 0105."},
        {"FORCE “Armée du Nord” at: portus cale", "Armée du Nord: at was 0105, is 0401."},
        {"FORCE a stance EVADE # for now", "A: stance was attack, is evade."},
        {"FORCE A supply –2.5.", "A: supply was 16, is 13.5."},
        {"FORCE A attrition +5", "A: attrition was 0, is 5."},
        {"FORCE A attrition none", "A: attrition was 5, is 0."},
        {"FORCE A short_rations YES", "A: short_rations was no, is yes."},
        {"FORCE A arrives 3", "A: arrives was 0, is 3."},
        {"FORCE A id Grande Armée", "A: id was A, is Grande Armée."},
        {"UNIT legio ii type Heavy Foot", "Legio II: type was legion, is heavy-foot."},
        {"UNIT Legio I class e", "Legio I: class was none, is E."},
        {"UNIT Legio I raised =-4", "Legio I: raised was 0, is -4."},
        {"UNIT Legio I id Alaudae", "Legio I: id was Legio I, is Alaudae."},
        {"SIDE red treasury -10", "red: treasury was 50, is 40."},
        {"SIDE red briefing Hold, then: go.", "red: briefing was none, is \"Hold, then: go.\"."},
        {"PLACE Portus Cale levied 4", "Portus Cále: levied was 0, is 4."},
    };

    world = small_world(coast);
    for (int i = 0; i < COUNT_OF(lines); i++) {
        assert_account(lines[i][0], lines[i][1]);
        ck_assert(last.sides.count == 1 && last.sides.at[0] == side_named(world, "red"));
    }
}

TEST(a_refusal_gives_its_cause)
{
    static const char *const lines[][2] = {
        {"", "begin an edit with FORCE, UNIT"},
        {"FORCE", "ends too soon"},
        {"FORCE A", "ends too soon"},
        {"FORCE A at", "ends too soon"},
        {"FORCE Armee du Nort at 0101", "did you mean \"Armée du Nord\"?"},
        {"FORCE A suply 3", "did you mean \"supply\"?"},
        {"FORCE A units 3", "there is no key \"units\""},
        {"FORCE A supply much", "expected a number"},
        {"FORCE A supply -17", "from 0 to"},
        {"FORCE A supply 17", "packs hold at most 16"},
        {"FORCE A attrition 1.5", "a whole number"},
        {"FORCE A at_sea 2147483647", "from 0 to 1000000"},
        {"FORCE A winded maybe", "yes or no"},
        {"FORCE A stance evad", "did you mean \"evade\"?"},
        {"FORCE A at NONE", "cannot be NONE"},
        {"FORCE A at 0909", "the map runs from"},
        {"FORCE A at 0303", "mountain and impassable"},
        {"FORCE A at 0501", "open ground or a fleet"},
        {"FORCE Navy at 0101", "neither water nor a port"},
        {"FORCE A id navy", "there is a force \"Navy\" already"},
        {"FORCE A id Z", "there is a force \"Z\" already"},
        {"FORCE A within yes", "cannot be edited"},
        {"FORCE A route 0102", "can only be made NONE"},
        {"FORCE A siege assault", "can only be made NONE"},
        {"FORCE A aboard Navy", "room for 4, and 8 aboard"},
        {"FORCE Z aboard Navy", "no fleet of its side"},
        {"FORCE Navy aboard Navy", "cannot be carried"},
        {"FORCE A REMOVE now", "\"now\" is left over"},
        {"FORCE A ADD warship", "both ships and troops"},
        {"FORCE A ADD 0 legion", "from 1 to 5000"},
        {"FORCE A ADD 5000 legion", "too large"},
        {"FORCE A ADD 2 legoin", "did you mean \"legion\"?"},
        {"NEW FORCE B rde 0101 legion", "found no side"},
        {"NEW FORCE B red 0909 legion", "no cell or place \"0909\""},
        {"NEW FORCE B red 0101", "ends too soon"},
        {"NEW FORCE a red 0101 legion", "already"},
        {"NEW FORCE B red 0101 warship", "neither water nor a port"},
        {"UNIT Bows half yes", "only heavy units"},
        {"UNIT Bows supply 3", "is no train"},
        {"UNIT Bows rating 3", "is no leader"},
        {"UNIT Bows men 3", "do not count the men"},
        {"UNIT Bows spot here", "a column and a row"},
        {"UNIT Bows raised 4", "after turn 0"},
        {"UNIT Bows id Guard", "there is a unit \"Guard\" already"},
        {"UNIT Bows force Navy", "both ships and troops"},
        {"UNIT Bows force NONE", "cannot be NONE"},
        {"DEPOT 0101 REMOVE", "there is no depot at 0101"},
        {"DEPOT 0501 red 5", "sea and impassable"},
        {"PLACE Twon owner red", "did you mean \"Town\"?"},
        {"PLACE Town siege 2", "nobody is besieging it"},
        {"PLACE Town besieger red", "no force of red"},
        {"PLACE Portus Cale levied 9", "levy for a year is 8"},
        {"PLACE Free owner NONE", "nobody holds Free"},
        {"SIDE red dissolved yes", "set political to 0"},
        {"MORALE red treasury 4", "say which morale"},
        {"MORALE red military -101", "from 0 to 1000000"},
        {"RELATION red red allied", "two different sides"},
        {"RELATION red blue friendly", "choose from hostile, neutral or allied"},
        {"RULE", "as in RULE intel.range 4"},
        {"RULE intel.range", "as in RULE intel.range 4"},
        {"RULE intel.rnage 4", "unknown key \"rnage\"; did you mean \"range\"?"},
        {"RULE intel.range far", "expected a whole number"},
        {"RULE intel.range.far 4", "is a single value"},
        {"RULE intel NONE", "the key \"intel\" is missing"},
        {"RULE city.seige NONE", "did you mean \"siege\"?"},
        {"RULE terrain.claer.defence 1", "did you mean \"clear\"?"},
        {"RULE terrain.clear.supply.2 1", "a list of 2, counted from 0"},
        {"RULE terrain.clear.supply [20, 12", "the value is not JSON"},
        {"RULE terrain.clear NONE", "no terrain \"clear\""},
        {"RULE terrain.clear.impassable true", "A would stand at 0101"},
        {"RULE units.archers NONE", "in use, by Bows"},
        {"RULE units.legion.arm ship", "neither water nor a port"},
        {"RULE move.sea NONE", "a ship needs the section \"sea\""},
        {"RULE laurels {\"land\": 1, \"naval\": [1, 5], \"battery\": 0}", "earned by casualties"},
        {"RULE extends ancient", "is no rule"},
    };

    world = small_world(coast);
    for (int i = 0; i < COUNT_OF(lines); i++) {
        ck_assert_msg(!try_line(lines[i][0]), "%s was not refused", lines[i][0]);
        assert_contains(err->text, lines[i][1]);
    }
}

TEST(forces_and_units_come_and_go)
{
    world = small_world(coast);
    assert_account("FORCE A ADD 2 light foot", "A: had 2 units, has 4, with 2 light-foot "
                                               "(red-light-foot-1 to red-light-foot-2).");
    assert_account("NEW FORCE Army of red red Portus Cale 1 legions",
                   "Army of red: is a new force at 0401, of 1 legion (red-legion-3).");
    ck_assert_int_eq(force("Army of red")->supply, fixed_of(8));
    assert_account("UNIT Legio I REMOVE",
                   "Legio I: was in A, is removed; the packs of A now hold only 12.");
    assert_account("UNIT Bows force army", "Bows: force was Armée du Nord, is Army of red; "
                                           "Armée du Nord has no units left, and is gone.");
    assert_account("FORCE A REMOVE", "A: was at 0101, is removed.");
    ck_assert(world->forces.count == 3 && world->units.count == 4);
}

TEST(a_name_that_two_sides_use_must_be_given_whole)
{
    world = small_world(coast);
    edited("FORCE A id Scouts of red");
    edited("FORCE Z id Scouts of blue");
    assert_refused(try_line("FORCE scouts REMOVE"), "could be Scouts of blue or Scouts of red");
    edited("FORCE scouts of blue REMOVE");
    edited("FORCE scouts REMOVE");
}

TEST(a_unit_is_fitted_to_its_new_type)
{
    world = small_world(coast);
    edited("UNIT Guard half yes");
    assert_contains(edited("UNIT Guard type train"), "keeps no half");
    assert_refused(try_line("UNIT Guard supply 769"), "at most 768");
    edited("UNIT Guard supply 700");
    assert_contains(edited("RULE move.train.loads 1"), "loses what it can no longer carry");
    ck_assert_int_eq(force_train_supply(force("Z")), fixed_of(256));
    edited("UNIT Legio I half yes");
    edited("RULE units.legion.men 4000");
    edited("RULE units.legion.men 5000");
    assert_contains(edited("UNIT Legio I men -500"), "men was 2500, is 2000;");
    assert_refused(try_line("UNIT Legio I men 0"), "REMOVE it instead");
}

TEST(a_moved_force_gives_up_its_route_and_is_seen_where_it_stands)
{
    world = small_world(coast);
    small_play(world, "MOVE A S S S N N N S S");
    ck_assert(force("A")->route.count);
    assert_contains(edited("FORCE A at 0405"), "is 0405; it gives up its route.");
    ck_assert(!force("A")->route.count && !force("A")->banked && sighting("blue", "0405")->chit);
    assert_refused(try_line("FORCE A arrives 1"), "turn 1 is past");
    assert_refused(try_line("RULE calendar.turns_per_month 2"), "every date would move");
}

TEST(a_fleet_keeps_its_passengers)
{
    begin_at_sea();
    assert_contains(last.account, "Armée du Nord goes with it");
    edited("FORCE Navy id Armada");
    ck_assert_str_eq(force("Armée du Nord")->aboard, "Armada");
    assert_refused(try_line("FORCE Armada REMOVE"), "would be left at sea");
    assert_refused(try_line("FORCE Armada side blue"), "move that ashore first");
    assert_refused(try_line("FORCE Armada arrives 2"), "move that ashore first");
    assert_refused(try_line("FORCE Armée du Nord aboard NONE"), "sea and impassable");
    assert_refused(try_line("FORCE Armée du Nord ADD legion"), "room for 4, and 5 aboard");
    assert_refused(try_line("UNIT Bows type warship"), "cannot have ships");
    assert_refused(try_line("RULE units.warship.carries 0"), "room for 0");
    assert_refused(try_line("RULE terrain.sea.sail NONE"), "neither water nor a port");
    edited("FORCE Armada at 0401");
    assert_contains(edited("FORCE Armada REMOVE"), "Armée du Nord goes ashore");
    begin_at_sea();
    assert_contains(edited("FORCE Armée du Nord at 0101"), "gives up its berth in Navy");
}

TEST(a_siege_ends_with_its_cause)
{
    static const char *const lines[] = {"FORCE A at 0101",      "FORCE A REMOVE",
                                        "FORCE A side blue",    "RELATION red blue neutral",
                                        "PLACE Town OWNER red", "RULE city.siege NONE"};

    begin_with_a_siege();

    struct world *besieged = world;

    assert_account("PLACE Town siege +2", "Town: siege was 1, is 3.");
    ck_assert(force("Z")->besieged && last.sides.count == 2);
    for (int i = 0; i < COUNT_OF(lines); i++) {
        world = besieged;
        assert_lacks(edited(lines[i]), "Z");
        ck_assert_msg(!force("Z")->within && !force("Z")->besieged && !holding_at("Town")->siege &&
                          holding_at("Town")->besieger == NOBODY,
                      "%s", lines[i]);
        small_play(world, "");
    }
}

/* Red's corps rings blue's one brigade in Town, where the railway ends. */
static void begin_with_a_ring(void)
{
    world = small_world(
        "{'rules': 'civil-war',"
        " 'map': {'grid': 'square', 'railways': [['0101', '0201', '0301', '0302', '0303']]},"
        " 'places': [{'id': 'Works', 'at': '0101', 'owner': 'red'},"
        "            {'id': 'Town', 'at': '0303', 'owner': 'blue'}],"
        " 'forces': [{'id': 'A', 'side': 'red', 'at': '0302',"
        "             'units': [{'type': 'infantry', 'count': 6}]},"
        "            {'id': 'Z', 'side': 'blue', 'at': '0303',"
        "             'units': [{'type': 'infantry', 'id': 'Guard', 'quality': 6, 'ammo': 1}]}]}");
    small_play(world, "MOVE A S\nBESIEGE A");
    ck_assert(force("A")->siege && force("Z")->besieged);
}

TEST(a_brigade_is_edited_and_a_ring_outlasts_it)
{
    begin_with_a_ring();
    assert_account("UNIT Guard morale -20", "Guard: morale was 50, is 30.");
    assert_account("UNIT Guard morale NONE", "Guard: morale was 30, is 50.");
    assert_account("UNIT Guard quality NONE", "Guard: quality was 6, is 4.");
    assert_account("UNIT Guard ammo NONE", "Guard: ammo was 1, is 6.");
    ck_assert(force("A")->siege && force("Z")->besieged);
    edited("FORCE A at 0505");
    ck_assert(!force("A")->siege && !force("Z")->besieged && !force("Z")->units.at[0]->besieged);
}

TEST(track_is_wrecked_mended_and_handed_over)
{
    begin_with_a_ring();

    const char *whole = state_of(world);

    assert_account("TRACK 0201 WRECK", "The track at 0201: was whole, is wrecked.");
    ck_assert(sighting("red", "0201") == NULL || sighting("red", "0201")->wrecked);
    ck_assert_int_eq(world->tracks.at[0]->wrecked, 1);
    assert_account("track 0201 repair.", "The track at 0201: was wrecked, is whole.");
    ck_assert_str_eq(state_of(world), whole);
    assert_contains(edited("TRACK 0201 OWNER blue"), "owner was red, is blue; with no unit on it");
    ck_assert_int_eq(last.sides.count, 2);
    ck_assert_int_eq(world->tracks.at[0]->owner, side_named(world, "blue"));
}

TEST(a_work_is_built_replaced_and_removed)
{
    static const char *const refusals[][2] = {
        {"TRACK 0505 WRECK", "there is no track at 0505"},
        {"TRACK 0201 wrecked 3", "write WRECK or REPAIR"},
        {"TRACK 0201 WRECK now", "\"now\" is left over"},
        {"FORT Town 7-4", "the line ends too soon"},
        {"FORT Town 7-15 N blue 1", "spot"},
        {"FORT Town 7-4 up blue 1", "facing"},
        {"FORT Town 7-4 N blue 5", "from 1 to 4"},
        {"FORT Town 7-4 N REMOVE", "there is no work at Town (0303), on 7-4 facing N"},
    };

    begin_with_a_ring();
    assert_account("FORT Town 7-4 n blue 2",
                   "The work at Town (0303), on 7-4 facing N: is of level 2.");
    edited("FORT Town 7-4 N red 3");
    ck_assert(world->works.count == 1 && world->works.at[0]->level == 3 && last.sides.count == 2);
    edited("FORT Town 7-4 N REMOVE");
    ck_assert_int_eq(world->works.count, 0);
    for (int i = 0; i < COUNT_OF(refusals); i++) {
        ck_assert_msg(!try_line(refusals[i][0]), "%s", refusals[i][0]);
        assert_contains(err->text, refusals[i][1]);
    }
    world = small_world(coast);
    ck_assert(!try_line("FORT Town 7-4 N blue 1") && !try_line("TRACK Town WRECK") &&
              !try_line("UNIT Guard spot 7-7"));
}

TEST(what_changes_sides_tells_neither_the_others_secrets)
{
    world = small_world(coast);
    assert_account("UNIT Bows force Z", "Bows: side was red, is blue.");
    ck_assert_int_eq(last.sides.count, 2);
    assert_account("DEPOT 0102 red 30", "The depot at 0102: is new, with 30 supply.");
    assert_account("DEPOT 0102 red +5", "The depot at 0102: supply was 30, is 35.");
    assert_account("DEPOT 0102 supply -15", "The depot at 0102: supply was 35, is 20.");
    assert_account("DEPOT 0102 blue 7", "The depot at 0102: side was red, is blue.");
    assert_account("DEPOT 0102 remove", "The depot at 0102: held 7 supply, is removed.");
    ck_assert_int_eq(world->depots.count, 0);
    edited("FORCE Z REMOVE");
    assert_account("PLACE Town OWNER NONE", "Town: owner was blue, is none.");
    ck_assert_int_eq(sighting("blue", "Town")->place_owner, NOBODY);
}

TEST(a_relation_holds_both_ways)
{
    world = small_world(coast);
    assert_contains(edited("RELATION red blue ALLIED"), "red and blue: were hostile, are allied");
    ck_assert(sighting("blue", "0101")->chit);
    assert_account("RELATION blue red hostile", "blue and red: were allied, are hostile.");
    ck_assert_int_eq(world->relations.count, 0);
}

TEST(morale_goes_into_the_history_and_fades)
{
    world = small_world("{'rules': {'morale': {'military': {'fade_after': 1}}}}");
    assert_account("MORALE red military +10", "red: military was 100, is 110.");
    assert_account("SIDE red political 90", "red: political was 100, is 90.");
    ck_assert(world->history.count == 2 && world->history.at[1]->change == -10);
    ck_assert_str_eq(world->history.at[0]->cause, "umpire");
    assert_refused(try_line("SIDE red treasury 5"), "no treasuries");
    assert_contains(edited("MORALE blue political 0"), "dissolves");
    small_play(world, "");
    assert_contains(report_for(side_named(world, "red")), "military morale sank to 105");
    assert_refused(try_line("FORCE A side blue"), "blue has dissolved");
}

TEST(a_rule_is_set_however_it_is_typed)
{
    static const char *const lines[][2] = {
        {"RULE intel.range 4", "The rule intel.range was 3, is 4."},
        {"RULE /rules/Intel/RANGE = 5.", "The rule intel.range was 4, is 5."},
        {"RULE terrain.clear.supply [20, 12]", "terrain.clear.supply was [24,16], is [20,12]."},
        {"RULE terrain.clear.supply.1 9.5", "terrain.clear.supply.1 was 12, is 9.5."},
        {"RULE terrain.clear.defence: -1", "was not set, is -1."},
        {"RULE city.occupation YES # at last", "was false, is true."},
        {"RULE units.archers.arm CAVALRY", "was \"infantry\", is \"cavalry\""},
        {"RULE units.elephant {“speed”: 6}", "was not set, is {\"speed\":6}."},
        {"RULE units.elephant {\"price\": 9}", "is {\"speed\":6,\"price\":9}."},
        {"RULE title Tom’s War", "is \"Tom's War\"."},
        {"RULE battle.system none", "was \"odds\", is \"none\"."},
        {"RULE move.overrun NONE", "was [5,1], is not set."},
    };

    world = small_world(coast);
    for (int i = 0; i < COUNT_OF(lines); i++)
        assert_contains(edited(lines[i][0]), lines[i][1]);
    ck_assert(sighting("blue", "0101")->chit);
    ck_assert_int_eq(saved_and_loaded(world)->setting->rules.intel.range, 5);
    edited("FORCE A ADD elephant");
}

TEST(the_state_is_mended_to_fit_new_rules_and_the_account_betrays_nothing)
{
    world = small_world(coast);

    struct world *idle = world;
    const char *when_idle = edited("RULE terrain.forest.impassable true");

    world = idle;
    edited("FORCE Z stance evade");
    small_play(world, "MOVE A S S N N S N S 0202\nDEVASTATE Armée du Nord");
    ck_assert(force("A")->route.count && world->devastation.count);
    assert_account("RULE terrain.forest.impassable true", when_idle);
    ck_assert(!force("A")->route.count);
    edited("RULE supply.devastation NONE");
    edited("RULE move.evade NONE");
    ck_assert(!world->devastation.count && force("Z")->stance == STANCE_DEFEND);
    assert_refused(try_line("FORCE Z stance evade"), "no stance evade");
    small_play(world, "");
}

TEST(a_chit_out_of_sight_takes_its_new_name)
{
    world = small_world(coast);
    edited("RULE intel.range 9");
    edited("RULE intel.range 1");
    edited("RULE intel.chits.0.chit Small");
    ck_assert_str_eq(sighting("blue", "0101")->chit, "Small");
}

/* Every command of the table, mailed by everybody who may not give it. */
#include "support/test.h"

#include "base/text.h"
#include "host/founding.h"
#include "host/intake/visit.h"
#include "scenario/scenario.h"
#include "store/sql.h"

#include <sodium.h>
#include <string.h>

static const char password[] = "plum42";

static struct job job;

static void give(struct campaign *campaign, const char *line)
{
    struct call call = {&job, campaign, .author = "shell", .given = job.now, .at_shell = true};

    assert_ok(command_run(command_find(words_of(arena, line), A_MASTER), &call, line, false));
}

static struct campaign *found(const char *name, const char *master)
{
    struct scenario scenario;

    assert_ok(scenario_load(arena, source_path("tests/cases/drill.json"), &scenario, err));
    assert_ok(campaign_establish(&job, &(struct charter){name, scenario.world, .master = master}));
    return campaign_named(arena, job.store, name);
}

/* All have one password, under the cheapest hash, so that only their seats tell them apart. */
static void share_password(void)
{
    char hash[crypto_pwhash_STRBYTES];
    seat_list seats = seats_all(arena, job.store);

    ck_assert_int_eq(crypto_pwhash_str(hash, password, strlen(password), crypto_pwhash_OPSLIMIT_MIN,
                                       crypto_pwhash_MEMLIMIT_MIN),
                     0);
    EACH (seat, seats) {
        seat->password_hash = hash;
        seat->password_mark = keyed_hash(&job, "password", bytes_of(password));
        seat_save(job.store, seat);
    }
}

/* It leaves a step open, in which the whole test runs. */
static void set_up(void)
{
    assert_ok(host_init(scratch_path("state"), "games@x.test", err));

    struct host *host = host_open(arena, scratch_path("state"), err);

    assert_ok(host);
    job = job_begin(host, err);
    store_begin(job.store);

    struct campaign *drill = found("drill", "master@x.test");

    give(drill, "PLAYER ADD red leader@x.test");
    give(drill, "PLAYER ADD red player@x.test");
    give(drill, "PLAYER ADD blue removed@x.test");
    give(drill, "OBSERVER ADD observer@x.test");
    give(drill, "MASTER ADD barred@x.test");
    give(drill, "BAR barred@x.test");
    give(drill, "START");
    give(found("other", "other-master@x.test"), "PLAYER ADD red other-player@x.test");
    share_password();
    give(drill, "PLAYER REMOVE removed@x.test");
}

/* All but the mail itself and its count. A question that is kept for CONFIRM is in it. */
static const char *contents(struct arena *scratch)
{
    struct buffer out = {.arena = scratch};
    struct query tables =
        sql_query(job.store,
                  "SELECT name FROM sqlite_schema WHERE type = 'table' AND name "
                  "NOT GLOB 'mail_*' AND name NOT IN ('tallies', 'sqlite_sequence')",
                  NULL);

    while (sql_next(&tables)) {
        const char *select = arena_printf(scratch, "SELECT * FROM %s", sql_text(scratch, &tables));
        sqlite3_stmt *rows;

        ck_assert_int_eq(sqlite3_prepare_v2(job.store->db, select, -1, &rows, NULL), SQLITE_OK);
        while (sqlite3_step(rows) == SQLITE_ROW) {
            for (int i = 0; i < sqlite3_column_count(rows); i++) {
                const void *data = sqlite3_column_blob(rows, i);
                struct bytes value = {data ? data : "", (size_t)sqlite3_column_bytes(rows, i)};

                buffer_add(&out, value.data, value.length);
                buffer_add_char(&out, '|');
            }
        }
        sqlite3_finalize(rows);
    }

    struct bytes all = buffer_bytes(&out);
    size_t size = 2 * all.length + 1;

    return sodium_bin2hex(arena_alloc(scratch, size), size, (const unsigned char *)all.data,
                          all.length);
}

struct outcome {
    const char *words; /* why the line was refused, or what became of the whole mail */
    bool changed;      /* the store, or somebody else was mailed */
    bool answered;     /* with what the command has to say */
};

/* The mail is handled, and then undone. */
static struct outcome mail_from(const char *name, const char *line)
{
    struct arena *scratch = arena_new();
    const char *raw = arena_printf(arena, "From: %s@x.test\n\nGAME drill\nPASSWORD %s\n%s\n", name,
                                   password, line);
    const char *before = contents(scratch);
    int64_t last = sql_one_int(job.store, "SELECT max(id) FROM mail_out", NULL);
    struct incoming incoming = {.received = job.now};
    struct mail mail;

    assert_ok(mail_read(arena, bytes_of(raw), &mail, err));

    struct visit visit = {&job, &incoming, &mail,
                          .all_seats = seats_of(arena, job.store, mail.from)};

    store_begin_part(job.store);
    assert_ok(visit_answer(&visit));

    struct outcome outcome = {
        visit.receipt.mistakes.count ? visit.receipt.mistakes.at[0].problem : incoming.note,
        !text_equal(before, contents(scratch)) ||
            sql_one_int(job.store, "SELECT count(*) FROM mail_out WHERE id > ? AND recipient <> ?",
                        WITH(INT(last), TEXT(mail.from))),
        visit.receipt.results.count > 0};

    store_end_part(job.store, false);
    host_forget_world(job.host);
    arena_free(scratch);
    return outcome;
}

/*
 * A command alone may be refused merely for what it lacks, so the reason must be the role's. One
 * that these offices may give must not be refused for that reason. Gives the keywords of those.
 */
static const char *try_all(const char *name, unsigned offices, unsigned barred, const char *reason)
{
    text_list allowed = {0};

    set_up();
    for (const struct command *command = commands; command->keyword; command++) {
        const struct command *own = command_find(words_of(arena, command->keyword), offices);
        bool may = own->offices & offices && !(own->flags & barred);

        if (command != own || command->offices & A_STRANGER)
            continue;

        struct outcome outcome = mail_from(name, command->keyword);
        const char *due = barred && own->offices & offices ? "you are barred" : reason;

        ck_assert_msg(may != !!strstr(outcome.words, due), "%s from %s: %s", command->keyword, name,
                      outcome.words);
        ck_assert_msg(may || (!outcome.changed && !outcome.answered), "%s from %s had an effect",
                      command->keyword, name);
        if (may)
            list_add(arena, &allowed, command->keyword);
    }
    return text_join(arena, allowed, ", ");
}

#define ONLY "can give this command"

TEST(a_stranger_can_give_none)
{
    try_all("stranger", 0, 0, "no seat");
}

TEST(nor_can_a_removed_player_with_his_password)
{
    try_all("removed", 0, 0, "no seat");
}

TEST(nor_a_game_master_of_another_campaign)
{
    try_all("other-master", 0, 0, "no campaign");
}

TEST(nor_a_player_of_another)
{
    try_all("other-player", 0, 0, "no campaign");
}

/* The lists are spelled out, so that a slip in the table's offices is caught too. */
TEST(an_observer_can_only_look_and_see_to_his_seat)
{
    ck_assert_str_eq(
        try_all("observer", AN_OBSERVER, 0, ONLY),
        "SETTINGS, PLAYERS, STATUS, REPORT, RULES, CHRONICLE, MESSAGE, NAME, ZONE, FORMAT, "
        "ADDRESS, NEW PASSWORD, FORGOT PASSWORD, RESIGN");
}

#define PLAYERS_OWN                                                                                \
    "ASSIGN, STATUS, ORDERS, CHECK, CANCEL, READY, WAIT, ABSENT, REPORT, RULES, CHRONICLE, VOTE, " \
    "MESSAGE, "                                                                                    \
    "ANONYMOUS, NAME, ZONE, FORMAT, ADDRESS, NEW PASSWORD, FORGOT PASSWORD, RESIGN"

TEST(a_player_can_give_only_a_players)
{
    ck_assert_str_eq(try_all("player", A_PLAYER, 0, ONLY),
                     "SETTINGS, BRIEF, PLAYERS, " PLAYERS_OWN);
}

TEST(a_leader_can_also_name_his_heir)
{
    ck_assert_str_eq(try_all("leader", A_PLAYER | A_LEADER, 0, ONLY),
                     "SETTINGS, BRIEF, PLAYERS, LEADER, " PLAYERS_OWN);
}

TEST(a_game_master_can_give_none_that_are_a_players_alone)
{
    assert_lacks(try_all("master", A_MASTER, 0, ONLY), "VOTE");
}

TEST(a_barred_game_master_can_give_none_that_lift_the_fog)
{
    static const char *const lifting[] = {
        "PLAYER ADD", "PLAYER REPLACE", "MASTER ADD", "UNBAR", "BOTS", "SET SEATS", "PREVIEW",
        "ROLLBACK",   "ORDER",          "SHOW",       "EDIT",  "LOG",  "FINISH",    "ASSIGN"};
    text_list allowed =
        text_split(arena, try_all("barred", A_MASTER, LIFTS_FOG | OPENS_DOORS, ONLY), ',');

    EACH (keyword, allowed)
        for (int i = 0; i < COUNT_OF(lifting); i++)
            ck_assert_str_ne(text_trim(arena, keyword), lifting[i]);
}

TEST(the_test_sees_a_command_that_is_obeyed)
{
    set_up();
    ck_assert(mail_from("master", "PAUSE").changed);
    ck_assert(mail_from("player", "WAIT").changed);
    ck_assert(mail_from("player", "RESIGN").changed);
    ck_assert(mail_from("master", "STATUS").answered);
    ck_assert(!mail_from("master", "STATUS").changed);
}

TEST(nobody_creates_a_campaign_unless_the_operator_allows_him)
{
    static const char *const names[] = {"stranger", "observer", "leader", "master"};

    set_up();
    for (int i = 0; i < COUNT_OF(names); i++) {
        struct outcome outcome = mail_from(names[i], "CREATE third FROM tutorial");

        assert_contains(outcome.words, "has not allowed your address");
        ck_assert(!outcome.changed);
    }
}

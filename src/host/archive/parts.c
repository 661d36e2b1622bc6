#include "host/archive/parts.h"

#include "base/text.h"

#include <limits.h>

enum { MOST_ARCHIVED_BATTLES = 1000000000 };

enum kind { TEXT, NEEDED_TEXT, WHOLE, TIME, SWITCH, CHOICE };

/* The end of the year 9999. */
static const int64_t last_time = 253402300799;

struct member {
    const char *key;
    size_t offset;
    enum kind kind;
    int most;
    const char *const *choices;
};

/* The members end with a zeroed one. */
struct part {
    const char *name;
    const struct member *members;
};

static const char *const rank_names[] = {"bot", "deputy", "commander", "leader", NULL};

/* clang-format off */
#define PART(name, ...) {name, (const struct member[]){__VA_ARGS__, {0}}}
#define AS(key, holder, member, ...) {key, offsetof(struct holder, member), .kind = __VA_ARGS__}
#define OF(holder, member, ...) AS(#member, holder, member, __VA_ARGS__)

const struct part head_part = PART("archive",
    OF(campaign, name, NEEDED_TEXT),
    OF(campaign, title, NEEDED_TEXT),
    OF(campaign, status, CHOICE, .choices = campaign_status_names),
    AS("turns", campaign, turn, WHOLE, .most = MOST_ARCHIVED_TURNS),
    OF(campaign, furthest, WHOLE, .most = MOST_ARCHIVED_TURNS),
    OF(campaign, locked, SWITCH),
    OF(campaign, withheld, SWITCH),
    OF(campaign, deadline, TIME),
    OF(campaign, beat, TIME),
    OF(campaign, period, TIME),
    OF(campaign, timetable, TEXT),
    OF(campaign, zone, TEXT),
    OF(campaign, grace, TIME),
    OF(campaign, remind, TIME),
    OF(campaign, settle, TIME),
    OF(campaign, missed, CHOICE, .choices = missed_turn_names),
    OF(campaign, replace_after, WHOLE, .most = INT_MAX),
    OF(campaign, quorum, WHOLE, .most = 100),
    OF(campaign, press, CHOICE, .choices = press_names),
    OF(campaign, review, SWITCH),
    OF(campaign, tabletop, WHOLE, .most = MOST_STACKING),
    OF(campaign, battles, WHOLE, .most = MOST_ARCHIVED_BATTLES),
    OF(campaign, text_reports, SWITCH),
    OF(campaign, seed_chosen, SWITCH));

const struct part holiday_part = PART("holiday",
    OF(holiday, start, TIME),
    OF(holiday, end, TIME));

const struct part act_part = PART("act",
    OF(journal_entry, turn, WHOLE, .most = MOST_ARCHIVED_TURNS),
    OF(journal_entry, time, TIME),
    OF(journal_entry, umpire, NEEDED_TEXT),
    OF(journal_entry, command, NEEDED_TEXT),
    OF(journal_entry, result, NEEDED_TEXT));

const struct part turn_part = PART("turn",
    OF(chapter, turn, WHOLE, .most = MOST_ARCHIVED_TURNS + 1),
    OF(chapter, version, NEEDED_TEXT),
    OF(chapter, salt, TEXT),
    AS("closed", chapter, record.closed, TIME),
    AS("ran", chapter, record.ran, TIME),
    AS("next_deadline", chapter, record.next_deadline, TIME),
    AS("revised", chapter, record.revised, SWITCH),
    AS("senders", chapter, record.senders, WHOLE, .most = MOST_ARCHIVED_TURNS));

const struct part leftover_part = PART("leftover",
    OF(leftover, turn, WHOLE, .most = MOST_ARCHIVED_TURNS + 1),
    OF(leftover, salt, TEXT),
    OF(leftover, rule, SWITCH),
    OF(leftover, line, TEXT));

const struct part edit_part = PART("edit",
    OF(edit_line, rule, SWITCH),
    OF(edit_line, line, NEEDED_TEXT));

const struct part battle_part = PART("battle",
    OF(table_battle, number, WHOLE, .most = MOST_ARCHIVED_BATTLES),
    OF(table_battle, mark, NEEDED_TEXT),
    OF(table_battle, title, NEEDED_TEXT),
    OF(table_battle, result, NEEDED_TEXT));

const struct part order_part = PART("order",
    OF(filed_order, side, NEEDED_TEXT),
    OF(filed_order, text, NEEDED_TEXT),
    OF(filed_order, subject, NEEDED_TEXT),
    OF(filed_order, kind, NEEDED_TEXT),
    OF(filed_order, rank, CHOICE, .choices = rank_names),
    OF(filed_order, in_sequence, SWITCH));
/* clang-format on */

cJSON *part_new(struct arena *arena, const char *name)
{
    cJSON *json = json_object(arena);

    json_add_text(json, "part", name);
    return json;
}

static void write_member(cJSON *json, const struct member *member, const void *value)
{
    if (member->kind == WHOLE)
        json_add_int(json, member->key, *(const int *)value);
    else if (member->kind == CHOICE)
        json_add_text(json, member->key, member->choices[*(const unsigned *)value]);
    else if (member->kind == TIME && *(const time_t *)value)
        json_add_int(json, member->key, *(const time_t *)value);
    else if (member->kind == SWITCH && *(const bool *)value)
        json_add_bool(json, member->key, true);
    else if (member->kind <= NEEDED_TEXT && *(const char *const *)value)
        json_add_text(json, member->key, *(const char *const *)value);
}

cJSON *part_write(struct arena *arena, const struct part *part, const void *holder)
{
    cJSON *json = part_new(arena, part->name);

    if (part == &head_part)
        json_add_int(json, "format", ARCHIVE_FORMAT);
    for (const struct member *member = part->members; member->key; member++)
        write_member(json, member, (const char *)holder + member->offset);
    return json;
}

static bool read_number(const struct member *member, const cJSON *item, void *value,
                        struct error *err)
{
    int64_t most = member->kind == TIME ? last_time : member->most;
    fixed number = 0;

    if ((item || member->kind == WHOLE) && (!json_to_fixed(item, &number) || number % FIXED_ONE ||
                                            number < 0 || number > fixed_of(most)))
        return fail(err, "expected a whole number from 0 to %lld", (long long)most);
    if (member->kind == TIME)
        *(time_t *)value = number / FIXED_ONE;
    else
        *(int *)value = (int)(number / FIXED_ONE);
    return true;
}

static bool read_choice(const struct member *member, const char *text, unsigned *choice,
                        struct error *err)
{
    text_list choices = {0};

    for (*choice = 0; member->choices[*choice]; ++*choice) {
        if (text_equal(member->choices[*choice], text))
            return true;
        list_add(err->arena, &choices, member->choices[*choice]);
    }
    return fail(err, "expected %s", text_series(err->arena, choices, " or "));
}

static bool read_member(const struct member *member, const cJSON *item, void *value,
                        struct error *err)
{
    const char *text = cJSON_GetStringValue(item);

    if (member->kind == WHOLE || member->kind == TIME)
        return read_number(member, item, value, err);
    if (member->kind == CHOICE)
        return read_choice(member, text, value, err);
    if (member->kind == SWITCH) {
        *(bool *)value = cJSON_IsTrue(item);
        return !item || cJSON_IsBool(item) || fail(err, "expected true or false");
    }
    *(const char **)value = text_copy(err->arena, text);
    return text || (!item && member->kind == TEXT) || fail(err, "expected a text");
}

bool part_read(const struct part *part, const cJSON *json, void *holder, struct error *err)
{
    for (const struct member *member = part->members; member->key; member++)
        if (!read_member(member, json_get(json, member->key), (char *)holder + member->offset, err))
            return fail_in(err, "%s", member->key);
    return true;
}

const char *checksum_text(struct arena *arena, crypto_hash_sha256_state state)
{
    unsigned char hash[crypto_hash_sha256_BYTES];

    crypto_hash_sha256_final(&state, hash);
    return text_hex(arena, hash, sizeof hash);
}

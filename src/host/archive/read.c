/* An archive from a file, which may be anybody's work. */
#include "host/archive/parts.h"

#include "base/file.h"
#include "base/text.h"
#include "base/zip_stream.h"
#include "engine/dice.h"
#include "host/founding.h"
#include "host/timetable.h"
#include "host/zone.h"
#include "world/snapshot.h"

#include <limits.h>
#include <string.h>

enum {
    LONGEST_LINE = 1024 * 1024,
    LONGEST_SETTING = 32 * 1024 * 1024,
    LONGEST_VERSION = 40,
    LONGEST_COMPLAINT = 400,
    LARGEST_COUNT = 1000000000,
};

struct reader {
    const char *path;
    struct unzipper *unzipper;
    struct bytes line; /* in hand, and not yet in the checksum; no data at the end */
    int number;
    size_t taken; /* since the last chapter ended */
    crypto_hash_sha256_state checksum;
    int turn;   /* of the next chapter */
    int battle; /* the number of the last */
    struct buffer setting;
    int shape[4]; /* what no house rule can change */
};

static bool advance(struct reader *reader, size_t limit, struct error *err)
{
    struct bytes *line = &reader->line;

    if (line->data) {
        crypto_hash_sha256_update(&reader->checksum, (const unsigned char *)line->data,
                                  line->length);
        crypto_hash_sha256_update(&reader->checksum, (const unsigned char *)"\n", 1);
    }
    do {
        reader->number++;
        if (!unzipper_line(reader->unzipper, limit, line, err))
            return false;
        reader->taken += line->length + 1;
        if (reader->taken > FILE_LIMIT)
            return fail(err, "one turn is larger than the limit of %d MiB", FILE_LIMIT >> 20);
    } while (line->data && !line->length);
    if (line->data && reader->number == 1 && text_starts(line->data, "\xef\xbb\xbf"))
        *line = (struct bytes){line->data + 3, line->length - 3};
    return !line->data || (strlen(line->data) == line->length && text_is_utf8(*line)) ||
           fail(err, "this is no text in UTF-8, so the file is damaged or is no archive");
}

static bool is_at(const struct reader *reader, const char *name)
{
    const char *text = reader->line.data;

    if (!text || !text_starts(text, PART_OPENING))
        return false;
    text += strlen(PART_OPENING);
    text += strspn(text, ": ");
    return *text == '"' && text_starts(text + 1, name) && text[1 + strlen(name)] == '"';
}

static bool expect(const struct reader *reader, const char *name, struct error *err)
{
    if (!reader->line.data)
        return fail(err, "the file is cut short in turn %d; fetch it again", reader->turn);
    return is_at(reader, name) ||
           fail(err, "the part \"%s\" of turn %d should be here", name, reader->turn);
}

/* Reads the line in hand, and stays at it, so that a complaint has its number. */
static bool look(const struct reader *reader, const struct part *part, void *holder,
                 struct error *err)
{
    struct arena *scratch = arena_new();
    const cJSON *json = json_parse(scratch, reader->line.data, err);
    bool read = json && part_read(part, json, holder, err);

    arena_free(scratch);
    return read;
}

static bool take(struct reader *reader, const struct part *part, void *holder, struct error *err)
{
    return look(reader, part, holder, err) && advance(reader, LONGEST_LINE, err);
}

static bool read_seed(const cJSON *head, struct campaign *campaign, struct error *err)
{
    const char *text = json_get_text(head, "seed");
    unsigned char *seed = arena_alloc(err->arena, SEED_BYTES);
    size_t length = 0;

    if (!text || sodium_hex2bin(seed, SEED_BYTES, text, strlen(text), NULL, &length, NULL) != 0 ||
        length != SEED_BYTES)
        return fail(err, "seed: expected %d hexadecimal digits", 2 * SEED_BYTES);
    campaign->seed = (struct bytes){(const char *)seed, SEED_BYTES};
    return text_equal(json_get_text(head, "seed_hash"), campaign_seed_hash(err->arena, campaign)) ||
           fail(err, "the seed does not have the hash that stands beside it; one has been changed");
}

static bool check_campaign(struct campaign *campaign, struct error *err)
{
    struct timetable timetable;

    if (!is_campaign_name(campaign->name))
        return fail(err, "name: that cannot name a campaign");
    if (campaign->status == CAMPAIGN_RUNNING)
        campaign->status = CAMPAIGN_PAUSED;
    if (campaign->furthest < campaign->turn ||
        (campaign->status == CAMPAIGN_FORMING && campaign->furthest))
        return fail(err, "its status, turns and furthest do not fit together");
    if (campaign->zone && !(campaign->zone = zone_find(err->arena, campaign->zone, err)))
        return fail_in(err, "zone");
    campaign->title = text_excerpt(err->arena, campaign->title, LONGEST_TITLE);
    return !campaign->timetable ||
           timetable_parse(err->arena, campaign->timetable, NULL, &timetable, err) ||
           fail_in(err, "timetable");
}

static bool read_first_line(struct reader *reader, struct archive *archive, struct error *err)
{
    if (!is_at(reader, "archive"))
        return fail(err, "%s; `galloper export` writes one",
                    reader->line.data ? "this is no archive" : "it is empty, and so no archive");

    const cJSON *head = json_parse(err->arena, reader->line.data, err);
    const cJSON *format = json_get(head, "format");
    const cJSON *side;

    if (!head)
        return false;
    if (!cJSON_IsNumber(format) || format->valueint != ARCHIVE_FORMAT)
        return fail(err, "this version reads only archives of format %d; try a newer galloper",
                    ARCHIVE_FORMAT);
    cJSON_ArrayForEach (side, json_get(head, "bots")) {
        if (!cJSON_IsString(side))
            return fail(err, "bots: expected a list of sides");
        list_add(err->arena, &archive->bots, side->valuestring);
    }
    return part_read(&head_part, head, &archive->campaign, err) &&
           read_seed(head, &archive->campaign, err) && check_campaign(&archive->campaign, err);
}

static bool read_holidays(struct reader *reader, struct campaign *campaign, struct error *err)
{
    for (struct holiday holiday; is_at(reader, "holiday");) {
        if (!take(reader, &holiday_part, &holiday, err))
            return false;
        if (holiday.end <= holiday.start)
            return fail(err, "the holiday above does not end after it begins");
        list_add(err->arena, &campaign->holidays, holiday);
    }
    return true;
}

static bool read_umpiring(struct reader *reader, struct archive *archive, struct error *err)
{
    for (struct journal_entry act = {0}; is_at(reader, "act");) {
        if (!take(reader, &act_part, &act, err))
            return false;
        list_add(err->arena, &archive->log, act);
    }
    for (struct leftover leftover; is_at(reader, "leftover");) {
        if (!take(reader, &leftover_part, &leftover, err))
            return false;
        if (leftover.turn <
            open_turn(&archive->campaign) + (leftover.salt || !archive->campaign.withheld))
            return fail(err, "the leftover above is of a turn that has opened");
        list_add(err->arena, &archive->leftovers, leftover);
    }
    return true;
}

static bool read_head(struct reader *reader, struct archive *archive, struct error *err)
{
    *reader = (struct reader){reader->path, reader->unzipper, .setting = reader->setting};
    buffer_cut(&reader->setting, 0);
    crypto_hash_sha256_init(&reader->checksum);
    if (!advance(reader, LONGEST_LINE, err) || !read_first_line(reader, archive, err) ||
        !advance(reader, LONGEST_LINE, err))
        return false;
    return read_holidays(reader, &archive->campaign, err) && read_umpiring(reader, archive, err);
}

static bool read_opening(struct reader *reader, struct chapter *chapter, struct error *err)
{
    if (!expect(reader, "turn", err) || !look(reader, &turn_part, chapter, err))
        return false;
    if (chapter->turn != reader->turn)
        return fail(err, "turn %d should be here, not turn %d; one has been dropped or moved",
                    reader->turn, chapter->turn);
    if (!*chapter->version ||
        !text_equal(chapter->version, text_excerpt(err->arena, chapter->version, LONGEST_VERSION)))
        return fail(err, "version: expected one line of up to %d characters", LONGEST_VERSION);
    return advance(reader, LONGEST_LINE, err);
}

static bool read_edits_and_orders(struct reader *reader, struct chapter *chapter, struct error *err)
{
    for (struct edit_line edit; is_at(reader, "edit");) {
        if (!take(reader, &edit_part, &edit, err))
            return false;
        list_add(err->arena, &chapter->edits, edit);
    }
    for (struct filed_order order = {0}; is_at(reader, "order");) {
        if (!take(reader, &order_part, &order, err))
            return false;
        list_add(err->arena, &chapter->orders, order);
    }
    return true;
}

static bool read_battles(struct reader *reader, struct chapter *chapter, struct error *err)
{
    for (struct table_battle battle = {.turn = chapter->turn}; is_at(reader, "battle");) {
        if (!take(reader, &battle_part, &battle, err))
            return false;
        if (battle.number <= reader->battle)
            return fail(err, "the battle above does not have a higher number than the last");
        reader->battle = battle.number;
        list_add(err->arena, &chapter->battles, battle);
    }
    return true;
}

/* The lines below a part, as far as the next. */
static const char *read_block(struct reader *reader, const char *name, struct error *err)
{
    struct buffer block = {.arena = err->arena};

    if (!expect(reader, name, err))
        return NULL;
    while (advance(reader, LONGEST_LINE, err)) {
        if (!reader->line.data)
            return expect(reader, "end", err) ? "" : NULL;
        if (text_starts(reader->line.data, PART_OPENING))
            return buffer_text(&block);
        buffer_add(&block, reader->line.data, reader->line.length);
        buffer_add_char(&block, '\n');
    }
    return NULL;
}

static struct world *read_setting(struct reader *reader, struct error *err)
{
    if (!reader->turn || is_at(reader, "setting")) {
        if (!expect(reader, "setting", err) || !advance(reader, LONGEST_SETTING, err))
            return NULL;
        buffer_cut(&reader->setting, 0);
        buffer_add_text(&reader->setting, reader->line.data ? reader->line.data : "");
        if (!advance(reader, LONGEST_LINE, err))
            return NULL;
    }
    if (!expect(reader, "state", err))
        return NULL;

    struct world *world = world_from_source(err->arena, buffer_text(&reader->setting), err);

    if (!world)
        return fail_null_in(err, "the setting above");

    const struct setting *setting = world->setting;
    const int shape[] = {setting->map.grid.width, setting->map.grid.height, setting->sides.count,
                         setting->places.count};

    if (!reader->turn)
        memcpy(reader->shape, shape, sizeof shape);
    return memcmp(reader->shape, shape, sizeof shape) == 0
               ? world
               : fail_null(err, "the setting of turn %d has another map, sides or places",
                           reader->turn);
}

/* The engine adds to a count or a turn that has no limit of its own, and so needs room above it. */
static bool check_counts(const struct world *world, const struct table *table, struct error *err)
{
    row_list rows = table_rows(world, table);

    for (const struct field *field = table->record->fields; field->name; field++) {
        if (field->type != FIELD_WHOLE || field->most != INT_MAX)
            continue;
        EACH (row, rows)
            if (field_get(err->arena, world->setting, field, row).number > LARGEST_COUNT)
                return fail(err, "%s: %s: expected at most %d", table->name, field->name,
                            LARGEST_COUNT);
    }
    return true;
}

static bool read_state(struct world *world, const char *text, struct error *err)
{
    bool sound = snapshot_parse(world, text, err);

    for (const struct table *table = world_tables; sound && table->name; table++)
        sound = check_counts(world, table, err);
    return sound;
}

static bool read_world(struct reader *reader, struct chapter *chapter, int turns_run,
                       struct error *err)
{
    struct world *world = chapter->world = read_setting(reader, err);
    const char *state = world ? read_block(reader, "state", err) : NULL;

    if (!state)
        return false;
    if (!read_state(world, state, err))
        return fail_in(err, "the state of turn %d, which ends here", chapter->turn);

    const char *events = read_block(reader, "events", err);

    if (!events)
        return false;
    if (!events_parse(err->arena, world->setting, events, &world->events, err) ||
        !world_arrange(world, err))
        return fail_in(err, "turn %d, which ends here", chapter->turn);
    if (world->turn != turns_run)
        return fail(err, "turn %d, which ends here, has the state of turn %d", chapter->turn,
                    world->turn);
    for (int i = 0, side; i < chapter->orders.count; i++) {
        if (!setting_find_side(world->setting, chapter->orders.at[i].side, &side, err))
            return fail_in(err, "an order of turn %d", chapter->turn);
        chapter->orders.at[i].side = setting_side_id(world->setting, side);
    }
    return true;
}

static bool read_chapter(struct reader *reader, int turns, struct chapter *chapter,
                         struct error *err)
{
    bool open = reader->turn > turns;

    *chapter = (struct chapter){0};
    if (!read_opening(reader, chapter, err) ||
        (reader->turn &&
         (!read_edits_and_orders(reader, chapter, err) || !read_battles(reader, chapter, err))) ||
        !read_world(reader, chapter, MIN(reader->turn, turns), err) || !expect(reader, "end", err))
        return false;

    const cJSON *end = json_parse(err->arena, reader->line.data, err);

    chapter->altered =
        !text_equal(json_get_text(end, "sha256"), checksum_text(err->arena, reader->checksum));
    reader->turn++;
    reader->taken = 0;
    return end && advance(reader, LONGEST_LINE, err) &&
           (!open || !reader->line.data || fail(err, "there is more after the archive's end"));
}

/* What the file itself says may be in the text, and must not work a terminal. */
static bool locate(const struct reader *reader, struct error *err)
{
    return fail(err, "%s: line %d: %s", reader->path, reader->number,
                text_excerpt(err->arena, err->text, LONGEST_COMPLAINT));
}

static bool load(struct archive *archive, int turn, struct chapter *chapter, struct error *err)
{
    struct reader *reader = archive->source;
    int turns = archive->campaign.turn;
    bool sound = true;

    if (turn < reader->turn)
        sound =
            unzipper_rewind(reader->unzipper, err) && read_head(reader, &(struct archive){0}, err);
    while (sound && reader->turn < turn) {
        struct error brief = {.arena = arena_new()};

        sound = read_chapter(reader, turns, chapter, &brief) || fail(err, "%s", brief.text);
        arena_free(brief.arena);
    }
    return (sound && read_chapter(reader, turns, chapter, err)) || locate(reader, err);
}

struct archive *archive_open(const char *path, struct error *err)
{
    struct archive *archive = NEW(err->arena, struct archive);
    struct reader *reader = NEW(err->arena, struct reader);

    *reader = (struct reader){path, unzipper_open(err->arena, path, err), .setting = {err->arena}};
    *archive = (struct archive){.load = load, .source = reader};
    if (!reader->unzipper)
        return fail_null_in(err, "%s", path);
    return read_head(reader, archive, err) || locate(reader, err) ? archive : NULL;
}

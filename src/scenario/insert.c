/* Which keys may name a file, and laying a fault at that file's door. */
#include "scenario/insert.h"

#include "base/text.h"

#include <string.h>

struct slot {
    const char *key;
    bool (*read_text)(struct inserting *job, const char *text); /* for a key of the map */
    int most_rows;                                              /* these two for a table */
    const struct record *records[2];
};

/* The drawings come first, since the others need to know what the cells are called. */
static const struct slot slots[] = {
    {"rows", .read_text = insert_drawing},
    {"regions", .read_text = insert_drawing},
    {"roads", .read_text = insert_paths},
    {"rivers", .read_text = insert_paths},
    {"railways", .read_text = insert_paths},
    {"waterways", .read_text = insert_paths},
    {"sides", NULL, MOST_SIDES, {&banner_record, &side_entry_record}},
    {"relations", NULL, MOST_RELATIONS, {&relation_record}},
    {"places", NULL, MOST_PLACES, {&place_record}},
    {"regions", NULL, MOST_REGIONS, {&region_record}},
    {"depots", NULL, MOST_DEPOTS, {&depot_record}},
};

static bool make_sketch(struct inserting *job, const cJSON *scenario)
{
    static const char *const keys[] = {"grid", "legend", "rows", "labels"};
    struct setting *sketch = NEW(job->scratch, struct setting);
    struct reading reading = {job->scratch, sketch, job->err, .stored = false};
    cJSON *ground = json_object(job->scratch);

    for (int i = 0; i < COUNT_OF(keys); i++)
        if (json_get(json_get(scenario, "map"), keys[i]))
            json_add_copy(ground, keys[i], json_get(json_get(scenario, "map"), keys[i]));
    job->sketch = sketch;
    return rules_read(&reading, &sketch->rules, json_get(scenario, "rules"), "/rules") &&
           map_read(&reading, &sketch->map, ground, "/map");
}

static bool read_slot(struct inserting *job, const struct slot *slot, const char *text)
{
    struct sheet_form form = {slot->key, slot->most_rows, {0}};

    if (slot->read_text)
        return slot->read_text(job, text);
    for (int i = 0; i < COUNT_OF(slot->records) && slot->records[i]; i++)
        sheet_form_add(job->scratch, &form, slot->records[i]);
    return insert_table(job, &form, text);
}

static bool fill_slot(struct inserting *job, struct origin *origin, cJSON *scenario,
                      const struct slot *slot, insert_list *inserts)
{
    cJSON *parent = slot->read_text ? json_get(scenario, "map") : scenario;
    const char *name = json_get_text(parent, slot->key);

    if (!name)
        return true;
    if (text_equal(slot->key, "rows") && json_get(json_get(parent, "legend"), " "))
        return fail(job->err, "/map/legend: a text map passes over blanks, so a blank cannot stand "
                              "for a terrain; choose another character");
    if (slot->read_text != insert_drawing && !job->sketch && !make_sketch(job, scenario))
        return false;

    struct insert *insert = NEW(job->arena, struct insert);

    insert->path = json_path(job->arena, slot->read_text ? "/map" : "", slot->key);
    insert->file = arena_strdup(job->arena, name);
    insert->has_columns = !slot->read_text;

    const char *text = origin_read(job->scratch, origin, insert->file, job->err);

    if (!text)
        return fail_in(job->err, "%s", insert->path);
    cJSON_DeleteItemFromObjectCaseSensitive(parent, slot->key);
    job->list = json_add_array(parent, slot->key);
    job->insert = insert;
    list_add(job->arena, inserts, insert);
    return read_slot(job, slot, text) || fail_in(job->err, "%s", insert->file);
}

bool insert_files(struct arena *arena, struct origin *origin, cJSON *scenario, insert_list *inserts,
                  struct error *err)
{
    /* Without these there is nothing to read the files by, and setting_read will say so. */
    if (!json_get(scenario, "rules") || !cJSON_IsObject(json_get(scenario, "map")))
        return true;

    struct inserting job = {.arena = arena, .scratch = arena_new(), .err = err};
    bool done = true;

    for (int i = 0; done && i < COUNT_OF(slots); i++)
        done = fill_slot(&job, origin, scenario, &slots[i], inserts);
    arena_free(job.scratch);
    return done;
}

/* The last of the steps that is a key: "recruits" in recruits/2, "military" in morale/military. */
static const char *column_of(text_list steps)
{
    for (int i = steps.count - 1; i > 1; i--)
        if (*steps.at[i] > '9')
            return steps.at[i];
    return NULL;
}

static void blame(const struct insert *insert, const char *below, struct error *err)
{
    const char *cause = strstr(below, ": ");
    int entry;

    if (!cause)
        return;

    const char *pointer = arena_copy(err->arena, below, (size_t)(cause - below));
    text_list steps = text_split(err->arena, pointer, '/');

    err->text = cause + strlen(": ");
    if (insert->has_columns && column_of(steps))
        error_locate(err, "column \"%s\"", column_of(steps));
    if (steps.count > 1 && text_to_int(steps.at[1], 0, insert->lines.count - 1, &entry))
        error_locate(err, "line %d", insert->lines.at[entry]);
    error_locate(err, "%s", insert->file);
}

void insert_blame(insert_list inserts, struct error *err)
{
    EACH (insert, inserts) {
        size_t length = strlen(insert->path);

        if (text_starts(err->text, insert->path) &&
            (err->text[length] == '/' || err->text[length] == ':')) {
            blame(insert, err->text + length, err);
            return;
        }
    }
}

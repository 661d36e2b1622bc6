#include "play/case.h"

#include "base/text.h"
#include "play/play.h"
#include "play/results.h"
#include "view/view.h"

enum { RESULT_FORMAT = 1, MOST_REPEATS = 1000, MOST_ENTRIES = 100000, MOST_FACES = 1000 };

struct case_turn {
    int repeat;
};

struct case_head {
    text_list covers;
    const char *seed;
};

struct umpire {
    struct arena *arena;
    struct world *world;
    struct reading reading;
    struct dice dice;
    struct verdict *verdict;
};

/* clang-format off */

static const struct record turn_record = RECORD(struct case_turn,
    FIELD(struct case_turn, repeat, FIELD_WHOLE, .least = 1, .most = MOST_REPEATS, .usual = 1),
    ELSEWHERE("title"), ELSEWHERE("orders"), ELSEWHERE("dice"), ELSEWHERE("results"),
    ELSEWHERE("expect"), ELSEWHERE("events"), ELSEWHERE("no_events"));

static const struct record head_record = RECORD(struct case_head,
    FIELD(struct case_head, covers, FIELD_LIST, .most = MOST_ENTRIES,
          .element = ELEMENT(const char *, FIELD_TEXT)),
    FIELD(struct case_head, seed, FIELD_TEXT));

/* clang-format on */

static bool check_rule_name(const struct umpire *umpire, const char *name, struct error *err)
{
    text_list names = engine_rule_names(umpire->arena, &umpire->world->setting->rules);

    EACH (rule, names)
        if (text_equal(rule, name))
            return true;
    return fail(err, "the engine has no rule \"%s\"%s", name,
                text_suggest(err->arena, name, names));
}

static void warn_of_rule_name(struct umpire *umpire, const char *name, const char *path)
{
    struct error slip = {.arena = umpire->arena};

    if (name && !check_rule_name(umpire, name, &slip))
        list_add(umpire->arena, &umpire->verdict->warnings,
                 arena_printf(umpire->arena, "%s: %s", path, slip.text));
}

static bool add_face(struct umpire *umpire, struct loaded_dice *loaded, const cJSON *json)
{
    static const struct field face_field = {
        .type = FIELD_WHOLE, .least = 1, .most = MOST_FACES, .flags = FIELD_REQUIRED};
    struct value value;
    int face = 0;

    if (!value_from_json(umpire->arena, json, &value, umpire->reading.err) ||
        !field_set(&umpire->reading, &face_field, &face, value))
        return false;
    list_add(umpire->arena, &loaded->faces, face);
    return true;
}

static bool load_dice(struct umpire *umpire, const cJSON *json, const char *path)
{
    struct error *err = umpire->reading.err;
    const cJSON *item;

    umpire->dice.loaded.count = 0;
    if (!expect_object(json, path, err))
        return false;
    cJSON_ArrayForEach (item, json) {
        struct loaded_dice loaded = {.rule = item->string, .repeat = !cJSON_IsArray(item)};
        bool sound = check_rule_name(umpire, item->string, err) &&
                     (!loaded.repeat || add_face(umpire, &loaded, item));

        for (const cJSON *face = item->child; sound && face; face = face->next)
            sound = add_face(umpire, &loaded, face);
        if (!sound)
            return fail_in(err, "%s", json_path(umpire->arena, path, item->string));
        list_add(umpire->arena, &umpire->dice.loaded, loaded);
    }
    return true;
}

static bool read_sides_orders(struct umpire *umpire, const cJSON *json, order_list *orders)
{
    struct error *err = umpire->reading.err;
    text_list lines = {0};
    int side;

    if (!setting_find_side(umpire->world->setting, json->string, &side, err))
        return false;
    if (!cJSON_IsArray(json))
        return fail(err, "expected a list of orders in [ ], each in quotes");
    for (const cJSON *line = json->child; line; line = line->next) {
        if (!cJSON_IsString(line))
            return fail(err, "expected each order in quotes");
        list_add(umpire->arena, &lines, line->valuestring);
    }
    return play_read_orders(umpire->arena, umpire->world, side, lines, orders, err);
}

static bool read_orders(struct umpire *umpire, const cJSON *json, const char *path,
                        order_list *orders)
{
    const cJSON *item;

    if (!expect_object(json, path, umpire->reading.err))
        return false;
    cJSON_ArrayForEach (item, json)
        if (!read_sides_orders(umpire, item, orders))
            return fail_in(umpire->reading.err, "%s", json_path(umpire->arena, path, item->string));
    return true;
}

static bool read_results(struct umpire *umpire, const cJSON *json, const char *path,
                         struct results *results)
{
    struct error *err = umpire->reading.err;
    const cJSON *item;

    if (!expect_object(json, path, err))
        return false;
    cJSON_ArrayForEach (item, json) {
        struct known_result known = {0};
        bool several = cJSON_IsArray(item);

        if (!setting_find_cell(results->setting, item->string, &known.at, err))
            return fail_in(err, "%s", path);
        for (const cJSON *one = several ? item->child : item; one;
             one = several ? one->next : NULL) {
            if (!cJSON_IsString(one))
                return fail(err, "%s: expected a result in quotes, or a list of them",
                            json_path(umpire->arena, path, item->string));
            known.text = one->valuestring;
            list_add(umpire->arena, &results->known, known);
        }
    }
    return true;
}

static void add_view(cJSON *parent, const char *key, const struct world *world, int viewer)
{
    struct arena *scratch = arena_new();

    json_add_copy(parent, key, view_json(scratch, view_build(scratch, world, viewer)));
    arena_free(scratch);
}

static void add_segment(void *segments, const struct world *world)
{
    add_view(segments, NULL, world, UMPIRE);
}

static const cJSON *play_turn(struct umpire *umpire, const cJSON *json, const char *path)
{
    struct world *world = umpire->world;
    cJSON *result = json_add_object(json_get(umpire->verdict->result, "turns"), NULL);
    struct onlooker onlooker = {add_segment, json_add_array(result, "segments")};
    const char *results_path = json_path(umpire->arena, path, "results");
    struct results results = {umpire->arena, .setting = world->setting};
    struct dice dice = umpire->dice;
    order_list orders = {0};

    if (!read_results(umpire, json_get(json, "results"), results_path, &results) ||
        !read_orders(umpire, json_get(json, "orders"), json_path(umpire->arena, path, "orders"),
                     &orders))
        return NULL;
    dice.tabletop = results_tabletop(&results);
    if (!engine_play(world, orders, &dice, &onlooker, umpire->reading.err))
        return fail_null_in(umpire->reading.err, "%s", path);
    if (!results_all_fitted(&results, umpire->reading.err))
        return fail_null_in(umpire->reading.err, "%s", results_path);
    add_view(result, "state", world, UMPIRE);

    cJSON *events = json_add_array(result, "events");
    cJSON *views = json_add_object(result, "views");

    EACH (event, world->events)
        event_add_to_json(events, world->setting, event);
    EACH (side, world->sides)
        add_view(views, setting_side_id(world->setting, side->id), world, side->id);
    return result;
}

static const char *shown(struct umpire *umpire, const cJSON *json)
{
    return json && !cJSON_IsNull(json) ? json_text(umpire->arena, json, JSON_COMPACT) : "nothing";
}

static bool is_as_expected(const cJSON *found, const cJSON *expected)
{
    return cJSON_IsNull(expected) ? !found : cJSON_Compare(found, expected, true);
}

static bool check_values(struct umpire *umpire, const cJSON *json, const cJSON *result,
                         const char *path)
{
    const cJSON *expected;

    if (!expect_object(json, path, umpire->reading.err))
        return false;
    cJSON_ArrayForEach (expected, json) {
        const cJSON *found = json_pointer(umpire->arena, result, expected->string);

        if (*expected->string != '/')
            return fail(umpire->reading.err, "%s: \"%s\" is no JSON pointer; begin it with \"/\"",
                        path, expected->string);
        if (!is_as_expected(found, expected))
            list_add(umpire->arena, &umpire->verdict->failures,
                     arena_printf(umpire->arena, "%s: %s: expected %s, but found %s", path,
                                  expected->string, shown(umpire, expected), shown(umpire, found)));
    }
    return true;
}

static const cJSON *find_event(const cJSON *events, const cJSON *pattern)
{
    for (const cJSON *event = events->child; event; event = event->next) {
        const cJSON *key = pattern->child;

        while (key && is_as_expected(json_get(event, key->string), key))
            key = key->next;
        if (!key)
            return event;
    }
    return NULL;
}

static bool check_events(struct umpire *umpire, const cJSON *json, const cJSON *result,
                         const char *path, bool wanted)
{
    const cJSON *pattern;
    int i = 0;

    if (!expect_list(json, path, umpire->reading.err))
        return false;
    cJSON_ArrayForEach (pattern, json) {
        const char *pattern_path = json_path_index(umpire->arena, path, i++);

        if (!expect_object(pattern, pattern_path, umpire->reading.err))
            return false;

        const cJSON *event = find_event(json_get(result, "events"), pattern);

        warn_of_rule_name(umpire, json_get_text(pattern, "rule"), pattern_path);
        if (wanted != (event != NULL))
            list_add(umpire->arena, &umpire->verdict->failures,
                     arena_printf(umpire->arena, "%s: %s %s", pattern_path,
                                  wanted ? "no event matches" : "this event was not to happen:",
                                  shown(umpire, wanted ? pattern : event)));
    }
    return true;
}

static bool play_entry(struct umpire *umpire, const cJSON *json, const char *path)
{
    struct arena *arena = umpire->arena;
    struct case_turn *turn = record_new(arena, &turn_record);
    const cJSON *result = NULL;

    if (!record_read(&umpire->reading, &turn_record, turn, json, path) ||
        !load_dice(umpire, json_get(json, "dice"), json_path(arena, path, "dice")))
        return false;
    do {
        result = play_turn(umpire, json, path);
    } while (result && --turn->repeat);
    return result &&
           check_values(umpire, json_get(json, "expect"), result,
                        json_path(arena, path, "expect")) &&
           check_events(umpire, json_get(json, "events"), result, json_path(arena, path, "events"),
                        true) &&
           check_events(umpire, json_get(json, "no_events"), result,
                        json_path(arena, path, "no_events"), false);
}

static bool read_head(struct umpire *umpire, const cJSON *json)
{
    cJSON *own_keys = json_object(umpire->arena);
    struct case_head head = {0};

    for (const struct field *field = head_record.fields; field->name; field++)
        if (json_get(json, field->name))
            json_add_copy(own_keys, field->name, json_get(json, field->name));
    if (!record_read(&umpire->reading, &head_record, &head, own_keys, ""))
        return false;
    EACH (rule, head.covers)
        warn_of_rule_name(umpire, rule, "/covers");
    umpire->dice.seed = seed_from_text(head.seed ? head.seed : "");
    return true;
}

static bool adjudicate(struct umpire *umpire, const cJSON *json)
{
    struct error *err = umpire->reading.err;
    const cJSON *turns = json_get(json, "turns");
    int i = 0;

    if (!expect_list(turns, "/turns", err))
        return false;
    if (!turns || !turns->child)
        return fail(err, "a case needs at least one turn in \"turns\"");
    if (!read_head(umpire, json) || !engine_begin(umpire->world, &umpire->dice, err))
        return false;
    for (const cJSON *turn = turns->child; turn; turn = turn->next)
        if (!play_entry(umpire, turn, json_path_index(umpire->arena, "/turns", i++)))
            return false;
    return true;
}

bool case_adjudicate(struct arena *arena, const struct scenario *scenario, struct verdict *verdict,
                     struct error *err)
{
    struct umpire umpire = {.arena = arena,
                            .world = scenario->world,
                            .reading = {arena, scenario->world->setting, err, .stored = false},
                            .verdict = verdict};

    *verdict = (struct verdict){.result = json_object(arena)};
    json_add_int(verdict->result, "format", RESULT_FORMAT);
    json_add_array(verdict->result, "turns");
    return adjudicate(&umpire, scenario->json) || fail_in(err, "%s", scenario->path);
}

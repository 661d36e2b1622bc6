/* One reader's copy of his side's report, in which his own command comes first. */
#include "report/writer.h"

enum { MOST_HEADLINES = 6, MOST_ATTENTION = 6 };

struct reader {
    struct writer writer;
    const struct report *report;
    const struct index *command;
};

static bool commands(const struct reader *reader, const char *force)
{
    return force && index_get(reader->command, force);
}

static void add_forces(const struct reader *reader, cJSON *data)
{
    cJSON *command = json_add_array(data, "command");
    cJSON *others = json_add_array(data, "forces");
    const cJSON *json = reader->report->forces->child;

    EACH (force, reader->writer.side->forces) {
        json_lend(commands(reader, force->id) ? command : others, NULL, json);
        json = json->next;
    }
    json_add_bool(data, "has_command", command->child);
    json_add_bool(data, "has_others", others->child || !command->child);
}

static passage_list own_first(const struct reader *reader, passage_list passages, bool others)
{
    passage_list chosen = {0};

    if (!reader->command->used)
        return passages;
    EACH (passage, passages)
        if (commands(reader, passage.force))
            list_add(reader->writer.arena, &chosen, passage);
    EACH (passage, passages)
        if (!passage.force || (others && !commands(reader, passage.force)))
            list_add(reader->writer.arena, &chosen, passage);
    return chosen;
}

static void add_notes(const struct reader *reader, cJSON *data, const char *key, passage_list notes,
                      int most)
{
    struct arena *arena = reader->writer.arena;
    cJSON *list = json_add_array(data, key);
    cJSON *further = json_add_array(data, arena_printf(arena, "further_%s", key));

    for (int i = 0; i < notes.count; i++)
        json_add_text(i < most ? list : further, NULL, notes.at[i].text);
    json_add_bool(data, arena_printf(arena, "has_%s", key), notes.count);
    json_add_int(data, arena_printf(arena, "more_%s", key), MAX(notes.count - most, 0));
}

static void add_segment(const struct reader *reader, cJSON *segments, passage_list paragraphs,
                        int segment)
{
    bool marching = segment != OPENING && segment != CLOSE;
    cJSON *json = json_add_object(segments, NULL);
    cJSON *texts = json_add_array(json, "paragraphs");
    cJSON *subjects = json_add_array(json, "subjects");

    json_add_bool(json, "opening", segment == OPENING);
    json_add_bool(json, "close", segment == CLOSE);
    json_add_int(json, "number", marching ? segment : 0);
    EACH (paragraph, paragraphs) {
        if (paragraph.rank == segment) {
            json_add_text(texts, NULL, paragraph.text);
            add_force_name(&reader->writer, subjects, NULL, paragraph.force);
        }
    }
    if (!marching && !texts->child)
        cJSON_Delete(cJSON_DetachItemViaPointer(segments, json));
}

static void add_sketch(const struct reader *reader, cJSON *data)
{
    struct arena *arena = reader->writer.arena;
    const struct theatres *theatres = &reader->report->theatres;
    force_list forces = {0};

    for (int own = 1; own >= 0; own--)
        EACH (force, theatres->forces)
            if (commands(reader, force->id) == own)
                list_add(arena, &forces, force);
    write_sketch(&reader->writer, theatres_of(arena, theatres, reader->command, 1).at[0]->window,
                 forces, data);
}

void report_address(struct arena *arena, const struct report *report, const struct index *command,
                    cJSON *data)
{
    struct reader reader = {writer_for(arena, report->view), report, command};
    passage_list paragraphs = own_first(&reader, report->paragraphs, true);
    cJSON *segments = json_add_array(data, "segments");

    for (int segment = OPENING; report->view->turn && segment <= CLOSE; segment++)
        add_segment(&reader, segments, paragraphs, segment);
    add_forces(&reader, data);
    add_notes(&reader, data, "attention", own_first(&reader, report->attention, false),
              MOST_ATTENTION);
    add_notes(&reader, data, "headlines", own_first(&reader, report->headlines, true),
              MOST_HEADLINES);
    add_sketch(&reader, data);
    json_lend_members(data, report->shared);
}

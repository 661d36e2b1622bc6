/*
 * The headlines, and what needs attention. The templates decide: each line that one gives is a
 * note, and begins with a digit from 1, for what matters most, to 9.
 */
#include "report/writer.h"

#include "base/text.h"
#include "report/dispatches.h"

enum { LEAST_RANK = 9 };

struct notebook {
    const struct writer *writer;
    const struct templates *templates;
    struct error *err;
    passage_list ranked[LEAST_RANK + 1];
    struct index written;
};

static bool take_notes(struct notebook *book, const char *name, const cJSON *data,
                       const char *force)
{
    struct arena *arena = book->writer->arena;
    const char *text = templates_render(arena, book->templates, name, data, book->err);
    text_list lines = text ? text_lines(arena, text) : (text_list){0};

    EACH (line, lines) {
        if (!*line)
            continue;

        bool has_rank = line[0] >= '1' && line[0] <= '9' && line[1] == ' ';
        struct passage note = {text_trim(arena, has_rank ? line + 2 : line), force,
                               has_rank ? line[0] - '0' : LEAST_RANK};

        if (*note.text && !index_get(&book->written, note.text)) {
            index_put(arena, &book->written, note.text, book);
            list_add(arena, &book->ranked[note.rank], note);
        }
    }
    return text;
}

static bool note_events(struct notebook *book)
{
    struct arena *arena = book->writer->arena;

    EACH (event, book->writer->side->events) {
        const char *name = arena_printf(arena, "headlines/%s", event->rule);

        if (!templates_have(book->templates, name))
            continue;

        cJSON *data = json_object(arena);

        dispatch_facts(arena, book->writer->view, event, data);
        if (!take_notes(book, name, data, event->force))
            return false;
    }
    return true;
}

static bool note_standing(struct notebook *book, const struct report *report)
{
    const cJSON *json = report->forces->child;

    EACH (force, book->writer->side->forces) {
        if (!take_notes(book, "attention/force", json, force->id))
            return false;
        json = json->next;
    }
    return take_notes(book, "attention/side", report->shared, NULL);
}

static passage_list in_order(const struct notebook *book)
{
    passage_list notes = {0};

    for (int rank = 1; rank <= LEAST_RANK; rank++)
        EACH (note, book->ranked[rank])
            list_add(book->writer->arena, &notes, note);
    return notes;
}

bool write_notes(const struct writer *writer, const struct templates *templates,
                 passage_list warnings, struct report *report, struct error *err)
{
    struct notebook news = {writer, templates, .err = err};
    struct notebook cares = news;

    EACH (warning, warnings)
        list_add(writer->arena, &cares.ranked[warning.rank], warning);
    if (!note_events(&news) ||
        (writer->side->result == RESULT_PLAYING && !note_standing(&cares, report)))
        return false;
    report->headlines = in_order(&news);
    report->attention = in_order(&cares);
    return true;
}

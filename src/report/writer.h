/* What the files that describe a report share. */
#ifndef REPORT_WRITER_H
#define REPORT_WRITER_H

#include "report/report.h"
#include "world/regroup.h"

struct writer {
    struct arena *arena;
    const struct view *view;
    const struct setting *setting;
    const struct side *side;
    const char *surname; /* which a side's own report leaves off its forces' names */
};

static inline struct writer writer_for(struct arena *arena, const struct view *view)
{
    return (struct writer){arena, view, view->setting, view->side,
                           regroup_surname(arena, view->setting, view->side->id)};
}

static inline void add_force_name(const struct writer *writer, cJSON *json, const char *key,
                                  const char *id)
{
    json_add_text(json, key, regroup_short_name(writer->arena, writer->surname, id));
}

static inline void add_cell(const struct writer *writer, cJSON *json, const char *key, int cell)
{
    json_add_text(json, key, setting_cell_name(writer->arena, writer->setting, cell));
}

/* NULL for NOBODY. */
static inline const char *side_name(const struct writer *writer, int side)
{
    return setting_side_name(writer->setting, side);
}

/* Fills a list. */
void write_forces(const struct writer *writer, cJSON *forces);
void write_reinforcements(const struct writer *writer, cJSON *data);

/* Adds the morale of each track, and its "history". */
void write_morale(const struct writer *writer, cJSON *data);

/* Adds "sketch". The first of `forces` to be in the window get numbers. */
void write_sketch(const struct writer *writer, struct window window, force_list forces,
                  cJSON *data);

/* Fills the report's headlines and attention, once the rest of it is there. */
bool write_notes(const struct writer *writer, const struct templates *templates,
                 passage_list warnings, struct report *report, struct error *err);

/* Adds "brigades" to a force, under rules that have them. */
void write_brigades(const struct writer *writer, cJSON *json, const struct force *force);

/* Adds a force's "chain" of command, and how it stands under the other rules for armies. */
void write_army(const struct writer *writer, cJSON *json, const struct force *force);

/* Adds "identified": what sight, scouts and spies have told of others' units. */
void write_identified(const struct writer *writer, cJSON *data);

/* Adds "money", if the campaign has any. */
void write_treasury(const struct writer *writer, cJSON *data);

#endif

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
    return side == NOBODY ? NULL : writer->setting->sides.at[side].name;
}

/* Adds "forces" and "reinforcements". */
void write_brigades(const struct writer *writer, cJSON *json, const struct force *force);
void write_forces(const struct writer *writer, cJSON *data);

/* Adds "money", if the campaign has any. */
void write_treasury(const struct writer *writer, cJSON *data);

#endif

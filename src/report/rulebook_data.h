/* What the files that describe a rulebook share. See docs/reference/templates.md. */
#ifndef REPORT_RULEBOOK_DATA_H
#define REPORT_RULEBOOK_DATA_H

#include "report/rulebook.h"

struct book {
    struct arena *arena;
    const struct setting *setting;
    const struct rules *rules;
};

/* Adds each field under its own name, in the form that a sentence wants. What is off is null. */
void book_add_record(const struct book *book, cJSON *json, const struct record *record,
                     const void *holder);

/* Adds "tables": those whose headings must be worked out. */
void book_add_tables(const struct book *book, cJSON *data);

/* Adds "presets", in sentences; it is null if the rules have none. */
void book_add_presets(const struct book *book, cJSON *data);

/* Adds "has", and makes null those sections of the rules that cannot arise in this scenario. */
void book_add_scope(const struct book *book, cJSON *data);

/* After the tables. */
void book_add_melee(const struct book *book, cJSON *data);

/* Gives its rows. The columns are headed with `count` numbers, from `first` up. */
cJSON *add_table(cJSON *tables, const char *name, int first, int count);

/* Gives its cells. */
cJSON *add_row(cJSON *rows, const char *head);

#endif

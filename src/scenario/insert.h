/*
 * Puts the text maps and tables that a scenario names into its JSON, so that one reader checks both
 * forms and a campaign needs no file. Where each entry came from is kept, for errors.
 */
#ifndef SCENARIO_INSERT_H
#define SCENARIO_INSERT_H

#include "scenario/parts.h"
#include "scenario/sheet.h"

/* A file that has become a list. */
struct insert {
    const char *path; /* of the list in the JSON */
    const char *file;
    bool has_columns;
    int_list lines; /* of each entry */
};

typedef LIST(struct insert *) insert_list;

/* The scenario's "rules" must be a whole ruleset. Its forces are left to muster_from_table. */
bool insert_files(struct arena *arena, struct origin *origin, cJSON *scenario, insert_list *inserts,
                  struct error *err);

/*
 * If the error begins with a JSON path into such a list, names the file, line and column instead.
 */
void insert_blame(insert_list inserts, struct error *err);

/* One file on its way into a list. */
struct inserting {
    struct arena *arena;
    struct arena *scratch;
    const struct setting *sketch; /* the rules and the bare map; NULL while a map is read */
    struct insert *insert;
    cJSON *list;
    struct error *err;
};

/* One character a cell; one path a line; one object a row. */
bool insert_drawing(struct inserting *job, const char *text);
bool insert_paths(struct inserting *job, const char *text);
bool insert_table(struct inserting *job, const struct sheet_form *form, const char *text);

#endif

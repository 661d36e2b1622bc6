/* Running statements, for the files of store/. Values are always bound, and never pasted in. */
#ifndef STORE_SQL_H
#define STORE_SQL_H

#include "base/index.h"
#include "base/list.h"
#include "store/store.h"

#include <sqlite3.h>

enum { APPLICATION_ID = 0x47414C50 /* "GALP" */, LOCK_WAIT_SECONDS = 20 };

struct store {
    struct arena *arena;
    sqlite3 *db;
    const char *path;
    struct index statements; /* by their text */
    struct arena *fault_arena;
    const char *fault;
    bool may_recover;
    int faults;
};

/* `mode` is SQLITE_OPEN_READONLY or SQLITE_OPEN_READWRITE. Failure is the store's first fault. */
struct store *sql_connect(struct arena *arena, const char *path, int mode);

/* Statements that take no arguments, and are not kept for another time. */
void sql_script(struct store *store, const char *sql);

struct argument {
    enum { ARGUMENT_END, ARGUMENT_NULL, ARGUMENT_INT, ARGUMENT_TEXT, ARGUMENT_BLOB } type;
    int64_t number;
    struct bytes bytes;
};

/* OPT is NULL for 0, as TEXT and BLOB are for NULL. */
#define INT(n) ((struct argument){.type = ARGUMENT_INT, .number = (n)})
#define OPT(n) ((struct argument){.type = (n) ? ARGUMENT_INT : ARGUMENT_NULL, .number = (n)})
#define TEXT(t) ((struct argument){.type = ARGUMENT_TEXT, .bytes = {.data = (t)}})
#define BLOB(b) ((struct argument){.type = ARGUMENT_BLOB, .bytes = (b)})
#define WITH(...) ((const struct argument[]){__VA_ARGS__, {0}})

/* A statement being stepped. Its columns are read in order, by the functions below. */
struct query {
    struct store *store;
    sqlite3_stmt *statement; /* NULL once it is finished, or has failed */
    int column;
};

/* `arguments` come from WITH, or are NULL. Step it until sql_next is false, or call sql_stop. */
struct query sql_query(struct store *store, const char *sql, const struct argument *arguments);
bool sql_next(struct query *query);
void sql_stop(struct query *query);

/* Runs a statement that gives no rows, and leaves it ready for other values, or stopped if it
 * fails. */
void sql_repeat(struct query *query);

/* NULL reads as 0, NULL and no bytes. */
int64_t sql_int(struct query *query);
const char *sql_text(struct arena *arena, struct query *query);
struct bytes sql_blob(struct arena *arena, struct query *query);

/* The place of the column's text in `names`, which ends in NULL. */
unsigned sql_choice(struct query *query, const char *const *names);

/* Returns the number of rows changed. */
int sql_run(struct store *store, const char *sql, const struct argument *arguments);
row_id sql_insert(struct store *store, const char *sql, const struct argument *arguments);

/* The first column of the first row; 0 or NULL if there is none. */
int64_t sql_one_int(struct store *store, const char *sql, const struct argument *arguments);
const char *sql_one_text(struct arena *arena, struct store *store, const char *sql,
                         const struct argument *arguments);

/* The same, unpacked. Its absence is a fault. */
struct bytes sql_one_packed(struct arena *arena, struct store *store, const char *sql,
                            const struct argument *arguments);

/* fault.c */

#define DAMAGED "it is damaged (%s); give \"galloper restore\" a sound backup"

/* Records SQLite's last error as the store's fault, or else `damage`. */
void sql_fault(struct store *store, const char *damage);

/* Records a fault if the file has left its path, where others would look for what we write. */
void sql_check_place(struct store *store);

/* Fails with the first of a store's files, or its folder, that may not be written. */
bool sql_may_write(const char *path, struct error *err);

/* What SQLite adds to a store's path for each of its files: "" first, and NULL last. */
extern const char *const sql_file_endings[];

#endif

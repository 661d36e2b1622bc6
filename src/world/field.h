/*
 * Field tables. A struct of the game declares its members once, as a `struct record`, and the
 * scenario reader, the snapshots, the store and the JSON of a view all walk that declaration. To
 * give forces a new figure, add the member, a line to their record and a column to the schema.
 */
#ifndef WORLD_FIELD_H
#define WORLD_FIELD_H

#include "base/list.h"
#include "world/value.h"

enum { NOBODY = -1, NOWHERE = -1, LONGEST_NAME = 60 };

struct setting;

enum field_type {
    FIELD_WHOLE,     /* int, from `least` to `most` */
    FIELD_FIXED,     /* fixed, likewise */
    FIELD_BOOL,      /* bool */
    FIELD_TEXT,      /* const char *, or NULL */
    FIELD_AMOUNT,    /* the same, but a whole number may be given bare */
    FIELD_NAME,      /* the same: one short line that a player can type */
    FIELD_CHOICE,    /* an enum, by its place in `choices` */
    FIELD_CELL,      /* int, or NOWHERE */
    FIELD_SPOT,      /* int, or NO_SPOT */
    FIELD_SIDE,      /* int, or NOBODY */
    FIELD_PLACE,     /* const struct place * */
    FIELD_UNIT_TYPE, /* const struct unit_type * */
    FIELD_ROUTE,     /* step_list */

    /* These are only ever read, from rulesets and scenarios. */
    FIELD_RECORD,     /* a struct, by `record` */
    FIELD_ARRAY,      /* exactly `most` of `element` */
    FIELD_LIST,       /* a LIST of `least` to `most` of `element` */
    FIELD_DICTIONARY, /* a LIST of `record`, whose first member is the key; in order of key */
    FIELD_ELSEWHERE,  /* a known key that other code reads */
};

enum field_flag {
    FIELD_REQUIRED = 1,
    FIELD_KEY = 2,    /* with the record's other keys, it names the row */
    FIELD_PLAYED = 4, /* it comes about in play, and a scenario cannot give it */
    FIELD_QUIET = 8,  /* a view leaves it out while it has its usual value */
};

struct field {
    const char *name;
    enum field_type type;
    size_t offset;
    size_t size;
    unsigned flags;
    int least;
    int most;
    int usual; /* of a whole number that is left out */
    unsigned
        system; /* if not 0, it is required only where the record's first field has this choice */
    const char *const *choices;
    const struct record *record;
    const struct field *element;
    const char *table; /* the store keeps it in this table, beside the record's own */
};

/* The fields end with a zeroed one. */
struct record {
    size_t size;
    const struct field *fields;
};

#define FIELD_AS(key, holder, member, ...)                                                         \
    {                                                                                              \
        .name = key, .offset = offsetof(holder, member), .size = sizeof(((holder *)0)->member),    \
        .type = __VA_ARGS__                                                                        \
    }
#define FIELD(holder, member, ...) FIELD_AS(#member, holder, member, __VA_ARGS__)
#define ELSEWHERE(key)                                                                             \
    {                                                                                              \
        .name = key, .type = FIELD_ELSEWHERE                                                       \
    }
#define ELEMENT(c_type, ...) (&(const struct field){.size = sizeof(c_type), .type = __VA_ARGS__})
#define RECORD(holder, ...)                                                                        \
    {                                                                                              \
        sizeof(holder), (const struct field[])                                                     \
        {                                                                                          \
            __VA_ARGS__,                                                                           \
            {                                                                                      \
                0                                                                                  \
            }                                                                                      \
        }                                                                                          \
    }

/* Where what is read goes, and what its names refer to. */
struct reading {
    struct arena *arena;
    const struct setting *setting;
    struct error *err;
    bool stored; /* it was written by us, and so may hold FIELD_PLAYED fields */
};

struct value field_get(struct arena *arena, const struct setting *setting,
                       const struct field *field, const void *holder);

/* Checks the value and copies what it needs. No value leaves the member as it is. */
bool field_set(struct reading *reading, const struct field *field, void *holder,
               struct value value);

/* The type of the values that field_get gives. */
enum value_type field_value_type(const struct field *field);
bool field_is_usual(const struct field *field, struct value value);

/* Gives every field the value that it has when left out. */
void record_clear(const struct record *record, void *holder);
void *record_new(struct arena *arena, const struct record *record) NEVER_NULL;
const struct field *record_field(const struct record *record, const char *name);

/* Reads an object over a cleared struct. Errors begin with the JSON path below `path`. */
bool record_read(struct reading *reading, const struct record *record, void *holder,
                 const cJSON *json, const char *path);

/* Fails unless `json` is a list, an object, or absent, as the name says. */
bool expect_list(const cJSON *json, const char *path, struct error *err);
bool expect_object(const cJSON *json, const char *path, struct error *err);

#endif

/* The field table of a ruleset, and the words in which its sections are declared. */
#ifndef WORLD_RULES_RECORDS_H
#define WORLD_RULES_RECORDS_H

#include "world/record.h"

/* Within a section that is there, every number must be: a zero could be divided by. */
#define NEED(holder, member, ...) FIELD(holder, member, __VA_ARGS__, .flags = FIELD_REQUIRED)
#define WHOLE(from, to) FIELD_WHOLE, .least = (from), .most = (to)
#define NUMBER(from, to) FIELD_FIXED, .least = (from), .most = (to)
#define SECTION(of) FIELD_RECORD, .record = &(of)
#define LIST_OF(from, to, ...)                                                                     \
    FIELD_LIST, .least = (from), .most = (to), .element = ELEMENT(__VA_ARGS__)
#define BY_SEASON(to) FIELD_ARRAY, .most = SEASONS, .element = ELEMENT(fixed, NUMBER(0, to))
#define RATIO FIELD_ARRAY, .most = 2, .element = ELEMENT(int, WHOLE(1, 1000))
#define PERCENTAGES LIST_OF(1, 100, int_list, LIST_OF(1, 100, int, WHOLE(0, 100)))

/* A key that only one `system` needs. */
#define NEED_FOR(kind, holder, member, ...) NEED(holder, member, __VA_ARGS__, .system = (kind))

extern const struct record rules_record;
extern const struct record terrain_record;
extern const struct record unit_type_record;

#endif

/*
 * What happened in a turn. An event has one witness, and holds only what that side may know: where
 * two sides see one thing, each has an event of its own. So the fog is settled when it is recorded.
 */
#ifndef WORLD_EVENT_H
#define WORLD_EVENT_H

#include "world/setting.h"

/* The parts of a turn. The segments are 1 to SEGMENTS. */
enum { OPENING = 0, MARCHING_SEGMENTS = 2, SEGMENTS = 3, CLOSE = 4 };

struct fact {
    const char *name;
    struct value value;
};

struct event {
    const char *rule;
    int segment;
    int side;          /* or NOBODY, for what the umpire alone may know */
    const char *force; /* one of the witness's own, or NULL */
    int at;            /* or NOWHERE */
    LIST(struct fact) facts;
};

typedef LIST(struct event *) event_list;

/* NULL if it has none of that name. */
const struct value *event_fact(const struct event *event, const char *name);
/* Its text, or NULL; its number, or 0. */
const char *event_text(const struct event *event, const char *name);
int64_t event_number(const struct event *event, const char *name);

/* Whether it is a side's account of a battle, by land or sea. */
bool event_is_fight(const struct event *event);

/* As one flat object: rule, segment, side, force, at, and then each fact by its name. */
void event_add_to_json(cJSON *list, const struct setting *setting, const struct event *event);

/* One such object a line, and back. */
struct bytes events_print(struct arena *arena, const struct setting *setting, event_list events);
bool events_parse(struct arena *arena, const struct setting *setting, const char *text,
                  event_list *events, struct error *err);

#endif

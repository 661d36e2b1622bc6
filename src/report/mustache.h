/*
 * Mustache templates over JSON data, true to the specification's required parts. A compiled
 * template is never changed, so several threads may render it at once.
 *
 * The specification leaves truth to the host language. Here a section is skipped for false, null,
 * a missing name, an empty list, an empty text and the number 0, so that {{#losses}} reads as "if
 * there are losses". An empty object is true. {{name}} gives nothing for null or a missing name, a
 * text as it is, and anything else as json_print does. A missing partial gives nothing.
 */
#ifndef REPORT_MUSTACHE_H
#define REPORT_MUSTACHE_H

#include "base/json.h"

struct mustache;

/* Errors give `name` and the line. */
const struct mustache *mustache_compile(struct arena *arena, const char *name, const char *source,
                                        struct error *err);

struct mustache_options {
    bool html;   /* escape {{name}}; without this, {{name}} and {{{name}}} are alike */
    int longest; /* characters of a text, beyond which it is cut; 0 for no limit */

    /* Optional. Sets *partial, to NULL if there is none of that name; false is a failure. */
    bool (*find_partial)(const void *self, const char *name, const struct mustache **partial,
                         struct error *err);
    const void *self;
};

enum {
    MUSTACHE_MOST_DEPTH = 100, /* sections and partials, one within another */
    MUSTACHE_MOST_OUTPUT = 64 * 1024 * 1024,
    MUSTACHE_MOST_STEPS = 20 * 1000 * 1000, /* tags, texts and list items, in one rendering */
};

/* Adds to `out`. Past one of the limits it fails, naming template and line, and adds nothing. */
bool mustache_render(struct buffer *out, const struct mustache *mustache, const cJSON *data,
                     const struct mustache_options *options, struct error *err);

#endif

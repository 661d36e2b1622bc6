/*
 * Every wording that the program sends. A template is named by its path below templates/, without
 * ".mustache", and any template may be a partial of another. An operator's file of the same path
 * takes the place of the shipped one. Once loaded they never change, so threads may share them.
 */
#ifndef REPORT_TEMPLATES_H
#define REPORT_TEMPLATES_H

#include "base/json.h"

struct templates;

/* `folder` holds the operator's own; it may be NULL, and need not exist. */
const struct templates *templates_load(struct arena *arena, const char *folder, struct error *err);

bool templates_have(const struct templates *templates, const char *name);

/* As plain text. */
const char *templates_render(struct arena *arena, const struct templates *templates,
                             const char *name, const cJSON *data, struct error *err);

/* With every {{name}} escaped, and cut after `longest` characters unless that is 0. */
const char *templates_render_html(struct arena *arena, const struct templates *templates,
                                  const char *name, const cJSON *data, int longest,
                                  struct error *err);

/* Renders one file, with its partials from `folder` (which may be NULL) and nothing shipped. */
const char *template_try(struct arena *arena, const char *path, const char *folder,
                         const cJSON *data, bool html, struct error *err);

#endif

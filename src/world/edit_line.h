/* A game master's change as it is kept: what followed EDIT or RULE. */
#ifndef WORLD_EDIT_LINE_H
#define WORLD_EDIT_LINE_H

#include "base/list.h"

#include <stdbool.h>

struct edit_line {
    bool rule;
    const char *line;
};

typedef LIST(struct edit_line) edit_lines;

#endif

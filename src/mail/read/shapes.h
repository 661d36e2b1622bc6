/* What can be seen in a bare line without knowing its language. */
#ifndef MAIL_READ_SHAPES_H
#define MAIL_READ_SHAPES_H

#include <stdbool.h>

bool shape_has_address(const char *line);

/* As programs write one after a name: in <>, () or []. */
bool shape_has_bracketed_address(const char *line);

/* 9:00 or 21.30. Gives where it ends, or NULL. */
const char *shape_find_clock(const char *line);

/* 25/12/26, or a year with a day. A row of four-digit numbers is none. */
bool shape_has_date(const char *line);

bool shape_ends_in_colon(const char *line);

/* Only dashes, underscores or the like. */
bool shape_is_rule(const char *line);

/* A title between dashes. */
bool shape_is_banner(const char *line);

/* It opens with a word in capitals, as commands do and what programs add does not. */
bool shape_is_command(const char *line);

bool shape_same_first_word(const char *a, const char *b);
int shape_count_words(const char *line);

#endif

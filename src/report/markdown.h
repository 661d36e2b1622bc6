/* Markdown that is also fit to read as plain text, from a template that need not count columns. */
#ifndef REPORT_MARKDOWN_H
#define REPORT_MARKDOWN_H

#include "base/arena.h"

/*
 * An indented line carries on the one above, unless it is a bullet or a row; so a sentence that a
 * template may leave out can have a line to itself. Paragraphs are then folded as by text_wrap.
 *
 * Rows such as "| a | b |" make a table, whose first row and column are headings. It is ruled and
 * aligned, loses the rows and columns that have nothing but a heading, and is cut into several if
 * it is wider than a mail.
 */
const char *markdown_lay_out(struct arena *arena, const char *text) NEVER_NULL;

#endif

/* From the text of a table to its rows, with no regard to what they mean. For sheet.c. */
#ifndef SCENARIO_SHEET_SPLIT_H
#define SCENARIO_SHEET_SPLIT_H

#include "scenario/sheet.h"

/*
 * Leaves out blank rows and comments, and stops once it has more than `most` rows. If it fails,
 * `rows` has those before the fault.
 */
bool sheet_split(struct arena *arena, const char *text, char delimiter, int most, sheet_rows *rows,
                 struct error *err);

#endif

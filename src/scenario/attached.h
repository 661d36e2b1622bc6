/*
 * A scenario's files as they come attached to a mail: in no folder, and named in any letter case.
 */
#ifndef SCENARIO_ATTACHED_H
#define SCENARIO_ATTACHED_H

#include "base/file.h"

/* If there is no such file, the error lists those that there are. */
const struct named_file *attached_find(file_list files, const char *name, struct error *err);

/* scenario.json, or else the only JSON file that has a "map". Refuses two files of one name. */
const struct named_file *attached_scenario(file_list files, struct error *err);

#endif

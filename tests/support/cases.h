/* The cases under tests/cases/, and the rules that they are about. */
#ifndef TESTS_SUPPORT_CASES_H
#define TESTS_SUPPORT_CASES_H

#include "base/list.h"

#include <stdbool.h>

text_list case_paths(void);
bool is_rule(const char *name);

#endif

/* Many trials in a row, which fail the test at any difference. See docs/measurements.md. */
#ifndef TESTS_FOG_SERIES_H
#define TESTS_FOG_SERIES_H

#include "fog/trial.h"

/* At least a third of them must come to a comparison, or they would prove little. */
void hold_trials(struct plan series, int count);

/* Goes on with more of that series, if need be, until each of the first so many secrets has. */
void hold_until_compared(int secrets_wanted);

#endif

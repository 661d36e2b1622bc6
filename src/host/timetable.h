/*
 * Deadlines that fall on set days of the week at one local time, whatever the clocks do in summer.
 * For the main thread only, as zone.h is.
 */
#ifndef HOST_TIMETABLE_H
#define HOST_TIMETABLE_H

#include "base/error.h"

#include <time.h>

struct timetable {
    unsigned days;    /* 1 << tm_wday for each, so Sunday is the lowest bit */
    int minute;       /* of the local day */
    const char *zone; /* NULL for UTC */
};

/* Whether it begins with days of the week, and is neither a date nor a span of time. */
bool timetable_is_meant(const char *text);

/* "Tue Fri 20:00 Europe/Berlin", "tuesdays and fridays at 8pm", "Mon-Fri 07:30", "daily 20:00". */
bool timetable_parse(struct arena *arena, const char *text, const char *usual_zone,
                     struct timetable *timetable, struct error *err);

/* It always names the zone, and so reads back the same. NULL if there are no days. */
const char *timetable_text(struct arena *arena, const struct timetable *timetable);

/*
 * The first deadline strictly after; 0 if there are no days. Each listed day has one: a time that
 * the clocks skip keeps the offset from before the change, and one that they repeat is the first.
 */
time_t timetable_next(const struct timetable *timetable, time_t after);

#endif

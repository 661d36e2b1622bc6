/*
 * Times and spans of time, as game masters write them and players read them. Zones are as in
 * zone.h, and whatever reads a time or takes a zone is for the main thread only.
 */
#ifndef HOST_WHEN_H
#define HOST_WHEN_H

#include "base/error.h"

#include <time.h>

/*
 * ISO 8601, with a space allowed for the T; "1 March 2031 8pm"; "tomorrow 8pm"; "in 3 days"; or the
 * next "Fri 20:00" or "1 March 20:00". It is in `zone` unless it ends with an offset or a zone's
 * name. It may also end with the abbreviation that `zone` then uses, as when_text_in writes it.
 */
bool when_parse_in(const char *text, const char *zone, time_t now, time_t *when, struct error *err);

/*
 * "2027-08-01", "1 Aug 2027", or the next "1 August" that is not over: that local day's first
 * second, and the next day's.
 */
bool day_parse_in(const char *text, const char *zone, time_t now, time_t *start, time_t *end,
                  struct error *err);

/* "3 days", "1 day 12 hours", "36h", "week". */
bool span_parse(const char *text, time_t *span, struct error *err);

/* So long after now; on a whole minute, unless the span is under an hour. */
time_t when_after(time_t now, time_t span);

/* "Fri 25 Dec 2026 20:00 UTC"; NULL for 0. */
const char *when_text(struct arena *arena, time_t when);

/* "Fri 25 Dec 2026 21:00 CET", or "... UTC+03:30"; NULL for 0. */
const char *when_text_in(struct arena *arena, time_t when, const char *zone);
const char *span_text(struct arena *arena, time_t span);

/*
 * Pieces that timetables share. They take text that when_plain has made ready, and a reader that
 * succeeds steps over what it has read and the spaces after it.
 */
const char *when_plain(struct arena *arena, const char *text) NEVER_NULL;
bool when_is_date(const char *text); /* begins with a day of a month */
bool when_read_word(const char **text, const char *word);
bool when_read_weekday(const char **text, int *weekday);    /* Sunday is 0 */
bool when_read_time_of_day(const char **text, int *second); /* "20:00", "at 8pm"; no bare "8" */

#endif

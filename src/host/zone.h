/*
 * Time zones, from the system's tzdata. A zone is named by its canonical text: "Europe/Berlin",
 * "UTC", or a fixed offset such as "UTC+03:30". NULL means UTC, and so does a name that tzdata has
 * lost. Call these from the main thread only: they borrow TZ, and leave it as they found it.
 *
 * A "local" time is what the zone's clocks read, counted in seconds as if it were UTC. So every
 * local day is DAY long, and gmtime_r and timegm take such a time apart and put it together.
 */
#ifndef HOST_ZONE_H
#define HOST_ZONE_H

#include "base/error.h"

#include <time.h>

/* In any letter case: "Europe/Berlin", "new york", "GMT", "+01:00". UTC is given as "UTC". */
const char *zone_find(struct arena *arena, const char *typed, struct error *err);

time_t zone_to_local(const char *zone, time_t when);

/* A time that the clocks skip keeps the offset from before; one that they repeat is the first. */
time_t zone_from_local(const char *zone, time_t local);

/* The local time at which the day that holds `when` begins. */
time_t zone_midnight(const char *zone, time_t when);

/* "CET" or "CEST", as the case may be; "UTC+03:30" where there is no such word. */
const char *zone_abbreviation(struct arena *arena, const char *zone, time_t when) NEVER_NULL;

/* The zone that keeps for ever the offset that this one has at `when`. */
const char *zone_fixed_at(struct arena *arena, const char *zone, time_t when) NEVER_NULL;

#endif

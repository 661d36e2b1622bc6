/* Waiting that ends when the program is told to stop. Times are in milliseconds. */
#ifndef MAIL_TRANSPORT_PAUSE_H
#define MAIL_TRANSPORT_PAUSE_H

#include "base/clock.h"
#include "mail/transport/endpoint.h"

/* When a server that stays silent from now on is given up. */
int64_t silence_deadline(const struct endpoint *endpoint);

struct pause {
    int64_t until; /* by steady_now */
    int wake;      /* ends the pause by becoming readable; or -1 */
};

enum pause_end { PAUSE_READY, PAUSE_WOKEN, PAUSE_TIME_UP, PAUSE_STOPPED };

/* Waits for poll's `events` on `descriptor`, which may be -1 to wait for none. */
enum pause_end pause_for(const struct endpoint *endpoint, struct pause pause, int descriptor,
                         short events);

/* Sleeps through the pause, but for no longer than `most`. */
enum pause_end pause_briefly(const struct endpoint *endpoint, struct pause pause, int most);

#endif

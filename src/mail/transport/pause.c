#include "mail/transport/pause.h"

#include "base/list.h"

#include <poll.h>

/* A signal that comes just before poll does not interrupt it, so the flag is read this often. */
enum { STOP_CHECK_MILLISECONDS = 500 };

int64_t silence_deadline(const struct endpoint *endpoint)
{
    return steady_now() + (int64_t)endpoint->account.timeout_seconds * 1000;
}

enum pause_end pause_for(const struct endpoint *endpoint, struct pause pause, int descriptor,
                         short events)
{
    while (!endpoint_stopped(endpoint)) {
        struct pollfd watched[] = {{pause.wake, POLLIN, 0}, {descriptor, events, 0}};
        int64_t left = pause.until - steady_now();

        if (poll(watched, COUNT_OF(watched), (int)CLAMP(left, 0, STOP_CHECK_MILLISECONDS)) > 0)
            return watched[0].revents ? PAUSE_WOKEN : PAUSE_READY;
        if (steady_now() >= pause.until)
            return PAUSE_TIME_UP;
    }
    return PAUSE_STOPPED;
}

enum pause_end pause_briefly(const struct endpoint *endpoint, struct pause pause, int most)
{
    int64_t soon = steady_now() + most;

    pause.until = MIN(pause.until, soon);
    return pause_for(endpoint, pause, -1, 0);
}

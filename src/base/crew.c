#include "base/crew.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

/* More would each take memory of their own, for little gain. */
enum { MOST_HELPERS = 7 };

struct chores {
    atomic_int next;
    int count;
    void (*work)(void *self, int number);
    void *self;
};

static void *take_chores(void *shared)
{
    struct chores *chores = shared;

    for (int number; (number = atomic_fetch_add(&chores->next, 1)) < chores->count;)
        chores->work(chores->self, number);
    return NULL;
}

void crew_do(int count, void (*work)(void *self, int number), void *self)
{
    struct chores chores = {0, count, work, self};
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    pthread_t helpers[MOST_HELPERS];
    int started = 0;

    while (started < MOST_HELPERS && started + 1 < cores && started + 1 < count &&
           pthread_create(&helpers[started], NULL, take_chores, &chores) == 0)
        started++;
    take_chores(&chores);
    while (started)
        pthread_join(helpers[--started], NULL);
}

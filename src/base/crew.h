/* Pieces of work that do not touch each other, shared out among the machine's cores. */
#ifndef BASE_CREW_H
#define BASE_CREW_H

/*
 * Calls `work` once for each number from 0 to `count` - 1, in any order and on any thread, and
 * returns when all are done. No thread outlasts the call. If none can be had, the caller does all.
 */
void crew_do(int count, void (*work)(void *self, int number), void *self);

#endif

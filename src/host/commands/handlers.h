/* What the table in commands.c runs. */
#ifndef HOST_COMMANDS_HANDLERS_H
#define HOST_COMMANDS_HANDLERS_H

#include "host/commands/commands.h"

/* Adds a line to the result. */
void say(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fails if anything follows the keyword. */
bool takes_nothing(struct call *call);

/* seats.c */
bool run_player_add(struct call *call);
bool run_player_remove(struct call *call);
bool run_status(struct call *call);

/* schedule.c */
bool run_start(struct call *call);
bool run_deadline(struct call *call);
bool run_pause(struct call *call);
bool run_resume(struct call *call);
bool run_reports(struct call *call);
void say_deadline(struct call *call);
void warn_of_sending_cap(struct call *call);

/* umpire.c */
bool run_process(struct call *call);
bool run_rollback(struct call *call);
bool run_unlock(struct call *call);
bool run_order(struct call *call);

/* bots.c */
bool run_stand_in(struct call *call);

#endif

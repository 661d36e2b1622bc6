/* What the table in table.c runs, and what those share. */
#ifndef HOST_COMMANDS_HANDLERS_H
#define HOST_COMMANDS_HANDLERS_H

#include "host/commands/commands.h"
#include "host/team.h"
#include "view/view.h"

/* Adds a line to the result. */
void say(struct call *call, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fails if anything follows the keyword. */
bool takes_nothing(struct call *call);

/* Whether all that follows the keyword is this phrase. */
bool takes_only(const struct call *call, const char *phrase);

/* Cuts a text at the first whole word that is this one, in any letter case. *after is NULL if none
 * is. */
const char *before_word(struct arena *arena, const char *text, const char *word,
                        const char **after);

/* Fails if the game is over. */
bool is_unfinished(const struct call *call);

/* Fails while the turn waits for the tabletop. */
bool is_not_adjourned(const struct call *call);

/* The seat that the text names. Only a game master may name one by its address. */
struct seat *seat_named(struct call *call, const struct roll *roll, const char *text);

/* The view of the caller's side as the campaign now stands. */
const struct view *callers_view(struct call *call);

/* In the caller's zone. */
const char *time_for_caller(const struct call *call, time_t when);

/* An address as mail programs leave it, such as "a@x.org<mailto:a@x.org>"; NULL and an error if
 * none. */
const char *address_in(struct call *call, const char *word);

/* For a command whose entry must be there before it has finished. Others need not call it. */
void note_in_journal(struct call *call, int turn);

void say_deadline(struct call *call);
void warn_of_sending_cap(struct call *call);

/* Fails once the game is over, and while reports are withheld. */
bool may_umpire(const struct call *call);

/* lobby.c */
bool run_games(struct call *call);
bool run_join(struct call *call);
bool run_watch(struct call *call);
bool run_create(struct call *call);

/* help.c */
bool run_help(struct call *call);

/* seats.c */
bool run_player_add(struct call *call);
bool run_player_remove(struct call *call);
bool run_player_replace(struct call *call);
bool run_observer_add(struct call *call);
bool run_master_add(struct call *call);
bool run_master_remove(struct call *call);
bool run_bar(struct call *call);
bool run_unbar(struct call *call);

/* bots.c */
bool run_bot(struct call *call);
bool run_stand_in(struct call *call);

/* schedule.c */
bool run_start(struct call *call);
bool run_deadline(struct call *call);
bool run_extend(struct call *call);
bool run_holiday(struct call *call);
bool run_pause(struct call *call);
bool run_resume(struct call *call);

/* settings.c */
bool run_settings(struct call *call);
bool run_set(struct call *call);
bool run_reports(struct call *call);

/* status.c */
bool run_status(struct call *call);
bool run_own_status(struct call *call);
bool run_players(struct call *call);

/* umpire.c */
bool run_process(struct call *call);
bool run_release(struct call *call);
bool run_rollback(struct call *call);
bool run_unlock(struct call *call);
bool run_order(struct call *call);
bool run_finish(struct call *call);

/* battles.c */
bool run_result(struct call *call);
bool run_roll(struct call *call);
bool run_brief(struct call *call);

/* What an adjourned turn waits for, as far as the caller may know. */
void say_awaited(struct call *call);

/* looks.c */
bool run_preview(struct call *call);
bool run_show(struct call *call);
bool run_log(struct call *call);

/* edits.c */
bool run_edit(struct call *call);
bool run_rule(struct call *call);

/* team.c */
bool run_leader(struct call *call);
bool run_assign(struct call *call);
bool run_vote(struct call *call);

/* orders.c */
bool run_orders(struct call *call);
bool run_check_orders(struct call *call);
bool run_cancel(struct call *call);
bool run_ready(struct call *call);
bool run_wait(struct call *call);

/* press.c */
bool run_message(struct call *call);
bool run_anonymous(struct call *call);
bool run_broadcast(struct call *call);

/* papers.c */
bool run_report_again(struct call *call);
bool run_resend(struct call *call);
bool run_rulebook(struct call *call);
bool run_keepsakes(struct call *call);

/* account.c */
bool run_name(struct call *call);
bool run_zone(struct call *call);
bool run_format(struct call *call);
bool run_address(struct call *call);
bool run_new_password(struct call *call);
bool run_forgot_password(struct call *call);
bool run_resign(struct call *call);
bool run_absent(struct call *call);
bool run_player_absent(struct call *call);

#endif

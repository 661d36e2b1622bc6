/* Who takes part in a campaign, and who commands what. See store.h for how faults are told. */
#ifndef STORE_SEATS_H
#define STORE_SEATS_H

#include "base/index.h"
#include "store/campaigns.h"

enum role { ROLE_PLAYER, ROLE_MASTER, ROLE_OBSERVER, ROLES };
enum format { FORMAT_FULL, FORMAT_TEXT, FORMAT_PLAIN };
enum vote { VOTE_NONE, VOTE_DRAW, VOTE_CONCEDE };

extern const char *const format_names[];

/* schema/001-host.sql explains the members. */
struct seat {
    row_id id;
    row_id campaign;
    enum role role;
    const char *side; /* NULL but for a player */
    const char *address;
    const char *password_hash;
    struct bytes password_mark; /* may have no data */
    const char *unreachable;    /* why, or NULL */
    const char *name;
    const char *zone;
    enum format format;
    bool leader;
    bool barred;
    enum vote vote;
    time_t absent_until;
    int heard;
    int ready;
    int waiting;
    int missed;
};

typedef LIST(struct seat *) seat_list;

void seat_add(struct store *store, struct seat *seat);

/* It counts no revision: where a turn in hand must be played again, the caller does. */
void seat_save(struct store *store, const struct seat *seat);

/* No reply to the mail that it has had so far will prove anything, and no CONFIRM count. */
void seat_revoke_tokens(struct store *store, row_id id);

/* Drops the mail that has not yet gone to it. */
void seat_drop_mail(struct store *store, row_id id);

/* With its reply tokens, its unsent mail and its commissions. */
void seat_remove(struct store *store, row_id id);

/* Lists are in the order in which the seats were added. */
struct seat *seat_get(struct arena *arena, struct store *store, row_id id);
seat_list seats_in(struct arena *arena, struct store *store, row_id campaign);
seat_list seats_all(struct arena *arena, struct store *store);
seat_list seats_of(struct arena *arena, struct store *store, const char *address);
seat_list seats_on_side(struct arena *arena, struct store *store, row_id campaign,
                        const char *side);

/* Seats, or 0 for nobody. */
struct commission {
    row_id commander;
    row_id deputy;
};

void commission_set(struct store *store, row_id campaign, const char *force,
                    struct commission commission);

/* From each force's id to its commission, for those that have one. */
struct index commissions_in(struct arena *arena, struct store *store, row_id campaign);

void bot_side_set(struct store *store, row_id campaign, const char *side, bool played);
text_list bot_sides(struct arena *arena, struct store *store, row_id campaign);

/* From the id of each side that a bot plays to itself. */
struct index bot_sides_in(struct arena *arena, struct store *store, row_id campaign);

#endif

/*
 * Passwords and tokens. A password is stored as an Argon2id hash, and as a mark: a quick hash under
 * the host's key, by which it can be recognised wherever a player has typed it.
 */
#ifndef HOST_SECRETS_H
#define HOST_SECRETS_H

#include "host/host.h"

enum { LONGEST_PASSWORD = 64, TOKEN_LENGTH = 26 };

/* Reads galloper.key, or makes it. With a new key the old marks are dropped. */
bool key_load(struct host *host, struct error *err);

struct bytes keyed_hash(const struct job *job, const char *purpose, struct bytes bytes);

/* 130 random bits, in letters and digits that survive a change of case. */
const char *token_new(struct arena *arena);

/*
 * What follows the first word PASSWORD in `text`, however it is set off; NULL if there is no such
 * word. `rest` is set to what follows that.
 */
const char *password_announced(struct arena *arena, const char *text, const char **rest);

/* Sets the seat's hash and mark. It fails if the password could not be typed in a mail. */
bool password_set(struct job *job, struct seat *seat, const char *password);

/* Makes a password, sets it likewise, and gives it; NULL for want of memory. */
const char *password_issue(struct job *job, struct seat *seat);

/* A wrong one is nearly always known by its mark, so that guesses cost us nothing. */
bool password_matches(struct job *job, struct seat *seat, const char *password);

/* For what is kept in the store and may hold a password. Opening gives NULL under another key. */
struct bytes seal(const struct job *job, const char *text);
const char *unseal(const struct job *job, struct bytes sealed);

/* What must not be shown back to a sender: his own passwords, right or wrong. */
struct censor {
    const struct job *job;
    LIST(struct bytes) marks;
};

/* For a sender, give only his own seats: what is blanked would let him guess at the others'. */
struct censor censor_new(const struct job *job, seat_list seats, text_list passwords);

bool censor_knows(const struct censor *censor, const char *password);

/* Blanks those passwords in words of ours; in a line of his, also all that follows PASSWORD. */
const char *censor_ours(const struct censor *censor, const char *text);
const char *censor_text(const struct censor *censor, const char *line);

#endif

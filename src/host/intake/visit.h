/* One person's mail being answered: what the files of host/intake/ share. */
#ifndef HOST_INTAKE_VISIT_H
#define HOST_INTAKE_VISIT_H

#include "host/commands/commands.h"
#include "host/intake/intake.h"
#include "host/post.h"
#include "host/secrets.h"
#include "mail/reader.h"

enum { NO_TURN = -1, UNCLEAR_TURN = -2 };

struct mistake {
    const char *line;
    const char *problem;
};

/* The lines that are about the mail itself, and the rest. */
struct heading {
    text_list games;
    text_list passwords;
    int turn;
    bool confirm;
    bool cut; /* reading stopped at a mail of ours that was not marked as a quote */
    text_list lines;
    LIST(struct mistake) unread; /* orders that are not among those */
};

struct heading heading_read(struct arena *arena, const char *text);

enum proof { PROOF_NONE, PROOF_REPLY, PROOF_PASSWORD };

struct deed {
    const char *keyword;
    const char *text;
};

/* What the receipt will say. */
struct receipt {
    int filed;
    text_list kept; /* orders that came while the turn was adjourned */
    bool changed;   /* anything at all is otherwise than before */
    LIST(struct mistake) mistakes;
    LIST(struct deed) results;
    bool help;
    bool late; /* it came after the last turn closed, but before its reports were written */

    /* What is kept until CONFIRM, and why. */
    text_list held;
    enum role held_for; /* the seat that is asked */
    bool held_orders;
    bool needs_mailbox; /* only a reply to the question can confirm it */
    bool wrong_turn;
    bool forgeable; /* nothing shows that the lines are the seat's own */
};

/* Whether the mail had nothing in it that could be taken for an order or a command. */
static inline bool receipt_is_empty(const struct receipt *receipt)
{
    return !receipt->filed && !receipt->kept.count && !receipt->mistakes.count &&
           !receipt->results.count && !receipt->held.count && !receipt->help;
}

struct visit {
    struct job *job;
    struct incoming *incoming;
    const struct mail *mail;
    struct heading heading;
    bool outage;

    seat_list all_seats; /* of the sender's address, in any campaign */
    struct campaign *campaign;
    struct seat *seats[ROLES]; /* in that campaign; either may be NULL */
    enum proof proofs[ROLES];
    const struct outgoing *parent; /* the mail of ours to one of those seats that this answers */
    bool wrong_password;

    struct receipt receipt;
    struct aftermath aftermath;
};

/* trust.c */

/* The token in a message id or a plus-address that could be ours, or NULL. */
const char *token_in(struct arena *arena, const char *id_or_address);

/* Sets `campaign`, `seats` and `parent`, or fails with what the sender should be told. */
bool trust_find_campaign(struct visit *visit, struct error *why);

/* The turn named by a subject of ours that the mail has kept, or NO_TURN. */
int trust_turn_in_subject(const struct visit *visit);

/* Whether it has a token or a password of any of the sender's seats, and so is no forgery. */
bool trust_is_genuine(const struct visit *visit);

/* Sets `proofs` and `wrong_password`. */
void trust_prove(struct visit *visit);

/* answer.c: sets the state and note of `incoming`, or leaves it new if it must wait for a turn. */
bool visit_answer(struct visit *visit);

/* obey.c: acts on the lines as far as the proofs allow, and fills the receipt. */
bool visit_obey(struct visit *visit);

/* Lines to act on: the mail's own, or those that it has confirmed. */
struct batch {
    text_list lines;
    bool for_open_turn;
    const struct seat *confirmed; /* whose question they were kept in; NULL for the mail's own */
};

void refuse_line(struct visit *visit, const char *line, const char *problem);

/* obey_orders.c: for the sender's seat as a player. Adds the lines that are no orders to `talk`. */
bool obey_orders(struct visit *visit, const struct batch *batch, text_list *talk);

/* Of the sender's side, as the campaign now stands. */
const struct view *visit_view(const struct visit *visit);

/* talk.c: NULL unless the sender meant the line as a command. */
const struct command *command_in(const struct visit *visit, const char *line);

/* obey_commands.c */

unsigned offices_of_sender(const struct visit *visit);

/* If so it may have been obeyed already, in a store that has been replaced by a backup. */
bool came_before_restoring(const struct visit *visit);

/* Whether the sender may give a command that only a game master can, and the mail has one. */
bool visit_has_master_commands(const struct visit *visit);
void obey_command(struct visit *visit, const struct batch *batch, const char *line);

/* Refuses a game master's line that is no command, if it looks as if it were meant for one. */
void check_masters_talk(struct visit *visit, const char *line);

/* lobby.c: GAMES, JOIN, WATCH and CREATE, which need no seat, and the CONFIRM of them. */

bool lobby_is_meant(const struct visit *visit);
bool lobby_answer(struct visit *visit);

/* reply.c */

enum reply_budget {
    REPLY_STRANGER,
    REPLY_LOBBY,     /* to anybody, for a command that needs no seat */
    REPLY_REFUSAL,   /* to a registered address, for a mail that anyone could have forged */
    REPLY_QUESTION,  /* likewise, about orders that it holds */
    REPLY_IDLE,      /* to a reply with nothing like an order or command in it, such as a robot's */
    REPLY_FRUITLESS, /* to one that had such lines, but changed nothing */
    REPLY_WANTED,
};

/* These send nothing once the budget is spent, and the note of `incoming` then says so. */
bool reply_receipt(struct visit *visit, enum reply_budget budget);
bool reply_refusal(struct visit *visit, const char *reason);
bool reply_to_stranger(struct visit *visit);

/* `asked` is what it would have him confirm, if the receipt holds anything. */
bool reply_from_lobby(struct visit *visit, text_list asked);

#endif

/* The one table of commands. By mail and at the shell they run the same code, and HELP reads it. */
#ifndef HOST_COMMANDS_COMMANDS_H
#define HOST_COMMANDS_COMMANDS_H

#include "base/file.h"
#include "base/words.h"
#include "host/host.h"

/* Who may give a command. A leader is a player too. */
enum office {
    A_STRANGER = 1, /* anybody, and about no campaign that he has a seat in */
    AN_OBSERVER = 2,
    A_PLAYER = 4,
    A_LEADER = 8,
    A_MASTER = 16,
    ANY_SEAT = AN_OBSERVER | A_PLAYER | A_MASTER,
};

enum command_flag {
    NEEDS_CONFIRM = 1,  /* by mail */
    NEEDS_MAILBOX = 2,  /* likewise, and only by a reply to the mail that asks */
    NEEDS_NO_PROOF = 4, /* neither a password nor a reply */
    ONLY_LOOKS = 8,     /* and so is not written in the journal */
    LIFTS_FOG = 16,     /* even by its refusals, so it is not tried before it is confirmed */
    OPENS_DOORS = 32,   /* it could lift the fog by way of another seat, once the game has begun */
    UMPIRING = 64,      /* it is published at the end */
    FOR_ONE_TURN = 128, /* in answer to an old mail it is kept for CONFIRM, as an order is */
    NEEDS_OPEN_TURN = 256, /* so it is refused while the turn is adjourned */
};

/* What a command takes from the lines below it. */
enum sequel {
    SEQUEL_NONE,
    SEQUEL_ADDRESSES, /* standing alone: each line with an address is the command again */
    SEQUEL_ROWS,      /* likewise, each line */
    SEQUEL_TEXT,      /* all, as far as END MESSAGE */
    SEQUEL_ORDERS,    /* all that are no commands */
    SEQUEL_RESULT,    /* those of a battle's result */
};

struct tiding {
    row_id seat;
    const char *text;
};

/* What is said once, after all the commands of a mail, since a pasted list would repeat it. */
struct aftermath {
    const char *warning;
    LIST(struct tiding) assignments;
};

/* One command being carried out. */
struct call {
    struct job *job;
    struct campaign *campaign; /* NULL for a stranger's command */
    struct seat *seat;         /* that gives it; NULL for a stranger, and for the operator */
    const char *author;        /* an address, or "shell" */
    time_t given;
    bool at_shell;
    file_list files; /* attached */

    const struct command *command;
    word_list words;  /* those after the keyword */
    const char *rest; /* the same as typed, without any comment */
    const char *raw;  /* and untouched */
    text_list below;  /* its sequel */

    struct buffer result; /* what was done, in sentences; a line each */
    const char *entry;    /* for the journal, if the result will not do */
    const char *question; /* what a stranger is asked to confirm, in words of ours alone */
    struct aftermath aftermath;
    bool trial;
    bool noted; /* in the journal */
    bool wants_help;
};

struct command {
    const char *keyword;
    const char *usage;
    const char *summary;
    unsigned offices;
    unsigned flags;
    bool (*run)(struct call *call);
    enum sequel sequel;
};

/* Ends with a zeroed entry. Several may have one keyword, for different offices. */
extern const struct command commands[];

unsigned office_of(const struct seat *seat);

/*
 * NULL unless the line begins with a command's keyword. Of the commands with the longest such, the
 * first that one of these offices may give, or else the first.
 */
const struct command *command_find(word_list words, unsigned offices);

/* "; did you mean ...?" for a line that is no command, or "". */
const char *command_suggest(struct arena *arena, word_list words);

/* Why the seat, or with NULL the operator, may not give it; or NULL. */
const char *command_bar(const struct command *command, const struct campaign *campaign,
                        const struct seat *seat);

/*
 * Runs it within the caller's step, for `call` with its first seven members set. `text` is its
 * line, and then the lines of its sequel. If it fails, or is only a trial, it has changed nothing.
 */
bool command_run(const struct command *command, struct call *call, const char *text, bool trial);

/* Adds that of a command that was carried out; and, after the last, sends one notice to a seat. */
void aftermath_add(struct aftermath *sum, const struct call *call);
bool aftermath_post(struct job *job, const struct campaign *campaign, const struct aftermath *sum);

/* Adds "command_help" for the templates. */
void add_command_help(cJSON *data, unsigned offices);

/* sequels.c */

/* The words at the start of a text's first line: enough to tell what the line is. */
word_list opening_of_line(struct arena *arena, const char *text);

bool line_is_blank(const char *line);

/* Whether the line has the look of a message's first, whoever it is to. */
bool opens_message(struct arena *arena, const char *line);

/* The whole sequel of a message whose end could not be told. No closed one can hold this line. */
#define UNCLOSED_MESSAGE "END MESSAGE"

/*
 * Gives the lines with each pasted list spelled out as commands, and each other sequel joined to
 * its command by line breaks. `taken` says which lines were meant as commands.
 */
text_list commands_gather(struct arena *arena, text_list lines,
                          const struct command *(*taken)(const void *self, const char *line),
                          const void *self);

/* The number of lines from `first` on that a message takes, with its END MESSAGE; 0 if none closes
 * it. */
int message_length(struct arena *arena, text_list lines, int first);

/* lists.c */

struct gathering {
    struct arena *arena;
    text_list lines;
    const struct command *(*taken)(const void *self, const char *line);
    const void *self;
    text_list gathered;
};

/* Spells out the list below the line `first`, and gives the position of its last line. */
int gather_list(struct gathering *gathering, const struct command *command, int first);

/* Parted by tabs, or else semicolons, bars or commas; trimmed, and without their quotes. */
text_list row_cells(struct arena *arena, const char *row);

#endif

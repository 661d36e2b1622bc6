/* The command line. Results go to standard output and complaints to standard error. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "base/index.h"
#include "host/host.h"

enum { EXIT_REFUSED = 1, EXIT_USAGE = 2, MOST_OPTIONS = 6 };

struct option_form {
    const char *name;  /* "--address" */
    const char *value; /* "ADDR", or NULL for a switch */
    const char *help;
    bool required;
};

struct invocation;

struct shell_command {
    const char *name;
    const char *operands; /* as the usage shows them */
    int least;
    int most; /* -1 for any number */
    const char *summary;
    struct option_form options[MOST_OPTIONS + 1];
    int (*run)(struct invocation *call); /* returns the exit status */
};

/* Ends with a zeroed entry. */
extern const struct shell_command shell_commands[];

struct invocation {
    struct arena *arena;
    struct error *err;
    const struct shell_command *command;
    const char *program; /* as it was called */
    const char *folder;
    text_list operands;
    struct index options;
};

int cli_main(int count, char **arguments);

/* NULL if it was not given; "" for a switch that was. */
const char *option(const struct invocation *call, const char *name);

/* Each prints a complaint and returns the exit status for it. */
int refused(const struct invocation *call);
int misused(const struct invocation *call, const char *format, ...) PRINTF_LIKE(2, 3);

void complain(const char *text);
void print(const char *format, ...) PRINTF_LIKE(1, 2);
void print_json(struct arena *arena, const cJSON *json);

/* Opens the state directory. */
bool open_job(struct invocation *call, struct job *job);

/* hosting.c */
int run_init(struct invocation *call);
int run_serve(struct invocation *call);
int run_deliver(struct invocation *call);
int run_doctor(struct invocation *call);
int run_backup(struct invocation *call);
int run_restore(struct invocation *call);

/* queues.c */
int run_host_status(struct invocation *call);
int run_mail(struct invocation *call);

/* campaigns.c */
int run_new(struct invocation *call);
int run_turn(struct invocation *call);
int run_state(struct invocation *call);
int run_report(struct invocation *call);

/* Answers the mail that has come, so that it does not miss a turn; and runs the open turn. */
bool answer_mail(struct job *job);
bool run_now(struct job *job, const struct campaign *campaign);

/* archives.c */
int run_export(struct invocation *call);
int run_import(struct invocation *call);
int run_verify(struct invocation *call);
int run_chronicle(struct invocation *call);

/* commands.c */
int run_gm(struct invocation *call);
int run_as(struct invocation *call);
int run_bots(struct invocation *call);

/* tools.c */
int run_check(struct invocation *call);
int run_adjudicate(struct invocation *call);
int run_extract(struct invocation *call);
int run_render(struct invocation *call);

/* Each in a file of its name. */
int run_generate(struct invocation *call);
int run_simulate(struct invocation *call);
int run_map(struct invocation *call);
int run_rules(struct invocation *call);

/* demo.c */
int run_demo(struct invocation *call);

#endif

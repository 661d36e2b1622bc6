/*
 * The fuzzing targets. Each gives any bytes to one of our parsers, and aborts if a promise is
 * broken. contrib/fuzz drives them with libFuzzer, and kept_test.c with the files of kept/.
 */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "base/file.h"
#include "host/host.h"
#include "scenario/scenario.h"

/* It allocates from the error's arena. False is a refusal, and the error must then say why. */
typedef bool fuzz_function(struct bytes input, struct error *err);

fuzz_function fuzz_archives, fuzz_commands, fuzz_mail, fuzz_orders, fuzz_scenarios, fuzz_templates;

struct fuzz_target {
    const char *name;
    fuzz_function *run;
};

/* Ends with a zeroed entry. */
extern const struct fuzz_target fuzz_targets[];

/* Whether the input was accepted. */
bool fuzz_run(const struct fuzz_target *target, struct bytes input);

_Noreturn void fuzz_broken(const char *file, int line, const char *promise, const char *detail);

#define must(promise, detail)                                                                      \
    ((promise) ? (void)0 : fuzz_broken(__FILE__, __LINE__, #promise, detail))

void must_be_words(const char *text); /* UTF-8, and not empty */
void must_be_alike(const char *one, const char *other);

/* Several files in one input: a line "== NAME" opens each. What is above the first has no name. */
file_list fuzz_files(struct arena *arena, struct bytes input);

/* Counted from 0, and empty if there are not so many. */
const char *fuzz_word(struct arena *arena, const char *heading, int place);

/* For what is made once and serves every input. */
struct arena *fuzz_lasting(void);
const struct templates *fuzz_shipped_templates(void);

/* A path in a folder that is removed at exit. */
const char *fuzz_scratch(const char *name);
struct host *fuzz_new_host(const char *name);

/* worlds.c */

/* A case, as "drill" or "battle/NAME", or a shipped scenario. */
bool fuzz_load_game(const char *name, struct scenario *game, struct error *err);

bool fuzz_begin(struct world *world, struct error *err);

/* One that has been through a snapshot, and must have come to no harm. */
struct world *fuzz_copy(const struct world *world, struct error *err);

/* These must go well in any world that was accepted. With no `written` orders, bots give them. */
void fuzz_play(struct world *world, const cJSON *written, struct error *err);
void fuzz_report(const struct world *world, struct error *err);
void fuzz_draw(const struct world *world, struct error *err);

/* Whether playing it would take long for an honest reason. */
bool fuzz_is_large(const struct world *world);

#endif

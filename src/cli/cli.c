#include "cli/cli.h"

#include "base/text.h"

#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sysexits.h>

void complain(const char *text)
{
    (void)fprintf(stderr, "galloper: %s\n", text);
}

/* Whether it was all written is checked once, before the program exits. */
void print(const char *format, ...)
{
    va_list args;

    va_start(args, format);
    (void)vprintf(format, args);
    va_end(args);
}

void print_json(struct arena *arena, const cJSON *json)
{
    print("%s\n", json_text(arena, json, JSON_INDENTED));
}

int refused(const struct invocation *call)
{
    complain(call->err->text);
    return EXIT_REFUSED;
}

static const char *option_text(struct arena *arena, const struct option_form *form)
{
    return form->value ? arena_printf(arena, "%s %s", form->name, form->value) : form->name;
}

static const char *usage_of(struct arena *arena, const struct shell_command *command)
{
    struct buffer out = {.arena = arena};

    if (!command)
        return "usage: galloper [-d DIR] COMMAND ...";
    buffer_printf(&out, "usage: galloper [-d DIR] %s%s%s", command->name,
                  *command->operands ? " " : "", command->operands);
    for (const struct option_form *form = command->options; form->name; form++)
        buffer_printf(&out, form->required ? " %s" : " [%s]", option_text(arena, form));
    return buffer_text(&out);
}

int misused(const struct invocation *call, const char *format, ...)
{
    va_list args;

    va_start(args, format);
    complain(arena_vprintf(call->arena, format, args));
    va_end(args);
    (void)fprintf(stderr, "%s\n%s", usage_of(call->arena, call->command),
                  call->command ? "" : "\"galloper --help\" lists the commands.\n");
    return call->command && call->command->run == run_deliver ? EX_USAGE : EXIT_USAGE;
}

static int show_help(const struct invocation *call)
{
    const struct shell_command *command = call->command;

    print("%s\n\n", usage_of(call->arena, command));
    if (command) {
        print("%s%s.\n\n", text_upper(call->arena, arena_copy(call->arena, command->summary, 1)),
              command->summary + 1);
        for (const struct option_form *form = command->options; form->name; form++)
            print("  %-21s %s\n", option_text(call->arena, form), form->help);
    } else {
        print("Galloper hosts wargames that are played by mail.\n\n");
        for (command = shell_commands; command->name; command++)
            print("  %-11s %s\n", command->name, command->summary);
        print("\nEach command has --help. SCENARIO may be \"tutorial\".\n\n");
    }
    print("  %-21s %s\n", "-d DIR", "the state directory; else $GALLOPER_DIR, or the current one");
    return EXIT_SUCCESS;
}

const char *option(const struct invocation *call, const char *name)
{
    return index_get(&call->options, name);
}

bool open_job(struct invocation *call, struct job *job)
{
    struct host *host = host_open(call->arena, call->folder, call->err);

    if (host)
        *job = job_begin(host, call->err);
    return host;
}

static bool find_command(struct invocation *call, const char *name)
{
    text_list names = {0};

    for (const struct shell_command *command = shell_commands; command->name; command++) {
        list_add(call->arena, &names, command->name);
        if (text_equal(command->name, name))
            call->command = command;
    }
    return call->command || fail(call->err, "there is no command \"%s\"%s", name,
                                 text_suggest(call->arena, name, names));
}

/* Steps over the option at **next, and over its value. */
static bool take_option(struct invocation *call, char ***next)
{
    static const struct option_form folder_form = {"-d", "DIR", NULL, false};
    const char *word = *(*next)++;
    const char *name = arena_copy(call->arena, word, strcspn(word, "="));
    const char *value = strchr(word, '=') ? strchr(word, '=') + 1 : NULL;
    const struct option_form *form = text_equal(name, "-d") ? &folder_form : NULL;
    text_list names = {0};

    for (int i = 0; call->command && call->command->options[i].name; i++) {
        list_add(call->arena, &names, call->command->options[i].name);
        if (text_equal(call->command->options[i].name, name))
            form = &call->command->options[i];
    }
    if (!form)
        return fail(call->err, "there is no option %s%s", name,
                    text_suggest(call->arena, name, names));
    if (form->value && !value && **next)
        value = *(*next)++;
    if (form->value && (!value || !*value))
        return fail(call->err, "%s needs a value: %s", name, option_text(call->arena, form));
    if (!form->value && value)
        return fail(call->err, "%s takes no value", name);
    if (option(call, name))
        return fail(call->err, "%s is given twice", name);
    index_put(call->arena, &call->options, name, value ? value : "");
    return true;
}

static bool check_complete(struct invocation *call)
{
    const struct shell_command *command = call->command;

    if (!command)
        return fail(call->err, "say what to do");
    if (call->operands.count < command->least)
        return fail(call->err, "%s needs %s", command->name, command->operands);
    if (command->most >= 0 && call->operands.count > command->most)
        return fail(call->err, "\"%s\" is one argument too many", call->operands.at[command->most]);
    for (const struct option_form *form = command->options; form->name; form++)
        if (form->required && !option(call, form->name))
            return fail(call->err, "%s needs %s", command->name, option_text(call->arena, form));
    return true;
}

static int interpret(struct invocation *call, char **next)
{
    bool options_over = false;
    bool help = false;

    while (*next) {
        const char *word = *next;
        bool is_option = !options_over && word[0] == '-' && word[1];
        bool sound = true;

        if (is_option && text_equal(word, "--version")) {
            print("galloper %s\n", PACKAGE_VERSION);
            return EXIT_SUCCESS;
        }
        if (is_option ? text_equal(word, "--help") || text_equal(word, "-h")
                      : !call->command && text_equal(word, "help"))
            help = next++;
        else if (is_option && text_equal(word, "--"))
            options_over = next++;
        else if (is_option)
            sound = take_option(call, &next);
        else if (call->command)
            list_add(call->arena, &call->operands, *next++);

        else
            sound = find_command(call, *next++);
        if (!sound)
            return misused(call, "%s", call->err->text);
    }
    if (help)
        return show_help(call);
    if (!check_complete(call))
        return misused(call, "%s", call->err->text);
    call->folder = option(call, "-d") ? option(call, "-d") : getenv("GALLOPER_DIR");
    call->folder = call->folder && *call->folder ? call->folder : ".";
    return call->command->run(call);
}

int cli_main(int count, char **arguments)
{
    struct error err = {.arena = arena_new()};
    struct invocation call = {.arena = err.arena, .err = &err, .program = arguments[0]};

    /* The state directory holds the fog and the players' mail. */
    umask(S_IRWXG | S_IRWXO);
    /* A limit on the size of files is then an error to report, as a full disk is. */
    (void)signal(SIGXFSZ, SIG_IGN);
    if (count < 1 || sodium_init() < 0)
        abort();

    int status = interpret(&call, arguments + 1);

    if (fflush(stdout) != 0 || ferror(stdout)) {
        complain(arena_printf(err.arena, "cannot write the output: %s", strerror(errno)));
        status = status ? status : EXIT_REFUSED;
    }
    arena_free(err.arena);
    return status;
}

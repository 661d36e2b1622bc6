/* HELP, from the tables of commands and of orders. */
#include "host/commands/handlers.h"

#include "base/text.h"
#include "orders/orders.h"

void add_command_help(cJSON *data, unsigned offices)
{
    cJSON *list = json_add_array(data, "command_help");
    const struct command *last = NULL;

    for (const struct command *command = commands; command->keyword; command++) {
        if (!(command->offices & offices) || (last && text_equal(last->usage, command->usage)))
            continue;

        cJSON *json = json_add_object(list, NULL);

        json_add_text(json, "usage", command->usage);
        json_add_text(json, "summary", command->summary);
        last = command;
    }
}

/* "HELP player" explains all that begin so. */
static bool is_asked_about(struct call *call, const char *usage)
{
    return words_match(words_of(call->job->arena, usage), call->rest);
}

bool run_help(struct call *call)
{
    order_helps orders = orders_help(call->job->arena, NULL);

    for (const struct command *command = commands; call->words.count && command->keyword; command++)
        if (is_asked_about(call, command->keyword))
            say(call, "%s: %s%s", command->usage, command->summary,
                command->offices == A_MASTER ? " For the game master." : "");
    EACH (order, orders)
        if (call->words.count && is_asked_about(call, order.usage))
            say(call, "%s: %s", order.usage, order.summary);
    /* "Help me, please" asks for the list too. */
    call->wants_help = !call->result.length;
    return true;
}

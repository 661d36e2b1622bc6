#include "host/foretelling.h"

#include "base/errand.h"
#include "base/log.h"
#include "host/foretelling_words.h"

enum { TURNS_AHEAD = 6, MILLISECONDS = 2000, MOST_CHECKS_IN_A_JOB = 5 };

struct foretelling foretelling_of_file(struct job *job, const struct view *view,
                                       filed_orders orders, const struct seat *reader)
{
    struct foretelling foretelling = {.view = view};
    struct index latest = {0};
    text_list texts = {0};
    time_t last = 0;

    EACH (order, orders) {
        list_add(job->arena, &texts, order.text);
        if (order.seat == reader->id)
            last = MAX(last, order.received);
    }
    EACH (order, orders)
        if (order.seat == reader->id && order.received == last)
            index_put(job->arena, &latest, order.text, order.text);
    foretelling.lines = orders_read(job->arena, view, texts);
    EACH (line, foretelling.lines)
        if (line.kind == LINE_ORDER && index_get(&latest, line.typed))
            list_add(job->arena, &foretelling.foremost, line);
    return foretelling;
}

struct request {
    const struct foretelling *foretelling;
    const struct templates *templates;
};

/* What foretell gives, as JSON; or an object with the "fault". */
static struct bytes foretell_in_child(struct arena *arena, const void *self)
{
    const struct request *request = self;
    const struct foretelling *foretelling = request->foretelling;
    struct error err = {.arena = arena};
    struct buffer answer = {.arena = arena};
    cJSON *told = json_object(arena);
    order_list orders = {0};

    EACH (line, foretelling->lines)
        if (line.kind == LINE_ORDER)
            list_add(arena, &orders, line.order);

    const struct forecast *forecast =
        forecast_make(arena, foretelling->view, orders, TURNS_AHEAD, &err);

    if (!forecast || !foretelling_word(request->templates, foretelling, forecast, told, &err))
        json_add_text(told, "fault", err.text);
    json_print(&answer, told, JSON_COMPACT);
    return buffer_bytes(&answer);
}

static cJSON *ask_child(struct job *job, const struct foretelling *foretelling, struct error *err)
{
    struct errand errand = {"the forecast", foretell_in_child,
                            &(struct request){foretelling, job->host->templates},
                            .milliseconds = MILLISECONDS};

    if (!errand_run(job->arena, &errand, err))
        return NULL;
    if (errand.status)
        return fail_null(err, "the forecast crashed, with status %d", errand.status);

    cJSON *told = json_parse(job->arena, errand.answer.data, err);
    const char *fault = json_get_text(told, "fault");

    return fault ? fail_null(err, "%s", fault) : told;
}

cJSON *foretell(struct job *job, const struct foretelling *foretelling)
{
    struct error err = {.arena = job->arena};
    bool allowed = !foretelling->only_foremost || job->checks++ < MOST_CHECKS_IN_A_JOB;
    cJSON *told = allowed ? ask_child(job, foretelling, &err) : NULL;

    if (told)
        return told;
    if (allowed)
        log_warning("host", "no-forecast", "cause=\"%s\"", err.text);
    told = json_object(job->arena);
    json_add_text(told, "note",
                  allowed ? "No forecast could be made this time. That does not affect your orders."
                          : "No more forecasts in this mail; put all the orders below one CHECK.");
    return told;
}

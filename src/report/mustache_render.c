/* The half of mustache.h that walks a tree. All its state is on the stack. */
#include "report/mustache_tree.h"

#include "base/text.h"

#include <string.h>

struct renderer {
    struct buffer *out;
    size_t start; /* what `out` held before */
    const struct mustache_options *options;
    struct error *err;
    int steps;
};

/* The data of each open section, innermost first. */
struct context {
    const cJSON *data;
    const struct context *outer;
};

/* The blanks before each standalone partial that we are in, innermost first. */
struct margin {
    struct bytes blanks;
    const struct margin *outer;
};

struct frame {
    const struct mustache *mustache;
    const struct context *context;
    const struct margin *margin;
    int depth;
};

static bool render(struct renderer *renderer, const struct node *first, const struct frame *frame);

static const cJSON *look_up(const struct context *context, text_list path)
{
    const cJSON *found = NULL;

    if (!path.count)
        return context->data;
    for (; context && !found; context = context->outer)
        found = json_get(context->data, path.at[0]);
    for (int i = 1; i < path.count; i++)
        found = json_get(found, path.at[i]);
    return found;
}

static bool is_true(const cJSON *value)
{
    if (cJSON_IsArray(value))
        return value->child != NULL;
    if (cJSON_IsString(value))
        return *value->valuestring != '\0';
    if (cJSON_IsNumber(value))
        return value->valuedouble != 0;
    return cJSON_IsObject(value) || cJSON_IsTrue(value);
}

static bool has_room(const struct renderer *renderer)
{
    return renderer->out->length - renderer->start <= MUSTACHE_MOST_OUTPUT;
}

static void add_margin(struct buffer *out, const struct margin *margin)
{
    if (margin) {
        add_margin(out, margin->outer);
        buffer_add(out, margin->blanks.data, margin->blanks.length);
    }
}

static void add_text(struct renderer *renderer, const struct node *node,
                     const struct margin *margin)
{
    const char *text = node->text.data;
    const char *end = text + node->text.length;

    if (node->opens_line)
        add_margin(renderer->out, margin);

    /* The line after a final newline is another node's to open. */
    while (margin && text < end && has_room(renderer)) {
        const char *newline = memchr(text, '\n', (size_t)(end - text - 1));

        if (!newline)
            break;
        buffer_add(renderer->out, text, (size_t)(newline + 1 - text));
        add_margin(renderer->out, margin);
        text = newline + 1;
    }
    buffer_add(renderer->out, text, (size_t)(end - text));
}

static void add_escaped(struct buffer *out, const char *text)
{
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};

    for (;; text++) {
        size_t plain = strcspn(text, special);

        buffer_add(out, text, plain);
        text += plain;
        if (!*text)
            return;
        buffer_add_text(out, entities[strchr(special, *text) - special]);
    }
}

static const char *within_limit(struct arena *arena, const char *text, int longest)
{
    return longest && strlen(text) > (size_t)longest ? text_excerpt(arena, text, longest) : text;
}

static void add_value(struct buffer *out, const cJSON *value, bool escape, int longest)
{
    if (!value || cJSON_IsNull(value))
        return;
    if (cJSON_IsString(value))
        (escape ? add_escaped
                : buffer_add_text)(out, within_limit(out->arena, value->valuestring, longest));
    else if (escape && value->child)
        add_escaped(out, json_text(out->arena, value, JSON_COMPACT));
    else
        json_print(out, value, JSON_COMPACT);
}

static bool locate(struct renderer *renderer, const struct node *node, const struct frame *frame)
{
    return fail_in(renderer->err, "%s: line %d", frame->mustache->name, node->line);
}

static bool check_limits(struct renderer *renderer, const struct node *node,
                         const struct frame *frame)
{
    if (frame->depth > MUSTACHE_MOST_DEPTH)
        error_set(renderer->err,
                  "sections and partials nest more than %d deep; does a partial include itself?",
                  MUSTACHE_MOST_DEPTH);
    else if (!has_room(renderer))
        error_set(renderer->err, "the output passes the limit of %d MiB",
                  MUSTACHE_MOST_OUTPUT / 1024 / 1024);
    else if (++renderer->steps > MUSTACHE_MOST_STEPS)
        error_set(renderer->err, "rendering takes more than %d steps; is a list inside itself?",
                  MUSTACHE_MOST_STEPS);
    else
        return true;
    return locate(renderer, node, frame);
}

static bool render_inside(struct renderer *renderer, const struct node *node,
                          const struct frame *frame, const struct context *context)
{
    struct frame inner = {frame->mustache, context, frame->margin, frame->depth + 1};

    return check_limits(renderer, node, &inner) && render(renderer, node->inside, &inner);
}

static bool render_section(struct renderer *renderer, const struct node *node,
                           const struct frame *frame)
{
    struct context context = {look_up(frame->context, node->path), frame->context};

    if (node->kind == NODE_INVERTED)
        return is_true(context.data) || render_inside(renderer, node, frame, frame->context);
    if (!cJSON_IsArray(context.data))
        return !is_true(context.data) || render_inside(renderer, node, frame, &context);
    for (context.data = context.data->child; context.data; context.data = context.data->next)
        if (!render_inside(renderer, node, frame, &context))
            return false;
    return true;
}

static bool render_partial(struct renderer *renderer, const struct node *node,
                           const struct frame *frame)
{
    const struct mustache_options *options = renderer->options;
    struct margin margin = {node->text, frame->margin};
    struct frame inner = {frame->mustache, frame->context, NULL, frame->depth + 1};
    const struct mustache *partial = NULL;

    if (options->find_partial &&
        !options->find_partial(options->self, node->name, &partial, renderer->err))
        return locate(renderer, node, frame);
    if (!partial)
        return true;
    if (!check_limits(renderer, node, &inner))
        return false;
    inner.mustache = partial;
    if (node->standalone)
        inner.margin = margin.blanks.length ? &margin : frame->margin;
    return render(renderer, partial->first, &inner);
}

static bool render_node(struct renderer *renderer, const struct node *node,
                        const struct frame *frame)
{
    switch (node->kind) {
    case NODE_SECTION:
    case NODE_INVERTED:
        return render_section(renderer, node, frame);
    case NODE_PARTIAL:
        return render_partial(renderer, node, frame);
    case NODE_TEXT:
        add_text(renderer, node, frame->margin);
        break;
    case NODE_ESCAPED:
    case NODE_RAW:
        add_value(renderer->out, look_up(frame->context, node->path),
                  node->kind == NODE_ESCAPED && renderer->options->html,
                  renderer->options->longest);
        break;
    }
    return true;
}

static bool render(struct renderer *renderer, const struct node *first, const struct frame *frame)
{
    for (const struct node *node = first; node; node = node->next)
        if (!render_node(renderer, node, frame) || !check_limits(renderer, node, frame))
            return false;
    return true;
}

bool mustache_render(struct buffer *out, const struct mustache *mustache, const cJSON *data,
                     const struct mustache_options *options, struct error *err)
{
    struct renderer renderer = {.out = out, .start = out->length, .options = options, .err = err};
    struct context context = {.data = data};
    struct frame frame = {.mustache = mustache, .context = &context};

    if (render(&renderer, mustache->first, &frame))
        return true;
    buffer_cut(out, renderer.start);
    return false;
}

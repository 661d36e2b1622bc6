/* From lines to orders: which lines are orders at all, and which belong together. */
#include "orders/parser.h"

#include "base/text.h"

#include <string.h>

/* Mail programs fold at 72 to 78 columns, and a few at 64: a shorter line was ended on purpose. */
enum { FOLDING_WIDTH = 60, FULL_LINE = 70, LONGEST_FOLDED_LIST = 2000 };

const struct order_form *find_form(const struct setting *setting, word_list words, int *length)
{
    for (const struct order_form *form = order_forms; form->keyword; form++) {
        if (setting && !rules_have_field(&setting->rules) &&
            (form->addressee == BRIGADES || form->read == read_attack))
            continue;
        *length = words_match(words, form->keyword);
        for (const char *const *synonym = form->synonyms; synonym && *synonym; synonym++)
            *length = MAX(*length, words_match(words, *synonym));
        if (*length)
            return form;
    }
    return NULL;
}

const char *order_subject(struct arena *arena, const char *force, const char *unit)
{
    return arena_printf(arena, "%s\t%s", force, unit);
}

const char *order_subject_force(struct arena *arena, const char *subject)
{
    return arena_copy(arena, subject, strcspn(subject, "\t"));
}

bool is_order(word_list words)
{
    int length;

    return find_form(NULL, words, &length);
}

static bool read_addressee(struct parser *parser, const struct order_form *form)
{
    const struct force *force = form->addressee == BRIGADES
                                    ? expect_force_or_brigade(parser, form->help.usage)
                                    : expect_addressee(parser);

    if (!force)
        return false;
    if (form->addressee != ANY_FORCE && force_is_fleet(force))
        return fail(&parser->err, "%s is a fleet, and %s is for troops", force->id, form->keyword);
    if (force->aboard && (form->addressee == TROOPS_ASHORE || form->read == read_route))
        return fail(&parser->err,
                    "%s is aboard %s; MOVE the fleet TO a port or a shore, and it can march in the "
                    "turn after it lands",
                    force->id, force->aboard);
    parser->force = force;
    parser->line->order.force = parser->line->subject = force->id;
    buffer_printf(&parser->text, " %s", roster_name_as_typed(parser->roster, force->id));
    return true;
}

static bool read_order(struct parser *parser, const struct order_form *form)
{
    if (form->allowed && !form->allowed(parser->setting))
        return fail(&parser->err, "this campaign's rules have no %s", form->keyword);
    parser->form = form;
    parser->force = NULL;
    parser->unit_names = parser->unit_openers = parser->listed = (struct index){0};
    parser->line->order = (struct order){.side = parser->view->side->id, .kind = form->kind};
    parser->line->subject = "";
    parser->text = (struct buffer){.arena = parser->arena};
    buffer_add_text(&parser->text, form->keyword);
    if ((form->addressee != THE_SIDE && !read_addressee(parser, form)) || !form->read(parser))
        return false;
    if (!at_end(parser))
        return fail(&parser->err, "\"%s\" does not belong here; write %s, one order a line",
                    rest_of_line(parser), form->help.usage);
    parser->line->text = buffer_text(&parser->text);
    return true;
}

static struct order_line read_line(struct parser *parser, const char *typed)
{
    struct order_line line = {.typed = typed, .kind = LINE_CHATTER};

    parser->line = &line;
    parser->words = words_of(parser->arena, typed);

    const struct order_form *form = find_form(parser->setting, parser->words, &parser->next);

    if (form && read_order(parser, form)) {
        line.kind = LINE_ORDER;
    } else if (form) {
        line = (struct order_line){LINE_MISTAKE, typed, .problem = parser->err.text};
    } else if (parser->words.count) {
        line.problem = stray_problem(parser);
        line.kind = line.problem ? LINE_MISTAKE : LINE_CHATTER;
    }
    parser->line = NULL;
    return line;
}

static bool is_piece_of_route(struct parser *parser, const char *text)
{
    parser->words = words_of(parser->arena, text);
    parser->next = 0;
    return looks_like_route(parser);
}

/* The fold may have fallen inside a place's name, so the last words before it are tried too. */
static bool continues_route(struct parser *parser, word_list before, const char *next)
{
    bool fits = is_piece_of_route(parser, next);

    for (int kept = 1; !fits && kept <= MIN(3, before.count - 1); kept++)
        fits =
            is_piece_of_route(parser, arena_printf(parser->arena, "%s %s",
                                                   before.at[before.count - kept - 1].rest, next));
    return fits;
}

/* Whether `next` is more of the order `typed`, whose last line is `last`. */
static bool continues(struct parser *parser, const struct order_form *form,
                      const struct buffer *typed, const char *last, const char *next)
{
    struct arena *arena = parser->arena;
    word_list before = words_of(arena, last);
    word_list after = words_of(arena, next);

    if (!before.count || !after.count || is_order(after) ||
        strchr(before.at[before.count - 1].rest, '#'))
        return false;

    const char *ending = before.at[before.count - 1].key;
    bool folded = strlen(last) + 1 + strlen(after.at[0].text) > FOLDING_WIDTH;

    folded = folded || text_equal(ending, "drop");
    if (form->read == read_route &&
        !strstr(text_lower(arena, arena_printf(arena, "%s %s", buffer_text(typed), next)),
                " drop "))
        return (folded || text_equal(ending, "to") || text_equal(ending, "forage")) &&
               continues_route(parser, before, next);
    return folded && typed->length < LONGEST_FOLDED_LIST &&
           read_line(parser, arena_printf(arena, "%s %s", buffer_text(typed), next)).kind ==
               LINE_ORDER;
}

/* "...and so in the end I decided not to", and on the next line "hold Hannibal." */
static bool ends_sentence_above(struct arena *arena, const struct order_line *above,
                                const struct order_line *line)
{
    const char *text = text_trim(arena, above->typed);
    bool talk = above->kind == LINE_ORDER
                    ? strstr(text, " #") && text_equal(above->subject, line->subject)
                    : !is_order(words_of(arena, text));

    return talk && strlen(text) + strcspn(line->typed, " ") >= FULL_LINE &&
           !strchr(".!?:),;", text[strlen(text) - 1]) && *line->typed >= 'a' && *line->typed <= 'z';
}

static const struct order_form *form_of(struct parser *parser, const char *text)
{
    parser->words = words_of(parser->arena, text);
    return find_form(parser->setting, parser->words, &parser->next);
}

static bool regroups(const struct order_form *form)
{
    return form && form->kind == ORDER_REGROUP;
}

/* One reading of a mail, on top of what is on file. */
struct mail_reading {
    text_list on_file;
    text_list lines;
    struct index
        kept; /* forces whose regroupings on file stand, though a line would regroup them */
    text_list replaced;     /* forces whose regroupings on file have been left out */
    struct index regrouped; /* by a sound line of the mail: that line */
};

static const char *first_word(struct arena *arena, const char *key)
{
    return arena_copy(arena, key, strcspn(key, " "));
}

/* Lists of the lines that regroup, by the first word of their force's name. */
static struct index index_regroupings(struct parser *parser, text_list lines)
{
    struct index index = {0};

    EACH (text, lines) {
        if (!regroups(form_of(parser, text)) || at_end(parser))
            continue;

        const char *word = first_word(parser->arena, parser->words.at[parser->next].key);
        text_list *alike = index_get(&index, word);

        alike = alike ? alike : NEW(parser->arena, text_list);
        list_add(parser->arena, alike, text);
        index_put(parser->arena, &index, word, alike);
    }
    return index;
}

static bool is_regrouped_anew(struct parser *parser, const char *id, const struct index *anew)
{
    const text_list *lines =
        index_get(anew, first_word(parser->arena, text_fold(parser->arena, id)));

    for (int i = 0; lines && i < lines->count; i++) {
        form_of(parser, lines->at[i]);

        const struct force *force = accept_name(parser, &parser->roster->named);

        if (force && text_equal(force->id, id))
            return true;
    }
    return false;
}

static void regroup_as_on_file(struct parser *parser, struct mail_reading *mail)
{
    struct index anew =
        index_regroupings(parser, mail->on_file.count ? mail->lines : (text_list){0});

    EACH (text, mail->on_file) {
        if (!regroups(form_of(parser, text)))
            continue;

        struct order_line line = read_line(parser, text);

        if (line.kind != LINE_ORDER || line.order.withdrawn)
            continue;
        if (!index_get(&mail->kept, line.order.force) &&
            is_regrouped_anew(parser, line.order.force, &anew))
            list_add(parser->arena, &mail->replaced, line.order.force);
        else
            roster_regroup(parser->roster, &line.order);
    }
}

/* Lines below may build on a regrouping, so NONE takes back only those of earlier mails. */
static void regroup_anew(struct parser *parser, struct mail_reading *mail, struct order_line *line)
{
    if (line->kind != LINE_ORDER)
        return;

    const char *id = line->order.force;
    const char *above = index_get(&mail->regrouped, id);

    if (index_get(&mail->kept, id)) {
        *line = (struct order_line){
            LINE_MISTAKE, line->typed,
            .problem = arena_printf(parser->arena,
                                    "this would replace how %s is regrouped on file, and yet "
                                    "builds on that; send all its regroupings in one mail",
                                    id)};
    } else if (line->order.withdrawn && above && *above) {
        *line = (struct order_line){
            LINE_MISTAKE, line->typed,
            .problem = arena_printf(
                parser->arena, "to take back \"%s\", send this line in a mail without it", above)};
    } else {
        index_put(parser->arena, &mail->regrouped, id, line->order.withdrawn ? "" : line->text);
        if (!line->order.withdrawn)
            roster_regroup(parser->roster, &line->order);
    }
}

/* The line above may show that this one is no order after all. */
static struct order_line read_below(struct parser *parser, const struct order_line *above,
                                    const char *typed)
{
    struct order_line line = read_line(parser, typed);

    if (line.kind == LINE_ORDER && above && *text_trim(parser->arena, above->typed) &&
        ends_sentence_above(parser->arena, above, &line))
        return (struct order_line){LINE_MISTAKE, typed,
                                   .problem =
                                       "this reads as the end of the sentence above; if it is an "
                                       "order, put a blank line before it"};
    return line;
}

static order_lines read_mail(struct arena *arena, const struct view *view,
                             struct mail_reading *mail)
{
    struct roster roster;
    struct parser parser = {arena, view, view->setting, &roster, .err = {.arena = arena}};
    text_list lines = mail->lines;
    order_lines read = {0};
    int_list waiting = {0};

    roster_open(&roster, arena, view);
    regroup_as_on_file(&parser, mail);
    for (int i = 0; i < lines.count; i++) {
        const struct order_form *form = form_of(&parser, lines.at[i]);
        struct buffer typed = {.arena = arena};

        buffer_add_text(&typed, lines.at[i]);
        while (form && i + 1 < lines.count &&
               continues(&parser, form, &typed, lines.at[i], lines.at[i + 1]))
            buffer_printf(&typed, " %s", lines.at[++i]);

        struct order_line line = {LINE_CHATTER, .typed = buffer_text(&typed)};

        if (regroups(form))
            line = read_below(&parser, read.count ? &read.at[read.count - 1] : NULL, line.typed);
        else
            list_add(arena, &waiting, read.count);
        regroup_anew(&parser, mail, &line);
        list_add(arena, &read, line);
    }
    EACH (i, waiting)
        read.at[i] = read_below(&parser, i ? &read.at[i - 1] : NULL, read.at[i].typed);
    warn_of_the_whole(&parser, read);
    return read;
}

/* A line that is refused replaces nothing, so the others are then read again on top of the file. */
order_lines orders_read_more(struct arena *arena, const struct view *view, text_list on_file,
                             text_list lines)
{
    struct mail_reading mail = {.on_file = on_file, .lines = lines};

    for (;;) {
        order_lines read = read_mail(arena, view, &mail);
        size_t kept = mail.kept.used;

        EACH (id, mail.replaced)
            if (!index_get(&mail.regrouped, id))
                index_put(arena, &mail.kept, id, id);
        if (mail.kept.used == kept)
            return read;
        mail = (struct mail_reading){on_file, lines, .kept = mail.kept};
    }
}

order_lines orders_read(struct arena *arena, const struct view *view, text_list lines)
{
    return orders_read_more(arena, view, (text_list){0}, lines);
}

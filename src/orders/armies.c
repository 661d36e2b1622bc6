/* The orders for scouts, screens and operations markers. */
#include "orders/parser.h"

#include "base/text.h"
#include "world/army.h"

/* It is a standing order, which may come into its own when the force has changed. */
bool read_recon(struct parser *parser)
{
    const struct force *force = parser->force;

    if (accept_none(parser))
        return true;
    EACH (unit, force->units)
        if (unit_can_scout(force, unit))
            return true;
    if (!force_screen(force))
        parser->line->warning = "it has no cavalry, and nothing else can scout";
    else if (army_chief(force))
        parser->line->warning = "cavalry in an army cannot scout; SPLIT some off first";
    else
        parser->line->warning = "its cavalry is demoralized, and cannot scout until it rallies";
    return true;
}

bool read_screen(struct parser *parser)
{
    if (!accept_none(parser) && !force_screen(parser->force))
        parser->line->warning = "it has no cavalry, and nothing else can screen";
    return true;
}

static void warn_of_the_price(struct parser *parser, int markers)
{
    const struct unit *hq = force_paymaster(parser->force);
    int held = 0;

    EACH (unit, parser->force->units)
        held += MAX(0, unit->markers);
    if (!hq)
        parser->line->warning = "it has no HQ, and so no marker to spend";
    else if (held < markers)
        parser->line->warning = arena_printf(parser->arena, "that takes %d marker%s, and it has %d",
                                             markers, plural(markers), held);
}

bool read_operations(struct parser *parser)
{
    int *rolls = &parser->line->order.number;
    int count = 0;
    int segment;

    if (accept_none(parser))
        return true;
    if (!accept_word(parser, "march"))
        return fail(&parser->err, "say what the marker is for: %s%s", parser->form->help.usage,
                    parser->setting->rules.operations.intelligence
                        ? "; for an intelligence operation, write SPY force ON hq"
                        : "");
    if (accept_none(parser))
        return true;
    while (!at_end(parser)) {
        accept_word(parser, "and");
        if (!accept_number(parser, 1, SEGMENTS, &segment))
            return fail(&parser->err,
                        "after MARCH give the segments, from 1 to %d, or nothing for "
                        "its first roll",
                        SEGMENTS);
        *rolls |= 1 << segment;
    }
    buffer_add_text(&parser->text, " MARCH");
    for (segment = 1; segment <= SEGMENTS; segment++) {
        if (*rolls & 1 << segment) {
            buffer_printf(&parser->text, " %d", segment);
            count++;
        }
    }
    *rolls = count ? *rolls : FIRST_ROLL;
    warn_of_the_price(parser, MAX(1, count));
    return true;
}

/* The enemy HQs that the side has identified. */
static identified_list known_hqs(const struct parser *parser)
{
    const struct side *side = parser->view->side;
    identified_list hqs = {0};

    EACH (known, side->identified)
        if (known->type->arm == ARM_HQ && side_standing(side, known->whose) == HOSTILE)
            list_add(parser->arena, &hqs, known);
    return hqs;
}

static const struct identified *hq_at(struct parser *parser, identified_list hqs, int cell)
{
    const char *where = cell_name(parser, cell);
    const struct identified *found = NULL;

    EACH (hq, hqs) {
        if (hq->at != cell || hq->army)
            continue;
        if (found)
            return fail_null(&parser->err, "both %s and %s were last seen at %s; name one",
                             found->id, hq->id, where);
        found = hq;
    }
    return found ? found : fail_null(&parser->err, "you know of no enemy HQ at %s", where);
}

/* By its name, or by the cell where it was last seen. */
static const struct identified *expect_hq(struct parser *parser)
{
    identified_list hqs = known_hqs(parser);
    struct index named = {0};
    text_list names = {0};

    EACH (hq, hqs) {
        index_put(parser->arena, &named, text_fold(parser->arena, hq->id), hq);
        list_add(parser->arena, &names, hq->id);
    }
    if (!hqs.count)
        return fail_null(&parser->err, "you know of no enemy HQ yet; one must first be sighted");
    if (at_end(parser))
        return fail_null(&parser->err, "say which army: %s", parser->form->help.usage);

    const char *typed = rest_of_line(parser);
    const struct identified *hq = accept_name(parser, &named);
    int cell = hq ? NOWHERE : accept_cell(parser);

    if (!hq && cell == NOWHERE)
        return fail_null(&parser->err, "you know of no enemy HQ \"%s\"%s", typed,
                         text_suggest(parser->arena, typed, names));
    return hq ? hq : hq_at(parser, hqs, cell);
}

bool read_spy(struct parser *parser)
{
    if (accept_none(parser))
        return true;
    accept_word(parser, "on");

    const struct identified *hq = expect_hq(parser);

    if (!hq)
        return false;
    parser->line->order.other = hq->id;
    buffer_printf(&parser->text, " ON %s", name_as_typed(parser->arena, hq->id));
    warn_of_the_price(parser, parser->setting->rules.operations.intelligence);
    return true;
}

/*
 * Orders as players write them. They are checked against the side's view alone, so that no refusal
 * and no route can betray what is hidden.
 */
#ifndef ORDERS_ORDERS_H
#define ORDERS_ORDERS_H

#include "base/words.h"
#include "view/view.h"
#include "world/order.h"

enum line_kind {
    LINE_ORDER,
    LINE_MISTAKE,
    LINE_CHATTER, /* a greeting, a blank line: nothing that was meant as an order */
};

struct order_line {
    enum line_kind kind;
    const char *typed;   /* with its folded continuations joined */
    const char *problem; /* of a mistake */

    /* Of an order. */
    struct order order;
    const char *subject; /* with its kind, this says which earlier order it replaces */
    const char *text;    /* in standard form, which reads back as the same order */
    const char *route;   /* of a march: the cells, spelled out; else NULL */
    fixed cost;          /* of that route in MP, at this turn's prices */
    int speed;           /* of the force that takes it */
    fixed price;         /* in money */
    const char *formed;  /* of a SPLIT: the new force; else NULL */
    const char *warning; /* or NULL */
};

typedef LIST(struct order_line) order_lines;

/*
 * A bad line spoils only itself. The lines that regroup forces are read first, in their sequence,
 * and the others are for the forces as those leave them.
 */
order_lines orders_read(struct arena *arena, const struct view *view, text_list lines);

/*
 * The same for lines that add to orders on file. The regroupings on file come before those of the
 * new lines, save that they are dropped for any force that a sound new line regroups.
 */
order_lines orders_read_more(struct arena *arena, const struct view *view, text_list on_file,
                             text_list lines);

/*
 * The subject of an order for one unit of a force; and of any subject, the part that is the force.
 */
const char *order_subject(struct arena *arena, const char *force, const char *unit);
const char *order_subject_force(struct arena *arena, const char *subject);

/* Whether the line begins with the keyword of an order. */
bool is_order(word_list words);

/* "task", "stance" and so on: the names under which the store keeps enum order_kind. */
extern const char *const order_kind_names[];

/* The orders that would have the side's forces go on as they are doing. */
text_list orders_standing(struct arena *arena, const struct view *view);

/* The same, force by force. */
struct standing_orders {
    const char *force;
    const char *name; /* as an order must give it */
    text_list lines;
};

typedef LIST(struct standing_orders) order_sheet;

order_sheet orders_sheet(struct arena *arena, const struct view *view);

/* A name as an order must give it: in quotes where it could be misread without. */
const char *name_as_typed(struct arena *arena, const char *name);

struct order_help {
    const char *usage;
    const char *summary;
};

typedef LIST(struct order_help) order_helps;

/* For the orders that a campaign allows; with no setting, for all. */
order_helps orders_help(struct arena *arena, const struct setting *setting);

#endif

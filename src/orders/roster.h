/* The forces that a side can order, as the regroupings read so far would leave them. */
#ifndef ORDERS_ROSTER_H
#define ORDERS_ROSTER_H

#include "view/view.h"
#include "world/order.h"

struct roster {
    struct arena *arena;
    const struct view *view;
    const char *surname;
    force_list forces;     /* the view's own until they change; one with no units is gone */
    struct index named;    /* by folded id, with its surname or without */
    struct index drafts;   /* the copies, by id */
    struct index openers;  /* the first words of the names that have several */
    struct index brigades; /* units, by folded id; empty until an order might name one */
};

/* With the reinforcements that are due in the coming turn. */
void roster_open(struct roster *roster, struct arena *arena, const struct view *view);

/* By its exact id; NULL if there is none. */
const struct force *roster_find(const struct roster *roster, const char *id);

/* The forces' names, as reports give them. */
text_list roster_names(const struct roster *roster);

/* The room that its passengers take in a fleet, and whether it has any. */
fixed roster_cargo(const struct roster *roster, const struct force *fleet);
bool roster_is_laden(const struct roster *roster, const struct force *fleet);

/* Carries out a regrouping that has been checked. */
void roster_regroup(struct roster *roster, const struct order *order);

/* Without its surname, and in quotes too where the next word could be read as more of another
 * force's name. */
const char *roster_name_as_typed(const struct roster *roster, const char *id);

#endif

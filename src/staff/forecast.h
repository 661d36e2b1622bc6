/*
 * What a side's orders will come to, as far as it can know. The real engine rehearses the turns in
 * a world imagined from the view (staff/imagine.h), so no rule is written here. No loss is taken
 * by a die: each force goes on whole, and the chance that it does not is reckoned exactly from the
 * tables on which it would roll. It keeps no state, so threads may each make their own.
 */
#ifndef STAFF_FORECAST_H
#define STAFF_FORECAST_H

#include "view/view.h"
#include "world/order.h"

/* Chances are in millionths. */
enum { CERTAIN = 1000000 };

/* One force in one turn. */
struct outlook {
    int turn;
    int at[SEGMENTS + 1]; /* after the opening and each segment; NOWHERE while it is not there */
    int attrition;        /* at the close */
    fixed supply;         /* that it carries then */
    bool eats;            /* it is then a body of troops ashore */
    bool besieged;

    int chance; /* of any loss outside battles and assaults */
    int worst;  /* the percentage that the worst dice would take, over all its rolls */
    int astray; /* the chance that one of its marches does not go as ordered */

    /* Those of a turn, with the forecast.* events (engine/engine.h). */
    event_list events;
    event_list setbacks;        /* of those, the bad news: the force's first of each kind */
    const struct event *battle; /* the last of them, if it is that; else NULL */
};

struct force_forecast {
    const char *id;
    const char *aboard; /* as the coming turn opens, or NULL */
    int goal;           /* where its route, or its fleet's, takes it; NOWHERE if it has none */
    int arrives;        /* the turn, or 0 if it does not within `turns` */
    int segment;        /* of that turn */

    /* The coming turn, and then each that it begins on its way there, until a battle. */
    LIST(struct outlook *) turns;
};

struct forecast {
    LIST(struct force_forecast *) forces; /* those that see the coming turn, in order of id */
    event_list setbacks;                  /* in that turn, which are no one force's */
};

/*
 * `orders` must have been read against this side's view; with none, every force goes on as it is
 * doing. It looks `turns` ahead at most, and less for a side so large that it would be slow. Only
 * what it returns is left in `arena`.
 */
const struct forecast *forecast_make(struct arena *arena, const struct view *view,
                                     order_list orders, int turns, struct error *err);

/* The chance of either of two things that do not depend on each other. */
int chance_of_either(int one, int other);

/* To the nearest, but 0 and 100 only for what is sure. */
int chance_in_percent(int chance);

#endif

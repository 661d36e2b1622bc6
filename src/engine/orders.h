/* How the turn takes its orders. */
#ifndef ENGINE_ORDERS_H
#define ENGINE_ORDERS_H

#include "engine/turn.h"

/* Sets turn->orders, from which each mechanism takes its own when their time comes. */
void orders_receive(struct turn *turn, order_list orders);

/* Gives the forces, once they have regrouped, their routes, stances and intentions. */
void orders_hand_out(struct turn *turn);

#endif

/* Treasuries: what fills them and what they buy. A scenario with no money has none of this. */
#ifndef ENGINE_MONEY_MONEY_H
#define ENGINE_MONEY_MONEY_H

#include "engine/turn.h"

/* city.tax, then unit.upkeep and unit.mutiny, if they fall due as this turn opens. */
void money_pay_day(struct turn *turn);

/* unit.refit, at the opening; unit.recruit, at the close. */
void money_refit(struct turn *turn);
void money_recruit(struct turn *turn);

#endif

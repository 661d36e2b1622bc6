#include "world/rules_transport.h"

#include "world/rules_fields.h"

/* clang-format off */

const struct record space_rules_record = RECORD(struct space_rules,
    NEED(struct space_rules, man, NUMBER(1, 100)),
    NEED(struct space_rules, artillery, NUMBER(1, 100)),
    NEED(struct space_rules, cavalry, NUMBER(1, 100)));

const struct record rail_rules_record = RECORD(struct rail_rules,
    NEED(struct rail_rules, speed, WHOLE(2, 1000)),
    NEED(struct rail_rules, longest, WHOLE(1, 5000)),
    NEED(struct rail_rules, capacity, WHOLE(0, 100000000)),
    NEED(struct rail_rules, per_manufacturing, WHOLE(0, 1000000)),
    NEED(struct rail_rules, gang, WHOLE(0, 1000000)),
    NEED(struct rail_rules, mends, WHOLE(1, 10000)));

const struct record naval_rules_record = RECORD(struct naval_rules,
    NEED(struct naval_rules, hits, LIST_OF(1, 100, fixed, NUMBER(0, 100))),
    NEED(struct naval_rules, wreck, WHOLE(0, 100)),
    NEED(struct naval_rules, range, WHOLE(0, 10)),
    NEED(struct naval_rules, battery, NUMBER(0, 100)));

const struct record laurel_rules_record = RECORD(struct laurel_rules,
    NEED(struct laurel_rules, land, NUMBER(0, 100)),
    NEED(struct laurel_rules, naval, RATIO),
    NEED(struct laurel_rules, battery, WHOLE(0, 100000)),
    FIELD(struct laurel_rules, raid, WHOLE(0, 100000)),
    FIELD(struct laurel_rules, raid_cells, WHOLE(0, 1000000)));

/* clang-format on */

/* The sections of a ruleset for lines of supply, and for the condition that brigades are in. */
#ifndef WORLD_RULES_LINES_H
#define WORLD_RULES_LINES_H

#include "world/record.h"

enum { BEST_QUALITY = 7, BEST_MORALE = 100, MOST_AMMO = 1000, MOST_WEAR = 1000 };

/* In steps along a line of contact. */
struct reach_rules {
    int city;       /* to a unit */
    int depot;      /* to a unit or a corps HQ */
    int corps;      /* to a unit */
    int wagons;     /* from a city to a corps HQ */
    int chain;      /* from a city or depot to the next */
    int couriers;   /* from a corps HQ to a unit */
    int dispatches; /* from an army HQ to a corps HQ */
};

struct stock_rules {
    fixed ration;  /* of one unit for a turn */
    fixed loading; /* what a corps HQ takes on in a turn */
    fixed founding;
    fixed depot;  /* what one holds */
    fixed convoy; /* what reaches one in a turn along the chain */
};

/* The percentage chance: so much for each point of the terrain's supply, less so much a mouth. */
struct foraging_rules {
    fixed home;
    fixed hostile;
    int crowding;
};

struct raider_rules {
    int units;
    int chance;
};

/* (quality - its own) x (morale - its own) / divisor x turns + base, give or take `spread`. */
struct despair_rules {
    int quality;
    int morale;
    int divisor;
    int base;
    int spread;
};

/* Percentages, the least and the most. */
struct desertion_rules {
    int foraging[2];
    int starving[2];
    int returning;
    int gone_after; /* turns out of supply */
};

struct dissolve_rules {
    int turns;
    int morale;
    int per_grade;
    int no_ammo;
};

struct line_rules {
    struct reach_rules reach;
    struct stock_rules stock;
    struct foraging_rules foraging;
    int arsenal; /* the manufacturing at which a home city makes ammunition */
    struct raider_rules raiders;
    struct despair_rules despair;
    struct desertion_rules desertion;
    struct dissolve_rules dissolve;
};

/* What news is worth to those at most `range` cells off. */
struct tidings {
    int range;
    int change;
};

typedef LIST(struct tidings) tidings_list;

struct battle_news {
    int casualties; /* at least */
    int engaged;
    tidings_list others; /* from the nearest */
};

struct spirit_rules {
    int rest;
    int drift;                        /* it moves one part in so many of the way to `rest` */
    LIST(struct battle_news) battles; /* from the bloodiest */
    int steadiness;                   /* a battle counts (this - quality) / `scale` */
    int scale;
    tidings_list city;
};

struct fatigue_rules {
    int march; /* for each segment */
    int forced;
    int battle;
    int night; /* shed at every close */
    int rest;  /* shed instead after an idle turn in supply */
    int spent; /* above this it cannot march */
};

struct experience_rules {
    int start; /* where a scenario gives none; recruits have none */
    int battle;
    int victory;
    int drill;
    int drilled; /* drill teaches no more than this */
};

struct brigade_rules {
    int quality; /* where neither the scenario nor the type gives one */
    int ammo;    /* a full load */
    struct spirit_rules morale;
    struct fatigue_rules fatigue;
    struct experience_rules experience;
};

struct rules;

extern const struct record line_rules_record;
extern const struct record brigade_rules_record;

/* What the field tables cannot check. */
bool rules_check_lines(const struct rules *rules, const char *path, struct error *err);

#endif

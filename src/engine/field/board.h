/*
 * One cell's field with those who stand on it. A board is set up from the units' spots whenever one
 * is needed, and moves them as it goes. A spot holds the units of one side.
 */
#ifndef ENGINE_FIELD_BOARD_H
#define ENGINE_FIELD_BOARD_H

#include "engine/rally/rally.h"
#include "world/ground.h"

/* Every lot of a spot is less. */
enum { LOTS = 1000 * SPOTS };

enum camp { BYSTANDERS, ATTACKERS, DEFENDERS };

/* A unit on a board, or waiting to come onto it. */
struct fighter {
    struct unit *unit;
    struct marcher *marcher;
    const struct troop *troop;
    enum arm arm; /* that it fights as */
    int side;
    int initiative;
    int64_t lot;

    /* In a battle. */
    enum camp camp;
    enum attitude attitude;
    int men;   /* as it opened */
    int first; /* its spot then */
    int last;  /* the last spot that it stood on */
    bool past_post;
    bool stung;             /* it will not wait for the lines to meet */
    struct fighter *target; /* in this round, or NULL */
    bool struck;            /* since its last check */
    int melee;              /* as in an ordeal; likewise */
    struct trial trial;
    struct deeds *deeds; /* kept by the way of fighting */
};

typedef LIST(struct fighter *) fighter_list;

struct board {
    struct turn *turn;
    struct arena *arena;
    const struct field_rules *rules;
    int at;
    bool shared; /* by sides that are not all allies */
    struct ground ground;
    bool changed[SPOTS];   /* for this battle, from what the field has */
    fighter_list fighters; /* by initiative, and then by lot */
    fighter_list on[SPOTS];
    uint8_t cover[SPOTS][DIRECTIONS]; /* the level of works, against blows from each way */
    int lots[SPOTS]; /* they break ties between spots, so that no edge is favoured */
};

/* With every unit that is ashore, in the open and not shattered. It must be closed. */
struct board *board_open(struct turn *turn, int cell) NEVER_NULL;
void board_close(struct board *board);

bool takes_the_field(const struct turn *turn, const struct marcher *marcher);
bool cell_is_shared(const struct turn *turn, int cell);

/* Moves it, or with NO_SPOT takes it off the field. */
void board_put(struct board *board, struct fighter *fighter, int spot);

/* Whether somebody stands there who is not this side's ally. */
bool board_bars(const struct board *board, int side, int spot);

/* battery.frontage: the spaces that it takes in the line, and that all on a spot do. */
int64_t fighter_spaces(const struct fighter *fighter);
int64_t board_spaces(const struct board *board, int spot);

/* Whether it could end a move there: the spot is empty, or its side's and has room. */
bool board_has_room(const struct board *board, const struct fighter *fighter, int spot);

/* The highest level that covers the spot from any way, and from every way. */
int board_best_cover(const struct board *board, int spot);
int board_all_round_cover(const struct board *board, int spot);

/* A work covers its facing and the two beside it. */
void board_add_work(struct board *board, const struct work *work);

/* field.besieged: marks the spots from which this side has a way off the field. */
void board_ways_out(const struct board *board, int side, bool free[SPOTS]);
bool has_way_out(const struct board *board, const bool free[SPOTS], int spot);

void board_face_nearest_enemy(const struct board *board, struct fighter *fighter);

int fighter_rank(const struct fighter *fighter);
bool fighter_bears_arms(const struct fighter *fighter);

/* What it has been told to do on this field, which may be nothing. */
const struct instructions *fighter_told(const struct fighter *fighter) NEVER_NULL;

#endif

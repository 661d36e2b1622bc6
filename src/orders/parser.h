/* What the files of orders/ share. */
#ifndef ORDERS_PARSER_H
#define ORDERS_PARSER_H

#include "orders/orders.h"
#include "orders/roster.h"
#include "world/rail.h"

struct parser {
    struct arena *arena;
    const struct view *view;
    const struct setting *setting;
    struct roster *roster;
    struct error err;

    /* The line at hand. */
    word_list words;
    int next;
    const struct order_form *form;
    const struct force *force;
    struct order_line *line;
    struct buffer text;
    struct index unit_names;   /* of the force, once a list of units has begun */
    struct index unit_openers; /* the first words of those that have several */
    struct index listed;       /* the units that the line has named */
};

/* Whom an order is for. */
enum addressee {
    ANY_FORCE,
    ANY_TROOPS,    /* no fleet */
    TROOPS_ASHORE, /* nor its passengers */
    BRIGADES,      /* troops, or one of their units */
    THE_SIDE,
};

struct order_form {
    const char *keyword;
    const char *const *synonyms; /* folded, ending in NULL; or NULL */
    enum order_kind kind;
    enum addressee addressee;
    struct order_help help;
    bool (*allowed)(const struct setting *setting); /* NULL for always */
    bool (*read)(struct parser *parser);            /* what follows the force's name */
};

/* Ends with a zeroed entry. */
extern const struct order_form order_forms[];

static inline bool at_end(const struct parser *parser)
{
    return parser->next == parser->words.count;
}

/* Steps over the next word if it is this one, which is in lower case. */
bool accept_word(struct parser *parser, const char *key);

/* Steps over the next word if it is a whole number from `least` to `most`. */
bool accept_number(struct parser *parser, int least, int most, int *number);

/* The words that are left, as typed and fit to show. */
const char *rest_of_line(const struct parser *parser);

/* Steps over the longest run of words that is a key of `names`, and gives its value or NULL. */
const void *accept_name(struct parser *parser, const struct index *names);

/* As name_as_typed, but always in quotes. */
const char *name_in_quotes(struct arena *arena, const char *name);

/* Steps over a last word NONE, by which the order only takes back an earlier one. */
bool accept_none(struct parser *parser);

bool accept_direction(struct parser *parser, enum direction *direction);

/* Steps over a place's name or a cell's label, and gives the cell or NOWHERE. */
int accept_cell(struct parser *parser);

/* Steps over the name of one of the side's forces, or fails. */
const struct force *expect_force(struct parser *parser, const char *usage);
const struct force *expect_force_or_brigade(struct parser *parser, const char *usage);

/* The same, or a brigade of one: then it gives the force that the brigade will be. */
const struct force *expect_addressee(struct parser *parser);

/*
 * Steps over one entry of a list of the force's units, and adds to `ids` those that it means and
 * that are not there yet: a unit by its id, all of a type, or "2 legion".
 */
bool expect_units(struct parser *parser, text_list *ids);

/* The readers of the forms, by the files that hold them. */

bool read_route(struct parser *parser);

bool read_hold(struct parser *parser);
bool read_depot(struct parser *parser);
bool read_load(struct parser *parser);
bool read_devastate(struct parser *parser);
void add_devastation(struct parser *parser); /* as the next step of the route */
bool read_forced_march(struct parser *parser);
bool read_stance(struct parser *parser);
bool read_losses(struct parser *parser);
bool read_nothing_more(struct parser *parser);
bool read_besiege(struct parser *parser);
bool read_assault(struct parser *parser);
bool read_sally(struct parser *parser);

bool read_recon(struct parser *parser);
bool read_screen(struct parser *parser);
bool read_operations(struct parser *parser);
bool read_spy(struct parser *parser);

bool read_rail(struct parser *parser);
bool read_wreck(struct parser *parser);
bool read_repair(struct parser *parser);
bool read_spot(struct parser *parser);
bool read_face(struct parser *parser);
bool read_attitude(struct parser *parser);
bool read_rank(struct parser *parser);
bool read_dismount(struct parser *parser);
bool read_fortify(struct parser *parser);
bool read_attack(struct parser *parser);

bool read_split(struct parser *parser);
bool read_transfer(struct parser *parser);
bool read_join(struct parser *parser);
bool read_embark(struct parser *parser);
bool read_merge(struct parser *parser);

bool read_rejoin(struct parser *parser);

bool read_refit(struct parser *parser);
bool read_recruit(struct parser *parser);
bool read_donative(struct parser *parser);
bool read_concede(struct parser *parser);

/* Adds a cell to the order's text, by its place's name if it has one. */
void write_cell(struct parser *parser, int cell);

/* The end of the shortest line between two cells, or NULL. */
const struct stop *find_rail_stop(struct arena *arena, const struct view *view, int from, int to,
                                  enum rail_way way);

/* Spells out the route that has been read, with its cost and any enemy known to be on it. */
void describe_route(struct parser *parser);

/* Adds the warnings that depend on a force's other orders. */
void warn_of_the_whole(const struct parser *parser, order_lines lines);

/* Whether all the words that are left are such as routes are made of. */
bool looks_like_route(const struct parser *parser);

/*
 * The form whose keyword the words begin with, or NULL. *length is the number of words in it. The
 * field's keywords are everyday words, and are none under a `setting` that has no field.
 */
const struct order_form *find_form(const struct setting *setting, word_list words, int *length);

/* Why a line that begins with no keyword is a mistake, or NULL if it is only talk. */
const char *stray_problem(struct parser *parser);

#endif

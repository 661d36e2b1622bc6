/* What the files of play/edit share. */
#ifndef PLAY_EDIT_PARTS_H
#define PLAY_EDIT_PARTS_H

#include "play/edit.h"

#include "base/text.h"
#include "base/words.h"

/* The most characters of a value that an account quotes. */
enum { LONGEST_QUOTED = 200 };

/* A consequence of the edit, which only this side may know; or any, if it is NOBODY. */
struct remark {
    int side;
    const char *text;
};

struct editor {
    struct arena *arena;
    struct error *err;
    const struct world *old;
    struct world *world; /* the copy that is changed */
    word_list words;
    int next;
    const char *usage; /* of the form that is being read */

    const char *account; /* without its remarks and its full stop */
    LIST(struct remark) remarks;
    int_list sides;
};

/* edit.c */

/* Fills the empty tables of editor->world from editor->old, and arranges them. */
bool edit_copy(struct editor *editor);

/* Mends and checks the changed world, and gives the result. */
bool edit_finish(struct editor *editor, const struct dice *dice, struct edit *edit);

/* Adds a side to those who are told. NOBODY adds none. */
void edit_tell(struct editor *editor, int side);
void edit_remark(struct editor *editor, int side, const char *text);

/* Fails for a side that is out of the game. */
bool edit_side_is_alive(struct editor *editor, int side);

/* edit_words.c */

bool edit_accept(struct editor *editor, const char *keyword);
bool edit_expect_more(struct editor *editor);
bool edit_expect_end(struct editor *editor);

/* Takes so many words as one text, without a closing full stop. */
const char *edit_take(struct editor *editor, int count) NEVER_NULL;
const char *edit_take_rest(struct editor *editor) NEVER_NULL;

/* Each takes the longest name that it knows, and leaves at least one word. */
bool edit_take_force(struct editor *editor, struct force **force);
bool edit_take_unit(struct editor *editor, struct unit **unit);
bool edit_take_place(struct editor *editor, const struct place **place);
bool edit_take_side(struct editor *editor, int *side);
bool edit_take_cell(struct editor *editor, int *cell);

bool edit_find_force(struct editor *editor, const char *name, struct force **force);
bool edit_find_type(struct editor *editor, const char *name, const struct unit_type **type);

/* edit_keys.c */

/* What is special about one key of a record. A key with no such entry is simply set. */
struct key_rule {
    const char *name;
    const char *refusal; /* why it cannot be set */
    bool may_clear;      /* in spite of that */
    bool names_force;

    /* Checks the row with its new value, and changes what must change with it. */
    bool (*follow)(struct editor *editor, void *row, const void *before);
};

/* Sets a field from the rest of the line. */
bool edit_set(struct editor *editor, const struct record *record, const struct field *field,
              void *row);

/* Reads "key value", and gives an account unless `follow` has. `rules` end with a zeroed one. */
bool edit_key(struct editor *editor, const char *subject, const struct record *record,
              const struct key_rule *rules, void *row);

/*
 * The forms, after their keywords: edit_forces.c, edit_units.c, edit_places.c, edit_ground.c and
 * edit_sides.c
 */

bool edit_force(struct editor *editor);
bool edit_new_force(struct editor *editor);
bool edit_unit(struct editor *editor);
bool edit_depot(struct editor *editor);
bool edit_place(struct editor *editor);
bool edit_track(struct editor *editor);
bool edit_fort(struct editor *editor);
bool edit_side(struct editor *editor);
bool edit_morale(struct editor *editor);
bool edit_relation(struct editor *editor);

/* Reads "[n] type" and adds them to the force. Gives "2 legion (rome-legion-1 to ...)", or NULL. */
const char *edit_add_units(struct editor *editor, struct force *force);

/* edit_carry.c */

/* As edit_copy, for an editor->world whose rules are not those of editor->old. */
bool edit_carry_over(struct editor *editor);

/* edit_mend.c */

/* Arranges the world, and ends whatever can no longer go on in it. */
bool edit_mend(struct editor *editor, const struct dice *dice);

/* Fits a unit to its type, which was `old`. True if it lost or gained something by that. */
bool edit_fit_unit(const struct rules *rules, struct unit *unit, const struct unit_type *old);

/* Whether a force of the holding's besieger, or of an ally of his, lies before the place. */
bool edit_siege_is_kept(const struct world *world, const struct holding *holding);

/* edit_check.c */

/* Refuses what no mending can make right. The world has been arranged. */
bool edit_check(const struct world *world, struct error *err);
bool edit_check_unit(const struct rules *rules, const struct unit *unit, struct error *err);

#endif

/*
 * Small things done to UTF-8 text: comparing names as people type them, finding the word that was
 * meant, and reading files as editors save them. Nothing here depends on the locale.
 */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include "base/buffer.h"
#include "base/list.h"

#include <stdbool.h>
#include <stdint.h>

/* NULL equals only NULL. */
bool text_equal(const char *a, const char *b);
bool text_starts(const char *text, const char *start);
bool text_ends(const char *text, const char *end);
/* For list_sort, of texts or of structs whose first member is one. */
int text_compare(const void *a, const void *b);
/* NULL gives NULL. */
const char *text_copy(struct arena *arena, const char *text);
/* In characters. */
int text_length(const char *text);
/* In small letters, two for each byte. */
const char *text_hex(struct arena *arena, const void *bytes, size_t length) NEVER_NULL;

/* "s" unless it is 1. */
const char *plural(int64_t count) NEVER_NULL;

/* Of names that end in NULL: the place of this one, or -1; and all of them. */
int names_find(const char *const *names, const char *name);
text_list names_list(struct arena *arena, const char *const *names);

/* Whether a word of it has an @ after its first character, and later a stop. */
bool text_holds_address(const char *text);

/* These three know only ASCII. */
char *text_upper(struct arena *arena, const char *text) NEVER_NULL;
char *text_lower(struct arena *arena, const char *text) NEVER_NULL;
char *text_trim(struct arena *arena, const char *text) NEVER_NULL;

/* Without the spaces and invisible marks of any kind around it. */
const char *text_strip(struct arena *arena, const char *text) NEVER_NULL;

/* With accents joined to their letters (NFC), and a plain space for a no-break one and its like. */
const char *text_normalise(struct arena *arena, const char *text) NEVER_NULL;

/* Valid UTF-8, trimmed, with a space for anything that some program takes for a line's end. */
const char *text_on_one_line(struct arena *arena, const char *text) NEVER_NULL;

/* The line at *text, without its end and not copied. Steps to the next. */
struct bytes text_next_line(const char **text);

/* Lines without their LF, CRLF or CR. A last line that is empty is left out. */
text_list text_lines(struct arena *arena, const char *text);
text_list text_split(struct arena *arena, const char *text, char separator);
const char *text_join(struct arena *arena, text_list texts, const char *separator) NEVER_NULL;

/* "a, b and c", with `last` such as " and " or " or ". */
const char *text_series(struct arena *arena, text_list texts, const char *last) NEVER_NULL;

/* A whole decimal number, and nothing else, from `least` to `most`. */
bool text_to_int(const char *text, int least, int most, int *number);

/* Reads the character at *text and steps over it. A stray byte reads as U+FFFD, the end as 0. */
int32_t text_next(const char **text);
void text_add_character(struct buffer *out, int32_t character);
bool character_is_space(int32_t character);
bool character_is_invisible(int32_t character);
bool character_is_quote(int32_t character);
bool character_is_dash(int32_t character);

/*
 * The key by which names are matched: lower case, without accents, quotes, the signs . ! * or
 * invisible marks, with any dash a hyphen and any run of spaces, commas, colons and semicolons one
 * space.
 */
const char *text_fold(struct arena *arena, const char *text) NEVER_NULL;

/* The candidate that `word` is most likely a slip for, or NULL if none is close. */
const char *text_nearest(const char *word, text_list candidates);

/* `; did you mean "X"?`, or else the choices if they are few, or else "". Ends a message. */
const char *text_suggest(struct arena *arena, const char *word, text_list candidates) NEVER_NULL;

/* At most `most` characters on one line, ending in "..." if cut: input, fit to be shown back. */
const char *text_excerpt(struct arena *arena, const char *text, int most) NEVER_NULL;

bool text_is_utf8(struct bytes bytes);

/*
 * UTF-8 from a file that names no charset: UTF-8 or UTF-16, with or without a byte-order mark, or
 * else Windows-1252. NUL characters become U+FFFD.
 */
const char *text_decode(struct arena *arena, struct bytes bytes) NEVER_NULL;

#endif

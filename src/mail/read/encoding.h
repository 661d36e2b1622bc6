/* Undoes what MIME does to get bytes through: transfer encodings, and encoded words in headers. */
#ifndef MAIL_READ_ENCODING_H
#define MAIL_READ_ENCODING_H

#include "base/buffer.h"

/* `encoding` is in lower case. An unknown one changes nothing. */
struct bytes encoding_undo(struct arena *arena, struct bytes body, const char *encoding);

/* Turns `escape` and two hex digits into a byte, and leaves any other `escape` as it is. */
struct bytes encoding_unescape(struct arena *arena, struct bytes text, char escape);

/* A header's value with its encoded words (RFC 2047) decoded, and no control character. */
const char *encoding_undo_words(struct arena *arena, const char *value) NEVER_NULL;

#endif

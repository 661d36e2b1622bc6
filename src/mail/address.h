/* Addresses that are safe to send to. */
#ifndef MAIL_ADDRESS_H
#define MAIL_ADDRESS_H

#include "base/error.h"

/*
 * A bare address in lower case from "ann@x.org", "<Ann@X.org>" or "mailto:ann@x.org". What it
 * returns needs no quoting in a header, an SMTP command or a program's arguments.
 */
const char *address_parse(struct arena *arena, const char *text, struct error *err);

#endif

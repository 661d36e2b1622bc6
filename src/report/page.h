/*
 * A report as HTML, small enough that no mail program clips it. Where the whole would be too large,
 * long texts and lists are cut short, then forces get a line each instead of a card, and last are
 * cut too. If that is not enough, it fails.
 */
#ifndef REPORT_PAGE_H
#define REPORT_PAGE_H

#include "report/templates.h"

/* Gmail clips at about 102 kB. */
enum { LARGEST_PAGE = 96 * 1000 };

/* A longer text may be cut. Nor do all mail programs open a longer link. */
enum { LONGEST_IN_A_PAGE = 1900 };

struct page {
    const char *html;
    bool abridged; /* the text report has more */
};

/* `data` is as for the text. `size_of` tells how many bytes the HTML will take in a mail. */
bool page_write(struct arena *arena, const struct templates *templates, const cJSON *data,
                size_t (*size_of)(const char *html), struct page *page, struct error *err);

#endif

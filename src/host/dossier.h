/*
 * A side's report with what only the host knows: who commands what, and where orders are sent. It
 * is put together once, and then addressed to each of the side's players. It uses no store.
 */
#ifndef HOST_DOSSIER_H
#define HOST_DOSSIER_H

#include "host/reports.h"
#include "orders/orders.h"
#include "report/report.h"

struct dossier {
    const struct edition *edition;
    const struct report *report;
    order_sheet sheet;
    const char *link; /* a mailto: URL that orders can be added to; NULL unless `links` */
};

/* `links` gives each force the mailto: links that the HTML shows. */
bool dossier_open(struct job *job, const struct edition *edition, int side, bool links,
                  struct dossier *dossier);

/* The ids of the forces in which a player serves. `seat` may be NULL. */
struct index dossier_command(struct arena *arena, const struct dossier *dossier,
                             const struct seat *seat);

/* Adds the report's variables to those that every mail has. `seat` may be NULL. */
void dossier_address(struct arena *arena, const struct dossier *dossier, const struct seat *seat,
                     cJSON *data);

enum report_format { REPORT_TEXT, REPORT_HTML, REPORT_JSON, REPORT_PNG };

extern const char *const report_format_names[];

/* The side's, as no one player's; the HTML has its pictures within it. No data on failure. */
struct bytes report_write(struct job *job, const struct edition *edition, int side,
                          enum report_format format);

/* The attachment. */
struct bytes report_json(struct arena *arena, const struct view *view);

#endif

/* galloper.conf. Each setting is declared once, in config.c. */
#ifndef HOST_CONFIG_H
#define HOST_CONFIG_H

#include "base/list.h"
#include "mail/inbox.h"

enum token_place { TOKEN_IN_MESSAGE_ID, TOKEN_IN_PLUS_ADDRESS };

struct config {
    const char *address;
    const char *name;
    enum token_place reply_token;
    const char *alert_program;
    int alert_minutes;
    int respite_minutes;
    int backup_hours; /* 0 for no backups */
    int backups_kept;
    const char *backup_folder;
    const char *creators; /* addresses and @domains that may CREATE; or NULL */

    struct account inbox;
    struct inbox_options inbox_options;
    int poll_seconds;
    const char *trusted_authentication;

    struct account outbox;
    int mails_per_minute; /* 0 for no limit */
    int mails_per_day;
};

/* Reads FOLDER/galloper.conf. Errors name the file and the line. */
bool config_read(struct arena *arena, const char *folder, struct config *config, struct error *err);

/* "section.key" for every setting. */
text_list config_settings(struct arena *arena);

#endif

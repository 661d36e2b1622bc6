#include "mail/transport/oauth.h"

#include "base/durable.h"
#include "base/json.h"
#include "base/log.h"
#include "base/text.h"
#include "mail/transport/secret.h"
#include "mail/transport/transfer.h"

#include <arpa/inet.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    LONGEST_ANSWER = 256 * 1024,
    ASSUMED_LIFE_SECONDS = 600, /* of a token that comes without a figure */
    HTTP_OK = 200,
};

struct exchange {
    const struct endpoint *endpoint;
    const char *refresh_token;
    const char *client_secret; /* or NULL */
    long status;
    struct buffer answer;
};

/* The errors of RFC 6749 that an operator can mend. */
static const struct {
    const char *error;
    const char *advice;
} refusals[] = {
    {"invalid_grant", "the refresh token has lapsed or was revoked, so get a new one with "
                      "contrib/oauth-token (Google's lapse after seven days while the app is in "
                      "testing)"},
    {"invalid_client", "check oauth_client_id and oauth_client_secret_file"},
    {"unauthorized_client", "check that oauth_client_id is the one that got the refresh token"},
};

bool oauth_is_wanted(const struct account *account)
{
    return account->oauth_url || account->oauth_client_id || account->oauth_client_secret_file ||
           account->oauth_refresh_token_file;
}

/* "" if the URL is malformed. */
static const char *url_part(struct arena *arena, const char *url, CURLUPart which)
{
    CURLU *parsed = must_have(curl_url());
    char *part = NULL;

    if (curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK)
        curl_url_get(parsed, which, &part, 0);

    const char *copy = text_lower(arena, part ? part : "");

    curl_free(part);
    curl_url_cleanup(parsed);
    return copy;
}

static bool is_loopback(struct arena *arena, const char *url)
{
    const char *host = url_part(arena, url, CURLUPART_HOST);
    struct in_addr address;

    return text_equal(host, "localhost") || text_equal(host, "[::1]") ||
           (inet_pton(AF_INET, host, &address) == 1 && text_starts(host, "127."));
}

bool oauth_check(const struct account *account, struct error *err)
{
    if (!account->oauth_url || !account->oauth_client_id || !account->oauth_refresh_token_file)
        return fail(err, "OAuth2 needs oauth_url, oauth_client_id and oauth_refresh_token_file");

    const char *scheme = url_part(err->arena, account->oauth_url, CURLUPART_SCHEME);

    if (text_equal(scheme, "https") ||
        (text_equal(scheme, "http") && is_loopback(err->arena, account->oauth_url)))
        return true;
    return fail(err, "oauth_url must be an https:// address");
}

static void add_field(struct buffer *form, const char *name, const char *value)
{
    char *escaped = must_have(curl_easy_escape(NULL, value, 0));

    buffer_printf(form, "%s%s=%s", form->length ? "&" : "", name, escaped);
    curl_free(escaped);
}

static size_t take_answer(char *bytes, size_t size, size_t count, void *self)
{
    struct buffer *answer = self;

    if (answer->length + size * count > LONGEST_ANSWER)
        return 0;
    buffer_add(answer, bytes, size * count);
    return size * count;
}

static bool post(struct exchange *exchange, struct error *err)
{
    struct arena *arena = err->arena;
    const struct account *account = &exchange->endpoint->account;
    struct transfer *transfer = transfer_open(arena, exchange->endpoint, account->oauth_url);
    struct buffer form = {.arena = arena};

    add_field(&form, "grant_type", "refresh_token");
    add_field(&form, "refresh_token", exchange->refresh_token);
    add_field(&form, "client_id", account->oauth_client_id);
    if (exchange->client_secret)
        add_field(&form, "client_secret", exchange->client_secret);
    curl_easy_setopt(transfer->curl, CURLOPT_POSTFIELDS, buffer_text(&form));
    curl_easy_setopt(transfer->curl, CURLOPT_FORBID_REUSE, 1L);
    curl_easy_setopt(transfer->curl, CURLOPT_WRITEFUNCTION, take_answer);
    curl_easy_setopt(transfer->curl, CURLOPT_WRITEDATA, &exchange->answer);
    if (is_loopback(arena, account->oauth_url))
        curl_easy_setopt(transfer->curl, CURLOPT_PROXY, "");
    if (transfer_run(transfer, url_part(arena, account->oauth_url, CURLUPART_HOST), err) !=
        CURLE_OK)
        return false;
    curl_easy_getinfo(transfer->curl, CURLINFO_RESPONSE_CODE, &exchange->status);
    return true;
}

static void explain_refusal(const struct exchange *exchange, const cJSON *answer, struct error *err)
{
    const char *error = json_get_text(answer, "error");
    const char *description = json_get_text(answer, "error_description");

    if (!error) {
        error_set(err, "oauth_url answered with HTTP status %ld and no token", exchange->status);
        return;
    }

    const char *said = description ? arena_printf(err->arena, "%s: %s", error, description) : error;

    said = secret_hide(err->arena, said, exchange->refresh_token);
    said = secret_hide(err->arena, said, exchange->client_secret);
    error_set(err, "the provider said \"%s\"", reply_excerpt(err->arena, said));
    for (int i = 0; i < COUNT_OF(refusals); i++)
        if (text_equal(error, refusals[i].error))
            error_set(err, "%s; %s", refusals[i].advice, err->text);
}

/* NULL unless it can go into a command or a file as one word. */
static const char *token_in(const cJSON *answer, const char *key)
{
    const char *token = json_get_text(answer, key);

    for (const char *c = token; c && *c; c++)
        if (*c <= ' ' || *c > '~')
            return NULL;
    return token && *token ? token : NULL;
}

/* Some providers give the number as a string. */
static int life_in(const cJSON *answer)
{
    const cJSON *life = json_get(answer, "expires_in");
    int seconds;

    if (cJSON_IsNumber(life))
        return life->valueint;
    if (cJSON_IsString(life) && text_to_int(life->valuestring, 0, INT_MAX, &seconds))
        return seconds;
    return ASSUMED_LIFE_SECONDS;
}

/* A failure is only logged: the access token is good, and the old refresh token may well be. */
static void save_refresh_token(struct arena *arena, const char *path, const char *token)
{
    struct error err = {.arena = arena};
    char *target = realpath(path, NULL);

    if (target)
        path = arena_strdup(arena, target);
    free(target);
    if (!durable_write(arena_printf(arena, "%s.%ld.new", path, (long)getpid()), path,
                       bytes_of(arena_printf(arena, "%s\n", token)), &err))
        log_error("mail", "refresh-token-not-saved", "reason=\"%s\"", err.text);
}

static bool read_secrets(struct exchange *exchange, struct error *err)
{
    const struct account *account = &exchange->endpoint->account;

    exchange->refresh_token =
        secret_read(err->arena, "oauth_refresh_token_file", account->oauth_refresh_token_file, err);
    if (!exchange->refresh_token || !account->oauth_client_secret_file)
        return exchange->refresh_token;
    exchange->client_secret =
        secret_read(err->arena, "oauth_client_secret_file", account->oauth_client_secret_file, err);
    return exchange->client_secret;
}

const char *oauth_renew(const struct endpoint *endpoint, int *seconds, struct error *err)
{
    struct exchange exchange = {.endpoint = endpoint, .answer = {.arena = err->arena}};

    if (!read_secrets(&exchange, err) || !post(&exchange, err))
        return fail_null_in(err, "cannot renew the OAuth2 token");

    const cJSON *answer = json_parse(err->arena, buffer_text(&exchange.answer), err);
    const char *access_token = token_in(answer, "access_token");
    const char *refresh_token = token_in(answer, "refresh_token");

    if (exchange.status != HTTP_OK || !access_token) {
        explain_refusal(&exchange, answer, err);
        return fail_null_in(err, "cannot renew the OAuth2 token");
    }
    if (refresh_token && !text_equal(refresh_token, exchange.refresh_token))
        save_refresh_token(err->arena, endpoint->account.oauth_refresh_token_file, refresh_token);
    *seconds = life_in(answer);
    return access_token;
}

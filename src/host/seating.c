#include "host/seating.h"

#include "base/text.h"
#include "host/commands/commands.h"
#include "host/mailing.h"
#include "host/secrets.h"
#include "orders/orders.h"

/* A game master may also play. Nobody else has two seats. */
static bool check_address(struct job *job, const struct roll *roll,
                          const struct enrolment *enrolment)
{
    EACH (seat, roll->seats) {
        if (!text_equal(seat->address, enrolment->address) ||
            (seat->role == ROLE_MASTER) != (enrolment->role == ROLE_MASTER))
            continue;
        if (seat->role == ROLE_PLAYER)
            return fail(
                job->err,
                "%s plays %s already, and an address plays one side; PLAYER REMOVE frees it",
                seat->address, seat->side);
        if (seat->role == enrolment->role)
            return fail(job->err, "%s has such a seat already", seat->address);
    }
    return true;
}

/* "Rome 2". A name made from the address would give the address away. */
static const char *usual_name(struct job *job, const struct roll *roll,
                              const struct setting *setting, const struct seat *seat, int side)
{
    const char *role = seat->role == ROLE_MASTER ? "Game master" : "Observer";
    const char *stem =
        side == NOBODY ? role
                       : text_excerpt(job->arena, setting->sides.at[side].name, LONGEST_NAME / 2);
    struct index taken = {0};

    EACH (other, roll->seats)
        index_put(job->arena, &taken, text_fold(job->arena, other->name), other);
    for (int number = 1;; number++) {
        const char *name = number == 1 && seat->role == ROLE_MASTER
                               ? stem
                               : arena_printf(job->arena, "%s %d", stem, number);

        if (!index_get(&taken, text_fold(job->arena, name)))
            return name;
    }
}

/* "MOVE Laevinus N": an order that this newcomer could really give. */
static const char *first_order(struct job *job, const struct campaign *campaign,
                               const struct roll *roll, const struct seat *seat, int side)
{
    const struct world *world = campaign->withheld ? NULL : job_world(job, campaign);
    enum rank rank;

    for (int i = 0; world && i < world->sides.at[side]->forces.count; i++) {
        const struct force *force = world->sides.at[side]->forces.at[i];

        for (enum direction way = NORTH;
             !force->aboard && !force_is_fleet(force) && way <= NORTH_WEST; way++)
            if (map_way(&world->setting->map, force->at, way, BY_LAND) != NOWHERE &&
                rank_over(roll, seat, force->id, &rank))
                return arena_printf(job->arena, "MOVE %s %s", name_as_typed(job->arena, force->id),
                                    direction_names[way]);
    }
    return NULL;
}

static bool welcome(struct job *job, const struct campaign *campaign, const struct setting *setting,
                    const struct roll *roll, struct seat *seat, int side, const char *issued)
{
    static const char *const kinds[] = {[ROLE_PLAYER] = "welcome",
                                        [ROLE_MASTER] = "welcome-master",
                                        [ROLE_OBSERVER] = "welcome-observer"};
    cJSON *data = post_data_for(job, campaign, seat);
    text_list sides = {0};
    struct draft draft;

    json_add_text(data, "name", seat->name);
    json_add_text(data, "password", issued);
    if (seat->role == ROLE_PLAYER) {
        json_add_text(data, "side", setting->sides.at[side].name);
        json_add_bool(data, "leader", seat->leader);
        json_add_text(data, "first_order", first_order(job, campaign, roll, seat, side));
        add_order_help(job->arena, data, setting);
    } else {
        EACH (banner, setting->sides)
            list_add(job->arena, &sides, banner.id);
        json_add_text(data, "sides", text_series(job->arena, sides, " and "));
        add_command_help(data, office_of(seat));
    }
    if (!post_draft(job, kinds[seat->role], data, &draft))
        return false;
    post_to_seat(job, &draft, campaign, seat);
    return campaign->status == CAMPAIGN_FORMING || campaign->withheld ||
           seat->role == ROLE_MASTER ||
           reports_send(job, campaign, campaign->turn, (seat_list){&seat, 1, 1});
}

static bool install(struct job *job, const struct campaign *campaign, const struct setting *setting,
                    struct seat *seat, struct enrolment *enrolment)
{
    struct roll roll = roll_call(job, campaign);
    const char *issued = NULL;

    if (!check_address(job, &roll, enrolment) ||
        (enrolment->name && !check_name(job, &roll, setting, seat, enrolment->name)))
        return false;
    seat->address = enrolment->address;
    seat->name =
        enrolment->name ? enrolment->name : usual_name(job, &roll, setting, seat, enrolment->side);
    if (!enrolment->password)
        enrolment->password = issued = password_issue(job, seat);
    if (!enrolment->password || (!issued && !password_set(job, seat, enrolment->password)))
        return false;
    EACH (other, roll.seats)
        if (other->role == ROLE_OBSERVER && seat->role == ROLE_PLAYER &&
            text_equal(other->address, seat->address))
            seat_remove(job->store, other->id);
    if (seat->id)
        seat_save(job->store, seat);
    else
        seat_add(job->store, seat);
    return welcome(job, campaign, setting, &roll, seat, enrolment->side, issued);
}

struct seat *seat_somebody(struct job *job, const struct campaign *campaign,
                           const struct setting *setting, struct enrolment *enrolment)
{
    struct seat *seat = NEW(job->arena, struct seat);

    *seat = (struct seat){.campaign = campaign->id,
                          .role = enrolment->role,
                          .side = setting_side_id(setting, enrolment->side)};
    seat->leader =
        seat->side && !seats_on_side(job->arena, job->store, campaign->id, seat->side).count;
    return install(job, campaign, setting, seat, enrolment) ? seat : NULL;
}

bool seat_instead(struct job *job, const struct campaign *campaign, const struct setting *setting,
                  struct seat *seat, struct enrolment *enrolment)
{
    seat_drop_mail(job->store, seat->id);
    seat_revoke_tokens(job->store, seat->id);
    campaign_count_revision(job->store, campaign->id);
    *seat =
        (struct seat){seat->id, seat->campaign, ROLE_PLAYER, seat->side, .leader = seat->leader};
    return setting_find_side(setting, seat->side, &enrolment->side, job->err) &&
           install(job, campaign, setting, seat, enrolment);
}

struct seat *unseat(struct job *job, const struct seat *seat)
{
    seat_remove(job->store, seat->id);

    seat_list team = seat->leader
                         ? seats_on_side(job->arena, job->store, seat->campaign, seat->side)
                         : (seat_list){0};

    if (!team.count)
        return NULL;
    team.at[0]->leader = true;
    seat_save(job->store, team.at[0]);
    return team.at[0];
}

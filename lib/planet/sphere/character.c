/* One number from the seed takes a planet from many continents of a like size, spread round the
 * globe, to a few that huddle round one great landmass and leave one wide ocean. */
#include "planet/sphere/character.h"

#include "base/maths.h"
#include "base/random.h"

#define SCATTERED_LEAD 0.25f /* the largest continent's share of the land */
#define GATHERED_LEAD 0.68f
#define SCATTERED_SPREAD 2.6f /* of the others, largest over smallest */
#define GATHERED_SPREAD 1.8f
#define GATHERING_BIAS 0.8 /* below 1, it favours planets like Earth */
#define ROOMY_LAND 60.0f   /* percent; with more, there is room for fewer straits */
#define CROWDED_LAND 85.0f
#define GREATEST_SPREAD 4.4 /* of them all, when the options choose */
#define BALANCE_SLACK 1.4   /* since islands and straits take from some more than from others */

enum { SCATTERED_COUNT = 7, GATHERED_COUNT = 3 };

/* Shares from `first` on that fall in even ratio, by `spread` in all, and add up to `total`. */
static void share_out(wg_character *character, int first, double spread, double total)
{
    double sum = 0;
    for (int number = first; number <= character->continents; number++) {
        double place = (double)(first - number) / WG_MAX(character->continents - first, 1);
        character->share[number] = wg_pow(spread, place);
        sum += character->share[number];
    }
    for (int number = first; number <= character->continents; number++)
        character->share[number] *= total / sum;
}

static wg_character as_asked(const wg_sphere_params *params, wg_random *random)
{
    wg_character character = {WG_OR(params->continents, WG_USUAL_CONTINENTS),
                              WG_OR(params->balance, WG_USUAL_BALANCE)};
    double widest = WG_MIN(1 + 0.72 * (character.balance - 1), GREATEST_SPREAD);
    share_out(&character, 1, wg_pow(widest, wg_random_real(random, 0.75, 1)), 1);
    return character;
}

wg_character wg_pick_character(const wg_sphere_params *params, uint64_t seed)
{
    wg_random random = wg_random_from(wg_seed_name(seed, "character"));
    if (params->continents.given || params->balance.given)
        return as_asked(params, &random);
    float gathered = (float)wg_pow(wg_random_unit(&random), GATHERING_BIAS);
    gathered = wg_lerp(gathered, 1, wg_smoothstep(ROOMY_LAND, CROWDED_LAND, (float)params->land));
    float count = wg_lerp(SCATTERED_COUNT, GATHERED_COUNT, gathered);
    wg_character character = {(int)(count + wg_random_real(&random, 0, 1.3))};
    character.continents =
        WG_MIN(character.continents, WG_OR(params->regions, SCATTERED_COUNT + 1));
    character.share[1] = wg_lerp(SCATTERED_LEAD, GATHERED_LEAD, gathered);
    share_out(&character, 2, wg_lerp(SCATTERED_SPREAD, GATHERED_SPREAD, gathered),
              1 - character.share[1]);
    double largest = WG_MAX(character.share[1], character.share[2]);
    double smallest = WG_MIN(character.share[1], character.share[character.continents]);
    character.balance = ceil(BALANCE_SLACK * largest / smallest);
    character.huddle = wg_saturate(gathered + (float)wg_random_real(&random, -0.2, 0.5));
    return character;
}

/* C sees a C++ type as bytes, and can still pass one by value. */
#include <sim.h>

#include <string.h>

static sim_range range_of(float low, float high)
{
    const float bounds[] = {low, high};
    sim_range range;
    memcpy(&range, bounds, sizeof range);
    return range;
}

int main(void)
{
    const sim_place host = {.memory = SIM_MEMORY_HOST};
    const float start[] = {-5, 2, 9, 7};
    const sim_range counted = range_of(2, 3);
    sim_speeds speeds = SIM_INIT;
    int inside = 0;
    if (sim_speeds_create(&speeds, 0, &host, NULL) || sim_speeds_assign(&speeds, start, 4, NULL) ||
        sim_clamp(&speeds, range_of(1, 3), &counted, &inside, NULL)) {
        puts(sim_error_message());
        return 1;
    }
    printf("%d %g\n", inside, (double)sim_speeds_data(&speeds)[0]);
    return sim_speeds_destroy(&speeds, NULL) != SIM_OK;
}

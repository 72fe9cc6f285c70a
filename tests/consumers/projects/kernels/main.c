/* Its container is on the host, so it runs under either back end with no GPU. */
#include <sim.h>

int main(void)
{
    const sim_place host = {.memory = SIM_MEMORY_HOST};
    sim_speeds speeds = SIM_INIT;
    int visits = 0;
    double roots = 0;
    if (sim_speeds_create(&speeds, 5, &host, NULL) || sim_speeds_fill(&speeds, 2, NULL) ||
        sim_scale(&speeds, 4, NULL) || sim_measure(&speeds, &visits, &roots, NULL)) {
        puts(sim_error_message());
        return 1;
    }
    printf("%d %g\n", visits, roots);
    return sim_speeds_destroy(&speeds, NULL) != SIM_OK;
}

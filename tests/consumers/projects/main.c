/* Prints the back end, and a value that went through a container: on the GPU, if there is one. */
#include <sim.h>

#include <stdio.h>

#ifdef SIM_BACKEND_CPU
#define BACKEND "cpu"
#else
#define BACKEND "cuda"
#endif

int main(void)
{
    const sim_place host = {.memory = SIM_MEMORY_HOST};
    sim_particle particle = {.mass = 1.5F};
    sim_particles particles = SIM_INIT;

    sim_status status = sim_particles_create(&particles, 3, NULL, NULL);
    if (status == SIM_ERROR_NO_DEVICE) status = sim_particles_create(&particles, 3, &host, NULL);
    if (status == SIM_OK) status = sim_particles_fill(&particles, particle, NULL);
    particle.mass = 0;
    if (status == SIM_OK) status = sim_particles_get(&particles, 2, &particle, NULL);
    if (status == SIM_OK) status = sim_particles_destroy(&particles, NULL);

    if (status != SIM_OK) puts(sim_error_message());
    printf("%s %g\n", BACKEND, particle.mass);
    return status != SIM_OK;
}

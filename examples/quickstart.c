/* The library of specs/quickstart.yaml from plain C, on either back end. */
#include <sim.h>

#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 100000, EXIT_SKIPPED = 77 };

static void check(sim_status status)
{
    if (status == SIM_OK) return;
    fprintf(stderr, "quickstart: %s\n", sim_error_message());
    exit(status == SIM_ERROR_NO_DEVICE ? EXIT_SKIPPED : EXIT_FAILURE);
}

static sim_particle tracer(uint32_t id)
{
    const float x = (float)id;
    return (sim_particle){.position = {x, 2 * x, 3 * x}, .mass = 1, .id = id};
}

static bool same(sim_particle a, sim_particle b)
{
    return a.position.x == b.position.x && a.position.y == b.position.y &&
        a.position.z == b.position.z && a.mass == b.mass && a.id == b.id;
}

int main(void)
{
    static sim_particle expected[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) expected[i] = tracer(i);

    /* SIM_INIT is an empty container on the current GPU. The last argument is the stream. */
    sim_particles particles = SIM_INIT;
    check(sim_particles_assign(&particles, expected, 3, NULL));
    check(sim_particles_print(&particles, stdout, NULL));

    /* Growth keeps the contents, and one field or one element can change by itself. */
    check(sim_particles_append(&particles, expected + 3, COUNT - 3, NULL));
    check(sim_particles_fill_mass(&particles, 0.5F, NULL));
    check(sim_particles_set(&particles, 7, tracer(COUNT), NULL));
    for (size_t i = 0; i < COUNT; i++) expected[i].mass = 0.5F;
    expected[7] = tracer(COUNT);

    /* A mistake changes nothing, and says what it was. */
    sim_particle beyond;
    const bool refused = sim_particles_get(&particles, COUNT, &beyond, NULL) == SIM_ERROR_RANGE;
    printf("reading past the end: %s\n", sim_error_message());

    sim_dt dt = SIM_INIT;
    double step = 0;
    check(sim_dt_create(&dt, 0.125, NULL, NULL));
    check(sim_dt_get(&dt, &step, NULL));

    /* A view of a container in host memory works here, just as a device one does in a kernel. */
    sim_particles on_host = SIM_INIT;
    check(sim_particles_create(&on_host, 0, &(sim_place){.memory = SIM_MEMORY_HOST}, NULL));
    check(sim_particles_copy(&on_host, &particles, NULL));
    const sim_particles_cview view = sim_particles_as_cview(&on_host);
    const size_t size = sim_particles_cview_size(view);
    size_t matches = 0;
    for (size_t i = 0; i < size && i < COUNT; i++)
        matches += same(sim_particles_cview_load(view, i), expected[i]);
    printf("%zu of %zu particles match the serial reference; dt is %g\n", matches, size, step);

    check(sim_particles_destroy(&on_host, NULL));
    check(sim_particles_destroy(&particles, NULL));
    check(sim_dt_destroy(&dt, NULL));
    const bool right = size == COUNT && matches == COUNT && refused && step == 0.125;
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}

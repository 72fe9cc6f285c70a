/* Sorts structs by one field and sums another, in plain C with no kernel, on either back end.
 * The library is that of specs/algorithms.yaml. */
#include <alg.h>

#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 100000, CELLS = 1000, EXIT_SKIPPED = 77 };

static void check(alg_status status)
{
    if (status == ALG_OK) return;
    fprintf(stderr, "sort: %s\n", alg_error_message());
    exit(status == ALG_ERROR_NO_DEVICE ? EXIT_SKIPPED : EXIT_FAILURE);
}

/* The sort is stable, so within a cell the particles keep their order, which x records. */
static bool precedes(alg_particle a, alg_particle b)
{
    return a.cell < b.cell || (a.cell == b.cell && a.position.x < b.position.x);
}

int main(void)
{
    static alg_particle host[COUNT];
    double expected_mass = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        host[i] = (alg_particle){
            .position = {(float)i, 0, 0}, .mass = 0.25F * (float)(i % 8), .cell = i * 7919 % CELLS};
        expected_mass += host[i].mass;
    }

    alg_particles particles = ALG_INIT;
    float mass = 0;
    check(alg_particles_assign(&particles, host, COUNT, NULL));
    check(alg_particles_sort_by_cell(&particles, ALG_ASCENDING, NULL));
    check(alg_particles_sum_mass(&particles, &mass, NULL));
    check(alg_particles_download(&particles, 0, host, COUNT, NULL));

    /* Now that equal cells are neighbours, this keeps one particle of each. */
    check(alg_particles_unique_by_cell(&particles, NULL));
    const size_t cells = alg_particles_size(&particles);
    check(alg_particles_destroy(&particles, NULL));

    size_t in_order = 1;
    while (in_order < COUNT && precedes(host[in_order - 1], host[in_order])) in_order++;
    printf("%zu of %d particles are in order, in %zu cells\n", in_order, COUNT, cells);
    printf("their mass is %g; a serial sum gives %g\n", mass, expected_mass);
    const bool right = in_order == COUNT && cells == CELLS && mass == expected_mass;
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}

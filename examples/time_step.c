/* A fluid code's time step: the fastest signal in any cell decides how far the gas may advance.
 *
 * The spec declares that maximum under the kernel's `reduces`, so no thread does an atomic. The
 * kernels' bodies are in kernels/gas.h. */
#include "kernels/gas.h"
#include "support/example.h"
#include "support/inputs.h"

#define SIDE INPUT_SIZE(128, 48)
#define COUNT (SIDE * SIDE * SIDE)
#define COURANT_NUMBER 0.3
#define STEPS 5U

static double time_step_for(double fastest)
{
    return COURANT_NUMBER / (double)SIDE / fastest;
}

static double take_step(demo_cells *cells)
{
    double fastest = 0;
    check(demo_find_fastest(cells, &fastest, NULL));
    const double dt = time_step_for(fastest);
    check(demo_cool(cells, dt, NULL));
    return dt;
}

static double take_step_serially(demo_cell *gas)
{
    double fastest = 0;
    for (size_t i = 0; i < COUNT; i++) fastest = fmax(fastest, signal_speed(gas[i]));
    const double dt = time_step_for(fastest);
    for (size_t i = 0; i < COUNT; i++) gas[i].energy = energy_after_cooling(gas[i], dt);
    return dt;
}

static demo_cell *random_gas(void)
{
    demo_cell *gas = zeros(COUNT, sizeof *gas);
    uint64_t state = 1;
    for (size_t i = 0; i < COUNT; i++) {
        gas[i].density = random_between(&state, 0.5, 2);
        gas[i].momentum.x = random_between(&state, -1, 1);
        gas[i].momentum.y = random_between(&state, -1, 1);
        gas[i].momentum.z = random_between(&state, -1, 1);
        gas[i].energy = kinetic_energy(gas[i]) + random_between(&state, 0.5, 2);
    }
    return gas;
}

int main(int argc, char **argv)
{
    take_no_arguments(argc, argv);
    demo_cell *gas = random_gas();
    demo_cells cells = DEMO_INIT;
    check(demo_cells_assign(&cells, gas, COUNT, NULL));
    printf("%zu cells\n", COUNT);

    size_t matches = 0;
    for (unsigned step = 0; step < STEPS; step++) {
        const double dt = take_step(&cells);
        printf("step %u: dt = %.12g\n", step, dt);
        /* A GPU fuses multiplications and additions, so the last bits may differ. */
        const double expected = take_step_serially(gas);
        matches += fabs(dt - expected) <= 1e-12 * expected;
    }
    check(demo_cells_destroy(&cells, NULL));
    free(gas);
    return all_match("time steps", matches, STEPS) ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* Bouncing particles. This file is built twice, against containers that differ only in `layout`:
 * no kernel and no transfer knows whether it has an array of structs or a struct of arrays. The
 * kernels' bodies are in kernels/particle_bodies.h. */
#include "kernels/particle_constants.h"
#include "support/example.h"
#include "support/inputs.h"

#include <string.h>

#ifdef PARTICLES_SOA
typedef demo_particles_soa particle_vector;
#define PARTICLES(verb) demo_particles_soa_##verb
#define KERNEL(name) demo_##name##_soa
#else
typedef demo_particles_aos particle_vector;
#define PARTICLES(verb) demo_particles_aos_##verb
#define KERNEL(name) demo_##name##_aos
#endif

#define COUNT INPUT_SIZE(2000000, 50001)
#define STEPS 32U

static demo_particle simulate_serially(demo_particle p)
{
    for (unsigned step = 0; step < STEPS; step++) {
        p.velocity.z -= GRAVITY * DT;
        p.position.x += p.velocity.x * DT;
        p.position.y += p.velocity.y * DT;
        p.position.z += p.velocity.z * DT;
        if (p.position.z < 0) {
            p.position.z = 0;
            p.velocity.z *= -RESTITUTION;
            p.bounces++;
        }
        p.recent_heights[step % 4] = p.position.z;
    }
    p.mass *= DECAY_FACTOR;
    return p;
}

static demo_float3 random_point(uint64_t *state, double lowest, double highest)
{
    const float x = (float)random_between(state, -1, 1);
    const float y = (float)random_between(state, -1, 1);
    return (demo_float3){x, y, (float)random_between(state, lowest, highest)};
}

static demo_particle *random_particles(void)
{
    demo_particle *particles = zeros(COUNT, sizeof *particles);
    uint64_t state = 1;
    for (size_t i = 0; i < COUNT; i++) {
        particles[i].position = random_point(&state, 0.25, 2);
        particles[i].velocity = random_point(&state, -1, 1);
        particles[i].mass = (float)random_between(&state, 0.25, 2);
    }
    return particles;
}

static bool same_bytes(const void *a, const void *b, size_t size)
{
    return memcmp(a, b, size) == 0;
}

int main(int argc, char **argv)
{
    take_no_arguments(argc, argv);
    demo_particle *start = random_particles();

    particle_vector particles = DEMO_INIT;
    check(PARTICLES(assign)(&particles, start, COUNT, NULL));
    for (unsigned step = 0; step < STEPS; step++) check(KERNEL(advance)(&particles, step, NULL));
    check(KERNEL(decay)(&particles, NULL));
    check(KERNEL(reverse)(&particles, COUNT / 2, NULL));

    /* One field comes back without the others. */
    uint32_t *bounces = zeros(COUNT, sizeof *bounces);
    demo_particle *end = zeros(COUNT, sizeof *end);
    check(PARTICLES(download_bounces)(&particles, 0, bounces, COUNT, NULL));
    check(PARTICLES(download)(&particles, 0, end, COUNT, NULL));
    check(PARTICLES(destroy)(&particles, NULL));

    size_t airborne = 0;
    size_t matches = 0;
    for (size_t i = 0; i < COUNT; i++) {
        const demo_particle expected = simulate_serially(start[COUNT - 1 - i]);
        airborne += bounces[i] == 0;
        matches +=
            bounces[i] == expected.bounces && same_bytes(&end[i], &expected, sizeof expected);
    }
    printf("%zu of %zu particles have yet to bounce\n", airborne, COUNT);
    free(start);
    free(bounces);
    free(end);
    return all_match("particles", matches, COUNT) ? EXIT_SUCCESS : EXIT_FAILURE;
}

// Bouncing particles. This file is built twice, against containers that differ only in `layout`:
// no kernel and no transfer knows whether it has an array of structs or a struct of arrays.
#include "support/example.cuh"

#include <demo.hpp>

#include <cstring>
#include <random>

#ifdef PARTICLES_SOA
using Particles = demo::particles_soa;
using ParticlesView = demo_particles_soa_view;
#else
using Particles = demo::particles_aos;
using ParticlesView = demo_particles_aos_view;
#endif

constexpr size_t particle_count = 2000000;
constexpr unsigned steps = 32;
// Products with powers of two are exact, so the GPU and the host agree to the last bit.
constexpr float dt = 1.0F / 64, gravity = 8, restitution = 0.5F, decay_factor = 0.5F;

__global__ void advance(ParticlesView p, unsigned step)
{
    const size_t i = thread_index();
    if (i >= p.size()) return;
    p[i].velocity.z -= gravity * dt;
    p[i].position.x += p[i].velocity.x * dt;
    p[i].position.y += p[i].velocity.y * dt;
    p[i].position.z += p[i].velocity.z * dt;
    if (p[i].position.z < 0) {
        p[i].position.z = 0;
        p[i].velocity.z *= -restitution;
        p[i].bounces++;
    }
    p[i].recent_heights[step % 4] = p[i].position.z;
}

// Under soa, this touches 4 of a particle's 48 bytes.
__global__ void decay(ParticlesView p)
{
    const size_t i = thread_index();
    if (i < p.size()) p[i].mass *= decay_factor;
}

// Whole elements read and write the same way under both layouts, too.
__global__ void reverse(ParticlesView p)
{
    const size_t i = thread_index();
    if (i >= p.size() / 2) return;
    const size_t opposite = p.size() - 1 - i;
    const demo_particle held = p[i];
    p[i] = p[opposite];
    p[opposite] = held;
}

static std::vector<demo_particle> serial_simulation(std::vector<demo_particle> particles)
{
    for (demo_particle &p : particles) {
        for (unsigned step = 0; step < steps; step++) {
            p.velocity.z -= gravity * dt;
            p.position.x += p.velocity.x * dt;
            p.position.y += p.velocity.y * dt;
            p.position.z += p.velocity.z * dt;
            if (p.position.z < 0) {
                p.position.z = 0;
                p.velocity.z *= -restitution;
                p.bounces++;
            }
            p.recent_heights[step % 4] = p.position.z;
        }
        p.mass *= decay_factor;
    }
    std::reverse(particles.begin(), particles.end());
    return particles;
}

static std::vector<demo_particle> random_particles()
{
    std::mt19937 random(1);
    std::uniform_real_distribution<float> positive(0.25F, 2), any(-1, 1);
    std::vector<demo_particle> particles(particle_count);
    for (demo_particle &p : particles) {
        p.position = {any(random), any(random), positive(random)};
        p.velocity = {any(random), any(random), any(random)};
        p.mass = positive(random);
    }
    return particles;
}

static void example()
{
    require_gpu();
    const std::vector<demo_particle> start = random_particles();

    const Stream stream;
    Particles particles;
    particles.assign(start, stream);
    const unsigned blocks = blocks_for(particles.size());
    for (unsigned step = 0; step < steps; step++)
        advance<<<blocks, block_size, 0, stream>>>(particles.view(), step);
    decay<<<blocks, block_size, 0, stream>>>(particles.view());
    reverse<<<blocks, block_size, 0, stream>>>(particles.view());
    CUDA_CHECK(cudaGetLastError());

    // One field comes back without the others.
    std::vector<uint32_t> bounces(particles.size());
    particles.download_bounces(0, bounces.data(), bounces.size(), stream);
    const size_t airborne = size_t(std::count(bounces.begin(), bounces.end(), 0U));
    std::printf("%zu of %zu particles have yet to bounce\n", airborne, particles.size());

    const std::vector<demo_particle> expected = serial_simulation(start);
    std::vector<uint32_t> expected_bounces;
    for (const demo_particle &p : expected) expected_bounces.push_back(p.bounces);
    expect_same("bounce counts", bounces, expected_bounces);
    expect_same(
        "particles", particles.to_vector(stream), expected,
        [](const demo_particle &a, const demo_particle &b) {
            return std::memcmp(&a, &b, sizeof a) == 0;
        });
}

int main(int argc, char **argv)
{
    return run_example(argc, argv, example);
}

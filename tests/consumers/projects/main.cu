// Prints what main.c prints, with a kernel doing the work if there is a GPU.
#include <sim.hpp>

#include <cstdio>

static __host__ __device__ void halve(sim_particles_view particles)
{
    particles[2].mass *= 0.5F;
}

static __global__ void halve_on_device(sim_particles_view particles)
{
    halve(particles);
}

int main()
{
    int gpus = 0;
    const bool on_gpu = cudaGetDeviceCount(&gpus) == cudaSuccess;
    const sim_place place = {on_gpu ? SIM_MEMORY_DEVICE : SIM_MEMORY_HOST, 0, nullptr};
    sim::particles particles(3, &place);
    particles.zero();
    particles.fill_mass(3);
    if (on_gpu)
        halve_on_device<<<1, 1>>>(particles.view());
    else
        halve(particles.view());
    printf("cuda %g\n", particles.get(2).mass);
}

// plain.cu, with the library of specs/quickstart.yaml. groups/compile.cpp times nvcc on both.
#include <sim.h>

__global__ void decay(sim_particles_view p)
{
    const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < p.size()) p[i].mass *= 0.5f;
}

void launch_decay(sim_particles *particles, cudaStream_t stream)
{
    const size_t n = sim_particles_size(particles);
    decay<<<unsigned((n + 255) / 256), 256, 0, stream>>>(sim_particles_as_view(particles));
}

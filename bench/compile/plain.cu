// with_library.cu, without the library. groups/compile.cpp times nvcc on both.
struct particle {
    float3 position;
    float mass;
    unsigned id;
};

__global__ void decay(particle *p, size_t n)
{
    const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < n) p[i].mass *= 0.5f;
}

void launch_decay(particle *particles, size_t n, cudaStream_t stream)
{
    decay<<<unsigned((n + 255) / 256), 256, 0, stream>>>(particles, n);
}

// The grids that the benchmark uses, as their peers see them.
#pragma once

#include "harness/library.h"
#include "harness/pattern.h"

// A grid with a halo of 1. A plane has one cell along z, no halo there, and a stride of 0.
struct raw_grid {
    float *origin;
    int nx, ny, nz, stride_y, stride_z;

    __host__ __device__ bool is_volume() const { return stride_z != 0; }
    __host__ __device__ size_t cells() const { return size_t(nx) * size_t(ny) * size_t(nz); }
    __host__ __device__ float &operator()(int x, int y, int z) const
    {
        return origin[x + y * stride_y + z * stride_z];
    }
    std::string name() const { return std::to_string(nx) + (is_volume() ? "^3" : "^2"); }
};

inline raw_grid raw(const bench::plane &c)
{
    return {c.data(), int(c.size_x()), int(c.size_y()), 1, int(c.stride_y()), 0};
}

inline raw_grid raw(const bench::volume &c)
{
    return {c.data(),        int(c.size_x()),   int(c.size_y()),
            int(c.size_z()), int(c.stride_y()), int(c.stride_z())};
}

inline bench::plane square(size_t side, const bench_place *place = nullptr)
{
    return bench::plane(side, side, 1, place, place ? nullptr : stream());
}

inline bench::volume cube(size_t side, const bench_place *place = nullptr)
{
    return bench::volume(side, side, side, 1, place, place ? nullptr : stream());
}

// A whole number, so that a stencil's result is exact in any order.
__host__ __device__ inline float cell_at(int x, int y, int z)
{
    return float(scramble(uint32_t(x) + 16411U * (uint32_t(y) + 521U * uint32_t(z))) % 65536);
}

__host__ __device__ inline float smoothed_at(int x, int y, int z, bool is_volume)
{
    const float around = cell_at(x - 1, y, z) + cell_at(x + 1, y, z) + cell_at(x, y - 1, z) +
        cell_at(x, y + 1, z) + (is_volume ? cell_at(x, y, z - 1) + cell_at(x, y, z + 1) : 0);
    return 0.25F * cell_at(x, y, z) + 0.125F * around;
}

#ifdef __CUDACC__
// Calls visit(x, y, z) for the interior, and for `reach` cells more beyond each face.
template <class Visit>
__global__ void visit_cells(raw_grid g, int reach, Visit visit)
{
    const int x = int(blockIdx.x * blockDim.x + threadIdx.x) - reach;
    if (x < g.nx + reach)
        visit(x, int(blockIdx.y) - reach, g.is_volume() ? int(blockIdx.z) - reach : 0);
}

template <class Visit>
void for_each_cell(raw_grid g, int reach, Visit visit)
{
    const dim3 blocks(
        blocks_for(size_t(g.nx + 2 * reach), 256), unsigned(g.ny + 2 * reach),
        unsigned(g.is_volume() ? g.nz + 2 * reach : 1));
    visit_cells<<<blocks, 256, 0, stream()>>>(g, reach, visit);
}

struct write_input {
    raw_grid g;
    __device__ void operator()(int x, int y, int z) const { g(x, y, z) = cell_at(x, y, z); }
};
#endif

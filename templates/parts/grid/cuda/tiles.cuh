// Sharing a grid's cells out among a GPU's threads, for a kernel of the spec.
//
// A block takes a tile of cells, and each thread a few of those along the last axis, where a
// stencil finds its neighbours still in the cache. Tiles are numbered in one row, since a launch's
// other dimensions end at 65,535. On a small grid the arithmetic for that would show, so there a
// thread takes one cell, and the launch has the grid's own dimensions.
#ifndef CVT_RT_CUDA_TILES_CUH
#define CVT_RT_CUDA_TILES_CUH

#include "core/cuda/launch.cuh"

namespace cvt_rt_cuda {

// Divides numbers under 2^31 with one multiplication (Granlund and Montgomery).
struct divisor {
    unsigned value, multiplier, shift;

    static divisor of(unsigned value)
    {
        unsigned shift = 0;
        while ((uint64_t(1) << shift) < value) shift++;
        return {value, unsigned((((uint64_t(1) << shift) - value) << 32) / value + 1), shift};
    }
    __host__ __device__ unsigned divide(unsigned n) const
    {
        return (unsigned(uint64_t(n) * multiplier >> 32) + n) >> shift;
    }
};

template <unsigned Rank>
struct tiling {
    // Along each axis: a block's threads, as a power of two, and the tiles.
    unsigned thread_bits[Rank];
    divisor counts[Rank];
    // The length of a tile along the last axis.
    unsigned depth;
    unsigned tiles;
    // Whether a tile is flat, with a cell for each thread, and a launch can have these counts.
    bool is_direct;

    dim3 blocks() const
    {
        if (!is_direct) return dim3(tiles);
        unsigned along[4] = {1, 1, 1, 1};
        for (unsigned axis = 0; axis < Rank; axis++) along[axis] = counts[axis].value;
        return dim3(along[0], along[1], along[2]);
    }
};

// Gives the axes the threads that they can use, x first. A tile that leaves y some is less flat,
// and so has fewer neighbours outside it.
template <unsigned Rank>
static void spread_threads(const size_t (&sizes)[Rank], unsigned (&bits)[Rank])
{
    unsigned threads = 1;
    const auto widen = [&](unsigned axis, size_t most) {
        for (; threads < block_threads && (1U << bits[axis]) < cvt_rt_min(sizes[axis], most);
             threads *= 2)
            bits[axis]++;
    };
    widen(0, Rank > 2 ? 64 : block_threads);
    for (unsigned axis = 1; axis < Rank; axis++) widen(axis, block_threads);
    widen(0, block_threads);
    for (; threads < block_threads; threads *= 2) bits[Rank - 1]++;
}

// A thread takes several cells only where that leaves enough tiles to fill a large GPU. Deep tiles
// pay on the largest grids, and for a reduction, whose blocks stay and take one tile after another.
static inline unsigned cells_per_thread(size_t cells, bool reduces)
{
    const size_t most = reduces || cells >> 27 ? 8 : 4;
    return unsigned(cvt_rt_max(cvt_rt_min(cells >> 19, most), 1));
}

template <unsigned Rank>
static cvt_status plan_tiles(
    const cvt_rt_call *call, const size_t (&sizes)[Rank], unsigned per_thread, tiling<Rank> *plan)
{
    *plan = {};
    spread_threads(sizes, plan->thread_bits);
    plan->depth = per_thread << plan->thread_bits[Rank - 1];
    plan->is_direct = per_thread == 1 && (Rank < 3 || (Rank == 3 && plan->depth == 1));
    size_t tiles = 1;
    for (unsigned axis = 0; axis < Rank; axis++) {
        const size_t length = axis + 1 == Rank ? plan->depth : 1U << plan->thread_bits[axis];
        const size_t count = (sizes[axis] + length - 1) / length;
        if ((tiles *= count) >> 31)
            return CVT_RT_FAIL(call, CVT_ERROR_MEMORY, "the grid is too large for one launch");
        if (count > 65535) plan->is_direct = false;
        plan->counts[axis] = divisor::of(unsigned(count));
    }
    plan->tiles = unsigned(tiles);
    return CVT_OK;
}

// Calls visit(indices) for one thread's cells. A body that only reads gains from taking several at
// once, which keeps their loads in flight together.
#ifdef __NVCC__
#pragma nv_exec_check_disable
#endif
template <unsigned AtOnce, unsigned Rank, class Visit>
__host__ __device__ __forceinline__ void for_each_cell_of_tile(
    const size_t (&sizes)[Rank], const tiling<Rank> &plan, unsigned tile, unsigned thread,
    Visit visit)
{
    constexpr unsigned last = Rank - 1;
    ptrdiff_t at[Rank];
    bool is_inside = true;
    CVT_RT_UNROLLED
    for (unsigned axis = 0; axis != last; axis++) {
        const unsigned outer = plan.counts[axis].divide(tile);
        const unsigned width = 1U << plan.thread_bits[axis];
        const unsigned along = tile - outer * plan.counts[axis].value;
        at[axis] = ptrdiff_t(size_t(along) * width + (thread & (width - 1)));
        is_inside &= size_t(at[axis]) < sizes[axis];
        thread >>= plan.thread_bits[axis];
        tile = outer;
    }
    if (!is_inside) return;

    const size_t first = size_t(tile) * plan.depth;
    const unsigned end =
        sizes[last] - first < plan.depth ? unsigned(sizes[last] - first) : plan.depth;
    const unsigned step = 1U << plan.thread_bits[last];
    at[last] = ptrdiff_t(first + thread);
    if constexpr (AtOnce > 1) {
        CVT_RT_ROLLED
        for (; thread + (AtOnce - 1) * step < end; thread += AtOnce * step) {
            CVT_RT_UNROLLED
            for (unsigned k = 0; k < AtOnce; k++, at[last] += step) visit(at);
        }
    }
    CVT_RT_ROLLED
    for (; thread < end; thread += step, at[last] += step) visit(at);
}

// The same for a block of a launch with the plan's blocks().
#ifdef __NVCC__
#pragma nv_exec_check_disable
#endif
template <unsigned Rank, class Visit>
__host__ __device__ __forceinline__ void for_each_cell_of_block(
    const size_t (&sizes)[Rank], const tiling<Rank> &plan, uint3 block, unsigned thread,
    Visit visit)
{
    if constexpr (Rank < 4) {
        if (plan.is_direct) {
            const unsigned bits = plan.thread_bits[0];
            const unsigned x = (block.x << bits) + (thread & ((1U << bits) - 1));
            const unsigned y = block.y * (block_threads >> bits) + (thread >> bits);
            const ptrdiff_t at[] = {x, y, block.z};
            if (x < unsigned(sizes[0]) && (Rank == 1 || y < unsigned(sizes[Rank > 1]))) visit(at);
            return;
        }
    }
    for_each_cell_of_tile<1>(sizes, plan, block.x, thread, visit);
}

} // namespace cvt_rt_cuda

#endif

// Filling every face of every column in one launch, with a thread for each word of the halo.
#ifndef CVT_RT_CUDA_HALO_CUH
#define CVT_RT_CUDA_HALO_CUH

#include "core/cuda/launch.cuh"
#include "parts/grid/grid_kernels.h"

namespace cvt_rt_cuda {

// The halo is cut into a slab for each axis: the cells that lie outside along it, and inside along
// every later one.
struct halo_plan {
    cvt_rt_axes axes;
    cvt_grid_boundary boundaries[2 * CVT_RT_MAX_RANK];
    unsigned rank;
    // How many cells the slabs hold, up to and including each. Past the rank, all of them.
    size_t slab_ends[CVT_RT_MAX_RANK];
};

struct halo_columns {
    unsigned char *origins[CVT_RT_MAX_COLUMNS];
    // Of a cell, less one, so that the largest fits.
    uint16_t last_bytes[CVT_RT_MAX_COLUMNS];
};

__host__ __device__ inline size_t slab_width(const cvt_rt_axes &axes, unsigned slab, unsigned axis)
{
    return (axis == slab ? 0 : axes.sizes[axis]) + (axis > slab ? 0 : 2 * axes.halo);
}

static inline halo_plan plan_halo(
    const cvt_rt_axes &axes, unsigned rank, const cvt_grid_boundary *boundaries)
{
    halo_plan plan = {axes, {}, rank, {}};
    memcpy(plan.boundaries, boundaries, 2 * rank * sizeof *boundaries);
    size_t total = 0;
    for (unsigned slab = 0; slab < CVT_RT_MAX_RANK; slab++) {
        size_t cells = slab < rank;
        for (unsigned axis = 0; axis < rank; axis++) cells *= slab_width(axes, slab, axis);
        plan.slab_ends[slab] = total += cells;
    }
    return plan;
}

// The positions, from the origin, of a cell of the halo and of the cell that it copies.
struct halo_pair {
    ptrdiff_t cell, source;
};

__host__ __device__ inline halo_pair find_halo_pair(const halo_plan &plan, size_t number)
{
    const cvt_rt_axes &axes = plan.axes;
    unsigned slab = 0;
    size_t rest = number;
    CVT_RT_UNROLLED
    for (unsigned next = 1; next < CVT_RT_MAX_RANK; next++) {
        if (number < plan.slab_ends[next - 1]) break;
        slab = next;
        rest = number - plan.slab_ends[next - 1];
    }
    halo_pair pair = {0, 0};
    CVT_RT_UNROLLED
    for (unsigned axis = 0; axis < CVT_RT_MAX_RANK; axis++) {
        if (axis == plan.rank) break;
        const size_t width = slab_width(axes, slab, axis);
        const size_t outer = axis + 1 == plan.rank ? 0 : rest / width;
        ptrdiff_t i = ptrdiff_t(rest - outer * width - (axis > slab ? 0 : axes.halo));
        if (axis == slab && i >= 0) i += ptrdiff_t(axes.sizes[axis]);
        const ptrdiff_t source = cvt_rt_halo_source(
            i, axes.sizes[axis], plan.boundaries[2 * axis], plan.boundaries[2 * axis + 1]);
        pair.cell += i * ptrdiff_t(axes.strides[axis]);
        pair.source += source * ptrdiff_t(axes.strides[axis]);
        rest = outer;
    }
    return pair;
}

// The widest word that divides a cell. A column starts at a multiple of any.
__host__ __device__ inline unsigned word_of_cell(unsigned size)
{
    return (size | 16) & (0 - (size | 16));
}

// Each column has a row of blocks.
__launch_bounds__(block_threads) static __global__
    void fill_halo_words(const halo_plan plan, const halo_columns columns)
{
    unsigned char *origin = columns.origins[blockIdx.y];
    const unsigned size = columns.last_bytes[blockIdx.y] + 1U;
    const unsigned word = word_of_cell(size);
    const unsigned words_per_cell = size >> (__ffs(int(word)) - 1);
    const size_t words = plan.slab_ends[CVT_RT_MAX_RANK - 1] * words_per_cell;
#pragma unroll 1
    for (size_t i = thread_number(); i < words; i += thread_count()) {
        const size_t number = words_per_cell == 1 ? i : i / words_per_cell;
        const halo_pair pair = find_halo_pair(plan, number);
        unsigned char *within = origin + (i - number * words_per_cell) * word;
        if (pair.cell != pair.source)
            copy_word(within + pair.cell * size, within + pair.source * size, word);
    }
}

static inline cvt_status fill_halo(
    const cvt_rt_call *call, const cvt_rt_grid *grid, const cvt_grid_boundary *boundaries)
{
    const cvt_rt_schema *schema = call->schema;
    const halo_plan plan = plan_halo(grid->axes, unsigned(schema->rank), boundaries);
    halo_columns columns = {};
    size_t words_per_cell = 1;
    for (size_t c = 0; c < cvt_rt_column_count(schema); c++) {
        const unsigned size = unsigned(cvt_rt_column_part(schema, c).size);
        columns.origins[c] = static_cast<unsigned char *>(cvt_rt_grid_origin(schema, grid, c));
        columns.last_bytes[c] = uint16_t(size - 1);
        words_per_cell = cvt_rt_max(words_per_cell, size / word_of_cell(size));
    }
    dim3 blocks = blocks_for(plan.slab_ends[CVT_RT_MAX_RANK - 1] * words_per_cell);
    blocks.y = unsigned(cvt_rt_column_count(schema));
    return launch(call, fill_halo_words, {blocks}, plan, columns);
}

} // namespace cvt_rt_cuda

#endif

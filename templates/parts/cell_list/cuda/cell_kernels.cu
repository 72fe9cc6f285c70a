// The kernels of a cell list. They have a file of their own because one of them is CUB's.
#define CVT_RT_CUB_USER for_cell_lists

#include "cell_sorting.cuh"

#include "cell_counting.cuh"
#include "cell_finding.cuh"
#include "parts/cub/cuda/loading.cuh"

namespace cvt_rt_cuda {

// Both ways give the same cells.
static bool counts_faster(const cvt_rt_call *call, cvt_rt_cells cells)
{
    constexpr size_t bytes_in_flight = 24;
    return cells.size <= most_points_to_count &&
        cells.size * bytes_in_flight <= shared_cache_bytes(call);
}

static cvt_status size_workspace(const cvt_rt_call *call, cvt_rt_cells cells, size_t *bytes)
{
    *bytes = bytes_to_count(cells);
    return counts_faster(call, cells) ? CVT_OK : size_to_sort(call, cells, bytes);
}

static cvt_status bin_points(
    const cvt_rt_call *call, const cvt_rt_binning *job, unsigned char *workspace, size_t bytes)
{
    return counts_faster(call, job->cells) ? bin_by_counting(call, *job, workspace)
                                           : bin_by_sorting(call, *job, workspace, bytes);
}

static cvt_status find_near(const cvt_rt_call *call, const cvt_rt_finding *job)
{
    return launch(
        call, job->queries.wide ? list_neighbours<double> : list_neighbours<float>,
        {blocks_for(job->n, block_threads / query_lanes)}, *job);
}

// By name, since older toolkits cannot load a whole file.
static cvt_status load_cell_kernels(const cvt_rt_call *call)
{
    return load_each(
        call, lay_out_cells, count_cells, scan_cells, fill_cells, order_cells, write_cell_keys,
        find_cell_starts, gather_points, list_neighbours<float>, list_neighbours<double>);
}

CVT_RT_LOAD_AHEAD(load_cell_kernels)

} // namespace cvt_rt_cuda

const cvt_rt_cell_kernels *cvt_rt_device_cell_kernels(void)
{
    using namespace cvt_rt_cuda;
    static constexpr cvt_rt_cell_kernels kernels = {size_workspace, bin_points, find_near};
    return &kernels;
}

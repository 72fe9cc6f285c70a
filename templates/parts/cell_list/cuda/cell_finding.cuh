// Listing the neighbours of many queries. A few lanes share each query, so that they read
// neighbouring points and write neighbouring indices.
#ifndef CVT_RT_CUDA_CELL_FINDING_CUH
#define CVT_RT_CUDA_CELL_FINDING_CUH

#include "core/cuda/launch.cuh"
#include "parts/cell_list/cell_kernels.h"

namespace cvt_rt_cuda {

constexpr unsigned query_lanes = 8;

// The steps of a search, for either precision.
template <class Real>
__device__ inline auto begin_search(cvt_rt_cells cells, const void *point, unsigned axes)
{
    if constexpr (sizeof(Real) == sizeof(float))
        return cvt_rt_begin_search_f32(cells, static_cast<const float *>(point), axes);
    else
        return cvt_rt_begin_search_f64(cells, static_cast<const double *>(point), axes);
}

__device__ inline bool next_run(cvt_rt_search_f32 *search, unsigned axes)
{
    return cvt_rt_next_run_f32(search, axes);
}

__device__ inline bool next_run(cvt_rt_search_f64 *search, unsigned axes)
{
    return cvt_rt_next_run_f64(search, axes);
}

__device__ inline uint32_t index_if_near(const cvt_rt_search_f32 &search, uint32_t k)
{
    cvt_rt_entry_f32 seen;
    const bool is_near = cvt_rt_measure_f32(&search, k, 3, &seen) < search.radius2;
    return is_near ? seen.index : CVT_RT_NO_POINT;
}

__device__ inline uint32_t index_if_near(const cvt_rt_search_f64 &search, uint32_t k)
{
    cvt_rt_entry_f64 seen;
    const bool is_near = cvt_rt_measure_f64(&search, k, 3, &seen) < search.radius2;
    return is_near ? seen.index : CVT_RT_NO_POINT;
}

// Every lane of a warp stays in both loops until all are done, so each vote has them all.
template <class Real>
static __global__ void list_neighbours(const cvt_rt_finding job)
{
    const unsigned member = threadIdx.x % query_lanes;
    const unsigned first_lane = threadIdx.x % warp_threads - member;
    const unsigned axes = job.queries.axes;
    const uint32_t room = uint32_t(lesser(job.limit, UINT32_MAX));
    for (size_t turn = thread_number() / query_lanes; turn - first_lane / query_lanes < job.n;
         turn += thread_count() / query_lanes) {
        const bool has_query = turn < job.n;
        const size_t q = !has_query ? 0 : job.order ? job.order[turn] : turn;
        uint32_t *const row = job.indices + q * job.limit;
        cvt_rt_cells cells = job.cells;
        if (!has_query) cells.size = 0;
        auto search = begin_search<Real>(cells, cvt_rt_point_at(job.queries, q), axes);

        uint32_t count = 0;
        while (cvt_rt_poll_warp(CVT_RT_ALL_LANES, next_run(&search, axes))) {
            while (cvt_rt_poll_warp(CVT_RT_ALL_LANES, search.left > 0)) {
                const uint32_t index =
                    member < search.left ? index_if_near(search, member) : CVT_RT_NO_POINT;
                const bool is_near = index != CVT_RT_NO_POINT;
                const cvt_rt_lanes found =
                    cvt_rt_poll_warp(CVT_RT_ALL_LANES, is_near) >> first_lane &
                    ((1U << query_lanes) - 1);
                const uint32_t j = count + cvt_rt_count_lanes(found & ((1U << member) - 1));
                if (is_near && j < room) row[j] = index;
                count += cvt_rt_count_lanes(found);
                search.next += query_lanes;
                search.left -= search.left < query_lanes ? search.left : query_lanes;
            }
        }
        if (!has_query) continue;
        CVT_RT_ROLLED
        for (size_t j = size_t(count) + member; j < job.limit; j += query_lanes)
            row[j] = CVT_RT_NO_POINT;
        if (member > 0) continue;
        job.counts[q] = count;
        if (count > room && count > cvt_rt_load_word(job.needed, 4))
            cvt_rt_atomic_max_u32(job.needed, count);
    }
}

} // namespace cvt_rt_cuda

#endif

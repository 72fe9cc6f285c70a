// CUB's prefix sums, in place.
#ifndef CVT_RT_CUDA_SCAN_CUH
#define CVT_RT_CUDA_SCAN_CUH

#include "parts/algorithms/steps.h"
#include "parts/cub/cuda/cub_calls.cuh"

#include <cub/device/device_scan.cuh>

namespace cvt_rt_cuda {

#if CUB_VERSION >= 200800
template <class T>
static cudaError_t prefix_sums(
    cvt_rt_workspace *workspace, T *data, size_t n, bool inclusive, cudaStream_t stream)
{
    if (inclusive)
        return cub::DeviceScan::InclusiveSum(
            workspace->data, workspace->bytes, data, data, n, stream);
    return cub::DeviceScan::ExclusiveSum(workspace->data, workspace->bytes, data, data, n, stream);
}
#else
// DeviceScan takes an int here, so this goes one layer down, as Thrust does.
template <class T>
static cudaError_t prefix_sums(
    cvt_rt_workspace *workspace, T *data, size_t n, bool inclusive, cudaStream_t stream)
{
    const auto scan_from = [&](auto start) {
        return cub::DispatchScan<T *, T *, cub::Sum, decltype(start), int64_t>::Dispatch(
            workspace->data, workspace->bytes, data, data, cub::Sum{}, start, int64_t(n), stream);
    };
    return inclusive ? scan_from(cub::NullType{}) : scan_from(cub::detail::InputValue<T>(T(0)));
}
#endif

template <class T>
static cvt_status scan_as(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers, bool inclusive)
{
    T *const data = reinterpret_cast<T *>(numbers.first);
    return call_cub(call, "cub::DeviceScan", [&] {
        return prefix_sums(workspace, data, numbers.n, inclusive, call->stream);
    });
}

} // namespace cvt_rt_cuda

#endif

// CUB's selection. It selects indices, so one instance serves every element.
#ifndef CVT_RT_CUDA_SELECT_CUH
#define CVT_RT_CUDA_SELECT_CUH

#include "parts/cub/cuda/cub_calls.cuh"
#include "words.cuh"

#include <cub/device/device_select.cuh>

namespace cvt_rt_cuda {

struct own_index {
    __device__ uint32_t operator()(size_t i) const { return uint32_t(i); }
};

// CUB adds the flags up, so any byte that is set must come out as 1.
struct flag_is_set {
    const unsigned char *flags;

    __device__ bool operator()(size_t i) const { return flags[i] != 0; }
};

static cvt_status find_flagged(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, const unsigned char *flags, size_t n,
    uint32_t *indices, size_t *count)
{
    return call_cub(call, "cub::DeviceSelect", [&] {
        return cub::DeviceSelect::Flagged(
            workspace->data, workspace->bytes, computed<uint32_t, own_index>{},
            computed<bool, flag_is_set>{{flags}}, indices, count, int(n), call->stream);
    });
}

static __global__ void compare_neighbours(
    unsigned char *flags, cvt_rt_numbers numbers, size_t length)
{
    const cvt_rt_number_type type = numbers.type;
    for (size_t i = thread_number() + 1; i < numbers.n; i += thread_count()) {
        const unsigned char *at = numbers.first + i * numbers.stride;
        bool differs = flags[i];
        for (size_t j = 0; j < length && !differs; j++, at += type.size)
            differs = cvt_rt_sort_key(type, load_bits(at, type.size), CVT_ASCENDING) !=
                cvt_rt_sort_key(type, load_bits(at - numbers.stride, type.size), CVT_ASCENDING);
        flags[i] = differs;
    }
}

static cvt_status flag_changes(
    const cvt_rt_call *call, unsigned char *flags, cvt_rt_numbers numbers, size_t length)
{
    return launch(call, compare_neighbours, {blocks_for(numbers.n)}, flags, numbers, length);
}

} // namespace cvt_rt_cuda

#endif

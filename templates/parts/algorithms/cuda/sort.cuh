// CUB's radix sort, of plain numbers and of pairs. As templates, each costs nothing until used.
#ifndef CVT_RT_CUDA_SORT_CUH
#define CVT_RT_CUDA_SORT_CUH

#include "parts/cub/cuda/cub_calls.cuh"
#include "words.cuh"

#include <cub/device/device_radix_sort.cuh>

namespace cvt_rt_cuda {

// CUB sorts as many as the host says, so those past the live size become what it puts last.
template <class T>
static __global__ void pad_numbers(T *numbers, size_t n, const size_t *live, uint64_t last)
{
    for (size_t i = cvt_rt_live_size(n, live) + thread_number(); i < n; i += thread_count())
        memcpy(static_cast<void *>(&numbers[i]), &last, sizeof(T));
}

template <class T>
static cvt_status sort_as(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers,
    const size_t *live, void *spare, cvt_order order)
{
    T *const data = reinterpret_cast<T *>(numbers.first);
    if (live && workspace->data)
        CVT_RT_TRY(launch(
            call, pad_numbers<T>, {blocks_for(numbers.n, 4 * block_threads)}, data, numbers.n, live,
            cvt_rt_last_in_order(numbers.type, order)));
    return call_cub(call, "cub::DeviceRadixSort", [&] {
        cub::DoubleBuffer<T> keys(data, static_cast<T *>(spare));
        const int bits = 8 * sizeof(T);
        const cudaError_t error = order == CVT_ASCENDING
            ? cub::DeviceRadixSort::SortKeys(
                  workspace->data, workspace->bytes, keys, numbers.n, 0, bits, call->stream)
            : cub::DeviceRadixSort::SortKeysDescending(
                  workspace->data, workspace->bytes, keys, numbers.n, 0, bits, call->stream);
        if (error != cudaSuccess || !workspace->data || keys.Current() == data) return error;
        return cudaMemcpyAsync(
            data, keys.Current(), numbers.n * sizeof(T), cudaMemcpyDeviceToDevice, call->stream);
    });
}

template <class Index>
static __global__ void write_keys(
    uint32_t *keys, Index *indices, cvt_rt_numbers numbers, const size_t *live, cvt_order order,
    bool high)
{
    const size_t size = cvt_rt_live_size(numbers.n, live);
    for (size_t i = thread_number(); i < numbers.n; i += thread_count()) {
        const size_t index = high ? indices[i] : i;
        const uint64_t bits = load_bits(numbers.first + index * numbers.stride, numbers.type.size);
        const uint64_t key = index < size ? cvt_rt_sort_key(numbers.type, bits, order) : UINT64_MAX;
        keys[i] = uint32_t(high ? key >> 32 : key);
        if (!high) indices[i] = Index(i);
    }
}

template <class Index>
static cvt_status make_keys_with(
    const cvt_rt_call *call, const cvt_rt_pairs *pairs, cvt_rt_numbers numbers, const size_t *live,
    cvt_order order, bool high)
{
    return launch(
        call, write_keys<Index>, {blocks_for(numbers.n)}, pairs->keys[pairs->current],
        static_cast<Index *>(pairs->indices[pairs->current].data), numbers, live, order, high);
}

template <class Index>
static cvt_status sort_pairs_with(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_pairs *pairs, size_t n,
    unsigned bits)
{
    return call_cub(call, "cub::DeviceRadixSort", [&] {
        cub::DoubleBuffer<uint32_t> keys(pairs->keys[0], pairs->keys[1]);
        cub::DoubleBuffer<Index> indices(
            static_cast<Index *>(pairs->indices[0].data),
            static_cast<Index *>(pairs->indices[1].data));
        keys.selector = indices.selector = pairs->current;
        const cudaError_t error = cub::DeviceRadixSort::SortPairs(
            workspace->data, workspace->bytes, keys, indices, Index(n), 0, int(bits), call->stream);
        if (workspace->data) pairs->current = indices.selector;
        return error;
    });
}

} // namespace cvt_rt_cuda

#endif

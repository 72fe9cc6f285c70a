// Sums and extremes of a column or a field, also of a list whose size the host does not know.
#ifndef CVT_RT_CUDA_REDUCE_CUH
#define CVT_RT_CUDA_REDUCE_CUH

#include "parts/cub/cuda/cub_calls.cuh"
#include "words.cuh"

#include <cub/device/device_reduce.cuh>

namespace cvt_rt_cuda {

// Unsigned even for signed numbers, so that overflow wraps.
template <class T>
using sum_of = std::conditional_t<
    std::is_integral_v<T>, uint64_t, std::conditional_t<sizeof(T) == 8, double, float>>;

template <class T>
using rank_of = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

// The most numbers that cub::DeviceReduce may get. Before 2.2 it counts, and steps past the end,
// in an int.
constexpr size_t most_for_cub = CUB_VERSION >= 200200 ? SIZE_MAX : size_t(1) << 30;

template <class T>
struct term {
    cvt_rt_numbers numbers;

    __device__ sum_of<T> operator()(size_t i) const
    {
        return sum_of<T>(*reinterpret_cast<const T *>(numbers.first + i * numbers.stride));
    }
};

// Both extremes are the least of the ranks, which also settles NaN and the zeros.
template <class T, cvt_rt_form Form>
struct rank {
    cvt_rt_numbers numbers;
    bool reversed;

    __device__ rank_of<T> operator()(size_t i) const
    {
        const uint64_t bits = load_bits(numbers.first + i * numbers.stride, sizeof(T));
        return rank_of<T>(cvt_rt_rank_with_nan_last({Form, sizeof(T)}, bits, reversed));
    }
};

template <class Value>
struct partial_result {
    const Value *of_blocks;

    __device__ Value operator()(size_t i) const { return of_blocks[i]; }
};

struct add {
    template <class Value>
    __device__ Value operator()(Value a, Value b) const
    {
        return a + b;
    }
};

struct keep_lesser {
    template <class Rank>
    __device__ Rank operator()(Rank a, Rank b) const
    {
        return b < a ? b : a;
    }
};

constexpr unsigned items_in_flight = 8;
constexpr size_t items_per_tile = items_in_flight * block_threads;
constexpr size_t most_reducing_blocks = 2048;

// Each block gives one result. Unlike CUB's kernels, it reads a list's size for itself.
template <class Combine, class Value, class Item>
static __global__ void reduce_tiles(
    Item item, size_t n, const size_t *live, Value identity, Value *results)
{
    using block_reduce = cub::BlockReduce<Value, block_threads>;
    __shared__ typename block_reduce::TempStorage storage;
    const Combine combine = {};
    if (live) n = lesser(n, *live);
    Value mine = identity;
    size_t i = blockIdx.x * items_per_tile + threadIdx.x;
    for (; i + items_per_tile - block_threads < n; i += gridDim.x * items_per_tile) {
        Value loaded[items_in_flight];
        for (unsigned k = 0; k < items_in_flight; k++) loaded[k] = item(i + k * block_threads);
        for (unsigned k = 0; k < items_in_flight; k++) mine = combine(mine, loaded[k]);
    }
    for (; i < n; i += block_threads) mine = combine(mine, item(i));
    const Value ours = block_reduce(storage).Reduce(mine, combine);
    if (threadIdx.x == 0) results[blockIdx.x] = ours;
}

// `partials` has room for most_reducing_blocks values.
template <class Combine, class Value, class Item>
static cvt_status reduce_items(
    const cvt_rt_call *call, Item item, size_t n, const size_t *live, Value identity,
    Value *partials, Value *result)
{
    const unsigned blocks =
        unsigned(cvt_rt_min(blocks_for(n, items_per_tile).x, most_reducing_blocks));
    CVT_RT_TRY(launch(
        call, reduce_tiles<Combine, Value, Item>, {dim3(blocks)}, item, n, live, identity,
        blocks == 1 ? result : partials));
    if (blocks == 1) return CVT_OK;
    return launch(
        call, reduce_tiles<Combine, Value, partial_result<Value>>, {dim3(1)}, {partials}, blocks,
        nullptr, identity, result);
}

template <class Rank>
static __global__ void store_ranked(
    void *result, const Rank *least, cvt_rt_number_type type, bool reversed)
{
    const uint64_t bits = cvt_rt_number_of_rank(type, *least, reversed);
    for (unsigned i = 0; i < type.size; i++)
        static_cast<uint8_t *>(result)[i] = uint8_t(bits >> 8 * i);
}

template <class T>
static cvt_status sum_as(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers,
    const size_t *live, sum_of<T> *result)
{
    // From a plain pointer, CUB loads several numbers at once.
    if constexpr (std::is_arithmetic_v<T>)
        if (!live && numbers.stride == sizeof(T) && numbers.n <= most_for_cub)
            return call_cub(call, "cub::DeviceReduce", [&] {
                return cub::DeviceReduce::Sum(
                    workspace->data, workspace->bytes, reinterpret_cast<const T *>(numbers.first),
                    result, numbers.n, call->stream);
            });
    auto *const partials = static_cast<sum_of<T> *>(workspace->data);
    workspace->bytes = most_reducing_blocks * sizeof *partials;
    if (!partials) return CVT_OK;
    return reduce_items<add>(
        call, term<T>{numbers}, numbers.n, live, sum_of<T>(0), partials, result);
}

template <class T, cvt_rt_form Form>
static cvt_status extreme_as(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers,
    const size_t *live, bool greatest, void *result)
{
    using Rank = rank_of<T>;
    const cvt_rt_number_type type = {Form, sizeof(T)};
    // The workspace starts with the least rank, and the blocks' results follow.
    Rank *const least = static_cast<Rank *>(workspace->data);
    workspace->bytes = (1 + most_reducing_blocks) * sizeof(Rank);
    if (!least) return CVT_OK;
    CVT_RT_TRY(reduce_items<keep_lesser>(
        call, rank<T, Form>{numbers, greatest}, numbers.n, live, Rank(cvt_rt_last_rank(type)),
        least + 1, least));
    return launch(call, store_ranked<Rank>, {dim3(1), 1}, result, least, type, greatest);
}

template <class T, cvt_rt_form Form>
static cvt_status reduce_as(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers,
    const size_t *live, cvt_rt_reduction reduction, void *result)
{
    if (reduction == CVT_RT_SUM)
        return sum_as<T>(call, workspace, numbers, live, static_cast<sum_of<T> *>(result));
    return extreme_as<T, Form>(
        call, workspace, numbers, live, reduction == CVT_RT_GREATEST, result);
}

} // namespace cvt_rt_cuda

#endif

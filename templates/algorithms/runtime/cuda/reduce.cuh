// CUB's reduction, over a column or a field, and over a list whose size the host does not know.
#ifndef CVT_RT_CUDA_REDUCE_CUH
#define CVT_RT_CUDA_REDUCE_CUH

#include "cub_calls.cuh"
#include "words.cuh"

#include <cub/device/device_reduce.cuh>

namespace cvt_rt_cuda {

// Unsigned even for signed numbers, so that overflow wraps.
template <class T>
using sum_of = std::conditional_t<
    std::is_integral_v<T>, uint64_t, std::conditional_t<sizeof(T) == 8, double, float>>;

template <class T>
using rank_of = std::conditional_t<sizeof(T) == 8, uint64_t, uint32_t>;

struct live_numbers {
    const unsigned char *first;
    size_t stride;
    const size_t *live;

    __device__ bool has(size_t i) const { return !live || i < __ldg(live); }
    __device__ const void *at(size_t i) const { return first + i * stride; }
};

template <class T>
struct term {
    live_numbers numbers;

    __device__ sum_of<T> operator()(size_t i) const
    {
        return numbers.has(i) ? sum_of<T>(*static_cast<const T *>(numbers.at(i))) : sum_of<T>(0);
    }
};

// Both extremes are the least of the ranks, which also settles NaN and the zeros.
template <class T, cvt_rt_form Form>
struct rank {
    live_numbers numbers;
    bool reversed;

    __device__ rank_of<T> operator()(size_t i) const
    {
        const cvt_rt_number_type type = {Form, sizeof(T)};
        if (!numbers.has(i)) return rank_of<T>(cvt_rt_last_rank(type));
        const uint64_t bits = load_bits(numbers.at(i), sizeof(T));
        return rank_of<T>(cvt_rt_rank_with_nan_last(type, bits, reversed));
    }
};

struct lesser {
    template <class Rank>
    __device__ Rank operator()(Rank a, Rank b) const
    {
        return b < a ? b : a;
    }
};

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
    const cvt_rt_call *call, cvt_rt_workspace *workspace, live_numbers numbers, size_t n,
    void *result)
{
    const auto sum = [&](auto terms) {
        return call_cub(call, "cub::DeviceReduce", [&] {
            return cub::DeviceReduce::Sum(
                workspace->data, workspace->bytes, terms, static_cast<sum_of<T> *>(result), n,
                call->stream);
        });
    };
    // From a plain pointer, CUB loads several numbers at once.
    if constexpr (std::is_arithmetic_v<T>)
        if (!numbers.live && numbers.stride == sizeof(T))
            return sum(reinterpret_cast<const T *>(numbers.first));
    return sum(computed<sum_of<T>, term<T>>{{numbers}});
}

template <class T, cvt_rt_form Form>
static cvt_status extreme_as(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, live_numbers numbers, size_t n,
    bool greatest, void *result)
{
    using Rank = rank_of<T>;
    const cvt_rt_number_type type = {Form, sizeof(T)};
    // The workspace starts with the least rank, and the rest of it is CUB's.
    Rank *const least = static_cast<Rank *>(workspace->data);
    void *const rest = least ? least + CVT_RT_ALIGNMENT / sizeof(Rank) : nullptr;
    size_t bytes = least ? workspace->bytes - CVT_RT_ALIGNMENT : 0;
    CVT_RT_TRY(call_cub(call, "cub::DeviceReduce", [&] {
        return cub::DeviceReduce::Reduce(
            rest, bytes, computed<Rank, rank<T, Form>>{{numbers, greatest}}, least, n, lesser{},
            Rank(cvt_rt_last_rank(type)), call->stream);
    }));
    workspace->bytes = CVT_RT_ALIGNMENT + bytes;
    if (!least) return CVT_OK;
    return launch(call, store_ranked<Rank>, {dim3(1), 1}, result, least, type, greatest);
}

template <class T, cvt_rt_form Form>
static cvt_status reduce_as(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers,
    const size_t *live, cvt_rt_reduction reduction, void *result)
{
    const live_numbers input = {numbers.first, numbers.stride, live};
    if (reduction == CVT_RT_SUM) return sum_as<T>(call, workspace, input, numbers.n, result);
    return extreme_as<T, Form>(
        call, workspace, input, numbers.n, reduction == CVT_RT_GREATEST, result);
}

} // namespace cvt_rt_cuda

#endif

/* The host's steps, each as steps.h describes it, and what their loops share. */
#ifndef CVT_RT_ALGORITHMS_HOST_STEPS_H
#define CVT_RT_ALGORITHMS_HOST_STEPS_H

#include "parts/threads/threads.h"
#include "steps.h"

#include <string.h>

/* For a loop that is compiled once for each constant size that it is called with. */
#define CVT_RT_FOR_EACH_SIZE static inline __attribute__((always_inline))

/* Every platform of CUDA's is little-endian. The constant sizes let the copies inline. */
static inline uint64_t cvt_rt_load_bits(const unsigned char *from, size_t size)
{
    uint64_t wide = 0;
    uint32_t narrow = 0;
    if (size == 8) {
        memcpy(&wide, from, 8);
        return wide;
    }
    if (size == 4) {
        memcpy(&narrow, from, 4);
        return narrow;
    }
    return size == 2 ? from[0] | (uint64_t)from[1] << 8 : from[0];
}

static inline void cvt_rt_copy_item(unsigned char *to, const void *from, size_t size)
{
    if (size == 8)
        memcpy(to, from, 8);
    else if (size == 4)
        memcpy(to, from, 4);
    else
        memcpy(to, from, size);
}

static inline uint64_t cvt_rt_bits_at(cvt_rt_numbers numbers, size_t i)
{
    return cvt_rt_load_bits(numbers.first + i * numbers.stride, numbers.type.size);
}

static inline size_t cvt_rt_index_at(cvt_rt_indices indices, size_t i)
{
    return indices.size == 4 ? ((const uint32_t *)indices.data)[i]
                             : ((const size_t *)indices.data)[i];
}

static inline void cvt_rt_set_index(cvt_rt_indices indices, size_t i, size_t index)
{
    if (indices.size == 4)
        ((uint32_t *)indices.data)[i] = (uint32_t)index;
    else
        ((size_t *)indices.data)[i] = index;
}

/* host_sort.c */
cvt_status cvt_rt_host_sort_numbers(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers,
    const size_t *live, void *spare, cvt_order order);
cvt_status cvt_rt_host_make_keys(
    const cvt_rt_call *call, const cvt_rt_pairs *pairs, cvt_rt_numbers numbers, const size_t *live,
    cvt_order order, bool high);
cvt_status cvt_rt_host_sort_pairs(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_pairs *pairs, size_t n,
    unsigned bits);

/* host_sums.c. The numbers of a scan need not be packed here. */
cvt_status cvt_rt_host_reduce(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers,
    const size_t *live, cvt_rt_reduction reduction, void *result);
cvt_status cvt_rt_host_scan(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_numbers numbers, bool inclusive);

/* As memcpy, on the host's threads. */
void cvt_rt_host_copy(void *dst, const void *src, size_t bytes);

#endif

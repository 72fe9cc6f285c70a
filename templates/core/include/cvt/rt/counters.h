/* The library's own counters, among one GPU's threads or among host threads. */
#ifndef CVT_RT_COUNTERS_H
#define CVT_RT_COUNTERS_H

#include "atomics.h"

CVT_RT_INLINE size_t cvt_rt_counter_add(size_t *counter, size_t n)
{
#ifdef __CUDA_ARCH__
    return atomicAdd((unsigned long long *)counter, n);
#else
    return __atomic_fetch_add(counter, n, __ATOMIC_RELAXED);
#endif
}

CVT_RT_INLINE size_t cvt_rt_counter_exchange(size_t *counter, size_t value)
{
#ifdef __CUDA_ARCH__
    return atomicExch((unsigned long long *)counter, value);
#else
    return __atomic_exchange_n(counter, value, __ATOMIC_RELAXED);
#endif
}

/* On a GPU these two go through the nearest cache, so a peek may lag behind other threads. */
CVT_RT_INLINE size_t cvt_rt_counter_peek(const size_t *counter)
{
#ifdef __CUDA_ARCH__
    return *counter;
#else
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
#endif
}

CVT_RT_INLINE void cvt_rt_counter_set(size_t *counter, size_t value)
{
#ifdef __CUDA_ARCH__
    *counter = value;
#else
    __atomic_store_n(counter, value, __ATOMIC_RELAXED);
#endif
}

#ifdef __CUDA_ARCH__
__device__ inline int cvt_rt_lane_number()
{
    int lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}
#endif

/* Whether this is the first of the warp's threads that are here. A host thread is by itself. */
CVT_RT_INLINE bool cvt_rt_leads_warp(void)
{
#ifdef __CUDA_ARCH__
    return cvt_rt_lane_number() == __ffs((int)__activemask()) - 1;
#else
    return true;
#endif
}

/* An atomic maximum for a counter that all threads share, which most of them can leave alone. */
CVT_RT_INLINE void cvt_rt_counter_raise(size_t *counter, size_t value)
{
    if (value <= cvt_rt_counter_peek(counter)) return;
#ifdef __CUDA_ARCH__
    const unsigned lanes = __activemask();
    const int leader = __ffs((int)lanes) - 1;
    const size_t leaders_counter = __shfl_sync(lanes, (size_t)counter, leader);
    const size_t leaders_value = __shfl_sync(lanes, value, leader);
    if (cvt_rt_lane_number() != leader && leaders_counter == (size_t)counter &&
        leaders_value >= value)
        return;
#endif
    cvt_rt_atomic_max_u64(counter, value);
}

#endif

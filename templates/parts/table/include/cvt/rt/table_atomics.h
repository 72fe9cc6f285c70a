/* The memory operations that hash tables are built from, for one GPU's threads or for host threads.
 * On the host all are sequentially consistent. On a GPU they are relaxed, unless so named. */
#ifndef CVT_RT_TABLE_ATOMICS_H
#define CVT_RT_TABLE_ATOMICS_H

#include "atomics.h"

/* A table's shape is a constant, and inlining is what specializes the code to it. */
#ifdef __CUDACC__
#define CVT_RT_SPECIALIZED __host__ __device__ __forceinline__
#else
#define CVT_RT_SPECIALIZED CVT_RT_INLINE __attribute__((always_inline))
#endif

#ifdef __CUDA_ARCH__
#define CVT_RT_MEMCPY memcpy
#if __CUDA_ARCH__ >= 700
#define CVT_RT_LOAD_PTX "ld.relaxed.gpu.global"
#else
#define CVT_RT_LOAD_PTX "ld.volatile.global"
#endif
#else
#define CVT_RT_MEMCPY __builtin_memcpy
CVT_RT_BEGIN_C
void cvt_rt_yield(void);
CVT_RT_END_C
#endif

/* Lets the thread that this one is waiting for run. */
CVT_RT_INLINE void cvt_rt_pause(void)
{
#ifndef __CUDA_ARCH__
    cvt_rt_yield();
#elif __CUDA_ARCH__ >= 700
    __nanosleep(100);
#else
    __threadfence_block();
#endif
}

/* Code for an architecture under 7.0 runs a warp in lockstep and cannot yield, so a lane that spins
 * may keep the lane that it waits for from ever running. A loop that waits therefore takes every
 * turn with all the lanes that entered it, until none of them has work left. Tests turn this
 * on for any architecture. */
#if (defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700) || defined(CVT_RT_TEST_LOCKSTEP)
#define CVT_RT_LOCKSTEP 1
#else
#define CVT_RT_LOCKSTEP 0
#endif

CVT_RT_SPECIALIZED unsigned cvt_rt_lanes_in_lockstep(void)
{
#if CVT_RT_LOCKSTEP && defined(__CUDA_ARCH__)
    return __activemask();
#else
    return 0;
#endif
}

CVT_RT_SPECIALIZED bool cvt_rt_any_lane(unsigned lanes, bool has_work)
{
#if CVT_RT_LOCKSTEP && defined(__CUDA_ARCH__)
    return __any_sync(lanes, has_work);
#else
    (void)lanes;
    return has_work;
#endif
}

CVT_RT_INLINE void cvt_rt_fence(void)
{
#ifdef __CUDA_ARCH__
    __threadfence();
#endif
}

/* A word has 4 or 8 bytes. */
CVT_RT_SPECIALIZED uint64_t cvt_rt_load_word(const void *word, unsigned bytes)
{
#ifdef __CUDA_ARCH__
    return bytes == 4 ? *(const volatile uint32_t *)word : *(const volatile uint64_t *)word;
#else
    if (bytes == 4) return __atomic_load_n((const uint32_t *)word, __ATOMIC_SEQ_CST);
    return __atomic_load_n((const uint64_t *)word, __ATOMIC_SEQ_CST);
#endif
}

/* Loads 16 aligned bytes, each half whole. Where nothing is being written, a cache may answer. */
CVT_RT_SPECIALIZED void cvt_rt_load_pair(uint64_t *pair, const unsigned char *from, bool changing)
{
#ifdef __CUDA_ARCH__
    if (changing) {
        asm volatile(CVT_RT_LOAD_PTX ".v2.u64 {%0, %1}, [%2];"
                     : "=l"(pair[0]), "=l"(pair[1])
                     : "l"(from)
                     : "memory");
    } else {
        const ulonglong2 both = *(const ulonglong2 *)from;
        pair[0] = both.x;
        pair[1] = both.y;
    }
#else
    (void)changing;
    pair[0] = cvt_rt_load_word(from, 8);
    pair[1] = cvt_rt_load_word(from + 8, 8);
#endif
}

CVT_RT_SPECIALIZED bool cvt_rt_replace_word(void *word, unsigned bytes, uint64_t old, uint64_t next)
{
    uint32_t narrow = (uint32_t)old;
#ifdef __CUDA_ARCH__
    if (bytes == 4) return atomicCAS((unsigned *)word, narrow, (unsigned)next) == narrow;
    return atomicCAS((unsigned long long *)word, old, next) == old;
#else
    if (bytes == 4)
        return __atomic_compare_exchange_n(
            (uint32_t *)word, &narrow, (uint32_t)next, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    return __atomic_compare_exchange_n(
        (uint64_t *)word, &old, next, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
#endif
}

/* Whoever acquires a released tag also sees what was written before it. */
CVT_RT_INLINE void cvt_rt_release_tag(void *word, uint32_t tag)
{
#ifndef __CUDA_ARCH__
    __atomic_store_n((uint32_t *)word, tag, __ATOMIC_SEQ_CST);
#elif __CUDA_ARCH__ >= 700
    asm volatile("st.release.gpu.global.u32 [%0], %1;" : : "l"(word), "r"(tag) : "memory");
#else
    __threadfence();
    *(volatile uint32_t *)word = tag;
#endif
}

CVT_RT_INLINE uint32_t cvt_rt_acquire_tag(const void *word)
{
    uint32_t tag = 0;
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(tag) : "l"(word) : "memory");
#else
    tag = (uint32_t)cvt_rt_load_word(word, 4);
    cvt_rt_fence();
#endif
    return tag;
}

/* Adds to an integer of 1 or 2 bytes, through the word around it. */
CVT_RT_INLINE void cvt_rt_atomic_add_narrow(void *target, unsigned bytes, uint32_t value)
{
    const unsigned within = (unsigned)((uintptr_t)target % 4);
    unsigned char *word = (unsigned char *)target - within;
    const uint64_t mask = (((uint64_t)1 << 8 * bytes) - 1) << 8 * within;
    uint64_t old = 0;
    do old = cvt_rt_load_word(word, 4);
    while (!cvt_rt_replace_word(
        word, 4, old, (old & ~mask) | ((old + ((uint64_t)value << 8 * within)) & mask)));
}

/* Returns what was there before. */
CVT_RT_INLINE int64_t cvt_rt_add_to(int64_t *counter, int64_t amount)
{
#ifdef __CUDA_ARCH__
    return cvt_rt_atomic_add_i64(counter, amount);
#else
    return __atomic_fetch_add(counter, amount, __ATOMIC_SEQ_CST);
#endif
}

/* The threads of a warp that are here together, for one table. Rank 0 does their atomics, at an
 * address of its own: ptxas takes a shuffled one for the whole warp's, and merges what differs. */
typedef struct cvt_rt_crew {
    unsigned lanes, size, rank;
} cvt_rt_crew;

CVT_RT_SPECIALIZED cvt_rt_crew cvt_rt_crew_for(const void *table)
{
    cvt_rt_crew crew = {1, 1, 0};
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
    unsigned lower_lanes;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lower_lanes));
    crew.lanes = __match_any_sync(__activemask(), (unsigned long long)table);
    crew.size = (unsigned)__popc(crew.lanes);
    crew.rank = (unsigned)__popc(crew.lanes & lower_lanes);
#else
    (void)table;
#endif
    return crew;
}

/* Gives each of the crew the number that rank 0 has. */
CVT_RT_SPECIALIZED unsigned cvt_rt_tell_crew(cvt_rt_crew crew, unsigned number)
{
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
    return __shfl_sync(crew.lanes, number, __ffs((int)crew.lanes) - 1);
#else
    (void)crew;
    return number;
#endif
}

#endif

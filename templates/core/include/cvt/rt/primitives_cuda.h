/* The primitives in code for an NVIDIA GPU. Include primitives.h instead. */
#ifndef CVT_RT_PRIMITIVES_CUDA_H
#define CVT_RT_PRIMITIVES_CUDA_H

#define CVT_RT_ON_GPU 1
#define CVT_RT_MEMCPY memcpy

/* Numbers */

/* Under fast math a compiler assumes that there are no NaNs, so this hides the bits' origin. */
CVT_RT_INLINE unsigned long long cvt_rt_bits_of_real(const void *real, size_t size)
{
    unsigned long long bits = 0;
    memcpy(&bits, real, size);
    asm("" : "+l"(bits));
    return bits;
}

CVT_RT_INLINE bool cvt_rt_is_nan(const void *real, size_t size)
{
    return cvt_rt_bits_are_nan(cvt_rt_bits_of_real(real, size), size);
}

CVT_RT_INLINE uint64_t cvt_rt_high_product(uint64_t a, uint64_t b)
{
    return __umul64hi(a, b);
}

CVT_RT_INLINE unsigned cvt_rt_leading_zeros(uint64_t nonzero)
{
    return (unsigned)__clzll((long long)nonzero);
}

CVT_RT_INLINE unsigned cvt_rt_lowest_bit(unsigned nonzero)
{
    return (unsigned)__ffs((int)nonzero) - 1;
}

/* Warps. A set of lanes has a bit for each, and all of a set must make a call together. */

typedef unsigned cvt_rt_lanes;
#define CVT_RT_WARP_SIZE 32U
#define CVT_RT_ALL_LANES 0xffffffffU

/* Under architecture 7.0 a warp runs in lockstep, and a lane cannot yield to another. */
#define CVT_RT_LANES_YIELD (__CUDA_ARCH__ >= 700)

CVT_RT_INLINE unsigned cvt_rt_lane(void)
{
    unsigned lane;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    return lane;
}

CVT_RT_INLINE cvt_rt_lanes cvt_rt_lower_lanes(void)
{
    cvt_rt_lanes lanes;
    asm("mov.u32 %0, %%lanemask_lt;" : "=r"(lanes));
    return lanes;
}

CVT_RT_SPECIALIZED cvt_rt_lanes cvt_rt_active_lanes(void)
{
    return __activemask();
}

CVT_RT_INLINE unsigned cvt_rt_count_lanes(cvt_rt_lanes lanes)
{
    return (unsigned)__popc(lanes);
}

CVT_RT_INLINE unsigned cvt_rt_first_lane(cvt_rt_lanes lanes)
{
    return (unsigned)__ffs((int)lanes) - 1;
}

/* The result may also have the bits of other lanes that happen to vote at the same time. */
CVT_RT_SPECIALIZED cvt_rt_lanes cvt_rt_poll_warp(cvt_rt_lanes warp, bool condition)
{
    return __ballot_sync(warp, condition);
}

/* Some of the active lanes that have this pointer, the caller among them: all, from 7.0 on. */
CVT_RT_SPECIALIZED cvt_rt_lanes cvt_rt_lanes_with(const void *pointer)
{
#if __CUDA_ARCH__ >= 700
    return __match_any_sync(__activemask(), (unsigned long long)pointer);
#else
    (void)pointer;
    return 1U << cvt_rt_lane();
#endif
}

/* The value of the given lane, of the lane `step` below, or of the lane that differs in `bits`. */
#define CVT_RT_FROM_LANE(lanes, value, lane) __shfl_sync(lanes, value, (int)(lane))
#define CVT_RT_FROM_BELOW(lanes, value, step) __shfl_up_sync(lanes, value, step)
#define CVT_RT_FROM_PARTNER(lanes, value, bits) __shfl_xor_sync(lanes, value, (int)(bits))

/* Tells blocks apart, to spread them over copies of a counter. */
CVT_RT_INLINE unsigned cvt_rt_block_number(void)
{
    return blockIdx.x;
}

/* The same for warps. Those of a grid spread evenly modulo 32, and so do the first of each block.
 */
CVT_RT_INLINE unsigned cvt_rt_warp_number(void)
{
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    return blockIdx.x + blockIdx.y + blockIdx.z + thread / CVT_RT_WARP_SIZE * 4;
}

/* Lets the thread that this one is waiting for run. */
CVT_RT_INLINE void cvt_rt_pause(void)
{
#if __CUDA_ARCH__ >= 700
    __nanosleep(100);
#else
    __threadfence_block();
#endif
}

/* Arithmetic atomics. Signed sums wrap. */

/* CUDA has no floating-point atomicMin or atomicMax. Most values lose without a write. */
extern "C++" template <class Bits, class Real>
__device__ inline Real cvt_rt_replace_if_better(Real *target, Real value, bool greater_wins)
{
    Bits wanted;
    memcpy(&wanted, &value, sizeof value);
    Bits seen = *(volatile Bits *)target;
    for (;;) {
        Real old;
        memcpy(&old, &seen, sizeof old);
        if (!CVT_RT_BEATS(greater_wins ? value > old : value < old)) return old;
        const Bits found = atomicCAS((Bits *)target, seen, wanted);
        if (found == seen) return old;
        seen = found;
    }
}

__device__ inline double cvt_rt_add_f64(double *target, double value)
{
#if __CUDA_ARCH__ >= 600
    return atomicAdd(target, value);
#else
    /* CUDA 12 still builds for GPUs that lack it, and does so by default. */
    for (;;) {
        const double old = *(volatile double *)target;
        const unsigned long long seen = __double_as_longlong(old);
        const unsigned long long sum = __double_as_longlong(old + value);
        if (atomicCAS((unsigned long long *)target, seen, sum) == seen) return old;
    }
#endif
}

#define CVT_RT_DEFINE_ATOMIC(name, type, expression)                   \
    CVT_RT_INLINE type cvt_rt_atomic_##name(void *pointer, type value) \
    {                                                                  \
        type *target = (type *)pointer;                                \
        return expression;                                             \
    }

typedef unsigned long long cvt_rt_word;

CVT_RT_DEFINE_ATOMIC(add_i32, int, atomicAdd(target, value))
CVT_RT_DEFINE_ATOMIC(min_i32, int, atomicMin(target, value))
CVT_RT_DEFINE_ATOMIC(max_i32, int, atomicMax(target, value))
CVT_RT_DEFINE_ATOMIC(add_u32, unsigned, atomicAdd(target, value))
CVT_RT_DEFINE_ATOMIC(min_u32, unsigned, atomicMin(target, value))
CVT_RT_DEFINE_ATOMIC(max_u32, unsigned, atomicMax(target, value))
CVT_RT_DEFINE_ATOMIC(or_u32, unsigned, atomicOr(target, value))
CVT_RT_DEFINE_ATOMIC(
    add_i64, long long, (long long)atomicAdd((cvt_rt_word *)target, (cvt_rt_word)value))
CVT_RT_DEFINE_ATOMIC(min_i64, long long, atomicMin(target, value))
CVT_RT_DEFINE_ATOMIC(max_i64, long long, atomicMax(target, value))
CVT_RT_DEFINE_ATOMIC(add_u64, cvt_rt_word, atomicAdd(target, value))
CVT_RT_DEFINE_ATOMIC(min_u64, cvt_rt_word, atomicMin(target, value))
CVT_RT_DEFINE_ATOMIC(max_u64, cvt_rt_word, atomicMax(target, value))
CVT_RT_DEFINE_ATOMIC(add_f32, float, atomicAdd(target, value))
CVT_RT_DEFINE_ATOMIC(min_f32, float, cvt_rt_replace_if_better<unsigned>(target, value, false))
CVT_RT_DEFINE_ATOMIC(max_f32, float, cvt_rt_replace_if_better<unsigned>(target, value, true))
CVT_RT_DEFINE_ATOMIC(add_f64, double, cvt_rt_add_f64(target, value))
CVT_RT_DEFINE_ATOMIC(min_f64, double, cvt_rt_replace_if_better<cvt_rt_word>(target, value, false))
CVT_RT_DEFINE_ATOMIC(max_f64, double, cvt_rt_replace_if_better<cvt_rt_word>(target, value, true))
CVT_RT_DEFINE_ATOMIC(exchange_i32, int, atomicExch(target, value))
CVT_RT_DEFINE_ATOMIC(exchange_u32, unsigned, atomicExch(target, value))
CVT_RT_DEFINE_ATOMIC(
    exchange_i64, long long, (long long)atomicExch((cvt_rt_word *)target, (cvt_rt_word)value))
CVT_RT_DEFINE_ATOMIC(exchange_u64, cvt_rt_word, atomicExch(target, value))
CVT_RT_DEFINE_ATOMIC(exchange_f32, float, atomicExch(target, value))
CVT_RT_DEFINE_ATOMIC(
    exchange_f64, double,
    __longlong_as_double(cvt_rt_atomic_exchange_i64(target, __double_as_longlong(value))))

/* These two go through the nearest cache, so a peek may lag behind other threads. */
CVT_RT_INLINE size_t cvt_rt_counter_peek(const size_t *counter)
{
    return *counter;
}

CVT_RT_INLINE void cvt_rt_counter_set(size_t *counter, size_t value)
{
    *counter = value;
}

/* Words of 4 or 8 bytes. On the host all that follow are sequentially consistent. */

CVT_RT_INLINE void cvt_rt_fence(void)
{
    __threadfence();
}

CVT_RT_SPECIALIZED uint64_t cvt_rt_load_word(const void *word, unsigned bytes)
{
    return bytes == 4 ? *(const volatile uint32_t *)word : *(const volatile uint64_t *)word;
}

CVT_RT_SPECIALIZED void cvt_rt_store_word(void *word, unsigned bytes, uint64_t bits)
{
    if (bytes == 4)
        *(volatile uint32_t *)word = (uint32_t)bits;
    else
        *(volatile uint64_t *)word = bits;
}

/* These two read what no thread writes while the kernel runs. The second takes 16 aligned bytes in
 * one access, which a compiler would split if some went unused. */
CVT_RT_SPECIALIZED uint32_t cvt_rt_read_word(const uint32_t *from)
{
    return __ldg(from);
}

CVT_RT_SPECIALIZED void cvt_rt_read_16_bytes(void *to, const void *from)
{
    const uint4 words = __ldg((const uint4 *)from);
    memcpy(to, &words, sizeof words);
}

/* Writes `next` if the word is `old`, and returns what it was. */
CVT_RT_SPECIALIZED uint64_t
cvt_rt_compare_exchange(void *word, unsigned bytes, uint64_t old, uint64_t next)
{
    if (bytes == 4) return atomicCAS((unsigned *)word, (unsigned)old, (unsigned)next);
    return atomicCAS((cvt_rt_word *)word, old, next);
}

CVT_RT_INLINE int64_t cvt_rt_add_to(int64_t *counter, int64_t amount)
{
    return cvt_rt_atomic_add_i64(counter, amount);
}

/* Whoever acquires a released tag also sees what was written before it. */
CVT_RT_INLINE void cvt_rt_release_tag(void *word, uint32_t tag)
{
#if __CUDA_ARCH__ >= 700
    asm volatile("st.release.gpu.global.u32 [%0], %1;" : : "l"(word), "r"(tag) : "memory");
#else
    __threadfence();
    *(volatile uint32_t *)word = tag;
#endif
}

CVT_RT_INLINE uint32_t cvt_rt_acquire_tag(const void *word)
{
    uint32_t tag = 0;
#if __CUDA_ARCH__ >= 700
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(tag) : "l"(word) : "memory");
#else
    tag = (uint32_t)cvt_rt_load_word(word, 4);
    __threadfence();
#endif
    return tag;
}

/* Asks the cache that all threads share for the line. */
CVT_RT_INLINE void cvt_rt_prefetch(const void *line)
{
    asm volatile("prefetch.global.L2 [%0];" : : "l"(line));
}

/* Pairs of words, in 16 aligned bytes. A GPU reads or writes those in one access. */

#if __CUDA_ARCH__ >= 700
#define CVT_RT_COHERENT_PTX ".relaxed.gpu.global"
#else
#define CVT_RT_COHERENT_PTX ".volatile.global"
#endif

/* Unless they are `changing`, the nearest cache may answer. */
CVT_RT_SPECIALIZED void cvt_rt_load_pair(uint64_t *pair, const unsigned char *from, bool changing)
{
    if (changing)
        asm volatile("ld" CVT_RT_COHERENT_PTX ".v2.u64 {%0, %1}, [%2];"
                     : "=l"(pair[0]), "=l"(pair[1])
                     : "l"(from)
                     : "memory");
    else
        asm volatile("ld.global.v2.u64 {%0, %1}, [%2];"
                     : "=l"(pair[0]), "=l"(pair[1])
                     : "l"(from)
                     : "memory");
}

/* Whoever loads the first word also sees the second. */
CVT_RT_SPECIALIZED void cvt_rt_store_pair(unsigned char *to, uint64_t first, uint64_t second)
{
    asm volatile("st" CVT_RT_COHERENT_PTX ".v2.u64 [%0], {%1, %2};"
                 :
                 : "l"(to), "l"(first), "l"(second)
                 : "memory");
}

/* It takes compute capability 9.0 and CUDA 12.3. */
#if __CUDA_ARCH__ >= 900 && defined(__CUDACC_VER_MAJOR__) && \
    __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ >= 1203
#define CVT_RT_SWAPS_PAIRS 1

/* Writes `next` if the pair is `seen`, and sets `seen` to what it was. */
CVT_RT_SPECIALIZED void cvt_rt_compare_exchange_pair(
    unsigned char *pair, uint64_t *seen, const uint64_t *next)
{
    asm volatile("{ .reg .b128 seen, next;\n"
                 "mov.b128 seen, {%0, %1};\n"
                 "mov.b128 next, {%3, %4};\n"
                 "atom.relaxed.gpu.global.cas.b128 seen, [%2], seen, next;\n"
                 "mov.b128 {%0, %1}, seen; }"
                 : "+l"(seen[0]), "+l"(seen[1])
                 : "l"(pair), "l"(next[0]), "l"(next[1])
                 : "memory");
}
#else
#define CVT_RT_SWAPS_PAIRS 0
#endif

#endif

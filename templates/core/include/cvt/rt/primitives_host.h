/* The primitives in host code. Include primitives.h instead; primitives_cuda.h explains each. */
#ifndef CVT_RT_PRIMITIVES_HOST_H
#define CVT_RT_PRIMITIVES_HOST_H

#define CVT_RT_ON_GPU 0
#define CVT_RT_MEMCPY __builtin_memcpy

/* Numbers */

CVT_RT_INLINE unsigned long long cvt_rt_bits_of_real(const void *real, size_t size)
{
    unsigned long long bits = 0;
    __builtin_memcpy(&bits, real, size);
    __asm__("" : "+r"(bits));
    return bits;
}

CVT_RT_INLINE bool cvt_rt_is_nan(const void *real, size_t size)
{
    return cvt_rt_bits_are_nan(cvt_rt_bits_of_real(real, size), size);
}

CVT_RT_INLINE uint64_t cvt_rt_high_product(uint64_t a, uint64_t b)
{
    return (uint64_t)(__extension__(unsigned __int128) a * b >> 64);
}

CVT_RT_INLINE unsigned cvt_rt_leading_zeros(uint64_t nonzero)
{
    return (unsigned)__builtin_clzll(nonzero);
}

CVT_RT_INLINE unsigned cvt_rt_lowest_bit(unsigned nonzero)
{
    return (unsigned)__builtin_ctz(nonzero);
}

/* Warps */

typedef unsigned cvt_rt_lanes;
#define CVT_RT_WARP_SIZE 1U
#define CVT_RT_ALL_LANES 1U
#define CVT_RT_LANES_YIELD 1

CVT_RT_INLINE unsigned cvt_rt_lane(void)
{
    return 0;
}

CVT_RT_INLINE cvt_rt_lanes cvt_rt_lower_lanes(void)
{
    return 0;
}

CVT_RT_INLINE cvt_rt_lanes cvt_rt_active_lanes(void)
{
    return 1;
}

CVT_RT_INLINE unsigned cvt_rt_count_lanes(cvt_rt_lanes lanes)
{
    return lanes;
}

CVT_RT_INLINE unsigned cvt_rt_first_lane(cvt_rt_lanes lanes)
{
    (void)lanes;
    return 0;
}

CVT_RT_INLINE cvt_rt_lanes cvt_rt_poll_warp(cvt_rt_lanes warp, bool condition)
{
    return condition ? warp : 0;
}

CVT_RT_INLINE cvt_rt_lanes cvt_rt_lanes_with(const void *pointer)
{
    (void)pointer;
    return 1;
}

#define CVT_RT_FROM_LANE(lanes, value, lane) ((void)(lanes), (void)(lane), (value))
#define CVT_RT_FROM_BELOW CVT_RT_FROM_LANE
#define CVT_RT_FROM_PARTNER CVT_RT_FROM_LANE

CVT_RT_INLINE unsigned cvt_rt_block_number(void)
{
    return 0;
}

CVT_RT_INLINE unsigned cvt_rt_warp_number(void)
{
    return 0;
}

CVT_RT_BEGIN_C
void cvt_rt_yield(void);
CVT_RT_END_C

CVT_RT_INLINE void cvt_rt_pause(void)
{
    cvt_rt_yield();
}

/* Arithmetic atomics */

#define CVT_RT_DEFINE_ATOMIC(name, type, update)                                     \
    CVT_RT_INLINE type cvt_rt_atomic_##name(void *target, type value)                \
    {                                                                                \
        type old;                                                                    \
        type next;                                                                   \
        __atomic_load((type *)target, &old, __ATOMIC_RELAXED);                       \
        do next = (update);                                                          \
        while (!__atomic_compare_exchange(                                           \
            (type *)target, &old, &next, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)); \
        return old;                                                                  \
    }

#define CVT_RT_DEFINE_BUILT_IN_ATOMIC(name, type, built_in)           \
    CVT_RT_INLINE type cvt_rt_atomic_##name(void *target, type value) \
    {                                                                 \
        return built_in((type *)target, value, __ATOMIC_RELAXED);     \
    }

typedef unsigned long long cvt_rt_word;

CVT_RT_DEFINE_BUILT_IN_ATOMIC(add_i32, int, __atomic_fetch_add)
CVT_RT_DEFINE_ATOMIC(min_i32, int, value < old ? value : old)
CVT_RT_DEFINE_ATOMIC(max_i32, int, value > old ? value : old)
CVT_RT_DEFINE_BUILT_IN_ATOMIC(add_u32, unsigned, __atomic_fetch_add)
CVT_RT_DEFINE_ATOMIC(min_u32, unsigned, value < old ? value : old)
CVT_RT_DEFINE_ATOMIC(max_u32, unsigned, value > old ? value : old)
CVT_RT_DEFINE_BUILT_IN_ATOMIC(or_u32, unsigned, __atomic_fetch_or)
CVT_RT_DEFINE_BUILT_IN_ATOMIC(add_i64, long long, __atomic_fetch_add)
CVT_RT_DEFINE_ATOMIC(min_i64, long long, value < old ? value : old)
CVT_RT_DEFINE_ATOMIC(max_i64, long long, value > old ? value : old)
CVT_RT_DEFINE_BUILT_IN_ATOMIC(add_u64, cvt_rt_word, __atomic_fetch_add)
CVT_RT_DEFINE_ATOMIC(min_u64, cvt_rt_word, value < old ? value : old)
CVT_RT_DEFINE_ATOMIC(max_u64, cvt_rt_word, value > old ? value : old)
CVT_RT_DEFINE_ATOMIC(add_f32, float, old + value)
CVT_RT_DEFINE_ATOMIC(min_f32, float, CVT_RT_BEATS(value < old) ? value : old)
CVT_RT_DEFINE_ATOMIC(max_f32, float, CVT_RT_BEATS(value > old) ? value : old)
CVT_RT_DEFINE_ATOMIC(add_f64, double, old + value)
CVT_RT_DEFINE_ATOMIC(min_f64, double, CVT_RT_BEATS(value < old) ? value : old)
CVT_RT_DEFINE_ATOMIC(max_f64, double, CVT_RT_BEATS(value > old) ? value : old)
CVT_RT_DEFINE_BUILT_IN_ATOMIC(exchange_i32, int, __atomic_exchange_n)
CVT_RT_DEFINE_BUILT_IN_ATOMIC(exchange_u32, unsigned, __atomic_exchange_n)
CVT_RT_DEFINE_BUILT_IN_ATOMIC(exchange_i64, long long, __atomic_exchange_n)
CVT_RT_DEFINE_BUILT_IN_ATOMIC(exchange_u64, cvt_rt_word, __atomic_exchange_n)
CVT_RT_DEFINE_ATOMIC(exchange_f32, float, value)
CVT_RT_DEFINE_ATOMIC(exchange_f64, double, value)

CVT_RT_INLINE size_t cvt_rt_counter_peek(const size_t *counter)
{
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
}

CVT_RT_INLINE void cvt_rt_counter_set(size_t *counter, size_t value)
{
    __atomic_store_n(counter, value, __ATOMIC_RELAXED);
}

/* Words */

CVT_RT_INLINE void cvt_rt_fence(void) {}

CVT_RT_SPECIALIZED uint64_t cvt_rt_load_word(const void *word, unsigned bytes)
{
    if (bytes == 4) return __atomic_load_n((const uint32_t *)word, __ATOMIC_SEQ_CST);
    return __atomic_load_n((const uint64_t *)word, __ATOMIC_SEQ_CST);
}

CVT_RT_SPECIALIZED void cvt_rt_store_word(void *word, unsigned bytes, uint64_t bits)
{
    if (bytes == 4)
        __atomic_store_n((uint32_t *)word, (uint32_t)bits, __ATOMIC_SEQ_CST);
    else
        __atomic_store_n((uint64_t *)word, bits, __ATOMIC_SEQ_CST);
}

CVT_RT_SPECIALIZED uint32_t cvt_rt_read_word(const uint32_t *from)
{
    return *from;
}

CVT_RT_SPECIALIZED void cvt_rt_read_16_bytes(void *to, const void *from)
{
    __builtin_memcpy(to, from, 16);
}

CVT_RT_SPECIALIZED uint64_t
cvt_rt_compare_exchange(void *word, unsigned bytes, uint64_t old, uint64_t next)
{
    uint32_t narrow = (uint32_t)old;
    if (bytes == 4) {
        __atomic_compare_exchange_n(
            (uint32_t *)word, &narrow, (uint32_t)next, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
        return narrow;
    }
    __atomic_compare_exchange_n(
        (uint64_t *)word, &old, next, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    return old;
}

CVT_RT_INLINE int64_t cvt_rt_add_to(int64_t *counter, int64_t amount)
{
    return __atomic_fetch_add(counter, amount, __ATOMIC_SEQ_CST);
}

CVT_RT_INLINE void cvt_rt_release_tag(void *word, uint32_t tag)
{
    __atomic_store_n((uint32_t *)word, tag, __ATOMIC_SEQ_CST);
}

CVT_RT_INLINE uint32_t cvt_rt_acquire_tag(const void *word)
{
    return (uint32_t)cvt_rt_load_word(word, 4);
}

CVT_RT_INLINE void cvt_rt_prefetch(const void *line)
{
    __builtin_prefetch(line);
}

/* Pairs of words */

#define CVT_RT_SWAPS_PAIRS 0

CVT_RT_SPECIALIZED void cvt_rt_load_pair(uint64_t *pair, const unsigned char *from, bool changing)
{
    (void)changing;
    pair[0] = cvt_rt_load_word(from, 8);
    pair[1] = cvt_rt_load_word(from + 8, 8);
}

CVT_RT_SPECIALIZED void cvt_rt_store_pair(unsigned char *to, uint64_t first, uint64_t second)
{
    cvt_rt_store_word(to + 8, 8, second);
    cvt_rt_store_word(to, 8, first);
}

#endif

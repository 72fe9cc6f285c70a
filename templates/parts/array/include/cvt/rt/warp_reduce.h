/* Atomics that return nothing, so that a warp can combine its values and do just one. */
#ifndef CVT_RT_WARP_REDUCE_H
#define CVT_RT_WARP_REDUCE_H

#include "primitives.h"

/* The lanes that are here together form a chain for each target. All of them take part in every
 * shuffle, whatever their chain, which code for any architecture allows. */
typedef struct cvt_rt_chain {
    cvt_rt_lanes active;
    /* A higher lane of the chain, or CVT_RT_WARP_SIZE for none. */
    unsigned next;
    bool first;
} cvt_rt_chain;

CVT_RT_SPECIALIZED cvt_rt_chain cvt_rt_chain_for(const void *target)
{
    const cvt_rt_lanes active = cvt_rt_active_lanes();
    const size_t address = (size_t)target;
    cvt_rt_lanes peers = 0;
    for (cvt_rt_lanes left = active; left != 0;) {
        const bool same = CVT_RT_FROM_LANE(active, address, cvt_rt_first_lane(left)) == address;
        const cvt_rt_lanes found = cvt_rt_lanes_where(active, same);
        if (same) peers = found;
        left &= ~found;
    }
    const cvt_rt_lanes lower = peers & cvt_rt_lower_lanes();
    const cvt_rt_lanes higher = peers & ~lower & ~((cvt_rt_lanes)1 << cvt_rt_lane());
    const cvt_rt_chain chain = {
        active, higher != 0 ? cvt_rt_first_lane(higher) : CVT_RT_WARP_SIZE, lower == 0};
    return chain;
}

/* In each round a lane takes in its next's value and inherits its next, which doubles the stretch
 * of the chain that it holds. The first lane ends with all of it, and does the atomic at its own
 * `target`: ptxas would take a shuffled address for the whole warp's. */
#define CVT_RT_DEFINE_REDUCE(name, type, combined)                                    \
    CVT_RT_SPECIALIZED void cvt_rt_warp_reduce_##name(void *target, type old)         \
    {                                                                                 \
        cvt_rt_chain chain = cvt_rt_chain_for(target);                                \
        for (unsigned held = 1; held < cvt_rt_count_lanes(chain.active); held *= 2) { \
            const bool more = chain.next < CVT_RT_WARP_SIZE;                          \
            const unsigned from = more ? chain.next : cvt_rt_lane();                  \
            const type value = CVT_RT_FROM_LANE(chain.active, old, from);             \
            chain.next = CVT_RT_FROM_LANE(chain.active, chain.next, from);            \
            if (more) old = (combined);                                               \
        }                                                                             \
        if (chain.first) cvt_rt_atomic_##name(target, old);                           \
    }

CVT_RT_DEFINE_REDUCE(add_i32, int, (int)((unsigned)old + (unsigned)value))
CVT_RT_DEFINE_REDUCE(min_i32, int, value < old ? value : old)
CVT_RT_DEFINE_REDUCE(max_i32, int, value > old ? value : old)
CVT_RT_DEFINE_REDUCE(add_u32, unsigned, old + value)
CVT_RT_DEFINE_REDUCE(min_u32, unsigned, value < old ? value : old)
CVT_RT_DEFINE_REDUCE(max_u32, unsigned, value > old ? value : old)
CVT_RT_DEFINE_REDUCE(add_i64, long long, (long long)((cvt_rt_word)old + (cvt_rt_word)value))
CVT_RT_DEFINE_REDUCE(min_i64, long long, value < old ? value : old)
CVT_RT_DEFINE_REDUCE(max_i64, long long, value > old ? value : old)
CVT_RT_DEFINE_REDUCE(add_u64, cvt_rt_word, old + value)
CVT_RT_DEFINE_REDUCE(min_u64, cvt_rt_word, value < old ? value : old)
CVT_RT_DEFINE_REDUCE(max_u64, cvt_rt_word, value > old ? value : old)
CVT_RT_DEFINE_REDUCE(add_f32, float, old + value)
CVT_RT_DEFINE_REDUCE(min_f32, float, CVT_RT_BEATS(value < old) ? value : old)
CVT_RT_DEFINE_REDUCE(max_f32, float, CVT_RT_BEATS(value > old) ? value : old)
CVT_RT_DEFINE_REDUCE(add_f64, double, old + value)
CVT_RT_DEFINE_REDUCE(min_f64, double, CVT_RT_BEATS(value < old) ? value : old)
CVT_RT_DEFINE_REDUCE(max_f64, double, CVT_RT_BEATS(value > old) ? value : old)

#endif

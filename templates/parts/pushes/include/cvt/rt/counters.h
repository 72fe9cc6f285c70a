/* The counters that pushes and inserts keep. */
#ifndef CVT_RT_COUNTERS_H
#define CVT_RT_COUNTERS_H

#include "primitives.h"

CVT_RT_INLINE size_t cvt_rt_counter_add(size_t *counter, size_t n)
{
    return cvt_rt_atomic_add_u64(counter, n);
}

/* Whether this is the first of the warp's threads that are here. */
CVT_RT_INLINE bool cvt_rt_leads_warp(void)
{
    return cvt_rt_lane() == cvt_rt_first_lane(cvt_rt_active_lanes());
}

/* An atomic maximum for a counter that all threads share, which most of them can leave alone. */
CVT_RT_INLINE void cvt_rt_counter_raise(size_t *counter, size_t value)
{
    if (value <= cvt_rt_counter_peek(counter)) return;
    const cvt_rt_lanes lanes = cvt_rt_active_lanes();
    const unsigned leader = cvt_rt_first_lane(lanes);
    const size_t leaders_counter = CVT_RT_FROM_LANE(lanes, (size_t)counter, leader);
    const size_t leaders_value = CVT_RT_FROM_LANE(lanes, value, leader);
    if (cvt_rt_lane() != leader && leaders_counter == (size_t)counter && leaders_value >= value)
        return;
    cvt_rt_atomic_max_u64(counter, value);
}

#endif

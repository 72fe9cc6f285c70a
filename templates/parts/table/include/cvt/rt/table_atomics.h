/* How a table's threads change words, and work together in a warp. */
#ifndef CVT_RT_TABLE_ATOMICS_H
#define CVT_RT_TABLE_ATOMICS_H

#include "primitives.h"

/* Where lanes cannot yield, one that spins may keep the lane that it waits for from ever running.
 * A loop that waits therefore takes every turn with all the lanes that are in it, until none of
 * them has work left. Tests turn this on for any architecture, with all else that old ones do. */
#if !CVT_RT_LANES_YIELD || defined(CVT_RT_TEST_LOCKSTEP)
#define CVT_RT_LOCKSTEP 1
#else
#define CVT_RT_LOCKSTEP 0
#endif

CVT_RT_SPECIALIZED bool cvt_rt_any_lane(bool has_work)
{
    return CVT_RT_LOCKSTEP ? cvt_rt_lanes_where(cvt_rt_active_lanes(), has_work) != 0 : has_work;
}

CVT_RT_SPECIALIZED bool cvt_rt_replace_word(void *word, unsigned bytes, uint64_t old, uint64_t next)
{
    const uint64_t found = cvt_rt_compare_exchange(word, bytes, old, next);
    return bytes == 4 ? (uint32_t)found == (uint32_t)old : found == old;
}

/* The threads of a warp that are here together, for one table. One of them does their atomics, at
 * an address that it worked out itself: ptxas takes a shuffled address to be the same in the whole
 * warp, and merges atomics that differ.
 *
 * A group lasts only until a branch splits it. Naming its lanes in a later shuffle does not bring
 * them back for certain, while other lanes of the warp are in the same code. */
typedef struct cvt_rt_lane_group {
    cvt_rt_lanes lanes;
    unsigned size, rank;
} cvt_rt_lane_group;

CVT_RT_SPECIALIZED cvt_rt_lane_group cvt_rt_group_for(const void *table)
{
    const cvt_rt_lanes lower = cvt_rt_lower_lanes();
    const cvt_rt_lanes lanes = cvt_rt_lanes_with(table);
    const cvt_rt_lane_group group = {
        lanes, cvt_rt_count_lanes(lanes), cvt_rt_count_lanes(lanes & lower)};
    return group;
}

/* The number that one of the group's lanes has, or 0 if that lane is not in it. */
CVT_RT_SPECIALIZED unsigned cvt_rt_hear_from(
    cvt_rt_lane_group group, unsigned lane, unsigned number)
{
    if (CVT_RT_LANES_YIELD) number = CVT_RT_FROM_LANE(cvt_rt_active_lanes(), number, lane);
    return group.lanes >> lane & 1 ? number : 0;
}

/* Those of the group for which it holds. Where lanes cannot yield, each is by itself. */
CVT_RT_SPECIALIZED cvt_rt_lanes cvt_rt_poll_group(cvt_rt_lane_group group, bool condition)
{
    if (CVT_RT_LANES_YIELD) return cvt_rt_poll_warp(cvt_rt_active_lanes(), condition) & group.lanes;
    return condition ? group.lanes : 0;
}

#endif

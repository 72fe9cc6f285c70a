/* How a push takes its slots in a list, or in one row of a ragged. */
#ifndef CVT_RT_PUSH_H
#define CVT_RT_PUSH_H

#include "counters.h"

/* What a list keeps beside its elements, in the same memory. */
typedef struct cvt_rt_list_counters {
    size_t size;
    /* Pushes turned away since the last clear. */
    size_t refused;
    /* The capacity that the refusals asked for. Only `count` zeroes it, and all that follows. */
    size_t unreported;
    /* Pushes mostly only read `has_refused`, so it has a cache line to itself. */
    size_t padding[13];
    size_t has_refused;
} cvt_rt_list_counters;

/* A push takes its slots by adding to `size`, and those at or past the capacity are refusals. The
 * one that carries `size` past the capacity sets it back, and accounts for all that have followed
 * meanwhile, so those cost one atomic each. A full `size` never dips below the capacity, no slot
 * is given out twice, and `size` is exact once the pushes are over.
 *
 * Call it after a refusal, with the first slot taken. Returns how many refusals to account for. */
CVT_RT_INLINE size_t
cvt_rt_hand_back(size_t *size, size_t *has_refused, size_t capacity, size_t first)
{
    if (cvt_rt_counter_peek(has_refused)) {
        if (first > capacity) return 0;
    } else {
        /* If the user wrote a size past the capacity, no push carried it there, so others try. */
        if (first > capacity && !cvt_rt_leads_warp()) return 0;
        cvt_rt_counter_set(has_refused, 1);
    }
    return cvt_rt_atomic_exchange_u64(size, capacity) - capacity;
}

/* Takes n slots and returns the first. */
CVT_RT_INLINE size_t cvt_rt_list_take(cvt_rt_list_counters *counters, size_t capacity, size_t n)
{
    if (!counters) return capacity;
    const size_t first = cvt_rt_counter_add(&counters->size, n);
    if (first + n <= capacity) return first;
    const size_t excess =
        cvt_rt_hand_back(&counters->size, &counters->has_refused, capacity, first);
    if (excess > 0)
        cvt_rt_atomic_max_u64(
            &counters->unreported,
            capacity + cvt_rt_counter_add(&counters->refused, excess) + excess);
    return first;
}

CVT_RT_INLINE size_t cvt_rt_list_size(const cvt_rt_list_counters *counters, size_t capacity)
{
    if (!counters) return 0;
    return counters->size < capacity ? counters->size : capacity;
}

/* The slots of a push_block. The threads of a warp share a run of them, and fill it in rounds of
 * one value each, so that their stores are adjacent. */
typedef struct cvt_rt_block_push {
    size_t first;
    /* Of the run: how much is within the capacity, how much is used, and this round's slot. */
    unsigned room, used, slot;
    cvt_rt_lanes warp_mask, lanes_below;
    bool refused;
} cvt_rt_block_push;

/* Takes n slots for each thread of a block with one atomic. A host thread is a block of its own. */
CVT_RT_INLINE cvt_rt_block_push
cvt_rt_block_push_begin(cvt_rt_list_counters *counters, size_t capacity, unsigned n)
{
    cvt_rt_block_push push = {0, 0, 0, 0, CVT_RT_ALL_LANES, 0, false};
#if CVT_RT_ON_GPU
    /* Two arrays, so that back-to-back calls need no third barrier. */
    __shared__ unsigned warp_totals[CVT_RT_WARP_SIZE];
    __shared__ size_t warp_firsts[CVT_RT_WARP_SIZE];

    const unsigned threads = blockDim.x * blockDim.y * blockDim.z;
    const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    const unsigned warp = thread / CVT_RT_WARP_SIZE;
    const unsigned lane = thread % CVT_RT_WARP_SIZE;
    const unsigned lanes = threads - warp * CVT_RT_WARP_SIZE < CVT_RT_WARP_SIZE
        ? threads - warp * CVT_RT_WARP_SIZE
        : CVT_RT_WARP_SIZE;
    const cvt_rt_lanes mask = CVT_RT_ALL_LANES >> (CVT_RT_WARP_SIZE - lanes);

    unsigned through_me = n;
    for (unsigned step = 1; step < CVT_RT_WARP_SIZE; step *= 2) {
        const unsigned below = CVT_RT_FROM_BELOW(mask, through_me, step);
        if (lane >= step) through_me += below;
    }
    if (lane == lanes - 1) warp_totals[warp] = through_me;
    __syncthreads();

    if (warp == 0) {
        const unsigned mine = lane * CVT_RT_WARP_SIZE < threads ? warp_totals[lane] : 0;
        unsigned through_warp = mine;
        for (unsigned step = 1; step < CVT_RT_WARP_SIZE; step *= 2) {
            const unsigned below = CVT_RT_FROM_BELOW(mask, through_warp, step);
            if (lane >= step) through_warp += below;
        }
        size_t first = 0;
        if (lane == lanes - 1 && through_warp > 0)
            first = cvt_rt_list_take(counters, capacity, through_warp);
        warp_firsts[lane] = CVT_RT_FROM_LANE(mask, first, lanes - 1) + (through_warp - mine);
    }
    __syncthreads();
    push.first = warp_firsts[warp];
    push.warp_mask = mask;
    push.lanes_below = ((cvt_rt_lanes)1 << lane) - 1;
#else
    if (n > 0) push.first = cvt_rt_list_take(counters, capacity, n);
#endif
    const size_t room = push.first < capacity ? capacity - push.first : 0;
    push.room = room < 0xffffffffU ? (unsigned)room : 0xffffffffU;
    return push;
}

/* Returns false once no thread of the warp has a value. Otherwise, a thread that has one, and
 * has not been refused, stores it at first + slot. */
CVT_RT_INLINE bool cvt_rt_block_push_round(cvt_rt_block_push *push, bool has_value)
{
    const cvt_rt_lanes lanes = cvt_rt_poll_warp(push->warp_mask, has_value);
    const unsigned before_me = cvt_rt_count_lanes(lanes & push->lanes_below);
    const unsigned count = cvt_rt_count_lanes(lanes);
    push->slot = push->used + before_me;
    push->used += count;
    if (has_value && push->slot >= push->room) push->refused = true;
    return count > 0;
}

#endif

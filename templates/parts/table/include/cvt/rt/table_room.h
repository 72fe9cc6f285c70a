/* How a hash table holds exactly its capacity, without one counter that every insert fights for.
 *
 * The capacity is dealt out among shards as tickets. An insert takes one before it claims a slot,
 * and then keeps it, or hands it back if another thread brought the same key first. So a table
 * with no ticket left is not yet full: it is full once every ticket is kept. */
#ifndef CVT_RT_TABLE_ROOM_H
#define CVT_RT_TABLE_ROOM_H

#include "table_atomics.h"

#define CVT_RT_SHARDS 32U

/* A change is booked to any shard, so each of these numbers can be negative. */
typedef struct cvt_rt_shard {
    int64_t taken, kept, tombstones;
    unsigned char rest_of_line[104];
} cvt_rt_shard;

/* What a table keeps in front of its buckets. All zeros is an empty table. */
typedef struct cvt_rt_table_counters {
    /* The capacity that the refusals asked for. Only `count` sets it back to zero. */
    size_t unreported;
    unsigned char rest_of_line[120];
    /* Inserts turned away. `clear` zeroes everything from here on. */
    int64_t refused;
    unsigned char rest_of_second_line[120];
    cvt_rt_shard shards[CVT_RT_SHARDS];
} cvt_rt_table_counters;

/* One shard's part of n. */
CVT_RT_INLINE int64_t cvt_rt_share_of(size_t n, unsigned shard)
{
    return (int64_t)((n + shard) / CVT_RT_SHARDS);
}

/* Adds 1 or -1 to that number of some shard, which need not be the one given. */
CVT_RT_SPECIALIZED void cvt_rt_tally(
    const cvt_rt_table_counters *counters, int64_t *number, int64_t step)
{
    const cvt_rt_lane_group group = cvt_rt_group_for(counters);
    if (group.rank == 0) cvt_rt_add_to(number, step * group.size);
}

CVT_RT_INLINE size_t cvt_rt_tickets_kept(const cvt_rt_table_counters *counters)
{
    size_t kept = 0;
    CVT_RT_ROLLED
    for (unsigned shard = 0; counters && shard < CVT_RT_SHARDS; shard++)
        kept += cvt_rt_load_word(&counters->shards[shard].kept, 8);
    return kept;
}

/* Returns how many it got, from any shards, beginning with `shard`. Only a first try takes without
 * looking: threads that keep trying would hide a returned ticket from each other. */
CVT_RT_INLINE unsigned cvt_rt_take_tickets(
    cvt_rt_table_counters *counters, size_t capacity, unsigned shard, unsigned wanted,
    bool first_try)
{
    int64_t missing = wanted;
    CVT_RT_ROLLED
    for (unsigned tried = 0; tried < CVT_RT_SHARDS && missing > 0; tried++) {
        const unsigned at = (shard + tried) % CVT_RT_SHARDS;
        const int64_t share = cvt_rt_share_of(capacity, at);
        int64_t *taken = &counters->shards[at].taken;
        if (!(first_try && tried == 0) && (int64_t)cvt_rt_load_word(taken, 8) >= share) continue;
        const int64_t left = share - cvt_rt_add_to(taken, missing);
        if (left > 0) missing -= left < missing ? left : missing;
        if (missing > 0) cvt_rt_add_to(taken, -missing);
    }
    return wanted - (unsigned)missing;
}

CVT_RT_INLINE bool cvt_rt_take_ticket(
    cvt_rt_table_counters *counters, size_t capacity, unsigned shard, bool first_try)
{
    const cvt_rt_lane_group group = cvt_rt_group_for(counters);
    unsigned got = 0;
    if (group.rank == 0)
        got = cvt_rt_take_tickets(counters, capacity, shard, group.size, first_try);
    return group.rank < cvt_rt_broadcast(group, got);
}

CVT_RT_INLINE void cvt_rt_note_refusal(cvt_rt_table_counters *counters, size_t capacity)
{
    const size_t earlier = (size_t)cvt_rt_add_to(&counters->refused, 1);
    cvt_rt_atomic_max_u64(&counters->unreported, capacity + earlier + 1);
}

/* Deals the tickets out evenly, after inserts that were sure of room and so took none. */
CVT_RT_INLINE void cvt_rt_settle_tickets(cvt_rt_table_counters *counters)
{
    size_t kept = 0;
    for (unsigned shard = 0; shard < CVT_RT_SHARDS; shard++)
        kept += (size_t)counters->shards[shard].kept;
    for (unsigned shard = 0; shard < CVT_RT_SHARDS; shard++)
        counters->shards[shard].taken = counters->shards[shard].kept = cvt_rt_share_of(kept, shard);
}

#endif

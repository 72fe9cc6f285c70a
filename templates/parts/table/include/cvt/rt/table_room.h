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
    /* Of an insert that settles the tickets itself: its finished blocks, and their new keys. */
    uint64_t progress;
    unsigned char rest_of_second_line[112];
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

/* Where a thread books its changes. Warps that insert alike then run out of tickets together. */
CVT_RT_INLINE unsigned cvt_rt_own_shard(uint64_t hash)
{
    return (CVT_RT_ON_GPU ? cvt_rt_warp_number() : (unsigned)hash) % CVT_RT_SHARDS;
}

/* The lane `taker` asks its shard for tickets, and shares them among the lanes that wait for it.
 * The others may have gone on without it by then, so it counts them anew and hands back the rest.
 */
CVT_RT_SPECIALIZED bool cvt_rt_take_through(
    unsigned taker, const cvt_rt_table_counters *counters, int64_t *taken, int64_t share,
    int64_t wanted)
{
    const bool takes = cvt_rt_lane() == taker;
    const int64_t left = takes ? share - cvt_rt_add_to(taken, wanted) : 0;

    /* The address only tells groups apart: the lanes of one table may wait for different takers. */
    const cvt_rt_lane_group waiting = cvt_rt_group_for((const unsigned char *)counters + taker);
    const int64_t needed = waiting.size < wanted ? waiting.size : wanted;
    const int64_t got = left < 0 ? 0 : left < needed ? left : needed;
    const bool served = waiting.rank < cvt_rt_hear_from(waiting, taker, (unsigned)got);
    if (takes && got < wanted) cvt_rt_add_to(taken, got - wanted);
    return served;
}

/* Takes from the given shard without looking. After that, each lane looks at another shard, and one
 * takes for all. Lanes that meet at different points of this scan can overlook a shard. */
CVT_RT_INLINE bool cvt_rt_take_ticket_together(
    cvt_rt_table_counters *counters, size_t capacity, unsigned shard)
{
    CVT_RT_ROLLED
    for (unsigned passed = 0; passed < CVT_RT_SHARDS;) {
        const cvt_rt_lane_group group = cvt_rt_group_for(counters);
        const unsigned at = (shard + passed + group.rank) % CVT_RT_SHARDS;
        const int64_t share = cvt_rt_share_of(capacity, at);
        int64_t *taken = &counters->shards[at].taken;
        const cvt_rt_lanes with_room =
            cvt_rt_poll_group(group, passed == 0 || (int64_t)cvt_rt_load_word(taken, 8) < share);
        passed += with_room ? 1 : group.size;
        if (with_room &&
            cvt_rt_take_through(cvt_rt_first_lane(with_room), counters, taken, share, group.size))
            return true;
    }
    return false;
}

/* Overlooks no shard. It looks before it takes, or else threads that keep trying would hide a
 * returned ticket from each other. */
CVT_RT_INLINE bool cvt_rt_take_ticket_alone(
    cvt_rt_table_counters *counters, size_t capacity, unsigned shard)
{
    CVT_RT_ROLLED
    for (unsigned passed = 0; passed < CVT_RT_SHARDS; passed++) {
        const unsigned at = (shard + passed) % CVT_RT_SHARDS;
        const int64_t share = cvt_rt_share_of(capacity, at);
        int64_t *taken = &counters->shards[at].taken;
        if ((int64_t)cvt_rt_load_word(taken, 8) >= share) continue;
        if (cvt_rt_add_to(taken, 1) < share) return true;
        cvt_rt_add_to(taken, -1);
    }
    return false;
}

/* An insert tries until the table is full, so its later tries must find the last ticket. */
CVT_RT_INLINE bool cvt_rt_take_ticket(
    cvt_rt_table_counters *counters, size_t capacity, unsigned shard, bool first_try)
{
    return first_try ? cvt_rt_take_ticket_together(counters, capacity, shard)
                     : cvt_rt_take_ticket_alone(counters, capacity, shard);
}

/* Keeps the ticket, or hands it back. */
CVT_RT_INLINE void cvt_rt_book_ticket(cvt_rt_table_counters *counters, unsigned shard, bool kept)
{
    cvt_rt_shard *books = &counters->shards[shard];
    const cvt_rt_lane_group group = cvt_rt_group_for(counters);
    const int64_t keepers = cvt_rt_count_lanes(cvt_rt_poll_group(group, kept));
    if (group.rank == 0 && keepers > 0) cvt_rt_add_to(&books->kept, keepers);
    if (group.rank == 0 && keepers < group.size) cvt_rt_add_to(&books->taken, keepers - group.size);
}

CVT_RT_INLINE void cvt_rt_note_refusal(cvt_rt_table_counters *counters, size_t capacity)
{
    const size_t earlier = (size_t)cvt_rt_add_to(&counters->refused, 1);
    cvt_rt_atomic_max_u64(&counters->unreported, capacity + earlier + 1);
}

/* Deals one shard its part of the tickets, after inserts that were sure of room and so took none.
 */
CVT_RT_INLINE void cvt_rt_settle_shard(cvt_rt_table_counters *counters, unsigned shard, size_t size)
{
    counters->shards[shard].taken = counters->shards[shard].kept = cvt_rt_share_of(size, shard);
}

#endif

/* Finding, inserting and erasing one key.
 *
 * A key never moves, and no key lies beyond a bucket that has an empty slot. Inserts do not
 * overlap erases. So while keys go in, slots only fill, and threads with the same key meet at the
 * same first vacant slot; and while keys go out, a bucket that no key lies beyond stays so. */
#ifndef CVT_RT_TABLE_PROBES_H
#define CVT_RT_TABLE_PROBES_H

#include "table_tombstones.h"

/* What became of an insert or an add in a view of a map or a set. */
typedef enum cvt_insertion {
    /* The key is new. Of the threads that bring the same key, exactly one is told so. */
    CVT_INSERTED,
    CVT_PRESENT,
    /* The key is new and there is no room, which `count` then reports. */
    CVT_FULL
} cvt_insertion;

/* One key's way through a table. */
typedef struct cvt_rt_search {
    const uint32_t *key;
    uint64_t hash;
    /* What a slot's word holds for this key. */
    uint64_t mark;
    size_t home;

    bool found, has_vacancy;
    /* Whether a key with the same tag was being written. */
    bool undecided;
    /* Whether the last bucket had an empty slot. */
    bool open;
    /* The key's slot, or else the first vacant one. */
    cvt_rt_slot slot;
} cvt_rt_search;

CVT_RT_SPECIALIZED cvt_rt_search
cvt_rt_search_for(cvt_rt_shape shape, cvt_rt_slots table, const uint32_t *key)
{
    cvt_rt_search search = {key, 0, 0, 0, false, false, false, false, {0, 0, 0}};
    search.hash = cvt_rt_hash(shape, table, key);
    search.home = cvt_rt_scale(search.hash, table.buckets);
    search.mark = cvt_rt_is_packed(shape) ? cvt_rt_key_piece(shape, key, 0)
                                          : ((uint32_t)search.hash | CVT_RT_LIVE) & ~CVT_RT_WRITING;
    if (search.mark < CVT_RT_LIVE) {
        search.mark += CVT_RT_LIVE;
        search.home = table.buckets;
    }
    return search;
}

/* Compares the key with the entries whose tags match, one bit of `candidates` for each. */
CVT_RT_SPECIALIZED void cvt_rt_search_entries(
    cvt_rt_shape shape, cvt_rt_slots table, cvt_rt_search *search, size_t bucket,
    unsigned candidates, bool changing)
{
    for (; candidates != 0 && !search->found; candidates &= candidates - 1) {
        const unsigned index = candidates & 1 ? 0 : candidates & 2 ? 1 : candidates & 4 ? 2 : 3;
        const cvt_rt_slot slot = {bucket, index, search->mark};
        if (changing && cvt_rt_acquire_tag(cvt_rt_word_at(shape, table, slot)) != search->mark) {
            search->undecided = true;
            continue;
        }
        const uint32_t *entry = cvt_rt_entry_at(shape, table, slot);
        uint32_t difference = 0;
        for (unsigned at = 0; at < cvt_rt_key_words(shape); at++)
            difference |= entry[at] ^ search->key[at];
        search->found = difference == 0;
        if (search->found) search->slot = slot;
    }
}

CVT_RT_SPECIALIZED void cvt_rt_search_bucket(
    cvt_rt_shape shape, cvt_rt_slots table, cvt_rt_search *search, size_t bucket, bool changing,
    bool inserting)
{
    const cvt_rt_bucket_words words = cvt_rt_read_bucket(shape, table, bucket, changing);
    unsigned candidates = 0;
    CVT_RT_UNROLLED
    for (unsigned index = 0; index < CVT_RT_MAX_BUCKET_SLOTS; index++) {
        if (index >= shape.bucket_slots) break;
        const cvt_rt_slot slot = {bucket, index, cvt_rt_word_in(shape, &words, index)};
        const uint64_t mark = cvt_rt_mark_of(shape, slot.word);
        const bool match = cvt_rt_is_packed(shape) && mark == search->mark;
        const bool vacant = inserting && mark < CVT_RT_LIVE;
        if (match || (vacant && !search->has_vacancy && !search->found)) search->slot = slot;
        if (match) search->found = true;
        if (vacant) search->has_vacancy = true;
        if (mark == CVT_RT_EMPTY) search->open = true;
        if ((mark | CVT_RT_WRITING) == (search->mark | CVT_RT_WRITING)) candidates |= 1U << index;
    }
    if (!cvt_rt_is_packed(shape))
        cvt_rt_search_entries(shape, table, search, bucket, candidates, changing);
}

/* Reads each bucket once at most. Unless the table is `changing`, a GPU's nearest cache may answer.
 * A packed word is whole even then, but it may be out of date. */
CVT_RT_SPECIALIZED void cvt_rt_run_search(
    cvt_rt_shape shape, cvt_rt_slots table, cvt_rt_search *search, bool changing, bool inserting)
{
    search->found = search->has_vacancy = search->undecided = search->open = false;
    size_t bucket = search->home;
    CVT_RT_ROLLED
    for (size_t step = 1; step <= table.buckets; step++) {
        cvt_rt_search_bucket(shape, table, search, bucket, changing, inserting);
        if (search->found || search->open) break;
        bucket = cvt_rt_bucket_at_step(table, search->home, step);
    }
}

/* A key that is still being written is not there yet. */
CVT_RT_SPECIALIZED cvt_rt_search
cvt_rt_look_up(cvt_rt_shape shape, cvt_rt_slots table, const uint32_t *key, bool changing)
{
    cvt_rt_search search = cvt_rt_search_for(shape, table, key);
    cvt_rt_run_search(shape, table, &search, changing, false);
    return search;
}

/* `value` may be NULL. */
CVT_RT_SPECIALIZED bool cvt_rt_find_key(
    cvt_rt_shape shape, cvt_rt_slots table, const uint32_t *key, void *value, bool changing)
{
    const cvt_rt_search search = cvt_rt_look_up(shape, table, key, changing);
    if (search.found && value) cvt_rt_read_value(shape, table, search.slot, value, changing);
    return search.found;
}

/* For CVT_PRESENT, *present is the stored value, if it is asked for. A caller that is
 * `sure_of_room` takes no tickets, and settles them afterwards.
 *
 * It starts over when another thread has filled the slot, which can happen once for each slot. It
 * waits only for inserts that are under way: one that is writing an entry, which waits for nothing,
 * or those that hold the last tickets, which wait only for such a writer. */
CVT_RT_SPECIALIZED cvt_insertion cvt_rt_insert_key(
    cvt_rt_shape shape, cvt_rt_slots table, const uint32_t *key, const void *value,
    bool sure_of_room, void **present)
{
    if (!table.counters) return CVT_FULL;
    cvt_rt_search search = cvt_rt_search_for(shape, table, key);
    const unsigned first_shard = search.hash % CVT_RT_SHARDS;
    cvt_rt_shard *shard = &table.counters->shards[first_shard];
    bool has_ticket = false;
    bool full = false;
    /* The first search may be out of date, since that only makes the swap fail. */
    cvt_rt_run_search(shape, table, &search, !cvt_rt_is_packed(shape), true);
    const unsigned lanes = cvt_rt_lanes_in_lockstep();
    /* In lockstep, a lane that has its result idles in the loop. Otherwise it leaves at once. */
    bool idle = false;
    bool inserted = false;
    for (bool first_try = true; cvt_rt_any_lane(lanes, !search.found && !idle); first_try = false) {
        if (CVT_RT_LOCKSTEP && (search.found || idle)) {
            /* Another lane may be waiting for this ticket. */
            if (has_ticket && !inserted) cvt_rt_tally(table.counters, &shard->taken, -1);
            has_ticket = false;
            continue;
        }
        if (!first_try) cvt_rt_run_search(shape, table, &search, true, true);
        if (search.found && CVT_RT_LOCKSTEP) continue;
        if (search.found) break;
        if (search.undecided) {
            cvt_rt_pause();
            continue;
        }
        if (full || !search.has_vacancy) {
            if (!CVT_RT_LOCKSTEP) break;
            idle = true;
            continue;
        }
        if (!sure_of_room && !has_ticket)
            has_ticket = cvt_rt_take_ticket(table.counters, table.capacity, first_shard, first_try);
        if (!sure_of_room && !has_ticket) {
            /* Even a full table is searched once more: the last ticket may have been this key's. */
            full = cvt_rt_tickets_kept(table.counters) >= table.capacity;
            if (!full) cvt_rt_pause();
            cvt_rt_fence();
        } else if (cvt_rt_fill_slot(shape, table, search.slot, search.mark, key, value)) {
            /* This follows from the result of the swap, so it cannot get ahead of it. */
            cvt_rt_tally(table.counters, &shard->kept, 1);
            if (search.slot.word == CVT_RT_TOMBSTONE)
                cvt_rt_tally(table.counters, &shard->tombstones, -1);
            if (!CVT_RT_LOCKSTEP) return CVT_INSERTED;
            idle = inserted = true;
        }
    }

    if (inserted) return CVT_INSERTED;
    if (has_ticket) cvt_rt_tally(table.counters, &shard->taken, -1);
    if (!search.found) {
        cvt_rt_note_refusal(table.counters, table.capacity);
        return CVT_FULL;
    }
    if (present) *present = cvt_rt_value_at(shape, table, search.slot);
    return CVT_PRESENT;
}

/* Sweeps every bucket that the key passed, so a tombstone lasts only while a live key needs it. */
CVT_RT_SPECIALIZED bool cvt_rt_erase_key(
    cvt_rt_shape shape, cvt_rt_slots table, const uint32_t *key)
{
    const cvt_rt_search search = cvt_rt_look_up(shape, table, key, true);
    if (!search.found) return false;
    if (!cvt_rt_replace_word(
            cvt_rt_word_at(shape, table, search.slot), shape.word_bytes, search.slot.word,
            search.open ? CVT_RT_EMPTY : CVT_RT_TOMBSTONE))
        return false;

    cvt_rt_shard *shard = &table.counters->shards[search.hash % CVT_RT_SHARDS];
    cvt_rt_tally(table.counters, &shard->kept, -1);
    cvt_rt_tally(table.counters, &shard->taken, -1);
    if (!search.open) cvt_rt_tally(table.counters, &shard->tombstones, 1);
    if (search.open && search.slot.bucket == search.home) return true;

    /* Of two threads that each remove a reason for a tombstone, one must see both gone. */
    cvt_rt_fence();
    cvt_rt_sweep(shape, table, search.home, search.slot.bucket, shard);
    return true;
}

#endif

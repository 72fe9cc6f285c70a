/* Where a hash table keeps its keys and values.
 *
 * A bucket starts with one word for each of its slots. In a packed table that word is the key,
 * with the value in its top bytes. In a tagged table it is some bits of the key's hash, and the
 * entries follow the words. A key is handled as 32-bit words, with its padding squeezed out. */
#ifndef CVT_RT_TABLE_SLOTS_H
#define CVT_RT_TABLE_SLOTS_H

#include "table_room.h"

/* The words of vacant slots. A search stops at a bucket with an empty one, but passes tombstones.
 * The two packed keys that look like these live in one extra bucket, raised by CVT_RT_LIVE. */
#define CVT_RT_EMPTY 0U
#define CVT_RT_TOMBSTONE 1U
#define CVT_RT_LIVE 2U

/* Set in a tag while its entry is being written. */
#define CVT_RT_WRITING 1U

#define CVT_RT_PACKED_BYTES 32U
#define CVT_RT_TAG_BYTES 16U
#define CVT_RT_MAX_BUCKET_SLOTS 8U

/* A search finishes a group of buckets before it moves on. A GPU fetches a packed one whole. */
#define CVT_RT_GROUP 2U

/* The generator decides it for each table. */
typedef struct cvt_rt_shape {
    unsigned key_bytes, value_bytes;
    unsigned word_bytes, bucket_slots, bucket_bytes;
    /* Zero in a packed table. */
    unsigned entry_bytes;
    /* Within the entry, or the packed word. */
    unsigned value_offset;
} cvt_rt_shape;

/* A table, as a view holds it. The buckets follow the counters, which are NULL with no storage. */
typedef struct cvt_rt_slots {
    cvt_rt_table_counters *counters;
    size_t buckets, capacity;
} cvt_rt_slots;

/* One slot, and its word when it was read. */
typedef struct cvt_rt_slot {
    size_t bucket;
    unsigned index;
    uint64_t word;
} cvt_rt_slot;

typedef struct cvt_rt_bucket_words {
    uint64_t bits[CVT_RT_PACKED_BYTES / 8];
} cvt_rt_bucket_words;

CVT_RT_SPECIALIZED bool cvt_rt_is_packed(cvt_rt_shape shape)
{
    return shape.entry_bytes == 0;
}

CVT_RT_SPECIALIZED unsigned cvt_rt_key_words(cvt_rt_shape shape)
{
    return (shape.key_bytes + 3) / 4;
}

/* A word without its value. */
CVT_RT_SPECIALIZED uint64_t cvt_rt_mark_of(cvt_rt_shape shape, uint64_t word)
{
    if (shape.key_bytes >= 8 || !cvt_rt_is_packed(shape)) return word;
    return word & (((uint64_t)1 << 8 * (shape.key_bytes % 8)) - 1);
}

/* Two words of a key as one number. */
CVT_RT_SPECIALIZED uint64_t cvt_rt_key_piece(cvt_rt_shape shape, const uint32_t *key, unsigned at)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.*): it imagines shapes that no table has. */
    return at + 1 < cvt_rt_key_words(shape) ? key[at] | (uint64_t)key[at + 1] << 32 : key[at];
}

/* The mixing is SplitMix64's. It depends on the table's size, or else keys that come out of one
 * table in order would pile up at one end of a smaller one. */
CVT_RT_SPECIALIZED uint64_t cvt_rt_hash(cvt_rt_shape shape, cvt_rt_slots table, const uint32_t *key)
{
    uint64_t hash = (table.buckets + 1) * 0x9e3779b97f4a7c15U;
    for (unsigned at = 0; at < cvt_rt_key_words(shape); at += 2) {
        hash ^= cvt_rt_key_piece(shape, key, at);
        hash = (hash ^ hash >> 30) * 0xbf58476d1ce4e5b9U;
        hash = (hash ^ hash >> 27) * 0x94d049bb133111ebU;
        hash ^= hash >> 31;
    }
    return hash;
}

/* Maps hashes to [0, n), in order. */
CVT_RT_INLINE size_t cvt_rt_scale(uint64_t hash, size_t n)
{
    return cvt_rt_high_product(hash, n);
}

/* The bucket that a search from `home` reads at a step. */
CVT_RT_INLINE size_t cvt_rt_bucket_at_step(cvt_rt_slots table, size_t home, size_t step)
{
    const size_t bucket = (home ^ step % CVT_RT_GROUP) + step / CVT_RT_GROUP * CVT_RT_GROUP;
    return bucket < table.buckets ? bucket : bucket - table.buckets;
}

CVT_RT_SPECIALIZED unsigned char *cvt_rt_bucket(
    cvt_rt_shape shape, cvt_rt_slots table, size_t bucket)
{
    return (unsigned char *)(table.counters + 1) + bucket * shape.bucket_bytes;
}

CVT_RT_SPECIALIZED cvt_rt_bucket_words
cvt_rt_read_bucket(cvt_rt_shape shape, cvt_rt_slots table, size_t bucket, bool changing)
{
    const unsigned char *start = cvt_rt_bucket(shape, table, bucket);
    const unsigned bytes = cvt_rt_is_packed(shape) ? CVT_RT_PACKED_BYTES : CVT_RT_TAG_BYTES;
    cvt_rt_bucket_words words = {{0}};
    CVT_RT_UNROLLED
    for (unsigned at = 0; at < CVT_RT_PACKED_BYTES; at += 16)
        if (at < bytes) cvt_rt_load_pair(&words.bits[at / 8], start + at, changing);
    return words;
}

CVT_RT_SPECIALIZED uint64_t
cvt_rt_word_in(cvt_rt_shape shape, const cvt_rt_bucket_words *words, unsigned index)
{
    if (shape.word_bytes == 8) return words->bits[index % (CVT_RT_PACKED_BYTES / 8)];
    return (uint32_t)(words->bits[index / 2] >> index % 2 * 32);
}

CVT_RT_SPECIALIZED unsigned char *cvt_rt_word_at(
    cvt_rt_shape shape, cvt_rt_slots table, cvt_rt_slot slot)
{
    return cvt_rt_bucket(shape, table, slot.bucket) + (size_t)slot.index * shape.word_bytes;
}

CVT_RT_SPECIALIZED cvt_rt_slot
cvt_rt_read_slot(cvt_rt_shape shape, cvt_rt_slots table, size_t bucket, unsigned index)
{
    cvt_rt_slot slot = {bucket, index, 0};
    slot.word = cvt_rt_load_word(cvt_rt_word_at(shape, table, slot), shape.word_bytes);
    return slot;
}

CVT_RT_SPECIALIZED bool cvt_rt_is_live(cvt_rt_shape shape, uint64_t word)
{
    return cvt_rt_mark_of(shape, word) >= CVT_RT_LIVE;
}

CVT_RT_SPECIALIZED uint32_t *cvt_rt_entry_at(
    cvt_rt_shape shape, cvt_rt_slots table, cvt_rt_slot slot)
{
    unsigned char *entries = cvt_rt_bucket(shape, table, slot.bucket) + CVT_RT_TAG_BYTES;
    return (uint32_t *)(void *)(entries + (size_t)slot.index * shape.entry_bytes);
}

CVT_RT_SPECIALIZED void *cvt_rt_value_at(cvt_rt_shape shape, cvt_rt_slots table, cvt_rt_slot slot)
{
    if (cvt_rt_is_packed(shape)) return cvt_rt_word_at(shape, table, slot) + shape.value_offset;
    return cvt_rt_entry_at(shape, table, slot) + shape.value_offset / 4;
}

/* A live slot's key. A packed one is put in `room`, which has two words. */
CVT_RT_SPECIALIZED const uint32_t *cvt_rt_key_of(
    cvt_rt_shape shape, cvt_rt_slots table, cvt_rt_slot slot, uint32_t *room)
{
    if (!cvt_rt_is_packed(shape)) return cvt_rt_entry_at(shape, table, slot);
    const uint64_t raised_by = slot.bucket == table.buckets ? CVT_RT_LIVE : 0;
    const uint64_t key = cvt_rt_mark_of(shape, slot.word) - raised_by;
    room[0] = (uint32_t)key;
    room[1] = (uint32_t)(key >> 32);
    return room;
}

/* How many of a value's bytes from `at` on fit in a word. */
CVT_RT_SPECIALIZED size_t cvt_rt_value_piece(cvt_rt_shape shape, unsigned at, unsigned word_bytes)
{
    return shape.value_bytes - at < word_bytes ? shape.value_bytes - at : word_bytes;
}

CVT_RT_SPECIALIZED void cvt_rt_read_value(
    cvt_rt_shape shape, cvt_rt_slots table, cvt_rt_slot slot, void *value, bool changing)
{
    const uint32_t *words = (const uint32_t *)cvt_rt_value_at(shape, table, slot);
    if (shape.value_bytes == 0) return;
    if (cvt_rt_is_packed(shape)) {
        const uint64_t bits = slot.word >> 8 * (shape.value_offset % 8);
        CVT_RT_MEMCPY(value, &bits, cvt_rt_value_piece(shape, 0, 8));
    } else if (changing && (shape.value_bytes <= 4 || shape.value_bytes == 8)) {
        /* It may be a number that other threads are adding to. */
        const uint64_t bits = cvt_rt_load_word(words, shape.value_bytes == 8 ? 8 : 4);
        CVT_RT_MEMCPY(value, &bits, cvt_rt_value_piece(shape, 0, 8));
    } else {
        for (unsigned at = 0; at < shape.value_bytes; at += 4) {
            const uint32_t bits = words[at / 4];
            CVT_RT_MEMCPY((unsigned char *)value + at, &bits, cvt_rt_value_piece(shape, at, 4));
        }
    }
}

CVT_RT_SPECIALIZED void cvt_rt_make_entry(
    cvt_rt_shape shape, uint32_t *entry, const uint32_t *key, const void *value)
{
    for (unsigned at = 0; at < shape.value_offset / 4; at++)
        entry[at] = at < cvt_rt_key_words(shape) ? key[at] : 0;
    for (unsigned at = 0; at < shape.value_bytes; at += 4) {
        uint32_t bits = 0;
        CVT_RT_MEMCPY(&bits, (const unsigned char *)value + at, cvt_rt_value_piece(shape, at, 4));
        entry[(shape.value_offset + at) / 4] = bits;
    }
}

CVT_RT_SPECIALIZED void cvt_rt_write_entry(
    cvt_rt_shape shape, uint32_t *entry, const uint32_t *key, const void *value)
{
#if CVT_RT_ON_GPU
    /* A GPU's cache is limited by requests, not by bytes, so a short entry goes in few stores. */
    if (shape.entry_bytes <= 32 && shape.entry_bytes % 8 == 0) {
        uint32_t w[8];
        cvt_rt_make_entry(shape, w, key, value);
        CVT_RT_UNROLLED
        for (unsigned at = 0; at < 8 && 4 * at < shape.entry_bytes; at += 2) {
            if (shape.entry_bytes % 16 != 0)
                *(uint2 *)(entry + at) = make_uint2(w[at], w[at + 1]);
            else if (at % 4 == 0)
                *(uint4 *)(entry + at) = make_uint4(w[at], w[at + 1], w[at + 2], w[at + 3]);
        }
        return;
    }
#endif
    cvt_rt_make_entry(shape, entry, key, value);
}

/* Takes a vacant slot, unless its word has changed. `mark` is the key's, as a search gives it. */
CVT_RT_SPECIALIZED bool cvt_rt_fill_slot(
    cvt_rt_shape shape, cvt_rt_slots table, cvt_rt_slot slot, uint64_t mark, const uint32_t *key,
    const void *value)
{
    unsigned char *word = cvt_rt_word_at(shape, table, slot);
    if (cvt_rt_is_packed(shape)) {
        uint64_t bits = 0;
        if (shape.value_bytes > 0) CVT_RT_MEMCPY(&bits, value, cvt_rt_value_piece(shape, 0, 8));
        return cvt_rt_replace_word(
            word, shape.word_bytes, slot.word, mark | bits << 8 * (shape.value_offset % 8));
    }

    if (!cvt_rt_replace_word(word, 4, slot.word, mark | CVT_RT_WRITING)) return false;
    cvt_rt_write_entry(shape, cvt_rt_entry_at(shape, table, slot), key, value);
    cvt_rt_release_tag(word, (uint32_t)mark);
    return true;
}

#endif

/* The storage of columns: growing, shrinking, copying and addressing it. A change is prepared
 * beside the old store and then finished, so a failure between the two leaves the old store as it
 * was. */
#ifndef CVT_RT_STORE_H
#define CVT_RT_STORE_H

#include "core/memory/block.h"

typedef struct cvt_rt_growth {
    size_t needed;
    /* How many of the first elements to carry over. */
    size_t keep;
    /* The capacity that was too small, if the store has been released since. */
    size_t outgrown;
    /* No room to spare, where the capacity itself means something. */
    bool exact;
    /* More growth is likely, even if the store is still empty. */
    bool appending;
} cvt_rt_growth;

/* The part of cvt_rt_store_prepare that allocates. */
cvt_status cvt_rt_store_outgrow(
    const cvt_rt_call *call, const cvt_rt_store *store, cvt_rt_growth *growth, cvt_rt_store *next);

/* Makes *next hold growth.needed elements; it is *store itself if that already does.
 * cvt_rt_store_finish must follow a success. Inline, as copying a new `growth` stalls the CPU. */
static inline cvt_status cvt_rt_store_prepare(
    const cvt_rt_call *call, const cvt_rt_store *store, cvt_rt_growth growth, cvt_rt_store *next)
{
    if (growth.needed > store->capacity) return cvt_rt_store_outgrow(call, store, &growth, next);
    *next = *store;
    return CVT_OK;
}

/* Takes *next if `status` is CVT_OK, and undoes it otherwise. Returns `status`. */
cvt_status cvt_rt_store_finish(
    const cvt_rt_call *call, cvt_rt_store *store, cvt_rt_store *next, cvt_status status);

/* Both steps at once. */
cvt_status cvt_rt_store_grow(const cvt_rt_call *call, cvt_rt_store *store, cvt_rt_growth growth);

/* Lowers the capacity to n, keeping that many elements. */
cvt_status cvt_rt_store_shrink(const cvt_rt_call *call, cvt_rt_store *store, size_t n);

/* Copies elements [first, first + n) to the same positions. Waits if the host is involved. */
cvt_status cvt_rt_store_copy(
    const cvt_rt_call *call, const cvt_rt_store *dst, const cvt_rt_store *src, size_t first,
    size_t n);

/* Begins a `copy_async` between two containers that start with these stores, and copies their first
 * n elements. Between a device and pinned memory it does not wait. */
cvt_status cvt_rt_store_copy_async(
    cvt_rt_call *call, const cvt_rt_store *dst, const cvt_rt_store *src, size_t n);

/* Frees the columns. The store keeps its place. */
void cvt_rt_store_release(const cvt_rt_call *call, cvt_rt_store *store);

/* Where element i's share of a column is. */
cvt_rt_address cvt_rt_store_address(
    const cvt_rt_schema *schema, const cvt_rt_store *store, size_t column, size_t i);

/* One field of every element from `first` on, under either layout. A store that is not split also
 * takes CVT_RT_ALL_FIELDS. */
static inline cvt_rt_strided cvt_rt_field_in(
    const cvt_rt_schema *schema, const cvt_rt_store *store, size_t field, size_t first)
{
    const size_t column = schema->split ? field : 0;
    const size_t offset = schema->split ? 0 : cvt_rt_field_part(schema, field).offset;
    return (cvt_rt_strided){
        cvt_rt_store_address(schema, store, column, first).pointer + offset,
        cvt_rt_column_part(schema, column).size};
}

#endif

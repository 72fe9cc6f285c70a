#include "store.h"

#include "core/memory/debugging.h"
#include "core/memory/reservations.h"
#include "core/transfers/copy.h"

#include <stdlib.h>

struct cvt_rt_separate_columns {
    size_t count;
    cvt_rt_block blocks[];
};

static bool is_mapped(const cvt_rt_store *store)
{
    return store->reservation && !store->block.account;
}

static bool is_separate(const cvt_rt_store *store)
{
    return store->block.account && store->others;
}

/* Where a column starts. For the one past the last, this gives the size of them all. */
static size_t column_offset(const cvt_rt_schema *schema, size_t reach, size_t column)
{
    size_t offset = 0;
    for (size_t c = 0; c < column; c++)
        offset =
            cvt_rt_round_up(offset, CVT_RT_ALIGNMENT) + reach * cvt_rt_column_part(schema, c).size;
    return column < cvt_rt_column_count(schema) ? cvt_rt_round_up(offset, CVT_RT_ALIGNMENT)
                                                : offset;
}

static size_t bytes_of_columns(const cvt_rt_schema *schema, size_t reach)
{
    return column_offset(schema, reach, cvt_rt_column_count(schema));
}

void *cvt_rt_column(const cvt_rt_schema *schema, const cvt_rt_store *store, size_t column)
{
    if (column > 0 && is_separate(store)) return store->others->blocks[column - 1].data;
    return store->block.data ? store->block.data + column_offset(schema, store->reach, column)
                             : NULL;
}

cvt_rt_address cvt_rt_store_address(
    const cvt_rt_schema *schema, const cvt_rt_store *store, size_t column, size_t i)
{
    const size_t offset = i * cvt_rt_column_part(schema, column).size;
    if (column > 0 && is_separate(store))
        return cvt_rt_advance(cvt_rt_block_address(&store->others->blocks[column - 1]), offset);
    return cvt_rt_advance(
        cvt_rt_block_address(&store->block), column_offset(schema, store->reach, column) + offset);
}

cvt_status cvt_rt_store_copy(
    const cvt_rt_call *call, const cvt_rt_store *dst, const cvt_rt_store *src, size_t first,
    size_t n)
{
    const cvt_rt_schema *schema = call->schema;
    for (size_t c = 0; n > 0 && c < cvt_rt_column_count(schema); c++)
        CVT_RT_TRY(cvt_rt_copy(
            call, cvt_rt_store_address(schema, dst, c, first),
            cvt_rt_store_address(schema, src, c, first), n * cvt_rt_column_part(schema, c).size));
    return CVT_OK;
}

static bool is_pinned_beside_a_device(const cvt_rt_store *store, const cvt_rt_store *other)
{
    return store->block.place.memory == CVT_MEMORY_PINNED && cvt_rt_on_device(&other->block.place);
}

cvt_status cvt_rt_store_copy_async(
    cvt_rt_call *call, const cvt_rt_store *dst, const cvt_rt_store *src, size_t n)
{
    const cvt_rt_schema *schema = call->schema;
    const bool upload = is_pinned_beside_a_device(src, dst);
    if (!upload && !is_pinned_beside_a_device(dst, src)) {
        CVT_RT_TRY(cvt_rt_begin_copy(call, dst, src));
        return cvt_rt_store_copy(call, dst, src, 0, n);
    }
    CVT_RT_TRY(cvt_rt_begin(call, upload ? dst : src, CVT_RT_LEAVES_DEVICE));
    for (size_t c = 0; n > 0 && c < cvt_rt_column_count(schema); c++)
        CVT_RT_TRY(cvt_rt_copy_async(
            call, cvt_rt_store_address(schema, dst, c, 0), cvt_rt_store_address(schema, src, c, 0),
            n * cvt_rt_column_part(schema, c).size));
    return CVT_OK;
}

static cvt_rt_call on_device_of(const cvt_rt_call *call, const cvt_rt_store *store)
{
    return cvt_rt_on(call, store->block.place.device);
}

void cvt_rt_store_release(const cvt_rt_call *call, cvt_rt_store *store)
{
    if (is_separate(store)) {
        for (size_t i = 0; i < store->others->count; i++)
            cvt_rt_block_release(call, &store->others->blocks[i]);
        free(store->others);
    } else if (is_mapped(store)) {
        const cvt_rt_call there = on_device_of(call, store);
        cvt_rt_reservation_release(&there, store->reservation);
        store->block.data = NULL;
    }
    if (store->block.data) cvt_rt_block_release(call, &store->block);
    store->capacity = store->reach = 0;
    store->reservation = NULL;
}

/* Growing in a reservation copies nothing, so small steps are cheap. An extra 3/16 keeps the memory
 * held within 1.2 times the size. */
static size_t with_spare(const cvt_rt_store *store, size_t n)
{
    return cvt_rt_min(n + n * 3 / 16, store->reach);
}

/* The columns with room for `capacity` elements, for a store that needs `needed`. */
static void find_extents(
    const cvt_rt_schema *schema, const cvt_rt_store *store, size_t capacity, size_t needed,
    cvt_rt_extents *extents)
{
    extents->count = cvt_rt_column_count(schema);
    for (size_t c = 0; c < extents->count; c++) {
        const size_t size = cvt_rt_column_part(schema, c).size;
        extents->at[c] = (cvt_rt_extent){
            column_offset(schema, store->reach, c), capacity * size,
            with_spare(store, needed) * size};
    }
}

/* The capacity that is mapped already, in mappings that a store of that need may hold. */
static size_t mapped_capacity(const cvt_rt_schema *schema, const cvt_rt_store *store, size_t needed)
{
    cvt_rt_extents extents;
    size_t capacity = store->reach;
    find_extents(schema, store, needed, needed, &extents);
    for (size_t c = 0; c < extents.count; c++) {
        const size_t bytes = cvt_rt_reservation_mapped(store->reservation, extents.at[c]);
        capacity = cvt_rt_min(capacity, bytes / cvt_rt_column_part(schema, c).size);
    }
    return capacity;
}

static cvt_status fit_reservation(
    const cvt_rt_call *call, cvt_rt_store *store, size_t capacity, size_t needed)
{
    const cvt_rt_call there = on_device_of(call, store);
    cvt_rt_extents extents;
    find_extents(call->schema, store, capacity, needed, &extents);
    cvt_status status = cvt_rt_reservation_use(&there, store->reservation, &extents);
    if (cvt_rt_reclaim(&there, status, 0))
        status = cvt_rt_reservation_use(&there, store->reservation, &extents);
    if (status == CVT_OK) store->capacity = capacity;
    return status;
}

/* The capacity to grow to. A request for over twice the old one is met exactly, as when copying. */
static size_t roomy_capacity(const cvt_rt_call *call, cvt_rt_store *store, cvt_rt_growth growth)
{
    if (growth.exact || growth.needed > 2 * growth.outgrown) return growth.needed;
    const size_t roomy = with_spare(store, growth.needed);
    const size_t mapped = mapped_capacity(call->schema, store, growth.needed);
    if (mapped >= growth.needed) return cvt_rt_min(mapped, roomy);

    const cvt_rt_call there = on_device_of(call, store);
    const size_t granule = cvt_rt_mapping_granule(&there);
    const size_t size = call->schema->element->size;
    const bool spans_a_granule = granule > 0 && (roomy - growth.needed) * size > granule;
    return spans_a_granule ? roomy - roomy * size % granule / size : roomy;
}

static cvt_status grow_reservation(
    const cvt_rt_call *call, cvt_rt_store *store, cvt_rt_growth growth)
{
    const size_t roomy = roomy_capacity(call, store, growth);
    if (roomy > growth.needed) {
        const cvt_status status = fit_reservation(call, store, roomy, growth.needed);
        if (status != CVT_ERROR_MEMORY) return status;
    }
    return fit_reservation(call, store, growth.needed, growth.needed);
}

/* Each growth maps memory for every column, so the more columns, the larger a store must be for
 * mapping to beat copying. */
static bool pays_to_map(const cvt_rt_schema *schema, size_t bytes)
{
    return bytes / (4 * cvt_rt_column_count(schema) - 3) >= cvt_get_tuning().grow_in_place_bytes;
}

/* Moves *next into a reservation if that pays and works. Otherwise *next holds nothing. */
static void try_reservation(
    const cvt_rt_call *call, const cvt_rt_store *store, cvt_rt_growth growth, cvt_rt_store *next)
{
    const cvt_rt_schema *schema = call->schema;
    const size_t bytes = growth.needed * schema->element->size;
    const cvt_place *place = &store->block.place;
    if (place->memory != CVT_MEMORY_DEVICE || place->allocator) return;
    if (bytes < cvt_get_tuning().grow_in_place_bytes || cvt_rt_debugs_memory()) return;

    const cvt_rt_call quiet = cvt_rt_quietly(call);
    if (cvt_rt_block_prepare(&quiet, &store->block, &next->block) != CVT_OK) return;
    const cvt_rt_call there = on_device_of(&quiet, next);
    size_t all = 0;
    if (cvt_rt_device_memory(&there, &all) != CVT_OK) return;
    /* What has never grown is faster in the pool, unless it is too large to be copied later. */
    const bool grows = growth.keep > 0 || growth.appending;
    if (bytes < all / 4 && !(grows && pays_to_map(schema, bytes))) return;

    size_t packed = cvt_rt_column_part(schema, 0).size;
    for (size_t c = 1; c < cvt_rt_column_count(schema); c++)
        packed += cvt_rt_column_part(schema, c).size;
    if (growth.needed > all / packed || cvt_rt_device_prepare(&there) != CVT_OK) return;
    next->reach = all / packed;
    cvt_rt_extents extents;
    find_extents(schema, next, growth.needed, growth.needed, &extents);
    next->reservation = cvt_rt_reservation_acquire(
        &there, all + (size_t)CVT_RT_MAX_COLUMNS * CVT_RT_ALIGNMENT, &extents);
    if (!next->reservation) return;
    next->block.data = cvt_rt_reservation_base(next->reservation);
    if (grow_reservation(&there, next, growth) != CVT_OK) cvt_rt_store_release(&there, next);
}

/* Each column by itself, so that a memory checker sees where it ends. */
__attribute__((cold)) static cvt_status allocate_separately(
    const cvt_rt_call *call, const cvt_rt_store *like, cvt_rt_store *next)
{
    const cvt_rt_schema *schema = call->schema;
    const size_t count = cvt_rt_column_count(schema) - 1;
    void *memory = NULL;
    CVT_RT_TRY(cvt_rt_block_allocate(
        call, &like->block, next->capacity * cvt_rt_column_part(schema, 0).size, &next->block));
    cvt_status status =
        cvt_rt_malloc(call, sizeof *next->others + count * sizeof(cvt_rt_block), &memory);
    if (status == CVT_OK) {
        next->others = memory;
        next->others->count = 0;
    }
    while (status == CVT_OK && next->others->count < count) {
        const size_t i = next->others->count++;
        const size_t bytes = next->capacity * cvt_rt_column_part(schema, i + 1).size;
        status = cvt_rt_block_allocate(call, &next->block, bytes, &next->others->blocks[i]);
    }
    if (status != CVT_OK) cvt_rt_store_release(call, next);
    return status;
}

static cvt_status allocate(
    const cvt_rt_call *call, const cvt_rt_store *like, size_t capacity, cvt_rt_store *next)
{
    *next = (cvt_rt_store){.capacity = capacity, .reach = capacity};
    if (call->schema->split && capacity > 0 && cvt_rt_debugs_memory())
        return allocate_separately(call, like, next);
    return cvt_rt_block_allocate(
        call, &like->block, bytes_of_columns(call->schema, capacity), &next->block);
}

static cvt_status find_room(
    const cvt_rt_call *call, const cvt_rt_store *store, cvt_rt_growth growth, cvt_rt_store *next)
{
    *next = (cvt_rt_store){0};
    try_reservation(call, store, growth, next);
    if (next->reservation) return CVT_OK;
    if (!growth.exact && 2 * growth.outgrown > growth.needed) {
        const cvt_status status = allocate(call, store, 2 * growth.outgrown, next);
        if (status != CVT_ERROR_MEMORY) return status;
    }
    return allocate(call, store, growth.needed, next);
}

cvt_status cvt_rt_store_outgrow(
    const cvt_rt_call *call, const cvt_rt_store *store, cvt_rt_growth *growth, cvt_rt_store *next)
{
    growth->outgrown = cvt_rt_max(growth->outgrown, store->capacity);
    size_t bytes = 0;
    CVT_RT_TRY(cvt_rt_refuse_capture(call, CVT_RT_ALLOCATES));
    CVT_RT_TRY(cvt_rt_bytes_for(call, growth->needed, call->schema->element->size, &bytes));
    if (is_mapped(store) && growth->needed <= store->reach) {
        *next = *store;
        return grow_reservation(call, next, *growth);
    }
    CVT_RT_TRY(find_room(call, store, *growth, next));
    if (growth->keep == 0) return CVT_OK;
    const cvt_status status = cvt_rt_store_copy(call, next, store, 0, growth->keep);
    if (status != CVT_OK) cvt_rt_store_release(call, next);
    return status;
}

cvt_status cvt_rt_store_finish(
    const cvt_rt_call *call, cvt_rt_store *store, cvt_rt_store *next, cvt_status status)
{
    if (next->block.data != store->block.data) {
        cvt_rt_store_release(call, status == CVT_OK ? store : next);
    } else if (status != CVT_OK && next->capacity != store->capacity) {
        const cvt_rt_call quiet = cvt_rt_quietly(call);
        if (cvt_rt_stream_wait(&quiet) == CVT_OK)
            fit_reservation(&quiet, store, store->capacity, store->capacity);
    }
    if (status == CVT_OK) *store = *next;
    return status;
}

cvt_status cvt_rt_store_grow(const cvt_rt_call *call, cvt_rt_store *store, cvt_rt_growth growth)
{
    cvt_rt_store next;
    CVT_RT_TRY(cvt_rt_store_prepare(call, store, growth, &next));
    return cvt_rt_store_finish(call, store, &next, CVT_OK);
}

static cvt_status shrink_in_place(const cvt_rt_call *call, cvt_rt_store *store, size_t n)
{
    CVT_RT_TRY(cvt_rt_stream_wait(call));
    CVT_RT_TRY(fit_reservation(call, store, n, n));
    cvt_rt_reservations_limit(call);
    return CVT_OK;
}

cvt_status cvt_rt_store_shrink(const cvt_rt_call *call, cvt_rt_store *store, size_t n)
{
    if (n == store->capacity) return CVT_OK;
    if (is_mapped(store) && n > store->capacity / 2 && mapped_capacity(call->schema, store, n) >= n)
        return shrink_in_place(call, store, n);

    cvt_rt_store next;
    const cvt_status status = allocate(call, store, n, &next);
    /* With no memory for a copy, a store in a reservation can still unmap its end. */
    if (status == CVT_ERROR_MEMORY && is_mapped(store)) return shrink_in_place(call, store, n);
    CVT_RT_TRY(status);
    return cvt_rt_store_finish(call, store, &next, cvt_rt_store_copy(call, &next, store, 0, n));
}

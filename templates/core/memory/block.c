#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: for posix_memalign */
#endif
#include "block.h"

#include "debugging.h"
#include "reservations.h"
#include "totals.h"

#include <stdlib.h>

bool cvt_rt_reclaim(const cvt_rt_call *call, cvt_status failure, size_t bytes)
{
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    size_t all = 0;
    if (failure != CVT_ERROR_MEMORY) return false;
    if (cvt_rt_device_memory(&quiet, &all) != CVT_OK || bytes > all) return false;
    /* With nothing cached there is no reason to wait for the device. */
    if (cvt_rt_pool_cached(&quiet) + cvt_rt_reservations_cached(call->device) > 0)
        cvt_rt_pool_trim(&quiet);
    cvt_rt_reservations_trim(&quiet);
    return true;
}

/* The caller's stream, on the block's device. */
static cvt_rt_call call_for(const cvt_rt_call *call, const cvt_rt_block *block)
{
    return cvt_rt_on(call, cvt_rt_on_device(&block->place) ? block->place.device : call->device);
}

cvt_status cvt_rt_block_prepare(
    const cvt_rt_call *call, const cvt_rt_block *like, cvt_rt_block *block)
{
    *block = (cvt_rt_block){.place = like->place, .created = like->created};
    if (!cvt_rt_on_device(&block->place) || block->place.device != 0) return CVT_OK;
    const cvt_rt_call there = call_for(call, block);
    return cvt_rt_device_find(&there, &block->place.device);
}

static void return_to_allocator(const cvt_rt_call *call, const cvt_rt_block *block)
{
    const cvt_allocator *allocator = block->place.allocator;
    cvt_rt_scope scope;
    /* Even where CUDA has gone, the allocator may have books to keep. */
    const bool entered =
        cvt_rt_on_device(&block->place) && cvt_rt_device_visit(call, &scope) == CVT_OK;
    allocator->deallocate(allocator->context, block->data, block->bytes, call->stream);
    if (entered) cvt_rt_device_leave(&scope);
}

static cvt_status take_from_allocator(const cvt_rt_call *call, cvt_rt_block *block)
{
    const cvt_allocator *allocator = block->place.allocator;
    const bool on_device = cvt_rt_on_device(&block->place);
    cvt_rt_scope scope;
    if (on_device) {
        CVT_RT_TRY(cvt_rt_device_prepare(call));
        CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    }
    block->data =
        allocator->allocate(allocator->context, block->bytes, CVT_RT_ALIGNMENT, call->stream);
    if (on_device) cvt_rt_device_leave(&scope);

    if (!block->data)
        return CVT_RT_FAIL(call, CVT_ERROR_MEMORY, "the allocator refused %zu bytes", block->bytes);
    if ((uintptr_t)block->data % CVT_RT_ALIGNMENT == 0) return CVT_OK;
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    return_to_allocator(&quiet, block);
    return CVT_RT_FAIL(
        call, CVT_ERROR_ARGUMENT, "the allocator's memory is not aligned to %d bytes",
        CVT_RT_ALIGNMENT);
}

static cvt_status take_from_backend(const cvt_rt_call *call, cvt_rt_block *block)
{
    cvt_status status = cvt_rt_backend_allocate(call, block);
    if (cvt_rt_on_device(&block->place)) {
        if (status != CVT_OK && cvt_rt_reclaim(call, status, block->bytes))
            status = cvt_rt_backend_allocate(call, block);
        if (status == CVT_OK) cvt_rt_totals_add(call->device, block->bytes);
    }
    return status;
}

static cvt_status take_from_heap(const cvt_rt_call *call, cvt_rt_block *block)
{
    /* The exact size, so that AddressSanitizer sees the first byte past it. */
    void *pointer = NULL;
    if (posix_memalign(&pointer, CVT_RT_ALIGNMENT, block->bytes) != 0)
        return CVT_RT_FAIL(call, CVT_ERROR_MEMORY, "no host memory for %zu bytes", block->bytes);
    block->data = pointer;
    return CVT_OK;
}

cvt_status cvt_rt_block_allocate(
    const cvt_rt_call *call, const cvt_rt_block *like, size_t bytes, cvt_rt_block *block)
{
    CVT_RT_TRY(cvt_rt_block_prepare(call, like, block));
    CVT_RT_TRY(cvt_rt_refuse_capture(call, CVT_RT_ALLOCATES));
    if (bytes == 0) return CVT_OK;
    if (cvt_rt_debugs_memory()) CVT_RT_TRY(cvt_rt_account_open(call, &block->account));

    const cvt_rt_call there = call_for(call, block);
    cvt_status status = CVT_OK;
    block->bytes = bytes;
    if (block->place.allocator)
        status = take_from_allocator(&there, block);
    else if (block->place.memory == CVT_MEMORY_HOST)
        status = take_from_heap(&there, block);
    else
        status = take_from_backend(&there, block);
    if (status != CVT_OK) {
        block->data = NULL;
        block->bytes = block->account = 0;
    }
    if (block->account) cvt_rt_account_charge(block->account, bytes);
    return status;
}

cvt_status cvt_rt_block_borrow(
    const cvt_rt_call *call, const cvt_rt_block *like, size_t bytes, cvt_rt_block *block)
{
    /* Plain and pinned memory are slow to come by, and nothing needs them here. */
    cvt_rt_block cheaper = *like;
    if (!like->place.allocator)
        cheaper.place.memory = cvt_rt_on_device(&like->place) ? CVT_MEMORY_DEVICE : CVT_MEMORY_HOST;
    return cvt_rt_block_allocate(call, &cheaper, bytes, block);
}

cvt_status cvt_rt_temporary_borrow(
    const cvt_rt_call *call, const cvt_rt_block *like, size_t bytes, cvt_rt_block *loan)
{
    if (!call->capturing || like->place.allocator || !cvt_rt_on_device(&like->place))
        return cvt_rt_block_borrow(call, like, bytes, loan);
    CVT_RT_TRY(cvt_rt_block_prepare(call, like, loan));
    const cvt_rt_call there = call_for(call, loan);
    loan->bytes = bytes;
    return bytes > 0 ? cvt_rt_graph_allocate(&there, loan) : CVT_OK;
}

cvt_status cvt_rt_temporary_repay(const cvt_rt_call *call, cvt_rt_block *loan, cvt_status status)
{
    if (!call->capturing || !loan->data) {
        cvt_rt_block_release(call, loan);
        return status;
    }
    cvt_rt_call there = call_for(call, loan);
    if (status != CVT_OK) there.function = NULL;
    const cvt_status freed = cvt_rt_graph_free(&there, loan);
    loan->data = NULL;
    return status == CVT_OK ? freed : status;
}

void cvt_rt_block_release(const cvt_rt_call *call, cvt_rt_block *block)
{
    if (!block->data) return;
    cvt_rt_call there = call_for(call, block);
    there.function = NULL;
    if (block->place.allocator) {
        return_to_allocator(&there, block);
    } else if (block->place.memory == CVT_MEMORY_HOST) {
        free(block->data);
    } else {
        cvt_rt_backend_free(&there, block);
        if (cvt_rt_on_device(&block->place)) cvt_rt_totals_remove(there.device, block->bytes);
    }
    if (block->account) cvt_rt_account_refund(block->account, block->bytes);
    block->data = NULL;
    block->bytes = block->account = 0;
}

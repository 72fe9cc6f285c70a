/* Allocating and freeing in a place. */
#ifndef CVT_RT_BLOCK_H
#define CVT_RT_BLOCK_H

#include "core/places/place.h"

/* Gives `block` the place of `like`, on a definite device, and no memory yet. */
cvt_status cvt_rt_block_prepare(
    const cvt_rt_call *call, const cvt_rt_block *like, cvt_rt_block *block);

/* Allocates in the place of `like`. On failure, *block holds no memory. */
cvt_status cvt_rt_block_allocate(
    const cvt_rt_call *call, const cvt_rt_block *like, size_t bytes, cvt_rt_block *block);

/* Memory for the length of one call, that loops over the memory of `like` can reach. */
cvt_status cvt_rt_block_borrow(
    const cvt_rt_call *call, const cvt_rt_block *like, size_t bytes, cvt_rt_block *block);

/* As cvt_rt_block_borrow, for a call that may be captured. The memory is then the graph's, which
 * rules out a custom allocator and a device with no pools: those give CVT_ERROR_CAPTURE. So borrow
 * before queueing anything, and a refused call leaves the graph as it was. */
cvt_status cvt_rt_temporary_borrow(
    const cvt_rt_call *call, const cvt_rt_block *like, size_t bytes, cvt_rt_block *loan);

/* Ends such a loan, and passes on the status of the work that was done with it. */
cvt_status cvt_rt_temporary_repay(const cvt_rt_call *call, cvt_rt_block *loan, cvt_status status);

/* Frees after the stream's earlier work. The block keeps its place. */
void cvt_rt_block_release(const cvt_rt_call *call, cvt_rt_block *block);

static inline cvt_rt_address cvt_rt_block_address(const cvt_rt_block *block)
{
    return cvt_rt_address_in(&block->place, block->data);
}

/* After an allocation has run out of memory, gives back all that is cached, for which it waits for
 * the device. Says whether to try again. */
bool cvt_rt_reclaim(const cvt_rt_call *call, cvt_status failure, size_t bytes);

#endif

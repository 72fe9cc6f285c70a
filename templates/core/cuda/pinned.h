/* Pinned memory. Freeing it makes every thread wait for the whole device, so freed blocks are kept
 * for the next request of about their size in their context. */
#ifndef CVT_RT_CUDA_PINNED_H
#define CVT_RT_CUDA_PINNED_H

#include "scopes.h"

/* A context of `home` is current. */
CUresult cvt_rt_pinned_allocate(cvt_rt_context *home, size_t bytes, void **pointer);

/* Only a block that no work uses any more, an idle one, can be kept. */
void cvt_rt_pinned_free(cvt_rt_context *home, void *pointer, size_t bytes, bool idle);

#endif

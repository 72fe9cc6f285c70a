/* The arrays that a caller would pass: one to read and one to write, in each space. */
#ifndef CVT_RT_TEST_BUFFERS_H
#define CVT_RT_TEST_BUFFERS_H

#include "device.h"

/* What memory holds before anything is written to it. */
#define DIRT 0xa5

/* The space that both kernels and the host reach; and the last one that there is. */
#define SHARED (NOW.has_device ? PINNED : PAGEABLE)
#define FARTHEST (NOW.has_device ? DEVICE : PAGEABLE)

/* Names the space in the failures that follow. */
void cvt_rt_test_mention(cvt_rt_test_space space);

/* Comes before a call with an array there. CUDA itself waits for most pageable ones. */
void cvt_rt_test_stall_for(cvt_rt_test_space space);

void cvt_rt_test_make_buffers(void);
void cvt_rt_test_free_buffers(void);

/* A copy of the bytes in that space, until the next call for it. */
void *cvt_rt_test_input(cvt_rt_test_space space, const void *bytes, size_t n);

/* Dirty room for n bytes, until the next call for that space. */
unsigned char *cvt_rt_test_output(cvt_rt_test_space space, size_t n);

/* Those n bytes on the host, once it is checked that nothing was written around them. It waits
 * only for device memory. */
const unsigned char *cvt_rt_test_collect(cvt_rt_test_space space, size_t n);

/* Dirty room in the shared space, for ROOM numbers. */
size_t *cvt_rt_test_numbers(void);

/* A host copy of memory anywhere. */
void *cvt_rt_test_peek(const void *pointer, size_t bytes);

#endif

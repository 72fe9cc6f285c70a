/* A caller's arrays, brought within reach of a table's loops. */
#ifndef CVT_RT_TABLE_BATCH_H
#define CVT_RT_TABLE_BATCH_H

#include "table_storage.h"

typedef struct cvt_rt_batch_array {
    /* NULL if the call has no such array. */
    const void *pointer;
    /* Whether the loop needs what is there, and whether it changes it. */
    bool read, written;
} cvt_rt_batch_array;

typedef struct cvt_rt_batch {
    cvt_rt_batch_array keys, values, found;
    /* Whether the loop must get all n at once. */
    bool whole;
} cvt_rt_batch;

/* Runs the loop on job.n items, in chunks if an array is out of its reach. It allocates only
 * before the first chunk, so running out of memory changes nothing. */
cvt_status cvt_rt_run_batch(
    const cvt_rt_call *call, const cvt_rt_table *table, cvt_rt_table_loop *loop,
    cvt_rt_table_job job, cvt_rt_batch batch);

/* How many items one run of the loop will get at most. */
size_t cvt_rt_batch_chunk(
    const cvt_rt_call *call, const cvt_rt_table *table, const cvt_rt_table_job *job,
    cvt_rt_batch batch);

/* Checks an array of n items that a caller must give. */
static inline cvt_status cvt_rt_check_array(
    const cvt_rt_call *call, const void *pointer, const char *name, size_t n, size_t size)
{
    size_t bytes = 0;
    if (n > 0 && size > 0) CVT_RT_TRY(cvt_rt_require(call, pointer, name));
    return cvt_rt_bytes_for(call, n, size, &bytes);
}

#endif

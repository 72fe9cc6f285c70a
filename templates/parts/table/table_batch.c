#include "table_batch.h"

#include "core/transfers/copy.h"

#define CHUNK_BYTES ((size_t)32 << 20)

enum { KEYS, VALUES, FOUND, ARRAYS };

typedef struct passage {
    cvt_rt_batch_array array;
    cvt_rt_address address;
    size_t size;
    bool staged;
    cvt_rt_block buffer;
} passage;

/* Returns the chunk. */
static size_t plan(
    const cvt_rt_call *call, const cvt_rt_table *table, const cvt_rt_table_job *job,
    cvt_rt_batch batch, passage *passages)
{
    passages[KEYS] = (passage){.array = batch.keys, .size = call->schema->element->size};
    passages[VALUES] = (passage){.array = batch.values, .size = job->type->shape.value_bytes};
    passages[FOUND] = (passage){.array = batch.found, .size = sizeof(bool)};
    size_t staged_bytes = 0;
    for (passage *p = passages; p < passages + ARRAYS; p++) {
        if (!p->array.pointer) continue;
        p->address = cvt_rt_locate(p->array.pointer);
        p->staged = !cvt_rt_reaches(&table->block.place, p->address);
        if (p->staged) staged_bytes += p->size;
    }
    if (batch.whole || staged_bytes == 0) return job->n;
    return cvt_rt_min(job->n, cvt_rt_max(CHUNK_BYTES / staged_bytes, 1));
}

size_t cvt_rt_batch_chunk(
    const cvt_rt_call *call, const cvt_rt_table *table, const cvt_rt_table_job *job,
    cvt_rt_batch batch)
{
    passage passages[ARRAYS];
    return plan(call, table, job, batch, passages);
}

static unsigned char *reached(const passage *p, size_t first)
{
    if (!p->array.pointer) return NULL;
    return p->staged ? p->buffer.data : p->address.pointer + first * p->size;
}

static cvt_status stage(
    const cvt_rt_call *call, const passage *passages, cvt_rt_direction direction, size_t first,
    size_t n)
{
    for (const passage *p = passages; p < passages + ARRAYS; p++) {
        if (!p->staged) continue;
        const cvt_rt_address callers = cvt_rt_advance(p->address, first * p->size);
        const cvt_rt_address ours = cvt_rt_block_address(&p->buffer);
        if (direction == CVT_RT_UPLOAD && p->array.read)
            CVT_RT_TRY(cvt_rt_copy(call, ours, callers, n * p->size));
        if (direction == CVT_RT_DOWNLOAD && p->array.written)
            CVT_RT_TRY(cvt_rt_copy(call, callers, ours, n * p->size));
    }
    return CVT_OK;
}

static cvt_status run_chunks(
    const cvt_rt_call *call, cvt_rt_table_loop *loop, cvt_rt_table_job job, const passage *passages,
    size_t chunk)
{
    const size_t all = job.n;
    for (size_t first = 0; first < all; first += chunk) {
        job.n = cvt_rt_min(chunk, all - first);
        job.keys = reached(&passages[KEYS], first);
        job.values = reached(&passages[VALUES], first);
        job.found = (bool *)reached(&passages[FOUND], first);
        CVT_RT_TRY(stage(call, passages, CVT_RT_UPLOAD, first, job.n));
        CVT_RT_TRY(loop(call, &job));
        CVT_RT_TRY(stage(call, passages, CVT_RT_DOWNLOAD, first, job.n));
    }
    return CVT_OK;
}

cvt_status cvt_rt_run_batch(
    const cvt_rt_call *call, const cvt_rt_table *table, cvt_rt_table_loop *loop,
    cvt_rt_table_job job, cvt_rt_batch batch)
{
    passage passages[ARRAYS];
    const size_t chunk = plan(call, table, &job, batch, passages);
    cvt_status status = CVT_OK;
    for (passage *p = passages; p < passages + ARRAYS && status == CVT_OK; p++)
        if (p->staged)
            status = cvt_rt_block_borrow(call, &table->block, chunk * p->size, &p->buffer);
    job.table = cvt_rt_table_slots(table);
    if (status == CVT_OK) status = run_chunks(call, loop, job, passages, chunk);
    for (passage *p = passages; p < passages + ARRAYS; p++) cvt_rt_block_release(call, &p->buffer);
    return status;
}

/* Inserting a batch, and growing only as far as its new keys ask. */
#include "table_survey.h"

static cvt_status insert_batch(
    const cvt_rt_call *call, const cvt_rt_table *table, cvt_rt_table_job job, cvt_rt_batch batch)
{
    const cvt_rt_table_loops *loops = cvt_rt_loops_for(table, job.type);
    const cvt_rt_call quiet = cvt_rt_quietly(call);
    job.table = cvt_rt_table_slots(table);
    cvt_rt_block workspace = {0};
    const bool at_once = cvt_rt_batch_chunk(call, table, &job, batch) == job.n;
    const size_t bytes = at_once ? loops->workspace_for(&quiet, &job) : 0;
    if (bytes > 0 && cvt_rt_block_borrow(&quiet, &table->block, bytes, &workspace) == CVT_OK)
        job.workspace = workspace.data;
    const cvt_status status = cvt_rt_run_batch(call, table, loops->insert, job, batch);
    cvt_rt_block_release(call, &workspace);
    return status;
}

/* With room for the estimate's error. */
static size_t grown(size_t capacity, size_t size)
{
    return cvt_rt_max(2 * capacity, size + size / 8);
}

/* Builds the result beside the table, since the capacity is a guess. */
static cvt_status try_capacity(
    const cvt_rt_call *call, cvt_rt_table *table, cvt_rt_table_job job, cvt_rt_batch batch,
    size_t capacity)
{
    cvt_rt_table next;
    CVT_RT_TRY(cvt_rt_table_prepare(call, table, job.type, capacity, &next));
    cvt_status status = insert_batch(call, &next, job, batch);
    if (status == CVT_OK && !job.sure_of_room) {
        cvt_rt_table_counters counters;
        status = cvt_rt_table_fetch_counters(call, &next, &counters);
        if (status == CVT_OK && counters.refused > 0) status = CVT_ERROR_FULL;
    }
    return cvt_rt_table_finish(call, table, &next, status);
}

/* A table that is worn is rehashed first. That only saves time, so it may lack the memory. */
static cvt_status insert_in_place(
    const cvt_rt_call *call, cvt_rt_table *table, cvt_rt_table_job job, cvt_rt_batch batch,
    bool worn)
{
    const cvt_status status =
        worn ? cvt_rt_table_rebuild(call, table, job.type, table->capacity) : CVT_OK;
    if (status != CVT_OK && status != CVT_ERROR_MEMORY) return status;
    return insert_batch(call, table, job, batch);
}

/* A table that is built anew has no tombstones, so it needs no rehash of its own. */
static cvt_status insert_growing(
    const cvt_rt_call *call, cvt_rt_table *table, cvt_rt_table_job job, cvt_rt_batch batch,
    size_t size, bool worn)
{
    cvt_rt_survey survey;
    CVT_RT_TRY(cvt_rt_take_survey(call, table, job, batch, &survey));
    if (survey.absent == 0) return CVT_OK;
    if (size + survey.absent <= table->capacity)
        return insert_in_place(call, table, job, batch, worn);

    const size_t distinct = cvt_rt_estimate_distinct(&survey);
    const bool may_fit = size + distinct - distinct / 6 <= table->capacity;
    size_t capacity = may_fit ? table->capacity : grown(table->capacity, size + distinct);
    for (;; capacity = grown(capacity, size + distinct)) {
        job.sure_of_room = size + survey.absent <= capacity;
        const cvt_status status = try_capacity(call, table, job, batch, capacity);
        if (status != CVT_ERROR_FULL) return status;
    }
}

/* Tombstones stand where empty slots would end a search. At the default load they level off
 * below this share, so only denser tables pay for rebuilding. */
static bool is_worn(
    const cvt_rt_table *table, const cvt_rt_table_type *type, const cvt_rt_table_counters *counters)
{
    const size_t spare_slots = table->buckets * type->shape.bucket_slots - table->capacity;
    size_t tombstones = 0;
    for (unsigned shard = 0; shard < CVT_RT_SHARDS; shard++)
        tombstones += (size_t)counters->shards[shard].tombstones;
    return tombstones > spare_slots / 4;
}

cvt_status cvt_rt_table_insert(
    cvt_rt_call call, cvt_rt_table *table, const cvt_rt_table_type *type, const void *keys,
    const void *values, size_t n)
{
    CVT_RT_TRY(cvt_rt_begin(&call, table, CVT_RT_WAITS));
    CVT_RT_TRY(cvt_rt_check_array(&call, keys, "keys", n, call.schema->element->size));
    CVT_RT_TRY(cvt_rt_check_array(&call, values, "values", n, type->shape.value_bytes));
    if (n == 0) return CVT_OK;

    cvt_rt_table_counters counters;
    CVT_RT_TRY(cvt_rt_table_fetch_counters(&call, table, &counters));
    const bool worn = is_worn(table, type, &counters);
    const size_t size = cvt_rt_tickets_kept(&counters);
    const cvt_rt_table_job job = {.type = type, .n = n, .sure_of_room = true};
    const cvt_rt_batch batch = {.keys = {keys, .read = true}, .values = {values, .read = true}};
    if (size + n <= table->capacity) return insert_in_place(&call, table, job, batch, worn);
    return insert_growing(&call, table, job, batch, size, worn);
}

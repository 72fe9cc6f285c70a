/* The loops over a table in memory that the host works on. */
#include "table_loops.h"

static unsigned char *key_at(const cvt_rt_call *call, const cvt_rt_table_job *job, size_t i)
{
    return job->keys + i * call->schema->element->size;
}

static unsigned char *value_at(const cvt_rt_table_job *job, size_t i)
{
    return job->values ? job->values + i * job->type->shape.value_bytes : NULL;
}

/* Calls `visit` with each key's words. */
static cvt_status for_each_key(
    const cvt_rt_call *call, const cvt_rt_table_job *job,
    void (*visit)(const cvt_rt_table_job *job, const uint32_t *key, size_t i))
{
    uint32_t key[cvt_rt_key_words(job->type->shape)];
    for (size_t i = 0; i < job->n; i++) {
        job->type->pack(key, key_at(call, job, i));
        visit(job, key, i);
    }
    return CVT_OK;
}

static size_t workspace_for(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    (void)call;
    (void)job;
    return 0;
}

static void insert_one(const cvt_rt_table_job *job, const uint32_t *key, size_t i)
{
    cvt_rt_insert_key(job->type->shape, job->table, key, value_at(job, i), job->sure_of_room, NULL);
}

static cvt_status insert(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    for_each_key(call, job, insert_one);
    cvt_rt_settle_tickets(job->table.counters);
    return CVT_OK;
}

static void find_one(const cvt_rt_table_job *job, const uint32_t *key, size_t i)
{
    const bool found = cvt_rt_find_key(job->type->shape, job->table, key, value_at(job, i), false);
    if (job->found) job->found[i] = found;
}

static cvt_status find(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    return for_each_key(call, job, find_one);
}

static void erase_one(const cvt_rt_table_job *job, const uint32_t *key, size_t i)
{
    (void)i;
    cvt_rt_erase_key(job->type->shape, job->table, key);
}

static cvt_status erase(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    return for_each_key(call, job, erase_one);
}

static void survey_one(const cvt_rt_table_job *job, const uint32_t *key, size_t i)
{
    (void)i;
    if (cvt_rt_find_key(job->type->shape, job->table, key, NULL, false)) return;
    cvt_rt_survey *sums = job->workspace;
    const uint64_t hash = cvt_rt_hash(job->type->shape, job->table, key);
    uint32_t *rank = &sums->ranks[hash % CVT_RT_SURVEY_RANKS];
    if (*rank < cvt_rt_rank_of(hash)) *rank = cvt_rt_rank_of(hash);
    sums->absent++;
}

static cvt_status survey(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    return for_each_key(call, job, survey_one);
}

/* Finds the first live slot from number *next on, and moves *next past it. */
static bool next_live(cvt_rt_shape shape, cvt_rt_slots table, size_t *next, cvt_rt_slot *slot)
{
    while (*next < (table.buckets + 1) * shape.bucket_slots) {
        const size_t number = (*next)++;
        *slot = cvt_rt_read_slot(
            shape, table, number / shape.bucket_slots, (unsigned)(number % shape.bucket_slots));
        if (cvt_rt_is_live(shape, slot->word)) return true;
    }
    return false;
}

static cvt_status gather(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    const cvt_rt_shape shape = job->type->shape;
    cvt_rt_slot slot;
    uint32_t room[2];
    for (size_t i = 0, next = 0; i < job->n && next_live(shape, job->table, &next, &slot); i++) {
        if (job->keys)
            job->type->unpack(key_at(call, job, i), cvt_rt_key_of(shape, job->table, slot, room));
        if (job->values) cvt_rt_read_value(shape, job->table, slot, value_at(job, i), false);
    }
    return CVT_OK;
}

static cvt_status rehash(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    (void)call;
    const cvt_rt_shape shape = job->type->shape;
    cvt_rt_slot slot;
    uint32_t room[2];
    for (size_t next = 0; next_live(shape, job->source, &next, &slot);)
        cvt_rt_insert_key(
            shape, job->table, cvt_rt_key_of(shape, job->source, slot, room),
            cvt_rt_value_at(shape, job->source, slot), true, NULL);
    cvt_rt_settle_tickets(job->table.counters);
    return CVT_OK;
}

const cvt_rt_table_loops cvt_rt_host_table_loops = {workspace_for, insert, find,   erase,
                                                    survey,        gather, rehash, NULL};

// The kernels that insert a batch as it comes, one thread for each key.
#ifndef CVT_RT_CUDA_TABLE_INSERTS_CUH
#define CVT_RT_CUDA_TABLE_INSERTS_CUH

#include "table_kernels.cuh"

namespace cvt_rt_cuda {

// Returns whether the key is new.
template <class Table>
__device__ __forceinline__ bool merge_pair(
    const cvt_rt_table_job &job, const uint32_t *key, const void *value, bool sure_of_room)
{
    cvt_rt_slot slot;
    const cvt_insertion result =
        cvt_rt_insert_key(Table::shape(), job.table, key, value, sure_of_room, &slot);
    if (result == CVT_PRESENT && job.merging == CVT_RT_PUT_VALUES)
        cvt_rt_put_value(Table::shape(), job.table, slot, value);
    if (result == CVT_PRESENT && job.merging == CVT_RT_ADD_VALUES)
        Table::add(cvt_rt_value_at(Table::shape(), job.table, slot), value);
    return result == CVT_INSERTED;
}

// Where keys repeat, most are present by their turn. So a thread reads its value only to store it,
// and leaves a key that follows its equal to that one's thread.
template <class Table, bool SureOfRoom>
static __global__ void insert_each(cvt_rt_table_job job)
{
    for (size_t i = thread_number(); i < job.n; i += thread_count()) {
        const packed_key<Table> key(job, i), previous(job, i > 0 ? i - 1 : 0);
        bool superfluous = i > 0 && job.merging != CVT_RT_ADD_VALUES;
        for (unsigned at = 0; at < Table::key_words; at++)
            superfluous &= key.words[at] == previous.words[at];
        if (superfluous) continue;
        const void *value = Table::has_values ? values_of<Table>(job) + i : nullptr;
        if (merge_pair<Table>(job, key.words, value, SureOfRoom) && SureOfRoom)
            cvt_rt_count_new_key(job.table);
    }
}

// What check_and_insert writes for the host.
enum verdict : uint32_t { has_room = 1, lacks_room };

// In counters->progress, a finished block counts this much, and a new key 1.
constexpr uint64_t finished_block = uint64_t(1) << 32;

static_assert(CVT_RT_SHARDS == warp_threads, "a warp reads the shards together");

__device__ inline size_t sum_over_warp(size_t number)
{
    for (unsigned bits = 1; bits < warp_threads; bits *= 2)
        number += CVT_RT_FROM_PARTNER(CVT_RT_ALL_LANES, number, bits);
    return number;
}

static __global__ void settle_tickets(cvt_rt_table_counters *counters)
{
    cvt_rt_settle_shard(
        counters, threadIdx.x, sum_over_warp(size_t(counters->shards[threadIdx.x].kept)));
}

// A warp takes the retries of all its keys in turn, so a few keys go in sooner over many warps.
static inline unsigned spacing_for(size_t n)
{
    constexpr size_t enough_threads = 1 << 16;
    unsigned spacing = 0;
    while (spacing < 4 && n << (spacing + 1) <= enough_threads) spacing++;
    return spacing;
}

// All blocks come to the same verdict, since only the last to finish changes the size, and
// tombstones only get fewer. One thread in 2^spacing has a key.
template <class Table>
static __global__ void check_and_insert(cvt_rt_table_job job, unsigned spacing, uint32_t *for_host)
{
    const size_t i = lesser(thread_number() >> spacing, job.n - 1);
    const packed_key<Table> key(job, i);
    const typename Table::value none = {};
    const copy_if_small<typename Table::value> value(
        Table::has_values ? values_of<Table>(job)[i] : none);

    cvt_rt_table_counters *counters = job.table.counters;
    __shared__ size_t size;
    bool declined = false;
    if (threadIdx.x < CVT_RT_SHARDS) {
        const size_t tombstones = size_t(counters->shards[threadIdx.x].tombstones);
        const size_t kept = sum_over_warp(size_t(counters->shards[threadIdx.x].kept));
        declined = cvt_rt_is_worn(Table::shape(), job.table, sum_over_warp(tombstones)) ||
            kept + job.n > job.table.capacity;
        if (threadIdx.x == 0) size = kept;
        if (thread_number() == 0) cvt_rt_store_word(for_host, 4, declined ? lacks_room : has_room);
    }
    if (__syncthreads_or(declined)) return;

    const unsigned new_keys = unsigned(__syncthreads_count(
        thread_number() == i << spacing && merge_pair<Table>(job, key.words, &value.here, true)));
    if (threadIdx.x >= CVT_RT_SHARDS) return;
    uint64_t progress = finished_block + new_keys;
    if (threadIdx.x == 0) progress += cvt_rt_atomic_add_u64(&counters->progress, progress);
    progress = CVT_RT_FROM_LANE(CVT_RT_ALL_LANES, progress, 0);
    if (progress / finished_block != gridDim.x) return;
    cvt_rt_settle_shard(counters, threadIdx.x, size + progress % finished_block);
    if (threadIdx.x == 0) counters->progress = 0;
}

// A later kernel reads the numbers, when all have been written.
template <class Table>
static __global__ void number_new_keys(cvt_rt_table_job job)
{
    auto *numbered = static_cast<cvt_rt_list_counters *>(job.workspace);
    for (size_t first = thread_number() - threadIdx.x; first < job.n; first += thread_count()) {
        const size_t i = first + threadIdx.x;
        uint64_t number = 0;
        cvt_rt_slot slot;
        const bool is_new = i < job.n &&
            cvt_rt_insert_key(
                Table::shape(), job.table, packed_key<Table>(job, i).words, &number,
                job.sure_of_room, &slot) == CVT_INSERTED;
        cvt_rt_block_push push = cvt_rt_block_push_begin(numbered, job.table.capacity, is_new);
        cvt_rt_block_push_round(&push, is_new);
        if (!is_new) continue;
        number = job.first + push.first + push.slot;
        cvt_rt_put_value(Table::shape(), job.table, slot, &number);
        if (job.sure_of_room) cvt_rt_count_new_key(job.table);
    }
}

} // namespace cvt_rt_cuda

#endif

// Inserting a large batch into a large table, one partition of the table at a time.
//
// Inserted as they come, keys cost a random read and a random write of device memory each. Sorted
// into a bin for each partition first, they meet their buckets in the L2 cache.
#ifndef CVT_RT_CUDA_TABLE_PARTITIONS_CUH
#define CVT_RT_CUDA_TABLE_PARTITIONS_CUH

#include "table_inserts.cuh"

namespace cvt_rt_cuda {

constexpr unsigned partitions_per_cache = 4;
constexpr unsigned prefetch_partitions_ahead = 1;
// Also the threads of a block that sorts.
constexpr unsigned max_partitions = 512;
// How many such blocks share a multiprocessor.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 750
constexpr unsigned sorting_blocks = 2;
#else
constexpr unsigned sorting_blocks = 3;
#endif
constexpr size_t max_binned_bytes = size_t(1) << 30;
constexpr unsigned max_item_words = 4;

// A batch that often repeats its keys hits the cache as it is. A sample tells.
constexpr unsigned sample_keys = 1U << 16;
constexpr unsigned sample_bits = 1U << 23;
constexpr unsigned max_sample_repeats = sample_keys / 64;
constexpr unsigned few_distinct = 1024;
// Fewer keys do not repay the two waits.
constexpr size_t min_pass = 5 << 20;

// The start of the workspace. The bins follow it.
struct alignas(256) bin_counters {
    unsigned sizes[max_partitions];
    unsigned repeats;
    unsigned sampled[sample_bits / 32];
};

struct bin_plan {
    // Zero where binning does not pay.
    unsigned partitions;
    // The items that one bin holds, and that one pass takes.
    unsigned room;
    size_t pass;
};

// A key's words, then its value.
template <class Table>
constexpr unsigned item_words = Table::key_words +
    (Table::has_values ? unsigned(sizeof(typename Table::value) + 3) / 4 : 0);

template <class Table>
struct alignas(item_words<Table> == 3 ? 4 : 4 * item_words<Table>) bin_item {
    uint32_t words[item_words<Table>];
};

template <class Table>
constexpr unsigned items_per_thread = item_words<Table> <= 2 ? 8 : 4;

template <class Table>
static bin_plan plan_bins(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    const size_t cache = job->n < min_pass || !job->sure_of_room ? 0 : shared_cache_bytes(call);
    if (cache == 0) return {};

    const size_t table_bytes = job->table.buckets * Table::shape().bucket_bytes;
    const size_t passes = (job->n * sizeof(bin_item<Table>) - 1) / max_binned_bytes + 1;
    const size_t pass = (job->n - 1) / passes + 1;
    const size_t cache_bytes = cvt_rt_max(cache, size_t(1) << 20);
    const size_t partitions =
        cvt_rt_min(table_bytes * partitions_per_cache / cache_bytes, max_partitions);
    // It pays when the table is well beyond the cache, and every line of it is likely to be used.
    if (table_bytes < 2 * cache_bytes || table_bytes / partitions > cache_bytes / 2) return {};
    if (pass < table_bytes / 64 || pass < min_pass) return {};
    const size_t room =
        cvt_rt_round_up(pass / partitions + pass / partitions / 64 + 1024, block_threads);
    return {unsigned(partitions), unsigned(room), pass};
}

// Half of the sample is spread over the batch. The rest is one stretch, for keys that come in runs.
template <class Table>
static __global__ void count_repeats(cvt_rt_table_job job)
{
    constexpr size_t half = sample_keys / 2;
    const size_t k = thread_number();
    const packed_key<Table> key(job, k < half ? k * (job.n / half) : job.n / 2 + (k - half));
    const unsigned bit = unsigned(cvt_rt_hash(Table::shape(), job.table, key.words) % sample_bits);
    auto *counters = static_cast<bin_counters *>(job.workspace);
    const bool first_in_warp = threadIdx.x % warp_threads == 0;
    const bool as_neighbour = CVT_RT_FROM_BELOW(CVT_RT_ALL_LANES, bit, 1) == bit && !first_in_warp;
    const int repeats = __syncthreads_count(
        as_neighbour ||
        (cvt_rt_atomic_or_u32(&counters->sampled[bit / 32], 1U << bit % 32) >> bit % 32 & 1));
    if (threadIdx.x == 0) cvt_rt_atomic_add_u32(&counters->repeats, unsigned(repeats));
}

template <class Table>
__device__ __forceinline__ bin_item<Table> *bin_of(
    const cvt_rt_table_job &job, bin_plan plan, unsigned partition)
{
    auto *bins =
        reinterpret_cast<bin_item<Table> *>(static_cast<bin_counters *>(job.workspace) + 1);
    return bins + size_t(partition) * plan.room;
}

template <class Table>
__device__ __forceinline__ void insert_item(const cvt_rt_table_job &job, bin_item<Table> item)
{
    if (merge_pair<Table>(job, item.words, item.words + Table::key_words, true))
        cvt_rt_count_new_key(job.table);
}

template <class Table>
__device__ __forceinline__ bin_item<Table> item_at(const cvt_rt_table_job &job, size_t i)
{
    bin_item<Table> item = {};
    const packed_key<Table> key(job, i);
    memcpy(item.words, key.words, sizeof key.words);
    if constexpr (Table::has_values) {
        const auto value = values_of<Table>(job)[i];
        memcpy(item.words + Table::key_words, &value, sizeof value);
    }
    return item;
}

// A block groups its tile by partition in shared memory, so that it writes to each bin in one run.
// What a bin has no room for is inserted at once.
template <class Table>
static __global__ void __launch_bounds__(max_partitions, sorting_blocks)
    sort_into_bins(cvt_rt_table_job job, bin_plan plan)
{
    constexpr unsigned each = items_per_thread<Table>;
    constexpr unsigned tile = each * max_partitions;
    __shared__ bin_item<Table> grouped[tile];
    __shared__ uint16_t partition_at[tile];
    // A partition's count, then its start in the tile; and from there to its place in the bin.
    __shared__ unsigned starts[max_partitions], shifts[max_partitions], total;

    const size_t first = size_t(blockIdx.x) * tile;
    const unsigned n = job.n - first < tile ? unsigned(job.n - first) : tile;
    starts[threadIdx.x] = 0;
    if (threadIdx.x == 0) total = 0;
    bin_item<Table> items[each];
#pragma unroll
    for (unsigned k = 0; k < each; k++)
        items[k] = item_at<Table>(job, first + min(k * max_partitions + threadIdx.x, n - 1));
    __syncthreads();

    // The rank within the partition, times max_partitions, plus the partition.
    unsigned places[each];
#pragma unroll
    for (unsigned k = 0; k < each; k++) {
        const uint64_t hash = cvt_rt_hash(Table::shape(), job.table, items[k].words);
        places[k] = __umulhi(unsigned(hash >> 32), plan.partitions);
        if (k * max_partitions + threadIdx.x < n)
            places[k] += cvt_rt_atomic_add_u32(&starts[places[k]], 1U) * max_partitions;
    }
    __syncthreads();

    if (const unsigned count = starts[threadIdx.x]) {
        unsigned *size = &static_cast<bin_counters *>(job.workspace)->sizes[threadIdx.x];
        const unsigned start = cvt_rt_atomic_add_u32(&total, count);
        starts[threadIdx.x] = start;
        shifts[threadIdx.x] = cvt_rt_atomic_add_u32(size, count) - start;
    }
    __syncthreads();

#pragma unroll
    for (unsigned k = 0; k < each; k++) {
        if (k * max_partitions + threadIdx.x >= n) break;
        const unsigned at = starts[places[k] % max_partitions] + places[k] / max_partitions;
        grouped[at] = items[k];
        partition_at[at] = uint16_t(places[k] % max_partitions);
    }
    __syncthreads();

#pragma unroll 1
    for (unsigned at = threadIdx.x; at < n; at += max_partitions) {
        const unsigned in_bin = shifts[partition_at[at]] + at;
        if (in_bin < plan.room)
            bin_of<Table>(job, plan, partition_at[at])[in_bin] = grouped[at];
        else
            insert_item<Table>(job, grouped[at]);
    }
}

// Blocks start in order, a row of the grid for each partition. Each also fetches its share of a
// later partition, since memory is read fastest in order.
template <class Table>
static __global__ void insert_bins(cvt_rt_table_job job, bin_plan plan, size_t lines_per_block)
{
    const size_t block = size_t(blockIdx.y + prefetch_partitions_ahead) * gridDim.x + blockIdx.x;
    const size_t table_bytes = job.table.buckets * Table::shape().bucket_bytes;
    const size_t end = (block + 1) * lines_per_block >> 16;
    for (size_t line = (block * lines_per_block >> 16) + threadIdx.x;
         line < end && line * 64 < table_bytes; line += blockDim.x)
        cvt_rt_prefetch(cvt_rt_bucket(Table::shape(), job.table, 0) + line * 64);

    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < static_cast<const bin_counters *>(job.workspace)->sizes[blockIdx.y])
        insert_item<Table>(job, bin_of<Table>(job, plan, blockIdx.y)[i]);
}

template <class Table>
static cvt_status insert_pass(const cvt_rt_call *call, const cvt_rt_table_job &job, bin_plan plan)
{
    const shape tiles = {
        blocks_for(job.n, items_per_thread<Table> * max_partitions), max_partitions};
    const shape bins = {dim3(plan.room / block_threads, plan.partitions)};
    // In 65536ths.
    const size_t lines_per_block =
        (job.table.buckets * Table::shape().bucket_bytes / 64 << 16) / bins.grid.x / bins.grid.y;
    CVT_RT_TRY(launch(call, sort_into_bins<Table>, tiles, job, plan));
    return launch(call, insert_bins<Table>, bins, job, plan, lines_per_block);
}

// Samples the batch, and waits to see which way suits it.
template <class Table>
static cvt_status insert_large(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    const bin_plan plan = plan_bins<Table>(call, job);
    auto *counters = static_cast<bin_counters *>(job->workspace);
    unsigned repeats = 0;
    CVT_RT_TRY(cvt_rt_device_kernels()->zero(call, counters, sizeof *counters));
    CVT_RT_TRY(launch(call, count_repeats<Table>, {blocks_for(sample_keys)}, *job));
    CVT_RT_TRY(cvt_rt_table_fetch(call, &repeats, &counters->repeats, sizeof repeats));
    // With very few distinct keys, starting a thread takes longer than its key does.
    const size_t keys_per_block = (sample_keys - repeats < few_distinct ? 4 : 1) * block_threads;
    if (plan.partitions == 0 || repeats > max_sample_repeats)
        return launch(call, insert_each<Table, true>, {blocks_for(job->n, keys_per_block)}, *job);

    for (size_t first = 0; first < job->n; first += plan.pass) {
        cvt_rt_table_job part = *job;
        part.n = cvt_rt_min(plan.pass, job->n - first);
        part.keys += first * sizeof(typename Table::key);
        if (Table::has_values) part.values += first * sizeof(typename Table::value);
        if (first > 0)
            CVT_RT_TRY(cvt_rt_device_kernels()->zero(call, counters, sizeof counters->sizes));
        CVT_RT_TRY(insert_pass<Table>(call, part, plan));
    }
    return CVT_OK;
}

} // namespace cvt_rt_cuda

#endif

// Checking indices, and choosing among equal ones so that no element is written by halves.
#ifndef CVT_RT_CUDA_GATHER_CUH
#define CVT_RT_CUDA_GATHER_CUH

#include "core/backend/kernels.h"
#include "move.cuh"

namespace cvt_rt_cuda {

static __global__ void note_bad_index(const size_t *indices, size_t n, size_t limit, size_t *bad)
{
    for (size_t i = thread_number(); i < n; i += thread_count())
        if (indices[i] >= limit) cvt_rt_atomic_min_u64(bad, i);
}

static cvt_status find_bad_index(
    const cvt_rt_call *call, const size_t *indices, size_t n, size_t limit, size_t *bad)
{
    const size_t none = CVT_RT_NOWHERE;
    CVT_RT_TRY(cvt_rt_device_kernels()->fill(call, bad, &none, sizeof none, 1));
    return launch(call, note_bad_index, {blocks_for(n, 4 * block_threads)}, indices, n, limit, bad);
}

// Every block checks all indices for itself, so none writes anything if one is bad.
static __global__ void __launch_bounds__(few_threads) check_and_gather(
    cvt_rt_few_columns columns, const size_t *indices, unsigned n, size_t limit, size_t *bad)
{
    constexpr unsigned none = CVT_RT_FEW;
    __shared__ unsigned first_bad;
    if (threadIdx.x == 0) first_bad = none;
    unsigned mine = none;
#pragma unroll
    for (unsigned k = CVT_RT_FEW / few_threads; k > 0; k--) {
        const unsigned i = (k - 1) * few_threads + threadIdx.x;
        const size_t index = i < n ? indices[i] : 0;
        mine = index < limit ? mine : i;
    }
    __syncthreads();
    if (mine != none) cvt_rt_atomic_min_u32(&first_bad, mine);
    __syncthreads();
    if (thread_number() == 0) *bad = first_bad == none ? CVT_RT_NOWHERE : first_bad;
    if (first_bad != none) return;

    for (unsigned c = 0; c < columns.count; c++) {
        const cvt_rt_few_column column = columns.each[c];
        for (unsigned j = unsigned(thread_number()); j < n * column.words;
             j += unsigned(thread_count())) {
            const size_t from = indices[j / column.words] * column.words + j % column.words;
            copy_word(
                column.dst + size_t(j) * column.word, column.src + from * column.word, column.word);
        }
    }
}

static cvt_status gather_few(
    const cvt_rt_call *call, const cvt_rt_few_columns *columns, const size_t *indices, size_t n,
    size_t limit, size_t *bad)
{
    size_t most_words = 1;
    for (unsigned c = 0; c < columns->count; c++)
        most_words = cvt_rt_max(most_words, n * columns->each[c].words);
    return launch(
        call, check_and_gather, {blocks_for(most_words, few_threads), few_threads}, *columns,
        indices, unsigned(n), limit, bad);
}

// For each index, one more than the last position that has it. Few indices into a large container
// are hashed, so that the table's size follows their number.
struct claims {
    size_t *slots;
    size_t count;
    bool hashed;

    __device__ size_t home(size_t index) const
    {
        return hashed ? cvt_rt_high_product(index * 0x9e3779b97f4a7c15U, count) : index;
    }
    __device__ size_t after(size_t slot) const { return slot + 1 < count ? slot + 1 : 0; }
};

static __global__ void claim_indices(claims table, const size_t *indices, size_t n)
{
    for (size_t i = thread_number(); i < n; i += thread_count()) {
        const size_t index = indices[i];
        size_t slot = table.home(index);
        while (table.hashed) {
            const size_t holder = cvt_rt_compare_exchange(&table.slots[slot], 8, 0, i + 1);
            if (holder == 0 || indices[holder - 1] == index) break;
            slot = table.after(slot);
        }
        cvt_rt_atomic_max_u64(&table.slots[slot], i + 1);
    }
}

// The table names only winners, whose indices stay, so the losers' can be overwritten meanwhile.
static __global__ void drop_losers(claims table, size_t *indices, size_t n)
{
    for (size_t i = thread_number(); i < n; i += thread_count()) {
        const size_t index = indices[i];
        size_t slot = table.home(index);
        while (table.hashed && indices[table.slots[slot] - 1] != index) slot = table.after(slot);
        if (table.slots[slot] != i + 1) indices[i] = CVT_RT_NOWHERE;
    }
}

static cvt_status settle_repeats(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, size_t *indices, size_t n, size_t limit)
{
    const claims table = {
        static_cast<size_t *>(workspace->data), cvt_rt_min(2 * n, limit), 2 * n < limit};
    workspace->bytes = table.count * sizeof *table.slots;
    if (!table.slots) return CVT_OK;
    CVT_RT_TRY(cvt_rt_device_kernels()->zero(call, table.slots, workspace->bytes));
    CVT_RT_TRY(launch(call, claim_indices, {blocks_for(n)}, table, indices, n));
    return launch(call, drop_losers, {blocks_for(n)}, table, indices, n);
}

static cvt_status scatter(
    const cvt_rt_call *call, unsigned char *dst, const unsigned char *src, size_t size,
    const size_t *indices, size_t n)
{
    return move_items<true>(
        call, dst, src, size, {const_cast<size_t *>(indices), sizeof *indices}, n);
}

} // namespace cvt_rt_cuda

#endif

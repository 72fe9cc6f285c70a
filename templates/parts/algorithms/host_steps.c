/* The host's steps that select and move elements, and the table of all its steps. */
#include "host_steps.h"

/* Each thread of a scatter reads every index, so more of them would gain little. */
#define MOST_SCATTERING_THREADS 8
/* A thread owns runs of this many items, which share no cache line with another's. */
#define OWNED_RUN 64
#define INDICES_AT_A_TIME 512

static size_t slices_to_move(size_t n, size_t size)
{
    return cvt_rt_slice_count(n * cvt_rt_max(size / sizeof(size_t), 1));
}

typedef struct moving {
    unsigned char *dst;
    const unsigned char *src;
    size_t size;
    cvt_rt_indices indices;
    /* For a scatter: how many indices there are, and a power of two of threads. */
    size_t n, owners;
} moving;

static void copy_slice(void *argument, cvt_rt_slice slice)
{
    const moving *job = argument;
    memcpy(job->dst + slice.first, job->src + slice.first, slice.end - slice.first);
}

void cvt_rt_host_copy(void *dst, const void *src, size_t bytes)
{
    moving job = {.dst = dst, .src = src};
    /* memcpy is fastest on few, long pieces. */
    const size_t slices = cvt_rt_min(slices_to_move(1, bytes), cvt_rt_host_threads());
    cvt_rt_run_slices(bytes, slices, copy_slice, &job);
}

typedef struct comparing {
    unsigned char *flags;
    cvt_rt_numbers numbers;
    size_t length;
} comparing;

static void flag_changes_in_slice(void *argument, cvt_rt_slice slice)
{
    const comparing job = *(const comparing *)argument;
    const cvt_rt_number_type type = job.numbers.type;
    for (size_t i = cvt_rt_max(slice.first, 1); i < slice.end; i++) {
        const unsigned char *at = job.numbers.first + i * job.numbers.stride;
        for (size_t j = 0; j < job.length && !job.flags[i]; j++, at += type.size) {
            const uint64_t own = cvt_rt_load_bits(at, type.size);
            const uint64_t previous = cvt_rt_load_bits(at - job.numbers.stride, type.size);
            job.flags[i] = cvt_rt_sort_key(type, own, CVT_ASCENDING) !=
                cvt_rt_sort_key(type, previous, CVT_ASCENDING);
        }
    }
}

static cvt_status flag_changes(
    const cvt_rt_call *call, unsigned char *flags, cvt_rt_numbers numbers, size_t length)
{
    (void)call;
    comparing job = {flags, numbers, length};
    cvt_rt_run_slices(
        numbers.n, cvt_rt_slice_count(numbers.n * length), flag_changes_in_slice, &job);
    return CVT_OK;
}

typedef struct listing {
    const unsigned char *flags;
    size_t live;
    bool rest;
    cvt_rt_indices indices;
    /* Where each slice's indices start, and then where the last one's end. */
    size_t *starts;
    size_t count;
} listing;

static void count_flags_in_slice(void *argument, cvt_rt_slice slice)
{
    const listing *job = argument;
    const size_t end = cvt_rt_min(slice.end, job->live);
    size_t count = 0;
    for (size_t i = slice.first; i < end; i++) count += job->flags[i] != 0;
    job->starts[slice.number + 1] = count;
}

/* With no branch on a flag: an index that is not wanted is overwritten by the next. */
static void list_flags_in_slice(void *argument, cvt_rt_slice slice)
{
    const listing job = *(const listing *)argument;
    const size_t first = job.starts[slice.number];
    const size_t end = job.starts[slice.number + 1];
    for (size_t i = slice.first, at = first; at < end; i++) {
        cvt_rt_set_index(job.indices, at, i);
        at += job.flags[i] != 0;
    }
    const size_t rest_end = job.rest ? job.count + slice.end - end : 0;
    for (size_t i = slice.first, at = job.count + slice.first - first; at < rest_end; i++) {
        cvt_rt_set_index(job.indices, at, i);
        at += i >= job.live || job.flags[i] == 0;
    }
}

static cvt_status find_flagged(
    const cvt_rt_call *call, cvt_rt_workspace *workspace, cvt_rt_flags flags, bool rest,
    cvt_rt_indices indices, size_t *count)
{
    (void)call;
    const size_t slices = cvt_rt_slice_count(flags.n);
    if (!workspace->data) {
        workspace->bytes = (slices + 1) * sizeof(size_t);
        return CVT_OK;
    }
    const size_t live = cvt_rt_live_size(flags.n, flags.live);
    listing job = {flags.bytes, live, rest, indices, workspace->data, 0};
    cvt_rt_run_slices(flags.n, slices, count_flags_in_slice, &job);
    job.starts[0] = 0;
    for (size_t s = 0; s < slices; s++) job.starts[s + 1] += job.starts[s];
    *count = job.count = job.starts[slices];
    cvt_rt_run_slices(flags.n, slices, list_flags_in_slice, &job);
    return CVT_OK;
}

static cvt_status select_few(
    const cvt_rt_call *call, const cvt_rt_few_columns *columns, cvt_rt_flags flags, size_t *count)
{
    (void)call;
    uint16_t sources[CVT_RT_FEW];
    const size_t live = cvt_rt_live_size(flags.n, flags.live);
    size_t kept = 0;
    for (size_t i = 0; i < live; i++) {
        sources[kept] = (uint16_t)i;
        kept += flags.bytes[i] != 0;
    }
    for (size_t c = 0; c < columns->count; c++) {
        const cvt_rt_few_column column = columns->each[c];
        const size_t size = (size_t)column.word * column.words;
        for (size_t i = 0; i < kept; i++)
            if (sources[i] != i)
                cvt_rt_copy_item(column.dst + i * size, column.src + sources[i] * size, size);
    }
    *count = kept;
    return CVT_OK;
}

typedef struct checking {
    const size_t *indices;
    size_t limit;
    size_t first_bad[CVT_RT_MAX_SLICES];
} checking;

static void check_slice(void *argument, cvt_rt_slice slice)
{
    checking *job = argument;
    size_t i = slice.first;
    while (i < slice.end && job->indices[i] < job->limit) i++;
    job->first_bad[slice.number] = i < slice.end ? i : CVT_RT_NOWHERE;
}

static cvt_status find_bad_index(
    const cvt_rt_call *call, const size_t *indices, size_t n, size_t limit, size_t *position)
{
    (void)call;
    const size_t slices = cvt_rt_slice_count(n);
    checking job;
    job.indices = indices;
    job.limit = limit;
    cvt_rt_run_slices(n, slices, check_slice, &job);
    *position = CVT_RT_NOWHERE;
    for (size_t s = 0; s < slices; s++) *position = cvt_rt_min(*position, job.first_bad[s]);
    return CVT_OK;
}

static void gather_slice(void *argument, cvt_rt_slice slice)
{
    const moving job = *(const moving *)argument;
    for (size_t i = slice.first; i < slice.end; i++)
        cvt_rt_copy_item(
            job.dst + i * job.size, job.src + cvt_rt_index_at(job.indices, i) * job.size, job.size);
}

static cvt_status gather(
    const cvt_rt_call *call, unsigned char *dst, const unsigned char *src, size_t size,
    cvt_rt_indices indices, size_t n)
{
    (void)call;
    moving job = {.dst = dst, .src = src, .size = size, .indices = indices};
    cvt_rt_run_slices(n, slices_to_move(n, size), gather_slice, &job);
    return CVT_OK;
}

static cvt_status gather_few(
    const cvt_rt_call *call, const cvt_rt_few_columns *columns, const size_t *indices, size_t n,
    size_t limit, size_t *position)
{
    const cvt_rt_indices wide = {(void *)indices, sizeof *indices};
    CVT_RT_TRY(find_bad_index(call, indices, n, limit, position));
    for (size_t c = 0; c < columns->count && *position == CVT_RT_NOWHERE; c++) {
        const cvt_rt_few_column column = columns->each[c];
        const size_t size = (size_t)column.word * column.words;
        CVT_RT_TRY(gather(call, column.dst, column.src, size, wide, n));
    }
    return CVT_OK;
}

static void widen_slice(void *argument, cvt_rt_slice slice)
{
    const moving job = *(const moving *)argument;
    size_t *wide = (void *)job.dst;
    for (size_t i = slice.first; i < slice.end; i++) wide[i] = cvt_rt_index_at(job.indices, i);
}

static cvt_status widen_indices(
    const cvt_rt_call *call, size_t *dst, cvt_rt_indices indices, size_t n, const size_t *live)
{
    (void)call;
    moving job = {.dst = (void *)dst, .indices = indices};
    cvt_rt_run_slices(cvt_rt_live_size(n, live), cvt_rt_slice_count(n), widen_slice, &job);
    return CVT_OK;
}

/* Every item of `dst` has one owner, which takes its indices in order. So the last wins, and
 * repeats need no settling. */
static void scatter_to_own_items(void *argument, cvt_rt_slice owner)
{
    const moving job = *(const moving *)argument;
    const size_t *indices = job.indices.data;
    size_t own[INDICES_AT_A_TIME];
    for (size_t first = 0; first < job.n; first += INDICES_AT_A_TIME) {
        const size_t end = cvt_rt_min(first + INDICES_AT_A_TIME, job.n);
        size_t count = 0;
        for (size_t i = first; i < end; i++) {
            own[count] = i;
            count += (indices[i] / OWNED_RUN & (job.owners - 1)) == owner.number;
        }
        for (size_t k = 0; k < count; k++)
            cvt_rt_copy_item(
                job.dst + indices[own[k]] * job.size, job.src + own[k] * job.size, job.size);
    }
}

static cvt_status scatter(
    const cvt_rt_call *call, unsigned char *dst, const unsigned char *src, size_t size,
    const size_t *indices, size_t n)
{
    (void)call;
    moving job = {dst, src, size, {(void *)indices, sizeof *indices}, n, MOST_SCATTERING_THREADS};
    const size_t threads = cvt_rt_min(slices_to_move(n, size), cvt_rt_host_threads());
    while (job.owners > threads) job.owners /= 2;
    if (job.owners > 1) {
        cvt_rt_run_slices(job.owners, job.owners, scatter_to_own_items, &job);
        return CVT_OK;
    }
    for (size_t i = 0; i < n; i++) cvt_rt_copy_item(dst + indices[i] * size, src + i * size, size);
    return CVT_OK;
}

const cvt_rt_steps *cvt_rt_host_steps(void)
{
    static const cvt_rt_steps steps = {
        .sort_numbers = cvt_rt_host_sort_numbers,
        .make_keys = cvt_rt_host_make_keys,
        .sort_pairs = cvt_rt_host_sort_pairs,
        .widen_indices = widen_indices,
        .reduce = cvt_rt_host_reduce,
        .scan = cvt_rt_host_scan,
        .flag_changes = flag_changes,
        .find_flagged = find_flagged,
        .select_few = select_few,
        .find_bad_index = find_bad_index,
        .gather = gather,
        .scatter = scatter,
        .gather_few = gather_few};
    return &steps;
}

/* The linker sends the launches of algorithms and tables through here, so that each can fail. */
#include "faults.h"
#include "rt/status.h"

/* NOLINTBEGIN: the linker chooses these names, and the arguments are lists. */
#define LAUNCH(real, name, parameters, arguments)                                  \
    static cvt_status name parameters                                              \
    {                                                                              \
        if (fault_fails_launch()) return CVT_RT_FAIL(call, CVT_ERROR_CUDA, #name); \
        return (real)->name arguments;                                             \
    }

#if __has_include("rt/algorithms/steps.h")
#include "rt/algorithms/steps.h"

const cvt_rt_steps *__real_cvt_rt_device_steps(void);
#define STEP(...) LAUNCH(__real_cvt_rt_device_steps(), __VA_ARGS__)
#define IF_PRESENT(name) (__real_cvt_rt_device_steps()->name ? name : NULL)

/* clang-format off */
STEP(sort_numbers, (const cvt_rt_call *call, cvt_rt_workspace *w, cvt_rt_numbers x, void *spare, cvt_order o), (call, w, x, spare, o))
STEP(make_keys, (const cvt_rt_call *call, const cvt_rt_pairs *p, cvt_rt_numbers x, cvt_order o, bool high), (call, p, x, o, high))
STEP(sort_pairs, (const cvt_rt_call *call, cvt_rt_workspace *w, cvt_rt_pairs *p, size_t n, unsigned bits), (call, w, p, n, bits))
STEP(reduce, (const cvt_rt_call *call, cvt_rt_workspace *w, cvt_rt_numbers x, const size_t *live, cvt_rt_reduction r, void *out), (call, w, x, live, r, out))
STEP(scan, (const cvt_rt_call *call, cvt_rt_workspace *w, cvt_rt_numbers x, bool inclusive), (call, w, x, inclusive))
STEP(flag_changes, (const cvt_rt_call *call, unsigned char *f, cvt_rt_numbers x, size_t n), (call, f, x, n))
STEP(find_flagged, (const cvt_rt_call *call, cvt_rt_workspace *w, const unsigned char *f, size_t n, uint32_t *i, size_t *count), (call, w, f, n, i, count))
STEP(find_bad_index, (const cvt_rt_call *call, const size_t *i, size_t n, size_t limit, size_t *out), (call, i, n, limit, out))
STEP(settle_repeats, (const cvt_rt_call *call, cvt_rt_workspace *w, size_t *i, size_t n, size_t limit), (call, w, i, n, limit))
STEP(gather, (const cvt_rt_call *call, unsigned char *d, const unsigned char *s, size_t size, cvt_rt_indices i, size_t n), (call, d, s, size, i, n))
STEP(scatter, (const cvt_rt_call *call, unsigned char *d, const unsigned char *s, size_t size, const size_t *i, size_t n), (call, d, s, size, i, n))
/* clang-format on */

/* By position, so that a step that is missing here does not compile. */
const cvt_rt_steps *__wrap_cvt_rt_device_steps(void)
{
    static _Thread_local cvt_rt_steps steps;
    steps = (cvt_rt_steps){
        IF_PRESENT(sort_numbers),
        make_keys,
        sort_pairs,
        reduce,
        scan,
        flag_changes,
        find_flagged,
        find_bad_index,
        IF_PRESENT(settle_repeats),
        gather,
        scatter};
    return &steps;
}
#endif

#if __has_include("rt/table_batch.h")
#include "rt/table_batch.h"

/* These serve host tables, and under the cpu back end all tables. */
extern const cvt_rt_table_loops __real_cvt_rt_host_table_loops;
#define LOOP(name)                             \
    LAUNCH(                                    \
        &__real_cvt_rt_host_table_loops, name, \
        (const cvt_rt_call *call, const cvt_rt_table_job *job), (call, job))

LOOP(insert)
LOOP(find)
LOOP(erase)
LOOP(survey)
LOOP(gather)
LOOP(rehash)

static size_t workspace_for(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    return __real_cvt_rt_host_table_loops.workspace_for(call, job);
}

/* The host has nothing to load, but a GPU's loading can fail. */
static cvt_status load(const cvt_rt_call *call)
{
    return fault_fails_launch() ? CVT_RT_FAIL(call, CVT_ERROR_CUDA, "load") : CVT_OK;
}

const cvt_rt_table_loops __wrap_cvt_rt_host_table_loops = {workspace_for, insert, find,   erase,
                                                           survey,        gather, rehash, load};

/* A GPU's loops have a name for each table, so they are caught where a batch is given one. */
static cvt_status failing_loop(const cvt_rt_call *call, const cvt_rt_table_job *job)
{
    (void)job;
    return CVT_RT_FAIL(call, CVT_ERROR_CUDA, "a batch's loop");
}

__typeof__(cvt_rt_run_batch) __real_cvt_rt_run_batch;
cvt_status __wrap_cvt_rt_run_batch(
    const cvt_rt_call *call, const cvt_rt_table *table, cvt_rt_table_loop *loop,
    cvt_rt_table_job job, cvt_rt_batch batch)
{
    return __real_cvt_rt_run_batch(
        call, table, fault_fails_launch() ? failing_loop : loop, job, batch);
}
#endif
/* NOLINTEND */

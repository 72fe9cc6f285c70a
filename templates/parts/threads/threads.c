#include "threads.h"

#ifdef _OPENMP
#include <pthread.h>

/* From omp.h, whose other names would have to be kept from specs. */
int omp_get_max_threads(void);
int omp_in_parallel(void);

/* glibc's, since 2.32. */
extern char __libc_single_threaded __attribute__((weak)); /* NOLINT */

/* In the child of a fork, GNU OpenMP would wait forever for any threads that the parent had. */
static _Atomic bool parent_had_threads, threads_are_lost;

static void before_fork(void)
{
    parent_had_threads = !&__libc_single_threaded || !__libc_single_threaded;
}

static void after_fork_in_child(void)
{
    if (parent_had_threads) threads_are_lost = true;
}

/* At load, since the program's own OpenMP may start threads before the library's first call. */
__attribute__((constructor(101))) static void watch_for_forks(void)
{
    pthread_atfork(before_fork, NULL, after_fork_in_child);
}
#endif

size_t cvt_rt_host_threads(void)
{
#ifdef _OPENMP
    if (!threads_are_lost && !omp_in_parallel()) return (size_t)omp_get_max_threads();
#endif
    return 1;
}

static cvt_rt_slice slice_of(size_t n, size_t slices, size_t number)
{
    const size_t first = n / slices * number + cvt_rt_min(number, n % slices);
    return (cvt_rt_slice){number, first, first + n / slices + (number < n % slices)};
}

void cvt_rt_run_slices(
    size_t n, size_t slices, void (*body)(void *job, cvt_rt_slice slice), void *job)
{
    if (slices == 1) {
        body(job, (cvt_rt_slice){0, 0, n});
        return;
    }
#ifdef _OPENMP
    if (cvt_rt_host_threads() > 1) {
        /* Always the whole team: GNU OpenMP ends the threads that a smaller one leaves out. */
#pragma omp parallel for schedule(static)
        for (size_t s = 0; s < slices; s++) body(job, slice_of(n, slices, s));
        return;
    }
#endif
    for (size_t s = 0; s < slices; s++) body(job, slice_of(n, slices, s));
}

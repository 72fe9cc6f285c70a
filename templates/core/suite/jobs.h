/* Runs a container's kernel: on the GPU, or on host threads where that is who reaches it. */
#ifndef CVT_RT_TEST_JOBS_H
#define CVT_RT_TEST_JOBS_H

#include "checks.h"

/* Of any kind but a mirror. */
const cvt_rt_test_views *cvt_rt_test_views_of(void *container);

/* From one of a mirror's six accesses. Both views show what it gave, so even what was only
 * asked for reading can be written to, behind the mirror's back. */
const cvt_rt_test_views *cvt_rt_test_access(
    void *mirror, const char *op, cvt_side side, size_t first, size_t n);

/* Whether these views' kernel has the tasks that pass elements by value, from COPY on. For a large
 * element only the host's has, because nvcc would take minutes to compile them. */
bool cvt_rt_test_passes_values(const cvt_rt_test_views *views);

/* Queues a job. One that the kernel does not have ends the scenario, with a warning. */
void cvt_rt_test_queue(const cvt_rt_test_views *views, cvt_rt_test_job job);

/* RUN(views, LOAD, .threads = n, .out = out) queues that job, and waits. */
void cvt_rt_test_run(const cvt_rt_test_views *views, cvt_rt_test_job job);
#define RUN(views, ...) \
    cvt_rt_test_run(views, (cvt_rt_test_job){.task = CVT_RT_TEST_TASK_##__VA_ARGS__})

/* The same behind a stall, and with no wait: the container's next call has to see to that. */
void cvt_rt_test_run_late(const cvt_rt_test_views *views, cvt_rt_test_job job);
#define RUN_LATE(views, ...) \
    cvt_rt_test_run_late(views, (cvt_rt_test_job){.task = CVT_RT_TEST_TASK_##__VA_ARGS__})

/* Checks every accessor of the size and the capacity. An array's view gives its size for both. */
void cvt_rt_test_measure(const cvt_rt_test_views *views, size_t size, size_t capacity);

/* Writes n elements through the accessors, and checks for n through them. */
void cvt_rt_test_store(const cvt_rt_test_views *views, const void *elements, size_t n);
void cvt_rt_test_shows(const cvt_rt_test_views *views, const void *elements, size_t n);

/* Enough threads that an update which is not atomic gets lost. */
size_t cvt_rt_test_many_threads(void);

#endif

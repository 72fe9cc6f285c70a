#include "jobs.h"

#include "buffers.h"
#include "samples.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

#define HOST_THREADS 4
/* The generator leaves those tasks out beyond this size. */
#define LARGEST_BY_VALUE 512

typedef struct worker {
    cvt_rt_test_stepper *step;
    const cvt_rt_test_views *views;
    const cvt_rt_test_job *job;
    size_t first, stride;
    _Atomic size_t *arrived;
} worker;

static bool kernels_reach(const void *container)
{
    const cvt_rt_block *block = container;
    return NOW.subject->kernel && NOW.has_device && block->place.memory != CVT_MEMORY_HOST;
}

const cvt_rt_test_views *cvt_rt_test_views_of(void *container)
{
    cvt_rt_test_views *views = cvt_rt_test_allocate(sizeof *views);
    OK(container, "as_view", .dst = &views->view);
    OK(container, "as_cview", .dst = &views->cview);
    views->on_device = kernels_reach(container);
    return views;
}

const cvt_rt_test_views *cvt_rt_test_access(
    void *mirror, const char *op, cvt_side side, size_t first, size_t n)
{
    cvt_rt_test_views *views = cvt_rt_test_allocate(sizeof *views);
    cvt_rt_test_call(
        HERE(side == CVT_HOST ? "access on the host" : "access on the device"), CVT_OK, mirror,
        (cvt_rt_test_args){.op = op, .side = side, .first = first, .n = n, .dst = &views->view});
    views->cview = views->view;
    views->on_device = side == CVT_DEVICE && kernels_reach(mirror);
    return views;
}

static void *work(void *argument)
{
    const worker *w = argument;
    atomic_fetch_add(w->arrived, 1);
    while (atomic_load(w->arrived) < w->stride) sched_yield();
    for (size_t t = w->first; t < w->job->threads; t += w->stride) w->step(w->views, w->job, t);
    return NULL;
}

static void run_on_host(const cvt_rt_test_views *views, const cvt_rt_test_job *job)
{
    const cvt_rt_test_subject *subject = NOW.subject;
    cvt_rt_test_stepper *step =
        subject->kernel && NOW.config->prefers_cpp ? subject->kernel->step : subject->step;
    const bool contends = job->task >= CVT_RT_TEST_TASK_PUSH && job->threads > 1000;
    const size_t count = contends ? HOST_THREADS : 1;
    _Atomic size_t arrived = 0;
    worker workers[HOST_THREADS];
    pthread_t threads[HOST_THREADS];
    for (size_t i = 0; i < count; i++) workers[i] = (worker){step, views, job, i, count, &arrived};
    for (size_t i = 1; i < count; i++)
        EQUAL(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    work(&workers[0]);
    for (size_t i = 1; i < count; i++) pthread_join(threads[i], NULL);
}

bool cvt_rt_test_passes_values(const cvt_rt_test_views *views)
{
    return !views->on_device || BYTES(1) <= LARGEST_BY_VALUE;
}

void cvt_rt_test_queue(const cvt_rt_test_views *views, cvt_rt_test_job job)
{
    if (job.task >= CVT_RT_TEST_TASK_COPY && job.task != CVT_RT_TEST_TASK_KEYS &&
        !cvt_rt_test_passes_values(views))
        cvt_rt_test_leave("its kernel would pass a large element by value");
    if (job.threads == 0) return;
    if (job.period == 0) job.period = job.threads;
    if (job.task != CVT_RT_TEST_TASK_MEASURE) cvt_rt_test_compare_as_values(true);
    if (views->on_device)
        NOW.subject->kernel->launch(views, &job, NOW.stream);
    else
        run_on_host(views, &job);
}

void cvt_rt_test_run(const cvt_rt_test_views *views, cvt_rt_test_job job)
{
    cvt_rt_test_queue(views, job);
    if (views->on_device) cvt_rt_test_wait();
}

void cvt_rt_test_run_late(const cvt_rt_test_views *views, cvt_rt_test_job job)
{
    if (views->on_device) cvt_rt_test_stall(FOR_ONE_CALL);
    cvt_rt_test_queue(views, job);
}

void cvt_rt_test_measure(const cvt_rt_test_views *views, size_t size, size_t capacity)
{
    const size_t variants = 6;
    size_t *numbers = cvt_rt_test_numbers();
    RUN(views, MEASURE, .threads = variants, .numbers = numbers);
    for (size_t variant = 0; variant < variants; variant++) {
        EQUAL(numbers[2 * variant], size);
        EQUAL(numbers[2 * variant + 1], capacity);
    }
}

void cvt_rt_test_store(const cvt_rt_test_views *views, const void *elements, size_t n)
{
    RUN(views, STORE, .threads = n, .in = cvt_rt_test_input(SHARED, elements, BYTES(n)));
}

void cvt_rt_test_shows(const cvt_rt_test_views *views, const void *elements, size_t n)
{
    RUN(views, LOAD, .threads = n, .out = cvt_rt_test_output(SHARED, BYTES(n)));
    const unsigned char *loaded = cvt_rt_test_collect(SHARED, BYTES(n));
    SAME(loaded, elements, n);
}

size_t cvt_rt_test_many_threads(void)
{
    return BYTES(1) <= 256 ? 100003 : 2003;
}

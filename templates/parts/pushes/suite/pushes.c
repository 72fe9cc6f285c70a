#include "pushes.h"

#include "buffers.h"
#include "samples.h"

void cvt_rt_test_counts(
    cvt_rt_test_line line, void *container, cvt_status status, size_t size, size_t needed)
{
    cvt_usage usage = {SIZE_MAX, SIZE_MAX};
    cvt_rt_test_call(line, status, container, (cvt_rt_test_args){.op = "count", .dst = &usage});
    if (usage.size != size || usage.needed != needed)
        cvt_rt_test_fail(
            line, "size and needed are %zu and %zu, not %zu and %zu", usage.size, usage.needed,
            size, needed);
}

cvt_rt_test_job cvt_rt_test_pushes(size_t threads, size_t rows)
{
    return (cvt_rt_test_job){
        .task = CVT_RT_TEST_TASK_PUSH,
        .threads = threads,
        .rows = rows,
        .in = cvt_rt_test_input(SHARED, cvt_rt_test_fresh(), BYTES(threads)),
        .numbers = cvt_rt_test_numbers()};
}

void cvt_rt_test_flood(void *container, size_t threads, size_t rows)
{
    const void *in = cvt_rt_test_input(SHARED, cvt_rt_test_fresh(), BYTES(5));
    RUN(cvt_rt_test_views_of(container), PUSH, .threads = threads, .period = 5, .rows = rows,
        .in = in);
}

static void *with_capacity(size_t capacity)
{
    if (!cvt_rt_test_has("rows")) return cvt_rt_test_created(NOW.config, capacity);
    void *c = cvt_rt_test_blank();
    OK(c, "create", .n = 1, .capacity = capacity, .place = &NOW.config->place);
    return c;
}

static void retrying(size_t n)
{
    const size_t pushed = n + n / 2 + 1;
    void *c = with_capacity(n);
    COUNTS(c, CVT_OK, 0, 0);
    GIVES(CVT_ERROR_ARGUMENT, c, "count", .dst = NULL);
    cvt_rt_test_flood(c, n, 1);
    COUNTS(c, CVT_OK, n, n);
    cvt_rt_test_flood(c, pushed - n, 1);

    /* The new slots were never written, so they must not become visible. */
    OK(c, "reserve", .n = pushed);
    COUNTS(c, CVT_ERROR_FULL, n, pushed);
    COUNTS(c, CVT_OK, n, pushed);
    OK(c, "clear");
    COUNTS(c, CVT_OK, 0, 0);
    cvt_rt_test_flood(c, pushed, 1);
    COUNTS(c, CVT_OK, pushed, pushed);
}

static void remembering(size_t n)
{
    void *c = with_capacity(n);
    void *copy = with_capacity(1);
    cvt_rt_test_flood(c, n + 7, 1);
    OK(c, "clear");
    cvt_rt_test_flood(c, n + 2, 1);
    OK(c, "clear");
    OK(c, "reserve", .n = n + 1);
    cvt_rt_test_flood(c, 3, 1);
    OK(copy, "copy", .other = c);
    COUNTS(c, CVT_ERROR_FULL, 3, n + 7);
    COUNTS(c, CVT_OK, 3, 3);
    COUNTS(copy, CVT_ERROR_FULL, 3, n + 7);

    /* A refusal after a report is a new one. */
    cvt_rt_test_flood(c, n, 1);
    COUNTS(c, CVT_ERROR_FULL, n + 1, n + 3);
    cvt_rt_test_flood(c, 1, 1);
    COUNTS(c, CVT_ERROR_FULL, n + 1, n + 4);
}

static void contention(size_t n)
{
    const size_t many = cvt_rt_test_many_threads();
    void *c = with_capacity(n);
    cvt_rt_test_flood(c, many, 1);
    COUNTS(c, CVT_ERROR_FULL, n, many);
    if (BYTES(1) > 256) return;
    OK(c, "reserve", .n = many / 8);
    OK(c, "clear");
    cvt_rt_test_flood(c, many / 8, 1);
    COUNTS(c, CVT_OK, many / 8, many / 8);
}

typedef struct round_of_pushes {
    void *container;
    cvt_rt_test_job pushes;
} round_of_pushes;

static void overflow_then_fit(void *context)
{
    const round_of_pushes *round = context;
    const cvt_rt_test_views *views = cvt_rt_test_views_of(round->container);
    cvt_rt_test_job job = round->pushes;
    OK(round->container, "clear");
    cvt_rt_test_queue(views, job);
    OK(round->container, "clear");
    job.threads = 2;
    cvt_rt_test_queue(views, job);
}

static void graph_replays(size_t n)
{
    if (!NOW.has_device || NOW.config->place.memory >= CVT_MEMORY_PINNED) return;
    round_of_pushes round = {with_capacity(n), cvt_rt_test_pushes(n + 5, 1)};
    cvt_rt_test_flood(round.container, 1, 1);
    cvt_rt_test_replay_twice(overflow_then_fit, &round);
    COUNTS(round.container, CVT_ERROR_FULL, 2, n + 5);
    COUNTS(round.container, CVT_OK, 2, 2);
}

const cvt_rt_test_scenario cvt_rt_test_refusal_scenarios[] = {
    {"retrying", retrying, EVERY_SIZE},
    {"remembering", remembering, EVERY_PLACE},
    {"contention", contention, ONCE},
    {"graph replays", graph_replays, EVERY_PLACE},
    {0}};

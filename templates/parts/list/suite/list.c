/* The scenarios of list. */
#include "indexed.h"
#include "pushes.h"

#include <string.h>

/* How many different values blocks push. */
#define SAMPLES ((size_t)32)

static const unsigned char *elements_of(void *c, size_t first, size_t n)
{
    OK(c, "download", .first = first, .dst = cvt_rt_test_output(PAGEABLE, BYTES(n)), .n = n);
    return cvt_rt_test_collect(PAGEABLE, BYTES(n));
}

static uint64_t fingerprint_of(void *c, size_t first, size_t n)
{
    return cvt_rt_test_fingerprint(elements_of(c, first, n), n);
}

/* Pushes, and checks that the list has gained exactly what was said to fit. */
static void push_and_check(void *c, size_t size, size_t threads, size_t fitting)
{
    const cvt_rt_test_job job = cvt_rt_test_pushes(threads, 0);
    const cvt_rt_test_views *views = cvt_rt_test_views_of(c);
    cvt_rt_test_run(views, job);
    size_t accepted = 0;
    uint64_t fingerprint = 0;
    for (size_t t = 0; t < threads; t++) {
        accepted += job.numbers[t];
        fingerprint += cvt_rt_test_fingerprint(AT((const char *)job.in, t), job.numbers[t] == 1);
    }
    EQUAL(accepted, fitting);
    EQUAL(fingerprint_of(c, size, fitting), fingerprint);
    cvt_rt_test_measure(views, size + fitting, NUMBER(c, "capacity"));
}

static void pushing(size_t n)
{
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n / 4, &model);
    OK(c, "reserve", .n = n);
    EQUAL(NUMBER(c, "capacity"), n);
    push_and_check(c, n / 4, n / 2, n / 2);
    const size_t size = n / 4 + n / 2;
    COUNTS(c, CVT_OK, size, size);
    push_and_check(c, size, n + 2, n - size);
    COUNTS(c, CVT_ERROR_FULL, n, size + n + 2);

    const uint64_t before = fingerprint_of(c, 0, n);
    OK(c, "reserve", .n = n + 3);
    push_and_check(c, n, 4, 3);
    EQUAL(fingerprint_of(c, 0, n), before);
    OK(c, "resize", .n = n / 4);
    HOLDS(c, model, n / 4);
}

static void pushing_to_nothing(size_t n)
{
    push_and_check(cvt_rt_test_blank(), 0, n, 0);
}

/* The first of the samples that equals the element, or SAMPLES. */
static size_t identify(const uint64_t *samples, const unsigned char *element)
{
    const uint64_t fingerprint = cvt_rt_test_fingerprint(element, 1);
    size_t i = 0;
    while (i < SAMPLES && samples[i] != fingerprint) i++;
    return i;
}

/* An accepted batch is stored whole. A refused one may be in part, but never its last value. */
static void check_batches(const cvt_rt_test_job *job, void *c, size_t stored)
{
    const unsigned char *in = job->in;
    uint64_t samples[SAMPLES];
    size_t least[SAMPLES + 1] = {0};
    size_t most[SAMPLES + 1] = {0};
    size_t found[SAMPLES + 1] = {0};
    for (size_t i = 0; i < SAMPLES; i++) samples[i] = cvt_rt_test_fingerprint(AT(in, i), 1);
    for (size_t batch = 0; batch < 2 * job->threads; batch++) {
        const size_t n = cvt_rt_test_batch_size(job, batch);
        const size_t accepted = job->numbers[batch];
        CHECK(accepted == 1 || (accepted == 0 && n > 0));
        for (size_t k = 0; k < (accepted ? n : n - 1); k++) {
            const size_t i = identify(samples, AT(in, batch % job->period + k));
            least[i] += accepted;
            most[i]++;
        }
    }
    const unsigned char *elements = elements_of(c, 0, stored);
    for (size_t i = 0; i < stored; i++) found[identify(samples, AT(elements, i))]++;
    for (size_t i = 0; i <= SAMPLES; i++)
        if (found[i] < least[i] || found[i] > most[i])
            cvt_rt_test_fail(
                HERE("batches"), "sample %zu of %zu is stored %zu times, not %zu to %zu", i,
                SAMPLES, found[i], least[i], most[i]);
}

static void push_blocks(const unsigned *shape, size_t blocks, unsigned most, size_t missing)
{
    const cvt_rt_test_job job = {
        .task = CVT_RT_TEST_TASK_PUSH_BLOCK,
        .threads = blocks * shape[0] * shape[1] * shape[2],
        .period = SAMPLES - most,
        .most = most,
        .block = {shape[0], shape[1], shape[2]},
        .in = cvt_rt_test_input(SHARED, cvt_rt_test_fresh(), BYTES(SAMPLES)),
        .numbers = cvt_rt_test_numbers()};
    size_t offered = 0;
    for (size_t batch = 0; batch < 2 * job.threads; batch++)
        offered += cvt_rt_test_batch_size(&job, batch);
    if (offered > ROOM || 2 * job.threads > ROOM || offered < missing) return;

    void *c = cvt_rt_test_created(NOW.config, offered - missing);
    cvt_rt_test_run(cvt_rt_test_views_of(c), job);
    COUNTS(c, missing > 0 ? CVT_ERROR_FULL : CVT_OK, offered - missing, offered);
    check_batches(&job, c, offered - missing);
}

static void pushing_by_blocks(size_t n)
{
    static const struct {
        const char *name;
        unsigned shape[3];
        size_t blocks;
    } launches[] = {{"of 1", {1, 1, 1}, 3},         {"of 7 x 3", {7, 3, 1}, 3},
                    {"of 33", {33, 1, 1}, 2},       {"of 5 x 5 x 3", {5, 5, 3}, 5},
                    {"of 8 x 8 x 2", {8, 8, 2}, 3}, {"of 1023", {1023, 1, 1}, 1},
                    {"of 32 x 32", {32, 32, 1}, 2}};
    const size_t count = NOW.config->every_size ? sizeof launches / sizeof *launches : 3;
    for (size_t i = 0; i < count; i++) {
        NOW.detail = launches[i].name;
        push_blocks(launches[i].shape, launches[i].blocks, 3, 0);
        push_blocks(launches[i].shape, launches[i].blocks, 3, i % 2 ? n : 1);
    }
    /* Batches longer than any that a kernel unrolls. */
    NOW.detail = "of 33, with long batches";
    push_blocks(launches[2].shape, 1, 11, 0);
    push_blocks(launches[2].shape, 1, 11, n);
    NOW.detail = "with nothing to push";
    push_blocks(launches[2].shape, 2, 0, 0);
}

static void resizing(size_t n)
{
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    OK(c, "resize", .n = 2 * n + 1);
    memcpy(AT(model, n), cvt_rt_test_fresh(), BYTES(n + 1));
    OK(c, "upload", .first = n, .src = AT(model, n), .n = n + 1);
    HOLDS(c, model, 2 * n + 1);

    const size_t capacity = NUMBER(c, "capacity");
    OK(c, "resize", .n = n / 2);
    OK(c, "reserve", .n = 1);
    GIVES(CVT_ERROR_MEMORY, c, "reserve", .n = SIZE_MAX - 3);
    HOLDS(c, model, n / 2);
    COUNTS(c, CVT_OK, n / 2, n / 2);
    OK(c, "clear");
    HOLDS(c, model, 0);
    EQUAL(NUMBER(c, "capacity"), capacity);
}

static void size_pointer(size_t n)
{
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    size_t *size = (size_t *)OK(c, "size_data").pointer;
    EQUAL(*(size_t *)cvt_rt_test_peek(size, sizeof *size), n);
    const size_t written[] = {n / 2, n + 100};
    cvt_rt_test_transfer(size, &written[0], sizeof *size);
    HOLDS(c, model, n / 2);

    /* Not even a size from outside may expose what lies past the capacity. */
    cvt_rt_test_transfer(size, &written[1], sizeof *size);
    HOLDS(c, model, n);
    cvt_rt_test_measure(cvt_rt_test_views_of(c), n, n);
}

static const cvt_rt_test_scenario scenarios[] = {
    {"pushing", pushing, EVERY_SIZE},
    {"pushing to nothing", pushing_to_nothing, ONCE},
    {"pushing by blocks", pushing_by_blocks, EVERY_PLACE},
    {"resizing", resizing, EVERY_SIZE},
    {"size pointer", size_pointer, EVERY_PLACE},
    {0}};

const cvt_rt_test_kind cvt_rt_test_kind_list = {
    cvt_rt_test_assign,
    cvt_rt_test_expect_elements,
    cvt_rt_test_describe_elements,
    {cvt_rt_test_indexed_scenarios, cvt_rt_test_field_scenarios, cvt_rt_test_refusal_scenarios,
     scenarios}};

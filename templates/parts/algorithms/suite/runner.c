/* Plays each function's scenario in every place, and the scenarios that all of them share. */
#include "runner.h"

#include "../../rt/allocator.h"
#include "scenarios.h"

#include <string.h>

#define USUAL_SIZE 33

static const cvt_rt_test_scenario scenarios[] = {
    {.name = "sort", .run = cvt_rt_test_sorts},
    {.name = "argsort", .run = cvt_rt_test_argsorts},
    {.name = "sum", .run = cvt_rt_test_sums},
    {.name = "min", .run = cvt_rt_test_finds_extreme},
    {.name = "max", .run = cvt_rt_test_finds_extreme},
    {.name = "inclusive_scan", .run = cvt_rt_test_scans},
    {.name = "exclusive_scan", .run = cvt_rt_test_scans},
    {.name = "select", .run = cvt_rt_test_selects},
    {.name = "partition", .run = cvt_rt_test_partitions},
    {.name = "unique", .run = cvt_rt_test_drops_repeats},
    {.name = "gather", .run = cvt_rt_test_gathers},
    {.name = "scatter", .run = cvt_rt_test_scatters}};

static const cvt_rt_test_scenario *own_scenario(void)
{
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++)
        if (cvt_rt_test_algorithm_is(scenarios[i].name)) return &scenarios[i];
    cvt_rt_test_fail(HERE("scenarios"), "there is none for %s", cvt_rt_test_algorithm->verb);
}

static cvt_status call(void *container, cvt_rt_test_args args)
{
    args.stream = NOW.stream;
    return cvt_rt_test_algorithm->call(container, &args);
}

/* Arguments that suit any function. A gather needs room for more than n elements. */
static cvt_rt_test_args any_arguments(void *c, size_t n)
{
    const bool needs_another = cvt_rt_test_algorithm_is("partition");
    return (cvt_rt_test_args){
        .dst = cvt_rt_test_allocate(sizeof(uint64_t)),
        .flags = cvt_rt_test_allocate(n),
        .other = needs_another ? cvt_rt_test_created(NOW.config, 0) : c,
        .indices = cvt_rt_test_allocate(2 * n * sizeof(size_t)),
        .n = 2 * n};
}

/* Refuses the first allocation, then the second, and so on, until there are enough. */
static void survives_refusals(size_t n)
{
    const unsigned char *elements = cvt_rt_test_fresh();
    void *c = cvt_rt_test_filled(NOW.config, elements, n);
    const cvt_rt_test_args args = any_arguments(c, n);
    for (size_t granted = 0;; granted++) {
        cvt_rt_test_refuse_after(granted);
        const cvt_status status = call(c, args);
        cvt_rt_test_refuse_after(SIZE_MAX);
        if (status == CVT_OK && granted > 0) return;
        EQUAL(status, CVT_ERROR_MEMORY);
        HOLDS(c, elements, n);
    }
}

static void takes_blank_and_null(size_t n)
{
    void *c = cvt_rt_test_blank();
    cvt_rt_test_args args = any_arguments(c, n);
    args.n = 0;
    EQUAL(call(c, args), CVT_OK);
    EQUAL(call(NULL, args), CVT_ERROR_ARGUMENT);
    HOLDS(c, args.dst, 0);
}

typedef struct recording {
    void *container;
    cvt_rt_test_args args;
} recording;

static void record(void *context)
{
    const recording *r = context;
    EQUAL(call(r->container, r->args), CVT_OK);
}

/* Gives what two calls have written, and their container. */
static const unsigned char *outcome_of(
    const unsigned char *elements, size_t n, const bool *flags, bool replayed, void **container)
{
    const size_t bytes = (n + 1) * sizeof(size_t);
    void *out = cvt_rt_test_output(DEVICE, bytes);
    recording r = {
        cvt_rt_test_filled(NOW.config, elements, n),
        {.dst = out,
         .indices = out,
         .flags = flags,
         .order = n % 2 ? CVT_ASCENDING : CVT_DESCENDING}};
    if (replayed)
        cvt_rt_test_replay_twice(record, &r);
    else
        for (int turn = 0; turn < 2; turn++) record(&r);
    *container = r.container;
    return cvt_rt_test_peek(cvt_rt_test_collect(DEVICE, bytes), bytes);
}

/* Two launches of a graph do what two calls do. Reals are added in no set order, so they are small
 * and whole here. */
static void replays(size_t n)
{
    const cvt_rt_type *type = cvt_rt_test_operand_type();
    unsigned char *elements = cvt_rt_test_duplicate(cvt_rt_test_fresh(), n);
    bool *flags = cvt_rt_test_allocate(n);
    for (size_t i = 0; i < n; i++) {
        flags[i] = cvt_rt_test_below(4) > 0;
        if (i > 0 && cvt_rt_test_below(4) == 0)
            memcpy(AT(elements, i), AT(elements, i - 1), BYTES(1));
        if (cvt_rt_test_is_real(type))
            cvt_rt_test_set_number(
                elements, i, cvt_rt_test_real(type, (int64_t)cvt_rt_test_below(9) - 4));
    }
    const bool *on_device = cvt_rt_test_input(DEVICE, flags, n);
    void *called = NULL;
    void *replayed = NULL;
    const unsigned char *expected = outcome_of(elements, n, on_device, false, &called);
    const unsigned char *actual = outcome_of(elements, n, on_device, true, &replayed);
    CHECK(memcmp(actual, expected, (n + 1) * sizeof(size_t)) == 0);
    const size_t size = cvt_rt_test_size_of(called);
    OK(called, "download", .dst = elements, .n = size);
    HOLDS(replayed, elements, size);
}

static void play(cvt_rt_test_scenario scenario, const cvt_rt_test_config *config, size_t n)
{
    static char name[512];
    snprintf(name, sizeof name, "%s%s", cvt_rt_test_algorithm->verb, scenario.name);
    scenario.name = name;
    cvt_rt_test_play(&scenario, config, n);
}

static void try_function(void)
{
    const cvt_rt_test_scenario own = {.name = "", .run = own_scenario()->run};
    const cvt_rt_test_scenario refused = {.name = ", short of memory", .run = survives_refusals};
    const cvt_rt_test_scenario blank = {.name = ", never created", .run = takes_blank_and_null};
    /* The last is more than one block sorts by itself, unless the elements are very large. */
    const size_t sizes[] = {0, 1, 2, 257, ROOM - 8};
    for (const cvt_rt_test_config *config = NOW.configs; config->name; config++) {
        play(own, config, USUAL_SIZE);
        for (size_t i = 0; config == NOW.configs && i < sizeof sizes / sizeof *sizes; i++)
            if (sizes[i] <= ROOM - 8) play(own, config, sizes[i]);
        if (config->place.allocator) play(refused, config, USUAL_SIZE);
    }
    play(blank, NOW.configs, 0);
    if (!NOW.has_device || cvt_rt_test_algorithm->captured == CVT_RT_TEST_CAPTURED_NO) return;
    const cvt_rt_test_scenario replayed = {.name = ", in a graph", .run = replays};
    play(replayed, NOW.configs, USUAL_SIZE);
    play(replayed, NOW.configs, NOW.largest - NOW.largest % 2);
}

void cvt_rt_test_try_algorithms(const cvt_rt_test_subject *subject, bool with_device)
{
    cvt_rt_test_begin(subject, with_device);
    for (const cvt_rt_test_function *f = subject->adapter->functions; f->verb; f++) {
        if (!(f->traits & CVT_RT_TEST_FUNCTION_ALGORITHM)) continue;
        cvt_rt_test_algorithm = f;
        try_function();
    }
    cvt_rt_test_end();
}

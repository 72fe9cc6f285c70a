/* Plays each offer's scenario in every place, and the scenarios that all offers share. */
#include "reference.h"

#include <string.h>

#define USUAL_SIZE 33

cvt_rt_test_offer cvt_rt_test_offered_now;

static const cvt_rt_test_algorithms *on_trial;
static size_t offer_number;

static const cvt_rt_test_scenario scenarios[] = {
    [CVT_RT_TEST_SORT] = {.name = "sort", .run = cvt_rt_test_sorts},
    [CVT_RT_TEST_SUM] = {.name = "sum", .run = cvt_rt_test_sums},
    [CVT_RT_TEST_MIN] = {.name = "min", .run = cvt_rt_test_finds_extreme},
    [CVT_RT_TEST_MAX] = {.name = "max", .run = cvt_rt_test_finds_extreme},
    [CVT_RT_TEST_INCLUSIVE_SCAN] = {.name = "inclusive_scan", .run = cvt_rt_test_scans},
    [CVT_RT_TEST_EXCLUSIVE_SCAN] = {.name = "exclusive_scan", .run = cvt_rt_test_scans},
    [CVT_RT_TEST_SELECT] = {.name = "select", .run = cvt_rt_test_selects},
    [CVT_RT_TEST_UNIQUE] = {.name = "unique", .run = cvt_rt_test_drops_repeats},
    [CVT_RT_TEST_GATHER] = {.name = "gather", .run = cvt_rt_test_gathers},
    [CVT_RT_TEST_SCATTER] = {.name = "scatter", .run = cvt_rt_test_scatters}};

static cvt_status call(void *container, cvt_rt_test_request request)
{
    request.stream = NOW.stream;
    return on_trial->call(offer_number, container, &request);
}

void cvt_rt_test_apply(
    cvt_rt_test_line line, cvt_status expected, void *container, cvt_rt_test_request request)
{
    const cvt_status status = call(container, request);
    if (status != expected)
        cvt_rt_test_fail(
            line, "it gave status %d, not %d (last message: %s)", (int)status, (int)expected,
            cvt_error_message());
    if (status != CVT_OK && !strstr(cvt_error_message(), SCHEMA->name))
        cvt_rt_test_fail(line, "the message names no function: %s", cvt_error_message());
}

void cvt_rt_test_refill(void *container, const void *elements, size_t n)
{
    OK(container, ASSIGN, .src = elements, .n = n);
}

void *cvt_rt_test_filled(const cvt_rt_test_site *site, const void *elements, size_t n)
{
    void *c = cvt_rt_test_created(site, 0);
    if (IS(list)) cvt_rt_test_refill(c, cvt_rt_test_fresh(), n + 8);
    cvt_rt_test_refill(c, elements, n);
    return c;
}

void cvt_rt_test_check_contents(
    cvt_rt_test_line line, void *container, const void *elements, size_t n)
{
    cvt_usage usage = {0};
    if (IS(list))
        OK(container, COUNT, .dst = &usage);
    else
        usage.size = NUMBER(container, SIZE);
    if (usage.size != n) cvt_rt_test_fail(line, "the size is %zu, not %zu", usage.size, n);
    void *actual = cvt_rt_test_allocate(BYTES(n));
    OK(container, DOWNLOAD, .dst = actual, .n = n);
    cvt_rt_test_same(line, CVT_RT_ALL_FIELDS, actual, elements, n);
}

/* Arguments that suit any offer. A gather needs room for more than n elements. */
static cvt_rt_test_request any_request(void *src, size_t n)
{
    return (cvt_rt_test_request){
        .out = cvt_rt_test_allocate(sizeof(uint64_t)),
        .flags = cvt_rt_test_allocate(n),
        .src = src,
        .indices = cvt_rt_test_allocate(2 * n * sizeof(size_t)),
        .n = 2 * n};
}

/* Refuses the first allocation, then the second, and so on, until there are enough. */
static void survives_refusals(size_t n)
{
    const unsigned char *elements = cvt_rt_test_fresh();
    void *c = cvt_rt_test_filled(NOW.site, elements, n);
    const cvt_rt_test_request request = any_request(c, n);
    for (size_t granted = 0;; granted++) {
        cvt_rt_test_refuse_after(granted);
        const cvt_status status = call(c, request);
        cvt_rt_test_refuse_after(SIZE_MAX);
        if (status == CVT_OK && granted > 0) return;
        EQUAL(status, CVT_ERROR_MEMORY);
        HOLDS(c, elements, n);
    }
}

static void takes_blank_and_null(size_t n)
{
    void *c = cvt_rt_test_blank();
    cvt_rt_test_request request = any_request(c, n);
    request.n = 0;
    EQUAL(call(c, request), CVT_OK);
    EQUAL(call(NULL, request), CVT_ERROR_ARGUMENT);
    HOLDS(c, request.out, 0);
}

static void play(cvt_rt_test_scenario scenario, const cvt_rt_test_site *site, size_t n)
{
    static char name[512];
    const bool whole = OFFER.field == CVT_RT_ALL_FIELDS;
    snprintf(
        name, sizeof name, "%s of %s%s", scenarios[OFFER.algorithm].name,
        whole ? "the elements" : SCHEMA->element->fields[OFFER.field].name, scenario.name);
    scenario.name = name;
    cvt_rt_test_play(&scenario, site, n);
}

static void try_offer(void)
{
    const cvt_rt_test_scenario own = {.name = "", .run = scenarios[OFFER.algorithm].run};
    const cvt_rt_test_scenario refused = {.name = ", short of memory", .run = survives_refusals};
    const cvt_rt_test_scenario blank = {.name = ", never created", .run = takes_blank_and_null};
    /* The last is more than one block sorts by itself, unless the elements are very large. */
    const size_t sizes[] = {0, 1, 2, 257, ROOM - 8};
    for (const cvt_rt_test_site *site = NOW.sites; site->name; site++) {
        play(own, site, USUAL_SIZE);
        for (size_t i = 0; site == NOW.sites && i < sizeof sizes / sizeof *sizes; i++)
            if (sizes[i] <= ROOM - 8) play(own, site, sizes[i]);
        if (site->place.allocator) play(refused, site, USUAL_SIZE);
    }
    play(blank, NOW.sites, 0);
}

void cvt_rt_test_try_algorithms(const cvt_rt_test_algorithms *algorithms, bool with_device)
{
    on_trial = algorithms;
    cvt_rt_test_begin(algorithms->subject, with_device);
    for (offer_number = 0; offer_number < algorithms->count; offer_number++) {
        OFFER = algorithms->offers[offer_number];
        try_offer();
    }
    cvt_rt_test_end();
}

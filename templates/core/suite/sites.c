/* The places and sizes that each container's scenarios are played in. */
#include "allocator.h"
#include "scenario.h"

/* More than a warp, and enough for every accessor to have its turn. */
#define USUAL_SIZE 33

#define MAPPED_SITE "the pool, tuned to map and stage", {0}, .as_if_large = true

const cvt_rt_test_site cvt_rt_test_mapped_site = {MAPPED_SITE};

static const cvt_rt_test_site host_sites[] = {
    {"host memory", {.memory = CVT_MEMORY_HOST}, .every_size = true},
    {"host memory from an allocator",
     {.memory = CVT_MEMORY_HOST, .allocator = &cvt_rt_test_host_allocator},
     .every_size = true,
     .prefers_cpp = true},
    {0}};

static const cvt_rt_test_site all_sites[] = {
    {"the pool", {0}, .is_default = true, .every_size = true},
    {"plain device memory", .place = {.memory = CVT_MEMORY_DEVICE_PLAIN, .device = CVT_GPU(0)}},
    {"device memory from an allocator", .place = {.allocator = &cvt_rt_test_device_allocator}},
    {"pinned memory", .place = {.memory = CVT_MEMORY_PINNED}},
    {"host memory", {.memory = CVT_MEMORY_HOST}, .prefers_cpp = true},
#ifdef CVT_BACKEND_CPU
    /* On a GPU, mapping memory for every container would take most of the suite's time. */
    {MAPPED_SITE},
#endif
    {0}};

/* Around a 16-byte store, a warp and a block; fewer where each step is a trip to a GPU. */
static const size_t many_sizes[] = {0, 1, 2, 15, 16, 17, USUAL_SIZE, 255, 256, 257, 1031, SIZE_MAX};
static const size_t few_sizes[] = {0, 1, USUAL_SIZE, 256, 1031, SIZE_MAX};

const cvt_rt_test_site *cvt_rt_test_sites(bool with_device)
{
    return with_device ? all_sites : host_sites;
}

static void play_everywhere(const cvt_rt_test_scenario *scenario)
{
    const size_t *sizes = NOW.has_device && NOW.subject->kernel ? few_sizes : many_sizes;
    const size_t usual_size = IS(var) ? 1 : USUAL_SIZE;
    if (scenario->repeat == BEHIND_STALLS) {
        if (!NOW.has_device) return;
        cvt_rt_test_play(scenario, &cvt_rt_test_mapped_site, usual_size);
    }
    for (const cvt_rt_test_site *site = NOW.sites; site->name; site++) {
        if (scenario->repeat == EVERY_SIZE && site->every_size && !IS(var))
            for (const size_t *n = sizes; *n <= NOW.largest; n++)
                cvt_rt_test_play(scenario, site, *n);
        else
            cvt_rt_test_play(scenario, site, usual_size);
        if (scenario->repeat == ONCE) break;
    }
}

static void play_all(const cvt_rt_test_scenario *scenarios)
{
    for (; scenarios->name; scenarios++) play_everywhere(scenarios);
}

static void test_subject(const cvt_rt_test_subject *subject, bool with_device)
{
    cvt_rt_test_begin(subject, with_device);
    play_all(cvt_rt_test_lifetime_scenarios);
    for (const cvt_rt_test_scenario *const *table = KIND->scenarios; *table; table++)
        play_all(*table);
    play_all(cvt_rt_test_ordering_scenarios);
    cvt_rt_test_end();
}

void cvt_rt_test_on_host(const cvt_rt_test_subject *subject)
{
    test_subject(subject, false);
}

void cvt_rt_test_on_device(const cvt_rt_test_subject *subject)
{
    test_subject(subject, true);
}

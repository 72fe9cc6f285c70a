/* Sets a test up, plays its scenarios, and checks that each leaves nothing behind. */
#include "scenario.h"

#include "allocator.h"
#include "buffers.h"
#include "configs.h"
#include "device.h"
#include "samples.h"

#include <criterion/criterion.h>

static const cvt_rt_test_scenario *playing;

void *cvt_rt_test_created(const cvt_rt_test_config *config, size_t n)
{
    void *c = cvt_rt_test_blank();
    OK(c, "create", .n = n, .src = cvt_rt_test_samples(0),
       .place = config->is_default ? NULL : &config->place);
    return c;
}

void *cvt_rt_test_holding(const cvt_rt_test_config *config, size_t seed, size_t n)
{
    void *c = cvt_rt_test_created(config, n);
    KIND->give(c, seed, n);
    return c;
}

void cvt_rt_test_swap_streams(void)
{
    cvt_stream current = NOW.stream;
    NOW.stream = NOW.other_stream;
    NOW.other_stream = current;
}

static void check_nothing_is_left(void)
{
    cvt_rt_test_check_allocator();
    if (!NOW.has_device) return;
    cvt_rt_test_wait();
    cvt_memory_totals totals;
    EQUAL(cvt_memory_stats(0, &totals), CVT_OK);
    EQUAL(totals.in_use, 0);
}

static void treat_all_as_large(cvt_tuning tuning)
{
    tuning.grow_in_place_bytes = tuning.staging_bytes = 64;
    tuning.staging_threads = 2;
    EQUAL(cvt_set_tuning(&tuning), CVT_OK);
}

static void run_and_clean_up(void)
{
    playing->run(NOW.n);
    cvt_rt_test_release();
    check_nothing_is_left();
}

static void recover(void)
{
    cvt_rt_test_abandon_capture();
    cvt_rt_test_release();
}

void cvt_rt_test_play(
    const cvt_rt_test_scenario *scenario, const cvt_rt_test_config *config, size_t n)
{
    const cvt_tuning usual = cvt_get_tuning();
    NOW.scenario = scenario->name;
    NOW.detail = "";
    NOW.config = config;
    NOW.n = n;
    playing = scenario;
    cvt_rt_test_refuse_after(SIZE_MAX);
    cvt_rt_test_compare_as_values(false);
    if (config->as_if_large) treat_all_as_large(usual);
    cvt_rt_test_attempt(run_and_clean_up, recover);
    if (config->as_if_large) EQUAL(cvt_set_tuning(&usual), CVT_OK);
}

void cvt_rt_test_begin(const cvt_rt_test_subject *subject, bool wants_device)
{
    static const cvt_rt_test_config nowhere = {.name = "no place"};
    if (wants_device && !cvt_rt_test_device_exists()) cr_skip_test("there is no GPU");
    const size_t value_size = subject->value ? subject->value->size : 0;
    const size_t affordable = ((size_t)3 << 19) / (subject->schema->element->size + value_size);
    NOW = (cvt_rt_test_state){
        .subject = subject,
        .config = &nowhere,
        .configs = cvt_rt_test_configs(wants_device),
        .scenario = "set-up",
        .detail = "",
        .largest = affordable < 33 ? 33 : (affordable > 1031 ? 1031 : affordable),
        .has_device = wants_device};
    if (wants_device) EQUAL(cvt_stream_create(&NOW.stream), CVT_OK);
    if (wants_device) EQUAL(cvt_stream_create(&NOW.other_stream), CVT_OK);
    cvt_rt_test_make_samples();
    cvt_rt_test_make_buffers();
}

void cvt_rt_test_end(void)
{
    NOW.scenario = "clean-up";
    cvt_rt_test_free_buffers();
    cvt_rt_test_free_samples();
    EQUAL(cvt_stream_destroy(NOW.stream), CVT_OK);
    EQUAL(cvt_stream_destroy(NOW.other_stream), CVT_OK);
    EQUAL(cvt_shutdown(), CVT_OK);
    cvt_rt_test_sum_up();
}

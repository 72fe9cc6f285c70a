/* Plays scenarios, cleans up after them, and reports their failures to Criterion. */
#include "scenario.h"

#include "allocator.h"
#include "buffers.h"
#include "device.h"
#include "samples.h"

#include <criterion/criterion.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#define REMEMBERED_CALLS 6
#define MOST_FAILURES 8

/* There only under AddressSanitizer, whose own check at exit Criterion would not count. */
__attribute__((weak)) int __lsan_do_recoverable_leak_check(void); /* NOLINT */

cvt_rt_test_state cvt_rt_test_now;

typedef struct belonging {
    struct belonging *next;
    void *memory;
    bool is_container;
} belonging;

static belonging *belongings;
static jmp_buf *way_out;
static const char *reason_for_leaving;
static size_t failures, left, plays, calls, calls_before;
static struct {
    cvt_rt_test_line line;
    cvt_rt_test_args args;
} history[REMEMBERED_CALLS];

static const char *name_of(cvt_status status)
{
    static const char *const names[] = {"OK",   "ARGUMENT", "RANGE",     "MEMORY",
                                        "FULL", "CAPTURE",  "NO_DEVICE", "CUDA"};
    return (size_t)status < sizeof names / sizeof *names ? names[status] : "no status";
}

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static void write_history(char *text, size_t room)
{
    size_t used = 0;
    for (size_t i = calls; i > calls_before && calls - i < REMEMBERED_CALLS && used < room; i--) {
        const cvt_rt_test_line *line = &history[(i - 1) % REMEMBERED_CALLS].line;
        const cvt_rt_test_args *args = &history[(i - 1) % REMEMBERED_CALLS].args;
        used += (size_t)snprintf(
            text + used, room - used, "\n  after %s:%d: %s (first %zu, n %zu, field %zu)",
            base_name(line->file), line->number, line->text, args->first, args->n, args->field);
    }
}

void cvt_rt_test_fail(cvt_rt_test_line line, const char *format, ...)
{
    char reason[1024];
    char earlier[2048] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    write_history(earlier, sizeof earlier);
    cr_expect_fail(
        "%s, in %s, size %zu, scenario \"%s\" %s\n%s:%d: %s: %s%s", SCHEMA->name, NOW.site->name,
        NOW.n, NOW.scenario, NOW.detail, base_name(line.file), line.number, line.text, reason,
        earlier);
    if (++failures == MOST_FAILURES || !way_out) criterion_abort_test();
    longjmp(*way_out, 1);
}

void cvt_rt_test_leave(const char *reason)
{
    left++;
    reason_for_leaving = reason;
    longjmp(*way_out, 1);
}

void cvt_rt_test_no_such(const cvt_rt_test_args *args)
{
    cvt_rt_test_fail(HERE("call"), "the container has no operation %d", (int)args->op);
}

void cvt_rt_test_equal(cvt_rt_test_line line, size_t actual, size_t expected)
{
    if (actual != expected) cvt_rt_test_fail(line, "it is %zu, not %zu", actual, expected);
}

cvt_rt_test_args cvt_rt_test_call(
    cvt_rt_test_line line, cvt_status expected, void *container, cvt_rt_test_args args)
{
    args.stream = NOW.stream;
    const cvt_status status = NOW.subject->call(container, &args);
    if (status != expected)
        cvt_rt_test_fail(
            line, "it gave %s, not %s (first %zu, n %zu; last message: %s)", name_of(status),
            name_of(expected), args.first, args.n, cvt_error_message());
    if (status != CVT_OK && !strstr(cvt_error_message(), SCHEMA->name))
        cvt_rt_test_fail(line, "the message names no function: %s", cvt_error_message());
    history[calls % REMEMBERED_CALLS].line = line;
    history[calls++ % REMEMBERED_CALLS].args = args;
    return args;
}

void *cvt_rt_test_allocate(size_t bytes)
{
    belonging *added = malloc(sizeof *added);
    if (!added) abort();
    *added = (belonging){belongings, cvt_rt_test_host_memory(bytes), false};
    belongings = added;
    return memset(added->memory, 0, bytes);
}

void *cvt_rt_test_blank(void)
{
    void *container = cvt_rt_test_allocate(NOW.subject->container_bytes);
    belongings->is_container = true;
    return container;
}

void *cvt_rt_test_created(const cvt_rt_test_site *site, size_t n)
{
    void *c = cvt_rt_test_blank();
    OK(c, CREATE, .n = n, .src = cvt_rt_test_samples(0),
       .place = site->is_default ? NULL : &site->place);
    return c;
}

void *cvt_rt_test_holding(const cvt_rt_test_site *site, size_t seed, size_t n)
{
    void *c = cvt_rt_test_created(site, n);
    KIND->give(c, seed, n);
    return c;
}

void cvt_rt_test_swap_streams(void)
{
    cvt_stream current = NOW.stream;
    NOW.stream = NOW.other_stream;
    NOW.other_stream = current;
}

static void release_belongings(void)
{
    while (belongings) {
        belonging *first = belongings;
        belongings = first->next;
        if (first->is_container) OK(first->memory, DESTROY);
        free(first->memory);
        free(first);
    }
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

static void attempt(const cvt_rt_test_scenario *scenario)
{
    jmp_buf here;
    way_out = &here;
    if (setjmp(here) == 0) {
        scenario->run(NOW.n);
        release_belongings();
        check_nothing_is_left();
    } else {
        cvt_rt_test_abandon_capture();
        release_belongings();
    }
    way_out = NULL;
}

void cvt_rt_test_play(const cvt_rt_test_scenario *scenario, const cvt_rt_test_site *site, size_t n)
{
    const cvt_tuning usual = cvt_get_tuning();
    NOW.scenario = scenario->name;
    NOW.detail = "";
    NOW.site = site;
    NOW.n = n;
    calls_before = calls;
    plays++;
    cvt_rt_test_refuse_after(SIZE_MAX);
    cvt_rt_test_compare_as_values(false);
    if (site->as_if_large) treat_all_as_large(usual);
    attempt(scenario);
    if (site->as_if_large) EQUAL(cvt_set_tuning(&usual), CVT_OK);
}

void cvt_rt_test_begin(const cvt_rt_test_subject *subject, bool wants_device)
{
    static const cvt_rt_test_site nowhere = {.name = "no place"};
    if (wants_device && !cvt_rt_test_device_exists()) cr_skip_test("there is no GPU");
    const size_t value_size = subject->value ? subject->value->size : 0;
    const size_t affordable = ((size_t)3 << 19) / (subject->schema->element->size + value_size);
    NOW = (cvt_rt_test_state){
        .subject = subject,
        .site = &nowhere,
        .sites = cvt_rt_test_sites(wants_device),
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
    if (failures == 0 && __lsan_do_recoverable_leak_check)
        cr_assert(__lsan_do_recoverable_leak_check() == 0, "%s leaks host memory", SCHEMA->name);
    cr_assert(calls > 0, "%s was never called", SCHEMA->name);
    if (left > 0)
        fprintf(
            stderr, "%s: %zu scenarios were left unfinished: %s\n", SCHEMA->name, left,
            reason_for_leaving);
    cr_log_info("%s: %zu scenarios, %zu calls", SCHEMA->name, plays, calls);
}

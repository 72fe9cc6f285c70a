/* Criterion's runner maps memory where TSan keeps its shadow, so it cannot start under TSan.
 * Linked ahead of Criterion, this file replaces it, and runs each test in a forked child. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: for fork and fnmatch */

#include <criterion/criterion.h>
#include <criterion/logging.h>
#include <criterion/stats.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SKIPPED 77

/* Criterion's macros leave tests, suites and hooks in sections, whose bounds the linker names. */
#define SECTION(type, name, section)                                              \
    extern type name##_begin[] __asm__("__start_" section) __attribute__((weak)); \
    extern type name##_end[] __asm__("__stop_" section) __attribute__((weak))

typedef void (*hook)(void *subject);
SECTION(struct criterion_test *, tests, "cr_tst");
SECTION(struct criterion_suite *, suites, "cr_sts");
SECTION(hook, before_each, "cr_pri");
SECTION(hook, after_all, "cr_poa");

static const char *filter = "*";
static _Atomic bool failed;

static void call_hooks(const hook *begin, const hook *end, void *subject)
{
    for (const hook *each = begin; each != end; each++)
        if (*each) (*each)(subject);
}

static const struct criterion_test_extra_data *suite_of(const struct criterion_test *test)
{
    static const struct criterion_test_extra_data none;
    for (struct criterion_suite **suite = suites_begin; suite != suites_end; suite++)
        if (*suite && strcmp((*suite)->name, test->category) == 0) return (*suite)->data;
    return &none;
}

/* Returns the child's exit code, which TSan sets if it saw a race; -1 if there is none. */
static int run_in_child(const struct criterion_test *test)
{
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0) {
        const struct criterion_test_extra_data *suite = suite_of(test);
        if (suite->init) suite->init();
        if (test->data->init) test->data->init();
        test->test();
        if (test->data->fini) test->data->fini();
        if (suite->fini) suite->fini();
        exit(failed);
    }
    int status = 0;
    if (child < 0 || waitpid(child, &status, 0) < 0 || !WIFEXITED(status)) return -1;
    return WEXITSTATUS(status);
}

int criterion_run_all_tests(struct criterion_test_set *tests)
{
    (void)tests;
    struct criterion_global_stats stats = {0};
    for (struct criterion_test **test = tests_begin; test != tests_end; test++) {
        if (!*test || fnmatch(filter, (*test)->data->identifier_, 0) != 0) continue;
        call_hooks(before_each_begin, before_each_end, *test);
        const int code = run_in_child(*test);
        const char *outcome = code == 0 ? "passed" : code == SKIPPED ? "skipped" : "FAILED";
        printf("%s: %s\n", (*test)->data->identifier_, outcome);
        stats.tests_passed += code == 0;
        stats.tests_failed += code != 0 && code != SKIPPED;
    }
    call_hooks(after_all_begin, after_all_end, &stats);
    return stats.tests_passed > 0 && stats.tests_failed == 0;
}

int criterion_handle_args(int argc, char *argv[], bool handle_unknown_arg)
{
    (void)handle_unknown_arg;
    for (int i = 1; i + 1 < argc; i++)
        if (strcmp(argv[i], "--filter") == 0) filter = argv[i + 1];
    return true;
}

struct criterion_test_set *criterion_initialize(void)
{
    return NULL;
}

void criterion_finalize(struct criterion_test_set *tests)
{
    (void)tests;
}

/* What a running test calls. */

void criterion_internal_test_setup(void) {}
void criterion_internal_test_teardown(void) {}
void cri_asserts_passed_incr(void) {}
void criterion_continue_test(void) {}

void criterion_internal_test_main(void (*fn)(void))
{
    fn();
}

void criterion_send_assert(struct criterion_assert_stats *stats)
{
    if (stats->passed) return;
    failed = true;
    fprintf(stderr, "%s:%u: %s\n", stats->file, stats->line, stats->message);
}

void criterion_abort_test(void)
{
    exit(EXIT_FAILURE);
}

void criterion_skip_test(const char *format, ...)
{
    (void)format;
    exit(SKIPPED);
}

void criterion_test_die(const char *msg, ...)
{
    va_list arguments;
    va_start(arguments, msg);
    vfprintf(stderr, msg, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void cr_log(enum criterion_severity severity, const char *msg, ...)
{
    (void)severity;
    va_list arguments;
    va_start(arguments, msg);
    vfprintf(stderr, msg, arguments);
    va_end(arguments);
    fputc('\n', stderr);
}

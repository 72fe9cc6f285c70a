/* Criterion's own main succeeds when tests are skipped, and when none matches the filter. */
#include <criterion/criterion.h>
#include <criterion/hooks.h>
#include <criterion/stats.h>
#include <stdio.h>

/* CTest's SKIP_RETURN_CODE. */
#define SOME_WERE_SKIPPED 77

static size_t started, passed;

ReportHook(PRE_INIT)(struct criterion_test *test)
{
    (void)test;
    started++;
}

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    passed = stats->tests_passed;
}

int main(int argc, char *argv[])
{
    struct criterion_test_set *tests = criterion_initialize();
    const bool runs = criterion_handle_args(argc, argv, true);
    const bool failed = runs && !criterion_run_all_tests(tests);
    criterion_finalize(tests);
    if (!runs || failed) return failed;
    if (started == 0) {
        fputs("No test ran.\n", stderr);
        return 1;
    }
    if (passed == started) return 0;
    fprintf(stderr, "%zu of %zu tests were skipped: they need a GPU.\n", started - passed, started);
    return SOME_WERE_SKIPPED;
}

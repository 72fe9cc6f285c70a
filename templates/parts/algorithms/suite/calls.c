#include "calls.h"

#include <string.h>

const cvt_rt_test_function *cvt_rt_test_algorithm;

bool cvt_rt_test_algorithm_is(const char *name)
{
    const char *operation = cvt_rt_test_algorithm->operation;
    const size_t length = strlen(name);
    if (strncmp(operation, name, length) != 0) return false;
    const char *rest = operation + length;
    return !*rest || strcmp(rest, "_FIELD") == 0 || strcmp(rest, "_by_FIELD") == 0;
}

void cvt_rt_test_refill(void *container, const void *elements, size_t n)
{
    OK(container, "assign", .src = elements, .n = n);
}

void *cvt_rt_test_filled(const cvt_rt_test_config *config, const void *elements, size_t n)
{
    void *c = cvt_rt_test_created(config, 0);
    if (cvt_rt_test_has("count")) cvt_rt_test_refill(c, cvt_rt_test_fresh(), n + 8);
    cvt_rt_test_refill(c, elements, n);
    return c;
}

size_t cvt_rt_test_size_of(void *container)
{
    cvt_usage usage = {0};
    if (!cvt_rt_test_has("count")) return NUMBER(container, "size");
    OK(container, "count", .dst = &usage);
    return usage.size;
}

void cvt_rt_test_check_contents(
    cvt_rt_test_line line, void *container, const void *elements, size_t n)
{
    const size_t size = cvt_rt_test_size_of(container);
    if (size != n) cvt_rt_test_fail(line, "the size is %zu, not %zu", size, n);
    void *actual = cvt_rt_test_allocate(BYTES(n));
    OK(container, "download", .dst = actual, .n = n);
    cvt_rt_test_same(line, CVT_RT_ALL_FIELDS, actual, elements, n);
}

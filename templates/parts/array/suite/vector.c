/* The scenarios of scratch, and those that vector adds to them. */
#include "allocator.h"
#include "indexed.h"

#include <string.h>

static void resetting(size_t n)
{
    void *c = cvt_rt_test_created(NOW.site, n);
    EQUAL(NUMBER(c, SIZE), n);
    const size_t sizes[] = {2 * n + 1, n / 2, 0, n};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        const size_t capacity = NUMBER(c, CAPACITY);
        const void *elements = cvt_rt_test_fresh();
        OK(c, RESET, .n = sizes[i]);
        CHECK(NUMBER(c, CAPACITY) >= sizes[i]);
        if (sizes[i] <= capacity) EQUAL(NUMBER(c, CAPACITY), capacity);
        OK(c, UPLOAD, .src = elements, .n = sizes[i]);
        GIVES(CVT_ERROR_MEMORY, c, RESET, .n = SIZE_MAX - 3);
        HOLDS(c, elements, sizes[i]);
    }
    if (!NOW.site->place.allocator) return;
    cvt_rt_test_refuse_after(0);
    const size_t more = NUMBER(c, CAPACITY) + 1;
    GIVES(CVT_ERROR_MEMORY, c, RESET, .n = more);
    EQUAL(NUMBER(c, SIZE), 0);
    cvt_rt_test_check_allocator();
}

static void check_growth_is_geometric(cvt_rt_test_op op)
{
    void *c = cvt_rt_test_created(NOW.site, 0);
    size_t growths = 0;
    for (size_t n = 1; n <= NOW.largest; n++) {
        growths += n > NUMBER(c, CAPACITY);
        cvt_rt_test_call(HERE("growing by one"), CVT_OK, c, (cvt_rt_test_args){.op = op, .n = n});
    }
    CHECK(growths <= 16);
}

static void geometric_growth(size_t n)
{
    (void)n;
    check_growth_is_geometric(CVT_RT_TEST_RESET);
    if (IS(vector)) check_growth_is_geometric(CVT_RT_TEST_RESIZE);
}

static void async_transfers(size_t n)
{
    const size_t first = n / 3;
    const size_t tail = n - n / 5;
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++) {
        cvt_rt_test_mention(space);
        memcpy(AT(model, first), cvt_rt_test_fresh(), BYTES(n / 2));
        const void *in = cvt_rt_test_input(space, AT(model, first), BYTES(n / 2));
        void *out = cvt_rt_test_output(space, BYTES(tail));
        GIVES(CVT_ERROR_RANGE, c, UPLOAD_ASYNC, .first = 1, .src = in, .n = n);
        GIVES(CVT_ERROR_RANGE, c, DOWNLOAD_ASYNC, .first = 1, .dst = out, .n = n);
        OK(c, UPLOAD_ASYNC, .first = first, .src = in, .n = n / 2);
        OK(c, DOWNLOAD_ASYNC, .first = n / 5, .dst = out, .n = tail);
        cvt_rt_test_wait();
        SAME(cvt_rt_test_collect(space, BYTES(tail)), AT(model, n / 5), tail);
    }
}

static const cvt_rt_test_scenario scratch_scenarios[] = {
    {"resetting", resetting, EVERY_SIZE},
    {"geometric growth", geometric_growth, ONCE},
    {"async transfers", async_transfers, EVERY_SIZE},
    {0}};

const cvt_rt_test_kind cvt_rt_test_kind_scratch = {
    cvt_rt_test_assign,
    cvt_rt_test_expect_elements,
    cvt_rt_test_describe_elements,
    {cvt_rt_test_indexed_scenarios, scratch_scenarios}};

static void resizing(size_t n)
{
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    OK(c, RESIZE, .n = 2 * n + 1);
    memcpy(AT(model, n), cvt_rt_test_fresh(), BYTES(n + 1));
    OK(c, UPLOAD, .first = n, .src = AT(model, n), .n = n + 1);
    HOLDS(c, model, 2 * n + 1);

    const void *value = cvt_rt_test_fresh();
    cvt_rt_test_compare_as_values(true);
    OK(c, RESIZE, .n = n / 2);
    OK(c, RESIZE_FILL, .n = n + 1, .src = value);
    cvt_rt_test_put(AT(model, n / 2), CVT_RT_ALL_FIELDS, value, n + 1 - n / 2, true);
    HOLDS(c, model, n + 1);

    value = cvt_rt_test_fresh();
    OK(c, RESIZE_FILL, .n = n, .src = value);
    OK(c, RESIZE_FILL, .n = 2 * n + 5, .src = value);
    cvt_rt_test_put(AT(model, n), CVT_RT_ALL_FIELDS, value, n + 5, true);
    HOLDS(c, model, 2 * n + 5);
}

static void capacities(size_t n)
{
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    OK(c, RESERVE, .n = 3 * n + 1);
    const size_t capacity = NUMBER(c, CAPACITY);
    CHECK(capacity >= 3 * n + 1);
    OK(c, RESERVE, .n = 1);
    GIVES(CVT_ERROR_MEMORY, c, RESERVE, .n = SIZE_MAX - 3);
    EQUAL(NUMBER(c, CAPACITY), capacity);
    HOLDS(c, model, n);

    OK(c, SHRINK_TO_FIT);
    EQUAL(NUMBER(c, CAPACITY), n);
    HOLDS(c, model, n);
    OK(c, CLEAR);
    EQUAL(NUMBER(c, SIZE), 0);
    EQUAL(NUMBER(c, CAPACITY), n);
    OK(c, SHRINK_TO_FIT);
    EQUAL(NUMBER(c, CAPACITY), 0);
    cvt_rt_test_check_allocator();
}

static void appending(size_t n)
{
    const unsigned char *elements = cvt_rt_test_fresh();
    void *c = cvt_rt_test_created(NOW.site, 0);
    size_t size = 0;
    for (size_t turn = 0; turn < 3; turn++) {
        const cvt_rt_test_space space = (cvt_rt_test_space)(turn % (FARTHEST + 1U));
        const size_t added = turn == 1 ? 1 : n;
        cvt_rt_test_mention(space);
        OK(c, APPEND, .src = cvt_rt_test_input(space, AT(elements, size), BYTES(added)),
           .n = added);
        size += added;
    }
    OK(c, APPEND, .src = NULL, .n = 0);
    GIVES(CVT_ERROR_ARGUMENT, c, APPEND, .src = NULL, .n = size);
    GIVES(CVT_ERROR_MEMORY, c, APPEND, .src = elements, .n = SIZE_MAX);
    HOLDS(c, elements, size);
    if (SCHEMA->split) return;

    NOW.detail = "to itself";
    unsigned char *model = cvt_rt_test_duplicate(elements, size);
    memcpy(AT(model, size), elements, BYTES(size));
    OK(c, SHRINK_TO_FIT);
    const void *own = POINTER(c, DATA);
    OK(c, APPEND, .src = own, .n = size);
    HOLDS(c, model, 2 * size);
}

static const cvt_rt_test_scenario vector_scenarios[] = {
    {"resizing", resizing, EVERY_SIZE},
    {"capacities", capacities, EVERY_SIZE},
    {"appending", appending, EVERY_SIZE},
    {0}};

const cvt_rt_test_kind cvt_rt_test_kind_vector = {
    cvt_rt_test_assign,
    cvt_rt_test_expect_elements,
    cvt_rt_test_describe_elements,
    {cvt_rt_test_indexed_scenarios, cvt_rt_test_field_scenarios, cvt_rt_test_element_scenarios,
     scratch_scenarios, vector_scenarios}};

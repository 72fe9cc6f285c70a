/* The scenarios of csr. */
#include "buffers.h"
#include "jobs.h"
#include "row_model.h"
#include "samples.h"

#include <string.h>

#define WIDTH CVT_RT_TEST_LONGEST_ROW

static void give(void *c, size_t seed, size_t n)
{
    const cvt_rt_test_rows model = cvt_rt_test_sample_rows(seed, n);
    OK(c, "assign_csr", .offsets = model.offsets, .n = n, .src = model.values);
}

/* Also checks the size, and what the pointers lead to. */
static void check_all(void *c, const cvt_rt_test_rows *model)
{
    const size_t size = model->offsets[model->rows];
    const size_t offset_bytes = (model->rows + 1) * sizeof(size_t);
    EQUAL(NUMBER(c, "size"), size);
    cvt_rt_test_check_rows(c, model);
    CHECK((uintptr_t)POINTER(c, "data") % 256 == 0);
    CHECK(
        memcmp(
            cvt_rt_test_peek(POINTER(c, "offsets"), offset_bytes), model->offsets, offset_bytes) ==
        0);
    SAME(cvt_rt_test_peek(POINTER(c, "data"), BYTES(size)), model->values, size);
}

/* One buffer in that space holds both arrays. It returns the values, and the numbers follow. */
static unsigned char *both_in(
    cvt_rt_test_space space, const void *values, size_t n, const void *numbers, size_t bytes,
    void **numbers_there)
{
    const size_t head = cvt_rt_round_up(BYTES(n), sizeof(size_t));
    unsigned char *both = cvt_rt_test_allocate(head + bytes);
    memcpy(both, values, BYTES(n));
    memcpy(both + head, numbers, bytes);
    unsigned char *there = cvt_rt_test_input(space, both, head + bytes);
    *numbers_there = there + head;
    cvt_rt_test_stall_for(space);
    return there;
}

static cvt_rt_test_rows grouped(
    size_t rows, const uint32_t *row_of, const unsigned char *values, size_t n)
{
    const cvt_rt_test_rows model = {
        rows, cvt_rt_test_allocate((rows + 1) * sizeof(size_t)), cvt_rt_test_allocate(BYTES(n))};
    size_t *next = cvt_rt_test_allocate((rows + 1) * sizeof(size_t));
    for (size_t i = 0; i < n; i++) model.offsets[row_of[i] + 1]++;
    for (size_t r = 0; r < rows; r++) next[r + 1] = model.offsets[r + 1] += model.offsets[r];
    for (size_t i = 0; i < n; i++)
        memcpy(AT(model.values, next[row_of[i]]++), AT(values, i), BYTES(1));
    return model;
}

/* Half of the pairs crowd into the last row but two. The others are scattered. */
static uint32_t *sample_row_of(size_t rows, size_t n)
{
    uint32_t *row_of = cvt_rt_test_allocate(n * sizeof *row_of);
    for (size_t i = 0; i < n; i++) {
        const size_t mixed = (i + n) * 0x9e3779b97f4a7c15U >> 32;
        row_of[i] = (uint32_t)(mixed % 2 && rows > 2 ? rows - 3 : mixed / 2 % rows);
    }
    return row_of;
}

static void build_from(
    cvt_status status, void *c, cvt_rt_test_space space, size_t rows, const uint32_t *row_of,
    const void *values, size_t n)
{
    void *rows_there = NULL;
    const void *values_there = both_in(space, values, n, row_of, n * sizeof *row_of, &rows_there);
    GIVES(status, c, "build", .n = rows, .row_of = rows_there, .src = values_there, .capacity = n);
}

/* A GPU groups the pairs of many rows in another way. */
#define MANY_ROWS ((size_t)5003)

static void building(size_t n)
{
    void *c = cvt_rt_test_created(NOW.config, 0);
    const size_t shapes[] = {1, n / 3 + 2, MANY_ROWS};
    for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++) {
        cvt_rt_test_mention(space);
        for (size_t k = 0; k < sizeof shapes / sizeof *shapes; k++) {
            const uint32_t *row_of = sample_row_of(shapes[k], n);
            const unsigned char *values = cvt_rt_test_fresh();
            const cvt_rt_test_rows model = grouped(shapes[k], row_of, values, n);
            build_from(CVT_OK, c, space, shapes[k], row_of, values, n);
            check_all(c, &model);
        }
    }
}

static void building_from_itself(size_t n)
{
    cvt_rt_test_rows before;
    void *c = cvt_rt_test_modelled_rows(n, &before);
    OK(c, "assign_csr", .offsets = (size_t *)OK(c, "offsets").pointer, .n = n,
       .src = POINTER(c, "data"));
    check_all(c, &before);

    const size_t size = before.offsets[n];
    const uint32_t *row_of = sample_row_of(n, size);
    const cvt_rt_test_rows after = grouped(n, row_of, before.values, size);
    OK(c, "build", .n = n, .row_of = row_of, .src = POINTER(c, "data"), .capacity = size);
    check_all(c, &after);
}

static void bad_pairs(size_t n)
{
    cvt_rt_test_rows model;
    void *c = cvt_rt_test_modelled_rows(n, &model);
    const unsigned char *values = cvt_rt_test_fresh();
    const size_t shapes[] = {8, MANY_ROWS};
    for (size_t k = 0; k < 2; k++) {
        const size_t rows = shapes[k];
        uint32_t *row_of = sample_row_of(rows, n);
        row_of[n - 1] = (uint32_t)rows;
        build_from(CVT_ERROR_RANGE, c, FARTHEST, rows, row_of, values, n);
        /* Its low bits name a row that exists. */
        row_of[n - 1] = row_of[n / 2] = 0x80000001;
        build_from(CVT_ERROR_RANGE, c, PAGEABLE, rows, row_of, values, n);
        char expected[64];
        snprintf(expected, sizeof expected, "row_of[%zu] is 2147483649", n / 2);
        CHECK(strstr(cvt_error_message(), expected));
    }
    const uint32_t *row_of = sample_row_of(n, n);
    GIVES(CVT_ERROR_RANGE, c, "build", .n = 0, .row_of = row_of, .src = values, .capacity = n);
    GIVES(CVT_ERROR_ARGUMENT, c, "build", .n = n, .row_of = NULL, .src = values, .capacity = n);
    GIVES(CVT_ERROR_ARGUMENT, c, "build", .n = n, .row_of = row_of, .src = NULL, .capacity = n);
    GIVES(
        CVT_ERROR_MEMORY, c, "build", .n = SIZE_MAX, .row_of = row_of, .src = values,
        .capacity = n);
    GIVES(
        CVT_ERROR_MEMORY, c, "build", .n = n, .row_of = row_of, .src = values,
        .capacity = (size_t)1 << 32);
    check_all(c, &model);
}

static void transfers(size_t n)
{
    void *c = cvt_rt_test_created(NOW.config, 0);
    const size_t offset_bytes = (n + 1) * sizeof(size_t);
    for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++) {
        cvt_rt_test_mention(space);
        const cvt_rt_test_rows model = cvt_rt_test_sample_rows(cvt_rt_test_seed(), n);
        const size_t size = model.offsets[n];
        void *offsets = NULL;
        unsigned char *in =
            both_in(space, model.values, size, model.offsets, offset_bytes, &offsets);
        const size_t head = (size_t)((unsigned char *)offsets - in);
        OK(c, "assign_csr", .offsets = offsets, .n = n, .src = in);
        if (space != DEVICE) memset(in, DIRT, head + offset_bytes);
        check_all(c, &model);

        unsigned char *out = cvt_rt_test_output(space, head + offset_bytes);
        cvt_rt_test_stall_for(space);
        OK(c, "download_csr", .offsets = (void *)(out + head), .dst = out, .capacity = size);
        const unsigned char *found = cvt_rt_test_collect(space, head + offset_bytes);
        CHECK(memcmp(found + head, model.offsets, offset_bytes) == 0);
        SAME(found, model.values, size);
    }
}

static void bad_offsets(size_t n)
{
    cvt_rt_test_rows model;
    void *c = cvt_rt_test_modelled_rows(n, &model);
    const cvt_rt_test_rows bad = cvt_rt_test_sample_rows(cvt_rt_test_seed(), n);
    const size_t bytes = (n + 1) * sizeof(size_t);
    GIVES(CVT_ERROR_ARGUMENT, c, "assign_csr", .offsets = NULL, .n = n, .src = bad.values);
    GIVES(CVT_ERROR_ARGUMENT, c, "assign_csr", .offsets = bad.offsets, .n = n, .src = NULL);
    GIVES(
        CVT_ERROR_MEMORY, c, "assign_csr", .offsets = bad.offsets, .n = SIZE_MAX,
        .src = bad.values);
    bad.offsets[n] = SIZE_MAX;
    GIVES(CVT_ERROR_MEMORY, c, "assign_csr", .offsets = bad.offsets, .n = n, .src = bad.values);
    bad.offsets[n] = bad.offsets[n - 1] - 1;
    GIVES(
        CVT_ERROR_ARGUMENT, c, "assign_csr",
        .offsets = cvt_rt_test_input(FARTHEST, bad.offsets, bytes), .n = n, .src = bad.values);
    for (size_t r = 0; r <= n; r++) bad.offsets[r] = 1;
    GIVES(CVT_ERROR_ARGUMENT, c, "assign_csr", .offsets = bad.offsets, .n = n, .src = bad.values);
    GIVES(CVT_ERROR_ARGUMENT, c, "assign_csr", .offsets = bad.offsets, .n = 0);

    void *out = cvt_rt_test_output(PAGEABLE, 0);
    GIVES(
        CVT_ERROR_RANGE, c, "download_csr", .offsets = out, .dst = out,
        .capacity = model.offsets[n] - 1);
    GIVES(CVT_ERROR_ARGUMENT, c, "download_csr", .offsets = NULL, .dst = out, .capacity = ROOM);
    GIVES(CVT_ERROR_ARGUMENT, c, "download_csr", .offsets = out, .dst = NULL, .capacity = ROOM);
    cvt_rt_test_collect(PAGEABLE, 0);
    check_all(c, &model);
}

static void bad_counts(size_t n)
{
    cvt_rt_test_rows model;
    void *c = cvt_rt_test_modelled_rows(n, &model);
    size_t *counts = cvt_rt_test_allocate(n * sizeof *counts);
    GIVES(CVT_ERROR_ARGUMENT, c, "reset", .counts = NULL, .n = n);
    GIVES(CVT_ERROR_MEMORY, c, "reset", .counts = counts, .n = SIZE_MAX);
    counts[1] = SIZE_MAX;
    GIVES(CVT_ERROR_MEMORY, c, "reset", .counts = counts, .n = n);
    /* These add up to 1, in 64 bits. */
    counts[n - 1] = 2;
    GIVES(
        CVT_ERROR_MEMORY, c, "reset",
        .counts = cvt_rt_test_input(FARTHEST, counts, n * sizeof *counts), .n = n);
    check_all(c, &model);
}

static void filling_by_kernel(size_t n)
{
    void *c = cvt_rt_test_holding(NOW.config, cvt_rt_test_seed(), 2);
    for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++) {
        cvt_rt_test_mention(space);
        const cvt_rt_test_rows model = cvt_rt_test_sample_rows(cvt_rt_test_seed(), n);
        unsigned char *spread = cvt_rt_test_allocate(BYTES(n * WIDTH));
        size_t *counts = cvt_rt_test_allocate(n * sizeof *counts);
        for (size_t r = 0; r < n; r++) {
            counts[r] = cvt_rt_test_row_length(&model, r);
            memcpy(AT(spread, r * WIDTH), AT(model.values, model.offsets[r]), BYTES(counts[r]));
        }
        OK(c, "reset", .counts = cvt_rt_test_input(space, counts, n * sizeof *counts), .n = n);
        RUN_LATE(
            cvt_rt_test_views_of(c), STORE, .threads = n, .most = WIDTH,
            .in = cvt_rt_test_input(SHARED, spread, BYTES(n * WIDTH)));
        check_all(c, &model);
    }
}

static void reading_by_kernel(size_t n)
{
    cvt_rt_test_rows model;
    const cvt_rt_test_views *views = cvt_rt_test_views_of(cvt_rt_test_modelled_rows(n, &model));
    cvt_rt_test_measure(views, n, n);
    cvt_rt_test_measure(cvt_rt_test_views_of(cvt_rt_test_blank()), 0, 0);

    size_t *sizes = cvt_rt_test_numbers();
    RUN(views, LOAD, .threads = n, .most = WIDTH, .numbers = sizes,
        .out = cvt_rt_test_output(SHARED, BYTES(n * WIDTH)));
    const unsigned char *loaded = cvt_rt_test_collect(SHARED, BYTES(n * WIDTH));
    for (size_t r = 0; r < n; r++) {
        EQUAL(sizes[r], cvt_rt_test_row_length(&model, r));
        SAME(AT(loaded, r * WIDTH), AT(model.values, model.offsets[r]), sizes[r]);
    }
}

static const cvt_rt_test_scenario scenarios[] = {
    {"building", building, EVERY_SIZE},
    {"building from itself", building_from_itself, EVERY_PLACE},
    {"bad pairs", bad_pairs, EVERY_PLACE},
    {"transfers", transfers, EVERY_SIZE},
    {"bad offsets", bad_offsets, EVERY_PLACE},
    {"bad counts", bad_counts, EVERY_PLACE},
    {"filling by kernel", filling_by_kernel, EVERY_SIZE},
    {"reading by kernel", reading_by_kernel, EVERY_SIZE},
    {0}};

const cvt_rt_test_kind cvt_rt_test_kind_csr = {
    give, cvt_rt_test_expect_rows, cvt_rt_test_describe_rows, {scenarios}};

/* The scenarios of ragged. */
#include "buffers.h"
#include "core/columns/print.h"
#include "pushes.h"
#include "samples.h"

#include <string.h>

#define WIDTH ((size_t)3)

typedef struct csr {
    size_t rows;
    size_t *offsets;
    unsigned char *values;
} csr;

/* Rows of every length from 0 to WIDTH, with room for as many more rows again. */
static csr sample_rows(size_t seed, size_t rows)
{
    size_t *offsets = cvt_rt_test_allocate((2 * rows + 2) * sizeof(size_t));
    for (size_t r = 0; r < rows; r++)
        offsets[r + 1] = offsets[r] + (seed + r + r / 5) % (WIDTH + 1);
    return (csr){rows, offsets, cvt_rt_test_duplicate(cvt_rt_test_samples(seed), offsets[rows])};
}

static size_t length_of(const csr *model, size_t row)
{
    return model->offsets[row + 1] - model->offsets[row];
}

static size_t longest_of(const csr *model)
{
    size_t longest = 0;
    for (size_t r = 0; r < model->rows; r++) longest = cvt_rt_max(longest, length_of(model, r));
    return longest;
}

static csr download(void *c, size_t total)
{
    const size_t rows = NUMBER(c, "rows");
    csr found = {rows, cvt_rt_test_allocate((rows + 1) * sizeof(size_t)), NULL};
    OK(c, "download_csr", .offsets = found.offsets,
       .dst = cvt_rt_test_output(PAGEABLE, BYTES(total)), .capacity = total);
    EQUAL(found.offsets[rows], total);
    found.values = cvt_rt_test_duplicate(cvt_rt_test_collect(PAGEABLE, BYTES(total)), total);
    return found;
}

static void check_rows(void *c, const csr *model)
{
    EQUAL(NUMBER(c, "rows"), model->rows);
    const csr found = download(c, model->offsets[model->rows]);
    for (size_t r = 0; r < model->rows; r++) EQUAL(found.offsets[r], model->offsets[r]);
    SAME(found.values, model->values, model->offsets[model->rows]);
}

static void give(void *c, size_t seed, size_t n)
{
    const csr model = sample_rows(seed, n);
    OK(c, "resize", .n = n);
    OK(c, "reserve", .n = WIDTH);
    OK(c, "upload_csr", .offsets = model.offsets, .src = model.values);
}

static void expect(void *c, size_t seed, size_t n)
{
    const csr model = sample_rows(seed, n);
    check_rows(c, &model);
}

static void describe(FILE *file, size_t seed, size_t n)
{
    const csr model = sample_rows(seed, n);
    fprintf(file, n == 1 ? "%zu row\n" : "%zu rows\n", n);
    for (size_t r = 0; r < n; r++) {
        fprintf(file, "  [%zu] [", r);
        for (size_t j = 0; j < length_of(&model, r); j++) {
            fputs(j > 0 ? ", " : "", file);
            cvt_rt_print_value(file, SCHEMA->element, AT(model.values, model.offsets[r] + j));
        }
        fputs("]\n", file);
    }
}

static void *modelled(size_t rows, csr *model)
{
    const size_t seed = cvt_rt_test_seed();
    *model = sample_rows(seed, rows);
    return cvt_rt_test_holding(NOW.config, seed, rows);
}

static void *empty_rows(size_t rows)
{
    void *c = cvt_rt_test_blank();
    OK(c, "create", .n = rows, .capacity = WIDTH, .place = &NOW.config->place);
    EQUAL(NUMBER(c, "rows"), rows);
    EQUAL(NUMBER(c, "row_capacity"), WIDTH);
    return c;
}

static void transfers(size_t n)
{
    void *c = empty_rows(n);
    const size_t offset_bytes = (n + 1) * sizeof(size_t);
    for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++) {
        cvt_rt_test_mention(space);
        const csr model = sample_rows(cvt_rt_test_seed(), n);
        const size_t total = model.offsets[n];
        /* The offsets follow the values, in the same buffer. */
        const size_t head = cvt_rt_round_up(BYTES(total), sizeof(size_t));
        unsigned char *both = cvt_rt_test_allocate(head + offset_bytes);
        memcpy(both, model.values, BYTES(total));
        memcpy(both + head, model.offsets, offset_bytes);

        unsigned char *in = cvt_rt_test_input(space, both, head + offset_bytes);
        cvt_rt_test_stall_for(space);
        OK(c, "upload_csr", .offsets = (void *)(in + head), .src = in);
        if (space != DEVICE) memset(in, DIRT, head + offset_bytes);
        COUNTS(c, CVT_OK, total, longest_of(&model));

        unsigned char *out = cvt_rt_test_output(space, head + offset_bytes);
        cvt_rt_test_stall_for(space);
        OK(c, "download_csr", .offsets = (void *)(out + head), .dst = out, .capacity = total);
        const unsigned char *found = cvt_rt_test_collect(space, head + offset_bytes);
        CHECK(memcmp(found + head, model.offsets, offset_bytes) == 0);
        SAME(found, model.values, total);
    }
}

static void bad_arguments(size_t n)
{
    csr model;
    void *c = modelled(n, &model);
    const csr bad = sample_rows(cvt_rt_test_seed(), n);
    GIVES(CVT_ERROR_ARGUMENT, c, "upload_csr", .offsets = NULL, .src = bad.values);
    GIVES(CVT_ERROR_ARGUMENT, c, "upload_csr", .offsets = bad.offsets, .src = NULL);
    bad.offsets[n] = bad.offsets[n - 1] + WIDTH + 1;
    GIVES(CVT_ERROR_RANGE, c, "upload_csr", .offsets = bad.offsets, .src = bad.values);
    bad.offsets[n] = bad.offsets[n - 1] - 1;
    GIVES(CVT_ERROR_ARGUMENT, c, "upload_csr", .offsets = bad.offsets, .src = bad.values);
    for (size_t r = 0; r <= n; r++) bad.offsets[r] = 1;
    GIVES(CVT_ERROR_ARGUMENT, c, "upload_csr", .offsets = bad.offsets, .src = bad.values);

    void *out = cvt_rt_test_output(PAGEABLE, 0);
    GIVES(
        CVT_ERROR_RANGE, c, "download_csr", .offsets = bad.offsets, .dst = out,
        .capacity = model.offsets[n] - 1);
    GIVES(CVT_ERROR_ARGUMENT, c, "download_csr", .offsets = NULL, .dst = out, .capacity = ROOM);
    cvt_rt_test_collect(PAGEABLE, 0);

    GIVES(CVT_ERROR_MEMORY, c, "resize", .n = SIZE_MAX - 3);
    GIVES(CVT_ERROR_MEMORY, c, "reserve", .n = SIZE_MAX / 32 + 2);
    GIVES(
        CVT_ERROR_MEMORY, cvt_rt_test_blank(), "create", .n = (size_t)1 << 32,
        .capacity = (size_t)1 << 32, .place = &NOW.config->place);
    check_rows(c, &model);
}

static void reshaping(size_t n)
{
    csr model;
    void *c = modelled(n, &model);
    OK(c, "reserve", .n = WIDTH + 2);
    OK(c, "reserve", .n = 1);
    EQUAL(NUMBER(c, "row_capacity"), WIDTH + 2);
    check_rows(c, &model);

    /* Rows that were cut off come back empty. */
    const size_t sizes[] = {2 * n + 1, n / 2, n};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        OK(c, "resize", .n = sizes[i]);
        for (size_t r = model.rows; r < sizes[i]; r++) model.offsets[r + 1] = model.offsets[r];
        model.rows = sizes[i];
        check_rows(c, &model);
    }
    OK(c, "clear");
    COUNTS(c, CVT_OK, 0, 0);
    EQUAL(NUMBER(c, "rows"), n);
    EQUAL(NUMBER(c, "row_capacity"), WIDTH + 2);
}

static void raw_pointers(size_t n)
{
    csr model;
    void *c = modelled(n, &model);
    const size_t pitch = NUMBER(c, "pitch");
    CHECK(pitch >= n && (uintptr_t)POINTER(c, "data") % 256 == 0);
    const size_t *counts = cvt_rt_test_peek(POINTER(c, "counts"), n * sizeof(size_t));
    const unsigned char *data = cvt_rt_test_peek(POINTER(c, "data"), BYTES(pitch * WIDTH));
    for (size_t r = 0; r < n; r++) {
        EQUAL(counts[r], length_of(&model, r));
        for (size_t j = 0; j < counts[r]; j++)
            SAME(AT(data, j * pitch + r), AT(model.values, model.offsets[r] + j), 1);
    }
}

static void accessors(size_t n)
{
    csr model;
    void *c = modelled(n, &model);
    const cvt_rt_test_views *views = cvt_rt_test_views_of(c);
    cvt_rt_test_measure(views, n, WIDTH);
    cvt_rt_test_measure(cvt_rt_test_views_of(cvt_rt_test_blank()), 0, 0);

    size_t *sizes = cvt_rt_test_numbers();
    RUN(views, LOAD, .threads = n, .out = cvt_rt_test_output(SHARED, BYTES(n * WIDTH)),
        .numbers = sizes);
    const unsigned char *loaded = cvt_rt_test_collect(SHARED, BYTES(n * WIDTH));
    const unsigned char *stored = cvt_rt_test_fresh();
    for (size_t r = 0; r < n; r++) {
        unsigned char *row = AT(model.values, model.offsets[r]);
        EQUAL(sizes[r], length_of(&model, r));
        SAME(AT(loaded, r * WIDTH), row, sizes[r]);
        memcpy(row, AT(stored, r * WIDTH), BYTES(sizes[r]));
    }
    RUN_LATE(views, STORE, .threads = n, .in = cvt_rt_test_input(SHARED, stored, BYTES(n * WIDTH)));
    check_rows(c, &model);
}

static void shortening(size_t n)
{
    for (int removes = 0; removes < 2; removes++) {
        NOW.detail = removes ? "by remove" : "by truncate";
        csr before;
        void *c = modelled(n, &before);
        const csr after = {n, sample_rows(0, n).offsets, cvt_rt_test_allocate(BYTES(n * WIDTH))};
        size_t *chosen = cvt_rt_test_numbers();
        for (size_t r = 0; r < n; r++) {
            size_t length = length_of(&before, r);
            unsigned char *row = AT(after.values, after.offsets[r]);
            memcpy(row, AT(before.values, before.offsets[r]), BYTES(length));
            chosen[r] = !removes ? r % 3 * 2 : (length > 0 ? r % length : SIZE_MAX);
            if (!removes) length = cvt_rt_min(length, chosen[r]);
            if (removes && length > 0) memmove(AT(row, chosen[r]), AT(row, --length), BYTES(1));
            after.offsets[r + 1] = after.offsets[r] + length;
        }
        if (removes)
            RUN(cvt_rt_test_views_of(c), REMOVE, .threads = n, .numbers = chosen);
        else
            RUN(cvt_rt_test_views_of(c), TRUNCATE, .threads = n, .numbers = chosen);
        check_rows(c, &after);
    }
}

/* Pushes twice to each row, which some rows have no room for. */
static void pushing(size_t n)
{
    csr before;
    void *c = modelled(n, &before);
    const cvt_rt_test_job job = cvt_rt_test_pushes(2 * n, n);
    cvt_rt_test_run(cvt_rt_test_views_of(c), job);
    size_t total = 0;
    for (size_t r = 0; r < n; r++) total += cvt_rt_min(length_of(&before, r) + 2, WIDTH);
    const size_t needed = n > 0 ? longest_of(&before) + 2 : 0;
    COUNTS(c, needed > WIDTH ? CVT_ERROR_FULL : CVT_OK, total, needed);

    const csr after = download(c, total);
    for (size_t r = 0; r < n; r++) {
        const size_t kept = length_of(&before, r);
        const size_t accepted = job.numbers[r] + job.numbers[r + n];
        const unsigned char *row = AT(after.values, after.offsets[r]);
        EQUAL(length_of(&after, r), cvt_rt_min(kept + 2, WIDTH));
        EQUAL(length_of(&after, r), kept + accepted);
        SAME(row, AT(before.values, before.offsets[r]), kept);
        const unsigned char *in = job.in;
        EQUAL(
            cvt_rt_test_fingerprint(AT(row, kept), accepted),
            cvt_rt_test_fingerprint(AT(in, r), job.numbers[r]) +
                cvt_rt_test_fingerprint(AT(in, r + n), job.numbers[r + n]));
    }

    /* New contents owe nothing to the refusals of the old. */
    OK(c, "upload_csr", .offsets = before.offsets, .src = before.values);
    COUNTS(c, CVT_OK, before.offsets[n], longest_of(&before));
}

static void pushing_to_missing_rows(size_t n)
{
    void *c = empty_rows(n);
    cvt_rt_test_job job = cvt_rt_test_pushes(n + 2, n + 2);
    cvt_rt_test_run(cvt_rt_test_views_of(c), job);
    for (size_t t = 0; t < n + 2; t++) EQUAL(job.numbers[t], t < n);
    OK(c, "reserve", .n = WIDTH + 1);
    COUNTS(c, CVT_ERROR_RANGE, n, 1);
    COUNTS(c, CVT_OK, n, 1);

    job = cvt_rt_test_pushes(1, 1);
    cvt_rt_test_run(cvt_rt_test_views_of(cvt_rt_test_blank()), job);
    EQUAL(job.numbers[0], false);
}

static cvt_rt_test_job owned_pushes(size_t rows, unsigned each)
{
    cvt_rt_test_job job = cvt_rt_test_pushes(each * rows, rows);
    job.task = CVT_RT_TEST_TASK_PUSH_OWNED;
    job.threads = rows;
    job.most = each;
    return job;
}

/* An owner's pushes keep their order. Some rows have no room for both. */
static void pushing_as_owner(size_t n)
{
    csr before;
    void *c = modelled(n, &before);
    const cvt_rt_test_job job = owned_pushes(n, 2);
    cvt_rt_test_run(cvt_rt_test_views_of(c), job);

    const csr after = {n, sample_rows(0, n).offsets, cvt_rt_test_allocate(BYTES(n * WIDTH))};
    const unsigned char *in = job.in;
    for (size_t r = 0; r < n; r++) {
        const size_t kept = length_of(&before, r);
        const size_t fitted = cvt_rt_min(2, WIDTH - kept);
        unsigned char *row = AT(after.values, after.offsets[r]);
        EQUAL(job.numbers[r], fitted);
        memcpy(row, AT(before.values, before.offsets[r]), BYTES(kept));
        for (size_t k = 0; k < fitted; k++) memcpy(AT(row, kept + k), AT(in, r + k * n), BYTES(1));
        after.offsets[r + 1] = after.offsets[r] + kept + fitted;
    }
    const size_t needed = n > 0 ? longest_of(&before) + 2 : 0;
    COUNTS(c, needed > WIDTH ? CVT_ERROR_FULL : CVT_OK, after.offsets[n], needed);
    check_rows(c, &after);
}

static void refusing_an_owner(size_t n)
{
    void *c = empty_rows(n);
    const cvt_rt_test_views *views = cvt_rt_test_views_of(c);
    cvt_rt_test_run(views, owned_pushes(n, 2));
    cvt_rt_test_run(views, owned_pushes(n, 2));
    cvt_rt_test_flood(c, n, n);
    cvt_rt_test_run(views, owned_pushes(n, 2));
    OK(c, "clear");
    COUNTS(c, CVT_ERROR_FULL, 0, 7);
    COUNTS(c, CVT_OK, 0, 0);

    cvt_rt_test_job job = owned_pushes(n + 2, 1);
    cvt_rt_test_run(views, job);
    for (size_t t = 0; t < n + 2; t++) EQUAL(job.numbers[t], t < n);
    COUNTS(c, CVT_ERROR_RANGE, n, 1);
    COUNTS(c, CVT_OK, n, 1);

    job = owned_pushes(1, 1);
    cvt_rt_test_run(cvt_rt_test_views_of(cvt_rt_test_blank()), job);
    EQUAL(job.numbers[0], 0);
}

static const cvt_rt_test_scenario scenarios[] = {
    {"transfers", transfers, EVERY_SIZE},
    {"bad rows", bad_arguments, EVERY_PLACE},
    {"reshaping", reshaping, EVERY_SIZE},
    {"raw pointers", raw_pointers, EVERY_PLACE},
    {"accessors", accessors, EVERY_SIZE},
    {"shortening", shortening, EVERY_PLACE},
    {"pushing", pushing, EVERY_SIZE},
    {"pushing to missing rows", pushing_to_missing_rows, EVERY_PLACE},
    {"pushing as owner", pushing_as_owner, EVERY_SIZE},
    {"refusing an owner", refusing_an_owner, EVERY_PLACE},
    {0}};

const cvt_rt_test_kind cvt_rt_test_kind_ragged = {
    give, expect, describe, {cvt_rt_test_refusal_scenarios, scenarios}};

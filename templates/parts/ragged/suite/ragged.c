/* The scenarios of ragged. */
#include "buffers.h"
#include "pushes.h"
#include "row_model.h"
#include "samples.h"

#include <string.h>

#define WIDTH CVT_RT_TEST_LONGEST_ROW

static size_t longest_of(const cvt_rt_test_rows *model)
{
    size_t longest = 0;
    for (size_t r = 0; r < model->rows; r++)
        longest = cvt_rt_max(longest, cvt_rt_test_row_length(model, r));
    return longest;
}

static void give(void *c, size_t seed, size_t n)
{
    const cvt_rt_test_rows model = cvt_rt_test_sample_rows(seed, n);
    OK(c, "resize", .n = n);
    OK(c, "reserve", .n = WIDTH);
    OK(c, "upload_csr", .offsets = model.offsets, .src = model.values);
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
        const cvt_rt_test_rows model = cvt_rt_test_sample_rows(cvt_rt_test_seed(), n);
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
    cvt_rt_test_rows model;
    void *c = cvt_rt_test_modelled_rows(n, &model);
    const cvt_rt_test_rows bad = cvt_rt_test_sample_rows(cvt_rt_test_seed(), n);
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
    cvt_rt_test_check_rows(c, &model);
}

static void reshaping(size_t n)
{
    cvt_rt_test_rows model;
    void *c = cvt_rt_test_modelled_rows(n, &model);
    OK(c, "reserve", .n = WIDTH + 2);
    OK(c, "reserve", .n = 1);
    EQUAL(NUMBER(c, "row_capacity"), WIDTH + 2);
    cvt_rt_test_check_rows(c, &model);

    /* Rows that were cut off come back empty. */
    const size_t sizes[] = {2 * n + 1, n / 2, n};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        OK(c, "resize", .n = sizes[i]);
        for (size_t r = model.rows; r < sizes[i]; r++) model.offsets[r + 1] = model.offsets[r];
        model.rows = sizes[i];
        cvt_rt_test_check_rows(c, &model);
    }
    OK(c, "clear");
    COUNTS(c, CVT_OK, 0, 0);
    EQUAL(NUMBER(c, "rows"), n);
    EQUAL(NUMBER(c, "row_capacity"), WIDTH + 2);
}

static void raw_pointers(size_t n)
{
    cvt_rt_test_rows model;
    void *c = cvt_rt_test_modelled_rows(n, &model);
    const size_t pitch = NUMBER(c, "pitch");
    CHECK(pitch >= n && (uintptr_t)POINTER(c, "data") % 256 == 0);
    const size_t *counts = cvt_rt_test_peek(POINTER(c, "counts"), n * sizeof(size_t));
    const unsigned char *data = cvt_rt_test_peek(POINTER(c, "data"), BYTES(pitch * WIDTH));
    for (size_t r = 0; r < n; r++) {
        EQUAL(counts[r], cvt_rt_test_row_length(&model, r));
        for (size_t j = 0; j < counts[r]; j++)
            SAME(AT(data, j * pitch + r), AT(model.values, model.offsets[r] + j), 1);
    }
}

static void accessors(size_t n)
{
    cvt_rt_test_rows model;
    void *c = cvt_rt_test_modelled_rows(n, &model);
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
        EQUAL(sizes[r], cvt_rt_test_row_length(&model, r));
        SAME(AT(loaded, r * WIDTH), row, sizes[r]);
        memcpy(row, AT(stored, r * WIDTH), BYTES(sizes[r]));
    }
    RUN_LATE(views, STORE, .threads = n, .in = cvt_rt_test_input(SHARED, stored, BYTES(n * WIDTH)));
    cvt_rt_test_check_rows(c, &model);
}

static void shortening(size_t n)
{
    for (int removes = 0; removes < 2; removes++) {
        NOW.detail = removes ? "by remove" : "by truncate";
        cvt_rt_test_rows before;
        void *c = cvt_rt_test_modelled_rows(n, &before);
        const cvt_rt_test_rows after = {
            n, cvt_rt_test_sample_rows(0, n).offsets, cvt_rt_test_allocate(BYTES(n * WIDTH))};
        size_t *chosen = cvt_rt_test_numbers();
        for (size_t r = 0; r < n; r++) {
            size_t length = cvt_rt_test_row_length(&before, r);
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
        cvt_rt_test_check_rows(c, &after);
    }
}

/* Pushes twice to each row, which some rows have no room for. */
static void pushing(size_t n)
{
    cvt_rt_test_rows before;
    void *c = cvt_rt_test_modelled_rows(n, &before);
    const cvt_rt_test_job job = cvt_rt_test_pushes(2 * n, n);
    cvt_rt_test_run(cvt_rt_test_views_of(c), job);
    size_t total = 0;
    for (size_t r = 0; r < n; r++)
        total += cvt_rt_min(cvt_rt_test_row_length(&before, r) + 2, WIDTH);
    const size_t needed = n > 0 ? longest_of(&before) + 2 : 0;
    COUNTS(c, needed > WIDTH ? CVT_ERROR_FULL : CVT_OK, total, needed);

    const cvt_rt_test_rows after = cvt_rt_test_download_rows(c, total);
    for (size_t r = 0; r < n; r++) {
        const size_t kept = cvt_rt_test_row_length(&before, r);
        const size_t accepted = job.numbers[r] + job.numbers[r + n];
        const unsigned char *row = AT(after.values, after.offsets[r]);
        EQUAL(cvt_rt_test_row_length(&after, r), cvt_rt_min(kept + 2, WIDTH));
        EQUAL(cvt_rt_test_row_length(&after, r), kept + accepted);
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
    cvt_rt_test_rows before;
    void *c = cvt_rt_test_modelled_rows(n, &before);
    const cvt_rt_test_job job = owned_pushes(n, 2);
    cvt_rt_test_run(cvt_rt_test_views_of(c), job);

    const cvt_rt_test_rows after = {
        n, cvt_rt_test_sample_rows(0, n).offsets, cvt_rt_test_allocate(BYTES(n * WIDTH))};
    const unsigned char *in = job.in;
    for (size_t r = 0; r < n; r++) {
        const size_t kept = cvt_rt_test_row_length(&before, r);
        const size_t fitted = cvt_rt_min(2, WIDTH - kept);
        unsigned char *row = AT(after.values, after.offsets[r]);
        EQUAL(job.numbers[r], fitted);
        memcpy(row, AT(before.values, before.offsets[r]), BYTES(kept));
        for (size_t k = 0; k < fitted; k++) memcpy(AT(row, kept + k), AT(in, r + k * n), BYTES(1));
        after.offsets[r + 1] = after.offsets[r] + kept + fitted;
    }
    const size_t needed = n > 0 ? longest_of(&before) + 2 : 0;
    COUNTS(c, needed > WIDTH ? CVT_ERROR_FULL : CVT_OK, after.offsets[n], needed);
    cvt_rt_test_check_rows(c, &after);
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
    give,
    cvt_rt_test_expect_rows,
    cvt_rt_test_describe_rows,
    {cvt_rt_test_refusal_scenarios, scenarios}};

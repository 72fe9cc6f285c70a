/* The scenarios of cell_list. Coordinates are multiples of 1/8, so that every distance is exact in
 * either precision, and many are exactly the radius. */
#include "buffers.h"
#include "core/columns/print.h"
#include "jobs.h"
#include "near_job.h"
#include "samples.h"
#include "scenario.h"

#include <string.h>

#define AXES (SCHEMA->element->count)
#define COMPONENT (SCHEMA->element->fields[0].size)
#define RADIUS 1.25
/* The most hits that a kernel's thread has room for. */
#define MOST_HITS 64U

typedef struct cloud {
    size_t n;
    unsigned char *points, *period;
} cloud;

static double coordinate(const unsigned char *points, size_t i, size_t axis)
{
    const void *number = AT(points, i) + axis * COMPONENT;
    return COMPONENT == sizeof(float) ? *(const float *)number : *(const double *)number;
}

static void set_coordinate(unsigned char *points, size_t i, size_t axis, double value)
{
    void *number = AT(points, i) + axis * COMPONENT;
    if (COMPONENT == sizeof(float))
        *(float *)number = (float)value;
    else
        *(double *)number = value;
}

/* Around the origin, with a few neighbours each. All axes are open. */
static cloud sample_cloud(size_t seed, size_t n)
{
    const cloud made = {n, cvt_rt_test_allocate(BYTES(n + 1)), cvt_rt_test_allocate(BYTES(1))};
    uint64_t steps = 8;
    while (steps * steps * (AXES == 3 ? steps : 8) < 512 * n) steps++;
    uint64_t state = seed;
    for (size_t k = 0; k < n * AXES; k++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        const int64_t step = (int64_t)((state >> 33) % steps) - (int64_t)(steps / 2);
        set_coordinate(made.points, k / AXES, k % AXES, (double)step / 8);
    }
    return made;
}

static void build(void *c, const cloud *model, cvt_rt_test_space space)
{
    OK(c, "build", .src = cvt_rt_test_input(space, model->points, BYTES(model->n)), .n = model->n,
       .radius = RADIUS, .period = model->period);
}

static double nearest_delta(const cloud *model, size_t from, size_t to, size_t axis)
{
    const double period = coordinate(model->period, 0, axis);
    double delta = coordinate(model->points, to, axis) - coordinate(model->points, from, axis);
    if (period == 0 || delta != delta) return delta;
    while (delta > period / 2) delta -= period;
    while (delta < -period / 2) delta += period;
    return delta;
}

/* It stops adding once the point is out of reach. */
static double distance2(const cloud *model, size_t from, size_t to)
{
    double sum = 0;
    for (size_t a = 0; a < AXES && sum < RADIUS * RADIUS; a++) {
        const double delta = nearest_delta(model, from, to, a);
        sum += delta * delta;
    }
    return sum;
}

/* The row must hold each of the point's neighbours once, and then padding. */
static void check_row(const cloud *model, size_t i, const uint32_t *row, size_t count, size_t limit)
{
    size_t expected = 0;
    for (size_t j = 0; j < model->n; j++) expected += distance2(model, i, j) < RADIUS * RADIUS;
    EQUAL(count, expected);
    for (size_t k = 0; k < cvt_rt_min(count, limit); k++) {
        CHECK(row[k] < model->n && distance2(model, i, row[k]) < RADIUS * RADIUS);
        for (size_t earlier = 0; earlier < k; earlier++) CHECK(row[earlier] != row[k]);
    }
    for (size_t k = count; k < limit; k++) EQUAL(row[k], UINT32_MAX);
}

/* How many of n points a check searches around: all of a few, and a few of many. */
static size_t queries_among(size_t n)
{
    return n <= 17 ? n : 4;
}

static const size_t *order_of(void *c, size_t n)
{
    return cvt_rt_test_peek(POINTER(c, "order"), n * sizeof(size_t));
}

static void check_cloud(void *c, const cloud *model)
{
    const size_t n = model->n;
    EQUAL(NUMBER(c, "size"), n);
    if (n == 0) return;
    const size_t queries = queries_among(n);
    uint32_t *indices = cvt_rt_test_allocate(queries * n * sizeof *indices);
    uint32_t *counts = cvt_rt_test_allocate(queries * sizeof *counts);
    OK(c, "find", .src = AT(model->points, n - queries), .n = queries, .limit = n,
       .indices = indices, .counts = counts);
    for (size_t q = 0; q < queries; q++)
        check_row(model, n - queries + q, indices + q * n, counts[q], n);

    bool *listed = cvt_rt_test_allocate(n);
    const size_t *order = order_of(c, n);
    for (size_t slot = 0; slot < n; slot++) {
        CHECK(order[slot] < n && !listed[order[slot]]);
        listed[order[slot]] = true;
    }
}

static void give(void *c, size_t seed, size_t n)
{
    const cloud model = sample_cloud(seed, n);
    OK(c, "build", .src = model.points, .n = n, .radius = RADIUS);
}

static void expect(void *c, size_t seed, size_t n)
{
    const cloud model = sample_cloud(seed, n);
    check_cloud(c, &model);
}

static void describe(FILE *file, size_t seed, size_t n)
{
    const cloud model = sample_cloud(seed, n);
    fprintf(file, n == 1 ? "%zu element\n" : "%zu elements\n", n);
    for (size_t i = 0; i < n; i++) {
        fprintf(file, "  [%zu] ", i);
        cvt_rt_print_value(file, SCHEMA->element, AT(model.points, i));
        fputc('\n', file);
    }
}

static void building(size_t n)
{
    void *c = cvt_rt_test_created(NOW.config, 0);
    for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++) {
        cvt_rt_test_mention(space);
        const cloud packed = sample_cloud(cvt_rt_test_seed(), n);
        build(c, &packed, space);
        check_cloud(c, &packed);

        /* As a field that comes after another. */
        const cloud model = sample_cloud(cvt_rt_test_seed(), n);
        const size_t stride = BYTES(1) + COMPONENT;
        unsigned char *structs = memset(cvt_rt_test_allocate(n * stride + 1), DIRT, n * stride);
        for (size_t i = 0; i < n; i++)
            memcpy(structs + i * stride + COMPONENT, AT(model.points, i), BYTES(1));
        const unsigned char *given = cvt_rt_test_input(space, structs, n * stride);
        OK(c, "build", .src = given + COMPONENT, .stride = stride, .n = n, .radius = RADIUS);
        check_cloud(c, &model);
    }
}

static void finding(size_t n)
{
    const size_t limit = 1 + n % 3;
    const cloud model = sample_cloud(cvt_rt_test_seed(), n);
    void *c = cvt_rt_test_created(NOW.config, 0);
    build(c, &model, PAGEABLE);
    for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++) {
        cvt_rt_test_mention(space);
        const size_t bytes = n * (limit + 1) * sizeof(uint32_t);
        const void *queries = cvt_rt_test_input(space, model.points, BYTES(n));
        uint32_t *out = (void *)cvt_rt_test_output(space, bytes);
        cvt_rt_test_stall_for(space);
        cvt_rt_test_args args = {
            .op = "find",
            .src = queries,
            .n = n,
            .limit = limit,
            .indices = out + n,
            .counts = out};
        const cvt_status status = cvt_rt_test_try(c, &args);
        const uint32_t *counts = (const void *)cvt_rt_test_collect(space, bytes);
        for (size_t i = n - queries_among(n); i < n; i++)
            check_row(&model, i, counts + n + i * limit, counts[i], limit);
        size_t most = 0;
        for (size_t i = 0; i < n; i++) most = cvt_rt_max(most, counts[i]);
        EQUAL(status, most > limit ? CVT_ERROR_FULL : CVT_OK);
    }
}

/* A kernel's hits are those of `find`, in the same order, less those that it passes over. */
static void check_searches(void *c, const cloud *model, unsigned most, size_t passed_over)
{
    const size_t threads = cvt_rt_min(model->n, 3);
    uint32_t *indices = cvt_rt_test_allocate(threads * model->n * sizeof *indices + 1);
    uint32_t counts[3];
    OK(c, "find", .src = model->points, .n = threads, .limit = model->n, .indices = indices,
       .counts = counts);
    for (size_t t = 0; t < threads; t++) {
        const size_t bytes = most * sizeof(cvt_rt_test_hit);
        size_t *found = cvt_rt_test_numbers();
        RUN(cvt_rt_test_views_of(c), NEAR, .threads = 1, .most = most, .rows = passed_over,
            .in = cvt_rt_test_input(SHARED, AT(model->points, t), BYTES(1)),
            .out = cvt_rt_test_output(SHARED, bytes), .numbers = found);
        const cvt_rt_test_hit *hits = (const void *)cvt_rt_test_collect(SHARED, bytes);
        size_t expected = 0;
        for (size_t k = 0; k < counts[t] && expected < most; k++) {
            const size_t index = indices[t * model->n + k];
            if (passed_over > 0 && index % passed_over == 0) continue;
            const cvt_rt_test_hit *hit = &hits[expected++];
            EQUAL(hit->index, index);
            CHECK(hit->distance2 == distance2(model, t, index));
            for (size_t a = 0; a < AXES; a++)
                CHECK(hit->delta[a] == nearest_delta(model, t, index, a));
        }
        EQUAL(*found, expected);
    }
}

static void searching(size_t n)
{
    const cloud model = sample_cloud(cvt_rt_test_seed(), n);
    void *c = cvt_rt_test_created(NOW.config, 0);
    build(c, &model, PAGEABLE);
    cvt_rt_test_measure(cvt_rt_test_views_of(c), n, n);
    check_searches(c, &model, MOST_HITS, 0);
    check_searches(c, &model, 2, 3);
}

/* Of two radii, of one cell more and of two, each beside open axes and others of its kind. */
static void periods(size_t n)
{
    void *c = cvt_rt_test_created(NOW.config, 0);
    for (size_t axes = 1; axes < (size_t)1 << AXES; axes++) {
        const cloud model = sample_cloud(cvt_rt_test_seed(), n);
        for (size_t a = 0; a < AXES; a++)
            if (axes >> a & 1)
                set_coordinate(model.period, 0, a, RADIUS * (double)(2 + (axes + a) % 3));
        build(c, &model, PAGEABLE);
        check_cloud(c, &model);
        check_searches(c, &model, MOST_HITS, 0);
    }
}

static void points_that_are_not_finite(size_t n)
{
    const cloud model = sample_cloud(cvt_rt_test_seed(), n);
    set_coordinate(model.points, 0, 0, __builtin_nan(""));
    set_coordinate(model.points, 1, 1, __builtin_inf());
    set_coordinate(model.points, n - 1, AXES - 1, -__builtin_inf());
    void *c = cvt_rt_test_created(NOW.config, 0);
    build(c, &model, PAGEABLE);
    check_cloud(c, &model);
    check_searches(c, &model, MOST_HITS, 0);
    const size_t *order = order_of(c, n);
    CHECK(order[n - 3] == 0 && order[n - 2] == 1 && order[n - 1] == n - 1);
}

static void searching_no_points(size_t n)
{
    const cloud model = sample_cloud(cvt_rt_test_seed(), n);
    void *c = cvt_rt_test_holding(NOW.config, 1, n);
    OK(c, "build", .radius = RADIUS);
    uint32_t out[] = {7, 7};
    OK(c, "find", .src = model.points, .n = 1, .limit = 1, .indices = out, .counts = out + 1);
    CHECK(out[0] == UINT32_MAX && out[1] == 0);

    size_t *found = cvt_rt_test_numbers();
    RUN(cvt_rt_test_views_of(cvt_rt_test_blank()), NEAR, .threads = 1, .most = 1,
        .in = cvt_rt_test_input(SHARED, model.points, BYTES(1)),
        .out = cvt_rt_test_output(SHARED, sizeof(cvt_rt_test_hit)), .numbers = found);
    EQUAL(*found, 0);
}

static void bad_builds(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    const cloud other = sample_cloud(seed + 1, n);
    void *c = cvt_rt_test_holding(NOW.config, seed, n);
#define REFUSED(...) GIVES(CVT_ERROR_ARGUMENT, c, "build", __VA_ARGS__)
    const double lengths[] = {-RADIUS, __builtin_inf(), __builtin_nan(""), 2 * RADIUS - 0.125};
    for (size_t k = 0; k < 4; k++) {
        REFUSED(.src = other.points, .n = n, .radius = k < 3 ? lengths[k] : 0);
        set_coordinate(other.period, 0, AXES - 1, lengths[k]);
        REFUSED(.src = other.points, .n = n, .radius = RADIUS, .period = other.period);
    }
    REFUSED(.n = n, .radius = RADIUS);
    REFUSED(.src = other.points, .n = (size_t)1 << 32, .radius = RADIUS);
    REFUSED(.src = other.points, .n = 2, .radius = RADIUS, .stride = COMPONENT);
    REFUSED(.src = other.points, .n = 2, .radius = RADIUS, .stride = BYTES(1) + 1);
#undef REFUSED
    GIVES(
        CVT_ERROR_MEMORY, c, "build", .src = other.points, .n = n, .radius = RADIUS,
        .stride = (size_t)1 << 62);

    uint32_t out[2];
    GIVES(CVT_ERROR_ARGUMENT, c, "find", .n = 1, .limit = 1, .indices = out, .counts = out + 1);
    GIVES(CVT_ERROR_ARGUMENT, c, "find", .src = other.points, .n = 1, .limit = 1, .counts = out);
    GIVES(CVT_ERROR_ARGUMENT, c, "find", .src = other.points, .n = 1, .limit = 1, .indices = out);
    GIVES(
        CVT_ERROR_MEMORY, c, "find", .src = other.points, .n = 1, .limit = SIZE_MAX, .indices = out,
        .counts = out + 1);
    expect(c, seed, n);
}

typedef struct rebuilding {
    void *container;
    const void *points;
    size_t n;
} rebuilding;

static void rebuild(void *context)
{
    const rebuilding *job = context;
    OK(job->container, "build", .src = job->points, .n = job->n, .radius = RADIUS);
}

static void rebuilding_keeps_views(size_t n)
{
    const cloud model = sample_cloud(cvt_rt_test_seed(), n);
    void *c = cvt_rt_test_holding(NOW.config, cvt_rt_test_seed(), n);
    const cvt_rt_test_views *before = cvt_rt_test_views_of(c);
    rebuilding job = {c, cvt_rt_test_input(FARTHEST, model.points, BYTES(n)), n};
    if (NOW.has_device && NOW.config->place.memory == CVT_MEMORY_DEVICE &&
        !NOW.config->place.allocator)
        cvt_rt_test_replay_twice(rebuild, &job);
    else
        rebuild(&job);
    const cvt_rt_test_views *after = cvt_rt_test_views_of(c);
    for (size_t w = 0; w < sizeof after->cview.words / sizeof *after->cview.words; w++)
        CHECK(before->cview.words[w] == after->cview.words[w]);
    check_cloud(c, &model);
}

static const cvt_rt_test_scenario scenarios[] = {
    {"building", building, EVERY_SIZE},
    {"finding", finding, EVERY_SIZE},
    {"searching", searching, EVERY_SIZE},
    {"periods", periods, EVERY_PLACE},
    {"points that are not finite", points_that_are_not_finite, EVERY_PLACE},
    {"searching no points", searching_no_points, EVERY_PLACE},
    {"bad builds", bad_builds, EVERY_PLACE},
    {"rebuilding keeps views", rebuilding_keeps_views, EVERY_PLACE},
    {0}};

const cvt_rt_test_kind cvt_rt_test_kind_cell_list = {give, expect, describe, {scenarios}};

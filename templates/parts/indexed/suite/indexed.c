#include "indexed.h"

#include "core/columns/print.h"

#include <string.h>

void cvt_rt_test_assign(void *container, size_t seed, size_t n)
{
    OK(container, "assign", .src = cvt_rt_test_samples(seed), .n = n);
}

void cvt_rt_test_holds(cvt_rt_test_line line, void *container, const void *elements, size_t n)
{
    unsigned char *out = cvt_rt_test_output(PAGEABLE, BYTES(n));
    /* A list's `count` would use up the report of a refusal. */
    if (cvt_rt_test_has("count"))
        GIVES(CVT_ERROR_RANGE, container, "download", .first = n, .dst = out, .n = 1);
    else
        cvt_rt_test_equal(line, NUMBER(container, "size"), n);
    OK(container, "download", .dst = out, .n = n);
    cvt_rt_test_same(line, CVT_RT_ALL_FIELDS, cvt_rt_test_collect(PAGEABLE, BYTES(n)), elements, n);
}

void cvt_rt_test_expect_elements(void *container, size_t seed, size_t n)
{
    HOLDS(container, cvt_rt_test_samples(seed), n);
}

void cvt_rt_test_describe_elements(FILE *file, size_t seed, size_t n)
{
    fprintf(file, n == 1 ? "%zu element\n" : "%zu elements\n", n);
    for (size_t i = 0; i < n; i++) {
        fprintf(file, "  [%zu] ", i);
        cvt_rt_print_value(file, SCHEMA->element, cvt_rt_test_samples(seed + i));
        fputc('\n', file);
    }
}

void *cvt_rt_test_modelled(size_t n, unsigned char **model)
{
    const size_t seed = cvt_rt_test_seed();
    *model = cvt_rt_test_duplicate(cvt_rt_test_samples(seed), n);
    return cvt_rt_test_holding(NOW.config, seed, n);
}

/* A call that takes a host pointer is done with it on return. */
static void spoil(cvt_rt_test_space space, void *input, size_t bytes)
{
    if (space != DEVICE) memset(input, DIRT, bytes);
}

static void transfers(size_t n)
{
    const size_t first = n / 3;
    const size_t count = n - first - n / 4;
    for (cvt_rt_test_space space = PAGEABLE; space <= FARTHEST; space++) {
        cvt_rt_test_mention(space);
        void *c = cvt_rt_test_created(NOW.config, n / 2);
        unsigned char *model = cvt_rt_test_duplicate(cvt_rt_test_fresh(), n);
        void *in = cvt_rt_test_input(space, model, BYTES(n));
        cvt_rt_test_stall_for(space);
        OK(c, "assign", .src = in, .n = n);
        spoil(space, in, BYTES(n));

        memcpy(AT(model, first), cvt_rt_test_fresh(), BYTES(count));
        in = cvt_rt_test_input(space, AT(model, first), BYTES(count));
        cvt_rt_test_stall_for(space);
        OK(c, "upload", .first = first, .src = in, .n = count);
        spoil(space, in, BYTES(count));

        const size_t tail = n - n / 5;
        cvt_rt_test_stall_for(space);
        OK(c, "download", .first = n / 5, .dst = cvt_rt_test_output(space, BYTES(tail)), .n = tail);
        SAME(cvt_rt_test_collect(space, BYTES(tail)), AT(model, n / 5), tail);
        HOLDS(c, model, n);
    }
}

static void ranges(size_t n)
{
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    const void *in = cvt_rt_test_fresh();
    void *out = cvt_rt_test_output(PAGEABLE, 0);
    const size_t outside[][2] = {{0, n + 1}, {n, 1}, {n + 1, 0}, {SIZE_MAX, 2}, {1, SIZE_MAX}};
    for (size_t i = 0; i < sizeof outside / sizeof *outside; i++) {
        GIVES(CVT_ERROR_RANGE, c, "upload", .first = outside[i][0], .src = in, .n = outside[i][1]);
        GIVES(
            CVT_ERROR_RANGE, c, "download", .first = outside[i][0], .dst = out, .n = outside[i][1]);
    }
    OK(c, "upload", .first = n, .src = NULL, .n = 0);
    OK(c, "download", .first = n, .dst = NULL, .n = 0);
    cvt_rt_test_collect(PAGEABLE, 0);
    if (n > 0) {
        GIVES(CVT_ERROR_ARGUMENT, c, "upload", .src = NULL, .n = 1);
        GIVES(CVT_ERROR_ARGUMENT, c, "download", .dst = NULL, .n = 1);
    }
    GIVES(CVT_ERROR_ARGUMENT, c, "assign", .src = NULL, .n = 2 * n + 1);
    GIVES(CVT_ERROR_MEMORY, c, "assign", .src = in, .n = SIZE_MAX - 3);
    if (cvt_rt_test_has("resize")) {
        GIVES(CVT_ERROR_MEMORY, c, "resize", .n = SIZE_MAX - 3);
        if (BYTES(1) > 1) GIVES(CVT_ERROR_MEMORY, c, "resize", .n = SIZE_MAX / BYTES(1) + 2);
    }
    HOLDS(c, model, n);
    OK(c, "assign", .src = NULL, .n = 0);
    HOLDS(c, model, 0);
}

static const cvt_rt_test_views *writable(void *c)
{
    return cvt_rt_test_has("modify") ? cvt_rt_test_access(c, "modify", CVT_DEVICE, 0, 0)
                                     : cvt_rt_test_views_of(c);
}

static void accessors(size_t n)
{
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    if (cvt_rt_test_has("reserve")) OK(c, "reserve", .n = n + 3);
    const cvt_rt_test_views *views = writable(c);
    cvt_rt_test_measure(views, n, cvt_rt_test_has("count") ? n + 3 : n);
    cvt_rt_test_shows(views, model, n);

    memcpy(model, cvt_rt_test_fresh(), BYTES(n));
    RUN_LATE(views, STORE, .threads = n, .in = cvt_rt_test_input(SHARED, model, BYTES(n)));
    HOLDS(c, model, n);
    if (cvt_rt_test_has("as_view"))
        cvt_rt_test_measure(cvt_rt_test_views_of(cvt_rt_test_blank()), 0, 0);
    if (!cvt_rt_test_passes_values(views)) return;

    RUN(views, COPY, .threads = n / 2);
    for (size_t i = 0; i + 1 < n; i += 2) memcpy(AT(model, i), AT(model, i + 1), BYTES(1));
    HOLDS(c, model, n);
}

static void raw_pointers(size_t n)
{
    if (!cvt_rt_test_has("capacity")) return;
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    CHECK(NUMBER(c, "capacity") >= n);
    for (size_t i = 0; i < cvt_rt_column_count(SCHEMA); i++) {
        const size_t field = SCHEMA->split ? i : CVT_RT_ALL_FIELDS;
        const void *data =
            SCHEMA->split ? POINTER(c, "data_FIELD", .field = i) : POINTER(c, "data");
        CHECK(data && (uintptr_t)data % 256 == 0);
        cvt_rt_test_same(
            HERE("data"), field, cvt_rt_test_peek(data, n * cvt_rt_column_part(SCHEMA, i).size),
            cvt_rt_test_column(model, field, n), n);
    }
    void *empty = cvt_rt_test_blank();
    CHECK(!(SCHEMA->split ? POINTER(empty, "data_FIELD", .field = 0) : POINTER(empty, "data")));
}

const cvt_rt_test_scenario cvt_rt_test_indexed_scenarios[] = {
    {"transfers", transfers, EVERY_SIZE},
    {"ranges", ranges, EVERY_SIZE},
    {"accessors", accessors, EVERY_SIZE},
    {"raw pointers", raw_pointers, EVERY_PLACE},
    {0}};

static size_t field_count(void)
{
    return SCHEMA->element->form == CVT_RT_FORM_STRUCT ? SCHEMA->element->count : 0;
}

static void field_transfers(size_t n)
{
    if (field_count() == 0) return;
    const size_t first = n / 3;
    const size_t count = n - first - n / 4;
    const size_t tail = n - n / 5;
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    for (size_t f = 0; f < field_count(); f++) {
        /* Fields and sizes take turns through the spaces. */
        const cvt_rt_test_space space = (cvt_rt_test_space)((f + n) % (FARTHEST + 1U));
        cvt_rt_test_mention(space);
        const size_t size = cvt_rt_field_part(SCHEMA, f).size;
        cvt_rt_test_put(AT(model, first), f, cvt_rt_test_fresh(), count, false);
        const void *column = cvt_rt_test_column(AT(model, first), f, count);
        void *in = cvt_rt_test_input(space, column, count * size);
        cvt_rt_test_stall_for(space);
        OK(c, "upload_FIELD", .field = f, .first = first, .src = in, .n = count);
        spoil(space, in, count * size);

        void *out = cvt_rt_test_output(space, tail * size);
        GIVES(CVT_ERROR_RANGE, c, "upload_FIELD", .field = f, .first = 1, .src = in, .n = n);
        GIVES(CVT_ERROR_RANGE, c, "download_FIELD", .field = f, .first = n, .dst = out, .n = 1);
        cvt_rt_test_stall_for(space);
        OK(c, "download_FIELD", .field = f, .first = n / 5, .dst = out, .n = tail);
        cvt_rt_test_same(
            HERE("download of a field"), f, cvt_rt_test_collect(space, tail * size),
            cvt_rt_test_column(AT(model, n / 5), f, tail), tail);
    }
    HOLDS(c, model, n);
}

static void field_fills(size_t n)
{
    if (field_count() == 0) return;
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    cvt_rt_test_compare_as_values(true);
    for (size_t f = 0; f < field_count(); f++) {
        const void *value = cvt_rt_test_fresh();
        void *alone = cvt_rt_test_column(value, f, 1);
        OK(c, "fill_FIELD", .field = f, .src = alone);
        spoil(PAGEABLE, alone, cvt_rt_field_part(SCHEMA, f).size);
        cvt_rt_test_put(model, f, value, n, true);
        HOLDS(c, model, n);
    }
}

const cvt_rt_test_scenario cvt_rt_test_field_scenarios[] = {
    {"field transfers", field_transfers, EVERY_SIZE},
    {"field fills", field_fills, EVERY_SIZE},
    {0}};

static void fills(size_t n)
{
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    OK(c, "zero");
    HOLDS(c, memset(model, 0, BYTES(n)), n);

    const void *value = cvt_rt_test_fresh();
    cvt_rt_test_compare_as_values(true);
    OK(c, "fill", .src = value);
    cvt_rt_test_put(model, CVT_RT_ALL_FIELDS, value, n, true);
    HOLDS(c, model, n);
}

static void single_elements(size_t n)
{
    unsigned char *model = NULL;
    void *c = cvt_rt_test_modelled(n, &model);
    cvt_rt_test_compare_as_values(true);
    GIVES(CVT_ERROR_RANGE, c, "set", .first = n, .src = cvt_rt_test_fresh());
    GIVES(CVT_ERROR_RANGE, c, "set", .first = SIZE_MAX, .src = cvt_rt_test_fresh());
    GIVES(CVT_ERROR_RANGE, c, "get", .first = n, .dst = cvt_rt_test_output(PAGEABLE, 0));
    for (size_t turn = 0; turn < 3 && n > 0; turn++) {
        const size_t i = turn * (n - 1) / 2;
        const cvt_rt_test_space space = (cvt_rt_test_space)(turn % (FARTHEST + 1U));
        cvt_rt_test_mention(space);
        OK(c, "set", .first = i, .src = memcpy(AT(model, i), cvt_rt_test_fresh(), BYTES(1)));
        cvt_rt_test_stall_for(space);
        OK(c, "get", .first = n - 1 - i, .dst = cvt_rt_test_output(space, BYTES(1)));
        SAME(cvt_rt_test_collect(space, BYTES(1)), AT(model, n - 1 - i), 1);
    }
    HOLDS(c, model, n);
}

/* Fills and copies work in chunks and blocks, which the usual sizes never outgrow. */
static void long_runs(size_t n)
{
    n += ((size_t)1 << 18) / BYTES(1);
    unsigned char *model = cvt_rt_test_allocate(BYTES(n));
    unsigned char *found = cvt_rt_test_allocate(BYTES(n));
    for (size_t i = 0; i < n; i++) memcpy(AT(model, i), cvt_rt_test_samples(i % 59), BYTES(1));
    void *c = cvt_rt_test_created(NOW.config, n);
    OK(c, "upload", .src = model, .n = n);
    OK(c, "download", .dst = found, .n = n);
    SAME(found, model, n);

    const void *value = cvt_rt_test_fresh();
    cvt_rt_test_compare_as_values(true);
    cvt_rt_test_put(model, CVT_RT_ALL_FIELDS, value, n, true);
    OK(c, "fill", .src = value);
    OK(c, "download", .dst = found, .n = n);
    SAME(found, model, n);
}

const cvt_rt_test_scenario cvt_rt_test_element_scenarios[] = {
    {"long runs", long_runs, ONCE},
    {"fills", fills, EVERY_SIZE},
    {"single elements", single_elements, EVERY_SIZE},
    {0}};

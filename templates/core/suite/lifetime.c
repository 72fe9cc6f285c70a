/* What every kind shares: creating, destroying, copying, moving, swapping and printing. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L /* NOLINT: for open_memstream */
#endif
#include "allocator.h"
#include "buffers.h"
#include "samples.h"
#include "scenario.h"

#include <stdlib.h>
#include <string.h>

static bool is_blank(const void *container)
{
    const size_t bytes = NOW.subject->adapter->bytes;
    return memcmp(container, cvt_rt_test_allocate(bytes), bytes) == 0;
}

static bool lives_in(const void *container, const cvt_rt_test_config *config)
{
    const cvt_place *place = &((const cvt_rt_block *)container)->place;
    return place->memory == config->place.memory && place->allocator == config->place.allocator;
}

static void lifetime(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    const void *value = cvt_rt_test_fresh();
    void *c = cvt_rt_test_holding(NOW.config, seed, n);
    GIVES(CVT_ERROR_ARGUMENT, c, "create", .n = n, .src = value, .place = &NOW.config->place);
    CHECK(lives_in(c, NOW.config));
    KIND->expect(c, seed, n);
    OK(c, "destroy");
    CHECK(is_blank(c));
    cvt_rt_test_check_allocator();
    OK(c, "destroy");
    KIND->expect(c, 0, 0);

    OK(c, "create", .n = n, .src = value, .place = &NOW.config->place);
    KIND->give(c, seed + 1, n);
    KIND->expect(c, seed + 1, n);
}

static void bad_arguments(size_t n)
{
    const void *value = cvt_rt_test_fresh();
    const cvt_allocator hollow = {0};
    const cvt_place no_memory = {.memory = (cvt_memory_kind)(CVT_MEMORY_HOST + 1)};
    const cvt_place no_functions = {.memory = CVT_MEMORY_HOST, .allocator = &hollow};
    const cvt_place far_away = {.device = CVT_GPU(1000)};
    void *c = cvt_rt_test_blank();
    GIVES(CVT_ERROR_ARGUMENT, c, "create", .n = n, .src = value, .place = &no_memory);
    GIVES(CVT_ERROR_ARGUMENT, c, "create", .n = n, .src = value, .place = &no_functions);
    GIVES(CVT_ERROR_NO_DEVICE, c, "create", .n = n, .src = value, .place = &far_away);
    if (!cvt_rt_test_device_exists()) GIVES(CVT_ERROR_NO_DEVICE, c, "create", .n = n, .src = value);
    CHECK(is_blank(c));

    GIVES(CVT_ERROR_ARGUMENT, NULL, "create", .n = n, .src = value, .place = &NOW.config->place);
    GIVES(CVT_ERROR_ARGUMENT, NULL, "destroy");
    GIVES(CVT_ERROR_ARGUMENT, c, "copy", .other = NULL);
    GIVES(CVT_ERROR_ARGUMENT, NULL, "copy", .other = c);
    GIVES(CVT_ERROR_ARGUMENT, c, "move", .other = NULL);
    GIVES(CVT_ERROR_ARGUMENT, c, "print", .dst = NULL);
}

static void without_create(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    void *c = cvt_rt_test_blank();
    void *copy = cvt_rt_test_blank();
    KIND->expect(c, 0, 0);
    OK(copy, "copy", .other = c);
    CHECK(is_blank(c) && is_blank(copy));
    if (!NOW.has_device) return;

    KIND->give(c, seed, n);
    OK(copy, "copy", .other = c);
    CHECK(lives_in(c, &NOW.configs[0]) && lives_in(copy, &NOW.configs[0]));
    KIND->expect(copy, seed, n);
    GIVES(CVT_ERROR_ARGUMENT, c, "create", .n = n, .src = cvt_rt_test_fresh());
}

static void copies(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    void *small = cvt_rt_test_holding(NOW.config, seed, n);
    void *large = cvt_rt_test_holding(NOW.config, seed + 1, 2 * n + 1);
    void *c = cvt_rt_test_holding(NOW.config, seed + 2, n);
    OK(c, "copy", .other = small);
    OK(c, "copy", .other = c);
    KIND->expect(c, seed, n);
    OK(c, "copy", .other = large);
    KIND->give(large, seed + 2, 2 * n + 1);
    KIND->expect(c, seed + 1, 2 * n + 1);
    OK(c, "copy", .other = small);
    OK(small, "destroy");
    KIND->expect(c, seed, n);
    OK(c, "copy", .other = small);
    KIND->expect(c, 0, 0);
    CHECK(lives_in(c, NOW.config));
}

static void copies_between_places(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    void *src = cvt_rt_test_holding(NOW.config, seed, n);
    for (const cvt_rt_test_config *there = NOW.configs; there->name; there++) {
        NOW.detail = there->name;
        void *dst = cvt_rt_test_created(there, 1);
        OK(dst, "copy", .other = src);
        CHECK(lives_in(dst, there));
        KIND->expect(dst, seed, n);
    }
    KIND->expect(src, seed, n);
}

static void moves_and_swaps(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    const cvt_rt_test_config *there = NOW.config[1].name ? &NOW.config[1] : NOW.configs;
    void *a = cvt_rt_test_holding(NOW.config, seed, n);
    void *b = cvt_rt_test_holding(there, seed + 1, n + 1);
    OK(a, "swap", .other = b);
    OK(a, "swap", .other = a);
    CHECK(lives_in(a, there) && lives_in(b, NOW.config));
    KIND->expect(a, seed + 1, n + 1);
    KIND->expect(b, seed, n);

    OK(a, "move", .other = b);
    OK(a, "move", .other = a);
    CHECK(is_blank(b) && lives_in(a, NOW.config));
    KIND->expect(a, seed, n);
    OK(a, "move", .other = b);
    CHECK(is_blank(a));
}

static void refused_allocations(size_t n)
{
    if (!NOW.config->place.allocator) return;
    const size_t seed = cvt_rt_test_seed();
    const size_t before = cvt_rt_test_allocations();
    OK(cvt_rt_test_created(NOW.config, n), "destroy");
    const size_t needed = cvt_rt_test_allocations() - before;
    CHECK(needed > 0);

    void *c = cvt_rt_test_blank();
    for (size_t granted = 0; granted < needed; granted++) {
        cvt_rt_test_refuse_after(granted);
        GIVES(
            CVT_ERROR_MEMORY, c, "create", .n = n, .src = cvt_rt_test_fresh(),
            .place = &NOW.config->place);
        CHECK(is_blank(c));
        cvt_rt_test_check_allocator();
    }
    cvt_rt_test_refuse_after(SIZE_MAX);
    if (cvt_rt_test_is_single()) return;

    c = cvt_rt_test_holding(NOW.config, seed, n);
    void *large = cvt_rt_test_holding(NOW.config, seed + 1, 2 * n + 1);
    cvt_rt_test_refuse_after(0);
    GIVES(CVT_ERROR_MEMORY, c, "copy", .other = large);
    if (cvt_rt_test_has("resize")) GIVES(CVT_ERROR_MEMORY, c, "resize", .n = 100 * n);
    cvt_rt_test_refuse_after(SIZE_MAX);
    KIND->expect(c, seed, n);
}

/* Finds every field's name, in order, and returns the text after the last. */
static const char *skip_field_names(const char *text, const cvt_rt_type *type)
{
    for (size_t f = 0; type->form == CVT_RT_FORM_STRUCT && f < type->count; f++) {
        const char *name = type->fields[f].name;
        text = strstr(text, name);
        if (!text) cvt_rt_test_fail(HERE("print"), "it left out the field %s", name);
        text = skip_field_names(text + strlen(name), type->fields[f].type);
    }
    return text;
}

static void check_printing(void *c, size_t seed, size_t n)
{
    /* Static, since a failure may leave the files open. */
    static char *texts[2];
    static size_t lengths[2];
    FILE *actual = open_memstream(&texts[0], &lengths[0]);
    FILE *expected = open_memstream(&texts[1], &lengths[1]);
    CHECK(actual && expected);
    OK(c, "print", .dst = actual);
    fprintf(expected, "%s: ", SCHEMA->name);
    KIND->describe(expected, seed, n);
    CHECK(fclose(actual) == 0 && fclose(expected) == 0);
    if (strcmp(texts[0], texts[1]) != 0)
        cvt_rt_test_fail(HERE("print"), "it wrote\n%.400s\nand not\n%.400s", texts[0], texts[1]);
    if (n > 1 || (n == 1 && cvt_rt_test_is_single()))
        skip_field_names(texts[0] + strlen(SCHEMA->name), SCHEMA->element);
    free(texts[0]);
    free(texts[1]);
}

/* A user's print function may follow pointers or index tables, which samples would upset. */
static bool prints_any_bytes(const cvt_rt_type *type)
{
    for (size_t f = 0; type->form == CVT_RT_FORM_STRUCT && f < type->count; f++)
        if (!prints_any_bytes(type->fields[f].type)) return false;
    return !type->print;
}

static void printing(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    check_printing(cvt_rt_test_blank(), 0, 0);
    if (!prints_any_bytes(SCHEMA->element)) return;
    if (NOW.subject->value && !prints_any_bytes(NOW.subject->value)) return;
    for (size_t shown = 1; shown <= n && shown <= 5; shown += 4)
        check_printing(cvt_rt_test_holding(NOW.config, seed, shown), seed, shown);
}

const cvt_rt_test_scenario cvt_rt_test_lifetime_scenarios[] = {
    {"lifetime", lifetime, EVERY_SIZE},
    {"bad arguments", bad_arguments, ONCE},
    {"without create", without_create, ONCE},
    {"copies", copies, EVERY_SIZE},
    {"copies to", copies_between_places, EVERY_PLACE},
    {"moves and swaps", moves_and_swaps, EVERY_PLACE},
    {"refused allocations", refused_allocations, EVERY_PLACE},
    {"printing", printing, EVERY_PLACE},
    {0}};

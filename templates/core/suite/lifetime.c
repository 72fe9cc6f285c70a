/* What every kind shares: creating, destroying, copying, moving, swapping and printing. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L /* NOLINT: for open_memstream */
#endif
#include "allocator.h"
#include "buffers.h"
#include "samples.h"

#include <stdlib.h>
#include <string.h>

static bool is_blank(const void *container)
{
    const size_t bytes = NOW.subject->container_bytes;
    return memcmp(container, cvt_rt_test_allocate(bytes), bytes) == 0;
}

static bool lives_in(const void *container, const cvt_rt_test_site *site)
{
    const cvt_place *place = &((const cvt_rt_block *)container)->place;
    return place->memory == site->place.memory && place->allocator == site->place.allocator;
}

static void lifetime(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    const void *value = cvt_rt_test_fresh();
    void *c = cvt_rt_test_holding(NOW.site, seed, n);
    GIVES(CVT_ERROR_ARGUMENT, c, CREATE, .n = n, .src = value, .place = &NOW.site->place);
    CHECK(lives_in(c, NOW.site));
    KIND->expect(c, seed, n);
    OK(c, DESTROY);
    CHECK(is_blank(c));
    cvt_rt_test_check_allocator();
    OK(c, DESTROY);
    KIND->expect(c, 0, 0);

    OK(c, CREATE, .n = n, .src = value, .place = &NOW.site->place);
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
    GIVES(CVT_ERROR_ARGUMENT, c, CREATE, .n = n, .src = value, .place = &no_memory);
    GIVES(CVT_ERROR_ARGUMENT, c, CREATE, .n = n, .src = value, .place = &no_functions);
    GIVES(CVT_ERROR_NO_DEVICE, c, CREATE, .n = n, .src = value, .place = &far_away);
    if (!cvt_rt_test_device_exists()) GIVES(CVT_ERROR_NO_DEVICE, c, CREATE, .n = n, .src = value);
    CHECK(is_blank(c));

    GIVES(CVT_ERROR_ARGUMENT, NULL, CREATE, .n = n, .src = value, .place = &NOW.site->place);
    GIVES(CVT_ERROR_ARGUMENT, NULL, DESTROY);
    GIVES(CVT_ERROR_ARGUMENT, c, COPY, .other = NULL);
    GIVES(CVT_ERROR_ARGUMENT, NULL, COPY, .other = c);
    GIVES(CVT_ERROR_ARGUMENT, c, MOVE, .other = NULL);
    GIVES(CVT_ERROR_ARGUMENT, c, PRINT, .dst = NULL);
}

static void without_create(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    void *c = cvt_rt_test_blank();
    void *copy = cvt_rt_test_blank();
    KIND->expect(c, 0, 0);
    OK(copy, COPY, .other = c);
    CHECK(is_blank(c) && is_blank(copy));
    if (!NOW.has_device) return;

    KIND->give(c, seed, n);
    OK(copy, COPY, .other = c);
    CHECK(lives_in(c, &NOW.sites[0]) && lives_in(copy, &NOW.sites[0]));
    KIND->expect(copy, seed, n);
    GIVES(CVT_ERROR_ARGUMENT, c, CREATE, .n = n, .src = cvt_rt_test_fresh());
}

static void copies(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    void *small = cvt_rt_test_holding(NOW.site, seed, n);
    void *large = cvt_rt_test_holding(NOW.site, seed + 1, 2 * n + 1);
    void *c = cvt_rt_test_holding(NOW.site, seed + 2, n);
    OK(c, COPY, .other = small);
    OK(c, COPY, .other = c);
    KIND->expect(c, seed, n);
    OK(c, COPY, .other = large);
    KIND->give(large, seed + 2, 2 * n + 1);
    KIND->expect(c, seed + 1, 2 * n + 1);
    OK(c, COPY, .other = small);
    OK(small, DESTROY);
    KIND->expect(c, seed, n);
    OK(c, COPY, .other = small);
    KIND->expect(c, 0, 0);
    CHECK(lives_in(c, NOW.site));
}

static void copies_between_places(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    void *src = cvt_rt_test_holding(NOW.site, seed, n);
    for (const cvt_rt_test_site *there = NOW.sites; there->name; there++) {
        NOW.detail = there->name;
        void *dst = cvt_rt_test_created(there, 1);
        OK(dst, COPY, .other = src);
        CHECK(lives_in(dst, there));
        KIND->expect(dst, seed, n);
    }
    KIND->expect(src, seed, n);
}

static void moves_and_swaps(size_t n)
{
    const size_t seed = cvt_rt_test_seed();
    const cvt_rt_test_site *there = NOW.site[1].name ? &NOW.site[1] : NOW.sites;
    void *a = cvt_rt_test_holding(NOW.site, seed, n);
    void *b = cvt_rt_test_holding(there, seed + 1, n + 1);
    OK(a, SWAP, .other = b);
    OK(a, SWAP, .other = a);
    CHECK(lives_in(a, there) && lives_in(b, NOW.site));
    KIND->expect(a, seed + 1, n + 1);
    KIND->expect(b, seed, n);

    OK(a, MOVE, .other = b);
    OK(a, MOVE, .other = a);
    CHECK(is_blank(b) && lives_in(a, NOW.site));
    KIND->expect(a, seed, n);
    OK(a, MOVE, .other = b);
    CHECK(is_blank(a));
}

static void refused_allocations(size_t n)
{
    if (!NOW.site->place.allocator) return;
    const size_t seed = cvt_rt_test_seed();
    const size_t before = cvt_rt_test_allocations();
    OK(cvt_rt_test_created(NOW.site, n), DESTROY);
    const size_t needed = cvt_rt_test_allocations() - before;
    CHECK(needed > 0);

    void *c = cvt_rt_test_blank();
    for (size_t granted = 0; granted < needed; granted++) {
        cvt_rt_test_refuse_after(granted);
        GIVES(
            CVT_ERROR_MEMORY, c, CREATE, .n = n, .src = cvt_rt_test_fresh(),
            .place = &NOW.site->place);
        CHECK(is_blank(c));
        cvt_rt_test_check_allocator();
    }
    cvt_rt_test_refuse_after(SIZE_MAX);
    if (IS(var)) return;

    c = cvt_rt_test_holding(NOW.site, seed, n);
    void *large = cvt_rt_test_holding(NOW.site, seed + 1, 2 * n + 1);
    cvt_rt_test_refuse_after(0);
    GIVES(CVT_ERROR_MEMORY, c, COPY, .other = large);
    if (!IS(scratch) && !NOW.subject->table) GIVES(CVT_ERROR_MEMORY, c, RESIZE, .n = 100 * n);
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
    OK(c, PRINT, .dst = actual);
    fprintf(expected, "%s: ", SCHEMA->name);
    KIND->describe(expected, seed, n);
    CHECK(fclose(actual) == 0 && fclose(expected) == 0);
    if (strcmp(texts[0], texts[1]) != 0)
        cvt_rt_test_fail(HERE("print"), "it wrote\n%.400s\nand not\n%.400s", texts[0], texts[1]);
    if (n > 1 || (n == 1 && IS(var)))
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
        check_printing(cvt_rt_test_holding(NOW.site, seed, shown), seed, shown);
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

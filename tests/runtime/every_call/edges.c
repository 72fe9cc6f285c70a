/* Every function at the edges of its use. */
#include "fixture.h"

#include <stdlib.h>

static arrays host;

Test(edges, the_fixture_fills_every_kind)
{
    cr_assert(subjects[0] != NULL);
    FOR_EVERY_SUBJECT(s)
    {
        fixture f = fixture_for(s, call_named(s, "copy"), NULL, NULL, &host, false);
        char *one = contents_of(&f);
        cr_assert(make_call(call_named(s, "copy"), &f) == CVT_OK);
        char *other = contents_of(&f);
        cr_assert(!is(one, other), "both containers of %s hold %s", s->name, one);
        free(one);
        free(other);
        fixture_end(&f);
    }
}

Test(edges, nothing_at_all_is_asked_of_an_empty_container)
{
    FOR_EVERY_CALL(s, c)
    {
        /* Element 1 of no elements is another matter. */
        const bool needs_element =
            has_trait(
                c, CVT_RT_TEST_FUNCTION_NEEDS_ELEMENT | CVT_RT_TEST_FUNCTION_NEEDS_SAME_SHAPE) &&
            c->allocates != CVT_RT_TEST_ALLOCATES_IF_EMPTY;
        arrays_fill(&host, 4);
        fixture f = fixture_for(s, c, NULL, NULL, &host, false);
        cr_assert(make_call(call_named(s, "destroy"), &f) == CVT_OK);
        f.n = f.first = f.part = 0;
        const cvt_status status = make_call(c, &f);
        cr_assert(status == CVT_OK || (needs_element && status == CVT_ERROR_RANGE), ABOUT(s, c));
        cr_assert(cvt_synchronize(NULL) == CVT_OK, ABOUT(s, c));
        fixture_end(&f);
    }
}

Test(edges, a_null_container_is_an_argument_error)
{
    FOR_EVERY_CALL(s, c)
    {
        fixture f = fixture_for(s, c, NULL, NULL, &host, false);
        fixture missing = f;
        missing.self = NULL;
        cr_assert(make_call(c, &missing) == CVT_ERROR_ARGUMENT, ABOUT(s, c));
        fixture_end(&f);
    }
}

Test(edges, a_container_outlives_the_stream_that_made_it)
{
    FOR_EVERY_CALL(s, c)
    {
        cvt_stream first = NULL;
        cvt_stream second = NULL;
        arrays_fill(&host, 4);
        cr_assert(cvt_stream_create(&first) == CVT_OK && cvt_stream_create(&second) == CVT_OK);
        fixture f = fixture_for(s, c, NULL, first, &host, true);
        cr_assert(cvt_synchronize(first) == CVT_OK && cvt_stream_destroy(first) == CVT_OK);
        f.stream = second;
        cr_assert(make_call(c, &f) == CVT_OK, ABOUT(s, c));
        fixture_end(&f);
        cr_assert(cvt_stream_destroy(second) == CVT_OK);
    }
}

static void *count_allocation(void *context, size_t bytes, size_t alignment, cvt_stream stream)
{
    (void)stream;
    ((long *)context)[0]++;
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

static void count_deallocation(void *context, void *pointer, size_t bytes, cvt_stream stream)
{
    (void)bytes;
    (void)stream;
    ((long *)context)[1]++;
    free(pointer);
}

/* For a call on a container that is not empty, with sizes that are larger than it. */
static bool allocates_as_claimed(const call *c, long allocated, long freed)
{
    switch (c->allocates) {
    case CVT_RT_TEST_ALLOCATES_NO:
    case CVT_RT_TEST_ALLOCATES_IF_EMPTY:
        return allocated == 0 && freed == 0;
    case CVT_RT_TEST_ALLOCATES_FREES:
        return allocated == 0 && freed > 0;
    case CVT_RT_TEST_ALLOCATES_TEMPORARILY:
        return allocated == freed;
    case CVT_RT_TEST_ALLOCATES_IF_NEEDED:
        return allocated >= freed && (allocated > 0 || !has_trait(c, CVT_RT_TEST_FUNCTION_GROWS));
    }
    return false;
}

Test(edges, each_function_allocates_only_as_its_comment_says)
{
    long counts[2] = {0, 0};
    const cvt_allocator counting = {count_allocation, count_deallocation, counts};
    const cvt_place place = {.memory = CVT_MEMORY_HOST, .allocator = &counting};
    FOR_EVERY_CALL(s, c)
    {
        arrays_fill(&host, 4);
        fixture f = fixture_for(s, c, &place, NULL, &host, true);
        counts[1] -= counts[0];
        counts[0] = 0;
        const long freed_before = counts[1];
        cr_assert(make_call(c, &f) == CVT_OK, ABOUT(s, c));
        cr_assert(allocates_as_claimed(c, counts[0], counts[1] - freed_before), ABOUT(s, c));
        fixture_end(&f);
        cr_assert(counts[0] == counts[1], ABOUT(s, c));
    }
}

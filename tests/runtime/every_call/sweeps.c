/* Every function again and again, with its Nth allocation, back-end call or launch failing. */
#include "faults.h"
#include "fixture.h"

#include <stdlib.h>

static arrays host;

static char *result_of(const subject *s, const call *c, const cvt_place *place)
{
    arrays_fill(&host, 4);
    fixture f = fixture_for(s, c, place, NULL, &host, true);
    cr_assert(make_call(c, &f) == CVT_OK, ABOUT(s, c));
    char *text = contents_of(&f);
    fixture_end(&f);
    return text;
}

static void check_outcome(
    const fixture *f, const call *c, cvt_status status, const char *before, const char *wanted)
{
    const subject *s = f->subject;
    char *after = contents_of(f);
    if (status == CVT_OK) {
        /* It found another way. */
        cr_assert(leaves_garbage(c) || is(after, wanted), ABOUT(s, c));
    } else {
        const bool emptied = is(c->verb, "reset") && strstr(after, ": 0 elements");
        cr_assert(status == CVT_ERROR_MEMORY && (is(after, before) || emptied), ABOUT(s, c));
        /* What failed once works when memory is back. */
        cr_assert(make_call(c, f) == CVT_OK, ABOUT(s, c));
        free(after);
        after = contents_of(f);
        cr_assert(leaves_garbage(c) || is(after, wanted), ABOUT(s, c));
    }
    free(after);
}

/* Returns whether the call got as far as the fault. */
static bool try_with_fault(
    const subject *s, const call *c, const cvt_place *place, fault kind, size_t nth,
    const char *wanted)
{
    arrays_fill(&host, 4);
    fixture f = fixture_for(s, c, place, NULL, &host, true);
    char *before = contents_of(&f);
    fault_arm(kind, nth);
    const cvt_status status = make_call(c, &f);
    const bool reached = fault_disarm();

    cr_assert(reached || status == CVT_OK, ABOUT(s, c));
    if (status != CVT_OK) cr_assert(strstr(cvt_error_message(), s->name), ABOUT(s, c));
    /* After a CUDA error, only destroy is promised. */
    if (kind == FAULT_ONE_LAUNCH && reached)
        cr_assert(status == CVT_ERROR_CUDA, "%s_%s hides launch %zu", s->name, c->verb, nth);
    else if (kind != FAULT_ONE_OTHER_CALL || status != CVT_ERROR_CUDA)
        check_outcome(&f, c, status, before, wanted);
    free(before);
    fixture_end(&f);
    return reached;
}

static bool must_launch(const call *c, cvt_memory_kind memory)
{
    return has_trait(c, CVT_RT_TEST_FUNCTION_LAUNCHES) ||
        (has_trait(c, CVT_RT_TEST_FUNCTION_ALGORITHM) && memory != CVT_MEMORY_PINNED);
}

static void sweep(cvt_memory_kind memory, bool only_growth)
{
    const cvt_place place = {.memory = memory};
    size_t faults = 0;
    FOR_EVERY_CALL(s, c)
    {
        if (only_growth && c->allocates != CVT_RT_TEST_ALLOCATES_IF_NEEDED) continue;
        char *wanted = result_of(s, c, &place);
        for (fault kind = FAULT_ONE_ALLOCATION; kind <= FAULT_ONE_LAUNCH; kind++) {
            size_t nth = 1;
            for (; try_with_fault(s, c, &place, kind, nth, wanted); nth++) {
                faults++;
                /* A cache would spare the next try the calls that it is meant to fail. */
                if (only_growth) cr_assert(cvt_trim() == CVT_OK);
            }
            if (kind == FAULT_ONE_LAUNCH && must_launch(c, memory))
                cr_assert(nth > 1, "no launch of %s_%s was failed", s->name, c->verb);
        }
        free(wanted);
        cvt_memory_totals totals;
        cr_assert(cvt_memory_stats(0, &totals) == CVT_OK && totals.in_use == 0, ABOUT(s, c));
    }
    cr_assert(cvt_shutdown() == CVT_OK);
    cr_assert(faults > 0 && resources_held() == 0, "%ld are held", resources_held());
    printf("%zu faults injected\n", faults);
}

Test(sweeps, in_the_pool)
{
    sweep(CVT_MEMORY_DEVICE, false);
}

Test(sweeps, in_pinned_memory)
{
    sweep(CVT_MEMORY_PINNED, false);
}

Test(sweeps, growing_in_place)
{
    tune(1, 1, 0);
    sweep(CVT_MEMORY_DEVICE, true);
}

Test(sweeps, through_the_staging_threads)
{
    tune(1, 1, 2);
    sweep(CVT_MEMORY_DEVICE_PLAIN, false);
}

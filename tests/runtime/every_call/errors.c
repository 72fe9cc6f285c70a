/* What every function does to the error that the user's next cudaGetLastError returns. */
#include "fixture.h"

#include <cuda_runtime_api.h>
#include <stdlib.h>

#define GIB ((size_t)1 << 30)

static arrays host;

static cudaError_t make_an_error(void)
{
    const cudaError_t error = cudaSetDevice(1000);
    cr_assert(error != cudaSuccess && cudaPeekAtLastError() == error);
    return error;
}

Test(errors, the_users_own_is_neither_swallowed_nor_reported)
{
    FOR_EVERY_CALL(s, c)
    {
        arrays_fill(&host, 4);
        fixture f = fixture_for(s, c, NULL, NULL, &host, true);
        const cudaError_t theirs = make_an_error();
        cr_assert(make_call(c, &f) == CVT_OK, ABOUT(s, c));
        cr_assert(cudaGetLastError() == theirs, ABOUT(s, c));
        fixture_end(&f);
    }
}

static void run_out_of_memory(const subject *s, const call *c, const cvt_place *place)
{
    for (int pending = 0; pending < 2; pending++) {
        arrays_fill(&host, 4);
        fixture f = fixture_for(s, c, place, NULL, &host, true);
        fixture greedy = f;
        greedy.n = has_call(s, "rows") ? GIB / 16 : GIB;
        char *before = contents_of(&f);
        const cudaError_t theirs = pending ? make_an_error() : cudaSuccess;
        cr_assert(make_call(c, &greedy) == CVT_ERROR_MEMORY, ABOUT(s, c));
        cr_assert(cudaGetLastError() == theirs, ABOUT(s, c));

        char *after = contents_of(&f);
        cr_assert(is(c->verb, "reset") || is(before, after), ABOUT(s, c));
        cr_assert(make_call(c, &f) == CVT_OK, ABOUT(s, c));
        free(before);
        free(after);
        fixture_end(&f);
    }
}

Test(errors, running_out_of_memory_leaves_none_and_loses_nothing)
{
    const cvt_place plain = {.memory = CVT_MEMORY_DEVICE_PLAIN};
    size_t available = 0;
    size_t all = 0;
    size_t tried = 0;
    void *hog = NULL;
    cr_assert(cudaMemGetInfo(&available, &all) == cudaSuccess);
    cr_assert(cudaMalloc(&hog, available - GIB) == cudaSuccess);
    FOR_EVERY_CALL(s, c)
    {
        if (!has_trait(c, CVT_RT_TEST_FUNCTION_GROWS)) continue;
        run_out_of_memory(s, c, NULL);
        run_out_of_memory(s, c, &plain);
        tried++;
    }
    cr_assert(tried > 0);
}

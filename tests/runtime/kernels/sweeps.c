/* Every launch again and again, with its Nth allocation, back-end call or launch failing. */
#include "faults.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

#ifdef NEEDS_GPU
#include <cuda_runtime_api.h>

/* NOLINTBEGIN: the linker chooses these names. */
__typeof__(cudaLaunchKernel) __real_cudaLaunchKernel;

cudaError_t __wrap_cudaLaunchKernel(
    const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared, cudaStream_t stream)
{
    /* CUDA itself refuses a block of this size. */
    if (fault_fails_launch()) block.x = 2048;
    return __real_cudaLaunchKernel(kernel, grid, block, arguments, shared, stream);
}
/* NOLINTEND */
#endif

typedef struct attempt {
    const trial *trial;
    const ker_place *place;
    size_t n;
    bool to_device;
} attempt;

static void expect_contents(world *w, const char *wanted, const trial *t)
{
    char *now = world_contents(w);
    cr_assert(strcmp(now, wanted) == 0, "after %s:\n%s\nand not:\n%s", t->name, now, wanted);
    free(now);
}

static char *contents_after(const attempt *a, bool launch)
{
    world w = world_of(a->n, a->place, NULL);
    if (launch) OK(run_trial(a->trial, &w, a->to_device));
    char *contents = world_contents(&w);
    world_end(&w);
    return contents;
}

/* Returns whether the launch got as far as the fault. */
static bool try_with_fault(
    const attempt *a, fault kind, size_t nth, const char *before, const char *wanted)
{
    const trial *t = a->trial;
    world w = world_of(a->n, a->place, NULL);
    fault_arm(kind, nth);
    ker_status status = run_trial(t, &w, a->to_device);
    const bool reached = fault_disarm();

    cr_assert(reached || status == KER_OK, "%s", ker_error_message());
    if (status != KER_OK) cr_assert(strstr(ker_error_message(), t->name) == ker_error_message());
    if (kind == FAULT_ONE_LAUNCH && reached)
        cr_assert(status == KER_ERROR_CUDA, "%s hides launch %zu", t->name, nth);
    if (status == KER_ERROR_MEMORY) {
        expect_contents(&w, before, t);
        status = run_trial(t, &w, a->to_device);
    }
    /* After a CUDA error, only destroy is promised. */
    if (status != KER_ERROR_CUDA) expect_contents(&w, wanted, t);
    world_end(&w);
    return reached;
}

static void sweep_one(const attempt *a, size_t *faults)
{
    char *before = contents_after(a, false);
    char *wanted = contents_after(a, true);
    cr_assert(a->n == 0 || strcmp(before, wanted) != 0, "%s leaves no trace", a->trial->name);
    for (fault kind = FAULT_ONE_ALLOCATION; kind <= FAULT_ONE_LAUNCH; kind++) {
        size_t nth = 1;
        while (try_with_fault(a, kind, nth, before, wanted)) nth++;
        faults[kind] += nth - 1;
#ifdef NEEDS_GPU
        if (kind == FAULT_ONE_LAUNCH && !a->place && a->n > 0)
            cr_assert(nth > 1, "no launch of %s was failed", a->trial->name);
#endif
    }
    free(before);
    free(wanted);
}

static void sweep(const ker_place *place)
{
    size_t faults[FAULT_ONE_LAUNCH + 1] = {0};
    FOR_EVERY_TRIAL(t)
    {
        sweep_one(&(attempt){t, place, 5, false}, faults);
        if (!t->reduces) continue;
        sweep_one(&(attempt){t, place, 5, true}, faults);
        sweep_one(&(attempt){t, place, 0, true}, faults);
    }
    OK(ker_shutdown());
    cr_assert(faults[FAULT_ONE_OTHER_CALL] > 0);
    cr_assert(resources_held() == 0, "%ld are held", resources_held());
}

Test(sweeps, in_the_pool)
{
    sweep(NULL);
}

Test(sweeps, in_pinned_memory)
{
    sweep(&(ker_place){.memory = KER_MEMORY_PINNED});
}

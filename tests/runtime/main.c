/* Runs the Criterion tests, or tells CTest to skip them where they need a GPU and there is none. */
#include <criterion/criterion.h>
#include <stdio.h>

#ifdef NEEDS_GPU
#include <cuda_runtime_api.h>
#endif

int main(int argc, char *argv[])
{
#ifdef NEEDS_GPU
    int devices = 0;
    if (cudaGetDeviceCount(&devices) != cudaSuccess || devices == 0) {
        puts("skipped: no GPU");
        return 77;
    }
#endif
    struct criterion_test_set *tests = criterion_initialize();
    const bool passed = !criterion_handle_args(argc, argv, true) || criterion_run_all_tests(tests);
    criterion_finalize(tests);
    return passed ? 0 : 1;
}

/* The host's steps past 2^32 numbers. Bytes keep that to 8 GiB of memory. */
#include "checks.h"
#include "rt/algorithms/steps.h"

#include <stdlib.h>
#include <string.h>

Test(large, the_host_sorts_and_sums_more_than_2_to_the_32_numbers)
{
    const alg_rt_steps *steps = alg_rt_host_steps();
    const size_t n = ((size_t)1 << 32) + 1000;
    const alg_rt_numbers bytes = {{ALG_RT_FORM_UNSIGNED, 1}, malloc(n), 1, n};
    void *spare = malloc(n);
    cr_assert(bytes.first && spare);
    memset(bytes.first, 2, n);
    bytes.first[0] = 9;
    bytes.first[n - 1] = 1;

    alg_rt_workspace workspace = {0};
    OK(steps->sort_numbers(NULL, &workspace, bytes, NULL, spare, ALG_ASCENDING));
    workspace.data = malloc(workspace.bytes);
    OK(steps->sort_numbers(NULL, &workspace, bytes, NULL, spare, ALG_ASCENDING));
    cr_assert(bytes.first[0] == 1 && bytes.first[n - 2] == 2 && bytes.first[n - 1] == 9);

    /* The sort's workspace is the larger. */
    uint64_t sum = 0;
    OK(steps->reduce(NULL, &workspace, bytes, NULL, ALG_RT_SUM, &sum));
    cr_assert_eq(sum, 2 * n + 6);
    free(workspace.data);
    free(spare);
    free(bytes.first);
}

/* Makes the mistake that its argument names, and does not notice. check_mistakes.py runs it under a
 * memory checker. As CUDA it errs in a kernel, and as C on the host. */
#include <odd/byte_vector.h>
#include <odd/float3_soa_vector.h>
#include <string.h>

#ifdef __CUDACC__
#define KERNEL __global__ static void
#define LAUNCH(kernel) kernel<<<1, 1>>>
#else
#define KERNEL static void
#define LAUNCH(kernel) kernel
#endif

KERNEL write_first(odd_byte_vector_view v)
{
    odd_byte_vector_view_store(v, 0, 1);
}

KERNEL write_x_up_to(odd_float3_soa_vector_view v, size_t end)
{
    for (size_t i = 0; i < end; i++) *odd_float3_soa_vector_view_at_x(v, i) = 1;
}

/* At this size a vector that has grown once grows in place, so the old view happens to work. */
static bool keep_a_view_across_growth(bool errs)
{
    const size_t n = (size_t)16 << 20;
    odd_byte_vector bytes = ODD_INIT;
    if (odd_byte_vector_resize(&bytes, 1, NULL) || odd_byte_vector_resize(&bytes, n, NULL))
        return false;
    const odd_byte_vector_view old = odd_byte_vector_as_view(&bytes);
    if (odd_byte_vector_resize(&bytes, 3 * n, NULL)) return false;
    LAUNCH(write_first)(errs ? old : odd_byte_vector_as_view(&bytes));
    return !odd_synchronize(NULL) && !odd_byte_vector_destroy(&bytes, NULL);
}

/* The column of y starts 1,024 floats after that of x. */
static bool overrun_a_column(bool errs)
{
    odd_float3_soa_vector points = ODD_INIT;
    if (odd_float3_soa_vector_create(&points, 1000, NULL, NULL)) return false;
    LAUNCH(write_x_up_to)(odd_float3_soa_vector_as_view(&points), errs ? 1030 : 1000);
    return !odd_synchronize(NULL) && !odd_float3_soa_vector_destroy(&points, NULL);
}

int main(int argc, char *argv[])
{
    odd_memory_totals totals;
    if (argc != 2) return 2;
    if (odd_memory_stats(0, &totals) == ODD_ERROR_NO_DEVICE) return 77;
    if (keep_a_view_across_growth(strstr(argv[1], "stale") != NULL) &&
        overrun_a_column(strstr(argv[1], "overrun") != NULL))
        return 0;
    puts(odd_error_message());
    return 1;
}

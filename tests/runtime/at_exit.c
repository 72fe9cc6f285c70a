/* Destroys containers after CUDA has shut down, or, given an argument, after a device reset.
 * It must print nothing and exit with 0. */
#include <cuda_runtime_api.h>
#include <odd/byte_list.h>
#include <odd/byte_mirror.h>
#include <odd/byte_ragged.h>
#include <odd/byte_scratch.h>
#include <odd/byte_vector.h>
#include <odd/i32_var.h>
#include <stdlib.h>
#include <tab.h>
#include <unistd.h>

static odd_i32_var var;
static odd_byte_scratch scratch;
static odd_byte_vector vector;
static odd_byte_mirror mirror;
static odd_byte_ragged ragged;
static odd_byte_list list;
static tab_pairs map;
static tab_bytes set;

static void destroy_all(void)
{
    const bool failed = odd_i32_var_destroy(&var, NULL) ||
        odd_byte_scratch_destroy(&scratch, NULL) || odd_byte_vector_destroy(&vector, NULL) ||
        odd_byte_mirror_destroy(&mirror, NULL) || odd_byte_ragged_destroy(&ragged, NULL) ||
        odd_byte_list_destroy(&list, NULL) || tab_pairs_destroy(&map, NULL) ||
        tab_bytes_destroy(&set, NULL);
    if (failed) _exit(2);
}

/* Earlier than the CUDA runtime's own start, so that the handler runs after its end. */
__attribute__((constructor(101))) static void register_first(void)
{
    atexit(destroy_all);
}

int main(int argc, char *argv[])
{
    (void)argv;
    const odd_place plain = {.memory = ODD_MEMORY_DEVICE_PLAIN};
    const uint8_t bytes[] = {1, 2, 3};
    odd_byte_mirror_cview view;
    const odd_status first = odd_i32_var_set(&var, 1, NULL);
    if (first == ODD_ERROR_NO_DEVICE) return 77;
    if (first || odd_byte_scratch_create(&scratch, 100, &plain, NULL) ||
        odd_byte_vector_append(&vector, bytes, 3, NULL) ||
        odd_byte_vector_resize(&vector, (size_t)64 << 20, NULL) ||
        odd_byte_mirror_assign(&mirror, bytes, 3, NULL) ||
        odd_byte_mirror_read(&mirror, ODD_DEVICE, &view, NULL) ||
        odd_byte_ragged_create(&ragged, 3, 3, NULL, NULL) ||
        odd_byte_list_reserve(&list, 3, NULL)) {
        puts(odd_error_message());
        return 1;
    }
    if (tab_pairs_reserve(&map, 3, NULL) || tab_bytes_insert(&set, bytes, 3, NULL)) {
        puts(tab_error_message());
        return 1;
    }
    return argc > 1 &&
        (cudaSetDevice(0) != cudaSuccess || odd_shutdown() != ODD_OK || tab_shutdown() != TAB_OK ||
         cudaDeviceReset() != cudaSuccess);
}

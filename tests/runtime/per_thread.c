/* A caller that is built with the per-thread default stream. */
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#include <odd/i32_var.h>

odd_status set_on_this_threads_stream(odd_i32_var *var, int32_t value)
{
    return odd_i32_var_set(var, value, NULL);
}

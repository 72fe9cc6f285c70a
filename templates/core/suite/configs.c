#include "configs.h"

#include "allocator.h"

#define MAPPED_CONFIG "the pool, tuned to map and stage", {0}, .as_if_large = true

const cvt_rt_test_config cvt_rt_test_mapped_config = {MAPPED_CONFIG};

static const cvt_rt_test_config host_configs[] = {
    {"host memory", {.memory = CVT_MEMORY_HOST}, .every_size = true},
    {"host memory from an allocator",
     {.memory = CVT_MEMORY_HOST, .allocator = &cvt_rt_test_host_allocator},
     .every_size = true,
     .prefers_cpp = true},
    {0}};

static const cvt_rt_test_config all_configs[] = {
    {"the pool", {0}, .is_default = true, .every_size = true},
    {"plain device memory", .place = {.memory = CVT_MEMORY_DEVICE_PLAIN, .device = CVT_GPU(0)}},
    {"device memory from an allocator", .place = {.allocator = &cvt_rt_test_device_allocator}},
    {"pinned memory", .place = {.memory = CVT_MEMORY_PINNED}},
    {"host memory", {.memory = CVT_MEMORY_HOST}, .prefers_cpp = true},
#ifdef CVT_BACKEND_CPU
    /* On a GPU, mapping memory for every container would take most of the suite's time. */
    {MAPPED_CONFIG},
#endif
    {0}};

const cvt_rt_test_config *cvt_rt_test_configs(bool with_device)
{
    return with_device ? all_configs : host_configs;
}

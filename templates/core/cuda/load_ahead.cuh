// CUDA loads a kernel at its first launch, which then waits for every other stream. So the library
// loads its kernels with its first allocation in a context.
#ifndef CVT_RT_CUDA_LOAD_AHEAD_CUH
#define CVT_RT_CUDA_LOAD_AHEAD_CUH

#include "driver.h"
#include "loaders.h"

namespace cvt_rt_cuda {

// Into the current context.
template <class... Kernels>
static cvt_status load_each(const cvt_rt_call *call, Kernels... kernels)
{
    const void *const all[] = {(const void *)kernels...};
    cudaFuncAttributes attributes;
    for (const void *kernel : all)
        CVT_RT_TRY(CVT_RT_CUDA(call, cudaFuncGetAttributes, &attributes, kernel));
    return CVT_OK;
}

} // namespace cvt_rt_cuda

// Has `load` called for each context. The priority puts it ahead of a user's global containers.
#define CVT_RT_LOAD_AHEAD(load)                                  \
    static cvt_rt_loader load##_entry = {load, nullptr};         \
    __attribute__((constructor(101))) static void add_##load()   \
    {                                                            \
        cvt_rt_loader_add(&load##_entry);                        \
    }                                                            \
    __attribute__((destructor(101))) static void remove_##load() \
    {                                                            \
        cvt_rt_loader_remove(&load##_entry);                     \
    }

#endif

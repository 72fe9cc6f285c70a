// Loading all kernels of the file ahead. CUB does not name its own, so they are found through the
// module that holds them.
#ifndef CVT_RT_CUDA_LOADING_CUH
#define CVT_RT_CUDA_LOADING_CUH

#include "core/cuda/load_ahead.cuh"

#include <stdlib.h>

// Earlier versions cannot list a module's kernels.
#if CUDART_VERSION >= 12050
namespace cvt_rt_cuda {

static __global__ void in_this_module() {}

template <class Function>
static Function *from_driver(const char *name)
{
    void *found = nullptr;
    cudaDriverEntryPointQueryResult result;
    cudaGetDriverEntryPointByVersion(name, &found, 12040, cudaEnableDefault, &result);
    return reinterpret_cast<Function *>(found);
}

#define CVT_RT_FROM_DRIVER(function) from_driver<decltype(function)>(#function)

// As far as it can: what is left is loaded at its first launch.
static cvt_status load_module(const cvt_rt_call *)
{
    int version = 0;
    if (cudaDriverGetVersion(&version) != cudaSuccess || version < 12040) return CVT_OK;
    cudaFunction_t known = nullptr;
    CUmodule module = nullptr;
    unsigned count = 0;
    if (cudaGetFuncBySymbol(&known, (const void *)in_this_module) != cudaSuccess ||
        CVT_RT_FROM_DRIVER(cuFuncGetModule)(&module, known) != CUDA_SUCCESS ||
        CVT_RT_FROM_DRIVER(cuModuleGetFunctionCount)(&count, module) != CUDA_SUCCESS)
        return CVT_OK;
    auto *kernels = static_cast<CUfunction *>(calloc(count, sizeof(CUfunction)));
    if (kernels &&
        CVT_RT_FROM_DRIVER(cuModuleEnumerateFunctions)(kernels, count, module) == CUDA_SUCCESS) {
        const auto load = CVT_RT_FROM_DRIVER(cuFuncLoad);
        for (unsigned i = 0; i < count; i++) load(kernels[i]);
    }
    free(kernels);
    return CVT_OK;
}

CVT_RT_LOAD_AHEAD(load_module)

} // namespace cvt_rt_cuda
#endif

#endif

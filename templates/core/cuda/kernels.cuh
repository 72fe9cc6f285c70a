// The kernels that every container uses, as the C code sees them.
#ifndef CVT_RT_CUDA_KERNELS_CUH
#define CVT_RT_CUDA_KERNELS_CUH

#include "fill.cuh"
#include "launches.h"
#include "load_ahead.cuh"
#include "rearrange.cuh"

using namespace cvt_rt_cuda;

static __global__ void read_back(uint32_t *words, const unsigned char *src, unsigned bytes)
{
#if __CUDA_ARCH__ >= 900
    // Launched early, it waits here for the kernel before it.
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
    const unsigned at = 4 * threadIdx.x;
    uint32_t word = 0;
    for (unsigned i = 0; i < 4; i++)
        if (at + i < bytes) word |= uint32_t(src[at + i]) << 8 * i;
    static_cast<volatile uint32_t *>(words)[threadIdx.x] = word;
}

cudaError_t cvt_rt_launch_readback(
    cvt_stream stream, bool early, uint32_t *words, const void *src, size_t bytes)
{
    cudaLaunchAttribute overlap = {};
    overlap.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    overlap.val.programmaticStreamSerializationAllowed = 1;
    unsigned size = unsigned(bytes);
    const cudaLaunchConfig_t config = {dim3(1), dim3((size + 3) / 4), 0, stream, &overlap, early};
    void *arguments[] = {&words, &src, &size};
    return cudaLaunchKernelExC(&config, (const void *)read_back, arguments);
}

cvt_status cvt_rt_load_kernels(const cvt_rt_call *call, bool *early_launch)
{
    cudaFuncAttributes attributes;
    CVT_RT_TRY(CVT_RT_CUDA(call, cudaFuncGetAttributes, &attributes, (const void *)read_back));
    // Code for an older architecture runs on a newer one, but lacks the wait.
    *early_launch = attributes.ptxVersion >= 90;
    return load_each(
        call, repeat_argument, repeat_first, write_piece, copy_strided_words, transpose_tiles);
}

const cvt_rt_kernels *cvt_rt_device_kernels(void)
{
    static constexpr cvt_rt_kernels kernels = {zero, fill, copy_strided, transpose};
    return &kernels;
}

#endif

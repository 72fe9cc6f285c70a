// Launching a kernel with the library's error handling, and copying in words of any width.
#ifndef CVT_RT_CUDA_LAUNCH_CUH
#define CVT_RT_CUDA_LAUNCH_CUH

#include "cvt/rt/primitives.h"
#include "driver.h"

namespace cvt_rt_cuda {

constexpr unsigned warp_threads = 32;
constexpr unsigned block_threads = 256;

template <class T>
struct as_given {
    using type = T;
};

struct shape {
    dim3 grid;
    unsigned threads = block_threads;
    size_t shared_bytes = 0;
};

// Enough blocks for one item a thread, as far as a grid goes. Kernels stride over the rest.
static inline dim3 blocks_for(size_t items, size_t items_per_block = block_threads)
{
    return dim3(unsigned(cvt_rt_min((items + items_per_block - 1) / items_per_block, 1U << 30)));
}

// Unlike <<<>>>, this returns its own status, so the user's pending error is never consumed.
template <class... Parameters>
static cvt_status launch(
    const cvt_rt_call *call, void (*kernel)(Parameters...), shape size,
    typename as_given<Parameters>::type... arguments)
{
    void *pointers[] = {&arguments...};
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    return cvt_rt_leave_with(
        &scope,
        CVT_RT_CUDA(
            call, cudaLaunchKernel, (const void *)kernel, size.grid, dim3(size.threads), pointers,
            size.shared_bytes, call->stream));
}

// The size of the cache that all threads of the call's device share, or 0 if there is no telling.
static inline size_t shared_cache_bytes(const cvt_rt_call *call)
{
    int device = 0;
    int bytes = 0;
    if (cvt_rt_device_find(call, &device) != CVT_OK) return 0;
    cvt_rt_cuda_driver()->device_attribute(&bytes, CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, device - 1);
    return size_t(bytes);
}

// How many blocks of the kernel the call's device runs at once. The device is current.
static inline cvt_status count_resident_blocks(
    const cvt_rt_call *call, const void *kernel, unsigned *blocks)
{
    int each = 0;
    int processors = 0;
    CVT_RT_TRY(CVT_RT_CUDA(
        call, cudaOccupancyMaxActiveBlocksPerMultiprocessor, &each, kernel, int(block_threads), 0));
    cvt_rt_cuda_driver()->device_attribute(
        &processors, CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, call->device - 1);
    *blocks = unsigned(cvt_rt_max(size_t(each * processors), 1));
    return CVT_OK;
}

__device__ inline size_t thread_number()
{
    return size_t(blockIdx.x) * blockDim.x + threadIdx.x;
}

__device__ inline size_t thread_count()
{
    return size_t(gridDim.x) * blockDim.x;
}

__device__ inline size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

// The widest word, up to 16 bytes, for addresses and sizes whose bits are or-ed together.
static inline unsigned word_for(size_t bits)
{
    return unsigned(cvt_rt_alignment_of(bits, 16));
}

template <class Word>
__device__ inline void copy_as(void *dst, const void *src)
{
    *static_cast<Word *>(dst) = *static_cast<const Word *>(src);
}

// Every thread takes the same branch, so one kernel serves all widths.
__device__ inline void copy_word(void *dst, const void *src, unsigned word)
{
    if (word == 4)
        copy_as<uint32_t>(dst, src);
    else if (word == 16)
        copy_as<uint4>(dst, src);
    else if (word == 8)
        copy_as<uint64_t>(dst, src);
    else if (word == 2)
        copy_as<uint16_t>(dst, src);
    else
        copy_as<uint8_t>(dst, src);
}

} // namespace cvt_rt_cuda

#endif

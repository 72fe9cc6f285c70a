// Holding a stream up, so that a missing wait or a borrowed address shows.
#ifndef STALL_CUH
#define STALL_CUH

#include <criterion/criterion.h>
#include <cuda_runtime.h>

#define CUDA(call)                                                                   \
    do {                                                                             \
        const cudaError_t error = (call);                                            \
        cr_assert(error == cudaSuccess, "%s: %s", #call, cudaGetErrorString(error)); \
    } while (0)

static __global__ void spin(volatile int *flags, unsigned long long nanoseconds)
{
    unsigned long long start = 0;
    unsigned long long now = 0;
    asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
    do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now));
    while (!flags[0] && now - start < nanoseconds);
    flags[1] = 1;
    __threadfence_system();
}

class stall {
public:
    stall() { CUDA(cudaMallocHost((void **)&flags_, 2 * sizeof(int))); }
    stall(const stall &) = delete;

    // Until `release`, or for so long at the most.
    void hold(cudaStream_t stream, unsigned milliseconds)
    {
        flags_[0] = flags_[1] = 0;
        spin<<<1, 1, 0, stream>>>(flags_, milliseconds * 1000000ULL);
    }
    bool is_over() const { return flags_[1] != 0; }
    void release() { flags_[0] = 1; }

private:
    volatile int *flags_ = nullptr;
};

// The first launch of a kernel may wait for the device, which would outlast any stall.
template <class Kernel>
void preload(Kernel kernel)
{
    cudaFuncAttributes attributes;
    CUDA(cudaFuncGetAttributes(&attributes, kernel));
}

inline size_t free_memory()
{
    size_t available = 0;
    size_t all = 0;
    CUDA(cudaMemGetInfo(&available, &all));
    return available;
}

inline cudaStream_t independent_stream()
{
    cudaStream_t stream = nullptr;
    CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

#endif

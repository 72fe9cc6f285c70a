/* The tests' own use of CUDA. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L /* NOLINT: for nanosleep */
#endif
#include "device.h"

#include <cuda_runtime_api.h>
#include <string.h>
#include <time.h>

#define CUDA(call) require_success(HERE(#call), call)

static bool capturing;

static void require_success(cvt_rt_test_line line, cudaError_t error)
{
    if (error != cudaSuccess) cvt_rt_test_fail(line, "%s", cudaGetErrorString(error));
}

bool cvt_rt_test_device_exists(void)
{
    int count = 0;
    const cudaError_t error = cudaGetDeviceCount(&count);
    if (error == cudaErrorNoDevice || error == cudaErrorInsufficientDriver ||
        error == cudaErrorStubLibrary)
        return false;
    /* A GPU that is there but broken must fail the tests, not skip them. */
    return error != cudaSuccess || count > 0;
}

/* Without this, every wait would hand the default pool's memory back to the system. */
static bool prepare_pool(void)
{
    int supported = 0;
    cudaMemPool_t pool = NULL;
    uint64_t threshold = UINT64_MAX;
    CUDA(cudaDeviceGetAttribute(&supported, cudaDevAttrMemoryPoolsSupported, 0));
    if (!supported) return false;
    CUDA(cudaDeviceGetDefaultMemPool(&pool, 0));
    CUDA(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
    return true;
}

static bool has_pool(void)
{
    static int known = -1;
    if (known < 0) known = prepare_pool();
    return known;
}

void *cvt_rt_test_device_take(cvt_rt_test_space space, size_t bytes, cvt_stream stream)
{
    void *pointer = NULL;
    if (space == PINNED)
        CUDA(cudaHostAlloc(&pointer, bytes, cudaHostAllocMapped));
    else if (has_pool())
        CUDA(cudaMallocAsync(&pointer, bytes, stream));
    else
        CUDA(cudaMalloc(&pointer, bytes));
    return pointer;
}

void cvt_rt_test_device_give(cvt_rt_test_space space, void *pointer, cvt_stream stream)
{
    if (space == PINNED)
        CUDA(cudaFreeHost(pointer));
    else if (has_pool())
        CUDA(cudaFreeAsync(pointer, stream));
    else
        CUDA(cudaFree(pointer));
}

void cvt_rt_test_device_set(void *pointer, int byte, size_t bytes, cvt_stream stream)
{
    CUDA(cudaMemsetAsync(pointer, byte, bytes, stream));
}

void cvt_rt_test_transfer(void *dst, const void *src, size_t bytes)
{
    if (bytes == 0) return;
    if (NOW.has_device)
        CUDA(cudaMemcpyAsync(dst, src, bytes, cudaMemcpyDefault, NOW.stream));
    else
        memcpy(dst, src, bytes);
    cvt_rt_test_wait();
}

void cvt_rt_test_wait(void)
{
    if (cvt_synchronize(NOW.stream) != CVT_OK)
        cvt_rt_test_fail(HERE("waiting"), "%s", cvt_error_message());
    if (NOW.has_device) CUDA(cudaGetLastError());
}

static void nap(void *microseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000 * (long)(uintptr_t)microseconds}, NULL);
}

void cvt_rt_test_stall(cvt_rt_test_delay delay)
{
    if (NOW.has_device) CUDA(cudaLaunchHostFunc(NOW.stream, nap, (void *)(uintptr_t)delay));
}

void cvt_rt_test_replay_twice(void (*work)(void *context), void *context)
{
    cudaGraph_t graph = NULL;
    cudaGraphExec_t ready = NULL;
    CUDA(cudaStreamBeginCapture(NOW.stream, cudaStreamCaptureModeGlobal));
    capturing = true;
    work(context);
    capturing = false;
    CUDA(cudaStreamEndCapture(NOW.stream, &graph));
    CUDA(cudaGraphInstantiateWithFlags(&ready, graph, 0));
    CUDA(cudaGraphLaunch(ready, NOW.stream));
    CUDA(cudaGraphLaunch(ready, NOW.stream));
    cvt_rt_test_wait();
    CUDA(cudaGraphExecDestroy(ready));
    CUDA(cudaGraphDestroy(graph));
}

void cvt_rt_test_abandon_capture(void)
{
    cudaGraph_t graph = NULL;
    if (!capturing) return;
    capturing = false;
    if (cudaStreamEndCapture(NOW.stream, &graph) == cudaSuccess) cudaGraphDestroy(graph);
    cudaGetLastError();
}

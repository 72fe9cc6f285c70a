// Calls CUB by the library's rules. It must come before any of CUB's headers, and after the file
// has defined CVT_RT_CUB_USER as a name that no other file uses.
#ifndef CVT_RT_CUDA_CUB_CALLS_CUH
#define CVT_RT_CUDA_CUB_CALLS_CUH

#include "core/cuda/launch.cuh"

#include <pthread.h>

#include <istream>
#include <iterator>
#include <type_traits>

namespace cvt_rt_cuda {

// What the user's next cudaGetLastError is waiting to see.
static thread_local cudaError_t users_error;

static inline __host__ __device__ cudaError_t peek_at_own_error()
{
#ifdef __CUDA_ARCH__
    return cudaSuccess;
#else
    const cudaError_t error = cudaPeekAtLastError();
    return error == users_error ? cudaSuccess : error;
#endif
}

namespace CVT_RT_CUB_USER {
}
using namespace CVT_RT_CUB_USER;

} // namespace cvt_rt_cuda

// Left alone, CUB consumes the user's pending error and reports it as its own. The namespace keeps
// this copy of CUB, which does neither, apart from any other in the program.
#undef THRUST_CUB_WRAPPED_NAMESPACE
#define THRUST_CUB_WRAPPED_NAMESPACE cvt_rt_cuda::CVT_RT_CUB_USER
#define CubDebug(error) cudaError_t(error)
#define cudaPeekAtLastError ::cvt_rt_cuda::peek_at_own_error
#define CCCL_DISABLE_NVTX 1
#define NVTX_DISABLE 1
// CUB includes <iostream> but uses none of its objects, whose set-up a C program could not link.
#define _GLIBCXX_IOSTREAM 1
// clang cannot unroll every loop that CUB asks it to, and would say so.
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#endif

#include <cub/util_device.cuh>

// This file is built without exceptions. Most versions of CUB include two of Thrust's headers that
// have them, in functions that CUB never calls.
#include <stdexcept>
#include <string>
#if CUB_VERSION < 300000
#include <thrust/iterator/iterator_traits.h>
#include <thrust/system/cuda/detail/execution_policy.h>
#endif
// clang-format off
#define try if (true)
#define catch(...) else
#include <thrust/system_error.h>
#include <thrust/system/cuda/error.h>
#define throw __builtin_trap(),
#include <thrust/system/cuda/detail/util.h>
// clang-format on
#undef try
#undef catch
#undef throw

namespace cvt_rt_cuda {

// This file is built without guards on local statics, so CUB's are made by one thread alone.
static void make_cubs_statics()
{
    int version = 0;
    cub::PtxVersion(version);
    cub::SmVersion(version);
}

template <class Work>
static cvt_status call_cub(const cvt_rt_call *call, const char *name, Work work)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    users_error = cudaSuccess;
    users_error = peek_at_own_error();
    pthread_once(&once, make_cubs_statics);
    return cvt_rt_leave_with(&scope, cvt_rt_cuda_status(call, name, work()));
}

} // namespace cvt_rt_cuda

#endif

/* What keeps the two back ends apart in code that uses only views, and so links to no library. */
#ifndef CVT_RT_LINKING_H
#define CVT_RT_LINKING_H

#include "symbols.h"

/* Every file defines this, and the linker merges them. It refuses to merge a thread-local variable
 * with an ordinary one, so it refuses a program, or a shared object, with files of both kinds. */
#if defined(__ELF__) && !defined(__CUDA_ARCH__) && !defined(__CUDACC_RTC__)
#ifdef CVT_BACKEND_CPU
#define CVT_RT_MARKER __attribute__((__weak__, __visibility__("hidden"))) __thread char
#else
#define CVT_RT_MARKER __attribute__((__weak__, __visibility__("hidden"))) char
#endif
CVT_RT_MARKER cvt_rt_cpu_and_cuda_are_mixed; /* NOLINT(misc-definitions-in-headers) */
#endif

/* A kernel cannot reach the cpu back end's memory. Nothing defines this function, so a kernel that
 * uses an accessor does not link, while the host code of the same file still may use them. */
#if defined(CVT_BACKEND_CPU) && defined(__CUDA_ARCH__) && !defined(__CUDACC_RTC__)
extern "C" __device__ void cvt_rt_kernels_need_the_cuda_back_end(void);
#define CVT_RT_CHECK_BACK_END() cvt_rt_kernels_need_the_cuda_back_end()
#else
#define CVT_RT_CHECK_BACK_END() ((void)0)
#endif

#endif

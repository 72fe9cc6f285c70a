/* The index checks that CVT_CHECK_BOUNDS turns on. Without it they cost nothing. */
#ifndef CVT_RT_BOUNDS_H
#define CVT_RT_BOUNDS_H

#include "base.h"

#ifdef CVT_CHECK_BOUNDS
#ifndef __CUDACC_RTC__
#include <stdlib.h>
#endif

#ifdef __CUDA_ARCH__
#define CVT_RT_STOP(...) (printf(__VA_ARGS__), __trap())
#else
#define CVT_RT_STOP(...) (fprintf(stderr, __VA_ARGS__), abort())
#endif

CVT_RT_INLINE void cvt_rt_check_index(const char *name, const char *what, size_t i, size_t size)
{
    if (i >= size) CVT_RT_STOP("%s: %s %lu is out of bounds (size %lu)\n", name, what, i, size);
}

CVT_RT_INLINE void cvt_rt_check_slice(const char *name, size_t first, size_t n, size_t size)
{
    if (first > size || n > size - first)
        CVT_RT_STOP("%s: slice %lu + %lu is out of bounds (size %lu)\n", name, first, n, size);
}

#define CVT_RT_CHECK_INDEX(container, i, size) cvt_rt_check_index(#container, "index", i, size)
#define CVT_RT_CHECK_ROW(container, row, rows) cvt_rt_check_index(#container, "row", row, rows)
#define CVT_RT_CHECK_SLICE(container, first, n, size) cvt_rt_check_slice(#container, first, n, size)
#else
#define CVT_RT_CHECK_INDEX(container, i, size) ((void)0)
#define CVT_RT_CHECK_ROW(container, row, rows) ((void)0)
#define CVT_RT_CHECK_SLICE(container, first, n, size) ((void)0)
#endif

#endif

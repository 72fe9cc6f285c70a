/* Copying some of a column's items by a loop, instead of a transfer. */
#ifndef CVT_RT_COLUMN_COPY_H
#define CVT_RT_COLUMN_COPY_H

#include "core/backend/kernels.h"

/* Items of `size` bytes to copy, each to the same index. */
typedef struct cvt_rt_column_copy {
    cvt_rt_strided dst, src;
    size_t size;
} cvt_rt_column_copy;

/* On the host. An item may be its own source. */
static inline void cvt_rt_copy_items(cvt_rt_column_copy column, size_t first, size_t n)
{
    unsigned char *dst = column.dst.pointer + first * column.dst.stride;
    const unsigned char *src = column.src.pointer + first * column.src.stride;
    if (column.dst.stride == column.size && column.src.stride == column.size) {
        memmove(dst, src, n * column.size);
        return;
    }
    for (size_t i = 0; i < n; i++)
        memmove(dst + i * column.dst.stride, src + i * column.src.stride, column.size);
}

#endif

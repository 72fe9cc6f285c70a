#include "cvt/rt/primitives.h"
#include "kernels.h"

#include <sched.h>
#include <string.h>

void cvt_rt_yield(void)
{
    sched_yield();
}

static cvt_status zero(const cvt_rt_call *call, void *dst, size_t bytes)
{
    (void)call;
    memset(dst, 0, bytes);
    return CVT_OK;
}

static cvt_status fill(const cvt_rt_call *call, void *dst, const void *value, size_t size, size_t n)
{
    (void)call;
    /* Doubles what is written, up to a length that stays in the cache. */
    const size_t longest = cvt_rt_round_up(16384, size);
    const size_t bytes = n * size;
    memcpy(dst, value, size);
    for (size_t done = size, step = 0; done < bytes; done += step) {
        step = cvt_rt_min(cvt_rt_min(done, longest), bytes - done);
        memcpy((unsigned char *)dst + done, dst, step);
    }
    return CVT_OK;
}

static cvt_status copy_strided(
    const cvt_rt_call *call, cvt_rt_strided dst, cvt_rt_strided src, size_t size, size_t n)
{
    (void)call;
    cvt_rt_copy_each(dst, src, size, n);
    return CVT_OK;
}

static cvt_status transpose(
    const cvt_rt_call *call, cvt_rt_direction direction, unsigned char *const *columns,
    unsigned char *elements, size_t n)
{
    const size_t size = call->schema->element->size;
    if (direction == CVT_RT_DOWNLOAD) memset(elements, 0, n * size);
    for (size_t c = 0; c < cvt_rt_column_count(call->schema); c++) {
        const cvt_rt_part part = cvt_rt_column_part(call->schema, c);
        const cvt_rt_strided column = {columns[c], part.size};
        cvt_rt_move_each(
            direction, column, (cvt_rt_strided){elements + part.offset, size}, part.size, n);
    }
    return CVT_OK;
}

const cvt_rt_kernels *cvt_rt_host_kernels(void)
{
    static const cvt_rt_kernels kernels = {zero, fill, copy_strided, transpose};
    return &kernels;
}

#include "allocator.h"

#include "buffers.h"

#include <stdlib.h>
#include <string.h>

/* Under CVT_DEBUG_MEMORY, each column is one. */
#define MOST_LOANS ((size_t)64 * CVT_RT_MAX_COLUMNS)

static struct {
    void *pointer;
    size_t bytes;
    const void *context;
} loans[MOST_LOANS];
static size_t loan_count, granted_so_far, grants_left;
static cvt_rt_test_space spaces[] = {PAGEABLE, DEVICE};

static void *lend(void *context, size_t bytes, size_t alignment, cvt_stream stream)
{
    CHECK(bytes > 0 && alignment == 256 && loan_count < MOST_LOANS);
    CHECK(!NOW.stream || stream == NOW.stream);
    if (grants_left == 0) return NULL;
    grants_left--;
    granted_so_far++;

    void *pointer = NULL;
    if (*(cvt_rt_test_space *)context == DEVICE) {
        pointer = cvt_rt_test_device_take(DEVICE, bytes, stream);
        cvt_rt_test_device_set(pointer, DIRT, bytes, stream);
    } else {
        pointer = memset(cvt_rt_test_host_memory(bytes), DIRT, bytes);
    }
    loans[loan_count].pointer = pointer;
    loans[loan_count].bytes = bytes;
    loans[loan_count++].context = context;
    return pointer;
}

static void take_back(void *context, void *pointer, size_t bytes, cvt_stream stream)
{
    size_t i = 0;
    while (i < loan_count && loans[i].pointer != pointer) i++;
    CHECK(i < loan_count && loans[i].context == context);
    CHECK(!NOW.stream || stream == NOW.stream);
    EQUAL(bytes, loans[i].bytes);
    loans[i] = loans[--loan_count];
    if (*(cvt_rt_test_space *)context == DEVICE)
        cvt_rt_test_device_give(DEVICE, pointer, stream);
    else
        free(pointer);
}

const cvt_allocator cvt_rt_test_host_allocator = {lend, take_back, &spaces[0]};
const cvt_allocator cvt_rt_test_device_allocator = {lend, take_back, &spaces[1]};

void cvt_rt_test_refuse_after(size_t granted)
{
    grants_left = granted;
}

size_t cvt_rt_test_allocations(void)
{
    return granted_so_far;
}

void cvt_rt_test_check_allocator(void)
{
    const size_t leaked = loan_count;
    loan_count = 0;
    EQUAL(leaked, 0);
}

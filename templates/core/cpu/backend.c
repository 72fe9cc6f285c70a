/* One pretend GPU in host memory, whose work is done by the time that it is queued. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT: for anonymous mappings */
#endif
#include "core/backend/backend.h"

#include "core/backend/kernels.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

cvt_status cvt_rt_device_find(const cvt_rt_call *call, int *device)
{
    if (call->device != 0 && call->device != CVT_GPU(0))
        return CVT_RT_FAIL(
            call, CVT_ERROR_NO_DEVICE, "there is no device %d: the cpu back end has only device 0",
            call->device - 1);
    *device = CVT_GPU(0);
    return CVT_OK;
}

static size_t physical_memory(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

cvt_status cvt_rt_device_memory(const cvt_rt_call *call, size_t *bytes)
{
    *bytes = physical_memory();
    return cvt_rt_device_wait(call);
}

cvt_status cvt_rt_device_wait(const cvt_rt_call *call)
{
    (void)call;
    return CVT_OK;
}

cvt_status cvt_rt_device_prepare(const cvt_rt_call *call)
{
    return cvt_rt_device_wait(call);
}

bool cvt_rt_device_in_use(int device)
{
    return device == CVT_GPU(0);
}

void cvt_rt_backend_shutdown(void) {}

cvt_status cvt_rt_device_enter(const cvt_rt_call *call, cvt_rt_scope *scope)
{
    int device = 0;
    *scope = (cvt_rt_scope){0};
    return cvt_rt_device_find(call, &device);
}

cvt_status cvt_rt_device_visit(const cvt_rt_call *call, cvt_rt_scope *scope)
{
    return cvt_rt_device_enter(call, scope);
}

void cvt_rt_device_leave(cvt_rt_scope *scope)
{
    (void)scope;
}

cvt_status cvt_rt_stream_inspect(cvt_rt_call *call)
{
    call->capturing = false;
    return CVT_OK;
}

cvt_status cvt_rt_stream_wait(const cvt_rt_call *call)
{
    return cvt_rt_refuse_capture(call, CVT_RT_WAITS);
}

unsigned long long cvt_rt_stream_id(const cvt_rt_call *call)
{
    (void)call;
    return 0;
}

/* A stream is a byte of heap, so that a leak checker sees one that was never destroyed. */
cvt_status cvt_rt_stream_create(const cvt_rt_call *call, cvt_stream *stream)
{
    void *handle = NULL;
    CVT_RT_TRY(cvt_rt_malloc(call, 1, &handle));
    *stream = handle;
    return CVT_OK;
}

cvt_status cvt_rt_stream_destroy(const cvt_rt_call *call)
{
    free(call->stream);
    return CVT_OK;
}

void cvt_rt_use_private_stream(cvt_rt_call *call)
{
    (void)call;
}

cvt_status cvt_rt_event_record(const cvt_rt_call *call, cvt_rt_event **event)
{
    return cvt_rt_event_wait(call, *event);
}

cvt_status cvt_rt_event_poll(const cvt_rt_call *call, cvt_rt_event *event, bool *over)
{
    *over = true;
    return cvt_rt_event_wait(call, event);
}

cvt_status cvt_rt_event_wait(const cvt_rt_call *call, cvt_rt_event *event)
{
    (void)event;
    return cvt_rt_device_wait(call);
}

cvt_status cvt_rt_event_precede_stream(const cvt_rt_call *call, cvt_rt_event *event)
{
    return cvt_rt_event_wait(call, event);
}

void cvt_rt_event_destroy(const cvt_rt_call *call, cvt_rt_event *event)
{
    (void)call;
    (void)event;
}

static cvt_status out_of_memory(const cvt_rt_call *call, size_t bytes)
{
    return CVT_RT_FAIL(call, CVT_ERROR_MEMORY, "no memory for %zu bytes", bytes);
}

cvt_status cvt_rt_backend_allocate(const cvt_rt_call *call, cvt_rt_block *block)
{
    /* The exact size, so that AddressSanitizer sees the first byte past it. */
    const size_t bytes = block->bytes;
    const bool surely_too_much = bytes > (size_t)1 << 30 && bytes > physical_memory();
    void *pointer = NULL;
    if (surely_too_much || posix_memalign(&pointer, CVT_RT_ALIGNMENT, bytes) != 0)
        return out_of_memory(call, bytes);
    block->data = pointer;
    return CVT_OK;
}

void cvt_rt_backend_free(const cvt_rt_call *call, const cvt_rt_block *block)
{
    (void)call;
    free(block->data);
}

cvt_status cvt_rt_graph_allocate(const cvt_rt_call *call, cvt_rt_block *block)
{
    return cvt_rt_backend_allocate(call, block);
}

cvt_status cvt_rt_graph_free(const cvt_rt_call *call, const cvt_rt_block *block)
{
    cvt_rt_backend_free(call, block);
    return CVT_OK;
}

bool cvt_rt_backend_holds(const cvt_rt_call *call, const cvt_rt_block *block)
{
    (void)call;
    (void)block;
    return true;
}

size_t cvt_rt_pool_cached(const cvt_rt_call *call)
{
    (void)call;
    return 0;
}

cvt_status cvt_rt_pool_trim(const cvt_rt_call *call)
{
    return cvt_rt_device_wait(call);
}

void cvt_rt_pool_retune(const cvt_rt_call *call)
{
    (void)call;
}

void cvt_rt_pinned_trim(void) {}

size_t cvt_rt_mapping_granule(const cvt_rt_call *call)
{
    (void)call;
    return (size_t)sysconf(_SC_PAGESIZE);
}

cvt_status cvt_rt_addresses_reserve(const cvt_rt_call *call, size_t bytes, void **base)
{
    *base = mmap(NULL, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return *base == MAP_FAILED ? out_of_memory(call, bytes) : CVT_OK;
}

void cvt_rt_addresses_free(const cvt_rt_call *call, void *base, size_t bytes)
{
    (void)call;
    munmap(base, bytes);
}

cvt_status cvt_rt_mapping_add(const cvt_rt_call *call, void *address, size_t bytes)
{
    return mprotect(address, bytes, PROT_READ | PROT_WRITE) == 0 ? CVT_OK
                                                                 : out_of_memory(call, bytes);
}

void cvt_rt_mapping_remove(const cvt_rt_call *call, void *address, size_t bytes)
{
    (void)call;
    madvise(address, bytes, MADV_DONTNEED);
    mprotect(address, bytes, PROT_NONE);
}

cvt_rt_address cvt_rt_locate(const void *pointer)
{
    return (cvt_rt_address){(unsigned char *)pointer, CVT_RT_PAGEABLE, 0};
}

cvt_status cvt_rt_backend_copy(
    const cvt_rt_call *call, cvt_rt_address dst, cvt_rt_address src, size_t bytes)
{
    return cvt_rt_backend_deliver(call, dst, src, bytes);
}

cvt_status cvt_rt_backend_deliver(
    const cvt_rt_call *call, cvt_rt_address dst, cvt_rt_address src, size_t bytes)
{
    (void)call;
    memcpy(dst.pointer, src.pointer, bytes);
    return CVT_OK;
}

const cvt_rt_kernels *cvt_rt_device_kernels(void)
{
    return cvt_rt_host_kernels();
}

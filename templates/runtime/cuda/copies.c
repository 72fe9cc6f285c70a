/* Copies, and the mailboxes that bring small values to the host sooner than a copy would. */
#include "devices.h"
#include "launches.h"

#include <stdatomic.h>
#include <string.h>

#define MAILBOXES 32
/* Some tens of microseconds. After that, CUDA's own wait notices errors and can sleep. */
#define POLLS 100000

typedef struct cvt_rt_mailboxes {
    _Alignas(128) volatile uint64_t words[MAILBOXES][CVT_RT_MAILBOX_WORDS];
    _Atomic bool taken[MAILBOXES];
} cvt_rt_mailboxes;

cvt_rt_mailboxes *cvt_rt_mailboxes_create(void)
{
    void *memory = NULL;
    if (cvt_rt_cuda_driver()->allocate_pinned(
            &memory, sizeof(cvt_rt_mailboxes), CU_MEMHOSTALLOC_DEVICEMAP) != CUDA_SUCCESS)
        return NULL;
    return memset(memory, 0, sizeof(cvt_rt_mailboxes));
}

cvt_rt_address cvt_rt_locate(const void *pointer)
{
    const cvt_rt_driver *driver = cvt_rt_cuda_driver();
    cvt_rt_address address = {(unsigned char *)pointer, CVT_RT_PAGEABLE, 0};
    unsigned type = 0;
    unsigned managed = 0;
    int ordinal = 0;
    CUpointer_attribute asked[] = {
        CU_POINTER_ATTRIBUTE_MEMORY_TYPE, CU_POINTER_ATTRIBUTE_IS_MANAGED,
        CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL};
    void *answers[] = {&type, &managed, &ordinal};
    /* For memory that CUDA does not know, it succeeds and the type is 0. */
    if (driver->device_count > 0) driver->pointer_attributes(3, asked, answers, (uintptr_t)pointer);
    if (type == CU_MEMORYTYPE_DEVICE && !managed) {
        address.space = CVT_RT_ON_DEVICE;
        address.device = CVT_GPU(ordinal);
    } else if (type != 0) {
        address.space = CVT_RT_PINNED;
    }
    return address;
}

cvt_status cvt_rt_backend_copy(
    const cvt_rt_call *call, cvt_rt_address dst, cvt_rt_address src, size_t bytes)
{
    cvt_rt_scope scope;
    CVT_RT_TRY(cvt_rt_device_enter(call, &scope));
    /* Pooled memory of another device is only in reach of the peer call. */
    if (dst.space == CVT_RT_ON_DEVICE && src.space == CVT_RT_ON_DEVICE &&
        dst.device != src.device) {
        cvt_status status = cvt_rt_refuse_capture(call);
        if (status == CVT_OK)
            status = CVT_RT_CUDA(
                call, cudaMemcpyPeerAsync, dst.pointer, dst.device - 1, src.pointer, src.device - 1,
                bytes, call->stream);
        return cvt_rt_leave_with(&scope, status);
    }
    return cvt_rt_leave_with(
        &scope,
        CVT_RT_CUDA(
            call, cudaMemcpyAsync, dst.pointer, src.pointer, bytes, cudaMemcpyDefault,
            call->stream));
}

static cvt_status fetch_by_mail(
    const cvt_rt_call *call, volatile uint64_t *words, void *dst, const void *src, size_t bytes)
{
    const size_t count = (bytes + 3) / 4;
    for (size_t i = 0; i < count; i++) words[i] = 0;
    CVT_RT_TRY(cvt_rt_launch_mail(call, (uint64_t *)words, src, bytes));

    size_t arrived = 0;
    for (size_t poll = 0; arrived < count && poll < POLLS; poll++) arrived += words[arrived] != 0;
    if (arrived < count) CVT_RT_TRY(cvt_rt_stream_wait(call));
    atomic_thread_fence(memory_order_acquire);
    for (size_t i = 0; i < count; i++) {
        const uint32_t payload = (uint32_t)words[i];
        memcpy((unsigned char *)dst + 4 * i, &payload, cvt_rt_min(4, bytes - 4 * i));
    }
    return CVT_OK;
}

cvt_status cvt_rt_backend_fetch(const cvt_rt_call *call, void *dst, const void *src, size_t bytes)
{
    const cvt_rt_device *device = NULL;
    CVT_RT_TRY(cvt_rt_cuda_device(call, &device));
    cvt_rt_mailboxes *boxes = device->mailboxes;
    for (size_t i = 0; boxes && bytes <= sizeof(uint32_t) * CVT_RT_MAILBOX_WORDS && i < MAILBOXES;
         i++) {
        if (atomic_exchange(&boxes->taken[i], true)) continue;
        const cvt_status status = fetch_by_mail(call, boxes->words[i], dst, src, bytes);
        boxes->taken[i] = false;
        return status;
    }
    const cvt_rt_address to = {dst, CVT_RT_PAGEABLE, 0};
    const cvt_rt_address from = {(unsigned char *)src, CVT_RT_ON_DEVICE, call->device};
    CVT_RT_TRY(cvt_rt_backend_copy(call, to, from, bytes));
    return cvt_rt_stream_wait(call);
}

/* The stand-in's memory, and the copies and launches that use it. */
#define _GNU_SOURCE /* NOLINT: for anonymous mappings */
#include "rt/cuda/launches.h"
#include "stand_in.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* NOLINTBEGIN: the signatures are CUDA's. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

enum { ON_HOST = -1, MAX_SPANS = 1024 };

static struct span {
    uintptr_t first, end;
    int device;
    /* NULL for pooled and mapped memory. */
    CUcontext owner;
    unsigned long long id;
} spans[MAX_SPANS];
static size_t span_count;

static struct span *span_of(uintptr_t address)
{
    for (struct span *s = spans; s < spans + span_count; s++)
        if (s->first <= address && address < s->end) return s;
    return NULL;
}

static int device_of(const void *pointer)
{
    const struct span *s = span_of((uintptr_t)pointer);
    return s ? s->device : ON_HOST;
}

static CUresult remember(uintptr_t first, size_t bytes, int device, CUcontext owner)
{
    static unsigned long long last_id;
    if (span_count == MAX_SPANS) abort();
    spans[span_count++] = (struct span){first, first + bytes, device, owner, ++last_id};
    if (device != ON_HOST) stand_in.held[device]++;
    return CUDA_SUCCESS;
}

static void forget(struct span *s)
{
    if (s->device != ON_HOST) stand_in.held[s->device]--;
    *s = spans[--span_count];
}

/* The pages stay reserved, so that any later use crashes. */
static void drop_pages(struct span *s)
{
    mprotect((void *)s->first, s->end - s->first, PROT_NONE);
    madvise((void *)s->first, s->end - s->first, MADV_DONTNEED);
    forget(s);
}

void stand_in_free_memory_of(CUcontext context)
{
    for (size_t i = span_count; i-- > 0;)
        if (spans[i].owner == context) drop_pages(&spans[i]);
}

static CUresult reserve(CUdeviceptr *address, size_t bytes)
{
    *address = (uintptr_t)mmap(
        NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return CUDA_SUCCESS;
}

static CUresult allocate(CUdeviceptr *address, size_t bytes)
{
    stand_in_needs(-1, __func__);
    reserve(address, bytes);
    return remember(*address, bytes, stand_in_current()->device, stand_in_current()->owner);
}

static CUresult allocate_pinned(void **pointer, size_t bytes, unsigned flags)
{
    CUdeviceptr address = 0;
    stand_in_needs(-1, __func__);
    reserve(&address, bytes);
    *pointer = (void *)(uintptr_t)address;
    return remember(address, bytes, ON_HOST, stand_in_current()->owner);
}

/* A pool is one more than the number of its device. */
static CUresult create_pool(CUmemoryPool *pool, const CUmemPoolProps *properties)
{
    stand_in_expect(!stand_in.lacks_pools, __func__);
    *pool = (CUmemoryPool)(uintptr_t)(properties->location.id + 1);
    return stand_in.denies_pools ? CUDA_ERROR_OUT_OF_MEMORY : CUDA_SUCCESS;
}

static CUresult allocate_pooled(
    CUdeviceptr *address, size_t bytes, CUmemoryPool pool, CUstream stream)
{
    const int device = (int)(uintptr_t)pool - 1;
    stand_in_needs(device, __func__);
    stand_in_expect(!stand_in.capturing, "capturing the library's pool");
    if (stand_in.denies_pooled_memory) return CUDA_ERROR_OUT_OF_MEMORY;
    reserve(address, bytes);
    return remember(*address, bytes, device, NULL);
}

static CUresult allocate_in_graph(CUdeviceptr *address, size_t bytes, CUstream stream)
{
    stand_in_needs_stream(stream, __func__);
    stand_in_expect(stand_in.capturing && !stand_in.lacks_pools, __func__);
    stand_in.nodes++;
    reserve(address, bytes);
    return remember(*address, bytes, stand_in_current()->device, NULL);
}

static CUresult release(CUdeviceptr address)
{
    struct span *s = span_of(address);
    stand_in_expect(s != NULL, "freeing what is gone");
    const bool waits = s && s->owner;
    if (s) drop_pages(s);
    return waits ? stand_in_wait_for_context() : CUDA_SUCCESS;
}

static CUresult release_pinned(void *pointer)
{
    return release((uintptr_t)pointer);
}

static CUresult release_pooled(CUdeviceptr address, CUstream stream)
{
    const struct span *s = span_of(address);
    stand_in_expect(s && !s->owner, "cuMemFreeAsync of plain memory");
    stand_in_needs(s ? s->device : -1, __func__);
    stand_in_needs_stream(stream, __func__);
    return release(address);
}

static CUresult pointer_attributes(
    unsigned count, CUpointer_attribute *asked, void **answers, CUdeviceptr address)
{
    const struct span *s = span_of(address);
    for (unsigned i = 0; s && i < count; i++) {
        if (asked[i] == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL) *(int *)answers[i] = s->device;
        if (asked[i] == CU_POINTER_ATTRIBUTE_BUFFER_ID) *(unsigned long long *)answers[i] = s->id;
        if (asked[i] == CU_POINTER_ATTRIBUTE_CONTEXT) *(CUcontext *)answers[i] = s->owner;
        if (asked[i] == CU_POINTER_ATTRIBUTE_MEMORY_TYPE)
            *(unsigned *)answers[i] =
                s->device == ON_HOST ? CU_MEMORYTYPE_HOST : CU_MEMORYTYPE_DEVICE;
    }
    return CUDA_SUCCESS;
}

cudaError_t cudaMemcpyAsync(
    void *dst, const void *src, size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream)
{
    /* The tests keep containers on device 1. A copy may reach the caller's array on device 0. */
    stand_in_needs(device_of(dst) == 1 || device_of(src) == 1 ? 1 : -1, __func__);
    stand_in_needs_stream(stream, __func__);
    stand_in.nodes += stand_in.capturing;
    memcpy(dst, src, bytes);
    return cudaSuccess;
}

static CUresult copy(void *dst, const void *src, size_t bytes, CUstream stream)
{
    return (CUresult)cudaMemcpyAsync(dst, src, bytes, cudaMemcpyDefault, stream);
}

static CUresult copy_peer(
    void *dst, CUcontext to, const void *src, CUcontext from, size_t bytes, CUstream stream)
{
    stand_in_expect(device_of(dst) == to->device && device_of(src) == from->device, __func__);
    stand_in.peer_copies++;
    memcpy(dst, src, bytes);
    return CUDA_SUCCESS;
}

/* clang-format off */
static CUresult succeed(void) { return CUDA_SUCCESS; }
static CUresult total_memory(size_t *bytes) { *bytes = (size_t)1 << 28; return CUDA_SUCCESS; }
static CUresult granularity(size_t *bytes) { *bytes = 4096; return CUDA_SUCCESS; }
static CUresult unreserve(CUdeviceptr address, size_t bytes) { munmap((void *)(uintptr_t)address, bytes); return CUDA_SUCCESS; }
static CUresult create(CUmemGenericAllocationHandle *memory, size_t bytes, const CUmemAllocationProp *p) { *memory = (unsigned)p->location.id; return CUDA_SUCCESS; }
static CUresult map(CUdeviceptr address, size_t bytes, size_t offset, CUmemGenericAllocationHandle memory) { return remember(address, bytes, (int)memory, NULL); }
static CUresult unmap(CUdeviceptr address) { forget(span_of(address)); return CUDA_SUCCESS; }
static CUresult set_access(CUdeviceptr address, size_t bytes, const CUmemAccessDesc *access) { stand_in_needs(access->location.id, __func__); return CUDA_SUCCESS; }
/* clang-format on */

const stand_in_entry stand_in_memory_entries[] = {
    {"cuDeviceTotalMem", (stand_in_function)total_memory},
    {"cuPointerGetAttributes", (stand_in_function)pointer_attributes},
    {"cuMemAlloc", (stand_in_function)allocate},
    {"cuMemFree", (stand_in_function)release},
    {"cuMemHostAlloc", (stand_in_function)allocate_pinned},
    {"cuMemFreeHost", (stand_in_function)release_pinned},
    {"cuMemPoolCreate", (stand_in_function)create_pool},
    {"cuMemPoolDestroy", (stand_in_function)succeed},
    {"cuMemPoolGetAttribute", (stand_in_function)succeed},
    {"cuMemPoolSetAttribute", (stand_in_function)succeed},
    {"cuMemPoolTrimTo", (stand_in_function)succeed},
    {"cuMemAllocFromPoolAsync", (stand_in_function)allocate_pooled},
    {"cuMemAllocAsync", (stand_in_function)allocate_in_graph},
    {"cuMemFreeAsync", (stand_in_function)release_pooled},
    {"cuMemGetAllocationGranularity", (stand_in_function)granularity},
    {"cuMemAddressReserve", (stand_in_function)reserve},
    {"cuMemAddressFree", (stand_in_function)unreserve},
    {"cuMemCreate", (stand_in_function)create},
    {"cuMemRelease", (stand_in_function)succeed},
    {"cuMemMap", (stand_in_function)map},
    {"cuMemUnmap", (stand_in_function)unmap},
    {"cuMemSetAccess", (stand_in_function)set_access},
    {"cuMemcpyHtoDAsync", (stand_in_function)copy},
    {"cuMemcpyDtoHAsync", (stand_in_function)copy},
    {"cuMemcpyPeerAsync", (stand_in_function)copy_peer},
    {NULL, NULL}};

/* It enters the device as a real launch does. */
void stand_in_launch(const cvt_rt_call *call, const void *first, const void *second)
{
    cvt_rt_scope scope;
    if (cvt_rt_device_enter(call, &scope) != CVT_OK) {
        stand_in_expect(false, "entering a device for a kernel");
        return;
    }
    stand_in_needs(device_of(first), "a kernel");
    stand_in_needs(device_of(second), "a kernel");
    stand_in_needs_stream(call->stream, "a kernel");
    /* A step that only sizes its workspace gets no arrays, or none to write. */
    stand_in.nodes += stand_in.capturing && first && second;
    cvt_rt_device_leave(&scope);
}

cvt_status cvt_rt_load_kernels(const cvt_rt_call *call, bool *early_launch)
{
    stand_in_needs(call->device - 1, "loading kernels");
    return CVT_OK;
}

cudaError_t cvt_rt_launch_readback(
    cvt_stream stream, bool early, uint32_t *words, const void *src, size_t bytes)
{
    stand_in_needs(device_of(src), "a kernel");
    stand_in_expect(!stand_in.capturing, "reading back in a capture");
    memcpy(words, src, bytes);
    return cudaSuccess;
}
/* NOLINTEND */

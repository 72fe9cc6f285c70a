/* The stand-in's contexts, streams and events, and how the library finds its functions. */
#include "stand_in.h"

#include <stdlib.h>
#include <string.h>

/* NOLINTBEGIN: the signatures are CUDA's. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

stand_in_state stand_in;
static unsigned long long last_id;
static struct CUctx_st primaries[2];
static _Thread_local CUcontext stack[16];
static _Thread_local size_t top;

void stand_in_expect(bool right, const char *what)
{
    if (!right && !stand_in.misuse) stand_in.misuse = what;
}

CUcontext stand_in_current(void)
{
    return stack[top];
}

void stand_in_set_current(CUcontext context)
{
    stack[top] = context;
}

void stand_in_needs(int device, const char *what)
{
    CUcontext context = stack[top];
    stand_in_expect(context && context->alive && (device < 0 || context->device == device), what);
}

static CUcontext start(CUcontext context, int device)
{
    *context = (struct CUctx_st){++last_id, device, true, context};
    stand_in.contexts_made[device]++;
    stand_in.initialized = true;
    return context;
}

static CUcontext primary(int device)
{
    return primaries[device].alive ? &primaries[device] : start(&primaries[device], device);
}

/* A context gets the handle of one that has ended, as it may in CUDA. */
CUcontext stand_in_create_context(int device)
{
    static struct CUctx_st contexts[8];
    CUcontext context = contexts;
    while (context->alive) context++;
    return stack[top] = start(context, device);
}

CUcontext stand_in_create_green_context(int device)
{
    CUcontext owner = primary(device);
    stand_in_create_context(device)->owner = owner;
    return stack[top];
}

void stand_in_destroy_context(CUcontext context)
{
    stand_in_free_memory_of(context);
    context->alive = false;
    if (stack[top] == context) stack[top] = NULL;
}

CUresult stand_in_wait_for_context(void)
{
    stand_in_needs(-1, "waiting for a context");
    stand_in.waits[stack[top]->device]++;
    return stack[top]->device == 0 ? stand_in.first_devices_error : CUDA_SUCCESS;
}

static CUresult current_status(void)
{
    stand_in_expect(stack[top], "asking with no context, which compute-sanitizer reports");
    if (!stack[top]) return CUDA_ERROR_INVALID_CONTEXT;
    return stack[top]->alive ? CUDA_SUCCESS : CUDA_ERROR_CONTEXT_IS_DESTROYED;
}

/* A stream or an event. */
typedef struct handle {
    CUcontext context;
    unsigned long long context_id, id;
} handle;

static CUresult make_handle(handle **made, unsigned flags)
{
    stand_in_needs(-1, "making a stream or an event");
    *made = malloc(sizeof **made);
    **made = (handle){stack[top], stack[top]->id, ++last_id};
    return CUDA_SUCCESS;
}

static CUresult use_handle(const handle *h)
{
    stand_in_expect(
        h->context->alive && h->context->id == h->context_id, "a handle of a dead context");
    return CUDA_SUCCESS;
}

static CUresult destroy_handle(handle *h)
{
    use_handle(h);
    free(h);
    return CUDA_SUCCESS;
}

static CUresult stream_context(CUstream stream, CUcontext *context)
{
    const bool is_default = (uintptr_t)stream <= (uintptr_t)CU_STREAM_PER_THREAD;
    *context = is_default ? stack[top] : ((handle *)stream)->context;
    return is_default ? current_status() : use_handle((handle *)stream);
}

void stand_in_needs_stream(CUstream stream, const char *what)
{
    CUcontext context = NULL;
    stand_in_expect(stream_context(stream, &context) == CUDA_SUCCESS, what);
}

static CUresult stream_id(CUstream stream, unsigned long long *id)
{
    CUcontext context = NULL;
    const CUresult result = stream_context(stream, &context);
    if (result == CUDA_SUCCESS)
        *id = (uintptr_t)stream <= (uintptr_t)CU_STREAM_PER_THREAD ? context->id
                                                                   : ((handle *)stream)->id;
    return result;
}

static CUresult is_capturing(CUstream stream, CUstreamCaptureStatus *status)
{
    CUcontext context = NULL;
    *status = stand_in.capturing ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE;
    return stream_context(stream, &context);
}

static CUresult record_event(handle *event, CUstream stream)
{
    CUcontext context = NULL;
    stand_in_expect(
        stream_context(stream, &context) == CUDA_SUCCESS && context->owner == event->context->owner,
        "recording an event of another context");
    return use_handle(event);
}

static CUresult device_attribute(int *value, CUdevice_attribute attribute, CUdevice device)
{
    *value = 1;
    if (attribute == CU_DEVICE_ATTRIBUTE_MEMORY_POOLS_SUPPORTED) *value = !stand_in.lacks_pools;
    if (attribute == CU_DEVICE_ATTRIBUTE_CONCURRENT_MANAGED_ACCESS)
        *value = !stand_in.lacks_concurrent_managed_access;
    return CUDA_SUCCESS;
}

/* clang-format off */
static CUresult succeed(void) { return CUDA_SUCCESS; }
static CUresult current_context(CUcontext *context) { *context = stack[top]; return stand_in.initialized ? CUDA_SUCCESS : CUDA_ERROR_NOT_INITIALIZED; }
static CUresult context_id(CUcontext context, unsigned long long *id) { if (stack[top]) *id = stack[top]->id; return current_status(); }
static CUresult context_device(CUdevice *device) { if (stack[top]) *device = stack[top]->device; return current_status(); }
static CUresult push(CUcontext context) { stack[++top] = context; stand_in_needs(-1, "pushing a dead context"); return CUDA_SUCCESS; }
static CUresult pop(CUcontext *context) { *context = stack[top--]; return CUDA_SUCCESS; }
static CUresult primary_state(CUdevice device, unsigned *flags, int *active) { *active = primaries[device].alive; return CUDA_SUCCESS; }
static CUresult retain_primary(CUcontext *context, CUdevice device) { *context = primary(device); return CUDA_SUCCESS; }
static CUresult wait_for_stream(CUstream stream) { stand_in.stream_waits++; stand_in_needs_stream(stream, __func__); return CUDA_SUCCESS; }
static CUresult follow_event(CUstream stream, handle *event, unsigned flags) { stand_in_needs_stream(stream, __func__); return use_handle(event); }
static CUresult launch_host_function(CUstream stream, CUhostFn function, void *data) { stand_in_needs_stream(stream, __func__); return CUDA_SUCCESS; }

cudaError_t cudaGetDeviceCount(int *count) { stand_in.initialized = true; *count = 2; return cudaSuccess; }
cudaError_t cudaGetDevice(int *device) { *device = stack[top] ? stack[top]->device : 0; return cudaSuccess; }
cudaError_t cudaSetDevice(int device) { stack[top] = primary(device); return cudaSuccess; }
cudaError_t cudaInitDevice(int device, unsigned device_flags, unsigned flags) { primary(device); return cudaSuccess; }
cudaError_t cudaGetLastError(void) { return cudaSuccess; }
const char *cudaGetErrorString(cudaError_t error) { return "an error"; }
/* clang-format on */

static const stand_in_entry entries[] = {
    {"cuDeviceGetAttribute", (stand_in_function)device_attribute},
    {"cuThreadExchangeStreamCaptureMode", (stand_in_function)succeed},
    {"cuCtxGetCurrent", (stand_in_function)current_context},
    {"cuCtxGetId", (stand_in_function)context_id},
    {"cuCtxGetDevice", (stand_in_function)context_device},
    {"cuCtxPushCurrent", (stand_in_function)push},
    {"cuCtxPopCurrent", (stand_in_function)pop},
    {"cuCtxSynchronize", (stand_in_function)stand_in_wait_for_context},
    {"cuDevicePrimaryCtxGetState", (stand_in_function)primary_state},
    {"cuDevicePrimaryCtxRetain", (stand_in_function)retain_primary},
    {"cuDevicePrimaryCtxRelease", (stand_in_function)succeed},
    {"cuStreamCreate", (stand_in_function)make_handle},
    {"cuStreamDestroy", (stand_in_function)destroy_handle},
    {"cuStreamGetId", (stand_in_function)stream_id},
    {"cuStreamGetCtx", (stand_in_function)stream_context},
    {"cuStreamIsCapturing", (stand_in_function)is_capturing},
    {"cuStreamSynchronize", (stand_in_function)wait_for_stream},
    {"cuStreamWaitEvent", (stand_in_function)follow_event},
    {"cuLaunchHostFunc", (stand_in_function)launch_host_function},
    {"cuEventCreate", (stand_in_function)make_handle},
    {"cuEventDestroy", (stand_in_function)destroy_handle},
    {"cuEventRecord", (stand_in_function)record_event},
    {"cuEventQuery", (stand_in_function)use_handle},
    {"cuEventSynchronize", (stand_in_function)use_handle},
    {NULL, NULL}};

static void *entry_point(const char *name)
{
    const stand_in_entry *tables[] = {entries, stand_in_memory_entries};
    void *found = NULL;
    if (stand_in.lacks_virtual_memory && strcmp(name, "cuMemMap") == 0) return NULL;
    for (size_t i = 0; i < 2; i++)
        for (const stand_in_entry *entry = tables[i]; entry->name; entry++)
            if (strcmp(entry->name, name) == 0) memcpy(&found, &entry->function, sizeof found);
    return found;
}

#if CUDART_VERSION >= 12050
cudaError_t cudaGetDriverEntryPointByVersion(
    const char *name, void **function, unsigned version, unsigned long long flags,
    enum cudaDriverEntryPointQueryResult *result)
#else
cudaError_t cudaGetDriverEntryPoint(
    const char *name, void **function, unsigned long long flags,
    enum cudaDriverEntryPointQueryResult *result)
#endif
{
    stand_in.initialized = true;
    *function = entry_point(name);
    return cudaSuccess;
}

/* The linker sends the library's own search for the driver here. */
void *__wrap_dlopen(const char *file, int flags)
{
    return &stand_in;
}

void *__wrap_dlsym(void *library, const char *name)
{
    return entry_point(name);
}
/* NOLINTEND */

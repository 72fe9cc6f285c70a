/* All that the runtime asks of a back end: cuda/ and cpu/ each define it.
 *
 * Each function works on call->device and call->stream, and leaves the caller's context current.
 * Only those that allocate, copy or make a stream may start a context. None breaks a capture on
 * another stream. Those that return nothing release something, and do what they can. */
#ifndef CVT_RT_BACKEND_H
#define CVT_RT_BACKEND_H

#include "core/status/status.h"

CVT_RT_BEGIN_C

#define CVT_RT_MAX_DEVICES 64
#define CVT_RT_ALIGNMENT 256

/* Devices */

/* Gives call->device, or the current one for 0, if it exists. */
cvt_status cvt_rt_device_find(const cvt_rt_call *call, int *device);
cvt_status cvt_rt_device_memory(const cvt_rt_call *call, size_t *bytes);
/* Waits for every stream, in each of the device's contexts that the library knows. */
cvt_status cvt_rt_device_wait(const cvt_rt_call *call);
/* Loads the kernels, since a first launch would wait for the whole device to do so. */
cvt_status cvt_rt_device_prepare(const cvt_rt_call *call);
/* Whether the library has started on the device, and has not been shut down since. */
bool cvt_rt_device_in_use(int device);
/* Ends whatever the back end has started. */
void cvt_rt_backend_shutdown(void);

typedef struct cvt_rt_scope {
    /* The current context. NULL if there is none. */
    struct cvt_rt_context *context;
    bool pushed, relaxed;
    int callers_capture_mode;
} cvt_rt_scope;

/* Makes a context of call->device current, and starts the primary one if the device has none. */
cvt_status cvt_rt_device_enter(const cvt_rt_call *call, cvt_rt_scope *scope);
/* The same, but it starts nothing. With no context, the device has no work either. */
cvt_status cvt_rt_device_visit(const cvt_rt_call *call, cvt_rt_scope *scope);
/* Follows a success of either. */
void cvt_rt_device_leave(cvt_rt_scope *scope);

/* Streams and events. With no context there is no work, so asking and waiting succeed. */

/* Sets call->capturing. Fails for a stream whose mere use would break a capture. */
cvt_status cvt_rt_stream_inspect(cvt_rt_call *call);
cvt_status cvt_rt_stream_wait(const cvt_rt_call *call);
/* A number that no other stream has or will have, or 0 if there is none to be had. */
unsigned long long cvt_rt_stream_id(const cvt_rt_call *call);
cvt_status cvt_rt_stream_create(const cvt_rt_call *call, cvt_stream *stream);
cvt_status cvt_rt_stream_destroy(const cvt_rt_call *call);
/* Moves the call to a stream of the library's own, which is never captured. */
void cvt_rt_use_private_stream(cvt_rt_call *call);

/* An event that is NULL, or whose context has ended, is over. */
typedef struct cvt_rt_event cvt_rt_event;

/* Makes or replaces *event as needed. */
cvt_status cvt_rt_event_record(const cvt_rt_call *call, cvt_rt_event **event);
cvt_status cvt_rt_event_poll(const cvt_rt_call *call, cvt_rt_event *event, bool *over);
cvt_status cvt_rt_event_wait(const cvt_rt_call *call, cvt_rt_event *event);
cvt_status cvt_rt_event_precede_stream(const cvt_rt_call *call, cvt_rt_event *event);
void cvt_rt_event_destroy(const cvt_rt_call *call, cvt_rt_event *event);

/* Memory of any kind but CVT_MEMORY_HOST. Freeing is safe while the stream still uses it. */

/* Sets the data and the context of a block that has its place and its bytes. */
cvt_status cvt_rt_backend_allocate(const cvt_rt_call *call, cvt_rt_block *block);
void cvt_rt_backend_free(const cvt_rt_call *call, const cvt_rt_block *block);
/* The same two on a stream that is being captured. They add nodes to its graph, which owns the
 * memory. A device with no pools cannot, and gives CVT_ERROR_CAPTURE. */
cvt_status cvt_rt_graph_allocate(const cvt_rt_call *call, cvt_rt_block *block);
cvt_status cvt_rt_graph_free(const cvt_rt_call *call, const cvt_rt_block *block);
/* Whether the block can still be read: not once its context has ended, or CUDA has. */
bool cvt_rt_backend_holds(const cvt_rt_call *call, const cvt_rt_block *block);
size_t cvt_rt_pool_cached(const cvt_rt_call *call);
/* Waits for the device, and gives back all that was freed on any of its streams. */
cvt_status cvt_rt_pool_trim(const cvt_rt_call *call);
/* Applies the tuning's cache_bytes, and waits for the device if more than that is cached. */
void cvt_rt_pool_retune(const cvt_rt_call *call);
/* Gives back the freed pinned memory, which waits for the devices that it came from. */
void cvt_rt_pinned_trim(void);

/* Virtual memory, in multiples of the granule, which is 0 where there is none. It belongs to no
 * context, and nothing here waits. */

size_t cvt_rt_mapping_granule(const cvt_rt_call *call);
cvt_status cvt_rt_addresses_reserve(const cvt_rt_call *call, size_t bytes, void **base);
void cvt_rt_addresses_free(const cvt_rt_call *call, void *base, size_t bytes);
cvt_status cvt_rt_mapping_add(const cvt_rt_call *call, void *address, size_t bytes);
/* Nothing may be using it, and it is exactly what one call above added. */
void cvt_rt_mapping_remove(const cvt_rt_call *call, void *address, size_t bytes);

/* Copies */

typedef enum cvt_rt_space { CVT_RT_PAGEABLE, CVT_RT_PINNED, CVT_RT_ON_DEVICE } cvt_rt_space;

/* An address, and where it leads. Managed memory counts as pinned: both sides reach it. */
typedef struct cvt_rt_address {
    unsigned char *pointer;
    cvt_rt_space space;
    int device;
} cvt_rt_address;

cvt_rt_address cvt_rt_locate(const void *pointer);
/* Queues a copy that has a device at one end at least. */
cvt_status cvt_rt_backend_copy(
    const cvt_rt_call *call, cvt_rt_address dst, cvt_rt_address src, size_t bytes);
/* Copies between the host and a device, and returns when the data is there. */
cvt_status cvt_rt_backend_deliver(
    const cvt_rt_call *call, cvt_rt_address dst, cvt_rt_address src, size_t bytes);

CVT_RT_END_C

#endif

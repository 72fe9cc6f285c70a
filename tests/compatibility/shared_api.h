/* What release 0.1 gives the library of api.yaml beside its containers' functions. It compiles as
 * C and as C++, and only if all of that holds. */
#include <assert.h>

#define HOLDS(condition) static_assert(condition, #condition)
/* Only an object of exactly that type initializes the pointer. */
#define HAS_TYPE(object, type)                 \
    {                                          \
        __typeof__(type) *pointer = &(object); \
        (void)pointer;                         \
    }
/* Programs initialize these structs by position. */
#define MEMBER(owner, name, type, offset)     \
    HOLDS(offsetof(owner, name) == (offset)); \
    HAS_TYPE(((owner *)NULL)->name, type)
#define VECTORS(name, component)              \
    HAS_TYPE(((name##1 *)NULL)->x, component) \
    HAS_TYPE(((name##2 *)NULL)->y, component) \
    HAS_TYPE(((name##3 *)NULL)->z, component) \
    HAS_TYPE(((name##4 *)NULL)->w, component)
#define WIDE_VECTORS(name, component)             \
    VECTORS(name, component)                      \
    HAS_TYPE(((name##4_16a *)NULL)->w, component) \
    HAS_TYPE(((name##4_32a *)NULL)->w, component)

HOLDS(API_OK == 0 && API_ERROR_ARGUMENT == 1 && API_ERROR_RANGE == 2 && API_ERROR_MEMORY == 3);
HOLDS(API_ERROR_FULL == 4 && API_ERROR_CAPTURE == 5 && API_ERROR_NO_DEVICE == 6);
HOLDS(API_ERROR_CUDA == 7);
HOLDS(API_MEMORY_DEVICE == 0 && API_MEMORY_DEVICE_PLAIN == 1);
HOLDS(API_MEMORY_PINNED == 2 && API_MEMORY_HOST == 3);
HOLDS(API_HOST == 0 && API_DEVICE == 1);
HOLDS(API_ASCENDING == 0 && API_DESCENDING == 1);
HOLDS(API_INSERTED == 0 && API_PRESENT == 1 && API_FULL == 2);
HOLDS(API_PHASE_SOLID == 0 && API_PHASE_LIQUID == 1 && API_PHASE_GAS == 2);
HOLDS(API_GPU(0) == 1 && API_GPU(1 + 2) == 4);
HOLDS(sizeof(api_phase) == 4 && sizeof(api_half) == 2 && sizeof(api_bfloat16) == 2);

/* With no default, a new status would be a warning. */
int check_statuses(api_status status)
{
    switch (status) {
    case API_OK:
    case API_ERROR_ARGUMENT:
    case API_ERROR_RANGE:
    case API_ERROR_MEMORY:
    case API_ERROR_FULL:
    case API_ERROR_CAPTURE:
    case API_ERROR_NO_DEVICE:
    case API_ERROR_CUDA:
        return 1;
    }
    return 0;
}

void check_functions(void)
{
    HAS_TYPE(api_error_message, const char *(void))
    HAS_TYPE(api_stream_create, api_status(api_stream *))
    HAS_TYPE(api_stream_destroy, api_status(struct CUstream_st *))
    HAS_TYPE(api_synchronize, api_status(api_stream))
    HAS_TYPE(api_trim, api_status(void))
    HAS_TYPE(api_shutdown, api_status(void))
    HAS_TYPE(api_memory_stats, api_status(int, api_memory_totals *))
    HAS_TYPE(api_get_tuning, api_tuning(void))
    HAS_TYPE(api_set_tuning, api_status(const api_tuning *))
}

void check_structs(void)
{
    /* A new member would be a warning about a missing initializer. */
    const api_allocator allocator = {NULL, NULL, NULL};
    const api_place place = {API_MEMORY_HOST, 0, &allocator};
    const api_usage usage = {0, 0};
    const api_memory_totals totals = {0, 0, 0};
    const api_tuning tuning = {0, 0, 0, 0};
    (void)place, (void)usage, (void)totals, (void)tuning;

    MEMBER(api_allocator, allocate, void *(*)(void *, size_t, size_t, api_stream), 0)
    MEMBER(api_allocator, deallocate, void (*)(void *, void *, size_t, api_stream), 8)
    MEMBER(api_allocator, context, void *, 16)
    MEMBER(api_place, memory, api_memory_kind, 0)
    MEMBER(api_place, device, int, 4)
    MEMBER(api_place, allocator, const api_allocator *, 8)
    MEMBER(api_usage, size, size_t, 0)
    MEMBER(api_usage, needed, size_t, 8)
    MEMBER(api_memory_totals, in_use, size_t, 0)
    MEMBER(api_memory_totals, cached, size_t, 8)
    MEMBER(api_memory_totals, peak, size_t, 16)
    MEMBER(api_tuning, grow_in_place_bytes, size_t, 0)
    MEMBER(api_tuning, staging_bytes, size_t, 8)
    MEMBER(api_tuning, staging_threads, size_t, 16)
    MEMBER(api_tuning, cache_bytes, size_t, 24)
    MEMBER(api_item, mass, float, 0)
    MEMBER(api_item, history, float[4], 4)
    MEMBER(api_mixed, phase, api_phase, 0)
    MEMBER(api_mixed, weight, api_half, 4)
    MEMBER(api_mixed, gradient, api_bfloat16, 6)
}

void check_views(void)
{
    MEMBER(api_var_view, element, api_item *, 0)
    MEMBER(api_vector_view, elements, api_item *, 0)
    MEMBER(api_vector_view, length, size_t, 8)
    MEMBER(api_vector_cview, elements, const api_item *, 0)
    MEMBER(api_soa_vector_view, columns.mass, float *, 0)
    MEMBER(api_soa_vector_view, columns.history, float(*)[4], 8)
    MEMBER(api_soa_vector_view, length, size_t, 16)
}

void check_vector_types(void)
{
    VECTORS(api_char, signed char)
    VECTORS(api_uchar, unsigned char)
    VECTORS(api_short, short)
    VECTORS(api_ushort, unsigned short)
    VECTORS(api_int, int)
    VECTORS(api_uint, unsigned)
    VECTORS(api_float, float)
    WIDE_VECTORS(api_long, long)
    WIDE_VECTORS(api_ulong, unsigned long)
    WIDE_VECTORS(api_longlong, long long)
    WIDE_VECTORS(api_ulonglong, unsigned long long)
    WIDE_VECTORS(api_double, double)
}

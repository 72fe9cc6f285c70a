/* How the tests, which work on bytes, reach one container's typed functions and accessors. */
#ifndef CVT_RT_TEST_SUBJECT_H
#define CVT_RT_TEST_SUBJECT_H

#include "core/schema/schema.h"

CVT_RT_BEGIN_C

/* Each names the host function that it calls. */
typedef enum cvt_rt_test_op {
    CVT_RT_TEST_APPEND,
    CVT_RT_TEST_ASSIGN,
    CVT_RT_TEST_AS_CVIEW,
    CVT_RT_TEST_AS_VIEW,
    CVT_RT_TEST_CAPACITY,
    CVT_RT_TEST_CLEAR,
    CVT_RT_TEST_CONTAINS,
    CVT_RT_TEST_COPY,
    CVT_RT_TEST_COUNT,
    CVT_RT_TEST_COUNTS,
    CVT_RT_TEST_CREATE,
    CVT_RT_TEST_DATA,
    CVT_RT_TEST_DESTROY,
    CVT_RT_TEST_DOWNLOAD,
    CVT_RT_TEST_DOWNLOAD_ASYNC,
    CVT_RT_TEST_DOWNLOAD_CSR,
    CVT_RT_TEST_ERASE,
    CVT_RT_TEST_FILL,
    CVT_RT_TEST_FIND,
    CVT_RT_TEST_GET,
    CVT_RT_TEST_INSERT,
    CVT_RT_TEST_MODIFY,
    CVT_RT_TEST_MODIFY_RANGE,
    CVT_RT_TEST_MOVE,
    CVT_RT_TEST_OVERWRITE,
    CVT_RT_TEST_OVERWRITE_RANGE,
    CVT_RT_TEST_PITCH,
    CVT_RT_TEST_PRINT,
    CVT_RT_TEST_READ,
    CVT_RT_TEST_READ_RANGE,
    CVT_RT_TEST_REHASH,
    CVT_RT_TEST_RESERVE,
    CVT_RT_TEST_RESET,
    CVT_RT_TEST_RESIZE,
    CVT_RT_TEST_RESIZE_FILL,
    CVT_RT_TEST_ROWS,
    CVT_RT_TEST_ROW_CAPACITY,
    CVT_RT_TEST_SET,
    CVT_RT_TEST_SHRINK_TO_FIT,
    CVT_RT_TEST_SIZE,
    CVT_RT_TEST_SIZE_DATA,
    CVT_RT_TEST_SWAP,
    CVT_RT_TEST_UPLOAD,
    CVT_RT_TEST_UPLOAD_ASYNC,
    CVT_RT_TEST_UPLOAD_CSR,
    CVT_RT_TEST_ZERO,
    /* From here on, they name the function for one field. */
    CVT_RT_TEST_DATA_FIELD,
    CVT_RT_TEST_DOWNLOAD_FIELD,
    CVT_RT_TEST_FILL_FIELD,
    CVT_RT_TEST_UPLOAD_FIELD
} cvt_rt_test_op;

/* One call: whichever arguments its function has, and the result of one that cannot fail. */
typedef struct cvt_rt_test_args {
    cvt_rt_test_op op;
    size_t field, first, n, capacity;
    /* An array, or a value that is passed as one. */
    const void *src;
    /* An array, a value, a view, a usage or a file. */
    void *dst;
    size_t *offsets;
    /* A table's. */
    void *values;
    bool *found;
    void *other;
    const cvt_place *place;
    cvt_side side;
    cvt_stream stream;

    size_t number;
    const void *pointer;
} cvt_rt_test_args;

/* What thread t of a kernel does. Threads take turns through the accessors that can do it. */
typedef enum cvt_rt_test_task {
    /* Stores the size and the capacity (rows and row capacity) in numbers[2t] and the next. */
    CVT_RT_TEST_TASK_MEASURE,
    /* Copies element t to out[t]; or row t to out[t * row_capacity], its size to numbers[t]. */
    CVT_RT_TEST_TASK_LOAD,
    /* The reverse, from `in`. */
    CVT_RT_TEST_TASK_STORE,
    /* Copies element 2t + 1 to element 2t. */
    CVT_RT_TEST_TASK_COPY,
    /* Pushes in[t % period], to row t % rows, and stores in numbers[t] whether it fitted. */
    CVT_RT_TEST_TASK_PUSH,
    /* The same for offers 2t and 2t + 1, each of cvt_rt_test_offered values. */
    CVT_RT_TEST_TASK_PUSH_BLOCK,
    /* With numbers[t], on row t. SIZE_MAX leaves the row alone. */
    CVT_RT_TEST_TASK_TRUNCATE,
    CVT_RT_TEST_TASK_REMOVE,
    /* With in[t % period]. The old value goes to out[t]. */
    CVT_RT_TEST_TASK_ADD,
    CVT_RT_TEST_TASK_MIN,
    CVT_RT_TEST_TASK_MAX,
    /* Does to a table what numbers[t] says, and stores the result there: see table_actions.h. */
    CVT_RT_TEST_TASK_KEYS
} cvt_rt_test_task;

/* Room for any container's view. */
typedef struct cvt_rt_test_view {
    void *words[CVT_RT_MAX_COLUMNS + 4];
} cvt_rt_test_view;

typedef struct cvt_rt_test_views {
    cvt_rt_test_view view, cview;
    /* Whether a kernel uses them, or else host threads. */
    bool on_device;
} cvt_rt_test_views;

typedef struct cvt_rt_test_job {
    cvt_rt_test_task task;
    size_t threads, period, rows;
    /* The most values in one offer. */
    unsigned most;
    /* A block's shape, or zeros for any. */
    unsigned block[3];
    /* Pushes and atomics may be given no `out` and no `numbers`. */
    const void *in;
    void *out;
    size_t *numbers;
} cvt_rt_test_job;

/* In C++, a view's member where the condition holds. Otherwise its C function. */
#ifdef __cplusplus
#define CVT_RT_TEST_EITHER(condition, member, function) ((condition) ? (member) : (function))
#else
#define CVT_RT_TEST_EITHER(condition, member, function) (function)
#endif

CVT_RT_INLINE unsigned cvt_rt_test_offered(const cvt_rt_test_job *job, size_t offer)
{
    return (unsigned)((offer + offer / 3 + offer / 32) % (job->most + 1));
}

CVT_RT_INLINE void cvt_rt_test_note(const cvt_rt_test_job *job, size_t i, size_t number)
{
    if (job->numbers) job->numbers[i] = number;
}

/* memcpy, which C++ compilers would object to for a user's class. */
CVT_RT_INLINE void cvt_rt_test_bytes(void *dst, const void *src, size_t n)
{
    CVT_RT_ROLLED
    for (size_t i = 0; i < n; i++) ((unsigned char *)dst)[i] = ((const unsigned char *)src)[i];
}

/* Does one thread's part of a job on the host. */
typedef void cvt_rt_test_stepper(
    const cvt_rt_test_views *views, const cvt_rt_test_job *job, size_t thread);

/* What nvcc makes of a container's kernel. */
typedef struct cvt_rt_test_kernel {
    cvt_rt_test_stepper *step;
    void (*launch)(const cvt_rt_test_views *views, const cvt_rt_test_job *job, cvt_stream stream);
} cvt_rt_test_kernel;

typedef struct cvt_rt_test_subject {
    const cvt_rt_schema *schema;
    const struct cvt_rt_test_kind *kind;
    size_t container_bytes;
    bool has_atomics;
    /* Of a map or a set. */
    const struct cvt_rt_table_type *table;
    const cvt_rt_type *value;
    cvt_status (*call)(void *container, cvt_rt_test_args *args);
    cvt_rt_test_stepper *step;
    /* NULL under the cpu back end. */
    const cvt_rt_test_kernel *kernel;
} cvt_rt_test_subject;

/* Fails the test: it asked for a function that the container does not have. */
__attribute__((noreturn)) void cvt_rt_test_no_such(const cvt_rt_test_args *args);

/* Every scenario of the container's kind, in the places that need no GPU, and in all. */
void cvt_rt_test_on_host(const cvt_rt_test_subject *subject);
void cvt_rt_test_on_device(const cvt_rt_test_subject *subject);

CVT_RT_END_C

#endif

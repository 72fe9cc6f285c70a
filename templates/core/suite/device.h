/* What the tests need of a GPU, without going through the library: cuda.c and cpu.c define it.
 * Work goes to the current stream. */
#ifndef CVT_RT_TEST_DEVICE_H
#define CVT_RT_TEST_DEVICE_H

#include "checks.h"

typedef enum cvt_rt_test_space { PAGEABLE, PINNED, DEVICE } cvt_rt_test_space;

bool cvt_rt_test_device_exists(void);

/* Pinned or device memory, aligned to 256 bytes. */
void *cvt_rt_test_device_take(cvt_rt_test_space space, size_t bytes, cvt_stream stream);
void cvt_rt_test_device_give(cvt_rt_test_space space, void *pointer, cvt_stream stream);
void cvt_rt_test_device_set(void *pointer, int byte, size_t bytes, cvt_stream stream);

/* Copies between any two spaces, after the stream's work, and waits. */
void cvt_rt_test_transfer(void *dst, const void *src, size_t bytes);

/* Waits for the stream, and checks that no CUDA error is pending. */
void cvt_rt_test_wait(void);

/* In microseconds. A stall that ends too soon can hide a fault, but never fails a test. */
typedef enum cvt_rt_test_delay { FOR_ONE_CALL = 300, FOR_SEVERAL_CALLS = 4000 } cvt_rt_test_delay;

/* Holds up the stream, so that whatever forgets to wait for it runs too early. */
void cvt_rt_test_stall(cvt_rt_test_delay delay);

/* Captures what `work` queues into a graph, and launches that twice. The cpu back end has no
 * graphs, so there `work` is called twice. */
void cvt_rt_test_replay_twice(void (*work)(void *context), void *context);
void cvt_rt_test_abandon_capture(void);

#endif

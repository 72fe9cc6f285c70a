/* Allocators that hand out dirty memory, keep books, and refuse on demand. */
#ifndef CVT_RT_TEST_ALLOCATOR_H
#define CVT_RT_TEST_ALLOCATOR_H

#include "subject.h"

extern const cvt_allocator cvt_rt_test_host_allocator, cvt_rt_test_device_allocator;

/* Grants that many more allocations, and refuses the rest. */
void cvt_rt_test_refuse_after(size_t granted);

/* How many they have granted so far. */
size_t cvt_rt_test_allocations(void);

/* Checks that everything has come back. */
void cvt_rt_test_check_allocator(void);

#endif

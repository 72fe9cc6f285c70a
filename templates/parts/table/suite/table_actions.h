/* What thread t does to a table in CVT_RT_TEST_TASK_KEYS, with the key in[t] and the value out[t].
 */
#ifndef CVT_RT_TEST_TABLE_ACTIONS_H
#define CVT_RT_TEST_TABLE_ACTIONS_H

#include "subject.h"

typedef enum cvt_rt_test_action {
    CVT_RT_TEST_DO_INSERT,
    CVT_RT_TEST_DO_ADD,
    CVT_RT_TEST_DO_ERASE,
    /* In a set, it is the same as the next. */
    CVT_RT_TEST_DO_FIND,
    CVT_RT_TEST_DO_CONTAINS
} cvt_rt_test_action;

#endif

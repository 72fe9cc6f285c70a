/* What a function's comment can promise. list_calls.py spells each promise as one of these names,
 * so one that the tests do not know does not compile. Switch over them with no default. */
#ifndef EFFECTS_H
#define EFFECTS_H

typedef enum waits_claim {
    WAITS_NO,
    WAITS_YES,
    WAITS_FOR_HOST_MEMORY,
    WAITS_FOR_HOST_MEMORY_OR_THE_HOST_COPY,
    WAITS_FOR_PAGEABLE_MEMORY,
    WAITS_FOR_CVT_HOST,
    WAITS_ONLY_TO_ALLOCATE,
    WAITS_ONLY_TO_FREE,
    WAITS_ONLY_TO_ALLOCATE_OR_FREE
} waits_claim;

typedef enum allocates_claim {
    ALLOCATES_NO,
    ALLOCATES_IF_EMPTY,
    ALLOCATES_IF_NEEDED,
    ALLOCATES_AT_MOST_TEMPORARILY,
    ALLOCATES_FREES
} allocates_claim;

typedef enum captured_claim {
    CAPTURED_NO,
    CAPTURED_YES,
    CAPTURED_UNLESS_EMPTY,
    CAPTURED_IF_IT_CHANGES_NOTHING_ON_THE_HOST,
    CAPTURED_WITHIN_ONE_DEVICE,
    CAPTURED_WITHIN_ONE_DEVICE_IF_THE_SHAPE_STAYS,
    CAPTURED_WITHIN_ONE_DEVICE_IF_IT_NEED_NOT_GROW
} captured_claim;

#endif

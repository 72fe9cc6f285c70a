/* Making the Nth call into the back end fail. The linker sends those calls through faults.c. */
#ifndef FAULTS_H
#define FAULTS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum fault {
    FAULT_ONE_ALLOCATION,
    FAULT_ALL_LATER_ALLOCATIONS,
    FAULT_ONE_OTHER_CALL,
    /* Of an algorithm or a table. */
    FAULT_ONE_LAUNCH
} fault;

void fault_arm(fault kind, size_t nth);

/* Says whether the Nth call was reached. */
bool fault_disarm(void);

/* Counts a launch, and says whether it is the one to fail. */
bool fault_fails_launch(void);

/* Allocations, reservations and mappings that the back end has made and not taken back. */
long resources_held(void);

#endif

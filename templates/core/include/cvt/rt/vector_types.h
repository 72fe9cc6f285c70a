/* Another path to the public header. */
#include "../api/vector_types.h"

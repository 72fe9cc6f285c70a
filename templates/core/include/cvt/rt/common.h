/* Another path to the public header. */
#include "../api/common.h"

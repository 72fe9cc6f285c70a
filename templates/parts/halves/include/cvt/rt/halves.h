/* Another path to the public header. */
#include "../api/halves.h"

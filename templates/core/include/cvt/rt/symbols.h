/* Lets the runtime compile where it is. A library gets project/symbols.h.j2 in its place. */
#define CVT_RT_RELEASE "unreleased"

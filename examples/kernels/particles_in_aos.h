/* The particles' kernels under aos. */
#include <demo/particles_aos.h>

#define VIEW demo_particles_aos_view
#define ACCESS(name) demo_particles_aos_view_##name
#include "particle_bodies.h"

/* The particles' kernels under soa. */
#include <demo/particles_soa.h>

#define VIEW demo_particles_soa_view
#define ACCESS(name) demo_particles_soa_view_##name
#include "particle_bodies.h"

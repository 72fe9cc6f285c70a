/* The kernels of particles.c, for either layout. VIEW is the view's type, and ACCESS(name) one of
 * its accessors. Nothing else here knows the layout. */
#include "particle_constants.h"

DEMO_FUNCTION void advance(size_t i, VIEW p, unsigned step)
{
    demo_float3 *position = ACCESS(at_position)(p, i);
    demo_float3 *velocity = ACCESS(at_velocity)(p, i);
    velocity->z -= GRAVITY * DT;
    position->x += velocity->x * DT;
    position->y += velocity->y * DT;
    position->z += velocity->z * DT;
    if (position->z < 0) {
        position->z = 0;
        velocity->z *= -RESTITUTION;
        ++*ACCESS(at_bounces)(p, i);
    }
    ACCESS(at_recent_heights)(p, i)[step % 4] = position->z;
}

/* Under soa, this touches 4 of a particle's 48 bytes. */
DEMO_FUNCTION void decay(size_t i, VIEW p)
{
    *ACCESS(at_mass)(p, i) *= DECAY_FACTOR;
}

/* Whole elements read and write the same way under both layouts, too. */
DEMO_FUNCTION void reverse(size_t i, VIEW p, size_t pairs)
{
    (void)pairs;
    const size_t opposite = ACCESS(size)(p) - 1 - i;
    const demo_particle held = ACCESS(load)(p, i);
    ACCESS(store)(p, i, ACCESS(load)(p, opposite));
    ACCESS(store)(p, opposite, held);
}

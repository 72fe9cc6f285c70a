/* Products with powers of two are exact, so the GPU and the host agree to the last bit. */
#ifndef PARTICLE_CONSTANTS_H
#define PARTICLE_CONSTANTS_H

#define DT (1.0F / 64)
#define GRAVITY 8.0F
#define RESTITUTION 0.5F
#define DECAY_FACTOR 0.5F

#endif

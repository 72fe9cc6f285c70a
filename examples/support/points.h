/* Points on the host: read from a file, or made up. */
#ifndef POINTS_H
#define POINTS_H

#include <demo.h>

typedef struct host_points {
    size_t size;
    demo_double3 *at;
    /* Of atoms, the sides of their periodic box. Of a mesh's vertices, zeros. */
    demo_double3 box;
} host_points;

/* A path that ends in .xyz has atoms, and any other is an OBJ mesh. A mistake goes to stderr. */
bool points_read(host_points *points, const char *path);

/* A cubic lattice of side^3 atoms, each moved a little. */
host_points points_make_up_atoms(size_t side);

/* Random points on a sphere of radius 1. */
host_points points_make_up_vertices(size_t n);

#endif

#ifndef BODY_H
#define BODY_H

#include <stdalign.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

struct body {
    alignas(16) double position[3];
    int id;
};

void print_body(FILE *file, const struct body *body);

#ifdef __cplusplus
}
#endif

#endif

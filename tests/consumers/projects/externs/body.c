#include "body.h"

void print_body(FILE *file, const struct body *body)
{
    fprintf(file, "body #%d", body->id);
}

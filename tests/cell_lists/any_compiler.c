/* Searches as C and as C++, under flags that bend arithmetic. test_compilers.py builds it. */
#include <alg.h>
#include <string.h>

static unsigned count_paths(alg_near3f_cview near, alg_float3 from)
{
    unsigned paths = 0;
    ALG_FOR_NEAR (alg_near3f, near, from, one) {
        const alg_float3 there = {from.x + one.delta.x, from.y + one.delta.y, from.z + one.delta.z};
        ALG_FOR_NEAR (alg_near3f, near, there, two) paths += two.index != one.index;
    }
    return paths;
}

int main(void)
{
    /* Two pairs across the edge of the period, one of them far out; a NaN, and an infinity. */
    alg_float3 points[] = {{-3.75f, 0, 0},     {3.75f, 0, 0}, {4.25f, -3e30f, 0},
                           {3.75f, -3e30f, 0}, {0, 0, 0},     {0, 0, 0}};
    const uint32_t not_finite[] = {0x7fc00000, 0x7f800000};
    memcpy(&points[4].x, &not_finite[0], sizeof(float));
    memcpy(&points[5].x, &not_finite[1], sizeof(float));
    const alg_float3 period = {8, 0, 0};
    alg_near3f near = ALG_INIT;
    if (alg_near3f_build(&near, points, 0, 6, 1, &period, NULL) != ALG_OK) return 1;
    for (size_t i = 0; i < 6; i++)
        printf("%u ", count_paths(alg_near3f_as_cview(&near), points[i]));
    printf("%d\n", alg_near3f_build(&near, points, 0, 6, points[4].x, NULL, NULL) != ALG_OK);
    return alg_near3f_destroy(&near, NULL) != ALG_OK;
}

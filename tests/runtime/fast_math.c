/* A NaN loses to any number in the host's atomics, whatever the compiler assumes of NaNs. */
#include <odd/f32_var.h>
#include <odd/f64_var.h>
#include <string.h>

static int failures;

/* Takes the numbers as bits, so that the compiler knows nothing of them. */
#define DEFINE_CHECK(name, real, bits)                                                      \
    static void check_##name(bits first, bits second, bits least, bits greatest)            \
    {                                                                                       \
        const volatile bits given[2] = {first, second};                                     \
        const bits copied[2] = {given[0], given[1]};                                        \
        real results[2];                                                                    \
        real value;                                                                         \
        memcpy(&results[0], &copied[0], sizeof value);                                      \
        memcpy(&results[1], &copied[0], sizeof value);                                      \
        memcpy(&value, &copied[1], sizeof value);                                           \
        odd_##name##_var_view_atomic_min((odd_##name##_var_view){&results[0]}, value);      \
        odd_##name##_var_view_atomic_max((odd_##name##_var_view){&results[1]}, value);      \
        bits got[2];                                                                        \
        memcpy(got, results, sizeof got);                                                   \
        if (got[0] == least && got[1] == greatest) return;                                  \
        printf("%lx, then %lx, went wrong\n", (unsigned long)first, (unsigned long)second); \
        failures++;                                                                         \
    }

DEFINE_CHECK(f32, float, uint32_t)
DEFINE_CHECK(f64, double, uint64_t)

int main(void)
{
    /* 1, 2, infinity, and NaNs of both signs. */
    const uint32_t floats[] = {0x3f800000, 0x40000000, 0x7f800000, 0x7fc00000, 0xffc00001};
    const uint64_t doubles[] = {
        0x3ff0000000000000, 0x4000000000000000, 0x7ff0000000000000, 0x7ff8000000000000,
        0xfff8000000000001};
    for (int i = 0; i < 3; i++) {
        for (int j = i; j < 5; j++) {
            const int greatest = j < 3 ? j : i;
            check_f32(floats[i], floats[j], floats[i], floats[greatest]);
            check_f32(floats[j], floats[i], floats[i], floats[greatest]);
            check_f64(doubles[i], doubles[j], doubles[i], doubles[greatest]);
            check_f64(doubles[j], doubles[i], doubles[i], doubles[greatest]);
        }
    }
    return failures != 0;
}

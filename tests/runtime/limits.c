/* Sizes that overflow, sizes of zero, and arguments that make no sense. */
#include "checks.h"

#include <odd/byte_vector.h>
#include <odd/sample_list.h>
#include <odd/sample_mirror.h>
#include <odd/sample_ragged.h>
#include <odd/sample_soa_vector.h>
#include <odd/sample_vector.h>

Test(limits, a_size_that_overflows_is_refused_and_costs_nothing)
{
    const odd_sample first = {.mass = 1.5};
    const size_t wraps = SIZE_MAX / sizeof first + 2;
    odd_sample_vector vector = ODD_INIT;
    odd_sample_soa_vector columns = ODD_INIT;
    odd_sample_mirror mirror = ODD_INIT;
    odd_sample_list list = ODD_INIT;
    odd_sample got[4];
    OK(odd_sample_vector_assign(&vector, &first, 1, NULL));
    OK(odd_sample_soa_vector_assign(&columns, &first, 1, NULL));
    OK(odd_sample_mirror_assign(&mirror, &first, 1, NULL));
    OK(odd_sample_list_assign(&list, &first, 1, NULL));

    const size_t sizes[] = {wraps, SIZE_MAX, SIZE_MAX - 3, (size_t)1 << 46};
    for (size_t i = 0; i < 4; i++) {
        GIVES(ODD_ERROR_MEMORY, odd_sample_vector_reserve(&vector, sizes[i], NULL));
        GIVES(ODD_ERROR_MEMORY, odd_sample_vector_reset(&vector, sizes[i], NULL));
        GIVES(ODD_ERROR_MEMORY, odd_sample_vector_append(&vector, &first, sizes[i], NULL));
        GIVES(ODD_ERROR_MEMORY, odd_sample_soa_vector_resize(&columns, sizes[i], NULL));
        GIVES(ODD_ERROR_MEMORY, odd_sample_mirror_resize(&mirror, sizes[i], NULL));
        GIVES(ODD_ERROR_MEMORY, odd_sample_list_reserve(&list, sizes[i], NULL));
        GIVES(ODD_ERROR_MEMORY, odd_sample_list_assign(&list, &first, sizes[i], NULL));
    }
    GIVES(ODD_ERROR_RANGE, odd_sample_vector_upload(&vector, SIZE_MAX, &first, 2, NULL));
    GIVES(ODD_ERROR_RANGE, odd_sample_soa_vector_download(&columns, 1, got, SIZE_MAX, NULL));
    GIVES(ODD_ERROR_RANGE, odd_sample_mirror_download(&mirror, 1, got, SIZE_MAX, NULL));
    GIVES(ODD_ERROR_RANGE, odd_sample_list_download(&list, SIZE_MAX, got, 2, NULL));

    OK(odd_sample_vector_get(&vector, 0, &got[0], NULL));
    OK(odd_sample_soa_vector_get(&columns, 0, &got[1], NULL));
    OK(odd_sample_mirror_get(&mirror, 0, &got[2], NULL));
    OK(odd_sample_list_download(&list, 0, &got[3], 1, NULL));
    for (size_t i = 0; i < 4; i++) cr_assert(got[i].mass == 1.5);
    odd_sample_vector_destroy(&vector, NULL);
    odd_sample_soa_vector_destroy(&columns, NULL);
    odd_sample_mirror_destroy(&mirror, NULL);
    odd_sample_list_destroy(&list, NULL);
}

Test(limits, bytes_and_rows_that_overflow_are_refused)
{
    odd_byte_scratch scratch = ODD_INIT;
    odd_sample_ragged ragged = ODD_INIT;
    const size_t half = (size_t)1 << 32;
    GIVES(ODD_ERROR_MEMORY, odd_byte_scratch_create(&scratch, SIZE_MAX - 3, NULL, NULL));
    GIVES(ODD_ERROR_MEMORY, odd_sample_ragged_create(&ragged, half, half, NULL, NULL));
    GIVES(ODD_ERROR_MEMORY, odd_sample_ragged_create(&ragged, SIZE_MAX, 0, NULL, NULL));
    OK(odd_sample_ragged_create(&ragged, 3, 2, NULL, NULL));
    GIVES(ODD_ERROR_MEMORY, odd_sample_ragged_reserve(&ragged, SIZE_MAX / 2, NULL));
    GIVES(ODD_ERROR_MEMORY, odd_sample_ragged_resize(&ragged, SIZE_MAX, NULL));
    cr_assert(odd_sample_ragged_rows(&ragged) == 3 && odd_sample_ragged_row_capacity(&ragged) == 2);
    odd_sample_ragged_destroy(&ragged, NULL);
}

Test(limits, a_message_names_the_function_and_the_numbers)
{
    odd_byte_vector vector = ODD_INIT;
    uint8_t bytes[9];
    cr_assert_str_eq(odd_error_message(), "");
    OK(odd_byte_vector_create(&vector, 10, NULL, NULL));
    GIVES(ODD_ERROR_RANGE, odd_byte_vector_download(&vector, 7, bytes, 9, NULL));
    cr_assert_str_eq(
        odd_error_message(), "odd_byte_vector_download: 9 elements from index 7 pass the size 10");
    odd_byte_vector_destroy(&vector, NULL);
}

static void *misaligned(void *context, size_t bytes, size_t alignment, odd_stream stream)
{
    (void)stream;
    *(int *)context += 1;
    return pattern(bytes + alignment, 0) + 16;
}

static void give_back(void *context, void *pointer, size_t bytes, odd_stream stream)
{
    (void)bytes;
    (void)stream;
    *(int *)context -= 1;
    free((uint8_t *)pointer - 16);
}

Test(limits, a_place_that_makes_no_sense_is_refused)
{
    int live = 0;
    const odd_allocator crooked = {misaligned, give_back, &live};
    const odd_allocator incomplete = {misaligned, NULL, &live};
    const odd_place places[] = {
        {.memory = (odd_memory_kind)9},
        {.device = -2},
        {.memory = ODD_MEMORY_HOST, .allocator = &incomplete},
        {.memory = ODD_MEMORY_HOST, .allocator = &crooked}};
    odd_byte_vector vector = ODD_INIT;
    for (size_t i = 0; i < 4; i++)
        GIVES(ODD_ERROR_ARGUMENT, odd_byte_vector_create(&vector, 8, &places[i], NULL));
    cr_assert(live == 0);
    const odd_place absent = {.device = ODD_GPU(1000)};
    GIVES(ODD_ERROR_NO_DEVICE, odd_byte_vector_create(&vector, 8, &absent, NULL));
    GIVES(ODD_ERROR_ARGUMENT, odd_byte_vector_create(NULL, 8, NULL, NULL));
    OK(odd_byte_vector_create(&vector, 8, NULL, NULL));
    GIVES(ODD_ERROR_ARGUMENT, odd_byte_vector_upload(&vector, 0, NULL, 8, NULL));
    odd_byte_vector_destroy(&vector, NULL);
}

Test(limits, a_vector_can_append_itself_but_not_overlap_itself)
{
    odd_byte_vector vector = ODD_INIT;
    uint8_t got[6];
    OK(odd_byte_vector_assign(&vector, (const uint8_t *)"abc", 3, NULL));
    OK(odd_byte_vector_append(&vector, odd_byte_vector_data(&vector), 3, NULL));
    GIVES(
        ODD_ERROR_ARGUMENT,
        odd_byte_vector_upload(&vector, 1, odd_byte_vector_data(&vector), 4, NULL));
    OK(odd_byte_vector_download(&vector, 0, got, 6, NULL));
    cr_assert(memcmp(got, "abcabc", 6) == 0);
    odd_byte_vector_destroy(&vector, NULL);
}

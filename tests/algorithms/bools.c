/* Any byte but 0 is true, as in masks that come from other languages. For bools.yaml. */
#include <stdlib.h>
#include <string.h>
#include <yes_no.h>

#define CHECK(condition)                                                            \
    do {                                                                            \
        if (condition) break;                                                       \
        printf("line %d: %s (%s)\n", __LINE__, #condition, yes_no_error_message()); \
        exit(1);                                                                    \
    } while (0)

#define OK(call) CHECK((call) == YES_NO_OK)

static const uint8_t bytes[6] = {255, 0, 2, 1, 0, 2};

/* Three values: the first two differ only in how they say true, and the last in a number. */
static const uint8_t structs[3][7] = {
    {1, 0, 1, 2, 1, 255, 1}, {2, 0, 255, 2, 4, 255, 128}, {1, 0, 1, 1, 1, 255, 1}};

static void check_mask(const yes_no_mask *mask, const char *expected, size_t n)
{
    uint8_t got[6];
    CHECK(yes_no_mask_size(mask) == n);
    OK(yes_no_mask_download(mask, 0, (bool *)got, n, NULL));
    CHECK(memcmp(got, expected, n) == 0);
}

static void check_plain_bools(void)
{
    yes_no_mask mask = YES_NO_INIT;
    OK(yes_no_mask_assign(&mask, (const bool *)bytes, 6, NULL));
    OK(yes_no_mask_sort(&mask, YES_NO_ASCENDING, NULL));
    check_mask(&mask, "\0\0\xff\2\1\2", 6);
    OK(yes_no_mask_sort(&mask, YES_NO_DESCENDING, NULL));
    check_mask(&mask, "\xff\2\1\2\0\0", 6);
    OK(yes_no_mask_unique(&mask, NULL));
    check_mask(&mask, "\xff\0", 2);
    OK(yes_no_mask_assign(&mask, (const bool *)bytes, 6, NULL));
    OK(yes_no_mask_select(&mask, (const bool *)bytes, NULL));
    check_mask(&mask, "\xff\2\1\2", 4);
    OK(yes_no_mask_destroy(&mask, NULL));
}

static void check_fields(void)
{
    const uint8_t levels[6] = {0, 1, 2, 3, 4, 5};
    uint8_t got[6];
    yes_no_pairs pairs = YES_NO_INIT;
    OK(yes_no_pairs_create(&pairs, 6, NULL, NULL));
    OK(yes_no_pairs_upload_level(&pairs, 0, levels, 6, NULL));
    OK(yes_no_pairs_upload_flag(&pairs, 0, (const bool *)bytes, 6, NULL));
    OK(yes_no_pairs_sort_by_flag(&pairs, YES_NO_ASCENDING, NULL));
    OK(yes_no_pairs_download_level(&pairs, 0, got, 6, NULL));
    CHECK(memcmp(got, "\1\4\0\2\3\5", 6) == 0);
    OK(yes_no_pairs_unique_by_flag(&pairs, NULL));
    CHECK(yes_no_pairs_size(&pairs) == 2);
    OK(yes_no_pairs_destroy(&pairs, NULL));

    yes_no_structs all = YES_NO_INIT;
    OK(yes_no_structs_assign(&all, (const yes_no_nested *)structs, 3, NULL));
    OK(yes_no_structs_unique(&all, NULL));
    CHECK(yes_no_structs_size(&all) == 2);
    OK(yes_no_structs_destroy(&all, NULL));
}

static void check_keys(void)
{
    yes_no_usage usage;
    yes_no_truths truths = YES_NO_INIT;
    const uint8_t another = 77;
    OK(yes_no_truths_insert(&truths, (const bool *)bytes, 6, NULL));
    OK(yes_no_truths_count(&truths, &usage, NULL));
    CHECK(usage.size == 2);
    OK(yes_no_truths_erase(&truths, (const bool *)&another, 1, NULL));
    OK(yes_no_truths_count(&truths, &usage, NULL));
    CHECK(usage.size == 1);
    OK(yes_no_truths_destroy(&truths, NULL));

    yes_no_table table = YES_NO_INIT;
    const uint64_t value = 9;
    uint64_t values[3] = {0};
    OK(yes_no_table_insert(&table, (const yes_no_nested *)structs[1], &value, 1, NULL));
    OK(yes_no_table_find(&table, (const yes_no_nested *)structs, 3, values, NULL, NULL));
    CHECK(values[0] == 9 && values[1] == 9 && values[2] == 0);
    OK(yes_no_table_destroy(&table, NULL));
}

int main(void)
{
    check_plain_bools();
    check_fields();
    check_keys();
    return 0;
}

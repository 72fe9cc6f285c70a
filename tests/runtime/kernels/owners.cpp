// Launches from C++, on owners.
#include "world.h"

#include <ker.hpp>

Test(owners, are_taken_by_reference)
{
    ker::items items;
    ker::soa_kept list(8);
    ker::mirrored mirrored;
    items.assign({item_number(0), item_number(1)});
    list.assign({item_number(2), item_number(3)});
    mirrored.assign({item_number(4)});

    uint64_t sum = 0;
    double weight = 0;
    ker::over_items(items, 100);
    ker::over_mirrored(mirrored, 200);
    ker::over_soa_kept(static_cast<const ker::soa_kept &>(list), &sum, &weight);
    cr_assert(items.get(1).value == 3 * 8 + 1 + 100);
    cr_assert(mirrored.get(0).value == 3 * 29 + 200);
    cr_assert(sum == 15 + 22 && weight == 1.0 / 5 + 1.0 / 6);
}

Test(owners, throw_with_the_kernels_name)
{
    std::string message;
    try {
        ker::mark_multiples(-1, nullptr, nullptr);
    } catch (const std::invalid_argument &error) {
        message = error.what();
    }
    cr_assert(message == "ker_mark_multiples: n is -1, which is no count");
}

// Calls on a list work on its elements, however much room there is beyond them.
#include "checks.h"

#include <odd/byte_list.hpp>
#include <odd/sample_list.hpp>
#include <odd/sample_soa_list.hpp>

namespace {

constexpr size_t capacity = 300007;

// The masses of all slots, whatever the size was.
template <class List>
std::vector<double> masses_of_slots(List &list)
{
    std::vector<double> masses(capacity);
    list.resize(capacity);
    list.download_mass(0, masses.data(), capacity);
    return masses;
}

std::vector<double> masses(size_t n, double first, double rest)
{
    std::vector<double> all(n, first);
    all.resize(capacity, rest);
    return all;
}

template <class List>
List with_slots_of(double mass, size_t size)
{
    List list(capacity);
    list.resize(capacity);
    list.fill_mass(mass);
    list.resize(size);
    return list;
}

template <class List>
void check_lengths()
{
    for (size_t n : {size_t(1), size_t(101), capacity - 1, capacity}) {
        List list = with_slots_of<List>(1, n);
        List copy = with_slots_of<List>(2, 5);
        list.fill_mass(3);
        copy.copy_from(list);
        cr_assert(masses_of_slots(copy) == masses(n, 3, 2), "copy of %zu", n);
        cr_assert(masses_of_slots(list) == masses(n, 3, 1), "fill of %zu", n);

        list.resize(n);
        list.reserve(capacity + 1);
        list.resize(3 * capacity);
        std::vector<double> kept(n);
        list.download_mass(0, kept.data(), n);
        cr_assert(kept == std::vector<double>(n, 3), "growth of %zu", n);
    }
}

} // namespace

Test(short_lists, leave_the_slots_past_their_size_alone)
{
    check_lengths<odd::sample_list>();
    check_lengths<odd::sample_soa_list>();
}

Test(short_lists, remember_a_refusal_even_after_a_size_past_the_capacity_was_written)
{
    const odd_place host = {ODD_MEMORY_HOST, 0, nullptr};
    odd::byte_list list(10, &host);
    odd_usage usage;
    for (int round = 0; round < 2; round++) {
        *list.size_data() = 50;
        cr_assert(!list.view().push(1));
        cr_assert(!list.count(usage) && usage.size == 10 && usage.needed > 10);
    }
}

// Leaves refusals unreported and containers alive, in the memory that its argument names.
// check_reports.py reads what the library prints about that.
#include <odd/byte_list.hpp>
#include <odd/byte_ragged.hpp>
#include <odd/byte_scratch.hpp>
#include <odd/byte_vector.hpp>
#include <odd/float3_soa_vector.hpp>
#include <odd/i64_var.hpp>
#include <tab.hpp>

#include <cstdlib>
#include <map>

namespace {

constexpr odd_place on_host = {ODD_MEMORY_HOST, 0, nullptr};
constexpr tab_place table_on_host = {TAB_MEMORY_HOST, 0, nullptr};

// These are freed only as the program exits, which is no leak.
odd::byte_vector owned_to_the_end;
odd_byte_scratch freed_by_a_handler;

odd_float3_soa_vector leaked_columns;
odd_i64_var leaked_vars[2];

void check(int status)
{
    if (status != 0) throw std::runtime_error(odd_error_message());
}

// The host cannot push to every place, but a copy takes the refusals along.
void refuse_pushes_to_a_list(const odd_place &place)
{
    odd::byte_list full(2, &on_host);
    for (uint8_t i = 0; i < 5; i++) odd_byte_list_view_push(full.view(), i);
    odd_byte_list list = ODD_INIT;
    check(odd_byte_list_create(&list, 0, &place, nullptr));
    check(odd_byte_list_copy(&list, full.handle(), nullptr));
    check(odd_byte_list_clear(&list, nullptr));
    check(odd_byte_list_destroy(&list, nullptr));
    odd_usage usage;
    check(full.count(usage));
}

void refuse_pushes_to_a_ragged(const odd_place &place)
{
    odd::byte_ragged full(3, 1, &on_host);
    for (uint8_t i = 0; i < 4; i++) odd_byte_ragged_view_push(full.view(), 1, i);
    odd_byte_ragged_view_push(full.view(), 9, 0);
    odd::byte_ragged ragged(0, 0, &place);
    ragged.copy_from(full);
    odd_usage usage;
    check(odd_byte_ragged_count(full.handle(), &usage, nullptr) != ODD_ERROR_RANGE);
    check(full.count(usage));
}

void refuse_inserts(const odd_place &place)
{
    const tab_place same = {static_cast<tab_memory_kind>(place.memory), 0, nullptr};
    tab::pairs full(4, &table_on_host);
    for (uint32_t key = 0; key < 7; key++) tab_pairs_view_insert(full.view(), key, key);
    tab::pairs pairs(0, &same);
    pairs.copy_from(full);
    tab_usage usage;
    check(full.count(usage));
}

void leak(const odd_place &place)
{
    owned_to_the_end = odd::byte_vector(10, &place);
    check(odd_byte_scratch_create(&freed_by_a_handler, 10, &place, nullptr));
    check(std::atexit([] { odd_byte_scratch_destroy(&freed_by_a_handler, nullptr); }));
    check(odd_float3_soa_vector_create(&leaked_columns, 5, &place, nullptr));
    check(odd_float3_soa_vector_resize(&leaked_columns, 100, nullptr));
    for (odd_i64_var &var : leaked_vars) check(odd_i64_var_create(&var, 1, &place, nullptr));
    check(odd_i64_var_destroy(&leaked_vars[0], nullptr));
}

} // namespace

int main(int argc, char *argv[])
try {
    const std::map<std::string, odd_memory_kind> memories = {
        {"device", ODD_MEMORY_DEVICE},
        {"plain", ODD_MEMORY_DEVICE_PLAIN},
        {"pinned", ODD_MEMORY_PINNED},
        {"host", ODD_MEMORY_HOST}};
    const odd_place place = {memories.at(argc == 2 ? argv[1] : ""), 0, nullptr};
    odd_memory_totals totals;
    if (place.memory != ODD_MEMORY_HOST && odd_memory_stats(0, &totals) == ODD_ERROR_NO_DEVICE)
        return 77;
    refuse_pushes_to_a_list(place);
    refuse_pushes_to_a_ragged(place);
    refuse_inserts(place);
    leak(place);
    if (place.memory == ODD_MEMORY_HOST) return 0;
    check(odd_memory_stats(0, &totals));
    std::printf("cached: %zu\n", totals.cached);
} catch (const std::exception &error) {
    std::puts(error.what());
    return 1;
}

// The paths that only a large batch takes.
#include "count_where.cuh"

#include <numeric>

namespace {

template <class T>
struct device_array {
    T *data = nullptr;
    explicit device_array(size_t n) { cr_assert(cudaMalloc(&data, n * sizeof(T)) == cudaSuccess); }
    device_array(const device_array &) = delete;
    ~device_array() { cudaFree(data); }
};

enum class batch { distinct, each_twice, one_partition, few_in_runs, very_few_in_long_runs };

// The value of a pair is its index, so it tells which duplicate won.
template <class Map>
void insert_in_bulk(Map &map, size_t n, batch kind, tab_rt_shape shape)
{
    using Key = typename Map::key_type;
    using Value = typename Map::mapped_type;
    const device_array<Key> key_array(n);
    const device_array<Value> value_array(n);
    Key *keys = key_array.data;
    Value *values = value_array.data;
    size_t run = 1, distinct = kind == batch::each_twice ? n / 2 : n;
    if (kind == batch::few_in_runs) {
        distinct = 100003;
        run = 3;
    } else if (kind == batch::very_few_in_long_runs) {
        distinct = 333;
        run = n / distinct + 1;
    }
    const tab_rt_slots table = map.view().table;
    count_where(n, [=] __device__(size_t i) {
        uint32_t words[2] = {uint32_t(i / run % distinct) * 16, 0};
        // These keys are nudged into the table's first tenth, which so gets more than its share.
        if (kind == batch::one_partition && i % 64 == 0)
            while (words[0] % 16 < 15 && tab_rt_scale(tab_rt_hash(shape, table, words), 10) != 0)
                words[0]++;
        keys[i] = words[0];
        values[i] = Value(i);
        return false;
    });
    map.insert(keys, values, n);
    SAME(map.size(), distinct);

    const auto v = map.cview();
    const auto is_right = [=] __device__(size_t i) {
        Value winner = 0;
        return v.find(keys[i], &winner) && winner / run % distinct == i / run % distinct;
    };
    SAME(count_where(n, is_right), n);
}

template <class Map>
void insert_every_batch(size_t n, tab_rt_shape shape)
{
    Map map(n);
    for (const batch kind :
         {batch::distinct, batch::each_twice, batch::one_partition, batch::few_in_runs,
          batch::very_few_in_long_runs}) {
        map.clear();
        insert_in_bulk(map, n, kind, shape);
    }
    Map grown;
    insert_in_bulk(grown, n, batch::each_twice, shape);
    cr_assert(grown.capacity() < n);
}

// Each key comes twice, far apart or side by side.
template <class Map>
void update_in_bulk(size_t n, size_t run)
{
    using Word = typename Map::key_type;
    const device_array<Word> key_array(n), value_array(n);
    Word *keys = key_array.data, *values = value_array.data;
    count_where(n, [=] __device__(size_t i) {
        keys[i] = Word(i / run % (n / 2));
        values[i] = keys[i] + 5;
        return false;
    });
    Map map(2 * n);
    const auto v = map.cview();
    for (const Word factor : {Word(2), Word(1)}) {
        factor == 2 ? map.add(keys, values, n) : map.put(keys, values, n);
        const auto is_right = [=] __device__(size_t key) {
            Word value = 0;
            return v.find(Word(key), &value) && value == factor * (key + 5);
        };
        SAME(count_where(n / 2, is_right), n / 2);
    }

    map.clear();
    map.enumerate(keys, n, values);
    Map numbers;
    numbers.insert(values, keys, n);
    SAME(numbers.size(), n / 2);
    SAME(count_where(n, [=] __device__(size_t i) { return values[i] < n / 2; }), n);
}

// A batch counts its keys all at once, and must leave exactly the rest of the capacity.
void fill_up_after_a_batch(size_t n)
{
    tab::pairs map(n + 1000);
    insert_in_bulk(map, n, batch::distinct, tab_rt_shape_of_tab_pairs());
    const auto v = map.view();
    const auto fits = [=] __device__(size_t i) {
        return v.insert(uint32_t(i) * 16 + 1, 0) == TAB_INSERTED;
    };
    SAME(count_where(5000, fits), 1000);
}

// Each half fits by itself, so only the device knows whether the second does.
void insert_in_halves(size_t n, size_t capacity)
{
    const device_array<uint32_t> key_array(n);
    uint32_t *keys = key_array.data;
    count_where(n, [=] __device__(size_t i) {
        keys[i] = uint32_t(i);
        return false;
    });
    tab::pairs map(capacity);
    map.insert(keys, keys, n / 2);
    map.insert(keys + n / 2, keys, n - n / 2);
    SAME(map.size(), n);
    cr_assert(capacity < n ? map.capacity() >= n : map.capacity() == capacity, "%zu keys", n);
}

} // namespace

Test(batches, go_in_by_partitions_or_directly)
{
    insert_every_batch<tab::pairs>(12000002, tab_rt_shape_of_tab_pairs());
    insert_every_batch<tab::wide>(6000002, tab_rt_shape_of_tab_wide());
    for (const size_t n : {1, 33, 5000, 300001, 12000002}) fill_up_after_a_batch(n);
}

Test(batches, grow_a_table_only_past_its_capacity)
{
    for (const size_t n : {2, 33, 5000, 300001})
        for (const size_t capacity : {n, n - 1}) insert_in_halves(n, capacity);
}

Test(batches, update_and_number_their_keys)
{
    for (const size_t n : {2002, 12000002})
        for (const size_t run : {1, 2}) {
            update_in_bulk<tab::pairs>(n, run);
            update_in_bulk<tab::wide>(n, run);
        }
}

// The values are staged in chunks of 32 MiB, and the keys are read where they are.
Test(batches, keep_device_keys_and_host_values_in_step)
{
    constexpr size_t n = 9000001;
    const device_array<uint32_t> key_array(n);
    uint32_t *keys = key_array.data;
    count_where(n, [=] __device__(size_t i) {
        keys[i] = uint32_t(i) * 16;
        return false;
    });
    std::vector<uint32_t> values(n);
    std::iota(values.begin(), values.end(), 0U);
    tab::pairs map(n);
    map.insert(keys, values.data(), n);
    const auto v = map.cview();
    const auto is_right = [=] __device__(size_t i) {
        uint32_t value = 0;
        return v.find(keys[i], &value) && value == i;
    };
    SAME(count_where(n, is_right), n);
}

Test(large, a_batch_takes_several_passes_and_bounded_memory)
{
    constexpr size_t n = 200000002;
    tab::pairs map(n);
    tab_memory_totals before, after;
    cr_assert(tab_memory_stats(0, &before) == TAB_OK);
    insert_in_bulk(map, n, batch::distinct, tab_rt_shape_of_tab_pairs());
    cr_assert(tab_memory_stats(0, &after) == TAB_OK);
    cr_assert(after.in_use == before.in_use && after.peak - before.peak < size_t(1100) << 20);
}

Test(large, a_table_passes_4_gib)
{
    tab::wide map(200000000);
    insert_in_bulk(map, 1000000, batch::distinct, tab_rt_shape_of_tab_wide());
    std::vector<uint64_t> keys, values;
    map.download(keys, values);
    size_t right = 0;
    for (size_t i = 0; i < keys.size(); i++) right += keys[i] == values[i] * 16;
    SAME(right, 1000000);
}

// What queued work sees when the host runs ahead of a stalled stream.
#include "checks.h"
#include "gpu.hpp"

#include <odd/byte_list.h>
#include <odd/byte_mirror.h>
#include <odd/byte_ragged.h>
#include <odd/byte_vector.h>
#include <odd/i32_var.h>
#include <odd/rgb_soa_vector.h>
#include <odd/u64_var.h>
#include <vector>

static constexpr size_t n = 1 << 20;

static __global__ void add_up(const uint8_t *bytes, size_t count, odd_u64_var_view sum)
{
    uint64_t mine = 0;
    for (size_t i = threadIdx.x; i < count; i += blockDim.x) mine += bytes[i];
    sum.atomic_add(mine);
}

static __global__ void record(odd_i32_var_cview from, odd_i32_var_view to)
{
    to.store(from.load());
}

static __global__ void push_ones(odd_byte_list_view list, odd_byte_ragged_view ragged)
{
    list.push(1);
    ragged.push(0, 1);
}

// The first launch of a kernel may wait for the device, which would outlast any stall.
template <class Kernel>
static void preload(Kernel kernel)
{
    cudaFuncAttributes attributes;
    CUDA(cudaFuncGetAttributes(&attributes, kernel));
}

// Sums bytes behind a stall.
struct late_reader {
    cudaStream_t stream = independent_stream();
    odd_u64_var sum = ODD_INIT;
    stall delay;

    late_reader() { preload(add_up); }
    void start(const uint8_t *bytes)
    {
        OK(odd_u64_var_set(&sum, 0, stream));
        delay.hold(stream, 30);
        add_up<<<1, 256, 0, stream>>>(bytes, n, odd_u64_var_as_view(&sum));
    }
    uint64_t result()
    {
        uint64_t value = 0;
        OK(odd_u64_var_get(&sum, &value, stream));
        return value;
    }
};

// Takes whatever memory was just freed, on another stream, and overwrites it.
static void scribble(const odd_place *place)
{
    cudaStream_t other = independent_stream();
    odd_byte_vector vector = ODD_INIT;
    const std::vector<uint8_t> nines(n, 9);
    OK(odd_byte_vector_create(&vector, 0, place, other));
    OK(odd_byte_vector_append(&vector, nines.data(), n, other));
    OK(odd_byte_vector_destroy(&vector, other));
}

Test(ordering, a_value_is_copied_at_once_and_without_a_wait)
{
    cudaStream_t stream = independent_stream();
    odd_i32_var value = ODD_INIT;
    odd_i32_var seen = ODD_INIT;
    stall delay;
    preload(record);
    OK(odd_i32_var_create(&value, 0, NULL, stream));
    OK(odd_i32_var_create(&seen, 0, NULL, stream));
    delay.hold(stream, 5000);
    OK(odd_i32_var_set(&value, 1, stream));
    record<<<1, 1, 0, stream>>>(odd_i32_var_as_cview(&value), odd_i32_var_as_view(&seen));
    OK(odd_i32_var_set(&value, 2, stream));
    cr_assert(!delay.is_over());
    delay.release();
    int32_t got[2] = {};
    OK(odd_i32_var_get(&seen, &got[0], stream));
    OK(odd_i32_var_get(&value, &got[1], stream));
    cr_assert(got[0] == 1 && got[1] == 2);
}

Test(ordering, an_upload_is_done_with_its_source_on_return)
{
    late_reader reader;
    uint8_t *pinned = nullptr;
    CUDA(cudaMallocHost(&pinned, 3 * n));
    std::vector<uint8_t> pageable(3 * n);
    odd_tuning tuning = odd_get_tuning();
    for (size_t staging_bytes : {SIZE_MAX, size_t(1)}) {
        tuning.staging_bytes = staging_bytes;
        OK(odd_set_tuning(&tuning));
        for (uint8_t *source : {pinned, pageable.data()}) {
            odd_byte_scratch whole = ODD_INIT;
            odd_rgb_soa_vector split = ODD_INIT;
            memset(source, 1, 3 * n);
            reader.delay.hold(reader.stream, 30);
            OK(odd_byte_scratch_assign(&whole, source, n, reader.stream));
            memset(source, 2, 3 * n);
            reader.delay.hold(reader.stream, 30);
            OK(odd_rgb_soa_vector_assign(&split, (const odd_rgb *)source, n, reader.stream));
            memset(source, 3, 3 * n);
            reader.start(odd_byte_scratch_data(&whole));
            cr_assert(reader.result() == n);
            reader.start(odd_rgb_soa_vector_data_b(&split));
            cr_assert(reader.result() == 2 * n);
        }
    }
}

Test(ordering, storage_outlives_the_work_that_reads_it)
{
    late_reader reader;
    const std::vector<uint8_t> ones(n, 1);
    odd_tuning tuning = odd_get_tuning();
    const odd_memory_kind kinds[] = {
        ODD_MEMORY_DEVICE, ODD_MEMORY_DEVICE, ODD_MEMORY_DEVICE_PLAIN, ODD_MEMORY_PINNED};
    for (size_t round = 0; round < 8; round++) {
        tuning.grow_in_place_bytes = round / 2 == 1 ? 1 : SIZE_MAX;
        OK(odd_set_tuning(&tuning));
        const odd_place place = {kinds[round / 2], 0, nullptr};
        const bool grows = round % 2;
        cudaStream_t stream = reader.stream;

        odd_byte_vector vector = ODD_INIT;
        OK(odd_byte_vector_create(&vector, 0, &place, stream));
        OK(odd_byte_vector_append(&vector, ones.data(), n, stream));
        reader.start(odd_byte_vector_data(&vector));
        OK(grows ? odd_byte_vector_reserve(&vector, 4 * n, stream)
                 : odd_byte_vector_destroy(&vector, stream));
        scribble(&place);
        cr_assert(reader.result() == n, "vector, round %zu", round);

        odd_byte_list list = ODD_INIT;
        OK(odd_byte_list_create(&list, 0, &place, stream));
        OK(odd_byte_list_assign(&list, ones.data(), n, stream));
        reader.start(odd_byte_list_data(&list));
        OK(grows ? odd_byte_list_reserve(&list, 4 * n, stream)
                 : odd_byte_list_destroy(&list, stream));
        scribble(&place);
        cr_assert(reader.result() == n, "list, round %zu", round);

        odd_byte_mirror mirror = ODD_INIT;
        odd_byte_mirror_cview view;
        OK(odd_byte_mirror_create(&mirror, 0, &place, stream));
        OK(odd_byte_mirror_assign(&mirror, ones.data(), n, stream));
        OK(odd_byte_mirror_read(&mirror, ODD_DEVICE, &view, stream));
        reader.start(view.data());
        OK(grows ? odd_byte_mirror_resize(&mirror, 4 * n, stream)
                 : odd_byte_mirror_destroy(&mirror, stream));
        scribble(&place);
        cr_assert(reader.result() == n, "mirror, round %zu", round);

        odd_byte_ragged ragged = ODD_INIT;
        OK(odd_byte_ragged_create(&ragged, n, 1, &place, stream));
        CUDA(cudaMemcpyAsync(
            odd_byte_ragged_data(&ragged), ones.data(), n, cudaMemcpyDefault, stream));
        reader.start(odd_byte_ragged_data(&ragged));
        OK(grows ? odd_byte_ragged_reserve(&ragged, 2, stream)
                 : odd_byte_ragged_destroy(&ragged, stream));
        scribble(&place);
        cr_assert(reader.result() == n, "ragged, round %zu", round);
    }
}

// Having waited for one upload must not excuse the mirror from waiting for the next.
static void upload_once_before(odd_byte_mirror *mirror, cudaStream_t stream)
{
    const std::vector<uint8_t> zeros(n);
    odd_byte_mirror_cview view;
    OK(odd_byte_mirror_assign(mirror, zeros.data(), n, stream));
    OK(odd_byte_mirror_read(mirror, ODD_DEVICE, &view, stream));
    OK(odd_byte_mirror_read(mirror, ODD_HOST, &view, stream));
}

Test(ordering, a_mirror_uploads_the_older_data_whole)
{
    late_reader reader;
    cudaStream_t other = independent_stream();
    const std::vector<uint8_t> ones(n, 1);
    odd_byte_mirror mirror = ODD_INIT;
    odd_byte_mirror_cview device;
    odd_byte_mirror_view host;
    upload_once_before(&mirror, reader.stream);
    OK(odd_byte_mirror_assign(&mirror, ones.data(), n, reader.stream));
    reader.delay.hold(reader.stream, 50);
    OK(odd_byte_mirror_read(&mirror, ODD_DEVICE, &device, reader.stream));
    cr_assert(!reader.delay.is_over());
    OK(odd_byte_mirror_overwrite(&mirror, ODD_HOST, &host, other));
    memset(host.data(), 2, n);
    reader.start(device.data());
    cr_assert(reader.result() == n);
}

Test(ordering, a_mirror_orders_another_stream_after_its_upload)
{
    late_reader reader;
    cudaStream_t slow = independent_stream();
    stall delay;
    const std::vector<uint8_t> threes(n, 3);
    odd_byte_mirror mirror = ODD_INIT;
    odd_byte_mirror_cview device;
    OK(odd_u64_var_set(&reader.sum, 0, reader.stream));
    upload_once_before(&mirror, slow);
    OK(odd_byte_mirror_assign(&mirror, threes.data(), n, slow));
    delay.hold(slow, 200);
    OK(odd_byte_mirror_read(&mirror, ODD_DEVICE, &device, slow));
    OK(odd_byte_mirror_read(&mirror, ODD_DEVICE, &device, reader.stream));
    reader.start(device.data());
    cr_assert(reader.result() == 3 * n);
}

Test(ordering, a_refusal_is_remembered_through_replays_and_never_shows_an_unwritten_slot)
{
    cudaStream_t stream = independent_stream();
    odd_byte_list list = ODD_INIT;
    odd_byte_ragged ragged = ODD_INIT;
    OK(odd_byte_list_create(&list, 100, NULL, stream));
    OK(odd_byte_ragged_create(&ragged, 1, 100, NULL, stream));
    cudaGraph_t graph = nullptr;
    cudaGraphExec_t replay = nullptr;
    CUDA(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (unsigned pushes : {10U, 150U, 20U}) {
        OK(odd_byte_list_clear(&list, stream));
        OK(odd_byte_ragged_clear(&ragged, stream));
        push_ones<<<1, pushes, 0, stream>>>(
            odd_byte_list_as_view(&list), odd_byte_ragged_as_view(&ragged));
    }
    CUDA(cudaStreamEndCapture(stream, &graph));
    CUDA(cudaGraphInstantiate(&replay, graph));
    for (int i = 0; i < 3; i++) CUDA(cudaGraphLaunch(replay, stream));

    OK(odd_byte_list_reserve(&list, 150, stream));
    OK(odd_byte_ragged_reserve(&ragged, 150, stream));
    odd_usage usage[2];
    GIVES(ODD_ERROR_FULL, odd_byte_list_count(&list, &usage[0], stream));
    GIVES(ODD_ERROR_FULL, odd_byte_ragged_count(&ragged, &usage[1], stream));
    for (const odd_usage &u : usage) cr_assert(u.size == 20 && u.needed == 150);
    OK(odd_byte_list_count(&list, &usage[0], stream));
    OK(odd_byte_ragged_count(&ragged, &usage[1], stream));
}

Test(ordering, small_downloads_arrive_whole_whatever_their_bytes)
{
    // The second half is the mark that the library puts in a readback buffer before it polls it.
    uint8_t *want = pattern(10000, 1);
    for (size_t i = 5000; i < 10000; i += 4) memcpy(want + i, "\x9b\xe5\xc3\xa7", 4);
    odd_byte_vector vector = ODD_INIT;
    OK(odd_byte_vector_assign(&vector, want, 10000, NULL));
    size_t wrong = 0;
    for (size_t round = 0; round < 20000; round++) {
        uint8_t got[4100] = {};
        const size_t bytes = round % 2 ? 1 + round % 17 : 4 * (1 + round * 37 % 1025);
        const size_t first = round * 1013 % 5900 / (round % 3 ? 4 : 1) * (round % 3 ? 4 : 1);
        wrong += odd_byte_vector_download(&vector, first, got, bytes, NULL) != ODD_OK ||
            memcmp(got, want + first, bytes) != 0;
    }
    cr_assert(wrong == 0);
    free(want);
}

Test(ordering, a_freed_block_comes_back_at_once_only_on_its_own_stream)
{
    late_reader reader;
    cudaStream_t other = independent_stream();
    odd_byte_vector vectors[3] = {};
    cr_assert(start_caching_for(reader.stream) && start_caching_for(other));
    OK(odd_byte_vector_resize_fill(&vectors[0], n, 1, reader.stream));
    const uint8_t *block = odd_byte_vector_data(&vectors[0]);
    reader.start(block);
    OK(odd_byte_vector_destroy(&vectors[0], reader.stream));
    OK(odd_byte_vector_resize_fill(&vectors[1], n, 2, other));
    OK(odd_byte_vector_resize_fill(&vectors[2], n, 3, reader.stream));
    cr_assert(
        odd_byte_vector_data(&vectors[1]) != block && odd_byte_vector_data(&vectors[2]) == block);
    cr_assert(reader.result() == n);

    OK(odd_byte_vector_destroy(&vectors[1], other));
    OK(odd_byte_vector_destroy(&vectors[2], reader.stream));
    OK(odd_u64_var_destroy(&reader.sum, reader.stream));
    CUDA(cudaStreamDestroy(other));
    OK(odd_trim());
    cr_assert(totals().in_use == 0 && totals().cached == 0);
}

// Compressed sparse rows, with arrays on either side and rows enough for every part of a survey.
#include "checks.h"

#include <odd/byte_ragged.hpp>
#include <odd/byte_vector.hpp>

namespace {

constexpr size_t row_capacity = 4;

// A copy of an array in device memory.
template <class T>
struct on_device {
    odd::byte_vector bytes;

    explicit on_device(const std::vector<T> &items)
    {
        bytes.assign(reinterpret_cast<const uint8_t *>(items.data()), items.size() * sizeof(T));
    }
    T *data() const { return reinterpret_cast<T *>(bytes.data()); }
    std::vector<T> items() const
    {
        std::vector<T> all(bytes.size() / sizeof(T));
        bytes.download(0, reinterpret_cast<uint8_t *>(all.data()), bytes.size());
        return all;
    }
};

struct csr {
    std::vector<size_t> offsets = {0};
    std::vector<uint8_t> values;

    explicit csr(size_t rows)
    {
        uint8_t *random = pattern(rows * row_capacity, rows);
        for (size_t row = 0; row < rows; row++)
            offsets.push_back(offsets.back() + (row == 0 ? 1 : random[row] % (row_capacity + 1)));
        values.assign(random, random + offsets.back());
        free(random);
    }

    void check(const odd::byte_ragged &ragged) const
    {
        std::vector<size_t> got_offsets(offsets.size(), 77);
        std::vector<uint8_t> got_values(values.size(), 77);
        const on_device<size_t> device_offsets(got_offsets);
        const on_device<uint8_t> device_values(got_values);
        GIVES(
            ODD_ERROR_RANGE,
            odd_byte_ragged_download_csr(
                ragged.handle(), device_offsets.data(), device_values.data(), values.size() - 1,
                nullptr));
        cr_assert(device_offsets.items() == got_offsets && device_values.items() == got_values);

        ragged.download_csr(device_offsets.data(), device_values.data(), values.size());
        cr_assert(device_offsets.items() == offsets && device_values.items() == values);
        ragged.download_csr(got_offsets, got_values);
        cr_assert(got_offsets == offsets && got_values == values);
    }
};

} // namespace

Test(many_rows, come_back_as_they_went_in_and_so_do_their_copies)
{
    const odd_place host = {ODD_MEMORY_HOST, 0, nullptr};
    for (size_t rows : {1U, 255U, 256U, 257U, 1024U * 256, 1024U * 256 + 1, 600001U}) {
        const csr model(rows);
        odd::byte_ragged ragged(rows, row_capacity);
        ragged.upload_csr(on_device(model.offsets).data(), on_device(model.values).data());
        model.check(ragged);

        odd::byte_ragged there(0, 0, &host);
        odd::byte_ragged back;
        there.copy_from(ragged);
        model.check(there);
        back.copy_from(there);
        model.check(back);
    }
}

Test(many_rows, the_first_bad_one_is_named_and_nothing_changes)
{
    constexpr size_t rows = 600001;
    const csr model(rows);
    const on_device<uint8_t> values(model.values);
    odd::byte_ragged ragged(rows, row_capacity);
    ragged.upload_csr(model.offsets, model.values);
    const auto refuses = [&](const std::vector<size_t> &offsets, odd_status status,
                             const char *words) {
        GIVES(
            status,
            odd_byte_ragged_upload_csr(
                ragged.handle(), on_device(offsets).data(), values.data(), nullptr));
        cr_assert(strstr(odd_error_message(), words), "%s", odd_error_message());
    };
    std::vector<size_t> offsets = model.offsets;
    offsets[rows] = SIZE_MAX;
    refuses(offsets, ODD_ERROR_RANGE, "row 600000 has");
    offsets[550000] = 0;
    refuses(offsets, ODD_ERROR_ARGUMENT, "to 0 at row 549999");
    offsets[71] += row_capacity + 1;
    refuses(offsets, ODD_ERROR_RANGE, "row 70 has");
    offsets[0] = 1;
    refuses(offsets, ODD_ERROR_ARGUMENT, "offsets[0] is 1");
    model.check(ragged);
}

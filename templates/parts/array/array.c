#include "cvt/rt/array.h"

#include "core/columns/elements.h"
#include "core/columns/print.h"

#include <stdlib.h>
#include <string.h>

/* Ends a change that was prepared in `next`. */
static cvt_status finish(
    const cvt_rt_call *call, cvt_rt_array *array, cvt_rt_store *next, size_t size,
    cvt_status status)
{
    CVT_RT_TRY(cvt_rt_store_finish(call, &array->store, next, status));
    array->size = size;
    return CVT_OK;
}

/* For a change that overwrites everything: it may be captured if the size stays. */
static cvt_status prepare_to_replace(
    const cvt_rt_call *call, const cvt_rt_array *array, size_t n, cvt_rt_store *next)
{
    if (n != array->size) CVT_RT_TRY(cvt_rt_refuse_capture(call, CVT_RT_RESIZES));
    return cvt_rt_store_prepare(call, &array->store, (cvt_rt_growth){.needed = n}, next);
}

static cvt_status resize_and_fill(
    const cvt_rt_call *call, cvt_rt_array *array, size_t n, const void *value)
{
    const size_t kept = cvt_rt_min(array->size, n);
    cvt_rt_store next;
    CVT_RT_TRY(cvt_rt_store_prepare(
        call, &array->store, (cvt_rt_growth){.needed = n, .keep = kept}, &next));
    const cvt_status status = value
        ? cvt_rt_elements_fill(call, &next, CVT_RT_ALL_FIELDS, kept, n - kept, value)
        : CVT_OK;
    return finish(call, array, &next, n, status);
}

static cvt_status create(
    cvt_rt_call *call, cvt_rt_array *array, size_t n, const void *value, const cvt_place *place)
{
    cvt_rt_array fresh = {0};
    CVT_RT_TRY(cvt_rt_begin_create(call, array, place, &fresh.store.block));
    CVT_RT_TRY(resize_and_fill(call, &fresh, n, value));
    array->store = fresh.store;
    array->size = n;
    return CVT_OK;
}

cvt_status cvt_rt_array_create(
    cvt_rt_call call, cvt_rt_array *array, size_t n, const cvt_place *place)
{
    return create(&call, array, n, NULL, place);
}

cvt_status cvt_rt_array_destroy(cvt_rt_call call, void *container)
{
    cvt_rt_array *array = container;
    CVT_RT_TRY(cvt_rt_begin_destroy(&call, array));
    cvt_rt_store_release(&call, &array->store);
    memset(array, 0, sizeof *array);
    return CVT_OK;
}

cvt_status cvt_rt_array_copy(cvt_rt_call call, cvt_rt_array *dst, const cvt_rt_array *src)
{
    cvt_rt_store next;
    CVT_RT_TRY(cvt_rt_begin_copy(&call, dst, src));
    CVT_RT_TRY(prepare_to_replace(&call, dst, src->size, &next));
    return finish(
        &call, dst, &next, src->size, cvt_rt_store_copy(&call, &next, &src->store, 0, src->size));
}

cvt_status cvt_rt_array_copy_async(cvt_rt_call call, cvt_rt_array *dst, const cvt_rt_array *src)
{
    CVT_RT_TRY(cvt_rt_require(&call, dst, "the container"));
    CVT_RT_TRY(cvt_rt_require(&call, src, "the source"));
    if (dst->size != src->size)
        return CVT_RT_FAIL(
            &call, CVT_ERROR_RANGE, "the size is %zu, and the source's %zu", dst->size, src->size);
    return cvt_rt_store_copy_async(&call, &dst->store, &src->store, src->size);
}

cvt_status cvt_rt_array_print(cvt_rt_call call, const cvt_rt_array *array, FILE *file)
{
    CVT_RT_TRY(cvt_rt_begin(&call, array, CVT_RT_WAITS));
    return cvt_rt_print_elements(&call, file, array, array->size, cvt_rt_elements_fetch);
}

static cvt_status begin_resize(cvt_rt_call *call, const cvt_rt_array *array, size_t n)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(call, array));
    return n == array->size ? CVT_OK : cvt_rt_refuse_capture(call, CVT_RT_RESIZES);
}

cvt_status cvt_rt_array_reset(cvt_rt_call call, cvt_rt_array *array, size_t n)
{
    CVT_RT_TRY(begin_resize(&call, array, n));
    const size_t old_capacity = array->store.capacity;
    if (n > old_capacity) {
        /* A size that can never fit must not cost the contents. */
        size_t bytes = 0;
        CVT_RT_TRY(cvt_rt_bytes_for(&call, n, call.schema->element->size, &bytes));
        cvt_rt_store_release(&call, &array->store);
        array->size = 0;
        const cvt_rt_growth growth = {.needed = n, .outgrown = old_capacity};
        CVT_RT_TRY(cvt_rt_store_grow(&call, &array->store, growth));
    }
    array->size = n;
    return CVT_OK;
}

cvt_status cvt_rt_array_resize(cvt_rt_call call, cvt_rt_array *array, size_t n)
{
    return cvt_rt_array_resize_fill(call, array, n, NULL);
}

cvt_status cvt_rt_array_resize_fill(
    cvt_rt_call call, cvt_rt_array *array, size_t n, const void *value)
{
    CVT_RT_TRY(begin_resize(&call, array, n));
    return resize_and_fill(&call, array, n, value);
}

cvt_status cvt_rt_array_reserve(cvt_rt_call call, cvt_rt_array *array, size_t n)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(&call, array));
    return cvt_rt_store_grow(
        &call, &array->store, (cvt_rt_growth){.needed = n, .keep = array->size});
}

cvt_status cvt_rt_array_shrink_to_fit(cvt_rt_call call, cvt_rt_array *array)
{
    CVT_RT_TRY(cvt_rt_begin(&call, array, CVT_RT_ALLOCATES));
    return cvt_rt_store_shrink(&call, &array->store, array->size);
}

cvt_status cvt_rt_array_assign(cvt_rt_call call, cvt_rt_array *array, const void *src, size_t n)
{
    cvt_rt_store next;
    CVT_RT_TRY(cvt_rt_begin_capturable(&call, array));
    CVT_RT_TRY(prepare_to_replace(&call, array, n, &next));
    const cvt_rt_transfer upload = cvt_rt_upload_of(CVT_RT_ALL_FIELDS, 0, src, n);
    return finish(&call, array, &next, n, cvt_rt_elements_transfer(&call, &next, upload));
}

/* The old storage outlives the transfer, so `src` may point into it. */
cvt_status cvt_rt_array_append(cvt_rt_call call, cvt_rt_array *array, const void *src, size_t n)
{
    CVT_RT_TRY(cvt_rt_begin(&call, array, CVT_RT_RESIZES));
    size_t bytes = 0;
    CVT_RT_TRY(cvt_rt_bytes_for(&call, n, call.schema->element->size, &bytes));
    const cvt_rt_growth growth = {
        .needed = array->size + n, .keep = array->size, .appending = true};
    cvt_rt_store next;
    CVT_RT_TRY(cvt_rt_store_prepare(&call, &array->store, growth, &next));
    const cvt_rt_transfer upload = cvt_rt_upload_of(CVT_RT_ALL_FIELDS, array->size, src, n);
    return finish(
        &call, array, &next, growth.needed, cvt_rt_elements_transfer(&call, &next, upload));
}

static cvt_status transfer_range(
    cvt_rt_call *call, const cvt_rt_array *array, cvt_rt_transfer transfer, bool async)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(call, array));
    CVT_RT_TRY(cvt_rt_check_range(call, transfer.first, transfer.n, array->size));
    transfer.async = async;
    return cvt_rt_elements_transfer(call, &array->store, transfer);
}

cvt_status cvt_rt_array_upload(
    cvt_rt_call call, cvt_rt_array *array, size_t field, size_t first, const void *src, size_t n)
{
    return transfer_range(&call, array, cvt_rt_upload_of(field, first, src, n), false);
}

cvt_status cvt_rt_array_download(
    cvt_rt_call call, const cvt_rt_array *array, size_t field, size_t first, void *dst, size_t n)
{
    return transfer_range(&call, array, cvt_rt_download_of(field, first, dst, n), false);
}

cvt_status cvt_rt_array_upload_async(
    cvt_rt_call call, cvt_rt_array *array, size_t first, const void *src, size_t n)
{
    return transfer_range(&call, array, cvt_rt_upload_of(CVT_RT_ALL_FIELDS, first, src, n), true);
}

cvt_status cvt_rt_array_download_async(
    cvt_rt_call call, const cvt_rt_array *array, size_t first, void *dst, size_t n)
{
    return transfer_range(&call, array, cvt_rt_download_of(CVT_RT_ALL_FIELDS, first, dst, n), true);
}

cvt_status cvt_rt_array_fill(cvt_rt_call call, cvt_rt_array *array, size_t field, const void *value)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(&call, array));
    return cvt_rt_elements_fill(&call, &array->store, field, 0, array->size, value);
}

cvt_status cvt_rt_array_get(cvt_rt_call call, const cvt_rt_array *array, size_t i, void *out)
{
    call.after_kernel = true;
    return transfer_range(&call, array, cvt_rt_download_of(CVT_RT_ALL_FIELDS, i, out, 1), false);
}

cvt_status cvt_rt_array_zero(cvt_rt_call call, cvt_rt_array *array)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(&call, array));
    return cvt_rt_elements_zero(&call, &array->store, array->size);
}

cvt_status cvt_rt_array_set(cvt_rt_call call, cvt_rt_array *array, size_t i, const void *value)
{
    CVT_RT_TRY(cvt_rt_begin_capturable(&call, array));
    CVT_RT_TRY(cvt_rt_check_range(&call, i, 1, array->size));
    return cvt_rt_elements_fill(&call, &array->store, CVT_RT_ALL_FIELDS, i, 1, value);
}

cvt_status cvt_rt_var_create(
    cvt_rt_call call, cvt_rt_array *var, const void *value, const cvt_place *place)
{
    return create(&call, var, 1, value, place);
}

cvt_status cvt_rt_var_set(cvt_rt_call call, cvt_rt_array *var, const void *value)
{
    CVT_RT_TRY(cvt_rt_require(&call, var, "the container"));
    if (var->size == 0) return cvt_rt_array_resize_fill(call, var, 1, value);
    return cvt_rt_array_set(call, var, 0, value);
}

cvt_status cvt_rt_var_print(cvt_rt_call call, const cvt_rt_array *var, FILE *file)
{
    unsigned char *value = NULL;
    CVT_RT_TRY(cvt_rt_begin(&call, var, CVT_RT_WAITS));
    CVT_RT_TRY(cvt_rt_require(&call, file, "the file"));
    CVT_RT_TRY(cvt_rt_print_buffer(&call, var->size, &value));
    const cvt_status status = cvt_rt_elements_fetch(&call, var, 0, value, var->size);
    if (status == CVT_OK) {
        fprintf(file, "%s: %s", call.schema->name, var->size > 0 ? "" : "empty");
        if (var->size > 0) cvt_rt_print_value(file, call.schema->element, value);
        fputc('\n', file);
    }
    free(value);
    return status == CVT_OK ? cvt_rt_print_finish(&call, file) : status;
}

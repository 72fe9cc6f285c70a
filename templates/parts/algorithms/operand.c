#include "operand.h"

#include "core/transfers/copy.h"

cvt_status cvt_rt_operand_begin(cvt_rt_call call, const void *container, cvt_rt_operand *operand)
{
    CVT_RT_TRY(cvt_rt_begin(&call, container, CVT_RT_ALLOCATES));
    const cvt_rt_store *store = call.schema->hooks->columns(container);
    *operand = (cvt_rt_operand){
        .call = call,
        .container = (void *)container,
        .store = store,
        .steps = cvt_rt_on_device(&store->block.place) ? call.schema->device_steps()
                                                       : cvt_rt_host_steps(),
        .n = call.schema->hooks->size_bound(container)};
    return CVT_OK;
}

cvt_status cvt_rt_operand_open(cvt_rt_operand *operand, cvt_rt_intent intent)
{
    const cvt_rt_hooks *hooks = operand->call.schema->hooks;
    return hooks->open ? hooks->open(operand->call, operand->container, intent, &operand->n)
                       : CVT_OK;
}

cvt_status cvt_rt_operand_resize(cvt_rt_operand *operand, size_t n)
{
    CVT_RT_TRY(operand->call.schema->hooks->resize(operand->call, operand->container, n));
    operand->n = n;
    /* The default place may only now have learnt its device. */
    const cvt_place *place = cvt_rt_operand_place(operand);
    if (cvt_rt_on_device(place)) operand->call.device = place->device;
    return CVT_OK;
}

cvt_rt_address cvt_rt_operand_address(const cvt_rt_operand *operand, const void *pointer)
{
    const cvt_place *place = cvt_rt_operand_place(operand);
    return cvt_rt_on_device(place) ? cvt_rt_address_in(place, pointer) : cvt_rt_pageable(pointer);
}

cvt_status cvt_rt_operand_copy(
    const cvt_rt_operand *operand, void *dst, const void *src, size_t bytes)
{
    return cvt_rt_copy(
        &operand->call, cvt_rt_operand_address(operand, dst), cvt_rt_operand_address(operand, src),
        bytes);
}

cvt_status cvt_rt_operand_fetch(const cvt_rt_operand *operand, size_t *dst, const size_t *src)
{
    return cvt_rt_copy(
        &operand->call, cvt_rt_pageable(dst), cvt_rt_operand_address(operand, src), sizeof *dst);
}

cvt_rt_number_type cvt_rt_number_type_of(const cvt_rt_type *type)
{
    const bool is_enum = type->form == CVT_RT_FORM_ENUM;
    return (cvt_rt_number_type){is_enum ? CVT_RT_FORM_UNSIGNED : type->form, (unsigned)type->size};
}

cvt_rt_numbers cvt_rt_operand_numbers(const cvt_rt_operand *operand, size_t field)
{
    const cvt_rt_schema *schema = operand->call.schema;
    const cvt_rt_type *element = schema->element;
    const size_t column = schema->split ? field : 0;
    unsigned char *first = cvt_rt_column(schema, operand->store, column);
    if (first && !schema->split) first += cvt_rt_field_part(schema, field).offset;
    return (cvt_rt_numbers){
        cvt_rt_number_type_of(field == CVT_RT_ALL_FIELDS ? element : element->fields[field].type),
        first, cvt_rt_column_part(schema, column).size, operand->n};
}

size_t cvt_rt_widest_column(const cvt_rt_schema *schema)
{
    size_t widest = 0;
    for (size_t c = 0; c < cvt_rt_column_count(schema); c++)
        widest = cvt_rt_max(widest, cvt_rt_column_part(schema, c).size);
    return widest;
}

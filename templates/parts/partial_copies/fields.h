/* Where the loops find one field of a store's elements, under either layout. */
#ifndef CVT_RT_FIELDS_H
#define CVT_RT_FIELDS_H

#include "column_copy.h"
#include "core/columns/store.h"

/* From element `first` on. A store that is not split also takes CVT_RT_ALL_FIELDS. */
static inline cvt_rt_strided cvt_rt_field_in(
    const cvt_rt_schema *schema, const cvt_rt_store *store, size_t field, size_t first)
{
    const size_t column = schema->split ? field : 0;
    const size_t offset = schema->split ? 0 : cvt_rt_field_part(schema, field).offset;
    return (cvt_rt_strided){
        cvt_rt_store_address(schema, store, column, first).pointer + offset,
        cvt_rt_column_part(schema, column).size};
}

/* One column, from element `first` on, to the same place in another store. */
static inline cvt_rt_column_copy cvt_rt_column_between(
    const cvt_rt_schema *schema, const cvt_rt_store *dst, const cvt_rt_store *src, size_t column,
    size_t first)
{
    const size_t size = cvt_rt_column_part(schema, column).size;
    return (cvt_rt_column_copy){
        {cvt_rt_store_address(schema, dst, column, first).pointer, size},
        {cvt_rt_store_address(schema, src, column, first).pointer, size},
        size};
}

#endif

# The host functions that each algorithm adds to a container. The keys are those of
# kinds/shared/operations.yaml, and:
#
#   needs        what the element, or the field, must be; see gen/api/algorithms.py
#   list_effect  the effect on a list, whose size the host has to fetch
#
# <N> is the element's or the field's type, <S> that of its sum, and
# <const> is empty for a mirror, which even a read brings up to date.

sort:
  sort: &sort
    doc: Sorts the elements. It is stable, the two zeros are equal, and a NaN lies beyond the infinity of its sign.
    needs: ordered
    takes: cvt_order order
    effect: borrows
    list_effect: waits_and_borrows
    calls: cvt_rt_sort(<number>, order)
  sort_by_FIELD:
    <<: *sort
    doc: Sorts the elements by `<field>`. It is stable, the two zeros are equal, and a NaN lies beyond the infinity of its sign.

reduce:
  sum: &sum
    doc: Writes the sum, or 0 if there are no elements, to host or device memory.
    needs: number
    takes: <S> *out
    const: true
    effect: delivers
    calls: cvt_rt_reduce(<number>, CVT_RT_SUM, out)
    result: true
  min: &min
    <<: *sum
    doc: Writes the least element to host or device memory. NaN is skipped. With none, it is the type's greatest value, or infinity.
    takes: <N> *out
    calls: cvt_rt_reduce(<number>, CVT_RT_LEAST, out)
  max: &max
    <<: *min
    doc: Writes the greatest element to host or device memory. NaN is skipped. With none, it is the type's least value, or minus infinity.
    calls: cvt_rt_reduce(<number>, CVT_RT_GREATEST, out)
  sum_FIELD:
    <<: *sum
    doc: Writes the sum of `<field>`, or 0 if there are no elements, to host or device memory.
  min_FIELD:
    <<: *min
    doc: Writes the least `<field>` to host or device memory. NaN is skipped. With none, it is the type's greatest value, or infinity.
  max_FIELD:
    <<: *max
    doc: Writes the greatest `<field>` to host or device memory. NaN is skipped. With none, it is the type's least value, or minus infinity.

scan:
  inclusive_scan: &inclusive
    doc: Replaces each element with the sum up to and including it. Integers wrap.
    needs: addable
    effect: borrows
    list_effect: waits_and_borrows
    calls: cvt_rt_scan(<number>, true)
  exclusive_scan: &exclusive
    <<: *inclusive
    doc: Replaces each element with the sum of those before it. Integers wrap.
    calls: cvt_rt_scan(<number>, false)
  inclusive_scan_FIELD:
    <<: *inclusive
    doc: Replaces each `<field>` with the sum up to and including it. Integers wrap.
  exclusive_scan_FIELD:
    <<: *exclusive
    doc: Replaces each `<field>` with the sum of those before it. Integers wrap.

select:
  select:
    doc: Keeps, in order, the elements whose flag is set. There is a flag for each, in host or device memory.
    takes: const bool *flags
    effect: waits_and_borrows
    calls: cvt_rt_select(flags)
  unique: &unique
    doc: Keeps the first of each run of equal elements.
    needs: comparable
    effect: waits_and_borrows
    calls: cvt_rt_unique(<number>)
  unique_by_FIELD:
    <<: *unique
    doc: Keeps the first of each run of elements with equal `<field>`.

gather:
  gather:
    doc: Replaces the contents with the n elements src[indices[i]]. `src` may be this container. A bad index gives CVT_ERROR_RANGE.
    takes: <const><X> *src, const size_t *indices, size_t n
    effect: waits_and_allocates
    calls: cvt_rt_gather(src, indices, n)
  scatter:
    doc: Sets element indices[i] to src[i], for every element of `src`, which may be this container. Of equal indices the last wins. A bad index gives CVT_ERROR_RANGE.
    takes: <const><X> *src, const size_t *indices
    effect: waits_and_borrows
    calls: cvt_rt_scatter(src, indices)

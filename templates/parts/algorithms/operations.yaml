# The host functions that each algorithm adds to a container. The keys are those of
# kinds/shared/operations.yaml. A kind adjusts them under `algorithms` in its kind.yaml.
#
# S is the type of a sum of F.

sort:
  sort: &sort
    doc: Sorts the elements. It is stable, the two zeros are equal, and a NaN lies beyond the infinity of its sign.
    needs: ordered
    takes: {order: {option: cvt_order}}
    effect: rearranges
    calls: cvt_rt_sort
    arguments: [<number>, order]
  sort_by_FIELD:
    <<: *sort
    doc: Sorts the elements by `<field>`. It is stable, the two zeros are equal, and a NaN lies beyond the infinity of its sign.

argsort:
  argsort: &argsort
    doc: Writes an index for each element, in the order that a sort would give, to host or device memory.
    needs: ordered
    takes: {order: {option: cvt_order}, indices: {array_out: size_t}}
    const: true
    effect: ranks
    calls: cvt_rt_argsort
    arguments: [<number>, order, indices]
  argsort_by_FIELD:
    <<: *argsort
    doc: Writes an index for each element, in the order that a sort by `<field>` would give, to host or device memory.

reduce:
  sum: &sum
    doc: Writes the sum, or 0 if there are no elements, to host or device memory.
    needs: number
    takes: {out: {result: S}}
    const: true
    effect: computes
    calls: cvt_rt_reduce
    arguments: [<number>, CVT_RT_SUM, out]
  min: &min
    <<: *sum
    doc: Writes the least element to host or device memory. NaN is skipped. With none, it is the type's greatest value, or infinity.
    takes: {out: {result: F}}
    calls: cvt_rt_reduce
    arguments: [<number>, CVT_RT_LEAST, out]
  max: &max
    <<: *min
    doc: Writes the greatest element to host or device memory. NaN is skipped. With none, it is the type's least value, or minus infinity.
    calls: cvt_rt_reduce
    arguments: [<number>, CVT_RT_GREATEST, out]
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
    effect: rearranges
    calls: cvt_rt_scan
    arguments: [<number>, "true"]
  exclusive_scan: &exclusive
    <<: *inclusive
    doc: Replaces each element with the sum of those before it. Integers wrap.
    calls: cvt_rt_scan
    arguments: [<number>, "false"]
  inclusive_scan_FIELD:
    <<: *inclusive
    doc: Replaces each `<field>` with the sum up to and including it. Integers wrap.
  exclusive_scan_FIELD:
    <<: *exclusive
    doc: Replaces each `<field>` with the sum of those before it. Integers wrap.

select:
  select:
    doc: Keeps, in order, the elements whose flag is set. There is a flag for each, in host or device memory.
    takes: {flags: {array_in: bool}}
    effect: compacts
    calls: cvt_rt_select
  unique: &unique
    doc: Keeps the first of each run of equal elements.
    needs: comparable
    effect: compacts
    calls: cvt_rt_unique
    arguments: [<number>]
  unique_by_FIELD:
    <<: *unique
    doc: Keeps the first of each run of elements with equal `<field>`.

partition:
  partition:
    doc: Keeps, in order, the elements whose flag is set, and replaces the contents of `rest` with the others. There is a flag for each, in host or device memory.
    takes: {flags: {array_in: bool}, rest: container}
    effect: waits_and_allocates
    calls: cvt_rt_partition

gather:
  gather:
    doc: Replaces the contents with the n elements src[indices[i]]. `src` may be this container. A bad index gives CVT_ERROR_RANGE.
    takes: {src: source, indices: {array_in: size_t}, n: count}
    effect: waits_and_allocates
    calls: cvt_rt_gather
  scatter:
    doc: Sets element indices[i] to src[i], for every element of `src`, which may be this container. Of equal indices the last wins. A bad index gives CVT_ERROR_RANGE.
    takes: {src: source, indices: {array_in: size_t}}
    effect: waits_and_borrows
    calls: cvt_rt_scatter
    traits: [needs_element]

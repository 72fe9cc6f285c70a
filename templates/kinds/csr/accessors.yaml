doc: Pass it to kernels by value. It can change the elements, but not the rows' sizes.
accessors:
  rows:
    returns: size_t
    body: return view.rt_rows;
  size:
    takes: {row: index}
    returns: size_t
    body: |
      CVT_RT_CHECK_ROW(<X>, row, view.rt_rows);
      return view.rt_offsets[row + 1] - view.rt_offsets[row];
  at:
    doc: The elements of a row are adjacent.
    takes: {row: index, j: index}
    returns: {reference: T}
    body: |
      CVT_RT_CHECK_INDEX(<X>, j, <view>_size(view, row));
      return view.rt_values + (view.rt_offsets[row] + j);
  at_FIELD:
    takes: {row: index, j: index}
    returns: {reference: F}
    macro: at_field
  load:
    takes: {row: index, j: index}
    returns: T
    body: return *<view>_at(view, row, j);
  store:
    writes: true
    takes: {row: index, j: index, value: {value: T}}
    body: "*<view>_at(view, row, j) = value;"
  as_cview:
    writes: true
    returns: cview
    body: |
      <cview> cview = {view.rt_offsets, view.rt_values, view.rt_rows};
      return cview;

doc: Pass it to kernels by value. It works on whichever side can reach the memory.
accessors:
  data:
    returns: {pointer: T}
    body: return view.element;
  load:
    returns: T
    body: |
      CVT_RT_CHECK_INDEX(<X>, 0, view.element ? 1 : 0);
      return *view.element;
  store:
    writes: true
    takes: {value: {value: T}}
    body: |
      CVT_RT_CHECK_INDEX(<X>, 0, view.element ? 1 : 0);
      *view.element = value;
  atomic_add: &atomic
    doc: Adds `value`, and returns what was there before.
    notes: {float32: A GPU flushes subnormals to zero.}
    needs: atomic
    writes: true
    takes: {value: {value: T}}
    returns: T
    body: |
      CVT_RT_CHECK_INDEX(<X>, 0, view.element ? 1 : 0);
      return cvt_rt_atomic_add_<atomic>(view.element, value);
  atomic_min:
    <<: *atomic
    doc: Keeps the lesser, and returns what was there before.
    notes: {}
    body: |
      CVT_RT_CHECK_INDEX(<X>, 0, view.element ? 1 : 0);
      return cvt_rt_atomic_min_<atomic>(view.element, value);
  atomic_max:
    <<: *atomic
    doc: Keeps the greater, and returns what was there before.
    notes: {}
    body: |
      CVT_RT_CHECK_INDEX(<X>, 0, view.element ? 1 : 0);
      return cvt_rt_atomic_max_<atomic>(view.element, value);
  reduce_add: &reduce
    doc: Adds `value`, with one atomic for all the threads of a warp that call it together.
    notes: {float32: A GPU may flush subnormals to zero.}
    needs: atomic
    writes: true
    yields: true
    takes: {value: {value: T}}
    body: |
      CVT_RT_CHECK_INDEX(<X>, 0, view.element ? 1 : 0);
      cvt_rt_warp_reduce_add_<atomic>(view.element, value);
  reduce_min:
    <<: *reduce
    doc: Keeps the lesser, with one atomic for all the threads of a warp that call it together.
    notes: {}
    body: |
      CVT_RT_CHECK_INDEX(<X>, 0, view.element ? 1 : 0);
      cvt_rt_warp_reduce_min_<atomic>(view.element, value);
  reduce_max:
    <<: *reduce
    doc: Keeps the greater, with one atomic for all the threads of a warp that call it together.
    notes: {}
    body: |
      CVT_RT_CHECK_INDEX(<X>, 0, view.element ? 1 : 0);
      cvt_rt_warp_reduce_max_<atomic>(view.element, value);
  as_cview:
    writes: true
    returns: cview
    body: |
      <cview> cview = {view.element};
      return cview;

doc: Pass it to kernels by value. CVT_FOR_NEAR takes the read-only view.
accessors:
  size:
    returns: size_t
    body: return view.rt.size;
  as_cview:
    writes: true
    returns: cview
    body: |
      <cview> cview = {view.rt};
      return cview;

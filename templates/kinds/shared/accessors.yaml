# The view of a plain array, which a kind gets unless it has an accessors.yaml of its own. An entry
# that is left blank there is the one of the same name here.
#
#   doc        the writable view's comment
#   indexed    whether C++ gets an operator[]
#   called     whether it gets an operator() instead, with the indices of `load`. The macro `locate`
#              of the kind's header then checks those, and sets `i` to the element's position.
#   accessors  in order. Besides these keys, they take `doc`, `takes`, `body`, `macro`, `when`,
#              `needs`, `value_needs` and `yields`, as in operations.yaml:
#     returns  a type, `{pointer: type}`, or `{reference: type}` for a pointer that C++ dereferences
#     writes   whether only the writable view has it
#     notes    more of the comment, for an element that is what the key needs
#
# `view` is the view's own type, and <const> is empty unless that is read-only.

doc: Pass it to kernels by value. It works on whichever side can reach the memory.
indexed: true
accessors:
  size:
    returns: size_t
    body: return view.length;
  data:
    when: whole
    returns: {pointer: T}
    body: return view.elements;
  data_FIELD:
    when: split
    returns: {pointer: F}
    body: return view.columns.<field>;
  at:
    when: whole
    takes: {i: index}
    returns: {reference: T}
    body: |
      CVT_RT_CHECK_INDEX(<X>, i, <view>_size(view));
      return view.elements + i;
  at_FIELD:
    takes: {i: index}
    returns: {reference: F}
    macro: columns.at_field
  load:
    takes: {i: index}
    returns: T
    macro: columns.load
  store:
    writes: true
    takes: {i: index, value: {value: T}}
    macro: columns.store
  as_cview:
    writes: true
    returns: cview
    macro: as_cview
  slice:
    doc: The n elements from index `first` on.
    takes: {first: index, n: count}
    returns: view
    macro: slice

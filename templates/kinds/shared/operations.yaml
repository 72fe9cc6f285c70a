# The host functions that kinds share. A kind's own operations.yaml lists its functions in order:
# an entry there starts from the one of the same name here, if there is one, and overrides keys.
#
#   doc      the comment
#   takes    the parameters between the container and the stream
#   const    whether the container is const
#   effect   a key of `effects`. With one, the function takes a stream and returns a status.
#   calls    the runtime function, with its arguments after the call and the container
#   returns  otherwise: the declaration, with @ for the name...
#   body     ...and the statements
#   when     only for a container whose elements are `whole`, or `split` into columns
#   method   the C++ owner's name for it; null where the owner has its own way
#   result   the C++ method returns what the last parameter points to
#
# A name that ends in _FIELD gives one function for each field. <X> is the container's type, <T> its
# element's, <F> a field's, and <untyped> the runtime's container. gen/api/ has the other words.

effects:
  queues: {waits: "no", allocates: "no", captured: "yes"}
  queues_only: {waits: "no", allocates: "no", captured: "no"}
  allocates: {waits: only to allocate or free, allocates: if needed, captured: "no"}
  resizes:
    waits: only to allocate or free
    allocates: if needed
    captured: if it changes nothing on the host
  borrows: {waits: only to allocate or free, allocates: at most temporarily, captured: "no"}
  frees: {waits: only to free, allocates: frees, captured: "no"}
  first_allocates: {waits: only to allocate, allocates: if empty, captured: unless empty}
  waits: {waits: "yes", allocates: "no", captured: "no"}
  waits_and_allocates: {waits: "yes", allocates: if needed, captured: "no"}
  waits_and_borrows: {waits: "yes", allocates: at most temporarily, captured: "no"}
  delivers: {waits: for host memory, allocates: at most temporarily, captured: "no"}
  transfers:
    waits: for host memory
    allocates: at most temporarily
    captured: within one device
  transfers_async:
    waits: for pageable memory
    allocates: at most temporarily
    captured: within one device
  replaces:
    waits: for host memory
    allocates: if needed
    captured: within one device, if the shape stays
  refills:
    waits: for host memory
    allocates: if needed
    captured: within one device, if it need not grow
  extends: {waits: for host memory, allocates: if needed, captured: "no"}
  syncs: {waits: for CVT_HOST, allocates: "no", captured: "no"}
  mirror_transfers:
    waits: for host memory, or the host copy
    allocates: at most temporarily
    captured: "no"
  mirror_replaces:
    waits: for host memory, or the host copy
    allocates: if needed
    captured: "no"

operations:
  create:
    doc: Makes n elements, not initialized. The container must be empty. NULL is the default place.
    takes: size_t n, const cvt_place *place
    effect: allocates
    calls: <untyped>_create(n, place)
    method: null
  destroy:
    doc: Frees the container after the stream's earlier work, and leaves it as CVT_INIT does.
    effect: frees
    calls: <untyped>_destroy()
  copy:
    doc: Makes this container a deep copy of `src`. It keeps its own place.
    takes: const <X> *src
    effect: replaces
    calls: <untyped>_copy((const <untyped> *)src)
    method: null
  move:
    doc: Destroys this container, and gives it the storage and the place of `src`, which is left empty.
    takes: <X> *src
    effect: frees
    body: return cvt_rt_move(<call>, self, src, sizeof *self, <untyped>_destroy);
    method: null
  swap:
    doc: Exchanges two containers, with their places.
    takes: <X> *other
    returns: void @
    body: cvt_rt_swap(self, other, sizeof *self);
    method: null
  print:
    doc: Writes the contents as text.
    takes: FILE *file
    const: true
    effect: waits_and_borrows
    calls: <untyped>_print(file)

  size:
    doc: The number of elements.
    const: true
    returns: size_t @
    body: return self->rt.size;
  capacity:
    doc: How many elements fit without growing.
    const: true
    returns: size_t @
    body: return self->rt.store.capacity;
  data:
    doc: The elements, in the container's own memory. Growth invalidates the pointer.
    when: whole
    const: true
    returns: <T> *@
    body: return (<T> *)(void *)self->rt.store.block.data;
  data_FIELD:
    doc: Every element's `<field>`, in the container's own memory. Growth invalidates the pointer.
    when: split
    const: true
    returns: <column>
    body: return (<column_type>)cvt_rt_column(&<schema>, &self->rt.store, <number>);

  reset:
    doc: Discards the contents and sets the size to n. It frees first, so a failure may leave it empty.
    takes: size_t n
    effect: resizes
    calls: <untyped>_reset(n)
  resize:
    doc: Sets the size to n and keeps the contents. New elements are not initialized.
    takes: size_t n
    effect: resizes
    calls: <untyped>_resize(n)
  assign:
    doc: Replaces the contents with n elements from host or device memory.
    takes: const <T> *src, size_t n
    effect: replaces
    calls: <untyped>_assign(src, n)
  upload:
    doc: Overwrites n elements from index `first` on, from host or device memory.
    takes: size_t first, const <T> *src, size_t n
    effect: transfers
    calls: <untyped>_upload(CVT_RT_ALL_FIELDS, first, src, n)
  download:
    doc: Copies n elements from index `first` on, to host or device memory.
    takes: size_t first, <T> *dst, size_t n
    const: true
    effect: transfers
    calls: <untyped>_download(CVT_RT_ALL_FIELDS, first, dst, n)
  upload_async:
    doc: As upload, but it only queues the copy if `src` is pinned or device memory. Leave `src` alone until the stream completes.
    takes: size_t first, const <T> *src, size_t n
    effect: transfers_async
    calls: <untyped>_upload_async(first, src, n)
  download_async:
    doc: As download, but it only queues the copy if `dst` is pinned or device memory. Leave `dst` alone until the stream completes.
    takes: size_t first, <T> *dst, size_t n
    const: true
    effect: transfers_async
    calls: <untyped>_download_async(first, dst, n)
  fill:
    doc: Sets every element to `value`.
    takes: <T> value
    effect: queues
    calls: <untyped>_fill(CVT_RT_ALL_FIELDS, &value)
  zero:
    doc: Sets every byte of every element to zero.
    effect: queues
    calls: <untyped>_zero()
  set:
    doc: Sets element i.
    takes: size_t i, <T> value
    effect: queues
    calls: <untyped>_set(i, &value)
  get:
    doc: Copies element i to host or device memory.
    takes: size_t i, <T> *out
    const: true
    effect: transfers
    calls: <untyped>_get(i, out)
    result: true
  count:
    doc: Fills `usage`. Returns CVT_ERROR_FULL, once, if pushes have been refused since the last count.
    takes: cvt_usage *usage
    effect: waits
    calls: <untyped>_count(usage)
    method: null

  upload_FIELD:
    doc: Overwrites `<field>` in n elements from index `first` on.
    takes: size_t first, const <F> *src, size_t n
    effect: transfers
    calls: <untyped>_upload(<number>, first, src, n)
  download_FIELD:
    doc: Copies `<field>` out of n elements from index `first` on.
    takes: size_t first, <F> *dst, size_t n
    const: true
    effect: transfers
    calls: <untyped>_download(<number>, first, dst, n)
  fill_FIELD:
    doc: Sets `<field>` in every element.
    takes: <value_parameter>
    effect: queues
    calls: <untyped>_fill(<number>, <value_address>)

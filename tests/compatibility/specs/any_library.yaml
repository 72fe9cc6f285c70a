# The test puts a `library` line in front.
containers:
  cells: {kind: vector, of: float}
  get_thread_num: {kind: var, of: int}

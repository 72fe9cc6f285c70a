over:
  indices: {i: size_t}
  count: <X>_size(<self>)

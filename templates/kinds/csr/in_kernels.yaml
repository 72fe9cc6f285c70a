over:
  indices: {row: size_t}
  count: <X>_rows(<self>)

over:
  indices: {i: size_t}
  count: <X>_capacity(<self>)
  live_count: <view>_size(<v>)

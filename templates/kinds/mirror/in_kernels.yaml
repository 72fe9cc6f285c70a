sync: cvt_rt_mirror_access_all(<call>, &(<self>)->rt, <intent>, CVT_DEVICE, <out>)
over:
  indices: {i: size_t}
  count: <X>_size(<self>)

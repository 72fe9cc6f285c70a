library: sim
containers:
  speeds: {kind: vector, of: float}
kernels:
  scale: {header: scaling.h, over: v, takes: {v: speeds, by: float}}
  measure:
    header: measures.h
    function: add_root
    over: v
    takes: {v: const speeds, visits: int*}
    reduces: {roots: {sum: double}}

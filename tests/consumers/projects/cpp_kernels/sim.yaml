library: sim
tests: false
types:
  range:
    extern: {name: "geo::range<float>", header: range.hpp, size: 8, align: 4, language: c++}
containers:
  speeds: {kind: vector, of: float}
kernels:
  clamp:
    header: bodies.hpp
    function: geo::clamp_one
    over: v
    takes: {v: speeds, allowed: range, counted: const range*}
    reduces: {inside: {sum: int}}

summary: an array that kernels append to
position: 6
parts: [list]
runtime: list
soa: true
algorithms:
  # The host has to fetch the size.
  effects: {borrows: waits_and_borrows}
tests:
  scenarios: list
  filling: [create, assign]

summary: rows of any length, packed
position: 10
parts: [csr]
runtime: csr
tests:
  scenarios: csr
  filling: [create, build]

# A blank entry is the map's.
doc: Pass it to kernels by value. It follows the contents, so it stays good until the table grows.
accessors:
  size:
  capacity:
  contains:
  insert:
    doc: CVT_FULL is remembered for `count` to report.
    writes: true
    takes: {key: {value: T}}
    returns: cvt_insertion
    macro: insert
  erase:
  as_cview:

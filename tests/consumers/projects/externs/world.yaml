library: world
types:
  body:
    extern: {name: struct body, header: body.h, size: 32, align: 16, print: print_body}
  box:
    extern:
      name: geo::box<float, 3>
      header: geo.hpp
      language: c++
      size: 64
      align: 64
      print: geo::print_box
  tag:
    extern: {name: geo::tag, header: geo.hpp, language: c++, size: 4, align: 4}
  cell:
    fields: {bounds: box, owner: body, tag: tag}
containers:
  bodies: {kind: vector, of: body}
  boxes: {kind: vector, of: box}
  cells: {kind: vector, of: cell, layout: soa}
  last_tag: {kind: var, of: tag}
  tag_work: {kind: scratch, of: tag}
  tag_mirror: {kind: mirror, of: tag}
  tag_rows: {kind: ragged, of: tag}
  cell_grid: {kind: grid, of: cell, rank: 2, layout: soa}
  tag_list: {kind: list, of: tag}

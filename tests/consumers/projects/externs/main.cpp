// Prints what went through containers of extern types. They are in host memory, to run anywhere.
#include <world.hpp>

#include <cstdio>

extern "C" world_status repeat_first_box(world_boxes *boxes);

int main()
{
    const world_place host = {WORLD_MEMORY_HOST, 0, nullptr};
    const body earth = {{1, 2, 3}, 7};
    geo::box<float, 3> box;
    box.high[2] = 2.5F;

    world::bodies bodies(1, &host);
    bodies.set(0, earth);
    bodies.print(stdout);

    world::boxes boxes(1, &host);
    boxes.set(0, box);
    if (repeat_first_box(boxes.handle()) != WORLD_OK) return 1;
    boxes.print(stdout);

    world::cells cells(2, &host);
    cells.fill({box, earth, geo::tag(1)});
    cells.view()[1].tag = geo::tag(2);
    const world_cell cell = cells.view()[1];

    const world::last_tag last(geo::tag(3), &host);
    world::tag_list list(1, &host);
    list.view().push(geo::tag(4));
    world::tag_rows rows(1, 1, &host);
    rows.view().push(0, geo::tag(5));
    std::vector<size_t> offsets;
    std::vector<geo::tag> row;
    rows.download_csr(offsets, row);
    printf(
        "tags %d %d %d %d %d\n", cells.get(0).tag.id(), cell.tag.id(), last.get().id(),
        list.to_vector().at(0).id(), row.at(0).id());
}

/* C moves a C++ type about without knowing it. */
#include <world.h>

world_status repeat_first_box(world_boxes *boxes);

world_status repeat_first_box(world_boxes *boxes)
{
    world_box first;
    const world_status status = world_boxes_get(boxes, 0, &first, NULL);
    return status == WORLD_OK ? world_boxes_resize_fill(boxes, 2, first, NULL) : status;
}

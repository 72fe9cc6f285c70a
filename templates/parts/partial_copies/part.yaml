# Copying some of a column's items by a loop, on the host or on a device.

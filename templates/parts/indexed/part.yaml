# The scenarios of the kinds that hold elements by index.

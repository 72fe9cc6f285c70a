# Appending from many threads at once, with a count of what did not fit.

# Loops on the host's threads, in a build that has OpenMP.

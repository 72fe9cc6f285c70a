# The untyped container behind cell_list: points in the order of their cells, and searches among them.
needs: [cub, threads]
headers: [api/near.h]

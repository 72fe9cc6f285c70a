"""From the model to a folder: list the files, render them, write them."""

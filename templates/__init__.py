"""The sources that the generator renders, installed as cuvette.templates."""

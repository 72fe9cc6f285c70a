"""From a spec's text to the model: read, check, resolve."""

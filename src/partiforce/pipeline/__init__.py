"""All the Python that the workflow's rules need."""

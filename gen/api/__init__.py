"""What a container offers: its operations, accessors and effects."""

"""All that touches the machine. Other code reaches it only through the `Host` it is given."""

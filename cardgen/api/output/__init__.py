"""Put finished files in a folder, and lose nothing that was there."""

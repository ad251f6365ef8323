"""Reading files as people save them: bytes -> grid -> table -> ratings or attributes."""

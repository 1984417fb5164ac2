// The driver API.

"""What a client may ask of the server, and the code that answers each request."""

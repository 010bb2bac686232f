"""What stands between an ASGI server and Django: reading bodies, admitting work, long polls."""

"""A computer's server for its own windows: `python -m gridparty_server.local STORE NOTE`.

Playing alone and hosting share one store, so that they are one history. Windows give orders, a
line of JSON each, over loopback connections; the file NOTE tells them the port and the secret.
The store is served on loopback, and to the network only while somebody hosts. The process ends
when the last window has gone, unless a host has left a room to its guests.
"""

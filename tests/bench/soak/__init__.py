"""Many games through real servers, while the daemon, the servers and the links keep failing."""

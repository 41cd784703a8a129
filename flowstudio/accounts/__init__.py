"""Who may do what: workspaces, members, roles and tokens, and the bases of the API and the sockets."""

old = "a secret"
